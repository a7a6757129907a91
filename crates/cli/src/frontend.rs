//! The two ways to show the controls, and what follows either.

use quoridor_controls::{Controls, Network};
use quoridor_online::Client;
use quoridor_session::Session;

use crate::bot::{self, Bots};
use crate::failure::{Failure, Result};
use crate::{home, network, output, plain, screen};

pub(crate) const NETWORK: Network = Network::anywhere(network::secret);

#[derive(Clone, Copy)]
pub(crate) enum Frontend {
    FullScreen,
    Plain,
}

impl Frontend {
    /// The full screen where there is one, unless plain lines are asked for.
    pub(crate) fn choose(is_plain: bool) -> Self {
        if is_plain || !screen::is_available() { Self::Plain } else { Self::FullScreen }
    }

    /// Shows the controls until the person leaves. Fails if anything is then lost, and otherwise
    /// tells how to resume an unfinished game.
    pub(crate) fn run(self, mut controls: Controls) -> Result<()> {
        let shown = match self {
            Self::FullScreen => {
                controls = screen::run(controls)?;
                Ok(())
            }
            Self::Plain => plain::run(&mut controls),
        };
        let is_saving = controls.is_saving();
        let is_open =
            |it: &&Client| it.player().is_some() && it.state().is_some_and(|it| !it.is_over());
        let link = controls.online().filter(is_open).and_then(Client::link).cloned();
        let session = controls.close().map_err(Failure::data)?;
        shown?;
        if let Some(link) = link {
            return output::line(format_args!(
                "The game goes on: `quoridor join '{link}'` leads back to your seat."
            ));
        }
        let Some(table) = session.unfinished().filter(|it| is_saving && !it.has_stalled()) else {
            return Ok(());
        };
        let command = bot::resume_command(table);
        output::line(format_args!("The game is saved: `{command}` goes on with it."))
    }
}

/// The controls for this program, on the start screen. Their first game gets that seed.
pub(crate) fn controls(session: Session, seed: Option<u64>) -> Controls {
    let controls = Controls::new(session, seed.unwrap_or_else(home::fresh_seed));
    let controls = controls.with_network(NETWORK);
    controls.with_time_zone(home::TIME_ZONE.0).with_quit().with_files().with_deferred_saving()
}

/// The controls on a [visit](home::visit). If the save is unreadable, they say that nothing is saved.
pub(crate) fn visiting_controls(bots: &Bots) -> Controls {
    match home::visit(bots) {
        Ok(session) => controls(session, None),
        Err(_) => controls(home::in_memory(bots), None).without_saving("the save is unreadable"),
    }
}
