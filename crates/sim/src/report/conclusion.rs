//! A report's answer in one sentence.

use super::{Lead, Report};
use crate::{Estimate, Pentanomial, Verdict};

/// A likelihood of superiority above this, or as far below a half, is more than chance at 95 %.
const SIGNIFICANT: f64 = 0.975;

/// A bot that overstepped its time in more than this share of its games had an advantage.
const UNFAIR_OVERSTEPS: f64 = 0.1;

impl Report {
    pub(super) fn conclusion(&self) -> String {
        if self.games == 0 {
            return "No games were played.".into();
        }
        let labels = self.labels();
        let is_unfair = |&bot: &usize| {
            self.timing.oversteps[bot] as f64 > UNFAIR_OVERSTEPS * self.games_each[bot] as f64
        };
        let unfair: Vec<_> = (0..labels.len()).filter(is_unfair).map(|bot| &*labels[bot]).collect();
        let finding = self.finding(&labels);
        if unfair.is_empty() {
            return format!("{finding}.");
        }
        format!("{finding}, but that is no fair result: {} overstepped the time.", list(&unfair))
    }

    fn finding(&self, labels: &[String]) -> String {
        let first = &labels[0];
        if let Some(test) = self.sprt {
            return match test.verdict {
                Some(Verdict::H1) => format!("H1 accepted: {first} passes the test"),
                Some(Verdict::H0) => format!("H0 accepted: {first} fails the test"),
                None => "The test has not decided: it needs more games".into(),
            };
        }
        match self.lead {
            Some(lead) => compare(first, &[(&labels[1], lead)]),
            None if self.settings.gauntlet => {
                let leads = self.pairings.iter().map(|it| (&*labels[it.bots[1]], it.lead));
                compare(first, &leads.collect::<Vec<_>>())
            }
            None => self.leader(labels),
        }
    }

    /// The best bot of a round robin or a table of four leads only if it won every game, or is clear of every other:
    /// their margins do not overlap, or it won their own match beyond chance.
    fn leader(&self, labels: &[String]) -> String {
        let ranking = self.ranking();
        let won = self.wins[ranking[0]];
        if won == self.games_each[ranking[0]] {
            return format!("{} is the winner: it won all {won} of its games", labels[ranking[0]]);
        }
        let best = self.strength(ranking[0]);
        let is_close = |&&bot: &&usize| {
            let other = self.strength(bot);
            let is_beaten =
                self.pairs_against(ranking[0], bot).is_some_and(|it| it.los() > SIGNIFICANT);
            !is_beaten && other.value + other.margin >= best.value - best.margin
        };
        let close: Vec<_> = ranking.iter().filter(is_close).map(|&bot| &*labels[bot]).collect();
        match close[..] {
            [leader] => format!("{leader} leads"),
            _ => format!("These games do not separate {}", list(&close)),
        }
    }

    /// The bots from best to worst.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.bots.len()).collect();
        order.sort_by(|&one, &other| {
            self.strength(other).value.total_cmp(&self.strength(one).value)
        });
        order
    }

    /// The pairs of one bot against another, if they met.
    pub(super) fn pairs_against(&self, bot: usize, other: usize) -> Option<Pentanomial> {
        let sorted = [bot.min(other), bot.max(other)];
        let pairing = self.pairings.iter().find(|pairing| pairing.bots == sorted)?;
        let mut counts = pairing.lead.pentanomial.counts();
        if other < bot {
            counts.reverse();
        }
        Some(Pentanomial::new(counts))
    }

    /// A bot's rating if it has one, and otherwise its share of wins.
    fn strength(&self, bot: usize) -> Estimate {
        match self.ratings.get(bot) {
            Some(rating) => Estimate { value: rating.elo, margin: rating.elo_margin },
            None => Estimate::percent(self.wins[bot], self.games_each[bot]),
        }
    }
}

/// How a bot stands against its opponents, given its lead over each.
fn compare(bot: &str, leads: &[(&str, Lead)]) -> String {
    let opponents = |is_wanted: fn(f64) -> bool| -> Vec<&str> {
        leads.iter().filter(|(_, lead)| is_wanted(lead.los)).map(|&(name, _)| name).collect()
    };
    let weaker = opponents(|los| los > SIGNIFICANT);
    let stronger = opponents(|los| los < 1.0 - SIGNIFICANT);
    let unclear = opponents(|los| (1.0 - SIGNIFICANT..=SIGNIFICANT).contains(&los));
    if unclear.len() == leads.len() {
        return "These games show no difference beyond chance".into();
    }
    let groups =
        [("stronger than", weaker), ("weaker than", stronger), ("not told apart from", unclear)];
    let groups = groups.iter().filter(|(_, names)| !names.is_empty());
    let parts: Vec<_> = groups.map(|(words, names)| format!("{words} {}", list(names))).collect();
    format!("{bot} is {}", parts.join("; "))
}

/// `a, b and c`.
fn list(names: &[&str]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}
