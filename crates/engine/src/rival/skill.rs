//! From a strength in Elo to the settings that give it.
//!
//! The *rungs* are settings from the weakest to the strongest. `cargo xtask calibrate` measures the
//! Elo of each, and writes them to `rival.txt`. A strength between two rungs gets settings between
//! theirs.

/// The Elo of each rung, a line each.
const MEASURED: &str = include_str!("../../rival.txt");

pub(crate) const RUNGS: [Skill; 15] = [
    Skill::new(1000, 150, 500, 100).with_hasty_walls(0, 540),
    Skill::new(1000, 150, 500, 100).with_hasty_walls(0, 420),
    Skill::new(950, 150, 500, 100).with_hasty_walls(90, 190),
    Skill::new(850, 150, 500, 100),
    Skill::new(700, 150, 500, 100),
    Skill::new(540, 150, 500, 100),
    Skill::new(370, 130, 400, 100),
    Skill::new(200, 100, 280, 100),
    Skill::new(80, 75, 160, 140),
    Skill::new(45, 60, 105, 200),
    Skill::new(20, 50, 70, 300),
    Skill::new(0, 30, 25, 700),
    Skill::new(0, 15, 5, 2200),
    Skill::new(0, 10, 0, 8000),
    Skill::new(0, 6, 0, 32_000),
];

/// How well the rival plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Skill {
    /// Of a thousand moves, how many it makes without a search.
    pub(super) haste: u32,
    /// Of a thousand such moves, how many are a wall that holds the opponent up more than itself.
    pub(super) good_walls: u32,
    /// Of a thousand such moves, how many are a wall that holds both up alike, and wastes a turn.
    pub(super) idle_walls: u32,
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
        Self { haste, good_walls: 125, idle_walls: 0, error, distrust, nodes }
    }

    const fn with_hasty_walls(self, good_walls: u32, idle_walls: u32) -> Self {
        Self { good_walls, idle_walls, ..self }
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
        Self {
            haste: between(low.haste.into(), high.haste.into()) as u32,
            good_walls: between(low.good_walls.into(), high.good_walls.into()) as u32,
            idle_walls: between(low.idle_walls.into(), high.idle_walls.into()) as u32,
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
