//! The browser build and its checks.

use xshell::{Shell, cmd};

use crate::npm::{self, NPM};
use crate::output::{Failure, note};
use crate::tool::{execute, root, shell, shell_in};
use crate::wasm::{self, Vectors};

pub(crate) const PAGE: &str = "crates/web/page";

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

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask serve\n  cargo xtask serve --listen 0.0.0.0:8080")]
pub(crate) struct ServeArgs {
    /// Where to listen; with 0.0.0.0, other devices of your network can play too
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    listen: String,
    /// The folder of the games' database
    #[arg(long, value_name = "DIR", default_value = "target/server")]
    data: String,
}

pub(crate) fn serve(ServeArgs { listen, data }: &ServeArgs) -> Result<(), Failure> {
    build()?;
    let sh = shell();
    let server = cmd!(sh, "cargo run --release --package quoridor-server --");
    execute(server.args(["--listen", listen, "--data", data, "--site", "target/web"]))
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let sh = build()?;
    if args.serve {
        return execute(cmd!(sh, "{NPM} run --silent serve --").arg(args.port.to_string()));
    }
    note(format_args!("The site is in {}", root().join("target/web").display()));
    Ok(())
}

/// The type checker needs the module's bindings.
pub(crate) fn check() -> Result<(), Failure> {
    npm::check(&build()?)
}

/// The tests get a display that is not shown, since one of the browsers cannot run without any.
pub(crate) fn check_other_browsers() -> Result<(), Failure> {
    let sh = build()?;
    execute(cmd!(sh, "xvfb-run --auto-servernum npm run --silent test:browsers"))
}

/// Builds the site, and gives a shell in the page's folder.
fn build() -> Result<Shell, Failure> {
    wasm::check_target()?;
    let sh = shell_in(PAGE);
    npm::install_packages(&sh)?;
    let (simd, plain) = rayon::join(
        || wasm::build("quoridor-web", "", Vectors::With, "simd"),
        || wasm::build("quoridor-web", "", Vectors::Without, "plain"),
    );
    simd.and(plain)?;
    execute(cmd!(sh, "{NPM} run --silent build"))?;
    Ok(sh)
}
