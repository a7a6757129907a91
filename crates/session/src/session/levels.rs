//! The bots that a session offers.

use quoridor_bot_api::Level;

use super::Session;
use crate::Seat;
use crate::game::bot_against_person;
use crate::limits::MAX_RATING;

/// A rival's strength is a multiple of this, which reads better than the rating itself.
const ELO_STEP: u32 = 10;

/// Levels.
impl Session {
    /// The levels to offer, in the order given to [`open`](Self::open).
    pub fn levels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.levels.iter().map(Level::name)
    }

    /// The description of the level of that name, if it is among the [`levels`](Self::levels).
    pub fn level(&self, name: &str) -> Option<&Level> {
        self.levels.iter().find(|level| level.name() == name)
    }

    /// The name of the level that reviews, analyses and judges puzzles, if there is one.
    pub fn analyst(&self) -> Option<&str> {
        self.levels.iter().find(|level| level.analyses()).map(Level::name)
    }

    /// The strength of the rival that suits the person's rating, if there is a rival.
    pub fn rival_elo(&self) -> Option<u32> {
        self.rival_seat(self.rating().value()).map(|(_, elo)| elo)
    }

    /// The rival's seat at that strength or the nearest that it has, and that strength. A game against
    /// this seat is not rated.
    pub fn rival_seat(&self, elo: u32) -> Option<(Seat, u32)> {
        let rival = self.rival.as_ref()?;
        let range = rival.elo_range()?;
        let rounded = (elo.min(MAX_RATING) + ELO_STEP / 2) / ELO_STEP * ELO_STEP;
        let elo = rounded.max(*range.start()).min(*range.end());
        Some((Seat::Bot(format!("{}:elo={elo}", rival.name())), elo))
    }

    /// Whether those seats are one person and one level. Only such games can count in the
    /// statistics; [`Table::counts_for`](crate::Table::counts_for) says whether one does.
    pub fn is_against_level(&self, seats: &[Seat]) -> bool {
        bot_against_person(seats).is_some_and(|(_, bot)| self.level(bot).is_some())
    }
}
