//! Which positions need a deep search, and what each move has cost.
//!
//! A fall of the chances from one position to the next does not prove a mistake: a bot may overrate
//! whoever is to move, and the second search sees a ply further. So a move's loss is the smallest
//! that three comparisons give:
//!
//! - with the position before it;
//! - with the position after the bot's choice, which has the same mover and the same horizon;
//! - in [hindsight], which clears a move that the bot understands late.

use quoridor_rules::{Player, Position};

use crate::analysis::{Analysis, Depth};
use crate::opinion::LINE_PLIES;
use crate::{Finding, Verdict};

/// The least loss of winning chances for each verdict.
const VERDICTS: [(f64, Verdict); 3] =
    [(0.25, Verdict::Blunder), (MISTAKE_LOSS, Verdict::Mistake), (MIN_LOSS, Verdict::Inaccuracy)];

/// The least loss of a mistake is what a step is worth in an even game.
const MISTAKE_LOSS: f64 = 0.12;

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

/// The positions that still need the deepest search, from the game's end backwards: those where the
/// bot's own choice has turned out a mistake. Either another move holds, or the cause lies earlier.
pub(crate) fn misjudged_positions(analysis: &Analysis) -> Vec<Position> {
    let misjudged = |index: usize| {
        let position = analysis.positions[index];
        let choice = analysis.alternative(index).unwrap_or(analysis.moves[index]);
        let chance = |of: &Position| analysis.chance(of, position.turn());
        (chance(&position)? - chance(&position.after(choice))? >= MISTAKE_LOSS).then_some(position)
    };
    let positions = analysis.chosen().rev().filter_map(misjudged);
    positions.filter(|position| analysis.needs_search(position, Depth::Deepest)).collect()
}

/// The mistakes, the blunders and the turning point, once no position needs a deeper search.
pub(crate) fn findings(analysis: &Analysis) -> Vec<Finding> {
    let Some(first) = hindsight(analysis, Player::One) else { return Vec::new() };
    let second = first.iter().map(|chance| 1.0 - chance).collect();
    let (hindsight, mut findings) = ([first, second], Vec::new());
    for index in analysis.chosen().filter(|&index| may_be_mistake(analysis, index)) {
        let later = &hindsight[analysis.positions[index].turn().index()][index + 1..];
        findings.extend(finding(analysis, index, later));
    }
    let lasting = findings.iter_mut().filter_map(|(finding, loss)| Some((finding, (*loss)?)));
    if let Some((costliest, _)) = lasting.max_by(|a, b| a.1.total_cmp(&b.1)) {
        costliest.is_turning_point = true;
    }
    let findings = findings.into_iter().map(|(finding, _)| finding);
    findings.filter(|it| it.verdict >= Verdict::Mistake || it.is_turning_point).collect()
}

/// The mean accuracy of a player's moves, from 0 to 1, if they made any that mattered. Moves in a
/// game that was lost, or that was won and stayed so, would only flatter it.
pub(crate) fn accuracy(analysis: &Analysis, player: Player) -> Option<f64> {
    let (hindsight, mut accuracies) = (hindsight(analysis, player)?, Vec::new());
    for index in analysis.chosen().filter(|&at| analysis.positions[at].turn() == player) {
        let (before, after) = chances(analysis, index)?;
        if before >= OPEN_MARGIN && before.min(after) <= 1.0 - OPEN_MARGIN {
            let kept = after.max(hindsight[index + 1]);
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

/// The finding for the move of that index, if it loses enough by all three comparisons. With it
/// comes the *lasting loss*: what the mover never got back, if they are the loser and never again
/// had even chances. `later` are the mover's chances in hindsight, from after the move on.
fn finding(analysis: &Analysis, index: usize, later: &[f64]) -> Option<(Finding, Option<f64>)> {
    let position = analysis.positions[index];
    let player = position.turn();
    let better = analysis.alternative(index)?;
    let (before, after) = chances(analysis, index)?;
    let attainable = analysis.chance(&position.after(better), player)?.min(before);
    let loss = attainable - after.max(later[0]);
    let (_, verdict) = VERDICTS.into_iter().find(|&(least, _)| loss >= least)?;
    if attainable < LOST_CHANCE {
        return None;
    }
    let best_later = later.iter().copied().fold(after, f64::max);
    let is_lasting = best_later < attainable.min(0.5) && later[later.len() - 1] < LOSERS_CHANCE;
    let line = std::iter::once(better).chain(analysis.line(position.after(better)));
    let finding = Finding {
        ply: index + 1,
        player,
        played: analysis.moves[index],
        verdict,
        loss,
        good_enough: attainable - MIN_LOSS.min(loss / 2.0),
        better_line: line.take(LINE_PLIES).collect(),
        refutation: analysis.line(analysis.positions[index + 1]).collect(),
        is_turning_point: false,
    };
    Some((finding, is_lasting.then_some(attainable - best_later)))
}

/// A player's chances in each position, once all have been searched. They are backed up from the
/// game's end: a position is worth the better of the move that was played and the bot's choice.
fn hindsight(analysis: &Analysis, player: Player) -> Option<Vec<f64>> {
    let chance = |position: &Position| analysis.chance(position, player);
    let mut chances: Vec<_> = analysis.positions.iter().map(chance).collect::<Option<_>>()?;
    for index in (0..analysis.moves.len()).rev() {
        let position = &analysis.positions[index];
        if analysis.is_certain(position) {
            continue;
        }
        let better_of = if position.turn() == player { f64::max } else { f64::min };
        let played = chances[index + 1];
        chances[index] = analysis.alternative(index).map_or(played, |choice| {
            better_of(played, chance(&position.after(choice)).unwrap_or(chances[index]))
        });
    }
    Some(chances)
}
