//! Distances, legal moves, perft and races.

use std::hint::black_box;

use criterion::Criterion;
use quoridor_rules::{Player, Position, Race, perft};

pub(crate) fn bench(criterion: &mut Criterion) {
    on_each_board(criterion, "steps-to-go", |position| position.steps_to_go(Player::One));
    on_each_board(criterion, "route", |position| position.route(Player::One).cutting_walls());
    on_each_board(criterion, "distance-map", |it| it.grid().distances(it.goal(Player::One)));
    on_each_board(criterion, "legal-moves", Position::legal_moves);
    on_each_board(criterion, "perft-3", |position| perft(position, 3));
    on_each_board(criterion, "race", |position| Race::solve(position.grid()));
}

fn on_each_board<T>(criterion: &mut Criterion, name: &str, work: impl Fn(&Position) -> T) {
    for (board, position) in crate::boards() {
        criterion.bench_function(&format!("{name}/{board}"), |bencher| {
            bencher.iter(|| work(black_box(&position)));
        });
    }
}
