use quoridor_bot_api::{Bot, BotError, Context, Registry, Report};
use quoridor_rules::{Player, PlayerCount, Setup, Size};
use quoridor_sim::{Settings, Simulation, merge};

use crate::{run_and_keep, timeless};

/// A runner that breaks now and then, and stays broken.
struct Fragile {
    runner: Box<dyn Bot>,
    fault: String,
    is_broken: bool,
}

impl Bot for Fragile {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        self.is_broken |= context.random().one_in(20);
        match (self.is_broken, self.fault.as_str()) {
            (false, _) => self.runner.choose(context),
            (true, "panic") => panic!("out of {}", self.fault.len()),
            (true, "illegal") => Ok(Report::new("pass".parse().unwrap())),
            (true, _) => Err(BotError::Failed("it hung".into())),
        }
    }

    fn new_game(&mut self, _: u64) -> Result<(), BotError> {
        assert!(self.fault != "asleep", "not awake");
        Ok(())
    }
}

pub(crate) fn registry() -> Registry {
    let mut registry = crate::registry();
    registry.register("fragile", |options| {
        let (runner, fault) = (crate::registry().create("runner")?, options.take_text().into());
        Ok(Box::new(Fragile { runner, fault, is_broken: false }))
    });
    registry
}

#[test]
fn a_fault_loses_that_game_only() {
    let registry = registry();
    for (bot, words) in [
        ("fragile:panic", "panicked: out of 5"),
        ("fragile:illegal", "played the illegal pass"),
        ("fragile:error", "failed: it hung"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let run =
            Simulation::new(&registry, ["runner", bot]).with_games(60).with_folder(folder.path());
        let (report, games) = run_and_keep(&run);
        assert!(report.complete && report.forfeits[0] == 0);
        assert!((5..40).contains(&report.forfeits[1]), "{report}");
        for game in games.iter().filter(|game| game.forfeit().is_some()) {
            assert_eq!(game.seats()[game.winner().unwrap().index()], 0);
        }
        let first = &report.first_forfeits[0];
        assert!(first.reason.contains(words) && report.to_string().contains(words), "{report}");
        assert_eq!(run.replay(first.game).unwrap().unwrap().forfeit(), Some(first));
        assert_eq!(timeless(&merge(&[folder.path()]).unwrap()), timeless(&report));
    }
}

#[test]
fn a_bot_that_cannot_begin_loses_at_any_table() {
    let registry = registry();
    let report = Simulation::of(
        &registry,
        Settings::new(
            ["runner", "fragile:asleep", "runner", "runner"],
            Setup::new(Size::STANDARD, PlayerCount::Four),
        ),
    )
    .with_games(12)
    .run()
    .unwrap();
    assert_eq!((report.wins[1], report.unfinished), (0, 0));
    assert_eq!((report.forfeits, report.first_forfeits.len()), (vec![0, 12, 0, 0], 10));
    assert_eq!(report.first_forfeits[0].reason, "before the game it panicked: not awake");
}

#[test]
fn a_forfeit_among_equals_goes_to_who_moves_sooner() {
    let registry = registry();
    let four = Setup::new(Size::STANDARD, PlayerCount::Four).with_first(Player::Three).unwrap();
    let bots = ["fragile:asleep", "runner", "runner", "runner"];
    let (_, games) = run_and_keep(
        &Simulation::of(&registry, Settings::new(bots, four))
            .with_settings(|it| it.opening_plies = 0)
            .with_games(4),
    );
    let winners: Vec<_> = games.iter().map(|game| game.winner().unwrap().number()).collect();
    assert_eq!(winners, [3, 3, 4, 3]);
}
