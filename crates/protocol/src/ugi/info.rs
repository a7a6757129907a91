//! The `info` line of a search.

use std::str::FromStr;
use std::time::Duration;

use quoridor_bot_api::Report;
use quoridor_rules::{Move, Position};

use super::position::read_move;

pub(crate) fn write(report: &Report, elapsed: Duration) -> String {
    let (depth, nodes, time) = (report.depth(), report.nodes(), elapsed.as_millis());
    let score = report.score().map(|score| format!(" score cp {score}")).unwrap_or_default();
    let speed = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let line = report.line().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ");
    format!("info depth {depth}{score} time {time} nodes {nodes} nps {speed} pv {line}")
}

/// The report of a legal move, with what can be used of the `info` line that came before it.
pub(crate) fn read(line: &str, best_move: Move, position: &Position) -> Report {
    let mut report = Report::new(best_move)
        .with_depth(value(line, "depth").unwrap_or(0))
        .with_nodes(value(line, "nodes").unwrap_or(0));
    if let Some(score) = value(line, "cp") {
        report = report.with_score(score);
    }
    let mut moves = after(line, "pv").scan(*position, |position, word| {
        read_move(word, position).ok().inspect(|&mv| position.play_unchecked(mv))
    });
    if moves.next() == Some(best_move) { report.with_continuation(moves) } else { report }
}

/// The value that follows a name in a line.
pub(crate) fn value<T: FromStr>(line: &str, name: &str) -> Option<T> {
    after(line, name).next()?.parse().ok()
}

fn after<'a>(line: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
    line.split_whitespace().skip_while(move |&word| word != name).skip(1)
}
