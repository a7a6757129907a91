//! The `info` lines of a search.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use quoridor_bot_api::{Proven, Report};
use quoridor_rules::{Move, Position};

use super::position::read_move;

/// The score of a game won this very moment, as the Expert counts. Each ply to go takes one off.
const WIN: i32 = 30_000;

/// An engine's lines beyond this rank are ignored.
const MAX_RANK: usize = 256;

/// The `info` line of a report, or one with `multipv` for each of its lines if it has several.
pub(crate) fn write(report: &Report, elapsed: Duration) -> String {
    if report.alternatives().is_empty() {
        return write_line(report, "", elapsed);
    }
    let ranked = std::iter::once(report).chain(report.alternatives()).zip(1..);
    let lines = ranked.map(|(line, rank)| write_line(line, &format!(" multipv {rank}"), elapsed));
    lines.collect::<Vec<_>>().join("\n")
}

fn write_line(report: &Report, rank: &str, elapsed: Duration) -> String {
    let depth = report.depth();
    let nodes = report.nodes();
    let time = elapsed.as_millis();
    let score = report.score().map(|score| format!(" score cp {score}")).unwrap_or_default();
    let speed = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let line = report.line().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ");
    format!("info depth {depth}{rank}{score} time {time} nodes {nodes} nps {speed} pv {line}")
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
    /// What it has said of its next best moves, by their rank.
    alternatives: BTreeMap<usize, Self>,
}

impl SearchInfo {
    /// Takes in an `info` line. If it has a principal variation, this gives the first move.
    ///
    /// A score that is only a bound comes from a search that is not finished, and so do the depth
    /// and the moves beside it. Of such a line only the nodes count.
    pub(crate) fn read(&mut self, line: &str, position: &Position) -> Option<Move> {
        self.nodes = value(line, "nodes").unwrap_or(self.nodes);
        if words_after(line, "info").any(|word| ["lowerbound", "upperbound"].contains(&word)) {
            return None;
        }
        let rank = value(line, "multipv").unwrap_or(1);
        if rank <= 1 {
            return self.read_line(line, position);
        }
        if rank <= MAX_RANK {
            self.alternatives.entry(rank).or_default().read_line(line, position);
        }
        None
    }

    fn read_line(&mut self, line: &str, position: &Position) -> Option<Move> {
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
        let mut alternatives: Vec<Report> = Vec::new();
        for other in self.alternatives.values() {
            // In the middle of an iteration, a move may stand at two ranks.
            let is_new = |mv| mv != best_move && alternatives.iter().all(|it| it.best_move() != mv);
            if let Some(&mv) = other.pv.first().filter(|&&mv| is_new(mv)) {
                alternatives.push(other.report(mv).with_nodes(self.nodes));
            }
        }
        report.with_alternatives(alternatives)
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
