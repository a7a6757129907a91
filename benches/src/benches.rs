//! The benchmarks, run by `cargo xtask bench [FILTER]`.

mod bots;
mod rules;
mod saves;

use std::time::Duration;

use criterion::Criterion;
use quoridor_rules::Position;

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .sample_size(30)
        .configure_from_args();
    rules::bench(&mut criterion);
    bots::bench(&mut criterion);
    saves::bench(&mut criterion);
    criterion.final_summary();
}

/// An open board, a crowded one and one in between, from `fixtures/positions.txt`.
fn boards() -> [(&'static str, Position); 3] {
    ["start", "middle-game", "crowded"].map(|name| {
        let mut lines = include_str!("../../fixtures/positions.txt").lines();
        let text = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
        (name, text.expect("the position is listed").parse().expect("the position is valid"))
    })
}
