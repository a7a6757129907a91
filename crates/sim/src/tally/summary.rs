//! From the counts of a tally to the figures of a report.

use std::time::Duration;

use super::{BotTotals, Standing, Tally};
use crate::report::{COMPARED_GAMES, PlotData};
use crate::{
    Estimate, Lead, Lengths, Pairing, Pentanomial, Rating, Report, SprtState, Timing, stats,
};

impl Tally<'_> {
    /// The report so far. `fresh` of the games were played by this call, in the time `took`.
    pub(crate) fn report(&self, repeatable: bool, fresh: u64, took: Duration) -> Report {
        let plies = (0..).zip(&self.plots.lengths).map(|(length, games)| length * games).sum();
        let (ratings, pairings) = self.round_robin();
        let walls_per_game = |bot: &BotTotals| average(bot.walls as f64, bot.games);
        let mut report = Report {
            bots: self.settings.names(),
            games: self.games(),
            plies,
            wins: self.now.wins.clone(),
            unfinished: self.games() - self.now.wins.iter().sum::<u64>(),
            adjudicated: self.adjudicated,
            digest: self.digest.to_string(),
            lead: self.pairs().map(Lead::new),
            sprt: self.sprt().map(|(test, pairs)| SprtState {
                test,
                llr: test.llr(pairs),
                verdict: test.verdict(pairs),
            }),
            ratings,
            pairings,
            opener_wins: self.opener_wins,
            lengths: self.lengths(plies),
            walls_per_game: self.bots.iter().map(walls_per_game).collect(),
            identical: self.games().min(COMPARED_GAMES) - self.distinct.len() as u64,
            forfeits: self.bots.iter().map(|bot| bot.forfeits).collect(),
            first_forfeits: self.first_forfeits.clone(),
            repeatable,
            complete: self.is_complete(),
            shard: self.schedule.shard,
            warnings: Vec::new(),
            settings: self.settings.clone(),
            timing: self.timing(fresh, took),
            games_each: self.bots.iter().map(|bot| bot.games).collect(),
            plots: PlotData { history: self.plotted_history(), ..self.plots.clone() },
        };
        report.warnings = report.find_warnings();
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
            mean: average(plies as f64, self.games()),
            max: nth_shortest(last),
        }
    }

    fn timing(&self, fresh: u64, took: Duration) -> Timing {
        let ms = |time: Duration| time.as_secs_f64() * 1000.0;
        let mean = |bot: &BotTotals| average(ms(bot.time.total), bot.moves + bot.forfeits);
        Timing {
            seconds: took.as_secs_f64(),
            games_per_second: fresh as f64 / took.as_secs_f64().max(1e-9),
            mean_move_ms: self.bots.iter().map(mean).collect(),
            worst_move_ms: self.bots.iter().map(|bot| ms(bot.time.worst)).collect(),
            oversteps: self.bots.iter().map(|bot| bot.oversteps).collect(),
        }
    }
}

fn average(total: f64, count: u64) -> f64 {
    total / count.max(1) as f64
}
