//! `regress`: the strength gate of our levels.

use std::fs::File;
use std::io::Write;

use quoridor_sim::{Check, Gate, GateReport};

use crate::output::{Failure, note, print};

const BASELINES: &str = "fixtures/baselines.json";

/// Each level against its neighbour below, and against the yardsticks that it neither always beats
/// nor always loses to.
fn checks() -> Vec<Check> {
    vec![
        Check::new("easy", "random", 2_000),
        Check::new("easy", "runner", 20_000),
        Check::new("easy", "blocker", 10_000),
        Check::new("medium", "easy", 10_000),
        Check::new("medium", "blocker", 10_000),
        Check::new("medium", "planner", 4_000),
        Check::new("hard", "medium", 4_000),
        Check::new("hard", "blocker", 4_000),
        Check::new("hard", "planner", 4_000),
        // Few nodes keep the Expert beatable, so that a loss of strength shows in its score.
        Check::new("expert:nodes=200,hash=1", "hard", 600).without_ceiling(),
        Check::new("expert:nodes=200,hash=1", "planner", 600).without_ceiling(),
    ]
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask regress
  cargo xtask regress --bless";

#[derive(Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Measure the levels as they are now, and make that the baselines
    #[arg(long)]
    bless: bool,
    /// Play other games than the usual ones
    #[arg(long, value_name = "N", conflicts_with = "bless")]
    seed: Option<u64>,
    /// Threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let registry = crate::registry();
    let mut gate = Gate::new(&registry, checks()).with_seed(args.seed.unwrap_or(1));
    if let Some(threads) = args.threads {
        gate = gate.with_threads(threads);
    }
    let path = crate::root().join(BASELINES);
    if args.bless {
        note("Measuring new baselines, which takes four times as long as a check.");
        gate.bless(&path)?;
        return print(format_args!("Wrote {BASELINES}.\n"));
    }
    note("Playing the matches of the strength gate.");
    let report = gate.check(&path)?;
    print(&report)?;
    add_to_job_summary(&report)?;
    if report.passed() {
        return Ok(());
    }
    Err(Failure::new("a level has changed; if that is meant, run `cargo xtask regress --bless`"))
}

/// Shows the table on the page of a GitHub Actions job, when run in one.
fn add_to_job_summary(report: &GateReport) -> Result<(), Failure> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY") else { return Ok(()) };
    let file = File::options().create(true).append(true).open(&path);
    file.and_then(|mut file| writeln!(file, "### Strength gate\n\n{report}"))
        .map_err(|error| Failure::new(format!("cannot write {}: {error}", path.display())))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_level_has_baselines() {
        let baselines = std::fs::read_to_string(crate::root().join(super::BASELINES)).unwrap();
        for level in quoridor_bots::LEVELS {
            assert!(baselines.contains(&format!(r#""bot":"{level}"#)), "{level} is not gated");
        }
    }
}
