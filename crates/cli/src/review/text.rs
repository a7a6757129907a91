//! A review as text. Moves are numbered by round, as in the record that is printed above it.

use quoridor_records::Record;
use quoridor_review::{Finding, Review};
use quoridor_rules::{Move, Player};
use quoridor_session::Viewpoint;

use crate::plain::coloured_name;
use crate::{graph, output};

const HEIGHT: usize = 9;
const MAX_WIDTH: usize = 72;
/// The most columns of one move.
const MAX_STRETCH: usize = 3;

/// The review of the record's game.
pub(crate) fn text(review: &Review, record: &Record) -> String {
    let colour = |player| coloured_name(Viewpoint::of_record(record).colour(player));
    let chances: Vec<_> = (0..).map_while(|plies| percent(review, plies, Player::One)).collect();
    let heading = format!("\n{}'s chances in %, by {}", colour(Player::One), review.bot());
    let mut lines = vec![heading];
    lines.extend(chart(&chances, review));
    if record.opening_plies() > 0 {
        let given = output::count(record.opening_plies(), "move");
        lines.push(format!("\nNot judged: the opening of {given}, which the players were given."));
    }
    let accuracy =
        |player| Some(format!("{} {:.0}%", colour(player), 100.0 * review.accuracy(player)?));
    let accuracies: Vec<_> = [Player::One, Player::Two].into_iter().filter_map(accuracy).collect();
    if !accuracies.is_empty() {
        lines.push(format!("\nAccuracy: {}.", accuracies.join(", ")));
    }
    for finding in review.findings() {
        lines.push(paragraph(review, finding, &colour(finding.player())));
    }
    lines.push(match (review.turning_point(), review.findings()) {
        (Some(turn), _) => {
            format!("\nThe game turned at {}, by {}.", numbered(turn), colour(turn.player()))
        }
        (None, []) => "\nNo mistake was found.".to_owned(),
        (None, _) => "\nNo single move decided the game.".to_owned(),
    });
    lines.join("\n")
}

/// The bars, and under them the marks of bad moves and the numbers of rounds.
fn chart(chances: &[u8], review: &Review) -> Vec<String> {
    let stretch = (MAX_WIDTH / chances.len()).clamp(1, MAX_STRETCH);
    let width = MAX_WIDTH.min(stretch * chances.len());
    let columns: Vec<_> = graph::columns(chances.len(), width).collect();
    let bars = |line| {
        let cells = columns.iter().map(|plies| graph::cell(chances[plies.end - 1], line, HEIGHT));
        let cells = cells.map(|cell| if cell == ' ' && line == HEIGHT / 2 { '-' } else { cell });
        format!("{}{}", graph::label(line, HEIGHT), cells.collect::<String>())
    };
    let x = |ply| graph::LABEL_WIDTH + columns.partition_point(|plies| plies.end <= ply);
    let turn = review.turning_point().map(|turn| x(turn.ply()));
    let marks = review.findings().iter().map(|finding| x(finding.ply()));
    let marks = marks.map(|x| (x, if Some(x) == turn { "^" } else { "?" }.to_owned()));
    let rounds = (1..chances.len()).filter(|&ply| ply == 1 || ply % 10 == 9);
    let rounds = rounds.map(|ply| (x(ply), format!("{}. ", ply.div_ceil(2))));
    let under = [at_columns(marks), at_columns(rounds)].into_iter().filter(|line| !line.is_empty());
    (0..HEIGHT).map(bars).chain(under).map(|line| graph::for_stdout(&line)).collect()
}

/// A line with each text at its column, unless an earlier one is in the way.
fn at_columns(texts: impl Iterator<Item = (usize, String)>) -> String {
    let mut line = String::new();
    for (x, text) in texts {
        if line.len() <= x {
            line = format!("{line:x$}{text}");
        }
    }
    line
}

fn paragraph(review: &Review, finding: &Finding, colour: &str) -> String {
    let chance_after = |plies| percent(review, plies, finding.player()).unwrap_or(0);
    let before = chance_after(finding.ply() - 1);
    let after = chance_after(finding.ply());
    let verdict = finding.verdict();
    let mut lines = vec![
        format!("\n{}  {colour}'s {verdict}, from {before}% to {after}%", numbered(finding)),
        format!("    better: {}", moves(finding.better_line())),
    ];
    if !finding.refutation().is_empty() {
        lines.push(format!("    allows: {}", moves(finding.refutation())));
    }
    lines.join("\n")
}

/// `9. e3h??`, or `9... e3h??` for the second move of a round.
fn numbered(finding: &Finding) -> String {
    let round = finding.ply().div_ceil(2);
    let dots = if finding.ply().is_multiple_of(2) { "..." } else { "." };
    format!("{round}{dots} {}{}", finding.played(), finding.verdict().symbol())
}

fn percent(review: &Review, plies: usize, player: Player) -> Option<u8> {
    review.chance(plies, player).map(|chance| (100.0 * chance).round() as u8)
}

fn moves(line: &[Move]) -> String {
    line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
