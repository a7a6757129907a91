//! All that decides which games a run plays.

use std::collections::{BTreeMap, BTreeSet};

use quoridor_bot_api::Limits;
use quoridor_rules::{PlayerCount, Setup, Size};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Book, BookId, BotSettings, Sprt, TimeControl};

const MAX_OPENING_PLIES: usize = 100;

/// All that decides which games a run plays. Runs with equal settings are the same run, whatever
/// their threads and shards.
///
/// ```
/// use quoridor_rules::Setup;
/// use quoridor_sim::{Settings, Simulation};
///
/// let mut registry = quoridor_bot_api::Registry::new();
/// quoridor_sim::register_yardsticks(&mut registry);
///
/// let mut settings = Settings::new(["blocker", "runner"], Setup::STANDARD);
/// settings.tc = Some("60+1".parse()?);
/// settings.games = 10;
/// assert_eq!(Simulation::of(&registry, settings).run()?.games, 10);
/// # Ok::<(), quoridor_sim::Error>(())
/// ```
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
    /// The length of a random opening, in which pawn moves and walls alternate; zero with a book.
    pub opening_plies: usize,
    /// The book of openings.
    pub book: Option<BookId>,
    /// The time for a move, in milliseconds. It is not enforced: the report warns of a bot that
    /// [oversteps](crate::Timing::oversteps) it.
    pub ms: Option<u64>,
    /// The test that ends the run when it decides.
    pub sprt: Option<Sprt>,
    /// Each player's clock; a bot whose time runs out [forfeits](crate::Forfeit). Like all fields
    /// below, JSON has it only if it is used.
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
    /// Each bot's own name, limits and options. In a report it is empty if no bot has any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Vec<BotSettings>,
    /// Whether the first bot plays each of the others, who do not meet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gauntlet: bool,
    /// Whether a [decided](quoridor_rules::Position::decided) game ends with its exact result, and
    /// one that reaches a position for the third time as unfinished.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adjudicate: bool,
    /// Whether the bots' scores are kept with the games.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scores: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Settings {
    /// 1,000 games from seed 1, in which the bots decide how long to think. Each player opens with
    /// a random pawn move and a random wall.
    pub fn new(bots: impl IntoIterator<Item = impl Into<String>>, setup: Setup) -> Self {
        let bots: Vec<_> = bots.into_iter().map(Into::into).collect();
        Self {
            with: vec![BotSettings::new(); bots.len()],
            bots,
            size: setup.size().get(),
            players: setup.player_count().get() as u8,
            walls: setup.walls(),
            first: setup.first().number(),
            games: 1_000,
            seed: 1,
            opening_plies: 2 * setup.player_count().get(),
            book: None,
            ms: None,
            sprt: None,
            tc: None,
            clock_grace_ms: 0,
            nodes: None,
            depth: None,
            gauntlet: false,
            adjudicate: false,
            scores: false,
        }
    }

    /// Takes the openings from a book, shuffled by the seed.
    pub fn set_book(&mut self, book: Book) {
        self.book = Some(book.into_id());
        self.opening_plies = 0;
    }

    /// Limits every bot's thinking. Times count in whole milliseconds, and a run that has one
    /// cannot be repeated.
    pub fn set_limits(&mut self, limits: Limits) {
        let BotSettings { tc, ms, nodes, depth, .. } = BotSettings::new().with_limits(limits);
        (self.tc, self.ms, self.nodes, self.depth) = (tc, ms, nodes, depth);
    }

    /// Ends a match when the test has a verdict, or else after 1,000,000 games.
    pub fn set_sprt(&mut self, sprt: Sprt) {
        self.sprt = Some(sprt);
        self.games = 1_000_000;
    }

    /// What reports and records call each bot: its own name if it was given one.
    pub fn names(&self) -> Vec<String> {
        (0..self.bots.len()).map(|bot| self.name(bot).into()).collect()
    }

    pub(crate) fn name(&self, bot: usize) -> &str {
        self.with.get(bot).and_then(|own| own.name.as_ref()).unwrap_or(&self.bots[bot])
    }

    /// Clears what has no effect, so that it does not tell two runs apart.
    pub(crate) fn without_unused(mut self) -> Self {
        if self.with.iter().all(|own| *own == BotSettings::new()) {
            self.with.clear();
        }
        if self.tc.is_none() && self.with.iter().all(|own| own.tc.is_none()) {
            self.clock_grace_ms = 0;
        }
        self.nodes = self.shared_limits().limits().nodes();
        self
    }

    /// The board, or what is wrong with its numbers.
    fn setup(&self) -> Result<Setup, String> {
        let size = Size::new(self.size).map_err(|why| why.to_string())?;
        let players = if self.players == 4 { PlayerCount::Four } else { PlayerCount::Two };
        let first = players.players().find(|player| player.number() == self.first);
        let first = first.ok_or_else(|| format!("there is no player {} to open", self.first))?;
        let setup = Setup::new(size, players).with_walls(self.walls);
        setup.and_then(|it| it.with_first(first)).map_err(|why| why.to_string())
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

    /// Checks the numbers that say how each game is played, and gives the board. A file may give any.
    pub(crate) fn check(&self) -> Result<Setup, String> {
        let setup = self.setup()?;
        if self.book.is_some() && self.opening_plies > 0 {
            return Err("openings are drawn or come from a book, not both".into());
        }
        if self.opening_plies > MAX_OPENING_PLIES {
            return Err(format!("a drawn opening has at most {MAX_OPENING_PLIES} plies"));
        }
        if ![0, self.bots.len()].contains(&self.with.len()) {
            let (bots, own) = (self.bots.len(), self.with.len());
            return Err(format!("{bots} bots cannot have {own} settings"));
        }
        self.shared_limits().check()?;
        for (own, number) in self.with.iter().zip(1..) {
            own.check().map_err(|why| format!("bot {number}: {why}"))?;
        }
        Ok(setup)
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
        let json = json!(self);
        let all = json.as_object().into_iter().flatten();
        let used = all.filter(|&(name, value)| name != "with" && !value.is_null());
        let mut fields: BTreeMap<_, _> =
            used.map(|(name, value)| (name.clone(), value.to_string())).collect();
        for (own, number) in self.with.iter().zip(1..) {
            if *own != BotSettings::new() {
                fields.insert(format!("bot {number} with"), own.assignments().join(" "));
            }
        }
        fields
    }

    /// A text that equal settings share, and no others.
    pub(crate) fn key(&self) -> String {
        let mut json = json!(self);
        json["book"] = json!(self.book.as_ref().map(|book| &book.digest));
        json.to_string()
    }
}
