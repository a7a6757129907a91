//! The runner's side of a UGI conversation.

use std::time::Duration;

use quoridor_bot_api::{Context, Limits, OptionSpec, Report};
use quoridor_rules::{Game, Player, Position};

use super::bot::Client;
use super::deadline::Deadline;
use super::process::Process;
use super::unknown_line::UnknownLine;
use crate::line::quoted;
use crate::ugi::info::{self, SearchInfo};
use crate::ugi::{NOT_REPEATABLE, go, option, position};

/// The time for an engine that is given no limits and cannot repeat its games anyway. UGI has no
/// `go` without a limit, so only an engine with a `Seed` is trusted to know what that means.
const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);

pub(super) struct UgiClient {
    process: Process,
    options: Vec<OptionSpec>,
    seed_option: Option<SeedOption>,
    said_not_repeatable: bool,
}

/// The option `Seed`, as an engine declared it. Its range may be wider than an `OptionSpec`'s.
struct SeedOption {
    name: String,
    min: u64,
    max: u64,
}

impl SeedOption {
    fn read(line: &str) -> Option<Self> {
        let ["option", "name", name, "type", ..] = line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        if !name.eq_ignore_ascii_case("seed") {
            return None;
        }
        let min = info::value(line, "min").unwrap_or(0);
        let max = info::value(line, "max").unwrap_or(u64::MAX).max(min);
        Some(Self { name: name.to_owned(), min, max })
    }

    /// The seed, brought within the range.
    fn value(&self, seed: u64) -> u64 {
        let count = (self.max - self.min).checked_add(1);
        count.map_or(seed, |count| self.min + seed % count)
    }
}

impl UgiClient {
    /// Waits until the engine has dealt with all that it was sent, or until `is_stopped`. What it
    /// says meanwhile is dropped, such as a second `bestmove` for the last turn.
    fn synchronize(&mut self, turn: Deadline, is_stopped: impl Fn() -> bool) -> Result<(), String> {
        self.process.send("isready");
        let mut deadline = Deadline::for_reply(&self.process.launch).earlier(turn);
        let mut unknown = UnknownLine::default();
        while !deadline.has_passed() {
            if is_stopped() {
                deadline = deadline.earlier(Deadline::after(self.process.launch.grace()));
            }
            match self.process.receive().map_err(|why| unknown.explain(why))?.as_deref() {
                Some("readyok") => return Ok(()),
                Some(NOT_REPEATABLE) => self.said_not_repeatable = true,
                Some(line) if !is_known(line) => unknown.note(line),
                _ => {}
            }
        }
        let ms = deadline.millis();
        Err(unknown.explain(format!("the engine did not answer isready within {ms} ms")))
    }

    fn wait_until_ready(&mut self) -> Result<(), String> {
        let stop = self.process.launch.surroundings.stop.clone();
        self.synchronize(Deadline::after(Duration::MAX), || stop.is_raised())
    }

    /// Reads what follows `go`, up to the move. `flipped` is the position that the engine was shown,
    /// if that is not the context's.
    fn read_search(
        &mut self,
        context: &mut Context<'_>,
        flipped: Option<&Position>,
        mut deadline: Deadline,
    ) -> Result<Report, String> {
        let board = flipped.unwrap_or(context.position());
        let unflip =
            |report: Report| if flipped.is_some() { report.flipped(board.size()) } else { report };
        let mut search = SearchInfo::default();
        let mut remark = String::new();
        let mut unknown = UnknownLine::default();
        let mut is_stopped = false;
        while !deadline.has_passed() {
            if context.should_stop() && !is_stopped {
                is_stopped = true;
                self.process.send("stop");
                deadline = deadline.earlier(Deadline::after(self.process.launch.grace()));
            }
            let received = self.process.receive().map_err(|why| unknown.explain(why))?;
            let Some(line) = received else { continue };
            let mut words = line.split_whitespace();
            match (words.next(), words.next()) {
                (Some("bestmove"), word) => {
                    let mv = position::read_move(word.unwrap_or("nothing"), board)
                        .map_err(|why| format!("the engine's move {}{remark}", quoted(&why)))?;
                    return Ok(unflip(search.report(mv)));
                }
                (Some("info"), Some("string")) => remark = format!(" (after `{}`)", quoted(&line)),
                (Some("info"), _) => {
                    if let Some(mv) = search.read(&line, board) {
                        context.report_progress(&unflip(search.report(mv)));
                    }
                }
                _ if is_known(&line) => {}
                _ => unknown.note(&line),
            }
        }
        Err(unknown.explain(format!("the engine gave no move within {} ms", deadline.millis())))
    }
}

