//! Games that the referee ends early, and the scores that it keeps.

use std::fs;

use quoridor_bot_api::{Bot, BotError, Context, Registry, Report};
use quoridor_rules::{Move, Setup};
use quoridor_sim::{Book, Simulation, merge};

use crate::{assert_refused, run_and_keep, timeless};

/// Steps to and fro along its rank, and gives the ply as its score.
struct Shuffler;

impl Bot for Shuffler {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        let pawn = position.pawn(position.turn());
        let mut steps = position.pawn_moves().into_iter();
        let step = steps.find(|to| to.rank() == pawn.rank() && to.file() / 2 == pawn.file() / 2);
        let ply = context.game().moves().len() as i32;
        Ok(Report::new(Move::Pawn(step.unwrap())).with_score(ply))
    }
}

fn registry() -> Registry {
    let mut registry = crate::registry();
    registry.register("shuffler", |_| Ok(Box::new(Shuffler)));
    registry
}

#[test]
fn a_game_ends_at_its_first_decided_position() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let run = Simulation::new(&registry, ["blocker", "sloppy:every=3"]).with_games(60);
    let run = run.with_settings(|it| it.walls = 2);
    let (_, whole_games) = run_and_keep(&run);
    let run = run.with_settings(|it| it.adjudicate = true).with_folder(folder.path());
    let (report, games) = run_and_keep(&run);

    for (game, whole) in games.iter().zip(whole_games) {
        let mut positions = whole.game().positions().enumerate().skip(whole.opening_plies());
        let decided = positions.find_map(|(ply, position)| Some((ply, Some(position.decided()?))));
        let (plies, winner) = decided.unwrap_or((whole.game().moves().len(), whole.winner()));
        assert_eq!((game.game(), game.winner()), (&whole.game().truncated(plies), winner));
        assert_eq!(game.is_adjudicated(), decided.is_some());
    }
    assert!((30..=60).contains(&report.adjudicated), "{report}");
    assert_eq!(timeless(&merge(&[folder.path()]).unwrap()), timeless(&report));
}

#[test]
fn a_race_goes_to_who_wins_it_and_not_to_who_leads() {
    let registry = registry();
    // Both have eight steps to go, but the mover is jumped on the way.
    let book = Book::parse("book", "/ / e1 e9 / 0 0 / 1", Setup::STANDARD).unwrap();
    let run = Simulation::new(&registry, ["shuffler"; 2])
        .with_settings(|it| it.set_book(book))
        .with_settings(|it| it.adjudicate = true);
    let game = run.replay(1).unwrap().unwrap();
    assert_eq!((game.game().moves().len(), game.winner().unwrap().number()), (0, 2));
}

#[test]
fn a_game_that_only_repeats_is_unfinished_at_the_third_time() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let run = Simulation::new(&registry, ["shuffler"; 2])
        .with_settings(|it| it.opening_plies = 0)
        .with_settings(|it| it.adjudicate = true);
    let report = run.with_games(2).with_folder(folder.path()).run().unwrap();
    assert_eq!((report.unfinished, report.adjudicated, report.plies), (2, 2, 16));
    assert_eq!(timeless(&merge(&[folder.path()]).unwrap()), timeless(&report));

    let path = folder.path().join("games.jsonl");
    let claimed = fs::read_to_string(&path).unwrap().replacen("\"winner\":null", "\"winner\":1", 1);
    fs::write(path, claimed).unwrap();
    assert_refused(merge(&[folder.path()]), "line 1: its moves, seats and result do not agree");
}

#[test]
fn each_ply_has_a_score_or_none() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let book = Book::parse("book", "f1 d9", Setup::STANDARD).unwrap();
    let run = Simulation::new(&registry, ["shuffler", "runner"])
        .with_settings(|it| it.set_book(book))
        .with_games(2);
    let (plain, games) = run_and_keep(&run);
    assert_eq!(games[0].scores(), None);
    assert!(!games[0].to_json(&plain.bots).contains("scores"));

    let run = run.with_settings(|it| it.scores = true).with_folder(folder.path());
    let (report, games) = run_and_keep(&run);
    let scores = games[0].scores().unwrap();
    assert_eq!(scores[..6], [None, None, Some(2), None, Some(4), None]);
    assert_eq!((scores.len(), report.digest), (games[0].game().moves().len(), plain.digest));
    assert!(games[0].to_json(&report.bots).contains("\"scores\":[null,null,2,null,4,"));
    let (_, resumed) = run_and_keep(&run);
    assert_eq!(resumed[0].scores(), Some(scores));
}
