//! Clocks, limits, and what each bot has of its own.

use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::Duration;

use quoridor_bot_api::{Bot, BotError, Clock, Context, Limits, Registry, Report, Stop};
use quoridor_sim::{BotSettings, Simulation, merge};
use serde_json::json;

use crate::{assert_refused, run_and_keep, timeless};

const HOUR: Duration = Duration::from_secs(3600);

/// A runner that first does something with its context.
struct Observed<F> {
    runner: Box<dyn Bot>,
    first: F,
}

impl<F: Fn(&Context<'_>) + Send> Bot for Observed<F> {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        (self.first)(context);
        self.runner.choose(context)
    }
}

fn registry_with(first: impl Fn(&Context<'_>) + Clone + Send + Sync + 'static) -> Registry {
    let mut registry = crate::registry();
    registry.register("observed", move |_| {
        Ok(Box::new(Observed { runner: crate::registry().create("runner")?, first: first.clone() }))
    });
    registry
}

fn pair<'a>(registry: &'a Registry, bots: [&str; 2], limits: Limits) -> Simulation<'a> {
    Simulation::new(registry, bots)
        .with_settings(|it| it.set_limits(limits))
        .with_settings(|it| it.opening_plies = 0)
        .with_games(2)
        .with_threads(1)
}

/// The limits of each move of the first bot, in a pair of games.
fn limits_seen(shared: Limits, own: Limits) -> Vec<Limits> {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let registry = registry_with(move |context| log.lock().unwrap().push(context.limits()));
    let run = pair(&registry, ["observed", "runner"], shared);
    run.with_settings(|it| it.with[0] = BotSettings::new().with_limits(own)).run().unwrap();
    seen.lock().unwrap().clone()
}

