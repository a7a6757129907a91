//! `quoridor-server`: the referee for people who play each other, and the host of the page.
//! `docs/server.md` says how to run it.

mod api;
mod database;
mod games;
mod limits;
mod listener;
mod secrets;

use std::net::IpAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::database::Database;
use crate::games::Games;
use crate::limits::Limits;

const AFTER_HELP: &str = "\
Examples:
  quoridor-server --data games --site site
  quoridor-server --data games --site site --listen 0.0.0.0:8080
  quoridor-server --data games --site site --proxy 127.0.0.1

Logs go to standard error. RUST_LOG chooses how many, as in RUST_LOG=debug.";

/// A server on which people play Quoridor against each other.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Args {
    /// Where to listen; port 0 takes any that is free
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    listen: String,
    /// The folder of the database, which is made if it is missing
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The folder of the page, to serve beside the games
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// The address of a proxy whose header X-Forwarded-For is to be believed; it can be repeated
    #[arg(long, value_name = "IP")]
    proxy: Vec<IpAddr>,
    /// Put no limit on any one client, for a load test; the limits on all together stay
    #[arg(long)]
    no_client_limits: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let filter = std::env::var("RUST_LOG").ok().and_then(|filter| filter.parse().ok());
    let log =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).log_internal_errors(false);
    let filter = filter.unwrap_or(Targets::new().with_default(tracing::Level::INFO));
    tracing_subscriber::registry().with(log).with(filter).init();
    match run(args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("error: {why}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: Args) -> Result<(), String> {
    let connections = listener::most_connections()?;
    let runtime = Runtime::new().map_err(|why| format!("cannot start: {why}"))?;
    runtime.block_on(serve(args, connections))
}

async fn serve(args: Args, connections: usize) -> Result<(), String> {
    if let Some(site) = args.site.as_ref().filter(|site| !site.join("index.html").is_file()) {
        return Err(format!(
            "{} has no index.html, so it is not the page's folder",
            site.display()
        ));
    }
    let cannot_listen = |why| format!("cannot listen on {}: {why}", args.listen);
    let listener = TcpListener::bind(&args.listen).await.map_err(cannot_listen)?;
    let address = listener.local_addr().map_err(cannot_listen)?;
    let cannot_open = |why| format!("cannot use the database in {}: {why}", args.data.display());
    let (database, writer) = Database::open(&args.data).map_err(cannot_open)?;

    let limits = Limits::new(&args.proxy, !args.no_client_limits, connections);
    let games = Games::load(database.clone(), Arc::clone(&limits)).await.map_err(cannot_open)?;
    let (stop, is_stopping) = watch::channel(false);
    let router = api::router(games, Arc::clone(&limits), is_stopping, args.site.as_deref());
    let told_to_stop =
        listener::stop_signal().map_err(|why| format!("cannot watch for signals: {why}"))?;
    println!("listening on http://{address}");

    let stopping = async {
        told_to_stop.await;
        stop.send_replace(true);
    };
    listener::run(listener, router, &limits, stopping).await;
    database.close();
    writer.join().map_err(|_| "the database's thread has crashed")?;
    tracing::info!("stopped");
    Ok(())
}
