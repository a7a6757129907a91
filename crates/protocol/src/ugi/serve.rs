//! The engine's side of the conversation.

use std::io::{self, BufRead, Write};
use std::thread::{self, Scope};

use quoridor_rules::{Game, Player};

use super::options::{Change, Rules};
use super::search::{Search, Shared};
use super::{go, position};
use crate::line::{self, Line, excerpt};
use crate::thinker::Thinker;

pub(crate) fn serve(
    name: &str,
    thinker: Thinker,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let warning = if thinker.is_repeatable() { "" } else { "id repeatable false\n" };
    let options = Rules::declare(thinker.seed());
    let greeting =
        format!("id name {name}\nid author the quoridor developers\n{warning}{options}\nugiok");
    let shared = &Shared::new(output, thinker);
    thread::scope(|scope| {
        let (rules, game) = (Rules::DEFAULT, Game::default());
        let mut engine = Engine { scope, shared, greeting, rules, game, search: None };
        let listened = engine.listen(input);
        listened.and(engine.finish_search())
    })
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

struct Engine<'scope, 'env, W> {
    scope: &'scope Scope<'scope, 'env>,
    shared: &'scope Shared<W>,
    greeting: String,
    rules: Rules,
    game: Game,
    search: Option<Search<'scope>>,
}

impl<W: Write + Send> Engine<'_, '_, W> {
    fn listen(&mut self, mut input: impl BufRead) -> io::Result<()> {
        while let Some(line) = line::read(&mut input)? {
            let Line::Text(text) = line else {
                self.complain(line::TOO_LONG)?;
                input.skip_until(b'\n')?;
                continue;
            };
            let words: Vec<_> = text.split_whitespace().collect();
            if words.first() == Some(&"quit") {
                break;
            }
            match self.obey(&words) {
                Ok(()) => {}
                Err(Refusal::BadLine(reason)) => self.complain(&reason)?,
                Err(Refusal::Io(error)) => return Err(error),
            }
        }
        Ok(())
    }

    fn complain(&self, reason: &str) -> io::Result<()> {
        self.shared.say(&format!("info string {}", excerpt(reason)))
    }

    /// A line that needs the bot ends a running search: waiting for it would leave `stop` unread.
    fn obey(&mut self, words: &[&str]) -> Result<(), Refusal> {
        let [command, rest @ ..] = words else { return Ok(()) };
        match *command {
            "ugi" => self.shared.say(&self.greeting)?,
            "isready" => self.shared.say("readyok")?,
            "query" => self.shared.say(&format!("response {}", self.answer(rest)?))?,
            "position" => self.game = position::read(rest, self.rules.setup)?,
            "moves" => self.game = position::play(self.game.clone(), rest)?,
            "setoption" => self.change(self.rules.read(rest)?)?,
            "stop" => self.finish_search()?,
            "uginewgame" => {
                self.finish_search()?;
                self.game = self.rules.setup.into();
                self.shared.thinker().new_game()?;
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

    fn answer(&self, question: &[&str]) -> Result<String, String> {
        let result = self.rules.result(&self.game);
        match question {
            ["p1turn"] => Ok((self.game.position().turn() == Player::One).to_string()),
            ["gameover"] => Ok(result.is_some().to_string()),
            ["result"] => Ok(result.unwrap_or_else(|| "none".to_owned())),
            _ => Err("query takes p1turn, gameover or result".to_owned()),
        }
    }

    fn change(&mut self, change: Change) -> Result<(), Refusal> {
        match change {
            Change::Seed(seed) => {
                self.finish_search()?;
                self.shared.thinker().reseed(seed)?;
            }
            Change::Rules(rules) => {
                if rules.setup != self.rules.setup {
                    self.game = rules.setup.into();
                }
                self.rules = rules;
            }
        }
        Ok(())
    }

    fn finish_search(&mut self) -> io::Result<()> {
        self.search.take().map_or(Ok(()), Search::finish)
    }
}
