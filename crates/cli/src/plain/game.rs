//! One game, from the first board to its end or until the person leaves.

use quoridor_controls::{guide, rules, wording};
use quoridor_records::{MoveError, opening_name, read_move};
use quoridor_rules::{Direction, Move, ParseError, Player};
use quoridor_session::{Ending, Job, Played, Session, SessionError, Table, Viewpoint};
use quoridor_text::printable;

use super::input::ask;
use super::{Board, coloured_name, manual};
use crate::exit;
use crate::failure::{Failure, Result};
use crate::output::{self, quoted};

const COMMANDS: &str = "\
Type one of these and press Enter:
  e2       move your pawn to that square; dots show where it can go
  e3h      place a wall between rows 3 and 4, along columns e and f
  e3v      place a wall between columns e and f, along rows 3 and 4
  moves    list every legal move
  board    draw the board again
  hints    show or hide shortest routes and steps to go
  help     the rules, and this list
  guide    how to play well
  finish   with hints on, end a decided game with its result
  resign   give up the game; between people, also: resign orange
  quit     leave; a saved game can be resumed
";

/// Plays the session's unfinished game as the program's only task. If the session `is_on_disk`, a
/// person who quits is told how to resume.
pub(crate) fn play(session: &mut Session, is_on_disk: bool) -> Result<()> {
    let played = play_game(session);
    exit::retry_save(session)?;
    played?;
    if is_on_disk {
        exit::print_resume_hint(session)?;
    }
    Ok(())
}

/// Plays the session's unfinished game, until it ends or the person has had enough.
pub(super) fn play_game(session: &mut Session) -> Result<()> {
    let viewpoint = session.latest().map(Viewpoint::local).unwrap_or_default();
    let mut game_loop = GameLoop { session, viewpoint, reported_error: None, opening: None };
    let _span = tracing::info_span!("game", seed = game_loop.table()?.seed()).entered();
    game_loop.run()
}

struct GameLoop<'a> {
    session: &'a mut Session,
    viewpoint: Viewpoint,
    /// The error in saving that the person was last warned of.
    reported_error: Option<String>,
    /// The opening that was last named.
    opening: Option<&'static str>,
}

/// What follows a line of input.
enum Next {
    Ask,
    Draw,
    Leave,
}

