//! Tells which walls would close a runner's route, by masks alone.
//!
//! Each runner keeps a path to its goal side that crosses no wall. Walls and the three
//! other sides of the board form groups. A new wall can shut the runner in only by closing a loop,
//! that is by touching one group twice. No older wall crosses the path, so the loop parts the
//! path's two ends exactly when the new stretch of it crosses the path an odd number of times.
//!
//! Only that parity matters, so a path is a set of steps under exclusive or, and need not be
//! short or even in one piece. When the runner steps, the step is added. When a wall falls across
//! the path, the path is led around the group at that end of the wall.

use crate::Orientation::{self, Horizontal, Vertical};
use crate::crossings::{self, back, forward};
use crate::{Direction, Size, Square, Wall};

/// The border as one runner meets it. Its goal side is no obstacle, and belongs to no group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Border {
    /// For each orientation, the centres of walls whose first or second end is on a closed side.
    ends: [[u64; 2]; 2],
}

impl Border {
    const fn new(size: Size, goal: Direction) -> Self {
        const fn closed(size: Size, side: Direction, goal: Direction) -> u64 {
            if side as u8 == goal as u8 { 0 } else { crossings::rim(size, side) }
        }
        let horizontal = [closed(size, Direction::West, goal), closed(size, Direction::East, goal)];
        let vertical = [closed(size, Direction::South, goal), closed(size, Direction::North, goal)];
        Self { ends: [horizontal, vertical] }
    }

    #[inline]
    pub(crate) fn of(size: Size, goal: Direction) -> &'static Self {
        static ALL: [[Border; 4]; 4] = {
            let mut all = [[Border { ends: [[0; 2]; 2] }; 4]; 4];
            let mut i = 0;
            while i < 16 {
                all[i / 4][i % 4] = Border::new(Size::ALL[i / 4], Direction::ALL[i % 4]);
                i += 1;
            }
            all
        };
        &ALL[size.index()][goal as usize]
    }
}

/// The centres of the walls, all lying one way, that would touch one group of walls twice.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loops {
    /// With the centre and the second end. Moved forward, this is the first end and the centre.
    half: u64,
    /// With both ends.
    whole: u64,
}

impl Loops {
    /// Notes that these crossings are now one group.
    #[inline]
    pub(crate) const fn join(&mut self, group: u64, along: Orientation) {
        self.half |= group & back(group, along);
        self.whole |= forward(group, along) & back(group, along);
    }
}

/// The walls that one runner's path crosses an odd number of times, and the walls that are joined to its border.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PathParity {
    /// For each orientation, the centres of walls whose first or second half it crosses.
    crosses: [[u64; 2]; 2],
    /// The crossings that walls join to a closed side.
    anchored: u64,
}

impl PathParity {
    /// Adds one step to the path, or takes it away if it is there.
    #[inline]
    pub(crate) fn toggle(&mut self, from: Square, direction: Direction) {
        let (along, [first, second]) = crossings::blocking(from, direction);
        self.crosses[along as usize][0] ^= first;
        self.crosses[along as usize][1] ^= second;
    }

    /// The centres of walls whose first or second end would be in the border's group.
    #[inline]
    const fn anchored_ends(&self, border: &Border, along: Orientation) -> [u64; 2] {
        let [first, second] = border.ends[along as usize];
        [first | forward(self.anchored, along), second | back(self.anchored, along)]
    }

    /// The centres of the walls, lying that way, that would part the path's ends.
    #[inline]
    pub(crate) const fn closing(&self, loops: Loops, border: &Border, along: Orientation) -> u64 {
        let [first_end, second_end] = self.anchored_ends(border, along);
        let [first, second] = self.crosses[along as usize];
        first & (forward(loops.half, along) | first_end & self.anchored)
            | second & (loops.half | second_end & self.anchored)
            | (first ^ second) & (loops.whole | first_end & second_end)
    }

    /// Whether the wall would lie across the path.
    #[inline]
    pub(crate) const fn is_cut_by(&self, wall: Wall) -> bool {
        let [first, second] = self.crosses[wall.orientation() as usize];
        (first | second) & wall.centre() != 0
    }

    /// Leads the path off a new wall, given the groups that its two ends touch.
    #[inline]
    pub(crate) fn avoid(&mut self, wall: Wall, groups: [u64; 2], border: &Border, size: Size) {
        let along = wall.orientation();
        let anchored = self.anchored_ends(border, along);
        for end in 0..2 {
            if self.crosses[along as usize][end] & wall.centre() != 0 {
                // Going around the border's group is going around everything else.
                let on_border = anchored[end] & wall.centre() != 0;
                let rest = crossings::all(size) & !self.anchored;
                self.encircle(if on_border { rest } else { groups[end] });
            }
        }
    }

    /// Adds a loop around these crossings.
    #[inline]
    fn encircle(&mut self, inside: u64) {
        for along in [Horizontal, Vertical] {
            self.crosses[along as usize][0] ^= inside ^ forward(inside, along);
            self.crosses[along as usize][1] ^= inside ^ back(inside, along);
        }
    }

    /// Notes that a new wall has made these crossings one group.
    #[inline]
    pub(crate) const fn join(&mut self, wall: Wall, group: u64, border: &Border) {
        let [first, second] = border.ends[wall.orientation() as usize];
        if group & self.anchored | wall.centre() & (first | second) != 0 {
            self.anchored |= group;
        }
    }
}
