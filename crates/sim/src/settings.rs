//! All that decides which games a run plays.

use std::collections::{BTreeMap, BTreeSet};

use quoridor_rules::{Setup, SetupError, Size};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{BotSettings, Sprt, TimeControl};

const MAX_OPENING_PLIES: usize = 100;

/// All that decides which games a run plays, as a [`Simulation`](crate::Simulation) was told.
/// Runs with equal settings are the same run, whatever their threads and shards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The bots as the registry knows them, with any options after a colon.
    pub bots: Vec<String>,
    /// The squares along a side of the board.
    pub size: u8,
    /// The players in a game.
    pub players: u8,
    /// The walls that each player starts with.
    pub walls: u8,
    /// The player who opens, from 1.
    pub first: u8,
    /// The games to play, rounded up to whole rounds. A sequential test may stop sooner.
    pub games: u64,
    /// The random seed of the openings and the bots.
    pub seed: u64,
    /// The length of a random opening; zero with a book.
    pub opening_plies: usize,
    /// The book of openings.
    pub book: Option<BookId>,
    /// The time for a move, in milliseconds.
    pub ms: Option<u64>,
    /// The test that ends the run when it decides.
    pub sprt: Option<Sprt>,
    /// Each player's clock. Like all fields below, JSON has it only if it is used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tc: Option<TimeControl>,
    /// The milliseconds by which a move may overstep a clock.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock_grace_ms: u64,
    /// The most positions searched for a move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nodes: Option<u64>,
    /// The most plies searched for a move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth: Option<u32>,
    /// Each bot's own name, limits and options; empty if no bot has any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Vec<BotSettings>,
    /// Whether the first bot plays each of the others, who do not meet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gauntlet: bool,
    /// Whether decided and repeating games are ended early.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adjudicate: bool,
    /// Whether the bots' scores are kept with the games.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scores: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Tells books apart. Two with the same openings are equal, wherever they are kept.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BookId {
    /// The path that it was read from.
    pub name: String,
    /// Sixteen hexadecimal digits that depend on every opening, in order.
    pub digest: String,
}

impl PartialEq for BookId {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Settings {
    /// What reports and records call each bot: its own name if it was given one.
    pub fn names(&self) -> Vec<String> {
        let own_name = |bot: usize| self.with.get(bot)?.name.clone();
        let name = |(bot, spec): (usize, &String)| own_name(bot).unwrap_or_else(|| spec.clone());
        self.bots.iter().enumerate().map(name).collect()
    }

    /// The limits of every bot that has none of its own.
    pub(crate) fn shared_limits(&self) -> BotSettings {
        let Self { tc, ms, nodes, depth, .. } = *self;
        BotSettings { tc, ms, nodes, depth, ..BotSettings::new() }
    }

    /// That bot's settings, with the shared limits that apply to it.
    pub(crate) fn of_bot(&self, bot: usize) -> BotSettings {
        self.with.get(bot).cloned().unwrap_or_default().with_fallback_limits(&self.shared_limits())
    }

    /// Checks the numbers that say how each game is played. A file may give any.
    pub(crate) fn check(&self) -> Result<(), String> {
        Size::new(self.size).map_err(|why| why.to_string())?;
        if self.walls > Setup::MAX_WALLS {
            return Err(SetupError::TooManyWalls.to_string());
        }
        if !(1..=self.players).contains(&self.first) {
            return Err(format!("there is no player {} to open", self.first));
        }
        if self.opening_plies > MAX_OPENING_PLIES {
            return Err(format!("a drawn opening has at most {MAX_OPENING_PLIES} plies"));
        }
        if ![0, self.bots.len()].contains(&self.with.len()) {
            return Err(format!(
                "{} bots cannot have {} settings",
                self.bots.len(),
                self.with.len()
            ));
        }
        self.shared_limits().check()?;
        for (own, number) in self.with.iter().zip(1..) {
            own.check().map_err(|why| format!("bot {number}: {why}"))?;
        }
        Ok(())
    }

    /// How these settings differ from `wanted`, in words, if they do.
    pub(crate) fn differences(&self, wanted: &Self) -> Option<String> {
        if self == wanted {
            return None;
        }
        let actual_fields = self.shown_fields();
        let wanted_fields = wanted.shown_fields();
        let names: BTreeSet<_> = actual_fields.keys().chain(wanted_fields.keys()).collect();
        let mut differences = Vec::new();
        for name in names {
            let actual = actual_fields.get(name).map_or("unset", String::as_str);
            let expected = wanted_fields.get(name).map_or("unset", String::as_str);
            let is_same_book = name == "book" && self.book == wanted.book;
            if actual != expected && !is_same_book {
                differences.push(format!("{name} {actual}, not {expected}"));
            }
        }
        Some(differences.join("; "))
    }

    /// The settings that are used, by name, as a message shows them.
    fn shown_fields(&self) -> BTreeMap<String, String> {
        let used = self.fields().into_iter().filter(|(_, value)| !value.is_null());
        let mut fields: BTreeMap<_, _> =
            used.map(|(name, value)| (name, value.to_string())).collect();
        fields.remove("with");
        for (own, number) in self.with.iter().zip(1..) {
            if *own != BotSettings::new() {
                fields.insert(format!("bot {number} with"), own.assignments().join(" "));
            }
        }
        fields
    }

    /// A text that equal settings share, and no others.
    pub(crate) fn key(&self) -> String {
        let mut fields = self.fields();
        fields["book"] = self.book.as_ref().map(|book| book.digest.clone()).into();
        Value::Object(fields).to_string()
    }

    fn fields(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(fields)) => fields,
            _ => unreachable!("settings serialize as an object"),
        }
    }
}
