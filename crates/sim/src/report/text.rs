//! A report in words and tables, which the terminal and the page both show. Names and reasons are
//! made printable here, as they come in.

use std::fmt;

use quoridor_text::{count, printable};

use super::{Lead, Pairing, Report, SprtState};
use crate::text_table::{TextTable, percent, with_commas};
use crate::{BotSettings, Estimate, Pentanomial, Settings};

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}\n", self.title(), self.conditions())?;
        for table in [self.bot_table()].into_iter().chain(self.cross_table()) {
            writeln!(f, "{table}")?;
        }
        for (label, fact) in self.facts() {
            writeln!(f, "{label:<12} {fact}")?;
        }
        writeln!(f, "\n{}", self.conclusion())?;
        self.warning_lines().try_for_each(|warning| writeln!(f, "Warning: {warning}"))
    }
}

impl Report {
    /// The bots' names, numbered where two are the same.
    pub(super) fn labels(&self) -> Vec<String> {
        let label = |(index, name): (usize, &String)| {
            let is_unique = self.bots.iter().filter(|other| *other == name).count() == 1;
            let name = printable(name);
            if is_unique { name } else { format!("{name} #{}", index + 1) }
        };
        self.bots.iter().enumerate().map(label).collect()
    }

    pub(super) fn title(&self) -> String {
        let labels = self.labels();
        if self.settings.gauntlet {
            return format!("{} vs {}", labels[0], labels[1..].join(", "));
        }
        labels.join(" vs ")
    }

    pub(super) fn conditions(&self) -> String {
        let shard = self.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
        format!("{} games, {}{shard}", with_commas(self.games), self.settings.describe())
    }

    pub(super) fn bot_table(&self) -> TextTable {
        let mut table =
            TextTable::new(["bot", "wins", "share", "walls", "mean move", "worst move"]);
        for (bot, label) in self.labels().into_iter().enumerate() {
            let share = Estimate::percent(self.wins[bot], self.games_each[bot]);
            table.rows.push(vec![
                label,
                with_commas(self.wins[bot]),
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
                row.push(with_commas(count));
            }
        }
        table
    }

    /// For a gauntlet: the first bot's result against each of the others.
    fn gauntlet_table(&self) -> TextTable {
        let labels = self.labels();
        let mut table =
            TextTable::new([&format!("{} vs", labels[0]), "score", "Elo", "superiority"]);
        for Pairing { bots, lead } in &self.pairings {
            table.rows.push(vec![
                labels[bots[1]].clone(),
                percent(lead.pentanomial.score()),
                rounded_elo(lead.elo, lead.elo_margin),
                percent(lead.los),
            ]);
        }
        table
    }

    /// For a round robin: the bots from best to worst, and each row's score against each column.
    pub(super) fn cross_table(&self) -> Option<TextTable> {
        if self.settings.gauntlet && !self.pairings.is_empty() {
            return Some(self.gauntlet_table());
        }
        let labels = self.labels();
        let order = self.ranking();
        let mut table = TextTable::new(["bot", "Elo"]);
        for &bot in &order {
            table.header.push(format!("vs {}", labels[bot]));
            let rating = self.ratings.get(bot)?;
            let elo = rounded_elo(rating.elo, rating.elo_margin);
            let scores = order.iter().map(|&other| {
                let score = self.pairs_against(bot, other).map(Pentanomial::score);
                score.map(percent).unwrap_or_default()
            });
            table.rows.push([labels[bot].clone(), elo].into_iter().chain(scores).collect());
        }
        Some(table)
    }

    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = Vec::new();
        for (own, label) in self.settings.with.iter().zip(self.labels()) {
            let details = describe_bot_settings(own);
            if !details.is_empty() {
                facts.push(("With", format!("{label}: {}", details.join(", "))));
            }
        }
        if self.games == 0 {
            return facts;
        }
        facts.extend(self.lead.iter().flat_map(lead_facts));
        facts.extend(self.sprt.map(|SprtState { test, llr, .. }| {
            ("SPRT", format!("LLR {llr:+.2} of ±{:.2}, for {test}", test.threshold()))
        }));
        let opener = Estimate::percent(self.opener_wins, self.games - self.unfinished).value;
        facts.push(("Opener", format!("won {opener:.1} % of the finished games")));
        let super::Lengths { min, median, mean, max } = self.lengths;
        facts.push(("Plies", format!("mean {mean:.1}, median {median}, from {min} to {max}")));
        facts.push(("Unfinished", with_commas(self.unfinished)));
        if self.settings.adjudicate {
            facts.push(("Adjudicated", with_commas(self.adjudicated)));
        }
        let super::Timing { seconds, games_per_second, .. } = self.timing;
        if games_per_second > 0.0 {
            let rate = match games_per_second {
                ..100.0 => format!("{games_per_second:.2}"),
                _ => with_commas(games_per_second as u64),
            };
            facts.push(("Speed", format!("{rate} games a second for {seconds:.2} s")));
        }
        facts.push(("Digest", self.digest.clone()));
        facts
    }

    /// The warnings, then the first forfeits.
    pub(super) fn warning_lines(&self) -> impl Iterator<Item = String> {
        let labels = self.labels();
        let forfeits = self.first_forfeits.iter().map(move |forfeit| {
            format!("{} forfeits game {}: {}", labels[forfeit.bot], forfeit.game, forfeit.reason)
        });
        self.warnings.iter().cloned().chain(forfeits).map(|warning| printable(&warning))
    }
}

impl Settings {
    /// The board, the openings, the seed and the shared limits, in words.
    pub(crate) fn describe(&self) -> String {
        let mut parts = vec![
            format!("{0}×{0} with {1} each", self.size, count(self.walls.into(), "wall")),
            match (&self.book, self.opening_plies) {
                (Some(book), _) => format!("openings from {}", printable(&book.name)),
                (None, 0) => "from the start".into(),
                (None, plies) => format!("{plies} random opening plies"),
            },
            format!("seed {}", self.seed),
        ];
        parts.extend(describe_bot_settings(&self.shared_limits()));
        parts.join(", ")
    }
}

/// A bot's limits and options, in words.
fn describe_bot_settings(own: &BotSettings) -> Vec<String> {
    let mut details = Vec::new();
    details.extend(own.tc.map(|control| format!("clock {control} s")));
    details.extend(own.ms.map(|ms| format!("{ms} ms a move")));
    details.extend(own.nodes.map(|nodes| format!("{} nodes a move", with_commas(nodes))));
    details.extend(own.depth.map(|depth| format!("depth {depth}")));
    details.extend(own.options.iter().map(|(name, value)| printable(&format!("{name}={value}"))));
    details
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

/// A lead or a rating in whole Elo, with its margin.
pub(super) fn rounded_elo(elo: f64, margin: f64) -> String {
    format!("{:+} ± {margin:.0}", elo.round() as i64)
}

pub(super) fn duration(ms: f64) -> String {
    match ms {
        ..1.0 => format!("{:.1} µs", ms * 1000.0),
        ..1000.0 => format!("{ms:.1} ms"),
        _ => format!("{:.1} s", ms / 1000.0),
    }
}
