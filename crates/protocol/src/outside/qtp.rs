//! The referee's side of a QTP conversation.

use std::time::Duration;

use quoridor_bot_api::{Context, OptionSpec, Report};
use quoridor_rules::{Game, Move};

use super::bot::Client;
use super::deadline::Deadline;
use super::process::Process;
use super::unknown_line::UnknownLine;
use crate::line::quoted;
use crate::qtp::referee::{self, Reply};

/// The time for a move that has no limit. QTP has no time limits, and referees allow this much.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct QtpClient {
    process: Process,
    /// The game on the engine's board, if one has been set up.
    game: Option<Game>,
}

impl QtpClient {
    /// Sends a command, and waits for its reply. QTP has no way to end a search, so an engine that
    /// is stopped has failed.
    fn ask(
        &mut self,
        command: &str,
        deadline: Deadline,
        is_stopped: impl Fn() -> bool,
    ) -> Result<Reply, String> {
        self.process.send(command);
        let mut unknown = UnknownLine::default();
        while !deadline.has_passed() {
            if is_stopped() {
                return Err(unknown.explain("the engine was stopped".to_owned()));
            }
            let received = self.process.receive().map_err(|why| unknown.explain(why))?;
            let Some(line) = received else { continue };
            match Reply::read(&line) {
                Some(reply) => return Ok(reply),
                None => unknown.note(&line),
            }
        }
        let ms = deadline.millis();
        Err(unknown.explain(format!("the engine did not answer {command} within {ms} ms")))
    }

    /// Sends a command that has to succeed, and gives the text of its reply.
    fn require(
        &mut self,
        command: &str,
        deadline: Deadline,
        context: &Context<'_>,
    ) -> Result<String, String> {
        match self.ask(command, deadline, || context.should_stop())? {
            Reply::Success(text) => Ok(text),
            Reply::Failure(why) => Err(format!("the engine refused {command}: {}", quoted(&why))),
        }
    }
}

impl Client for QtpClient {
    fn greet(process: Process) -> Result<Self, String> {
        let deadline = Deadline::for_reply(&process.launch);
        let stop = process.launch.surroundings.stop.clone();
        let mut engine = Self { process, game: None };
        // Even a refusal shows that it speaks QTP.
        engine.ask("name", deadline, || stop.is_raised())?;
        Ok(engine)
    }

    fn process(&mut self) -> &mut Process {
        &mut self.process
    }

    fn new_game(&mut self, _seed: u64) -> Result<(), String> {
        self.game = None;
        Ok(())
    }

    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, String> {
        let game = context.game();
        let turn = Deadline::for_turn(&self.process.launch, context.limits());
        for command in referee::catch_up(self.game.as_ref(), game)? {
            let deadline = Deadline::for_reply(&self.process.launch).earlier(turn);
            self.require(&command, deadline, context)?;
        }

        // QTP has no word for a pass, which is legal only when nothing else is.
        let mv = if game.position().check(Move::Pass).is_ok() {
            Move::Pass
        } else {
            let deadline = Deadline::for_move(&self.process.launch, context.limits());
            let answer = self.require(referee::genmove(game), deadline.earlier(turn), context)?;
            referee::read_move(&answer, game)
                .map_err(|why| format!("the engine's move {}", quoted(&why)))?
        };
        self.game.insert(game.clone()).play(mv).map_err(|why| why.to_string())?;
        Ok(Report::new(mv))
    }

    fn is_repeatable(&self) -> bool {
        false
    }

    fn options(&self) -> &[OptionSpec] {
        &[]
    }

    fn set_option(&mut self, _name: &str, _value: &str) -> Result<(), String> {
        Err("QTP has no options".to_owned())
    }
}
