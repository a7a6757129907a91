//! A tournament's folder: what it is (`tournament.json`), and a line for each game (`games.jsonl`).
//! `docs/formats.md` describes it.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

use quoridor_rules::{Game, Player, Position};
use quoridor_text::{Line, read_line};
use serde::{Deserialize, Serialize};

use super::version::Fingerprint;
use crate::named_game::NamedGame;
use crate::played::Moves;
use crate::{Error, MAX_PLIES, Settings, json_file};

const FORMAT: u32 = 1;
const MANIFEST: &str = "tournament.json";
const GAMES: &str = "games.jsonl";
const MAX_LINE_BYTES: usize = 1 << 20;

/// What a tournament writes besides.
pub(super) const SITE: &str = "site";
pub(super) const LOGS: &str = "logs";

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u32,
    /// Those of each pairing, without its bots.
    pub(super) settings: Settings,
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
struct Row {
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
    whole_bytes: u64,
}

impl Manifest {
    pub(super) fn read(folder: &Path) -> Result<Option<Self>, Error> {
        let path = folder.join(MANIFEST);
        path.exists().then(|| json_file::read(&path, FORMAT)).transpose()
    }

    /// The folder's manifest with those settings, of which only the number of games may be new.
    pub(super) fn open(folder: &Path, settings: &Settings) -> Result<Self, Error> {
        let refuse =
            |why: String| Err(Error::data(folder, format!("{why}; choose another folder")));
        let Some(mut stored) = Self::read(folder)? else {
            if let Some(stray) = [GAMES, SITE, LOGS].into_iter().find(|it| folder.join(it).exists())
            {
                return refuse(format!("it has {stray} but no {MANIFEST}"));
            }
            return Ok(Self { format: FORMAT, settings: settings.clone(), bots: BTreeMap::new() });
        };
        stored.settings.games = settings.games;
        match stored.settings.differences(settings) {
            Some(differences) => {
                refuse(format!("it holds a tournament with other settings ({differences})"))
            }
            None => Ok(stored),
        }
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), Error> {
        json_file::write_whole(&folder.join(MANIFEST), &json_file::to_json(self))
    }

    /// The entered bots, in order.
    pub(super) fn names(&self) -> Vec<String> {
        self.bots.iter().filter(|(_, bot)| bot.is_entered).map(|(name, _)| name.clone()).collect()
    }
}

impl Journal {
    /// A line that a kill has cut short is left out.
    pub(super) fn read(folder: &Path, manifest: &Manifest) -> Result<Self, Error> {
        let (path, mut journal) = (folder.join(GAMES), Self::default());
        if !path.exists() {
            return Ok(journal);
        }
        let entered = manifest.bots.iter().filter(|(_, bot)| bot.is_entered).enumerate();
        let places: HashMap<_, _> =
            entered.map(|(place, (name, bot))| ((name.clone(), bot.version), place)).collect();
        let mut file = BufReader::new(File::open(&path).map_err(Error::io("read", &path))?);
        for number in 1.. {
            let damage = || {
                Error::data(
                    &path,
                    format!("line {number} is damaged; delete it, and its game is played again"),
                )
            };
            let line =
                match read_line(&mut file, MAX_LINE_BYTES).map_err(Error::io("read", &path))? {
                    Some(Line::Bytes(line)) if line.ends_with(b"\n") => line,
                    Some(Line::TooLong) => return Err(damage()),
                    _ => break,
                };
            journal.whole_bytes += line.len() as u64;
            let row: Row = serde_json::from_slice(&line).map_err(|_| damage())?;
            journal.last_number = journal.last_number.max(row.game);
            let place =
                |seat: usize| places.get(&(row.bots[seat].clone(), row.versions[seat])).copied();
            if let Some((one, other)) =
                place(0).zip(place(1)).filter(|_| row.index < manifest.settings.games)
            {
                let slot = ([one.min(other), one.max(other)], row.index);
                journal.games.insert(slot, row.into_game().ok_or_else(damage)?);
            }
        }
        Ok(journal)
    }

    pub(super) fn open_to_write(&self, folder: &Path) -> Result<JournalWriter, Error> {
        let path = folder.join(GAMES);
        // Windows cuts no file that is open for appending.
        let cut = File::options().create(true).write(true).truncate(false).open(&path);
        let file = cut
            .and_then(|file| file.set_len(self.whole_bytes))
            .and_then(|()| File::options().append(true).open(&path));
        Ok(JournalWriter { file: file.map_err(Error::io("write", &path))?, path })
    }
}

pub(super) struct JournalWriter {
    path: PathBuf,
    file: File,
}

impl JournalWriter {
    pub(super) fn add(
        &mut self,
        game: &NamedGame,
        index: u64,
        manifest: &Manifest,
    ) -> Result<(), Error> {
        let players = [Player::One, Player::Two];
        let reason = |player| game.forfeits.iter().find(|it| it.0 == player).map(|it| it.1.clone());
        let row = Row {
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
        };
        let line = serde_json::to_string(&row).expect("plain data serializes") + "\n";
        self.file.write_all(line.as_bytes()).map_err(Error::io("write", &self.path))
    }
}

impl Row {
    /// Replays the moves through the rules. It gives nothing if the row cannot be a game.
    fn into_game(self) -> Option<NamedGame> {
        let mut game = Game::new(self.start);
        for word in self.moves.split_whitespace().take(MAX_PLIES) {
            game.play(word.parse().ok()?).ok()?;
        }
        let is_sound = self.start.players().count() == 2
            && self.bots[0] != self.bots[1]
            && self.winner.is_none_or(|winner| winner.index() < 2)
            && game.position().winner().is_none_or(|home| self.winner == Some(home))
            && self.opening_plies <= game.moves().len()
            && self.game < 1 << 60;
        let forfeits = self.start.players().zip(self.forfeits).filter(|(_, why)| !why.is_empty());
        is_sound.then(|| NamedGame {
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
