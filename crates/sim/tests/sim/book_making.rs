use std::collections::HashSet;

use quoridor_bot_api::{Bot, BotError, Context, Registry, Report};
use quoridor_rules::{Game, PlayerCount, Position, Setup, Size};
use quoridor_sim::{Book, BookGenerator, Error};

use crate::{assert_refused, forfeits};

/// The mover's lead in steps to go.
fn lead(position: &Position) -> i32 {
    let mover = position.turn();
    let opponent = mover.next(position.player_count());
    i32::from(position.steps_to_go(opponent)) - i32::from(position.steps_to_go(mover))
}

/// Scores a position by its lead, with a little noise. Only without a limit does it also see the
/// walls in hand.
struct Counter;

impl Bot for Counter {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        let mut score = 100 * lead(position) + context.random().below(70) as i32;
        if context.limits().nodes().is_none() && position.walls().iter().count() % 2 == 1 {
            score += 1000;
        }
        let mv = position.legal_moves().iter().next().ok_or(BotError::GameOver)?;
        Ok(Report::new(mv).with_score(score))
    }
}

fn registry() -> Registry {
    let mut registry = crate::registry();
    registry.register("counter", |_| Ok(Box::new(Counter)));
    registry
}

fn generator<'a>(registry: &'a Registry, judge: &'a str, count: usize) -> BookGenerator<'a> {
    BookGenerator { registry, judge, setup: Setup::STANDARD, count, seed: 1, threads: None }
}

fn make(generator: BookGenerator<'_>) -> Result<Book, Error> {
    generator.run(&mut |_| {})
}

fn board(size: u8, players: PlayerCount) -> Setup {
    Setup::new(Size::new(size).unwrap(), players)
}

#[test]
fn a_judge_keeps_what_both_its_looks_call_level() {
    let book = make(generator(&registry(), "counter", 300)).unwrap();
    let positions: HashSet<_> = book.openings().iter().map(Game::position).collect();
    assert_eq!(positions.len(), 300);
    for position in positions {
        assert!([-1, 0].contains(&lead(position)), "{position}");
        assert_eq!(position.walls().iter().count() % 2, 0, "{position}");
    }
}

#[test]
fn a_judge_without_scores_plays_the_openings_out() {
    let book = make(generator(&registry(), "sloppy:every=3", 10)).unwrap();
    let positions: HashSet<_> = book.openings().iter().map(Game::position).collect();
    assert_eq!(positions.len(), 10);
    let read_back = Book::parse("book", &book.to_string(), Setup::STANDARD).unwrap();
    assert_eq!(read_back.openings(), book.openings());
}

#[test]
fn the_seed_decides_the_book_and_the_threads_do_not() {
    let registry = registry();
    let make = |seed, threads| {
        let generator =
            BookGenerator { seed, threads: Some(threads), ..generator(&registry, "counter", 400) };
        let mut shown = Vec::new();
        let book = generator.run(&mut |game| shown.push(game.clone()));
        assert_eq!(book.unwrap().openings(), shown);
        shown
    };
    assert_eq!(make(1, 1), make(1, 3));
    assert_ne!(make(1, 1), make(2, 1));
}

#[test]
fn a_book_for_a_small_board_has_no_finished_game() {
    let (registry, setup) = (registry(), board(3, PlayerCount::Two));
    let book = make(BookGenerator { setup, ..generator(&registry, "counter", 5) });
    assert_eq!(Book::parse("book", &book.unwrap().to_string(), setup).unwrap().openings().len(), 5);
}

#[test]
fn what_cannot_be_made_is_refused() {
    let registry = registry();
    let usual = generator(&registry, "counter", 2000);
    for count in [0, 100_001] {
        assert_refused(make(BookGenerator { count, ..usual }), "1 to 100000 openings");
    }
    assert_refused(make(BookGenerator { threads: Some(0), ..usual }), "threads");
    assert_refused(
        make(BookGenerator { setup: board(9, PlayerCount::Four), ..usual }),
        "two players",
    );
    assert_refused(
        make(BookGenerator { setup: board(3, PlayerCount::Two), ..usual }),
        "finds only",
    );
    assert_refused(make(generator(&registry, "nobody", 1)), "no bot \"nobody\"");
    assert_refused(make(generator(&forfeits::registry(), "fragile:error", 50)), "cannot judge");
}
