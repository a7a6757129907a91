use quoridor_session::Session;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::{home, output};

/// Stop looking for past games, results and analyses that are lost; damaged bytes are kept aside
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quoridor repair")]
pub(crate) struct Args;

pub(crate) fn run(bots: &Bots) -> Result<()> {
    let mut session = home::open(bots)?;
    let found = problems(&mut session);
    session.repair().map_err(|why| Failure::data(format_args!("cannot repair: {why}")))?;
    let left = problems(&mut session);
    if found.is_empty() {
        output::line("Nothing is lost.")?;
    }
    for problem in found.iter().filter(|problem| !left.contains(problem)) {
        output::line(format_args!("No longer warned of: {problem}."))?;
    }
    left.iter().for_each(output::error);
    if left.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn problems(session: &mut Session) -> Vec<String> {
    [session.problems().to_vec(), session.past_games().problems, session.analyses().problems]
        .concat()
}
