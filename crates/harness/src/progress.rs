//! The progress bar, which shows on terminals only.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use quoridor_sim::{Progress, Sprt, TuningProgress};
use quoridor_text::printable;

use crate::output::note;

const REFRESH_INTERVAL: Duration = Duration::from_millis(100);

/// The bar has room for this many values of a tuning.
const SHOWN_VALUES: usize = 2;

/// A bar that counts up to `total` things, and is cleared when it is dropped.
pub(crate) fn count_bar(total: u64, things: &'static str) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_message(things);
    bar.with_finish(ProgressFinish::AndClear)
}

/// The progress bar of a run or a tuning. It is cleared when it is dropped.
pub(crate) struct GamesBar {
    bar: ProgressBar,
    sprt: Option<Sprt>,
    /// The games that were read from the folder of an earlier run.
    resumed_games: u64,
    next_refresh: Instant,
}

impl GamesBar {
    pub(crate) fn new(sprt: Option<Sprt>) -> Self {
        let template = match sprt {
            Some(_) => "{human_pos} games, {rate}/s, at most {eta} left{msg}",
            None => "{wide_bar} {human_pos}/{human_len} games, {rate}/s, {eta} left{msg}",
        };
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let decimals = usize::from(state.per_sec() < 100.0);
            let _ = write!(out, "{:.decimals$}", state.per_sec());
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::no_length().with_style(style.with_key("rate", rate));
        Self { bar, sprt, resumed_games: 0, next_refresh: Instant::now() }
    }

    pub(crate) fn update(&mut self, progress: &Progress<'_>) {
        if self.advance(progress.games, progress.total, progress.is_resumed) {
            self.bar.set_message(self.elo_summary(progress).unwrap_or_default());
        }
    }

    pub(crate) fn update_tuning(&mut self, progress: &TuningProgress<'_>) {
        if self.advance(progress.games, progress.total, progress.is_resumed) {
            let values = progress.values.iter().take(SHOWN_VALUES);
            let values: Vec<_> = values.map(|(name, value)| format!(", {name} {value}")).collect();
            self.bar.set_message(printable(&values.concat()));
        }
    }

    /// Takes the number of games so far, and says whether the bar is drawn anew.
    fn advance(&mut self, games: u64, total: u64, is_resumed: bool) -> bool {
        if is_resumed {
            self.resumed_games = games;
            return false;
        }
        if Instant::now() < self.next_refresh {
            return false;
        }
        if self.bar.length().is_none() {
            self.begin(games, total);
        }
        self.next_refresh = Instant::now() + REFRESH_INTERVAL;
        self.bar.set_position(games);
        true
    }

    /// Starts the bar at `games`, so that those of an earlier run do not count towards the rate.
    fn begin(&self, games: u64, total: u64) {
        if self.resumed_games > 0 {
            note(format_args!("Going on after game {}.", self.resumed_games));
        }
        self.bar.set_length(total);
        self.bar.set_position(games);
        self.bar.reset_eta();
    }

    fn elo_summary(&self, progress: &Progress<'_>) -> Option<String> {
        let pairs = progress.pairs?;
        let llr = |test: Sprt| format!(", LLR {:+.2} of ±{:.2}", test.llr(pairs), test.threshold());
        let llr = self.sprt.map(llr).unwrap_or_default();
        Some(format!(", Elo {:+.0} ± {:.0}{llr}", pairs.elo().value, pairs.elo().margin))
    }
}

impl Drop for GamesBar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
