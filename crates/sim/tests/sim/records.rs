//! A run's folder holds its games as records.

use std::fs::{self, File};

use quoridor_bot_api::{Bot, BotError, Context, Registry, Report, Stop};
use quoridor_records::{ReadOptions, Reader};
use quoridor_rules::{PlayerCount, Setup, Size};
use quoridor_sim::{Settings, Simulation};

/// Walks at random, and now and then gives up.
struct Fickle;

impl Bot for Fickle {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let (moves, gives_up) = (context.position().legal_moves(), context.random().one_in(60));
        let mv = context.random().pick(moves).filter(|_| !gives_up);
        mv.map(Report::new).ok_or_else(|| BotError::Failed("\"bored\"\n".into()))
    }
}

#[test]
fn a_resumed_run_has_each_game_once_as_it_was_played() {
    let mut registry = Registry::new();
    let names = ["a", "b", "c", "d"];
    for name in names {
        registry.register(name, |_| Ok(Box::new(Fickle)));
    }
    let folder = tempfile::tempdir().unwrap();
    let setup = Setup::new(Size::new(5).unwrap(), PlayerCount::Four);
    let run =
        Simulation::of(&registry, Settings::new(names, setup)).with_games(200).with_threads(1);
    let (run, stop, mut games) = (run.with_folder(folder.path()), Stop::new(), Vec::new());
    run.clone().with_stop(stop.clone()).run_with(|_| stop.raise()).unwrap();
    run.run_with(|progress| games.extend_from_slice(progress.round)).unwrap();

    let path = folder.path().join("games.txt");
    let reader = Reader::new(File::open(&path).unwrap(), ReadOptions::new());
    let records: Vec<_> = reader.map(Result::unwrap).collect();
    assert_eq!((records.len(), games.len()), (200, 200));
    for (record, played) in records.iter().zip(&games) {
        assert_eq!((record.game(), record.winner()), (played.game(), played.winner()));
        assert_eq!(record.player(setup.first()), Some(names[played.seats()[0]]));
        assert_eq!(record.opening_plies(), played.opening_plies());
        assert_eq!(record.tag("Forfeit").is_some(), played.forfeit().is_some());
    }

    let text = fs::read(&path).unwrap();
    fs::write(folder.path().join("games.jsonl"), "damaged\n").unwrap();
    assert!(run.run().is_err());
    assert_eq!(fs::read(&path).unwrap(), text);
}
