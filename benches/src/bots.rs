//! Each level's move, and whole games through the simulator on one thread.

use criterion::{Criterion, SamplingMode, Throughput};
use quoridor_bot_api::{Context, Random};
use quoridor_rules::Game;
use quoridor_sim::Simulation;

const BOTS: &[&str] = &["easy", "medium", "hard", "expert:nodes=10000,hash=1"];

/// Nearly every line here ends in a close race, which should cost no more than other nodes.
const CLOSE_RACES: &str = "a2c2f2h3e5g5c6e6f8h8 / d2e2g3d4f4b5d7f7 / g2 b8 / 2 0 / 2";

/// Two bots, and enough games to hide the cost of starting a run.
const MATCHES: &[([&str; 2], u64)] = &[
    (["random", "random"], 200),
    (["easy", "easy"], 2000),
    (["medium", "medium"], 200),
    (["hard", "medium"], 20),
];

pub(crate) fn bench(criterion: &mut Criterion) {
    let registry = quoridor_bots::registry();
    let close_races = ("close races", CLOSE_RACES.parse().expect("a position"));
    for name in BOTS {
        for (board, position) in crate::boards().into_iter().chain([close_races]) {
            let game = Game::new(position);
            let mut random = Random::new(1);
            let mut bot = registry.create(name).expect("the bot exists");
            criterion.bench_function(&format!("move/{name}/{board}"), |bencher| {
                bencher.iter(|| {
                    bot.new_game(0).expect("a new game");
                    bot.choose(&mut Context::new(&game, &mut random)).expect("a move")
                });
            });
        }
    }

    let mut group = criterion.benchmark_group("games");
    group.sampling_mode(SamplingMode::Flat);
    for &(bots, games) in MATCHES {
        let run = Simulation::new(&registry, bots).with_games(games).with_threads(1);
        group.throughput(Throughput::Elements(games));
        group.bench_function(bots.join("-"), |bencher| {
            bencher.iter(|| run.run().expect("a report"));
        });
    }
    group.finish();
}
