//! Moves are numbered by round here, as in the record above the review.

use std::io::{IsTerminal, stdout};

use quoridor_controls::colour_in;
use quoridor_records::Record;
use quoridor_review::{Finding, Review};
use quoridor_rules::{Move, Player};

use crate::plain::name;
use crate::{graph, output};

const HEIGHT: usize = 9;
const MAX_WIDTH: usize = 72;
/// The most columns of one move.
const MAX_STRETCH: usize = 3;

/// The review of the record's game.
pub(crate) fn text(review: &Review, record: &Record) -> String {
    let colour = |player| name(colour_in(record, player));
    let chances: Vec<_> = (0..).map_while(|plies| percent(review, plies, Player::One)).collect();
    let heading = format!("\n{}'s chances in %, by {}", colour(Player::One), review.bot());
    let mut lines = vec![heading];
    lines.extend(chart(&chances, review));
    let accuracy =
        |player| Some(format!("{} {:.0}%", colour(player), 100.0 * review.accuracy(player)?));
    let accuracies: Vec<_> = [Player::One, Player::Two].into_iter().filter_map(accuracy).collect();
    if !accuracies.is_empty() {
        lines.push(format!("\nAccuracy: {}.", accuracies.join(", ")));
    }
    lines.extend(
        review
            .findings()
            .iter()
            .map(|finding| paragraph(review, finding, &colour(finding.player()))),
    );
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
    let has_blocks = output::has_unicode() && stdout().is_terminal();
    let bars = |line| {
        let cells = columns.iter().map(|plies| graph::cell(chances[plies.end - 1], line, HEIGHT));
        let cells = cells.map(|cell| if cell == ' ' && line == HEIGHT / 2 { '-' } else { cell });
        let cells = cells.map(|cell| if has_blocks { cell } else { graph::ascii(cell) });
        format!("{}{}", graph::label(line, HEIGHT), cells.collect::<String>())
    };
    let x = |ply| graph::LABEL_WIDTH + columns.partition_point(|plies| plies.end <= ply);
    let turn = review.turning_point().map(|turn| x(turn.ply()));
    let marks = review.findings().iter().map(|finding| x(finding.ply()));
    let marks = marks.map(|x| (x, if Some(x) == turn { "^" } else { "?" }.to_owned()));
    let rounds = (1..chances.len()).filter(|&ply| ply == 1 || ply % 10 == 9);
    let rounds = rounds.map(|ply| (x(ply), format!("{}. ", ply.div_ceil(2))));
    let under = [placed(marks), placed(rounds)].into_iter().filter(|line| !line.is_empty());
    (0..HEIGHT).map(bars).chain(under).map(|line| line.trim_end().to_owned()).collect()
}

/// A line with each text at its column, unless an earlier one is in the way.
fn placed(texts: impl Iterator<Item = (usize, String)>) -> String {
    texts.fold(
        String::new(),
        |line, (x, text)| {
            if line.len() > x { line } else { format!("{line:x$}{text}") }
        },
    )
}

fn paragraph(review: &Review, finding: &Finding, colour: &str) -> String {
    let (ply, player) = (finding.ply(), finding.player());
    let [before, after] = [ply - 1, ply].map(|plies| percent(review, plies, player).unwrap_or(0));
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
    let (round, dots) = (finding.ply().div_ceil(2), ["...", "."][finding.ply() % 2]);
    format!("{round}{dots} {}{}", finding.played(), finding.verdict().symbol())
}

fn percent(review: &Review, plies: usize, player: Player) -> Option<u8> {
    review.chance(plies, player).map(|chance| (100.0 * chance).round() as u8)
}

fn moves(line: &[Move]) -> String {
    line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
