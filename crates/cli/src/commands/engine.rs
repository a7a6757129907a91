use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::num::NonZeroU64;
use std::time::Duration;

use clap::ValueEnum;
use quoridor_protocol::{ArenaServer, Server};

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::{home, output};

/// Only this machine can reach it.
const DEFAULT_ADDRESS: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 8080);

const EXAMPLES: &str = "\
Examples:
  quoridor engine --bot medium
  quoridor engine --protocol qtp --seed 7 --ms 2000
  quoridor engine --protocol arena --listen 9000";

/// Let a match runner, a referee or the arena play a bot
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
    /// For QTP: the milliseconds for each move [default: a clock for the game]
    #[arg(long, value_name = "N")]
    ms: Option<NonZeroU64>,
    /// For the arena: the address to serve, or only its port [default: 127.0.0.1:8080]
    #[arg(long, value_name = "HOST:PORT", value_parser = parse_address)]
    listen: Option<SocketAddr>,
    /// Ignored; some match runners pass it to every engine
    #[arg(long = "game", value_name = "NAME")]
    _game: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Protocol {
    /// The Universal Game Interface, for match runners, over standard input and output
    Ugi,
    /// The Quoridor Text Protocol, for university referees, over standard input and output
    Qtp,
    /// The arena's protocol, over HTTP
    Arena,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    if args.ms.is_some() && args.protocol != Protocol::Qtp {
        return Err(Failure::usage(
            "--ms is for --protocol qtp; the others bring their own limits",
        ));
    }
    if args.listen.is_some() && args.protocol != Protocol::Arena {
        return Err(Failure::usage("--listen is for --protocol arena"));
    }
    let name = bots.canonical_name(args.bot.as_deref().unwrap_or(bots.analyst()));
    let seed = args.seed.unwrap_or_else(home::fresh_seed);
    if args.protocol == Protocol::Arena {
        let server = ArenaServer::new(|| bots.create(&name), seed).map_err(Failure::usage)?;
        return serve_arena(server, args.listen.unwrap_or(DEFAULT_ADDRESS.into()));
    }

    let bot = bots.create(&name).map_err(Failure::usage)?;
    let mut server =
        Server::new(&format!("quoridor {} {name}", env!("CARGO_PKG_VERSION")), bot).with_seed(seed);
    if let Some(ms) = args.ms {
        server = server.with_qtp_move_time(Duration::from_millis(ms.get()));
    }
    let (input, output) = (io::stdin().lock(), io::stdout());
    let served = if args.protocol == Protocol::Qtp {
        server.serve_qtp(input, output)
    } else {
        server.serve_ugi(input, output)
    };
    served.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::data(format_args!("cannot read a command or answer it: {error}")),
    })
}

fn serve_arena(server: ArenaServer, address: SocketAddr) -> Result<()> {
    let failure = |why| Failure::data(format_args!("cannot listen on {address}: {why}"));
    let listener = TcpListener::bind(address).map_err(failure)?;
    // With port 0 the system has chosen one.
    output::line(format_args!("listening on http://{}", listener.local_addr().map_err(failure)?))?;
    server.serve(listener).map_err(failure)
}

/// Reads `HOST:PORT`, `:PORT` or `PORT`.
fn parse_address(text: &str) -> io::Result<SocketAddr> {
    if let Ok(port) = text.strip_prefix(':').unwrap_or(text).parse::<u16>() {
        return Ok((DEFAULT_ADDRESS.0, port).into());
    }
    // A name such as `localhost` has addresses of both kinds, and most clients try IPv4.
    let address = text.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6);
    address.ok_or_else(|| io::Error::other("the host has no address"))
}
