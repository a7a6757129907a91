//! The one list of checks.

use std::env;
use std::fs::{self, File};
use std::io;
use std::process::Command;
use std::time::Instant;

use clap::ValueEnum;
use quoridor_harness::GateArgs;
use xshell::{Shell, cmd};

use crate::output::{Failure, note};
use crate::tool::{execute, root, shell, shell_in};
use crate::{javascript, package, puzzles, python, regress, train, wasm, web};

const EXAMPLES: &str = "\
Examples:
  cargo xtask ci
  cargo xtask ci format clippy tests
  cargo xtask ci --skip wasm,web,browsers";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The checks to run [default: all]
    checks: Vec<Check>,
    /// Leave a check out
    #[arg(long, value_name = "CHECK", value_delimiter = ',')]
    skip: Vec<Check>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Check {
    /// The code is formatted
    Format,
    /// The GitHub workflows and `.ci/run` are sound (needs actionlint and shellcheck)
    Workflows,
    /// Clippy finds nothing
    Clippy,
    /// The documentation builds without a warning
    Docs,
    /// The tests pass, snapshots included
    Tests,
    /// Every benchmark runs
    Benches,
    /// The strength gate passes (needs git, and a clone with its history)
    Regress,
    /// Every puzzle is proved again
    Puzzles,
    /// Every published crate can be packaged, with its licences
    Package,
    /// Every dependency has a licence that suits ours, and comes from crates.io (needs cargo-deny)
    Licences,
    /// The Python package builds, and passes its linters and its tests (needs python3)
    Python,
    /// Clippy finds nothing in the code for browsers (needs the WebAssembly target)
    Wasm,
    /// The page builds, and passes its linters and its tests (also needs Node.js and Chromium)
    Web,
    /// A whole game works in two more browsers (needs firefox, geckodriver, `WebKitWebDriver`, xvfb)
    Browsers,
    /// The npm package builds, and passes its linters and its tests (needs what `web` does)
    Javascript,
    /// The trainer, which is outside the workspace, is formatted, lint-free and tested
    Trainer,
    /// The fuzz targets, which are outside it too, are formatted and lint-free
    Fuzz,
}

impl Check {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether it spends much of its time waiting for browsers, installers and the linker.
    const fn leaves_cores_idle(self) -> bool {
        matches!(self, Self::Python | Self::Wasm | Self::Web | Self::Browsers | Self::Javascript)
    }

    fn run(self) -> Result<(), Failure> {
        let sh = shell();
        let command = match self {
            Self::Format => cmd!(sh, "cargo fmt --all --check"),
            Self::Workflows => return workflows(&sh),
            Self::Python => return python::check(),
            Self::Clippy => cmd!(
                sh,
                "cargo clippy --workspace --all-targets --all-features --locked -- --deny warnings"
            ),
            Self::Docs => cmd!(sh, "cargo doc --workspace --all-features --no-deps --locked")
                .env("RUSTDOCFLAGS", "--deny warnings"),
            Self::Tests => cmd!(sh, "cargo test --workspace --locked").env("INSTA_UPDATE", "no"),
            Self::Benches => cmd!(sh, "cargo test --workspace --locked --bench '*'"),
            Self::Regress => return gate(&sh),
            Self::Puzzles => return puzzles::check(),
            Self::Package => return package::check(),
            Self::Licences => cmd!(sh, "cargo-deny --locked check licenses sources"),
            Self::Wasm => return wasm::clippy(),
            Self::Web => return web::check(),
            Self::Browsers => return web::check_other_browsers(),
            Self::Javascript => return javascript::check(),
            Self::Trainer => return train::check(),
            Self::Fuzz => return fuzz(),
        };
        execute(command)
    }
}

fn workflows(sh: &Shell) -> Result<(), Failure> {
    execute(cmd!(sh, "actionlint"))?;
    execute(cmd!(sh, "shellcheck --external-sources .ci/run"))
}

fn gate(sh: &Shell) -> Result<(), Failure> {
    // The tests that need git run here, where it is needed anyway.
    execute(cmd!(sh, "cargo test --workspace --locked --bin xtask -- --ignored"))?;
    regress::run(&GateArgs::default())
}

fn fuzz() -> Result<(), Failure> {
    let sh = shell_in("fuzz");
    execute(cmd!(sh, "cargo fmt --check"))?;
    execute(cmd!(
        sh,
        "cargo clippy --all-targets --no-default-features --locked -- --deny warnings"
    ))
}

/// Runs every chosen check. Those that leave cores idle run beside the others, in a process whose
/// output is shown at the end.
pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let wanted = if args.checks.is_empty() { Check::value_variants() } else { &args.checks };
    let wanted = wanted.iter().copied().filter(|check| !args.skip.contains(check));
    let (idle, busy): (Vec<_>, Vec<_>) = wanted.partition(|check| check.leaves_cores_idle());
    if idle.is_empty() || busy.is_empty() {
        return run_in_turn(&[idle, busy].concat());
    }
    let (beside, here) = std::thread::scope(|scope| {
        let beside = scope.spawn(|| run_apart(&idle));
        let here = run_in_turn(&busy);
        (beside.join().expect("it only waits for a process"), here)
    });
    let (has_passed, output) = beside.map_err(Failure::new)?;
    note(output);
    here?;
    if has_passed { Ok(()) } else { Err(Failure::new("the checks named above have failed")) }
}

/// Goes on after a check has failed, so that one run shows all that is wrong.
fn run_in_turn(checks: &[Check]) -> Result<(), Failure> {
    let mut failed = Vec::new();
    for check in checks {
        let (name, began) = (check.name(), Instant::now());
        match check.run() {
            Ok(()) => {
                note(format_args!("{name}: passed in {:.0} s\n", began.elapsed().as_secs_f64()));
            }
            Err(failure) => {
                failure.exit();
                failed.push(name);
            }
        }
    }
    if failed.is_empty() {
        return Ok(());
    }
    Err(Failure::new(format!("failed checks: {}", failed.join(", "))))
}

/// Whether the checks pass in a process of their own, and all that it has printed.
fn run_apart(checks: &[Check]) -> io::Result<(bool, String)> {
    let path = root().join("target/ci.log");
    fs::create_dir_all(root().join("target"))?;
    let log = File::create(&path)?;
    let mut xtask = Command::new(env::current_exe()?);
    xtask.arg("ci").args(checks.iter().map(|check| check.name()));
    let status = xtask.stdout(log.try_clone()?).stderr(log).status()?;
    Ok((status.success(), String::from_utf8_lossy(&fs::read(path)?).into_owned()))
}
