//! `invite` and `join`: games with people who are elsewhere.

mod bot;

use std::sync::mpsc;

use quoridor_bot_api::TimeControl;
use quoridor_controls::{Action, Controls, Input, Tone, own_name};
use quoridor_online::{Client, GameLink, Invitation, Name, Server};
use quoridor_rules::{Player, PlayerCount};

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::frontend::{self, Frontend};
use crate::network::{Caller, Delivery, next_event};
use crate::position::{BoardArgs, parse_player};
use crate::{home, output};

const INVITE_EXAMPLES: &str = "\
Examples:
  quoridor invite --server https://example.org
  quoridor invite --server http://localhost:8080 --tc 180+2 --name Ann
  quoridor invite --server https://example.org --players 4 --size 7";

const JOIN_EXAMPLES: &str = "\
Examples:
  quoridor join \"https://example.org/#game=4f2a\"
  quoridor join \"https://example.org/#game=4f2a\" --bot hard
  quoridor join \"https://example.org/#game=4f2a\" --bot \"ugi:python3 runner.py\"";

/// Print a link for a friend, and wait for them at the board
#[derive(clap::Args)]
#[command(after_help = INVITE_EXAMPLES)]
pub(crate) struct InviteArgs {
    /// The server's address [default: that of your last game]
    #[arg(long, value_name = "URL")]
    server: Option<Server>,
    /// Play with clocks: the seconds at the start, and those gained with each move
    #[arg(long, value_name = "BASE+INC")]
    tc: Option<TimeControl>,
    #[command(flatten)]
    board: BoardArgs,
    /// The player who opens, numbered from 1, where you are 1 [default: by a draw]
    #[arg(long, value_name = "PLAYER", value_parser = parse_player)]
    first: Option<Player>,
    #[command(flatten)]
    person: PersonArgs,
}

/// Take a seat in a friend's game, or watch if there is none
#[derive(clap::Args)]
#[command(after_help = JOIN_EXAMPLES)]
pub(crate) struct JoinArgs {
    /// The game's link; one that you have opened before leads back to your seat
    link: GameLink,
    /// Let this bot take a seat and play to the end
    #[arg(long)]
    bot: Option<String>,
    #[command(flatten)]
    person: PersonArgs,
}

#[derive(clap::Args)]
struct PersonArgs {
    /// What the others see you called; it is kept for later games
    #[arg(long)]
    name: Option<Name>,
    /// Read and write plain lines, which suits pipes and screen readers
    #[arg(long)]
    plain: bool,
}

pub(crate) fn invite(args: &InviteArgs, bots: &Bots) -> Result<()> {
    let setup = args.board.setup(PlayerCount::Two, args.first)?;
    let controls = args.person.controls(bots)?;
    let server = args.server.clone().or_else(|| frontend::NETWORK.home(controls.session()));
    let server = server.ok_or_else(|| Failure::usage("name a server with --server URL"))?;
    let invitation = Invitation::by(own_name(controls.session(), true)).with_setup(setup);
    let invitation = Invitation { tc: args.tc, first: args.first, ..invitation };
    let mut controls = controls.with_invitation(server.clone(), &invitation);
    wait_for_server(&mut controls, &server)?;
    controls.online().and_then(Client::link).into_iter().try_for_each(output::line)?;
    Frontend::choose(args.person.plain).run(controls)
}

pub(crate) fn join(args: &JoinArgs, bots: &Bots) -> Result<()> {
    if let Some(bot) = &args.bot {
        return bot::play(&args.link, bot, args.person.name.clone(), bots);
    }
    let mut controls = args.person.controls(bots)?.with_online_game(args.link.clone());
    wait_for_server(&mut controls, &args.link.server)?;
    controls.handle(Input::Action(Action::Accept));
    wait_for_server(&mut controls, &args.link.server)?;
    Frontend::choose(args.person.plain).run(controls)
}

impl PersonArgs {
    fn controls(&self, bots: &Bots) -> Result<Controls> {
        let mut session = home::visit(bots)?;
        if let Some(name) = &self.name {
            // A store that refuses this refuses the seat too, and that is told.
            let _ =
                session.change_online_games(|games| games.name = Some(name.as_str().to_owned()));
        }
        Ok(frontend::controls(session, None))
    }
}

/// Makes the controls' calls until they have been answered. A server that cannot be reached from the
/// start is an error, since its address may be wrong.
fn wait_for_server(controls: &mut Controls, server: &Server) -> Result<()> {
    let (sender, answers) = mpsc::channel::<Delivery>();
    let mut caller = Caller::new(sender);
    loop {
        let Some(client) = controls.online() else {
            let refusal = controls.view().notes.iter().find(|note| note.tone == Tone::Refusal);
            return Err(Failure::data(refusal.map_or("there is no game", |note| &note.text)));
        };
        if let Some(why) = client.failure().or(client.trouble(home::since_1970())) {
            return Err(Failure::data(format_args!("at {server}: {why}")));
        } else if client.state().is_some()
            && !client.is_sending()
            && client.seat().is_some() == client.player().is_some()
        {
            return Ok(());
        }
        caller.follow(controls.calls());
        let answer = next_event(&answers, controls.next_tick());
        controls.handle(answer.map_or(Input::Tick, |answer| Input::Answer(answer.take())));
    }
}
