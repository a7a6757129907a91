//! The engine's side of the conversation.

use std::io::{self, BufRead, Write};
use std::thread::{self, Scope};

use quoridor_bot_api::OptionSpec;
use quoridor_rules::{Game, Player};

use super::rules::Rules;
use super::search::{Search, Shared};
use super::{NOT_REPEATABLE, go, option, position};
use crate::line::{self, quoted};
use crate::seeded_bot::SeededBot;

const SEED: &str = "Seed";

pub(crate) fn serve(
    name: &str,
    seeded: SeededBot,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let options = all_options(&seeded);
    let greeting = greeting(name, &options, seeded.bot.is_repeatable());
    let shared = &Shared::new(output, seeded);
    thread::scope(|scope| {
        let mut engine = Engine {
            scope,
            shared,
            greeting,
            options,
            rules: Rules::DEFAULT,
            game: Game::default(),
            refused_plies: 0,
            search: None,
        };
        let listened = engine.listen(input);
        listened.and(engine.finish_search())
    })
}

/// The options of every engine, and then the bot's, except for any whose name is taken.
fn all_options(SeededBot { bot, seed, .. }: &SeededBot) -> Vec<OptionSpec> {
    let mut options = vec![OptionSpec::text(SEED, &seed.to_string())];
    options.extend(Rules::options());
    for option in bot.options() {
        if OptionSpec::find(&options, option.name()).is_err() {
            options.push(option);
        }
    }
    options
}

/// The answer to `ugi`.
fn greeting(name: &str, options: &[OptionSpec], is_repeatable: bool) -> String {
    let mut lines = vec![format!("id name {name}"), "id author the quoridor developers".to_owned()];
    if !is_repeatable {
        lines.push(NOT_REPEATABLE.to_owned());
    }
    lines.extend(options.iter().filter_map(option::write));
    lines.push("ugiok".to_owned());
    lines.join("\n")
}

/// Why a line had no effect.
enum Refusal {
    BadLine(String),
    Io(io::Error),
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self::BadLine(reason)
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// The state of one conversation.
struct Engine<'scope, 'env, W> {
    scope: &'scope Scope<'scope, 'env>,
    shared: &'scope Shared<W>,
    greeting: String,
    options: Vec<OptionSpec>,
    rules: Rules,
    game: Game,
    /// The length of the game in the last `position`, if that was refused. A runner that lets an
    /// illegal move pass goes on asking until it hears that the game is over.
    refused_plies: usize,
    search: Option<Search<'scope>>,
}

impl<W: Write + Send> Engine<'_, '_, W> {
    fn listen(&mut self, mut input: impl BufRead) -> io::Result<()> {
        while let Some(line) = line::read(&mut input)? {
            let Some(text) = line.text() else {
                self.complain(line::TOO_LONG)?;
                input.skip_until(b'\n')?;
                continue;
            };
            let words: Vec<_> = text.split_whitespace().collect();
            if words.first() == Some(&"quit") {
                break;
            }
            match self.execute(&words) {
                Ok(()) => {}
                Err(Refusal::BadLine(reason)) => self.complain(&reason)?,
                Err(Refusal::Io(error)) => return Err(error),
            }
        }
        Ok(())
    }

    fn complain(&self, reason: &str) -> io::Result<()> {
        self.shared.say(&format!("info string {}", quoted(reason)))
    }

    /// Carries out a command. One that needs the bot ends a running search, since waiting for that
    /// would leave `stop` unread.
    fn execute(&mut self, words: &[&str]) -> Result<(), Refusal> {
        let [command, rest @ ..] = words else { return Ok(()) };
        match *command {
            "ugi" => self.shared.say(&self.greeting)?,
            "isready" => self.shared.say("readyok")?,
            "query" => self.shared.say(&format!("response {}", self.query(rest)?))?,
            "position" => match position::read(rest, self.rules.setup) {
                Ok(game) => self.set_game(game),
                Err(reason) => {
                    self.refused_plies = position::count_moves(rest);
                    return Err(reason.into());
                }
            },
            "moves" => self.set_game(position::play(self.game.clone(), rest)?),
            "setoption" => self.set_option(rest)?,
            "stop" => self.finish_search()?,
            "ponderhit" => {}
            "uginewgame" => {
                self.finish_search()?;
                self.set_game(self.rules.setup.into());
                self.shared.bot().new_game()?;
            }
            "go" => {
                let limits = go::read(rest, self.game.position().turn())?;
                self.finish_search()?;
                self.search =
                    Some(Search::start(self.scope, self.shared, self.game.clone(), limits)?);
            }
            _ => return Err(format!("there is no command {command}").into()),
        }
        Ok(())
    }

    fn query(&self, question: &[&str]) -> Result<String, String> {
        let result = self.result();
        match question {
            ["p1turn"] => Ok((self.game.position().turn() == Player::One).to_string()),
            ["gameover"] => Ok(result.is_some().to_string()),
            ["result"] => Ok(result.unwrap_or_else(|| "none".to_owned())),
            _ => Err("query takes p1turn, gameover or result".to_owned()),
        }
    }

    /// The answer to `query result`, once the game is over.
    fn result(&self) -> Option<String> {
        if let Some(winner) = self.game.position().winner() {
            return Some(format!("p{}win", winner.number()));
        }
        let plies = self.game.moves().len().max(self.refused_plies);
        self.rules.is_too_long(plies).then(|| "draw".to_owned())
    }

    fn set_game(&mut self, game: Game) {
        self.game = game;
        self.refused_plies = 0;
    }

    fn set_option(&mut self, words: &[&str]) -> Result<(), Refusal> {
        let (name, value) = option::read_setting(words)?;
        let option = OptionSpec::find(&self.options, &name).map_err(|why| why.to_string())?.clone();
        let value = option::read_value(&option, &value);
        if Rules::options().contains(&option) {
            let rules = self.rules.with_option(&option, value)?;
            if rules.setup != self.rules.setup {
                self.set_game(rules.setup.into());
            }
            self.rules = rules;
        } else if option.name() == SEED {
            let seed = option.parse(value).map_err(|why| why.to_string())?;
            self.finish_search()?;
            self.shared.bot().reseed(seed)?;
        } else {
            let value = option.parse_optional::<String>(value).map_err(|why| why.to_string())?;
            self.set_bot_option(option.name(), &value.unwrap_or_default())?;
        }
        Ok(())
    }

    fn set_bot_option(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        self.finish_search()?;
        let mut seeded = self.shared.bot();
        let was_repeatable = seeded.bot.is_repeatable();
        seeded.set_option(name, value)?;
        if was_repeatable && !seeded.bot.is_repeatable() {
            self.shared.say(NOT_REPEATABLE)?;
        }
        Ok(())
    }

    fn finish_search(&mut self) -> io::Result<()> {
        self.search.take().map_or(Ok(()), Search::finish)
    }
}
