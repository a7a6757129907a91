//! Saving and loading a session, with an empty board and with a long game on it.

use criterion::Criterion;
use quoridor_persistence::{DiskStore, MemoryStore, Store};
use quoridor_records::Record;
use quoridor_rules::{Game, Player, PlayerCount};
use quoridor_session::{NewGame, Owner, Session};
use quoridor_sim::Simulation;

pub(crate) fn bench(criterion: &mut Criterion) {
    for (board, game) in [("start", Game::default()), ("crowded", long_game())] {
        let memory = MemoryStore::new();
        let folder = tempfile::tempdir().expect("a folder");
        let disk = DiskStore::open(folder.path()).expect("the folder is new");
        for (place, mut session) in [("memory", open(memory.clone())), ("disk", open(disk))] {
            let new_game = NewGame::between_people(PlayerCount::Two).with_game(game.clone());
            session.start(&new_game, 1).expect("the game starts");
            criterion.bench_function(&format!("save/{place}/{board}"), |bencher| {
                bencher.iter(|| session.replace(&new_game, 1));
            });
            assert!(session.save_error().is_none());
        }
        criterion.bench_function(&format!("load/{board}"), |bencher| {
            bencher.iter(|| open(memory.clone()).resumable().expect("a game").turn());
        });
    }
    for games in [10, 1000, 10_000] {
        bench_with_past_games(criterion, games);
    }
}

fn bench_with_past_games(criterion: &mut Criterion, count: usize) {
    let folder = tempfile::tempdir().expect("a folder");
    let mut session = open(DiskStore::open(folder.path()).expect("the folder is new"));
    let record = Record::new(long_game()).with_winner(Some(Player::One));
    let games = (0..count).map(|round| Ok(record.clone().with_tag("Round", &round.to_string())));
    assert_eq!(session.import(games, Owner::Anybody).added, count);
    let new_game = NewGame::between_people(PlayerCount::Two).with_game(long_game());
    criterion.bench_function(&format!("past-games/{count}/save"), |bencher| {
        // It writes the save as a move does, and can be repeated.
        bencher.iter(|| session.replace(&new_game, 1));
    });
    criterion.bench_function(&format!("past-games/{count}/list"), |bencher| {
        bencher.iter(|| session.past_games());
    });
}

fn open(store: impl Store + 'static) -> Session {
    Session::open(store, quoridor_bots::registry(), quoridor_bots::LEVELS).expect("the store opens")
}

/// A game of Hard against Medium, just before its last move.
fn long_game() -> Game {
    let registry = quoridor_bots::registry();
    let simulation = Simulation::new(&registry, ["hard", "medium"]);
    let played = simulation.replay(1).expect("the bots exist").expect("the game is played");
    played.game().truncated(played.game().moves().len() - 1)
}
