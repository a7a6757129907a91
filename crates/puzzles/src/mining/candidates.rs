//! The endings of a game that may be proved puzzles.
//!
//! By the time that few walls are left, one side is mostly far ahead or has long had none, and the
//! pawns have passed each other. So beside the game's own positions, its late layouts of walls are
//! tried with the pawns on other squares, and with the walls in hand dealt anew.

use quoridor_bot_api::{Bot, Context, Random};
use quoridor_rules::{Game, Move, Player, Position, PositionBuilder, Race, RaceOutcome, Square};

use super::error::Result;
use super::prover::Prover;
use crate::Theme;
use crate::tactics::{is_plain_step, is_undecided, opponent, walls_in_hand, worst_route};

/// A game is mined up to this length.
const MAX_PLIES: usize = 150;

/// With more walls in the two hands, a proof is too rare to be worth looking for.
const MAX_WALLS_IN_HAND: u8 = 3;

/// A route is worth guarding if one wall can add this many steps to it.
const MIN_THREAT: u8 = 3;

/// How many squares of the opponent's are tried against each move that makes a route safe.
const OPPONENT_SQUARES: usize = 3;

/// A game between two of the players.
pub(super) fn play(players: &mut [Box<dyn Bot>], random: &mut Random) -> Result<Game> {
    let seats = [random.below(players.len()), random.below(players.len())];
    let mut game = Game::default();
    while game.position().winner().is_none() && game.moves().len() < MAX_PLIES {
        let bot = &mut players[seats[game.position().turn().index()]];
        game.play(bot.choose(&mut Context::new(&game, random))?.best_move())?;
    }
    Ok(game)
}

/// The candidates for the themes that are wanted.
pub(super) fn of_game(
    game: &Game,
    is_wanted: impl Fn(Theme) -> bool,
    prover: &mut Prover,
    random: &mut Random,
) -> Result<Vec<Position>> {
    let mut late: Vec<_> =
        game.positions().filter(|it| walls_in_hand(it) <= MAX_WALLS_IN_HAND).collect();
    let mut candidates = Vec::new();
    if is_wanted(Theme::Block) {
        candidates.extend(late.iter().copied().filter(is_undecided));
    }
    late.dedup_by_key(|position| position.walls());
    for layout in &late {
        let hands = match walls_in_hand(layout) {
            0 if is_wanted(Theme::Jump) || is_wanted(Theme::Wait) => {
                candidates.extend(tricky_races(layout));
                continue;
            }
            1 if is_wanted(Theme::Detour) => [0, 1],
            2 if is_wanted(Theme::Guard) => [1, 1],
            _ => continue,
        };
        candidates.extend(threatened_routes(layout, hands, random));
    }
    if is_wanted(Theme::Block) {
        for layout in &late {
            candidates.extend(block_candidate(layout, game, prover, random)?);
        }
    }
    Ok(candidates)
}

/// The races on that layout, with the pawns close together, that only a surprising move wins.
fn tricky_races(layout: &Position) -> Vec<Position> {
    let race = Race::solve(layout.grid());
    let other = opponent(layout);
    let is_tricky = |position: &Position| {
        let loses = |to: Square| {
            matches!(race.outcome(&position.after(to.into())), Some(RaceOutcome::Loss { .. }))
        };
        let wins: Vec<_> = position.pawn_moves().iter().filter(|&to| loses(to)).collect();
        matches!(wins[..], [only] if !is_plain_step(position, only.into()))
    };
    let mut found = Vec::new();
    for square in layout.grid().squares() {
        let Some(position) = with_pawn_on(layout, other, square) else { continue };
        let near =
            layout.grid().neighbours(layout.grid().neighbours(square.into()) | square.into());
        for placed in near.iter().filter_map(|to| with_pawn_on(&position, layout.turn(), to)) {
            found.extend([placed, placed.with_turn(other)].into_iter().filter(is_tricky));
        }
    }
    found
}

