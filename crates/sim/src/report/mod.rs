//! What a run found: data for scripts, text for a terminal, and a page of plots.

pub(crate) mod chart;
mod conclusion;
pub(crate) mod games;
pub(crate) mod html;
mod plots;
mod text;
mod warnings;

use serde::Serialize;

use crate::{Estimate, Forfeit, Pentanomial, PlayedGame, Settings, Shard, Sprt, Verdict};

/// How many of a run's first games are searched for identical ones.
pub(crate) const COMPARED_GAMES: u64 = 10_000;

/// The page has as many of the first games, and the first forfeits.
pub(crate) const SHOWN_GAMES: u64 = 1000;

/// The result of a run. Lists with an entry per bot are in the order of `bots`.
///
/// It serializes to the JSON of `--json`, displays as text and makes a page with
/// [`to_html`](Self::to_html). If it is `repeatable`, all but `timing` follows from `settings`.
///
/// ```
/// let mut registry = quoridor_bot_api::Registry::new();
/// quoridor_sim::register_yardsticks(&mut registry);
///
/// let run = quoridor_sim::Simulation::new(&registry, ["blocker", "runner"]).with_games(20);
/// let report = run.run()?;
/// assert_eq!(report.wins[0] + report.wins[1] + report.unfinished, 20);
/// if let Some(lead) = report.lead {
///     println!("{} leads by {:.0} ± {:.0} Elo", report.bots[0], lead.elo, lead.elo_margin);
/// }
/// # Ok::<(), quoridor_sim::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The bots, as they were named.
    pub bots: Vec<String>,
    /// The games played.
    pub games: u64,
    /// The moves of all games, their openings included.
    pub plies: u64,
    /// Each bot's wins.
    pub wins: Vec<u64>,
    /// The games stopped at [`MAX_PLIES`](crate::MAX_PLIES) or for repeating, which score a half.
    pub unfinished: u64,
    /// The games that the referee [ended early](crate::Settings::adjudicate).
    pub adjudicated: u64,
    /// Sixteen hexadecimal digits that depend on every move of every game, in order.
    pub digest: String,
    /// The first bot's lead, if two bots played a match.
    #[serde(flatten)]
    pub lead: Option<Lead>,
    /// The state of the sequential test, if there was one. A shard has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtState>,
    /// Each bot's rating, in a round robin or a gauntlet.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ratings: Vec<Rating>,
    /// The cross table of a round robin or a gauntlet.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pairings: Vec<Pairing>,
    /// The games won by the player who moved first.
    pub opener_wins: u64,
    /// How long the games were.
    pub lengths: Lengths,
    /// The walls that each bot chose to place, per game.
    pub walls_per_game: Vec<f64>,
    /// How many of the first 10,000 games repeat an earlier one between the same bots.
    pub identical: u64,
    /// The games that each bot lost by failing, by an illegal move or on time.
    pub forfeits: Vec<u64>,
    /// The first ten of those games.
    pub first_forfeits: Vec<Forfeit>,
    /// Whether the same settings would give the same games again.
    pub repeatable: bool,
    /// Whether the run reached its end, rather than being stopped.
    pub complete: bool,
    /// The part of the run that this covers, if not all.
    pub shard: Option<Shard>,
    /// Reasons to read the figures with care, as sentences.
    pub warnings: Vec<String>,
    /// What was asked for.
    pub settings: Settings,
    /// All that depends on the machine.
    pub timing: Timing,
    /// The games that each bot played.
    #[serde(skip)]
    pub(crate) games_each: Vec<u64>,
    #[serde(skip)]
    pub(crate) plots: PlotData,
}

/// The first bot's lead over the second.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Lead {
    /// The lead in logistic Elo.
    pub elo: f64,
    /// The 95 % margin of `elo`.
    pub elo_margin: f64,
    /// The lead in normalized Elo.
    pub normalized_elo: f64,
    /// The 95 % margin of `normalized_elo`.
    pub normalized_elo_margin: f64,
    /// The likelihood of superiority: the chance, from 0 to 1, that the first bot is the stronger.
    pub los: f64,
    /// The counts behind these figures.
    pub pentanomial: Pentanomial,
}

impl Lead {
    pub(crate) fn new(pentanomial: Pentanomial) -> Self {
        let elo = pentanomial.elo();
        let normalized = pentanomial.normalized_elo();
        Self {
            elo: elo.value,
            elo_margin: elo.margin,
            normalized_elo: normalized.value,
            normalized_elo_margin: normalized.margin,
            los: pentanomial.los(),
            pentanomial,
        }
    }
}

/// Where a sequential test stands.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct SprtState {
    /// The test.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The accepted hypothesis, if any.
    pub verdict: Option<Verdict>,
}

/// A bot's place in a round robin.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// Logistic Elo above the mean of the field.
    pub elo: f64,
    /// The 95 % margin of `elo`.
    pub elo_margin: f64,
}

/// The match between two bots of a round robin.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The two bots, as indices into [`Report::bots`].
    pub bots: [usize; 2],
    /// The first one's lead.
    #[serde(flatten)]
    pub lead: Lead,
}

/// The lengths of the games, in plies; all zero without games.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Lengths {
    /// The shortest game.
    pub min: usize,
    /// The middle game by length.
    pub median: usize,
    /// The average.
    pub mean: f64,
    /// The longest game.
    pub max: usize,
}

/// Times by the wall clock.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Timing {
    /// How long this call took to play its games; games read from a folder do not count.
    pub seconds: f64,
    /// The games that this call played per second.
    pub games_per_second: f64,
    /// Each bot's mean time for a move, in milliseconds.
    pub mean_move_ms: Vec<f64>,
    /// Each bot's longest time for a move, in milliseconds.
    pub worst_move_ms: Vec<f64>,
    /// The games in which each bot overstepped its time for a move: its mean move took a quarter
    /// and 1 ms too long, or one move took twice the time and 10 ms.
    pub oversteps: Vec<u64>,
}

/// What only the page needs.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlotData {
    /// A number of games, and the estimate of each plotted series after them.
    pub(crate) history: Vec<(u64, Vec<Estimate>)>,
    /// The games of each length.
    pub(crate) lengths: Vec<u64>,
    /// The walls chosen, by direction (horizontal first), rank and file.
    pub(crate) walls: [[[u64; 8]; 8]; 2],
    /// The games that can be replayed there.
    pub(crate) games: Vec<PlayedGame>,
}
