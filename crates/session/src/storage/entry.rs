//! The things that volumes and backups consist of.

use quoridor_persistence::{Damage, Format, Payload};
use serde::{Deserialize, Serialize};

use super::{FORMAT, format_2};
use crate::facts::Fact;
use crate::{Analysis, OnlineGames, PastGame, Table};

/// One thing in an envelope of its own, so that damage to it costs nothing else.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Entry {
    /// Comes last, and so shows that the file is not cut short.
    End,
    Fact(Fact),
    Game(PastGame),
    Analysis(Analysis),
    /// The game in progress, in a backup.
    Unfinished(Box<Table>),
    /// The seats in games on servers, in a backup.
    Online(OnlineGames),
    /// A whole volume of format 2, which has one envelope for all its games.
    #[serde(skip)]
    Format2(Vec<PastGame>),
}

impl Format for Entry {
    const VERSION: u32 = FORMAT;

    fn migrate(old: Payload<'_>) -> Result<Self, Damage> {
        if old.version() != 2 {
            return Err(old.unknown_version());
        }
        let games = old.decode::<Vec<format_2::Past>>()?.into_iter().map(format_2::Past::load);
        let games = games.collect::<Result<_, _>>();
        games.map(Self::Format2).map_err(|why| Damage::Contents(why.to_string()))
    }
}

impl Entry {
    /// Whether it could have been made by this program.
    pub(super) fn is_sound(&self) -> bool {
        match self {
            Self::Fact(fact) => fact.is_sound(),
            Self::Game(game) => game.is_sound(),
            Self::Unfinished(table) => table.outcome().is_none(),
            Self::End | Self::Analysis(_) | Self::Online(_) | Self::Format2(_) => true,
        }
    }
}
