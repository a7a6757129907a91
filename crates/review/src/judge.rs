//! Which positions need a deep search, and what each move has cost.
//!
//! A fall of the chances from one position to the next does not prove a mistake: a bot may overrate
//! whoever is to move, and the second search sees a ply further. So a move's loss is the smallest
//! that three comparisons give:
//!
//! - with the position before it;
//! - with the position after the bot's choice, which has the same mover and the same horizon;
//! - in hindsight, with the next few rounds, which clears a move that the bot understands late.

use quoridor_rules::{Player, Position};

use crate::analysis::{Analysis, Depth};
use crate::opinion::LINE_PLIES;
use crate::{Finding, Verdict};

/// The least loss of winning chances for each verdict. In an even game a step is worth 0.12.
const VERDICTS: [(f64, Verdict); 3] =
    [(0.25, Verdict::Blunder), (0.12, Verdict::Mistake), (MIN_LOSS, Verdict::Inaccuracy)];

/// A smaller loss is taken for noise.
const MIN_LOSS: f64 = 0.06;

/// With smaller chances than these the game is lost, and no move is blamed.
const LOST_CHANCE: f64 = 0.15;

/// Whoever ends with smaller chances than these is the loser. People resign well before all is lost.
const LOSERS_CHANCE: f64 = 1.0 / 3.0;

/// A move that loses this much of the chances is `e` times less accurate than the best.
const ACCURACY_SCALE: f64 = 0.12;

/// A game is open while the mover's chances are at least this far from 0 and from 1.
const OPEN_MARGIN: f64 = 0.05;

/// How many rounds of the game hindsight follows.
const HINDSIGHT_ROUNDS: usize = 3;

/// The positions that still need a deep search, from the game's end backwards: those around every
/// swing. A rise counts too, since a position is only as good as its best move, and so one of the
/// two scores is wrong. Correcting it moves the swing, until it is traced to its cause.
pub(crate) fn positions_to_deepen(analysis: &Analysis) -> Vec<Position> {
    let swings = |&index: &usize| {
        chances(analysis, index).is_some_and(|(before, after)| (before - after).abs() >= MIN_LOSS)
    };
    let mut pending = Vec::new();
    for index in analysis.chosen().rev().filter(swings) {
        let before = analysis.positions[index];
        let after = analysis.positions[index + 1];
        let better = analysis.alternative(index).filter(|_| may_be_mistake(analysis, index));
        let instead = better.map(|mv| before.after(mv));
        for position in [before, after].into_iter().chain(instead) {
            if analysis.needs_search(&position, Depth::Deep) && !pending.contains(&position) {
                pending.push(position);
            }
        }
    }
    pending
}

/// The mistakes, the blunders and the turning point, once no position needs a deeper search.
pub(crate) fn findings(analysis: &Analysis) -> Vec<Finding> {
    let candidates = analysis.chosen().filter(|&index| may_be_mistake(analysis, index));
    let mut findings: Vec<_> = candidates.filter_map(|index| finding(analysis, index)).collect();
    let lasting = findings.iter_mut().filter(|finding| is_lasting(analysis, finding));
    if let Some(costliest) = lasting.max_by(|a, b| a.loss.total_cmp(&b.loss)) {
        costliest.is_turning_point = true;
    }
    findings.retain(|finding| finding.verdict >= Verdict::Mistake || finding.is_turning_point);
    findings
}

/// The mean accuracy of a player's moves, from 0 to 1, if they made any that mattered. Moves in a
/// game that was lost, or that was won and stayed so, would only flatter it.
pub(crate) fn accuracy(analysis: &Analysis, player: Player) -> Option<f64> {
    let mut accuracies = Vec::new();
    for index in analysis.chosen().filter(|&at| analysis.positions[at].turn() == player) {
        let (before, after) = chances(analysis, index)?;
        if before >= OPEN_MARGIN && before.min(after) <= 1.0 - OPEN_MARGIN {
            let kept = hindsight(analysis, index).fold(after, f64::max);
            let is_best = analysis.alternative(index).is_none();
            let loss = if is_best { 0.0 } else { (before - kept).max(0.0) };
            accuracies.push(libm::exp(-loss / ACCURACY_SCALE));
        }
    }
    if accuracies.is_empty() {
        return None;
    }
    Some(accuracies.iter().sum::<f64>() / accuracies.len() as f64)
}

/// The mover's chances before and after the move of that index.
fn chances(analysis: &Analysis, index: usize) -> Option<(f64, f64)> {
    let before = &analysis.positions[index];
    let after = &analysis.positions[index + 1];
    analysis.chance(before, before.turn()).zip(analysis.chance(after, before.turn()))
}

/// Whether the mover's chances fell by more than noise, in a game that was not yet lost.
fn may_be_mistake(analysis: &Analysis, index: usize) -> bool {
    chances(analysis, index)
        .is_some_and(|(before, after)| before >= LOST_CHANCE && before - after >= MIN_LOSS)
}

/// The finding for the move of that index, if it loses enough by all three comparisons.
fn finding(analysis: &Analysis, index: usize) -> Option<Finding> {
    let position = analysis.positions[index];
    let player = position.turn();
    let better = analysis.alternative(index)?;
    let (before, after) = chances(analysis, index)?;
    let attainable = analysis.chance(&position.after(better), player)?.min(before);
    let loss = attainable - hindsight(analysis, index).fold(after, f64::max);
    let (_, verdict) = VERDICTS.into_iter().find(|&(least, _)| loss >= least)?;
    if attainable < LOST_CHANCE {
        return None;
    }
    let line = std::iter::once(better).chain(analysis.line(position.after(better)));
    Some(Finding {
        ply: index + 1,
        player,
        played: analysis.moves[index],
        verdict,
        loss,
        good_enough: attainable - MIN_LOSS.min(loss / 2.0),
        better_line: line.take(LINE_PLIES).collect(),
        refutation: analysis.line(analysis.positions[index + 1]).collect(),
        is_turning_point: false,
    })
}

/// The chances that the mover went on to have while the opponent played just as the bot would.
fn hindsight(analysis: &Analysis, index: usize) -> impl Iterator<Item = f64> {
    let mover = analysis.positions[index].turn();
    let replies = (index + 1..analysis.moves.len()).step_by(2).take(HINDSIGHT_ROUNDS);
    let best_replies = replies.take_while(|&reply| analysis.alternative(reply).is_none());
    best_replies.filter_map(move |reply| analysis.chance(&analysis.positions[reply + 1], mover))
}

/// Whether the mover is the loser, and never again had even chances or half of those that the
/// move cost.
fn is_lasting(analysis: &Analysis, finding: &Finding) -> bool {
    let chance = |position| analysis.chance(position, finding.player).unwrap_or(1.0);
    let later = &analysis.positions[finding.ply..];
    let recovered = (chance(&later[0]) + finding.loss / 2.0).min(0.5);
    let mut own_turns = later.iter().filter(|position| position.turn() == finding.player);
    chance(&later[later.len() - 1]) < LOSERS_CHANCE
        && own_turns.all(|position| chance(position) < recovered)
}
