//! Playing a run's first games again, to see whether its bots still play as they did.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::code::Code;
use crate::referee::Referee;
use crate::{Error, PlayedGame};

/// A resumed run plays its first games again: at least one, up to this many and for about this long.
const RECHECKED_GAMES: u64 = 200;
const RECHECK_TIME: Duration = Duration::from_secs(1);

/// A shard plays the run's first games too, up to this many and for as long, so that `merge` can
/// notice shards whose bots differ. A tuning does, since it keeps no games.
const SAMPLED_GAMES: u64 = 32;

/// What games show about the bots that played them before.
pub(crate) enum Finding {
    /// They leave no doubt. What remains is to compare the [`Code`].
    NoChange,
    /// They show nothing, for that reason.
    Doubt(String),
    /// The bots have changed, by that evidence.
    Changed(String),
}

impl Finding {
    /// The finding for games that cannot be repeated. Bots that are wholly in the program need
    /// none, if the folder knows which program began it.
    pub(crate) fn without_games(stored: &Code, referee: &Referee<'_>) -> Self {
        let mut bots = referee.contestants.iter();
        if stored.knows_program() && bots.all(|it| it.bot.is_self_contained()) {
            return Self::NoChange;
        }
        let doubt = "games that are limited by time, or depend on more than a seed, do not repeat";
        Self::Doubt(doubt.into())
    }

    /// Compares two samples. A slower machine takes a shorter one, so only the games in both count.
    pub(crate) fn of_samples(one: &[String], other: &[String]) -> Self {
        match one.iter().zip(other).position(|(one, other)| one != other) {
            Some(index) => Self::Changed(goes_differently(index as u64 + 1)),
            None if one.is_empty() || other.is_empty() => {
                Self::Doubt("there is no game to compare".into())
            }
            None => Self::NoChange,
        }
    }

    /// Plays the first of the stored games again.
    pub(crate) fn of_rounds(
        rounds: impl Iterator<Item = Result<Vec<PlayedGame>, Error>>,
        referee: &mut Referee<'_>,
    ) -> Result<Self, Error> {
        let deadline = Instant::now() + RECHECK_TIME;
        let mut finding = Self::NoChange;
        let mut games = 0;
        for round in rounds {
            for stored in round? {
                let number = stored.number();
                let Some(replayed) = referee.play(number - 1, &AtomicBool::new(false)) else {
                    return Ok(Self::Doubt("the comparison was stopped".into()));
                };
                let forfeits = [&stored, &replayed].map(|game| game.forfeit().is_some());
                if replayed.digest != stored.digest || forfeits[0] != forfeits[1] {
                    if forfeits == [false; 2] {
                        return Ok(Self::Changed(goes_differently(number)));
                    }
                    // An outside engine may fail by chance.
                    finding = Self::Doubt(goes_differently(number) + ", with a forfeit");
                }
                games += 1;
                if games == RECHECKED_GAMES || Instant::now() >= deadline {
                    return Ok(finding);
                }
            }
        }
        Ok(finding)
    }

    /// The doubt that is left, if any. An error is the evidence of a change.
    pub(crate) fn into_doubt(self) -> Result<Option<String>, String> {
        match self {
            Self::NoChange => Ok(None),
            Self::Doubt(doubt) => Ok(Some(doubt)),
            Self::Changed(evidence) => Err(evidence),
        }
    }
}

fn goes_differently(game: u64) -> String {
    format!("game {game} goes differently")
}

/// The digests of the run's first games. A forfeit ends the list, since it may be chance.
pub(crate) fn sample_digests(referee: &mut Referee<'_>) -> Vec<String> {
    let deadline = Instant::now() + RECHECK_TIME;
    let mut digests = Vec::new();
    for index in 0..SAMPLED_GAMES.min(referee.plan.schedule.total()) {
        let game = referee.play(index, &AtomicBool::new(false));
        let Some(game) = game.filter(|game| game.forfeit().is_none()) else { break };
        digests.push(format!("{:016x}", game.digest));
        if Instant::now() >= deadline {
            break;
        }
    }
    digests
}
