//! Solves endings of two players exactly, with a table for each layout of walls that can still
//! arise. It shares no search with the engine. Three walls in hand take it several seconds.

use std::collections::HashMap;
use std::rc::Rc;

use quoridor_bot_api::Proven;
use quoridor_rules::{Direction, Grid, Player, Position, Square, SquareSet, WallSet};

/// The sides that the two players run to.
const GOALS: [Direction; 2] = [Direction::North, Direction::South];

/// Who is to move, as an index, and the squares of both pawns.
#[derive(Clone, Copy)]
struct State {
    turn: usize,
    pawns: [Square; 2],
}

/// A set of states: for each turn and each square of the first pawn, the squares of the second.
struct States([[SquareSet; Square::COUNT]; 2]);

impl States {
    const EMPTY: Self = Self([[SquareSet::EMPTY; Square::COUNT]; 2]);

    fn contains(&self, state: State) -> bool {
        self.0[state.turn][state.pawns[0].index()].contains(state.pawns[1])
    }

    fn insert(&mut self, state: State) {
        self.0[state.turn][state.pawns[0].index()].insert(state.pawns[1]);
    }
}

/// The states of one layout that the mover wins, and those that it loses. The rest are draws.
struct Table {
    won: States,
    lost: States,
}

#[derive(Default)]
pub(crate) struct Solver {
    tables: HashMap<(WallSet, [u8; 2]), Rc<Table>>,
}

impl Solver {
    /// The result for the mover of an unfinished position, with best play.
    pub(crate) fn result(&mut self, position: &Position) -> Proven {
        let players = [Player::One, Player::Two];
        let table = self.table(position.grid(), players.map(|it| position.walls_left(it)));
        let state =
            State { turn: position.turn().index(), pawns: players.map(|it| position.pawn(it)) };
        match (table.won.contains(state), table.lost.contains(state)) {
            (true, _) => Proven::Win,
            (_, true) => Proven::Loss,
            _ => Proven::Draw,
        }
    }

    fn table(&mut self, grid: &Grid, in_hand: [u8; 2]) -> Rc<Table> {
        if let Some(table) = self.tables.get(&(grid.walls(), in_hand)) {
            return Rc::clone(table);
        }
        let (winning, holding) = self.try_walls(grid, in_hand);
        let table = Rc::new(work_backwards(grid, &winning, &holding));
        self.tables.insert((grid.walls(), in_hand), Rc::clone(&table));
        table
    }

    /// The states in which some wall wins, and those in which some wall does not lose.
    fn try_walls(&mut self, grid: &Grid, in_hand: [u8; 2]) -> (States, States) {
        let (mut winning, mut holding) = (States::EMPTY, States::EMPTY);
        for turn in (0..2).filter(|&turn| in_hand[turn] > 0) {
            let mut left = in_hand;
            left[turn] -= 1;
            for next in grid.free_slots().iter().map(|wall| grid.with_wall(wall)) {
                let (table, [firsts, seconds]) = (self.table(&next, left), with_route(&next));
                for first in firsts.iter().map(Square::index) {
                    winning.0[turn][first] |= seconds & table.lost.0[1 - turn][first];
                    holding.0[turn][first] |= seconds - table.won.0[1 - turn][first];
                }
            }
        }
        (winning, holding)
    }
}

/// For each player, the squares that have a route home and are not yet there.
fn with_route(grid: &Grid) -> [SquareSet; 2] {
    GOALS.map(|side| grid.rings(grid.side(side)).skip(1).fold(SquareSet::EMPTY, |a, b| a | b))
}

fn work_backwards(grid: &Grid, winning: &States, holding: &States) -> Table {
    let (mut table, open) = (Table { won: States::EMPTY, lost: States::EMPTY }, with_route(grid));
    let mut solved = Vec::new();
    for (turn, goal) in GOALS.into_iter().enumerate() {
        for first in open[0] {
            for second in open[1] - first.into() {
                let state = State { turn, pawns: [first, second] };
                let moves = moves(grid, state.pawns[turn], state.pawns[1 - turn]);
                if winning.contains(state) || !(moves & grid.side(goal)).is_empty() {
                    table.won.insert(state);
                    solved.push(state);
                }
            }
        }
    }
    while let Some(state) = solved.pop() {
        let turn = 1 - state.turn;
        let (to, other) = (state.pawns[turn], state.pawns[state.turn]);
        let near = grid.neighbours(to.into());
        let near = if near.contains(other) { near | grid.neighbours(other.into()) } else { near };
        let with_pawn = |turn_then, square| {
            let mut pawns = state.pawns;
            pawns[turn] = square;
            State { turn: turn_then, pawns }
        };
        for from in (near & open[turn]) - other.into() {
            let earlier = with_pawn(turn, from);
            if table.won.contains(earlier) || table.lost.contains(earlier) {
                continue;
            }
            let moves = moves(grid, from, other);
            let loses = |to| table.won.contains(with_pawn(state.turn, to));
            if moves.contains(to) && table.lost.contains(state) {
                table.won.insert(earlier);
                solved.push(earlier);
            } else if !holding.contains(earlier) && moves.iter().all(loses) {
                table.lost.insert(earlier);
                solved.push(earlier);
            }
        }
    }
    table
}

/// Where a pawn can move.
fn moves(grid: &Grid, from: Square, other: Square) -> SquareSet {
    let steps = grid.neighbours(from.into());
    if !steps.contains(other) {
        return steps;
    }
    let towards = Direction::ALL.into_iter().find(|&way| grid.step(from, way) == Some(other));
    let behind = towards.and_then(|way| grid.step(other, way));
    let jumps = behind.map_or(grid.neighbours(other.into()), SquareSet::from);
    (steps | jumps) - other.into() - from.into()
}
