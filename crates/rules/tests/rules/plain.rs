//! The rules as one would explain them, with lists and loops, to check the fast ones against.

use std::collections::{BTreeSet, VecDeque};

type Cell = (i32, i32);

const STEPS: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Wall {
    at: Cell,
    horizontal: bool,
}

impl Wall {
    /// The two pairs of squares that the wall parts.
    fn parts(self) -> [[Cell; 2]; 2] {
        let (x, y) = self.at;
        if self.horizontal {
            [[(x, y), (x, y + 1)], [(x + 1, y), (x + 1, y + 1)]]
        } else {
            [[(x, y), (x + 1, y)], [(x, y + 1), (x + 1, y + 1)]]
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Plain {
    size: i32,
    pawns: Vec<Cell>,
    pub(crate) in_hand: Vec<u8>,
    walls: Vec<Wall>,
    pub(crate) turn: usize,
}

fn name((x, y): Cell) -> String {
    format!("{}{}", char::from(b'a' + x as u8), y + 1)
}

impl Plain {
    pub(crate) fn new(size: u8, players: usize, walls: u8, turn: usize) -> Self {
        let (size, middle) = (i32::from(size), i32::from(size / 2));
        let mut pawns = vec![(middle, 0), (0, middle), (middle, size - 1), (size - 1, middle)];
        if players == 2 {
            pawns = vec![pawns[0], pawns[2]];
        }
        Self { size, pawns, in_hand: vec![walls; players], walls: Vec::new(), turn }
    }

    fn is_home(&self, player: usize, (x, y): Cell) -> bool {
        let last = self.size - 1;
        [y == last, x == last, y == 0, x == 0][player * 4 / self.pawns.len()]
    }

    pub(crate) fn winner(&self) -> Option<usize> {
        (0..self.pawns.len()).find(|&player| self.is_home(player, self.pawns[player]))
    }

    fn step(&self, from: Cell, by: Cell) -> Option<Cell> {
        let to = (from.0 + by.0, from.1 + by.1);
        let on_board = (0..self.size).contains(&to.0) && (0..self.size).contains(&to.1);
        let pair = [from.min(to), from.max(to)];
        (on_board && !self.walls.iter().any(|wall| wall.parts().contains(&pair))).then_some(to)
    }

    pub(crate) fn steps_to_go(&self, player: usize) -> Option<u8> {
        let mut seen = [[false; 9]; 9];
        let mut queue = VecDeque::from([(self.pawns[player], 0)]);
        while let Some((cell, steps)) = queue.pop_front() {
            if self.is_home(player, cell) {
                return Some(steps);
            }
            if !std::mem::replace(&mut seen[cell.0 as usize][cell.1 as usize], true) {
                queue
                    .extend(STEPS.iter().filter_map(|&by| Some((self.step(cell, by)?, steps + 1))));
            }
        }
        None
    }

    fn pawn_moves(&self) -> Vec<Cell> {
        let free = |cell: &Cell| !self.pawns.contains(cell);
        let mut moves = Vec::new();
        for by in STEPS {
            let Some(next) = self.step(self.pawns[self.turn], by) else { continue };
            if free(&next) {
                moves.push(next);
            } else if let Some(behind) = self.step(next, by).filter(free) {
                moves.push(behind);
            } else {
                let sides = [(by.1, by.0), (-by.1, -by.0)];
                moves.extend(sides.iter().filter_map(|&side| self.step(next, side)).filter(free));
            }
        }
        moves
    }

    fn allows(&self, wall: Wall) -> bool {
        let clashes = |other: &Wall| {
            other.at == wall.at || other.parts().iter().any(|pair| wall.parts().contains(pair))
        };
        let mut after = self.clone();
        after.walls.push(wall);
        self.in_hand[self.turn] > 0
            && !self.walls.iter().any(clashes)
            && (0..self.pawns.len()).all(|player| after.steps_to_go(player).is_some())
    }

    pub(crate) fn moves(&self) -> BTreeSet<String> {
        if self.winner().is_some() {
            return BTreeSet::new();
        }
        let mut moves: BTreeSet<_> = self.pawn_moves().into_iter().map(name).collect();
        for at in (0..self.size - 1).flat_map(|x| (0..self.size - 1).map(move |y| (x, y))) {
            for (horizontal, letter) in [(true, 'h'), (false, 'v')] {
                if self.allows(Wall { at, horizontal }) {
                    moves.insert(format!("{}{letter}", name(at)));
                }
            }
        }
        if moves.is_empty() {
            moves.insert("pass".to_owned());
        }
        moves
    }

    pub(crate) fn play(&mut self, mv: &str) {
        let cell = |file: u8, rank: u8| (i32::from(file - b'a'), i32::from(rank - b'1'));
        match *mv.as_bytes() {
            [file, rank] => self.pawns[self.turn] = cell(file, rank),
            [file, rank, way] => {
                self.walls.push(Wall { at: cell(file, rank), horizontal: way == b'h' });
                self.in_hand[self.turn] -= 1;
            }
            _ => assert_eq!(mv, "pass"),
        }
        self.turn = (self.turn + 1) % self.pawns.len();
    }
}
