//! The network sees every position from one side: the mover runs north, and stands in the west half.

use quoridor_rules::{Move, Orientation, Player, PlayerCount, Position, Square, Wall};

/// The middle file.
const MIDDLE: u8 = 4;

/// For each viewpoint, the index of each square as it is seen.
static SQUARES: [[u8; Square::COUNT]; 4] = {
    let mut squares = [[0; Square::COUNT]; 4];
    let mut i = 0;
    while i < 4 * Square::COUNT {
        let (view, file, rank) = (i / Square::COUNT, i % 9, i / 9 % 9);
        let file = if view & 1 == 0 { file } else { 8 - file };
        let rank = if view & 2 == 0 { rank } else { 8 - rank };
        squares[view][i % Square::COUNT] = (9 * rank + file) as u8;
        i += 1;
    }
    squares
};

/// How the board is turned over.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint {
    reverses_files: bool,
    reverses_ranks: bool,
}

impl Viewpoint {
    #[inline]
    pub(crate) fn of(position: &Position) -> Self {
        let mover = position.turn();
        let files = [mover, mover.next(PlayerCount::Two)].map(|it| position.pawn(it).file());
        Self { reverses_files: files > [MIDDLE; 2], reverses_ranks: mover != Player::One }
    }

    /// Gives the index of each square as it is seen.
    #[inline]
    pub(crate) fn squares(self) -> impl Fn(Square) -> usize {
        let view = usize::from(self.reverses_files) + 2 * usize::from(self.reverses_ranks);
        let seen = &SQUARES[view];
        |square| seen[square.index()].into()
    }

    #[inline]
    pub(crate) const fn wall(self, wall: Wall) -> usize {
        const FILES: usize = Wall::new(7, 0, Orientation::Horizontal).unwrap().index();
        const RANKS: usize = Wall::new(0, 7, Orientation::Horizontal).unwrap().index();
        wall.index() ^ (FILES * self.reverses_files as usize + RANKS * self.reverses_ranks as usize)
    }

    /// The values of eight walls, from a list in the order in which the network sees the walls.
    /// Ranks are counted through both orientations, as the walls' indices are.
    #[inline]
    pub(crate) fn rank_of_walls(self, seen: &[i16], rank: usize) -> [i16; 8] {
        let mut values = seen.as_chunks::<8>().0[rank ^ (7 * usize::from(self.reverses_ranks))];
        if self.reverses_files {
            values.reverse();
        }
        values
    }

    /// How many files and ranks lie between two squares.
    #[inline]
    pub(crate) const fn offset(self, from: Square, to: Square) -> (i32, i32) {
        let files = to.file() as i32 - from.file() as i32;
        let ranks = to.rank() as i32 - from.rank() as i32;
        (
            if self.reverses_files { -files } else { files },
            if self.reverses_ranks { -ranks } else { ranks },
        )
    }

    /// The index of a wall among the 32 on the four by four crossings around a square.
    #[inline]
    pub(crate) const fn wall_near(self, square: Square, wall: Wall) -> usize {
        let file = (wall.file() + 2 - square.file()) as usize;
        let rank = (wall.rank() + 2 - square.rank()) as usize;
        let reversal = 3 * self.reverses_files as usize + 12 * self.reverses_ranks as usize;
        (16 * wall.orientation() as usize + 4 * rank + file) ^ reversal
    }

    /// The policy's output for the place of a move by the pawn on `from`.
    #[inline]
    pub(crate) const fn place(self, mv: Move, from: Square) -> usize {
        let to = match mv {
            Move::Wall(wall) => return self.wall(wall),
            Move::Pawn(to) => to,
            Move::Pass => return Wall::COUNT,
        };
        let way = match self.offset(from, to) {
            (0, -2) => 0,
            (files, -1) => 2 + files,
            (files @ ..0, 0) => 6 + files,
            (files, 0) => 5 + files,
            (files, 1) => 9 + files,
            _ => 11,
        };
        Wall::COUNT + way as usize
    }
}
