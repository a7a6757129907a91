//! A report in words and tables, which the terminal and the page both show.

use std::fmt;

use super::{Lead, Report, SprtState};
use crate::table::{Table, grouped, printable};
use crate::{Estimate, Verdict};

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}\n", printable(&self.title()), printable(&self.conditions()))?;
        for table in [self.bot_table()].into_iter().chain(self.cross_table()) {
            writeln!(f, "{table}")?;
        }
        for (label, fact) in self.facts() {
            writeln!(f, "{label:<12} {}", printable(&fact))?;
        }
        writeln!(f, "\n{}", printable(&self.conclusion()))?;
        self.cautions().try_for_each(|caution| writeln!(f, "Warning: {}", printable(&caution)))
    }
}

impl Report {
    /// The bots' names, numbered where two are the same.
    pub(super) fn labels(&self) -> Vec<String> {
        let label = |(index, name): (usize, &String)| {
            let is_unique = self.bots.iter().filter(|other| *other == name).count() == 1;
            if is_unique { name.clone() } else { format!("{name} #{}", index + 1) }
        };
        self.bots.iter().enumerate().map(label).collect()
    }

    pub(super) fn title(&self) -> String {
        self.labels().join(" vs ")
    }

    pub(super) fn conditions(&self) -> String {
        let settings = &self.settings;
        let walls = if settings.walls == 1 { "wall" } else { "walls" };
        let mut parts = vec![
            format!("{} games", grouped(self.games)),
            format!("{0}×{0} with {1} {walls} each", settings.size, settings.walls),
            match (&settings.book, settings.opening_plies) {
                (Some(book), _) => format!("openings from {}", book.name),
                (None, 0) => "from the start".into(),
                (None, plies) => format!("{plies} random opening plies"),
            },
            format!("seed {}", settings.seed),
        ];
        parts.extend(settings.ms.map(|ms| format!("{ms} ms a move")));
        parts.extend(self.shard.map(|shard| format!("shard {shard}")));
        parts.join(", ")
    }

    pub(super) fn bot_table(&self) -> Table {
        let mut table = Table::new(["bot", "wins", "share", "walls", "mean move", "worst move"]);
        let games_each = self.games * u64::from(self.settings.players) / self.bots.len() as u64;
        for (bot, label) in self.labels().into_iter().enumerate() {
            let share = Estimate::percent(self.wins[bot], games_each);
            table.rows.push(vec![
                label,
                grouped(self.wins[bot]),
                match self.settings.players {
                    2 => format!("{:.1} %", share.value),
                    _ => format!("{:.1} ± {:.1} %", share.value, share.margin),
                },
                format!("{:.1}", self.walls_per_game[bot]),
                duration(self.timing.mean_move_ms[bot]),
                duration(self.timing.worst_move_ms[bot]),
            ]);
        }
        if self.forfeits.iter().any(|&count| count > 0) {
            table.header.push("forfeits".into());
            for (row, &count) in table.rows.iter_mut().zip(&self.forfeits) {
                row.push(grouped(count));
            }
        }
        table
    }

    /// For a round robin: the bots from best to worst, and each row's score against each column.
    pub(super) fn cross_table(&self) -> Option<Table> {
        let (labels, order) = (self.labels(), self.ranking());
        let mut table = Table::new(["bot", "Elo"]);
        for &bot in &order {
            table.header.push(format!("vs {}", labels[bot]));
            let rating = self.ratings.get(bot)?;
            let elo = format!("{:+} ± {:.0}", rating.elo.round() as i64, rating.elo_margin);
            let scores = order.iter().map(|&other| {
                let score = self.score(bot, other);
                score.map_or_else(String::new, |score| format!("{:.1} %", 100.0 * score))
            });
            table.rows.push([labels[bot].clone(), elo].into_iter().chain(scores).collect());
        }
        Some(table)
    }

