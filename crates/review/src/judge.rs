//! Which moves deserve a close look, and what they are found to have cost.
//!
//! A fall of the chances from one position to the next convicts nobody: the two scores are for
//! different movers, whom a bot may flatter, and the second search sees a ply further. So a move is
//! charged only what it loses by each of three comparisons:
//!
//! - with the position before it;
//! - with the position after the bot's choice, which has the same mover and the same horizon;
//! - in hindsight, which clears a move that the bot understands only a few plies later.

use quoridor_rules::{Player, Position};

use crate::evidence::{Evidence, Look};
use crate::opinion::LINE_PLIES;
use crate::{Finding, Verdict};

/// The least loss of winning chances for each verdict. In an even game a step is worth 0.12.
const VERDICTS: [(f64, Verdict); 3] =
    [(0.25, Verdict::Blunder), (0.12, Verdict::Mistake), (NOTABLE, Verdict::Inaccuracy)];

/// A smaller loss is taken for noise.
const NOTABLE: f64 = 0.06;

/// With smaller chances than these the game is lost, and no move is blamed.
const LOST: f64 = 0.15;

/// A move that loses this much of the chances is `e` times less accurate than the best.
const ACCURACY_SCALE: f64 = 0.12;

/// A game is open while the mover's chances are at least this far from 0 and from 1.
const OPEN: f64 = 0.05;

/// How many rounds of the game hindsight follows.
const HINDSIGHT: usize = 3;

/// The positions that still need a close look, from the game's end backwards: those around every
/// swing. A rise counts too, since a position is only as good as its best move, and so one of the
/// two scores is wrong. Correcting it moves the swing, until it is traced to its cause.
pub(crate) fn open_questions(evidence: &Evidence) -> Vec<Position> {
    let swings = |&index: &usize| {
        chances(evidence, index).is_some_and(|(before, after)| (before - after).abs() >= NOTABLE)
    };
    let mut questions = Vec::new();
    for index in (0..evidence.moves.len()).rev().filter(swings) {
        let (before, after) = (evidence.positions[index], evidence.positions[index + 1]);
        let better = evidence.alternative(index).filter(|_| is_suspect(evidence, index));
        let instead = better.map(|mv| before.after(mv));
        for position in [before, after].into_iter().chain(instead) {
            if evidence.lacks(&position, Look::Close) && !questions.contains(&position) {
                questions.push(position);
            }
        }
    }
    questions
}

/// The mistakes, the blunders and the turning point, once no question is open.
pub(crate) fn findings(evidence: &Evidence) -> Vec<Finding> {
    let suspects = (0..evidence.moves.len()).filter(|&index| is_suspect(evidence, index));
    let mut findings: Vec<_> = suspects.filter_map(|index| finding(evidence, index)).collect();
    let lasting = findings.iter_mut().filter(|finding| is_lasting(evidence, finding));
    if let Some(costliest) = lasting.max_by(|a, b| a.loss.total_cmp(&b.loss)) {
        costliest.is_turning_point = true;
    }
    findings.retain(|finding| finding.verdict >= Verdict::Mistake || finding.is_turning_point);
    findings
}

/// The mean accuracy of a player's moves, from 0 to 1, if they made any that mattered. Moves in a
/// game that was lost, or that was won and stayed so, would only flatter it.
pub(crate) fn accuracy(evidence: &Evidence, player: Player) -> Option<f64> {
    let mut accuracies = Vec::new();
    for index in (0..evidence.moves.len()).filter(|&at| evidence.positions[at].turn() == player) {
        let (before, after) = chances(evidence, index)?;
        if before >= OPEN && before.min(after) <= 1.0 - OPEN {
            let kept = hindsight(evidence, index).fold(after, f64::max);
            let is_best = evidence.alternative(index).is_none();
            let loss = if is_best { 0.0 } else { (before - kept).max(0.0) };
            accuracies.push(libm::exp(-loss / ACCURACY_SCALE));
        }
    }
    (!accuracies.is_empty()).then(|| accuracies.iter().sum::<f64>() / accuracies.len() as f64)
}

/// The mover's chances before and after the move of that index.
fn chances(evidence: &Evidence, index: usize) -> Option<(f64, f64)> {
    let (before, after) = (&evidence.positions[index], &evidence.positions[index + 1]);
    evidence.chance(before, before.turn()).zip(evidence.chance(after, before.turn()))
}

fn is_suspect(evidence: &Evidence, index: usize) -> bool {
    chances(evidence, index)
        .is_some_and(|(before, after)| before >= LOST && before - after >= NOTABLE)
}

fn finding(evidence: &Evidence, index: usize) -> Option<Finding> {
    let position = evidence.positions[index];
    let (player, better) = (position.turn(), evidence.alternative(index)?);
    let (before, after) = chances(evidence, index)?;
    let attainable = evidence.chance(&position.after(better), player)?.min(before);
    let loss = attainable - hindsight(evidence, index).fold(after, f64::max);
    let (_, verdict) = VERDICTS.into_iter().find(|&(least, _)| loss >= least)?;
    let line = std::iter::once(better).chain(evidence.line(position.after(better)));
    (attainable >= LOST).then(|| Finding {
        ply: index + 1,
        player,
        played: evidence.moves[index],
        verdict,
        loss,
        good_enough: attainable - NOTABLE.min(loss / 2.0),
        better_line: line.take(LINE_PLIES).collect(),
        refutation: evidence.line(evidence.positions[index + 1]).collect(),
        is_turning_point: false,
    })
}

/// The chances that the mover went on to have while the opponent played just as the bot would.
fn hindsight(evidence: &Evidence, index: usize) -> impl Iterator<Item = f64> {
    let mover = evidence.positions[index].turn();
    let replies = (index + 1..evidence.moves.len()).step_by(2).take(HINDSIGHT);
    let best_replies = replies.take_while(|&reply| evidence.alternative(reply).is_none());
    best_replies.filter_map(move |reply| evidence.chance(&evidence.positions[reply + 1], mover))
}

/// Whether the mover is lost in the end, and never again had even chances or half of those that the
/// move cost.
fn is_lasting(evidence: &Evidence, finding: &Finding) -> bool {
    let chance = |position| evidence.chance(position, finding.player).unwrap_or(1.0);
    let later = &evidence.positions[finding.ply..];
    let recovered = (chance(&later[0]) + finding.loss / 2.0).min(0.5);
    let mut own_turns = later.iter().filter(|position| position.turn() == finding.player);
    chance(&later[later.len() - 1]) < LOST && own_turns.all(|position| chance(position) < recovered)
}
