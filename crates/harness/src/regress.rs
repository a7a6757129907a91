//! `regress`: the strength gate, for any bot.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use quoridor_protocol::OutsideEngines;
use quoridor_rules::PlayerCount;
use quoridor_sim::{Check, Error, Gate, GateReport, Progress};
use quoridor_text::printable;

use crate::Harness;
use crate::bots::LogArgs;
use crate::command_line::fail_on_forfeits;
use crate::conditions::ConditionArgs;
use crate::output::{Failure, note, print_as, shown_path};
use crate::progress::GamesBar;
use crate::with::WithArgs;

const EXAMPLES: &str = "\
Examples:
  quoridor regress \"ugi:python3 engine.py\" --against hard --baselines gate.json --bless
  quoridor regress \"ugi:python3 engine.py\" --against hard --baselines gate.json
  quoridor regress ugi:./new --against ugi:./old --baselines gate.json --games 4000 --detect 40";

/// The flags that also mean something for a program's own gate, which takes no `BOT`.
const OWN_GATE_FLAGS: [&str; 4] = ["bless", "seed", "threads", "json"];

/// The arguments of `regress`.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The bot to check: an outside engine, as `ugi:COMMAND` or `qtp:COMMAND`, or any other that
    /// `sim` takes
    #[arg(value_name = "BOT", required = true, requires_all = ["against", "baselines"])]
    pub(crate) bot: Option<String>,
    /// An opponent that never changes, best of about the bot's strength; give it once for each
    #[arg(long, value_name = "BOT")]
    against: Vec<String>,
    /// The file of scores to compare with
    #[arg(long, value_name = "FILE")]
    baselines: Option<PathBuf>,
    /// Games against each opponent; four times as many halve the margin
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// Stop a match once it is clear whether the bot has lost this many Elo
    #[arg(long, value_name = "ELO")]
    detect: Option<u32>,
    /// Fail also if the bot has got stronger, as for a level that must stay easy
    #[arg(long, conflicts_with = "detect")]
    ceiling: bool,
    #[command(flatten)]
    pub(crate) run: GateArgs,
    #[command(flatten)]
    conditions: ConditionArgs,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    with: WithArgs,
}

/// How to run a gate, whichever matches it has.
#[derive(Debug, Default, clap::Args)]
pub struct GateArgs {
    /// Measure the scores as they are now, on more games, and make them the baselines
    #[arg(long)]
    bless: bool,
    /// Play other games than the usual ones [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "bless")]
    seed: Option<u64>,
    /// Threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    /// Lets `regress` be called without `BOT`, for a program that has a gate of its own.
    pub fn allow_own_gate(command: clap::Command) -> clap::Command {
        command.mut_args(|argument| match argument.get_id().as_str() {
            "bot" => argument.required(false),
            flag if OWN_GATE_FLAGS.contains(&flag) => argument,
            _ => argument.requires("bot"),
        })
    }

    /// A match against each opponent. `--with` numbers the bot 1, and the opponents from 2.
    fn checks(&self, bots: &[String]) -> Result<Vec<Check>, Failure> {
        let mut settings = self.conditions.settings(PlayerCount::Two, bots)?;
        settings.games = self.games;
        let own = self.with.bot_settings(bots)?;
        let mut checks = Vec::new();
        for opponent in 1..bots.len() {
            settings.bots = vec![bots[0].clone(), bots[opponent].clone()];
            settings.with = vec![own[0].clone(), own[opponent].clone()];
            let mut check = Check::of(settings.clone());
            if !self.ceiling {
                check = check.without_ceiling();
            }
            if let Some(elo) = self.detect {
                check = check.with_loss_to_detect(elo);
            }
            checks.push(check);
        }
        Ok(checks)
    }
}

pub(crate) fn run(harness: &Harness, args: &Args) -> Result<(), Failure> {
    let report = with_job_summary(play_for_bot(harness, args))?;
    print_and_check(harness, &report, &args.run, args.conditions.limits.engines.grace_ms)
}

fn play_for_bot(harness: &Harness, args: &Args) -> Result<GateReport, Failure> {
    let (Some(bot), Some(baselines)) = (&args.bot, &args.baselines) else {
        return Err(Failure::wrong_call("give a bot, --against and --baselines"));
    };
    let mut bots = vec![bot.clone()];
    bots.extend_from_slice(&args.against);
    let checks = args.checks(&bots)?;
    let registry =
        harness.registry_for(&bots, &args.log.apply(args.conditions.limits.engines.engines()))?;
    play(Gate::new(&registry, checks).with_other_baselines_kept(true), baselines, &args.run)
}

impl Harness {
    /// Runs a program's own gate, whose baselines have a file to themselves. `revisions` lists the
    /// bots of its checks that are `BOT@REV`.
    ///
    /// # Errors
    /// If the gate cannot be run, or fails.
    pub fn run_own_gate(
        &self,
        checks: Vec<Check>,
        revisions: &[String],
        baselines: &Path,
        args: &GateArgs,
    ) -> Result<(), Failure> {
        let registry = self.registry_for(revisions, &OutsideEngines::new());
        let report = registry.and_then(|it| play(Gate::new(&it, checks), baselines, args));
        print_and_check(self, &with_job_summary(report)?, args, None)
    }
}

fn play(gate: Gate<'_>, baselines: &Path, args: &GateArgs) -> Result<GateReport, Failure> {
    let gate = gate.with_seed(args.seed.unwrap_or(1)).with_threads(args.threads);
    let mut bar = None;
    let observer = move |check: &Check, progress: &Progress<'_>| {
        let is_first_pair = progress.games == 2;
        if is_first_pair {
            // The last match's bar is cleared before the line is written.
            bar = None;
            note(format_args!("Playing {}.", printable(&check.to_string())));
        }
        bar.get_or_insert_with(|| GamesBar::new(None)).update(progress);
    };
    if args.bless {
        return Ok(gate.bless_with(baselines, observer)?);
    }
    gate.check_with(baselines, observer).map_err(|error| match error {
        Error::Io { path, cause, .. } if cause.kind() == ErrorKind::NotFound => {
            let path = shown_path(&path);
            Failure::new(format!("there is no file {path}; --bless measures and writes it"))
        }
        other => other.into(),
    })
}

/// Prints the report, and fails if the gate does.
fn print_and_check(
    harness: &Harness,
    report: &GateReport,
    args: &GateArgs,
    grace_ms: Option<u64>,
) -> Result<(), Failure> {
    print_as(args.json, report)?;
    if let Some(run) = report.forfeited_run() {
        fail_on_forfeits(&harness.program, run, grace_ms)?;
    }
    if !report.passed() {
        return Err(Failure::new("a score has changed; if that is meant, run this with --bless"));
    }
    Ok(())
}

/// Shows the report, or why there is none, on the page of a GitHub Actions job, when run in one.
fn with_job_summary(result: Result<GateReport, Failure>) -> Result<GateReport, Failure> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return result;
    };
    let text = match &result {
        Ok(report) => report.to_markdown(),
        // Indented, it is a block of code, in which nothing is markup.
        Err(failure) => format!("It could not run.\n\n    {}\n", printable(&failure.message)),
    };
    let file = File::options().create(true).append(true).open(&path);
    if let Err(error) = file.and_then(|mut file| writeln!(file, "### Strength gate\n\n{text}")) {
        note(format_args!("warning: cannot write the job's summary {}: {error}", path.display()));
    }
    result
}
