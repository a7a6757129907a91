//! From the counts of a tally to the figures of a report.

use std::time::Duration;

use super::{BotTotals, COMPARED_GAMES, PlotData, Standing, Tally};
use crate::table::grouped;
use crate::{
    Estimate, Lead, Lengths, Pairing, Pentanomial, Rating, Report, SprtState, Timing, stats,
};

/// The share of repeated games that earns a warning.
const TOO_MANY_IDENTICAL: f64 = 0.1;

/// With fewer pairs than this, a mean is too far from normally distributed to trust its margin.
const FEW_PAIRS: u64 = 25;

impl Tally {
    /// `fresh` of the games were played by this call, in the time `took`.
    pub(crate) fn report(&self, repeatable: bool, fresh: u64, took: Duration) -> Report {
        let plies = (0..).zip(&self.plots.lengths).map(|(length, games)| length * games).sum();
        let (ratings, pairings) = self.round_robin();
        let mut report = Report {
            bots: self.settings.bots.clone(),
            games: self.games(),
            plies,
            wins: self.now.wins.clone(),
            unfinished: self.games() - self.now.wins.iter().sum::<u64>(),
            digest: self.digest.to_string(),
            lead: self.pairs().map(Lead::new),
            sprt: self.test().map(|(test, pairs)| SprtState {
                test,
                llr: test.llr(pairs),
                verdict: test.verdict(pairs),
            }),
            ratings,
            pairings,
            opener_wins: self.opener_wins,
            lengths: self.lengths(plies),
            walls_per_game: self.bots.iter().map(|bot| per(bot.walls as f64, bot.games)).collect(),
            identical: self.games().min(COMPARED_GAMES) - self.distinct.len() as u64,
            forfeits: self.bots.iter().map(|bot| bot.forfeits).collect(),
            first_forfeits: self.first_forfeits.clone(),
            repeatable,
            complete: self.is_complete(),
            shard: self.shard,
            warnings: Vec::new(),
            settings: self.settings.clone(),
            timing: self.timing(fresh, took),
            plots: PlotData { history: self.plotted_history(), ..self.plots.clone() },
        };
        report.warnings = warnings(&report);
        report
    }

    fn ratings(&self, standing: &Standing) -> Vec<Estimate> {
        let pairings = self.schedule.pairings.iter().copied();
        let results: Vec<_> = pairings.zip(standing.pairs.iter().copied()).collect();
        stats::ratings(self.bots.len(), &results)
    }

    fn round_robin(&self) -> (Vec<Rating>, Vec<Pairing>) {
        if self.now.pairs.len() < 2 {
            return Default::default();
        }
        let rating = |it: Estimate| Rating { elo: it.value, elo_margin: it.margin };
        let pairing = |(&bots, &pairs): (_, &Pentanomial)| Pairing { bots, lead: Lead::new(pairs) };
        (
            self.ratings(&self.now).into_iter().map(rating).collect(),
            self.schedule.pairings.iter().zip(&self.now.pairs).map(pairing).collect(),
        )
    }

    fn plotted_history(&self) -> Vec<(u64, Vec<Estimate>)> {
        let series = |standing: &Standing| match standing.pairs[..] {
            [] => standing.wins.iter().map(|&won| Estimate::percent(won, standing.games)).collect(),
            [pairs] => vec![pairs.elo()],
            _ => self.ratings(standing),
        };
        let standings = self.history.iter().chain([&self.now]);
        standings.map(|standing| (standing.games, series(standing))).collect()
    }

    fn lengths(&self, plies: u64) -> Lengths {
        let nth_shortest = |nth: u64| {
            let mut seen = 0;
            let reaches = |games: &u64| {
                seen += games;
                seen > nth
            };
            self.plots.lengths.iter().position(reaches).unwrap_or(0)
        };
        let last = self.games().saturating_sub(1);
        Lengths {
            min: nth_shortest(0),
            median: nth_shortest(last / 2),
            mean: per(plies as f64, self.games()),
            max: nth_shortest(last),
        }
    }

    fn timing(&self, fresh: u64, took: Duration) -> Timing {
        let ms = |time: Duration| time.as_secs_f64() * 1000.0;
        let mean = |bot: &BotTotals| per(ms(bot.clock.total), bot.moves + bot.forfeits);
        Timing {
            seconds: took.as_secs_f64(),
            games_per_second: fresh as f64 / took.as_secs_f64().max(1e-9),
            mean_move_ms: self.bots.iter().map(mean).collect(),
            worst_move_ms: self.bots.iter().map(|bot| ms(bot.clock.worst)).collect(),
        }
    }
}

fn per(total: f64, count: u64) -> f64 {
    total / count.max(1) as f64
}

fn warnings(report: &Report) -> Vec<String> {
    let mut warnings = Vec::new();
    if !report.complete {
        warnings.push("The run was stopped before its end.".into());
    }
    if !report.repeatable {
        warnings.push(match report.settings.ms {
            Some(_) => "This run cannot be repeated: its moves were limited by time.".into(),
            None => "This run cannot be repeated: a bot depends on more than its seed.".into(),
        });
    }
    let compared = report.games.min(COMPARED_GAMES);
    if per(report.identical as f64, compared) > TOO_MANY_IDENTICAL {
        warnings.push(format!(
            "{} of the first {} games are identical to an earlier one, so the margins may be \
             too narrow. Use more varied openings.",
            grouped(report.identical),
            grouped(compared)
        ));
    }
    let mut leads = report.lead.iter().chain(report.pairings.iter().map(|pairing| &pairing.lead));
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
