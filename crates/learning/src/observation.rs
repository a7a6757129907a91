//! Positions as planes of numbers.

use quoridor_rules::{Grid, Move, Player, Position};

use crate::viewpoint::cell;
use crate::{Encoding, Error};

/// Walls in hand and distances are divided by this, which brings them near the other values.
const SCALE: f32 = 10.0;

impl Encoding {
    /// The planes, rows and columns of an observation: `[6, 9, 9]` in the standard game.
    pub const fn shape(&self) -> [usize; 3] {
        let planes_each = if self.has_distances() { 3 } else { 2 };
        let size = self.size().get() as usize;
        [planes_each * self.player_count().get() + 2, size, size]
    }

    /// The position as `viewer` sees it, plane by plane and row by row.
    ///
    /// # Errors
    /// If the position is of another board, or the viewer has no seat.
    pub fn observation(&self, position: &Position, viewer: Player) -> Result<Vec<f32>, Error> {
        self.check_board(position)?;
        if viewer.index() >= self.player_count().get() {
            return Err(Error::NoSuchPlayer(viewer));
        }
        Ok(self.observe([(position, viewer)].into_iter()))
    }

    /// For each number of an observation, where it is in that of the
    /// [mirrored](Position::mirrored) position.
    ///
    /// # Errors
    /// With four players.
    pub fn mirrored_cells(&self) -> Result<Vec<usize>, Error> {
        self.check_mirror()?;
        let (size, grid) = (self.size(), Grid::new(self.size()));
        let area = grid.squares().len();
        let mut mirrored: Vec<_> = (0..self.observation_len()).collect();
        let mut mirror = |plane: usize, mv: Move| {
            mirrored[plane * area + cell(mv, size)] = plane * area + cell(mv.mirrored(size), size);
        };
        let wall_planes = self.player_count().get()..self.player_count().get() + 2;
        for wall in grid.slots() {
            mirror(wall_planes.start, wall.into());
        }
        for plane in (0..self.shape()[0]).filter(|plane| !wall_planes.contains(plane)) {
            for square in grid.squares() {
                mirror(plane, square.into());
            }
        }
        Ok(mirrored)
    }

    const fn observation_len(&self) -> usize {
        let [planes, rows, columns] = self.shape();
        planes * rows * columns
    }

    /// Each position as its viewer sees it, one after another.
    pub(crate) fn observe<'a>(
        &self,
        views: impl ExactSizeIterator<Item = (&'a Position, Player)>,
    ) -> Vec<f32> {
        let len = self.observation_len();
        let mut cells = Vec::with_capacity(views.len() * len);
        for (position, viewer) in views {
            // Each is zeroed just before it is written, so that it passes through the cache once.
            let first = cells.len();
            cells.resize(first + len, 0.0);
            self.write_observation(position, viewer, &mut cells[first..]);
        }
        cells
    }

    /// Fills in an observation that is all zeros.
    #[inline]
    fn write_observation(&self, position: &Position, viewer: Player, cells: &mut [f32]) {
        let viewpoint = self.viewpoint(position, viewer);
        let (players, area) = (self.player_count().get(), usize::from(self.size().get()).pow(2));
        for wall in position.walls() {
            cells[players * area + viewpoint.cell(wall)] = 1.0;
        }
        let mut player = viewer;
        for place in 0..players {
            cells[place * area + viewpoint.cell(position.pawn(player))] = 1.0;

            let in_hand = f32::from(position.walls_left(player)) / SCALE;
            cells[(players + 2 + place) * area..][..area].fill(in_hand);

            if self.has_distances() {
                let plane = &mut cells[(2 * players + 2 + place) * area..][..area];
                for (ring, steps) in position.grid().rings(position.goal(player)).zip(0_u8..) {
                    for square in ring {
                        plane[viewpoint.cell(square)] = f32::from(steps) / SCALE;
                    }
                }
            }
            player = player.next(self.player_count());
        }
    }
}
