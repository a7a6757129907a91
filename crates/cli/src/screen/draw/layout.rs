//! Where a frame has put the things that take clicks.

use quoridor_controls::Action;
use ratatui::layout::{Position, Rect};

use crate::screen::board::Geometry;

/// What a frame has put where.
#[derive(Default)]
pub(in crate::screen) struct Layout {
    pub(super) targets: Vec<Target>,
    /// The board, if it takes clicks.
    pub(in crate::screen) board: Option<Geometry>,
    pub(in crate::screen) max_scroll: u16,
    pub(in crate::screen) is_too_small: bool,
}

/// Cells that can be clicked, with the actions of a click and of a hover.
#[derive(Clone, Copy)]
pub(in crate::screen) struct Target {
    pub(super) area: Rect,
    pub(in crate::screen) press: Action,
    pub(in crate::screen) hover: Option<Action>,
}

impl Layout {
    /// The target under that cell. Where several overlap, it is the one that was drawn last.
    pub(in crate::screen) fn target_at(&self, cell: Position) -> Option<Target> {
        self.targets.iter().rev().find(|target| target.area.contains(cell)).copied()
    }
}
