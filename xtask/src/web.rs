//! The browser build and its checks.

use crate::npm;
use crate::output::{Failure, note};
use crate::tool::{Tool, build_program};
use crate::wasm::{self, Vectors};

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
        return npm::tool(PAGE, "npm run --silent serve --").args([args.port.to_string()]).run();
    }
    note(format_args!("The site is in {}", crate::root().join("target/web").display()));
    Ok(())
}

/// The type checker needs the module's bindings, and the tests compare with the terminal's game.
pub(crate) fn check() -> Result<(), Failure> {
    build()?;
    build_program()?;
    let linted = npm::tool(PAGE, "npm run --silent lint").run();
    npm::tool(PAGE, "npm test --silent").run().and(linted)
}

/// The tests get a display that is not shown, since one of the browsers cannot run without any.
pub(crate) fn check_other_browsers() -> Result<(), Failure> {
    build()?;
    Tool::new("xvfb-run --auto-servernum npm run --silent test:browsers").in_folder(PAGE).run()
}

fn build() -> Result<(), Failure> {
    wasm::check_target()?;
    npm::install_packages(PAGE)?;
    let (simd, plain) = rayon::join(
        || wasm::build("quoridor-web", "", Vectors::With, "simd"),
        || wasm::build("quoridor-web", "", Vectors::Without, "plain"),
    );
    simd.and(plain)?;
    npm::tool(PAGE, "npm run --silent build").run()
}
