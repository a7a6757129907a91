//! From a strength in Elo to the settings that give it.
//!
//! The *rungs* are settings from the weakest to the strongest. `cargo xtask calibrate` measures the
//! Elo of each, and writes them to `rival.txt`. A strength between two rungs gets settings between
//! theirs.

/// The Elo of each rung, a line each.
const MEASURED: &str = include_str!("../../rival.txt");

pub(crate) const RUNGS: [Skill; 15] = [
    Skill::new(1000, 150, 500, 100).beginner(300, 1000, 0).with_sidesteps(150),
    Skill::new(1000, 150, 500, 100).beginner(300, 700, 0),
    Skill::new(950, 150, 500, 100).beginner(200, 400, 0),
    Skill::new(900, 150, 500, 100).beginner(125, 200, 300),
    Skill::new(800, 150, 500, 100).beginner(125, 50, 800),
    Skill::new(600, 150, 500, 100),
    Skill::new(370, 130, 400, 100),
    Skill::new(200, 100, 280, 100).with_surprises(100),
    Skill::new(80, 75, 160, 140).with_surprises(300),
    Skill::new(45, 60, 105, 200).with_surprises(300),
    Skill::new(20, 50, 70, 300).with_surprises(300),
    Skill::new(0, 30, 25, 700).with_surprises(300),
    Skill::new(0, 15, 5, 2200).with_surprises(250),
    Skill::new(0, 10, 0, 8000).with_surprises(200),
    Skill::new(0, 4, 0, 140_000).with_surprises(50),
];

/// How well the rival plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Skill {
    /// Of a thousand moves, how many it makes without a search.
    pub(super) haste: u32,
    /// Of a thousand such moves, how many are a wall, while the opponent is far from home.
    pub(super) walls: u32,
    /// Of a thousand such moves, how many are made by eye, without counting steps.
    pub(super) carelessness: u32,
    /// Of a thousand steps by eye, how many may go sideways as well as forwards.
    pub(super) sidesteps: u32,
    /// Of a thousand moves at which the opponent has begun to build, how many it thinks hard about.
    pub(super) alertness: u32,
    /// Of a thousand moves of the opening, how many are any playable move.
    pub(super) surprises: u32,
    /// The most by which it misjudges a score.
    pub(super) error: i32,
    /// What it takes off the score of a move whose purpose is not plain. From twice `error` up, it
    /// makes no such move.
    pub(super) distrust: i32,
    /// A search begins no deeper iteration after this many nodes.
    pub(super) nodes: u64,
}

impl Skill {
    const fn new(haste: u32, error: i32, distrust: i32, nodes: u64) -> Self {
        Self {
            haste,
            walls: 125,
            carelessness: 0,
            sidesteps: 0,
            alertness: 1000,
            surprises: 0,
            error,
            distrust,
            nodes,
        }
    }

    const fn beginner(self, walls: u32, carelessness: u32, alertness: u32) -> Self {
        Self { walls, carelessness, alertness, ..self }
    }

    const fn with_sidesteps(self, sidesteps: u32) -> Self {
        Self { sidesteps, ..self }
    }

    const fn with_surprises(self, surprises: u32) -> Self {
        Self { surprises, ..self }
    }

    pub(super) fn of_elo(elo: u32) -> Self {
        let (elo, measured) = (i64::from(elo), measured());
        let above = measured.partition_point(|&rung| rung < elo).clamp(1, RUNGS.len() - 1);
        let span = measured[above] - measured[above - 1];
        let climbed = (elo - measured[above - 1]).clamp(0, span);
        let between = |low: i64, high: i64| low + (high - low) * climbed / span;
        // Strength grows with the logarithm of the nodes, to which their fourth root is close.
        let root = |nodes: u64| (nodes << 32).isqrt().isqrt() as i64;
        let (low, high) = (RUNGS[above - 1], RUNGS[above]);
        let share = |of: fn(&Self) -> u32| between(of(&low).into(), of(&high).into()) as u32;
        Self {
            haste: share(|it| it.haste),
            walls: share(|it| it.walls),
            carelessness: share(|it| it.carelessness),
            sidesteps: share(|it| it.sidesteps),
            alertness: share(|it| it.alertness),
            surprises: share(|it| it.surprises),
            error: between(low.error.into(), high.error.into()) as i32,
            distrust: between(low.distrust.into(), high.distrust.into()) as i32,
            nodes: (between(root(low.nodes), root(high.nodes)) as u64).pow(4) >> 32,
        }
    }
}

pub(crate) fn measured() -> Vec<i64> {
    MEASURED.lines().map(|line| line.parse().expect("rival.txt holds numbers")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rival;

    #[test]
    fn the_measured_rungs_rise_and_cover_the_whole_range() {
        let measured = measured();
        assert_eq!(measured.len(), RUNGS.len());
        assert!(measured.is_sorted_by(|low, high| low < high), "{measured:?}");
        assert!(measured[0] <= i64::from(*Rival::ELO.start()), "{measured:?}");
        assert!(measured[RUNGS.len() - 1] >= i64::from(*Rival::ELO.end()), "{measured:?}");
    }

    #[test]
    fn more_elo_never_gives_less_skill() {
        let skills: Vec<_> = Rival::ELO.step_by(10).map(Skill::of_elo).collect();
        for pair in skills.windows(2) {
            let (low, high) = (pair[0], pair[1]);
            assert!(low != high && low.haste >= high.haste && low.error >= high.error, "{pair:?}");
            assert!(low.nodes <= high.nodes, "{pair:?}");
        }
    }
}