    fn score(&self, bot: usize, other: usize) -> Option<f64> {
        let sorted = [bot.min(other), bot.max(other)];
        let pairing = self.pairings.iter().find(|pairing| pairing.bots == sorted)?;
        let score = pairing.lead.pentanomial.score();
        Some(if bot < other { score } else { 1.0 - score })
    }

    fn ranking(&self) -> Vec<usize> {
        let merit = |bot: usize| self.ratings.get(bot).map_or(self.wins[bot] as f64, |it| it.elo);
        let mut order: Vec<usize> = (0..self.bots.len()).collect();
        order.sort_by(|&one, &other| merit(other).total_cmp(&merit(one)));
        order
    }

    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts: Vec<_> = self.lead.iter().flat_map(lead_facts).collect();
        facts.extend(self.sprt.map(|SprtState { test, llr, .. }| {
            ("SPRT", format!("LLR {llr:+.2} of ±{:.2}, for {test}", test.threshold()))
        }));
        let opener = Estimate::percent(self.opener_wins, self.games - self.unfinished).value;
        facts.push(("Opener", format!("won {opener:.1} % of the finished games")));
        let super::Lengths { min, median, mean, max } = self.lengths;
        facts.push(("Plies", format!("mean {mean:.1}, median {median}, from {min} to {max}")));
        facts.push(("Unfinished", grouped(self.unfinished)));
        let super::Timing { seconds, games_per_second, .. } = self.timing;
        if games_per_second > 0.0 {
            let rate = match games_per_second {
                ..100.0 => format!("{games_per_second:.2}"),
                _ => grouped(games_per_second as u64),
            };
            facts.push(("Speed", format!("{rate} games a second for {seconds:.2} s")));
        }
        facts.push(("Digest", self.digest.clone()));
        facts
    }

    /// The answer in one sentence.
    pub(super) fn conclusion(&self) -> String {
        let labels = self.labels();
        let (first, second) = (&labels[0], &labels[1]);
        match (self.sprt.map(|sprt| sprt.verdict), self.lead) {
            _ if self.games == 0 => "No games were played.".into(),
            (Some(Some(Verdict::H1)), _) => format!("H1 accepted: {first} passes the test."),
            (Some(Some(Verdict::H0)), _) => format!("H0 accepted: {first} fails the test."),
            (Some(None), _) => "The test has not decided: it needs more games.".into(),
            (None, Some(lead)) if lead.los > 0.975 => format!("{first} is stronger than {second}."),
            (None, Some(lead)) if lead.los < 0.025 => format!("{first} is weaker than {second}."),
            (None, Some(_)) => "These games show no difference beyond chance.".into(),
            (None, None) => format!("{} leads.", labels[self.ranking()[0]]),
        }
    }

    /// The warnings, then the first forfeits.
    pub(super) fn cautions(&self) -> impl Iterator<Item = String> {
        let labels = self.labels();
        let forfeits = self.first_forfeits.iter().map(move |forfeit| {
            format!("{} forfeits game {}: {}", labels[forfeit.bot], forfeit.game, forfeit.reason)
        });
        self.warnings.iter().cloned().chain(forfeits)
    }
}

fn lead_facts(lead: &Lead) -> [(&'static str, String); 3] {
    let Lead { elo, elo_margin, normalized_elo, normalized_elo_margin, los, pentanomial } = lead;
    let normalized = format!("{normalized_elo:+.1} ± {normalized_elo_margin:.1}");
    let counts = pentanomial.counts().map(|count| count.to_string()).join(", ");
    [
        ("Elo", format!("{elo:+.1} ± {elo_margin:.1} at 95 % (normalized {normalized})")),
        ("Superiority", format!("{:.1} % likely", 100.0 * los)),
        ("Pairs", format!("{counts} with 0, ½, 1, 1½, 2 points")),
    ]
}

fn duration(ms: f64) -> String {
    match ms {
        ..1.0 => format!("{:.1} µs", ms * 1000.0),
        ..1000.0 => format!("{ms:.1} ms"),
        _ => format!("{:.1} s", ms / 1000.0),
    }
}
