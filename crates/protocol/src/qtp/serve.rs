//! QTP's commands and replies.

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use quoridor_bot_api::{Clock, Limits, Stop};
use quoridor_rules::{Move, Player, Size};

use super::board::Board;
use super::names::{SYNTAX, colour, read_colour, read_square, read_wall, write_move};
use crate::line;
use crate::seeded_bot::SeededBot;

/// Each command, and what it takes.
const COMMANDS: [(&str, &str); 13] = [
    ("name", "nothing"),
    ("known_command", "a command"),
    ("list_commands", "nothing"),
    ("quit", "nothing"),
    ("boardsize", "a number"),
    ("clear_board", "nothing"),
    ("walls", "a number"),
    ("playmove", "a colour and a square"),
    ("playwall", "a colour, a square and an orientation"),
    ("genmove", "a colour"),
    ("undo", "a number or nothing"),
    ("winner", "nothing"),
    ("showboard", "nothing"),
];

/// QTP has no word for time, and referees allow a game 20 seconds for each row of the board.
const TIME_PER_ROW: Duration = Duration::from_secs(15);
/// What the bot is told that it has when that is used up, since the referee may allow more.
const LEAST_TIME: Duration = Duration::from_secs(1);

pub(crate) fn serve(
    name: &str,
    bot: SeededBot,
    move_time: Option<Duration>,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut engine =
        Engine { name, bot, move_time, board: Board::standard(), used: [Duration::ZERO; 2] };
    while let Some(line) = line::read(&mut input)? {
        let Some(text) = line.text() else {
            reply(&mut output, "", Err(line::TOO_LONG.to_owned()))?;
            input.skip_until(b'\n')?;
            continue;
        };
        let text = text.split('#').next().unwrap_or_default().to_ascii_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => continue,
            [id, words @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, words),
            words => ("", words),
        };
        reply(&mut output, id, engine.execute(words))?;
        if words == ["quit"] {
            break;
        }
    }
    Ok(())
}

fn reply(output: &mut impl Write, id: &str, result: Result<String, String>) -> io::Result<()> {
    let (sign, text) = match result {
        Ok(text) => ('=', text),
        Err(reason) => ('?', reason),
    };
    let space = if text.is_empty() || text.starts_with('\n') { "" } else { " " };
    output.write_all(format!("{sign}{id}{space}{text}\n\n").as_bytes())?;
    output.flush()
}

/// What a command takes, in words, if there is such a command.
fn arguments_of(command: &str) -> Option<&'static str> {
    COMMANDS.iter().find(|&&(name, _)| name == command).map(|&(_, arguments)| arguments)
}

/// Why the words fit no command.
fn usage_error(words: &[&str]) -> String {
    let command = words.first().copied().unwrap_or_default();
    match arguments_of(command) {
        Some(arguments) => format!("{SYNTAX}: {command} takes {arguments}"),
        None => "unknown command".to_owned(),
    }
}

/// The state of one conversation.
struct Engine<'a> {
    name: &'a str,
    bot: SeededBot,
    /// The time for each move, in place of a clock for the game.
    move_time: Option<Duration>,
    board: Board,
    /// How long the bot has thought for each colour in this game.
    used: [Duration; 2],
}

impl Engine<'_> {
    /// Carries out a command, and gives the text of its reply.
    fn execute(&mut self, words: &[&str]) -> Result<String, String> {
        match *words {
            ["name"] => Ok(self.name.to_owned()),
            ["known_command", word] => Ok(arguments_of(word).is_some().to_string()),
            ["list_commands"] => Ok(COMMANDS.map(|(name, _)| name).join("\n")),
            ["showboard"] => Ok(format!("\n{}", self.board.picture().join("\n"))),
            ["genmove", player] => self.think(read_colour(player)?).map(write_move),
            ["winner"] => match self.board.position().winner() {
                Some(winner) => Ok(format!("true {}", colour(winner))),
                None => Ok("false".to_owned()),
            },
            _ => self.execute_silent(words).map(|()| String::new()),
        }
    }

    /// Carries out a command whose reply has no text.
    fn execute_silent(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            ["quit"] => {}
            ["boardsize", size] => self.clear(size.parse().map_err(|_| "unacceptable size")?)?,
            ["clear_board"] => self.clear(self.board.position().size())?,
            ["walls" | "undo", number] if number.parse::<u64>().is_err() => {
                return Err(usage_error(words));
            }
            ["walls", walls] => {
                self.board = self.board.with_walls(walls.parse().unwrap_or(u8::MAX))?;
            }
            ["undo"] => self.board = self.board.undone(1)?,
            ["undo", moves] => {
                self.board = self.board.undone(moves.parse().unwrap_or(usize::MAX))?;
            }
            ["playmove", player, to] => self.play(player, read_square(to)?.into())?,
            ["playwall", player, square, orientation] => {
                self.play(player, read_wall(square, orientation)?.into())?;
            }
            _ => return Err(usage_error(words)),
        }
        Ok(())
    }

    fn clear(&mut self, size: Size) -> Result<(), String> {
        self.board = self.board.cleared(size)?;
        self.used = [Duration::ZERO; 2];
        self.bot.new_game()
    }

    fn play(&mut self, player: &str, mv: Move) -> Result<(), String> {
        self.board.play(read_colour(player)?, mv)
    }

    fn limits(&self, player: Player) -> Limits {
        if let Some(time) = self.move_time {
            return Limits::new().with_move_time(time);
        }
        let allowed = TIME_PER_ROW * u32::from(self.board.position().size().get());
        let remaining = allowed.saturating_sub(self.used[player.index()]).max(LEAST_TIME);
        Limits::new().with_clock(Clock::new(remaining, Duration::ZERO))
    }

    fn think(&mut self, player: Player) -> Result<Move, String> {
        let game = self.board.game_for(player);
        let began = Instant::now();
        let report = self.bot.think(&game, self.limits(player), &Stop::new(), &mut |_| {});
        self.used[player.index()] += began.elapsed();
        let mv = report?.best_move();
        self.board.play(player, mv)?;
        Ok(mv)
    }
}
