use std::fmt;

/// A person's results against one level. It displays as `3 won, 1 lost`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Games that the person won.
    pub wins: u32,
    /// Games that the person lost or resigned.
    pub losses: u32,
}

impl Tally {
    pub(crate) fn add(&mut self, wins: u32, losses: u32) {
        self.wins = self.wins.saturating_add(wins);
        self.losses = self.losses.saturating_add(losses);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} lost", self.wins, self.losses)
    }
}
