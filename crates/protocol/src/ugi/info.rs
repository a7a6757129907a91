//! The `info` lines of a search.

use std::str::FromStr;
use std::time::Duration;

use quoridor_bot_api::{Proven, Report};
use quoridor_rules::{Move, Position};

use super::position::read_move;

/// The score of a game won this very moment, as the Expert counts. Each ply to go takes one off.
const WIN: i32 = 30_000;

pub(crate) fn write(report: &Report, elapsed: Duration) -> String {
    let (depth, nodes, time) = (report.depth(), report.nodes(), elapsed.as_millis());
    let score = report.score().map(|score| format!(" score cp {score}")).unwrap_or_default();
    let speed = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let line = report.line().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ");
    format!("info depth {depth}{score} time {time} nodes {nodes} nps {speed} pv {line}")
}

/// The latest that an engine has said of each part of one search. A line changes only the parts
/// that it names.
#[derive(Debug, Default)]
pub(crate) struct SearchInfo {
    depth: u32,
    nodes: u64,
    score: Option<i32>,
    proven: Option<Proven>,
    /// The principal variation, as far as it is legal.
    pv: Vec<Move>,
}

impl SearchInfo {
    /// Takes in an `info` line. If that has a principal variation, this gives its first move.
    pub(crate) fn read(&mut self, line: &str, position: &Position) -> Option<Move> {
        self.nodes = value(line, "nodes").unwrap_or(self.nodes);
        if value::<u32>(line, "multipv").is_some_and(|rank| rank > 1) {
            return None;
        }
        self.depth = value(line, "depth").unwrap_or(self.depth);
        if let Some(moves) = value::<i16>(line, "mate") {
            self.read_mate(i32::from(moves).clamp(-1000, 1000));
        } else if let Some(score) = value(line, "cp") {
            self.score = Some(score);
            self.proven = None;
        }

        let mut position = *position;
        let mut pv = Vec::new();
        for word in words_after(line, "pv") {
            let Ok(mv) = read_move(word, &position) else { break };
            position.play_unchecked(mv);
            pv.push(mv);
        }
        let first = *pv.first()?;
        self.pv = pv;
        Some(first)
    }

    /// `score mate N` is a win with the mover's Nth move, or a loss if N is not positive.
    fn read_mate(&mut self, moves: i32) {
        if moves > 0 {
            self.score = Some(WIN - (2 * moves - 1));
            self.proven = Some(Proven::Win);
        } else {
            self.score = Some(-WIN - 2 * moves);
            self.proven = Some(Proven::Loss);
        }
    }

    /// The report of the move that the engine chose.
    pub(crate) fn report(&self, best_move: Move) -> Report {
        let mut report = Report::new(best_move)
            .with_depth(self.depth)
            .with_nodes(self.nodes)
            .with_proven(self.proven);
        if let Some(score) = self.score {
            report = report.with_score(score);
        }
        if let Some(continuation) = self.pv.strip_prefix(&[best_move]) {
            report = report.with_continuation(continuation.iter().copied());
        }
        report
    }
}

/// The value that follows a name in a line.
pub(crate) fn value<T: FromStr>(line: &str, name: &str) -> Option<T> {
    words_after(line, name).next()?.parse().ok()
}

/// In an `info` line, all that follows `string` is free text.
fn words_after<'a>(line: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
    let is_info = line.starts_with("info");
    let words = line.split_whitespace().take_while(move |&word| !is_info || word != "string");
    words.skip_while(move |&word| word != name).skip(1)
}
