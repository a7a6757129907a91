use std::ops::RangeInclusive;

/// A bot of a [`Registry`](crate::Registry) that people are offered, and what it is for.
///
/// ```
/// # use quoridor_bot_api::Level;
/// let level = Level::new("digger").with_summary("builds long corridors").with_analysis();
/// assert_eq!((level.name(), level.analyses()), ("digger", true));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    name: String,
    summary: String,
    analyses: bool,
    elo_range: Option<RangeInclusive<u32>>,
}

impl Level {
    /// An opponent, by its name in the registry.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), summary: String::new(), analyses: false, elo_range: None }
    }

    /// Adds a few words on how it plays, such as `looks three moves ahead`.
    #[must_use]
    pub fn with_summary(self, summary: &str) -> Self {
        Self { summary: summary.to_owned(), ..self }
    }

    /// Makes it the *analyst*, which also reviews games, analyses positions and judges puzzles.
    #[must_use]
    pub fn with_analysis(self) -> Self {
        Self { analyses: true, ..self }
    }

    /// Makes it the *rival*, which plays only rated games. Its option `elo` takes those values.
    #[must_use]
    pub fn with_elo_range(self, range: RangeInclusive<u32>) -> Self {
        Self { elo_range: Some(range), ..self }
    }

    /// The bot's name in the registry.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it plays, in a few words. It may be empty.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Whether it is the analyst.
    pub fn analyses(&self) -> bool {
        self.analyses
    }

    /// The values of its option `elo`, if it is the rival.
    pub fn elo_range(&self) -> Option<RangeInclusive<u32>> {
        self.elo_range.clone()
    }
}
