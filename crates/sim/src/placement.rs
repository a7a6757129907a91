//! One bot's rating, from games against a ladder of opponents whose strengths are known.

use std::fmt;
use std::ops::RangeInclusive;

use quoridor_bot_api::{Random, Registry, Stop};
use quoridor_rules::Setup;
use quoridor_text::printable;
use serde::Serialize;

use crate::text_table::with_commas;
use crate::{Error, Pentanomial, Report, Settings, Simulation, stats};

/// The games of the first matches, while the bot could be anywhere. Later ones grow with the games
/// played, up to the second figure.
const FIRST_MATCH_GAMES: u64 = 4;
const MAX_MATCH_GAMES: u64 = 200;

/// Opponents stand this far above and below the bot in turn, so that no one rung decides.
const SPREAD: f64 = 80.0;

const MAX_GAMES: u64 = 1_000_000;

/// A bot that plays at any strength in a range, as its option `elo` says.
#[derive(Clone, Debug)]
pub struct Ladder {
    /// Its name in the registry.
    pub bot: String,
    /// The values of that option.
    pub elo: RangeInclusive<u32>,
}

/// Short matches on the standard board, each against the rung nearest to the bot's rating so far.
#[derive(Debug)]
pub struct Placement<'a> {
    /// It makes the bot and the ladder's rungs.
    pub registry: &'a Registry,
    /// The opponents.
    pub ladder: &'a Ladder,
    /// The one bot, with its games, its seed and its limits. The ladder gets no limits.
    pub settings: Settings,
    /// The threads to play on; by default one for each core.
    pub threads: Option<usize>,
    /// Ends the games early.
    pub stop: Stop,
}

/// The result of a [`Placement`]. It serializes to the JSON of `rate --json`, and displays as text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlacementReport {
    /// The bot, as it was named.
    pub bot: String,
    /// Its rating on the ladder's scale.
    pub elo: f64,
    /// The 95 % margin of `elo`.
    pub margin: f64,
    /// The games played.
    pub games: u64,
    /// `"above"` or `"below"`, if the rating lies off that end of the ladder and is only a guess.
    pub off_scale: Option<&'static str>,
    /// The games that the bot forfeited. They count as losses.
    pub forfeits: u64,
    /// The first match in which it did.
    #[serde(skip)]
    pub first_forfeit: Option<Box<Report>>,
    #[serde(skip)]
    ladder: Ladder,
}

impl Placement<'_> {
    /// The games that give a margin under 50.
    pub const GAMES: u64 = 240;

    /// Plays the games, and shows `observer` each estimate. It ends early if the bot forfeits a whole
    /// match.
    ///
    /// # Errors
    /// If the settings make no sense, or a bot cannot be made.
    pub fn run(
        &self,
        observer: &mut dyn FnMut(&PlacementReport),
    ) -> Result<PlacementReport, Error> {
        let (wanted, [low, high]) = (self.settings.games, self.ladder.ends());
        let setup = self.settings.check().map_err(Error::Settings)?;
        if self.settings.bots.len() != 1 || setup != Setup::STANDARD {
            return Err(Error::Settings("a rating is for one bot, on the standard board".into()));
        }
        if !(1..=MAX_GAMES).contains(&wanted) {
            let reason = format!("a rating takes 1 to {MAX_GAMES} games, not {wanted}");
            return Err(Error::Settings(reason));
        }
        let mut report = PlacementReport {
            bot: self.settings.bots[0].clone(),
            elo: f64::midpoint(low, high),
            margin: high - low,
            games: 0,
            off_scale: None,
            forfeits: 0,
            first_forfeit: None,
            ladder: self.ladder.clone(),
        };
        let mut results: Vec<(u32, Pentanomial)> = Vec::new();
        while report.games < wanted && !self.stop.is_raised() {
            let side = if results.len().is_multiple_of(2) { -SPREAD } else { SPREAD };
            let rung = (report.elo + side).clamp(low, high).round() as u32;
            let games = (report.games / 4).clamp(FIRST_MATCH_GAMES, MAX_MATCH_GAMES);
            let played = self.play(rung, games.min(wanted - report.games), results.len() as u64)?;
            let Some(lead) = played.lead.filter(|_| played.games > 0) else { break };
            results.push((rung, lead.pentanomial));

            let estimate = stats::performance(&results);
            (report.elo, report.margin) = (estimate.value, estimate.margin);
            report.games += played.games;
            report.off_scale =
                (report.elo > high).then_some("above").or((report.elo < low).then_some("below"));
            report.forfeits += played.forfeits[0];
            observer(&report);
            let is_hopeless = played.forfeits[0] == played.games;
            if played.forfeits[0] > 0 {
                report.first_forfeit.get_or_insert(Box::new(played));
            }
            if is_hopeless {
                break;
            }
        }
        Ok(report)
    }

    fn play(&self, rung: u32, games: u64, number: u64) -> Result<Report, Error> {
        let bots = [self.settings.bots[0].clone(), format!("{}:elo={rung}", self.ladder.bot)];
        let mut settings = Settings::new(bots, Setup::STANDARD);
        settings.with[0] = self.settings.of_bot(0);
        settings.clock_grace_ms = self.settings.clock_grace_ms;
        settings.adjudicate = self.settings.adjudicate;
        settings.games = games;
        settings.seed = Random::stream(self.settings.seed, number).next_u64() >> 32;
        Simulation::of(self.registry, settings)
            .with_threads(self.threads)
            .with_stop(self.stop.clone())
            .run()
    }
}

impl Ladder {
    fn ends(&self) -> [f64; 2] {
        [*self.elo.start(), *self.elo.end()].map(f64::from)
    }
}

impl fmt::Display for PlacementReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elo, margin, ladder, .. } = self;
        let (bot, games) = (printable(&self.bot), with_commas(self.games));
        let [low, high] = ladder.ends();
        match self.off_scale {
            _ if self.games == 0 => return writeln!(f, "No games were played."),
            _ if self.forfeits == self.games => {
                return writeln!(f, "{bot} has no rating: it forfeited all of {games} games.");
            }
            Some(side) => {
                let end = if *elo > high { high } else { low };
                writeln!(f, "{bot} is {side} {end}, where the scale ends.")?;
                writeln!(f, "Its {games} games suggest {elo:.0} ± {margin:.0}.")?;
            }
            None => {
                writeln!(f, "{bot} has an Elo of {elo:.0} ± {margin:.0}, after {games} games.")?;
            }
        }
        write!(f, "The scale is that of the bot {}, from {low} to {high}. ", ladder.bot)?;
        writeln!(f, "The margin holds 95 % of the time.")
    }
}
