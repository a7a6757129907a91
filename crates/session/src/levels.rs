//! The bots that a session offers.

use quoridor_bot_api::Level;

use crate::Seat;
use crate::game::bot_against_person;

/// A rival's strength is a multiple of this, which reads better than the rating itself.
const ELO_STEP: u32 = 10;

#[derive(Debug)]
pub(crate) struct Levels {
    /// The levels of fixed strength, whose games count in the statistics.
    pub(crate) opponents: Vec<Level>,
    /// The level of adjustable strength, which plays the rated games.
    pub(crate) rival: Option<Level>,
}

impl Levels {
    pub(crate) fn new(levels: impl IntoIterator<Item = Level>) -> Self {
        let (rivals, opponents): (Vec<_>, _) =
            levels.into_iter().partition(|level| level.elo_range().is_some());
        Self { opponents, rival: rivals.into_iter().next() }
    }

    /// Levels of which only the names are known. The last is taken for the strongest.
    pub(crate) fn named(names: &[&str]) -> Self {
        let mut levels: Vec<_> = names.iter().map(|name| Level::new(name)).collect();
        let strongest = levels.pop().map(Level::with_analysis);
        Self::new(levels.into_iter().chain(strongest))
    }

    pub(crate) fn is_against_level(&self, seats: &[Seat]) -> bool {
        let is_level = |bot: &str| self.opponents.iter().any(|level| level.name() == bot);
        bot_against_person(seats).is_some_and(|(_, bot)| is_level(bot))
    }

    /// The rival's seat and strength for a person of that rating.
    pub(crate) fn rival_for(&self, rating: u32) -> Option<(Seat, u32)> {
        let rival = self.rival.as_ref()?;
        let range = rival.elo_range()?;
        let rounded = (rating + ELO_STEP / 2) / ELO_STEP * ELO_STEP;
        let elo = rounded.max(*range.start()).min(*range.end());
        Some((Seat::Bot(format!("{}:elo={elo}", rival.name())), elo))
    }
}
