//! The whole `quoridor` program, with a bot from another crate in it.
//!
//! Run it with `cargo run --release --example own_program -- play --level dreamer:focus=60`.

use std::process::ExitCode;

use quoridor::Move;
use quoridor::bots::{Bot, BotError, Context, OptionError, OptionSpec, Report};

/// Heads for its goal, except when its mind wanders.
struct Dreamer {
    focus: u8,
}

impl Bot for Dreamer {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        let mut moves: Vec<Move> = position.legal_moves().iter().collect();
        context.random().shuffle(&mut moves);
        if context.random().next_u64() % 100 < u64::from(self.focus) {
            moves.sort_by_key(|&mv| position.after(mv).steps_to_go(position.turn()));
        }
        moves.first().copied().map(Report::new).ok_or(BotError::GameOver)
    }

    fn options(&self) -> Vec<OptionSpec> {
        let focus = OptionSpec::integer("Focus", self.focus.into(), 0..=100);
        vec![focus.with_description("The percentage of moves that head for the goal")]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.focus = OptionSpec::find(&self.options(), name)?.parse(value)?;
        Ok(())
    }
}

fn main() -> ExitCode {
    let mut registry = quoridor::bots::registry();
    registry.register("dreamer", |_| Ok(Box::new(Dreamer { focus: 80 })));
    quoridor::cli::App::new(registry).run()
}
