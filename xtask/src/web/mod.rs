//! The browser build and its checks.

mod wasm;

use std::fs;

use crate::output::{Failure, note};
use crate::tool::Tool;

const PAGE: &str = "crates/web/page";

const EXAMPLES: &str = "\
Examples:
  cargo xtask web
  cargo xtask web --serve --port 8080";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Serve the folder on localhost until stopped
    #[arg(long)]
    serve: bool,
    /// The port to serve on
    #[arg(long, value_name = "N", default_value_t = 8000, requires = "serve")]
    port: u16,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    build()?;
    if args.serve {
        return npm("npm run --silent serve --").args(vec![args.port.to_string()]).run();
    }
    note(format_args!("The site is in {}", crate::root().join("target/web").display()));
    Ok(())
}

pub(crate) fn clippy() -> Result<(), Failure> {
    wasm::check_target()?;
    wasm::clippy()
}

/// The type checker needs the module's bindings, and the tests compare with the terminal's game.
pub(crate) fn check() -> Result<(), Failure> {
    build()?;
    // With a test, the features are those of `cargo test`, so nothing is compiled a second time.
    Tool::new("cargo build --workspace --bin quoridor --test cli --locked --target-dir target")
        .run()?;
    let linted = npm("npm run --silent lint").run();
    npm("npm test --silent").run().and(linted)
}

/// The tests get a display that is not shown, since one of the browsers cannot run without any.
pub(crate) fn check_other_browsers() -> Result<(), Failure> {
    build()?;
    Tool::new("xvfb-run --auto-servernum npm run --silent test:browsers").in_folder(PAGE).run()
}

fn build() -> Result<(), Failure> {
    wasm::check_target()?;
    install_packages()?;
    wasm::build()?;
    npm("npm run --silent build").run()
}

/// Installs the page's packages, unless npm has done so since the lock file last changed.
fn install_packages() -> Result<(), Failure> {
    let changed = |file| fs::metadata(crate::root().join(PAGE).join(file))?.modified();
    match (changed("node_modules/.package-lock.json"), changed("package-lock.json")) {
        (Ok(installed), Ok(locked)) if installed >= locked => Ok(()),
        _ => npm("npm ci --no-audit --no-fund").run(),
    }
}

fn npm(line: &'static str) -> Tool {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    Tool::with_program(program, line).in_folder(PAGE)
}
