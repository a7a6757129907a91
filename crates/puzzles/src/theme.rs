use std::fmt;

use quoridor_rules::{Move, Position};

use crate::tactics::{is_jump, opponent, worst_route};

/// What a puzzle's solution is about. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// The only wall that holds the opponent up for long enough.
    Block,
    /// A wall that above all keeps the opponent's walls off the solver's own route.
    Guard,
    /// The solver's pawn jumps, at once or after preparing for it.
    Jump,
    /// A move that gains no step, so that the opponent has to move first.
    Wait,
    /// The pawn takes a longer way, since the shortest can be cut.
    Detour,
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] = &[Self::Block, Self::Guard, Self::Jump, Self::Wait, Self::Detour];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Block => "block",
            Self::Guard => "guard",
            Self::Jump => "jump",
            Self::Wait => "wait",
            Self::Detour => "detour",
        }
    }

    /// The theme of that [name](Self::name), in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|theme| theme.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn of(position: &Position, solution: &[Move]) -> Self {
        let other = opponent(position);
        let threat = worst_route(&position.with_turn(other));
        let can_be_walled = threat > position.steps_to_go(position.turn());
        let is_wall = matches!(solution[0], Move::Wall(_));
        let after = position.after(solution[0]);
        let delay = after.steps_to_go(other) - position.steps_to_go(other);
        let safety = threat.saturating_sub(worst_route(&after));
        if is_wall && can_be_walled && (delay == 0 || safety > delay) {
            Self::Guard
        } else if solver_jumps(*position, solution) {
            Self::Jump
        } else if delay > 0 {
            Self::Block
        } else if !can_be_walled {
            Self::Wait
        } else {
            Self::Detour
        }
    }

    /// The idea, as a sentence for whoever has seen the solution.
    pub fn lesson(self) -> &'static str {
        match self {
            Self::Block => "Only that wall holds the other pawn up for long enough.",
            Self::Guard => "That wall guards your own route.",
            Self::Jump => "The jump decides it.",
            Self::Wait => "A waiting move: the other pawn has to go first.",
            Self::Detour => "The shortest way could be cut.",
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

fn solver_jumps(mut position: Position, solution: &[Move]) -> bool {
    let solver = position.turn();
    solution.iter().any(|&mv| {
        let jumps = position.turn() == solver && is_jump(&position, mv);
        position.play_unchecked(mv);
        jumps
    })
}
