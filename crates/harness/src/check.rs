//! `check`: an engine's faults, each with the dialogue that shows it.

use std::slice;
use std::time::Duration;

use quoridor_protocol::Dialogue;
use quoridor_sim::Checkup;
use quoridor_text::{count, printable};

use crate::Harness;
use crate::bots::EngineArgs;
use crate::output::{Failure, print};

const EXAMPLES: &str = "\
Examples:
  quoridor check \"ugi:python3 engine.py\"
  quoridor check qtp:./engine --memory-mb 500";

/// How much of a dialogue is shown.
const SHOWN_LINES: usize = 16;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Any bot, such as an outside engine: `ugi:COMMAND` or `qtp:COMMAND`
    bot: String,
    #[command(flatten)]
    engines: EngineArgs,
}

pub(crate) fn run(harness: &Harness, args: &Args) -> Result<(), Failure> {
    let dialogue = Dialogue::default();
    let engines = args.engines.engines().with_dialogue(dialogue.clone());
    let (ref registry, stop) = harness.interruptible(slice::from_ref(&args.bot), engines)?;
    let grace = Duration::from_millis(args.engines.grace_ms.unwrap_or(0));
    let (mut faults, mut printed) = (0, Ok(()));
    let checkup = Checkup { registry, bot: &args.bot, grace, stop: stop.clone() };
    checkup.run(&mut |trial, outcome| {
        faults += usize::from(outcome.is_err());
        let text = match outcome {
            Ok(()) => format!("ok     {trial}\n"),
            Err(why) => format!("FAULT  {trial}\n{}\n", explained(&why, &dialogue.take())),
        };
        printed = std::mem::replace(&mut printed, Ok(())).and(print(text));
    })?;
    printed?;
    match faults {
        _ if stop.is_raised() => Err(Failure::interrupted("The other trials were not made.")),
        0 => print("No fault was found.\n"),
        _ => Err(Failure::new(format!("{} found", count(faults, "fault")))),
    }
}

/// The cause and the end of the dialogue, indented. Lines of `info` would crowd out the commands.
fn explained(why: &str, dialogue: &[String]) -> String {
    let mut lines: Vec<_> = why.lines().map(printable).collect();
    let mut told: Vec<_> = dialogue.iter().map(|line| line.trim()).collect();
    told.dedup_by(|later, earlier| later.contains(" < info ") && earlier.contains(" < info "));
    if !told.is_empty() {
        let key = "> to the engine, < from it, ! its standard error";
        lines.push(format!("The dialogue, with seconds ({key}):"));
        let left_out = told.len().saturating_sub(SHOWN_LINES);
        lines.extend((left_out > 0).then(|| "  ...".into()));
        lines.extend(told[left_out..].iter().map(|line| format!("  {line}")));
    }
    lines.iter().flat_map(|line| ["       ", line, "\n"]).collect()
}
