//! A tournament's results, from its games.

use std::fmt;
use std::path::PathBuf;

use quoridor_text::{count, printable};
use serde::Serialize;

use super::store::{Journal, pairings};
use crate::named_game::NamedGame;
use crate::stats;
use crate::text_table::{TextTable, with_commas};

/// The result of a [`Tournament`](crate::Tournament). It serializes to the JSON of `tournament --json`,
/// and displays as text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TournamentReport {
    /// The games that this call has played.
    pub played: u64,
    /// The games that count, those of earlier calls included.
    pub games: u64,
    /// Whether none is missing.
    pub complete: bool,
    /// The bots, by their points from the best.
    pub standings: Vec<Standing>,
    /// What the organiser should know, as sentences.
    pub warnings: Vec<String>,
    /// The first page of its site.
    #[serde(skip)]
    pub site: PathBuf,
}

/// One bot's results in a tournament.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its place, from 1. Bots with equal points share one.
    pub place: usize,
    /// Its name in the roster.
    pub name: String,
    /// The games that it has had.
    pub games: u64,
    /// Those that it won, on the board or by the other's forfeit.
    pub wins: u64,
    /// Its wins, and a half for each unfinished game.
    pub points: f64,
    /// The games that it forfeited.
    pub forfeits: u64,
    /// Its Elo above the mean of the field.
    pub elo: f64,
}

/// What a game gives the bot of that name.
pub(super) fn points(game: &NamedGame, name: &str) -> f64 {
    match game.winner {
        Some(winner) => f64::from(game.name(winner) == name),
        None if game.forfeits.is_empty() => 0.5,
        None => 0.0,
    }
}

pub(super) fn standings(names: &[String], journal: &Journal) -> Vec<Standing> {
    let mut all: Vec<_> =
        names.iter().map(|name| Standing { name: name.clone(), ..Standing::default() }).collect();
    let mut results = Vec::new();
    for pairing in pairings(names.len()) {
        let (mut played, mut lead) = (0.0, 0.0);
        for game in journal.between(pairing[0], pairing[1]) {
            for bot in pairing {
                let own = &mut all[bot];
                own.games += 1;
                own.points += points(game, &own.name);
                own.wins +=
                    u64::from(game.winner.is_some_and(|winner| game.name(winner) == own.name));
                own.forfeits +=
                    game.forfeits.iter().filter(|it| game.name(it.0) == own.name).count() as u64;
            }
            played += 1.0;
            lead += points(game, &names[pairing[0]]) - points(game, &names[pairing[1]]);
        }
        results.push((pairing, played, 0.5 + lead / f64::max(2.0 * played, 1.0)));
    }
    for (own, elo) in all.iter_mut().zip(stats::field_ratings(names.len(), &results)) {
        own.elo = (10.0 * elo).round() / 10.0;
    }
    all.sort_by(|one, other| {
        other.points.total_cmp(&one.points).then(other.elo.total_cmp(&one.elo))
    });
    for index in 0..all.len() {
        all[index].place = 1 + all.partition_point(|other| other.points > all[index].points);
    }
    all
}

impl Standing {
    pub(super) fn describe_points(&self) -> String {
        let unit = if self.points.total_cmp(&1.0).is_eq() { "point" } else { "points" };
        format!("{} {unit} from {}", self.points, count(self.games as usize, "game"))
    }
}

impl TournamentReport {
    /// Who has won, or leads.
    pub(super) fn conclusion(&self) -> String {
        let first: Vec<_> = self.standings.iter().take_while(|own| own.place == 1).collect();
        let points = first[0].describe_points();
        printable(&match first[..] {
            _ if !self.complete => "The tournament is not finished.".to_owned(),
            [winner] => format!("{} is the winner, with {points}.", winner.name),
            [one, other] => {
                format!("{} and {} share first place, with {points}.", one.name, other.name)
            }
            _ => format!("{} bots share first place, with {points}.", first.len()),
        })
    }
}

impl fmt::Display for TournamentReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = TextTable::new(["bot", "points", "games", "wins", "forfeits", "Elo"]);
        for own in &self.standings {
            let mut row = vec![format!("{}. {}", own.place, own.name), own.points.to_string()];
            row.extend([own.games, own.wins, own.forfeits].map(with_commas));
            row.push(format!("{:+}", own.elo.round() as i64));
            table.rows.push(row);
        }
        writeln!(f, "{table}\n{}", self.conclusion())?;
        let (games, played) = (with_commas(self.games), with_commas(self.played));
        writeln!(f, "Games: {games}, with {played} played now.")?;
        writeln!(f, "The site is {}", printable(&self.site.to_string_lossy()))?;
        self.warnings.iter().try_for_each(|warning| writeln!(f, "Warning: {}", printable(warning)))
    }
}
