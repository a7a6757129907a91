//! Reasons to read a report with care.

use super::text::duration;
use super::{COMPARED_GAMES, Report};
use crate::text_table::with_commas;

/// The share of repeated games that earns a warning.
const TOO_MANY_IDENTICAL: f64 = 0.1;

/// With fewer pairs than this, a mean is too far from normally distributed to trust its margin.
const FEW_PAIRS: u64 = 25;

impl Report {
    pub(crate) fn find_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.complete {
            warnings.push("The run was stopped before its end.".into());
        }
        if !self.repeatable {
            warnings.push(format!("This run cannot be repeated: {}.", self.why_unrepeatable()));
        }
        warnings.extend(self.doubts_about_score());
        let mut leads = self.lead.iter().chain(self.pairings.iter().map(|pairing| &pairing.lead));
        if leads.clone().any(|lead| (1..FEW_PAIRS).contains(&lead.pentanomial.pairs())) {
            warnings.push(format!("With fewer than {FEW_PAIRS} pairs, margins are only rough."));
        }
        if leads.any(|lead| lead.pentanomial.is_sweep()) {
            warnings.push(
                "One bot won every game against another. That bounds its lead only from below: \
                 more games would raise the Elo."
                    .into(),
            );
        }
        warnings
    }

    /// The warnings that the score may not mean what it seems to.
    pub(crate) fn doubts_about_score(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        warnings.extend((0..self.bots.len()).filter_map(|bot| self.overstep_warning(bot)));
        let compared = self.games.min(COMPARED_GAMES);
        if self.identical as f64 > TOO_MANY_IDENTICAL * compared as f64 {
            warnings.push(format!(
                "{} of the first {} games are identical to an earlier one, so the margins may be \
                 too narrow. Use more varied openings.",
                with_commas(self.identical),
                with_commas(compared)
            ));
        }
        warnings
    }

    fn why_unrepeatable(&self) -> &'static str {
        if (0..self.bots.len()).any(|bot| self.settings.of_bot(bot).limits().is_timed()) {
            "its moves were limited by time"
        } else {
            "a bot depends on more than its seed"
        }
    }

    fn overstep_warning(&self, bot: usize) -> Option<String> {
        let ms = self.settings.of_bot(bot).ms?;
        let games = self.timing.oversteps[bot];
        if games == 0 {
            return None;
        }
        Some(format!(
            "{} overstepped its {ms} ms a move in {} of its {} games: its mean move took {} and \
             its worst {}. A clock would be enforced.",
            self.labels()[bot],
            with_commas(games),
            with_commas(self.games_each[bot]),
            duration(self.timing.mean_move_ms[bot]),
            duration(self.timing.worst_move_ms[bot]),
        ))
    }
}