/// Positions in which a wall threatens the mover's route, one surprising move makes it safest, and
/// the opponent is about as far from home as that leaves the mover. `hands` has the mover's first.
fn threatened_routes(layout: &Position, hands: [u8; 2], random: &mut Random) -> Vec<Position> {
    let mover = layout.turn();
    let other = opponent(layout);
    let Some(layout) = with_hands(layout, hands) else { return Vec::new() };
    let mut found = Vec::new();
    for position in layout.grid().squares().iter().filter_map(|to| with_pawn_on(&layout, mover, to))
    {
        let Some(steps) = after_safest_move(&position) else { continue };
        let placed =
            layout.grid().squares().iter().filter_map(|to| with_pawn_on(&position, other, to));
        let mut close: Vec<_> = placed.filter(|it| it.steps_to_go(other) == steps).collect();
        random.shuffle(&mut close);
        found.extend(close.into_iter().take(OPPONENT_SQUARES));
    }
    random.shuffle(&mut found);
    found.truncate(4 * OPPONENT_SQUARES);
    found
}

/// The mover's steps to go after their safest move and the opponent's most harmful wall. There are
/// none unless the route is under threat, and exactly one move is safest, which is no plain step.
fn after_safest_move(position: &Position) -> Option<u8> {
    let threat = worst_route(&position.with_turn(opponent(position)));
    if threat < position.steps_to_go(position.turn()) + MIN_THREAT {
        return None;
    }
    let mut moves: Vec<(u8, Move)> =
        position.legal_moves().iter().map(|mv| (worst_route(&position.after(mv)), mv)).collect();
    moves.sort_unstable();
    let [(steps, safest), (second, _), ..] = moves[..] else { return None };
    (steps < second && !is_plain_step(position, safest)).then_some(steps)
}

/// Gives the mover all walls in hand, and a pawn as far from home as is still likely to win. That
/// pawn then walks on until only a wall can keep the win.
fn block_candidate(
    layout: &Position,
    game: &Game,
    prover: &mut Prover,
    random: &mut Random,
) -> Result<Option<Position>> {
    let mover = layout.turn();
    let other = opponent(layout);
    let earlier = *game.truncated(random.below(game.moves().len())).position();
    let start = with_hands(layout, [walls_in_hand(layout), 0])
        .and_then(|it| with_pawn_on(&it, mover, earlier.pawn(mover)))
        .and_then(|it| with_pawn_on(&it, other, earlier.pawn(other)));
    let Some(start) = start.filter(|it| !it.is_race()) else { return Ok(None) };
    let along: Vec<_> =
        start.route(mover).path().filter_map(|to| with_pawn_on(&start, mover, to)).collect();
    // A binary search for the first square of the route from which the mover is likely to win.
    let mut losing = 0;
    let mut winning = along.len();
    while losing < winning {
        let middle = losing.midpoint(winning);
        if prover.shallow_search(&along[middle])?.chance() > Some(0.5) {
            winning = middle;
        } else {
            losing = middle + 1;
        }
    }
    match along.get(winning) {
        Some(&won) => last_chance_to_block(won, prover),
        None => Ok(None),
    }
}

/// The winner walks home against the best defence, for as long as that still wins. This gives the
/// position in which it no longer does, unless the opponent is then plainly about to be home.
fn last_chance_to_block(mut position: Position, prover: &mut Prover) -> Result<Option<Position>> {
    while is_undecided(&position) && position.steps_to_go(opponent(&position)) > 1 {
        let Some(step) = position.shortest_steps().iter().next() else { break };
        let stepped = position.after(step.into());
        if stepped.winner().is_some() {
            break;
        }
        let defence = prover.shallow_search(&stepped)?;
        if defence.chance() > Some(0.5) {
            return Ok(Some(position));
        }
        position = stepped.after(defence.best_move());
    }
    Ok(None)
}

fn with_pawn_on(position: &Position, player: Player, square: Square) -> Option<Position> {
    let mut builder = PositionBuilder::from(*position);
    builder.pawns[player.index()] = square;
    builder.build().ok().filter(|moved| moved.winner().is_none())
}

fn with_hands(position: &Position, [mover, other]: [u8; 2]) -> Option<Position> {
    let mut builder = PositionBuilder::from(*position);
    builder.walls_left[position.turn().index()] = mover;
    builder.walls_left[opponent(position).index()] = other;
    builder.build().ok()
}
