use std::io;

use clap::ValueEnum;
use quoridor_protocol::Server;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::home;

const EXAMPLES: &str = "\
Examples:
  quoridor engine --bot medium
  quoridor engine --protocol qtp --seed 7";

/// Let a match runner or a referee play a bot, over standard input and output
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The bot that plays, with any options after a colon
    #[arg(long)]
    bot: Option<String>,
    /// Make the games repeat [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The protocol to speak
    #[arg(long, value_enum, default_value_t = Protocol::Ugi, ignore_case = true)]
    protocol: Protocol,
}

#[derive(Clone, Copy, ValueEnum)]
enum Protocol {
    /// The Universal Game Interface, for match runners
    Ugi,
    /// The Quoridor Text Protocol, for university referees
    Qtp,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let name = bots.name(args.bot.as_deref().unwrap_or(bots.strongest()));
    let bot = bots.create(&name)?;
    let server = Server::new(&format!("quoridor {} {name}", env!("CARGO_PKG_VERSION")), bot)
        .with_seed(args.seed.unwrap_or_else(home::fresh_seed));
    let (input, output) = (io::stdin().lock(), io::stdout());
    let served = match args.protocol {
        Protocol::Ugi => server.serve_ugi(input, output),
        Protocol::Qtp => server.serve_qtp(input, output),
    };
    served.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::data(format_args!("cannot read a command or answer it: {error}")),
    })
}
