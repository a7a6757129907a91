//! A tournament's folder: what it is (`tournament.json`), and a line for each game (`games.jsonl`).
//! `docs/formats.md` describes it.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use quoridor_rules::{Player, Position};
use serde::{Deserialize, Serialize};

use super::version::Fingerprint;
use crate::json_lines::{self, BUFFER_BYTES, GAMES, LineReader};
use crate::named_game::NamedGame;
use crate::played::{Moves, replay};
use crate::{Error, Settings, json_file};

const FORMAT: u32 = 1;
const MANIFEST: &str = "tournament.json";

/// What a tournament writes besides.
pub(super) const SITE: &str = "site";
pub(super) const LOGS: &str = "logs";

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u32,
    /// Those of each pairing, without its bots.
    pub(super) settings: Settings,
    #[serde(default)]
    memory_mb: Option<u32>,
    /// Every bot that has ever been entered, by its name.
    pub(super) bots: BTreeMap<String, Registration>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Registration {
    /// It rises with each change to the bot. Only the games of the latest count.
    pub(super) version: u32,
    pub(super) fingerprint: Fingerprint,
    /// Whether the last roster had it.
    pub(super) is_entered: bool,
}

/// A game of the journal. Lists have an entry for each player.
#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    game: u64,
    bots: [String; 2],
    versions: [u32; 2],
    /// Its place among the games of its pairing, from 0.
    index: u64,
    start: Position,
    moves: String,
    opening_plies: usize,
    winner: Option<Player>,
    adjudicated: bool,
    /// Why the player forfeited, or nothing.
    forfeits: [String; 2],
}

/// A pairing, as places in the order of the entered bots' names, and a game's index in it.
pub(super) type Slot = ([usize; 2], u64);

/// The games that count, and where the next line goes.
#[derive(Default)]
pub(super) struct Journal {
    pub(super) games: BTreeMap<Slot, NamedGame>,
    /// The highest number of any game, whether or not it still counts.
    pub(super) last_number: u64,
    pub(super) whole_bytes: u64,
}

impl Manifest {
    pub(super) fn read(folder: &Path) -> Result<Option<Self>, Error> {
        let path = folder.join(MANIFEST);
        path.exists().then(|| json_file::read(&path, FORMAT)).transpose()
    }

    /// The folder's manifest with those settings, of which only the number of games may be new.
    pub(super) fn open(
        folder: &Path,
        settings: &Settings,
        memory_mb: Option<u32>,
    ) -> Result<Self, Error> {
        let refuse = |why: String| Err(Error::taken(folder, why));
        let Some(mut stored) = Self::read(folder)? else {
            if let Some(stray) = [GAMES, SITE, LOGS].into_iter().find(|it| folder.join(it).exists())
            {
                return refuse(format!("it has {stray} but no {MANIFEST}"));
            }
            let (settings, bots) = (settings.clone(), BTreeMap::new());
            return Ok(Self { format: FORMAT, settings, memory_mb, bots });
        };
        if stored.memory_mb != memory_mb {
            let cap =
                stored.memory_mb.map_or("no cap".to_owned(), |mb| format!("a cap of {mb} MB"));
            return refuse(format!("it holds a tournament with {cap} on memory"));
        }
        stored.settings.games = settings.games;
        match stored.settings.differences(settings) {
            Some(differences) => {
                refuse(format!("it holds a tournament with other settings ({differences})"))
            }
            None => Ok(stored),
        }
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), Error> {
        json_file::write(&folder.join(MANIFEST), self)
    }

    /// The entered bots, in order.
    pub(super) fn names(&self) -> Vec<String> {
        self.bots.iter().filter(|(_, bot)| bot.is_entered).map(|(name, _)| name.clone()).collect()
    }
}

impl Journal {
    pub(super) fn read(folder: &Path, manifest: &Manifest) -> Result<Self, Error> {
        let mut journal = Self::default();
        if !folder.join(GAMES).exists() {
            return Ok(journal);
        }
        let entered = manifest.bots.iter().filter(|(_, bot)| bot.is_entered).enumerate();
        let places: HashMap<_, _> =
            entered.map(|(place, (name, bot))| ((name.clone(), bot.version), place)).collect();
        let mut add = |line: &[u8]| {
            let row: Row = json_lines::parse(line)?;
            if row.game >= 1 << 60 {
                return Err(format!("no game has the number {}", row.game));
            }
            journal.last_number = journal.last_number.max(row.game);
            let place = |seat: usize| places.get(&(row.bots[seat].clone(), row.versions[seat]));
            if let Some((&one, &other)) = place(0).zip(place(1))
                && row.index < manifest.settings.games
            {
                journal
                    .games
                    .insert(([one.min(other), one.max(other)], row.index), row.into_game()?);
            }
            Ok(())
        };
        let mut file = LineReader::new(folder, BUFFER_BYTES);
        while file.next("delete it, and its game is played again", &mut add)?.is_some() {}
        Ok(Self { whole_bytes: file.bytes, ..journal })
    }

    /// The games between two bots, in either order.
    pub(super) fn between(&self, one: usize, other: usize) -> impl Iterator<Item = &NamedGame> {
        let pairing = [one.min(other), one.max(other)];
        self.games.range((pairing, 0)..=(pairing, u64::MAX)).map(|(_, game)| game)
    }
}

/// Every two of that many bots.
pub(super) fn pairings(bots: usize) -> impl Iterator<Item = [usize; 2]> {
    // By distance, so that neighbouring games have different bots.
    (1..bots).flat_map(move |gap| (gap..bots).map(move |other| [other - gap, other]))
}

impl Row {
    pub(super) fn new(game: &NamedGame, index: u64, manifest: &Manifest) -> Self {
        let players = [Player::One, Player::Two];
        let reason = |player| game.forfeits.iter().find(|it| it.0 == player).map(|it| it.1.clone());
        Self {
            game: game.number,
            bots: players.map(|player| game.name(player).to_owned()),
            versions: players.map(|player| manifest.bots[game.name(player)].version),
            index,
            start: *game.game.start(),
            moves: Moves(game.game.moves()).to_string(),
            opening_plies: game.opening_plies,
            winner: game.winner,
            adjudicated: game.is_adjudicated,
            forfeits: players.map(|player| reason(player).unwrap_or_default()),
        }
    }

    /// Replays the moves through the rules, and checks that the other fields agree with them.
    fn into_game(self) -> Result<NamedGame, String> {
        let game = replay(self.start, &self.moves)?;
        let is_sound = self.start.players().count() == 2
            && self.bots[0] != self.bots[1]
            && self.winner.is_none_or(|winner| winner.index() < 2)
            && game.position().winner().is_none_or(|home| self.winner == Some(home))
            && self.opening_plies <= game.moves().len();
        if !is_sound {
            return Err("its moves, bots and result do not agree".into());
        }
        let forfeits = self.start.players().zip(self.forfeits).filter(|(_, why)| !why.is_empty());
        Ok(NamedGame {
            number: self.game,
            names: self.bots.into(),
            opening_plies: self.opening_plies,
            winner: self.winner,
            forfeits: forfeits.collect(),
            is_adjudicated: self.adjudicated,
            game,
        })
    }
}