fn think_until_stopped(context: &Context<'_>) {
    while !context.should_stop() {
        sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_bot_has_its_own_limit_of_a_kind_or_else_the_shared_one() {
    let shared = Limits::new().with_clock(Clock::new(HOUR, HOUR)).with_nodes(7).with_depth(3);
    let own = Limits::new().with_move_time(HOUR).with_nodes(70);
    assert_eq!(limits_seen(shared, own), [own.with_depth(3); 14]);
}

#[test]
fn a_clock_gains_its_increment_and_starts_again_with_each_game() {
    let clock = Limits::new().with_clock(Clock::new(10 * HOUR, HOUR));
    let seen = limits_seen(clock, Limits::new());
    let hours = |it: &Limits| it.clock().unwrap().remaining().div_duration_f64(HOUR).round() as u8;
    let expected: Vec<_> = (10..17).chain(10..17).collect();
    assert_eq!(seen.iter().map(hours).collect::<Vec<_>>(), expected);
    assert!(seen[1].clock().unwrap().remaining() < 11 * HOUR);
}

#[test]
fn a_fallen_flag_loses_even_for_a_bot_that_waits_to_be_stopped() {
    let (registry, folder) = (registry_with(think_until_stopped), tempfile::tempdir().unwrap());
    let short = Limits::new().with_clock(Clock::new(Duration::from_millis(5), HOUR));
    let run = pair(&registry, ["observed", "runner"], Limits::new()).with_folder(folder.path());
    let report =
        run.with_settings(|it| it.with[0] = BotSettings::new().with_limits(short)).run().unwrap();
    assert_eq!((&report.wins, &report.forfeits), (&vec![0, 2], &vec![2, 0]));
    assert!(report.first_forfeits[0].reason.contains("lost on time"), "{report}");
    assert!(!report.repeatable);
    assert_eq!(timeless(&merge(&[folder.path()]).unwrap()), timeless(&report));
}

#[test]
fn a_grace_keeps_the_flag_up() {
    let registry = registry_with(|_| sleep(Duration::from_millis(2)));
    let limits = Limits::new().with_clock(Clock::new(Duration::from_millis(1), Duration::ZERO));
    let run = Simulation::new(&registry, ["observed", "runner"])
        .with_settings(|it| it.set_limits(limits))
        .with_settings(|it| it.clock_grace_ms = 3_600_000);
    assert_eq!(run.with_games(2).run().unwrap().forfeits, [0, 0]);
}

#[test]
fn stopping_the_run_reaches_a_bot_with_a_clock() {
    let stop = Stop::new();
    let signal = stop.clone();
    let registry = registry_with(move |context| {
        signal.raise();
        think_until_stopped(context);
    });
    let limits = Limits::new().with_clock(Clock::new(HOUR, HOUR));
    let report = pair(&registry, ["observed", "runner"], limits).with_stop(stop).run().unwrap();
    assert_eq!((report.games, report.complete), (0, false));
}

#[test]
fn a_bot_that_oversteps_its_time_for_a_move_is_named() {
    let registry = registry_with(|_| sleep(Duration::from_millis(3)));
    let run = pair(&registry, ["observed", "runner"], Limits::new().with_move_time(HOUR));
    assert_eq!(run.run().unwrap().timing.oversteps, [0, 0]);

    let hurried = Limits::new().with_move_time(Duration::from_millis(1));
    let report =
        run.with_settings(|it| it.with[0] = BotSettings::new().with_limits(hurried)).run().unwrap();
    assert_eq!((&report.timing.oversteps, &report.forfeits), (&vec![2, 0], &vec![0, 0]));
    assert!(report.timing.mean_move_ms[0] > 2.9, "{report}");
    let text = report.to_string();
    assert!(text.contains("observed overstepped its 1 ms a move in 2 of its 2 games"), "{text}");
    assert!(text.contains("no fair result: observed overstepped"), "{text}");
}

#[test]
fn a_name_and_options_are_for_one_bot() {
    let (registry, folder) = (crate::registry(), tempfile::tempdir().unwrap());
    let own = BotSettings::new().with_name("drunk").with_option("every", "2");
    let run = Simulation::new(&registry, ["sloppy", "sloppy"]).with_settings(|it| it.with[1] = own);
    let (report, games) = run_and_keep(&run.with_games(20).with_folder(folder.path()));
    let spelled_out = Simulation::new(&registry, ["sloppy", "sloppy:every=2"]).with_games(20);
    assert_eq!(report.digest, spelled_out.run().unwrap().digest);
    assert_eq!(report.bots, ["sloppy", "drunk"]);
    assert!(report.to_string().contains("drunk: every=2"), "{report}");

    let first_line = games[0].to_json(&report.bots);
    let read = |file| std::fs::read_to_string(folder.path().join(file)).unwrap();
    assert!(read("games.jsonl").starts_with(&first_line));
    assert!(read("games.txt").contains("[Player2 \"drunk\"]"));
    assert_eq!(timeless(&merge(&[folder.path()]).unwrap()), timeless(&report));

    let plain = Simulation::new(&registry, ["sloppy", "sloppy"]).with_games(20);
    assert_refused(
        plain.with_folder(folder.path()).run(),
        "bot 2 with name=drunk option.every=2, not unset",
    );
}

#[test]
fn a_run_without_the_later_settings_does_not_mention_them() {
    let registry = crate::registry();
    let run = Simulation::new(&registry, ["runner", "runner"])
        .with_settings(|it| it.clock_grace_ms = 3_600_000)
        .with_settings(|it| it.with[0] = BotSettings::new());
    let expected = json!({
        "bots": ["runner", "runner"], "size": 9, "players": 2, "walls": 10, "first": 1,
        "games": 1000, "seed": 1, "opening_plies": 4, "book": null, "ms": null, "sprt": null,
    });
    assert_eq!(json!(run.settings().unwrap()), expected);
}

#[test]
fn senseless_limits_and_names_are_refused() {
    let registry = crate::registry();
    let (none, own) = (Limits::new(), BotSettings::new);
    let clock = |time| none.with_clock(Clock::new(time, Duration::ZERO));
    for (limits, words) in [
        (none.with_nodes(0), "at least 1 node"),
        (none.with_depth(0), "depth of at least 1"),
        (clock(Duration::ZERO), "at least 0.001 seconds"),
        (clock(Duration::MAX), "at most 1000000 seconds"),
        (clock(HOUR).with_move_time(HOUR), "not both"),
    ] {
        assert_refused(pair(&registry, ["runner"; 2], limits).run(), words);
        let run = pair(&registry, ["runner"; 2], none);
        assert_refused(run.with_settings(|it| it.with[1] = own().with_limits(limits)).run(), words);
    }
    for (bot, settings, words) in [
        (0, own().with_name(" "), "bot 1: a name has"),
        (0, own().with_name("a\x1b[2J"), "printable"),
        (0, own().with_name("x".repeat(101)), "1 to 100"),
        (1, own().with_option("speed", "2"), "no option \"speed\""),
    ] {
        let run = pair(&registry, ["runner"; 2], none);
        assert_refused(run.with_settings(|it| it.with[bot] = settings).run(), words);
    }
    let run = pair(&registry, ["runner"; 2], none);
    let surplus = run.with_settings(|it| it.with.push(own().with_name("third")));
    assert_refused(surplus.run(), "2 bots cannot have 3 settings");
}

#[test]
fn the_most_nodes_are_not_an_infinite_search() {
    let most = BotSettings::new().with_limits(Limits::new().with_nodes(u64::MAX));
    assert_ne!(most.limits(), Limits::infinite());
}
