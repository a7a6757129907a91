//! Sets, checked against the standard library's.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use quoridor_pathfinding::{Grid, Size, Wall, WallSet};

fn walls() -> impl Strategy<Value = BTreeSet<Wall>> {
    let all: Vec<_> = Grid::new(Size::STANDARD).slots().iter().collect();
    prop::collection::btree_set(select(all), 0..60)
}

proptest! {
    #[test]
    fn operators_agree(a in walls(), b in walls()) {
        let [x, y] = [&a, &b].map(|walls| walls.iter().copied().collect::<WallSet>());
        for (found, expected) in [(x | y, &a | &b), (x & y, &a & &b), (x - y, &a - &b)] {
            prop_assert_eq!((found.len(), found.is_empty()), (expected.len(), expected.is_empty()));
            prop_assert_eq!(found.iter().collect::<BTreeSet<_>>(), expected);
        }
    }

    #[test]
    fn skipping_agrees_with_stepping(walls in walls()) {
        let set: WallSet = walls.into_iter().collect();
        let members: Vec<_> = set.iter().collect();
        for n in 0..=members.len() {
            let (mut iter, rest) = (set.iter(), members.get(n + 1..).unwrap_or_default());
            prop_assert_eq!(iter.nth(n), members.get(n).copied());
            prop_assert_eq!(iter.len(), rest.len());
            prop_assert_eq!(iter.collect::<Vec<_>>(), rest);
        }
    }
}