/// Whether the line is one of UGI's, though not the answer that is awaited.
fn is_known(line: &str) -> bool {
    let first = line.split_whitespace().next();
    matches!(first, Some("id" | "option" | "info" | "bestmove"))
        || ["ugiok", "readyok"].contains(&line)
}

impl Client for UgiClient {
    fn greet(process: Process) -> Result<Self, String> {
        let mut engine =
            Self { process, options: Vec::new(), seed_option: None, said_not_repeatable: false };
        engine.process.send("ugi");
        let deadline = Deadline::for_reply(&engine.process.launch);
        let mut unknown = UnknownLine::default();
        while !deadline.has_passed() {
            if engine.process.launch.surroundings.stop.is_raised() {
                return Err("the engine was stopped".to_owned());
            }
            match engine.process.receive().map_err(|why| unknown.explain(why))?.as_deref() {
                Some("ugiok") => {
                    engine.wait_until_ready()?;
                    return Ok(engine);
                }
                Some(NOT_REPEATABLE) => engine.said_not_repeatable = true,
                Some(line) if !is_known(line) => unknown.note(line),
                Some(line) => match SeedOption::read(line) {
                    Some(seed) => _ = engine.seed_option.get_or_insert(seed),
                    None => engine.options.extend(option::read(line)),
                },
                None => {}
            }
        }
        let ms = deadline.millis();
        Err(unknown.explain(format!(
            "the engine did not answer ugi within {ms} ms (it must flush each line)"
        )))
    }

    fn process(&mut self) -> &mut Process {
        &mut self.process
    }

    fn new_game(&mut self, seed: u64) -> Result<(), String> {
        if let Some(option) = &self.seed_option {
            self.process.send(&option::write_setting(&option.name, option.value(seed)));
        }
        self.process.send("uginewgame");
        self.wait_until_ready()
    }

    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, String> {
        let mut limits = context.limits();
        let turn = Deadline::for_turn(&self.process.launch, limits);
        // Simple engines know only `startpos`, and a person's game may be opened by either player.
        let flipped = flip_to_standard(context.game());
        self.process.send(&position::write(flipped.as_ref().unwrap_or(context.game())));
        self.synchronize(turn, || context.should_stop())?;

        let deadline = Deadline::for_move(&self.process.launch, limits).earlier(turn);
        if limits == Limits::new() && self.seed_option.is_none() {
            limits = limits.with_move_time(DEFAULT_MOVE_TIME);
        }
        let players = context.position().players();
        let mut clocks: Vec<_> = players.map(|player| context.clock_of(player)).collect();
        if flipped.is_some() {
            clocks.reverse();
        }
        self.process.send(&go::write(limits, &clocks));
        self.read_search(context, flipped.as_ref().map(Game::position), deadline)
    }

    fn is_repeatable(&self) -> bool {
        self.seed_option.is_some() && !self.said_not_repeatable
    }

    fn options(&self) -> &[OptionSpec] {
        &self.options
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.process.send(&option::write_setting(name, value));
        self.wait_until_ready()
    }
}

/// The game with its ranks reversed, so that the players change places, if it begins at the
/// standard start except that the second player opens.
fn flip_to_standard(game: &Game) -> Option<Game> {
    if *game.start() != Position::default().with_turn(Player::Two) {
        return None;
    }
    let mut flipped = Game::default();
    for mv in game.moves() {
        flipped.play(mv.flipped(game.start().size())).ok()?;
    }
    Some(flipped)
}