impl GameLoop<'_> {
    fn run(&mut self) -> Result<()> {
        print_introduction(self.table()?, self.viewpoint)?;
        self.name_opening()?;
        self.warn_if_unsaved();
        let mut next = Next::Draw;
        while let Some(player) = self.table()?.turn() {
            if let Some(job) = self.session.job() {
                self.bot_turn(&job)?;
                continue;
            }
            match next {
                Next::Ask => {}
                Next::Draw => self.draw()?,
                Next::Leave => return Ok(()),
            }
            next = self.person_turn(player)?;
        }
        self.warn_if_unsaved();
        self.draw()?;
        self.print_result()
    }

    fn bot_turn(&mut self, job: &Job) -> Result<()> {
        let reply = job.run(self.session.registry()).map_err(Failure::data)?;
        if let Some(played) = self.session.accept(&reply)? {
            self.announce(played)?;
        }
        Ok(())
    }

    fn person_turn(&mut self, player: Player) -> Result<Next> {
        let legal = self.table()?.position().legal_moves();
        if legal.contains(Move::Pass) {
            output::line("Your pawn is stuck and you cannot place a wall: type pass.")?;
        }
        let question = format!("{} to move", coloured_name(self.viewpoint.colour(player)));
        let Some(line) = ask(&question)? else { return Ok(Next::Leave) };
        match line.as_str() {
            "quit" | "exit" | "q" => return Ok(Next::Leave),
            "board" | "" => return Ok(Next::Draw),
            "hints" => {
                self.session.set_hints(!self.session.hints());
                output::line(if self.session.hints() {
                    "Hints are on."
                } else {
                    "Hints are off."
                })?;
                return Ok(Next::Draw);
            }
            "finish" => {
                if let Err(why) = self.session.finish() {
                    output::line(format_args!("Cannot finish: {why}."))?;
                }
            }
            "resign" => _ = self.session.resign(player)?,
            "help" | "rules" | "?" => {
                manual::print(&rules())?;
                output::line(COMMANDS)?;
            }
            "undo" | "takeback" => output::line("There is no undo: a move that is made stands.")?,
            "guide" => manual::print(&guide())?,
            "moves" => {
                let moves: Vec<_> = legal.iter().map(|mv| mv.to_string()).collect();
                manual::paragraph(&moves.join(" "))?;
            }
            _ => match self.resigning_player(&line)? {
                Some(player) => _ = self.session.resign(player)?,
                None => return self.try_move(&line),
            },
        }
        Ok(Next::Ask)
    }

    /// The person whom a line such as `resign orange` names.
    fn resigning_player(&self, line: &str) -> Result<Option<Player>> {
        let name = line.strip_prefix("resign").unwrap_or_default().trim();
        let is_named =
            |&player: &Player| self.viewpoint.colour(player).name().eq_ignore_ascii_case(name);
        Ok(self.viewpoint.players(self.table()?).find(is_named))
    }

    fn try_move(&mut self, text: &str) -> Result<Next> {
        let reason = match read_move(text, self.table()?.position()) {
            Ok(mv) => match self.session.play(mv) {
                Ok(played) => {
                    self.announce(played)?;
                    return Ok(Next::Draw);
                }
                Err(why) => why.to_string(),
            },
            Err(MoveError::Illegal(why)) => self.viewpoint.explain(why),
            Err(MoveError::Unreadable(why @ ParseError::Shape)) => {
                format!("{why}; type help for more")
            }
            Err(why) => why.to_string(),
        };
        manual::message(&format!("Cannot play \"{}\": {reason}.", quoted(text)))?;
        Ok(Next::Ask)
    }

    fn announce(&mut self, played: Played) -> Result<()> {
        self.warn_if_unsaved();
        let colour = self.viewpoint.colour(played.player);
        output::line(format_args!("{} plays {}", coloured_name(colour), played.mv))?;
        self.name_opening()
    }

    fn name_opening(&mut self) -> Result<()> {
        let opening = opening_name(self.table()?.game());
        if let Some(name) = opening
            && opening != self.opening
        {
            output::line(format_args!("Opening: {name}"))?;
        }
        self.opening = opening;
        Ok(())
    }

    fn draw(&self) -> Result<()> {
        let table = self.table()?;
        output::line(format_args!(
            "\n{}",
            Board::of_table(table, self.viewpoint, self.session.hints())
        ))?;
        if let Some(winner) = self.session.decided() {
            let winner = coloured_name(self.viewpoint.colour(winner));
            output::line(format_args!(
                "The game is decided: {winner} cannot be stopped. Type finish to end it now."
            ))?;
        }
        Ok(())
    }

    fn print_result(&self) -> Result<()> {
        let table = self.table()?;
        let Some(outcome) = table.outcome() else { return Ok(()) };
        if let Ending::Resignation(player) = outcome.ending {
            output::line(format_args!("{} resigns", coloured_name(self.viewpoint.colour(player))))?;
        }
        output::line(format_args!(
            "{} wins",
            coloured_name(self.viewpoint.colour(outcome.winner))
        ))?;
        if let Some((text, _)) = wording::consequence(table, self.session) {
            manual::message(&text.replace('×', "x"))?;
        }
        wording::filing_trouble(self.session).iter().for_each(output::warning);
        Ok(())
    }

    /// Warns once for each error, not at every move.
    fn warn_if_unsaved(&mut self) {
        let error = self.session.save_error().map(ToString::to_string);
        match &error {
            _ if error == self.reported_error => {}
            Some(why) => output::warning(format_args!(
                "the game is not saved: {why}; play goes on, and each move tries again"
            )),
            None => output::warning("saving works again"),
        }
        self.reported_error = error;
    }

    fn table(&self) -> Result<&Table> {
        Ok(self.session.latest().ok_or(SessionError::NoGame)?)
    }
}

fn print_introduction(table: &Table, viewpoint: Viewpoint) -> Result<()> {
    let position = table.position();
    let size = position.size().get();
    for player in position.players() {
        let goal = match position.goal_side(player) {
            Direction::North => format!("row {size}"),
            Direction::South => "row 1".to_owned(),
            Direction::East => format!("column {}", char::from(b'a' + size - 1)),
            Direction::West => "column a".to_owned(),
        };
        let seat = printable(&table.seat(player).to_string());
        output::line(format_args!(
            "{} ({seat}) runs to {goal}.",
            coloured_name(viewpoint.colour(player))
        ))?;
    }
    if let Some((player, mv)) = table.game().last_move() {
        output::line(format_args!(
            "The last move was {mv}, by {}.",
            coloured_name(viewpoint.colour(player))
        ))?;
    }
    match viewpoint.players(table).next() {
        Some(_) => output::line("Type a square (b2), a wall (b2h, b2v), help or quit."),
        None => Ok(()),
    }
}
