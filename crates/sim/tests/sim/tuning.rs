//! SPSA on a bot whose best options are known.

use std::fs;
use std::time::Duration;

use quoridor_bot_api::{
    Bot, BotError, Context, Limits, OptionError, OptionSpec, Registry, Report, Stop,
};
use quoridor_sim::{Parameter, Simulation, Tuning, TuningProgress};
use serde_json::json;

use crate::assert_refused;

/// A runner that wastes more moves the further its options are from the best ones.
struct Toy {
    runner: Box<dyn Bot>,
    best_a: f64,
    /// Declared, and best at `best_a`.
    a: i64,
    /// Taken only when the bot is made, and best at 0.25.
    b: f64,
}

impl Bot for Toy {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        if self.a == 13 {
            return Err(BotError::Failed("unlucky".into()));
        }
        let distance = ((self.a as f64 - self.best_a) / 100.0).hypot(self.b - 0.25);
        if context.random().below(1000) as f64 >= 600.0 * distance {
            return self.runner.choose(context);
        }
        let steps = context.position().pawn_moves();
        let step = context.random().pick(steps).ok_or(BotError::GameOver)?;
        Ok(Report::new(quoridor_rules::Move::Pawn(step)))
    }

    fn options(&self) -> Vec<OptionSpec> {
        vec![OptionSpec::integer("a", self.a, 0..=120)]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.a = OptionSpec::find(&self.options(), name)?.parse(value)?;
        Ok(())
    }
}

fn registry(best_a: f64) -> Registry {
    let (mut registry, yardsticks) = (Registry::new(), crate::registry());
    registry.register("toy", move |options| {
        let b = options.take("b")?.unwrap_or(0.25);
        Ok(Box::new(Toy { runner: yardsticks.create("runner")?, best_a, a: 0, b }))
    });
    registry
}

fn games(registry: &Registry, games: u64) -> Simulation<'_> {
    Simulation::new(registry, ["toy"; 2]).with_games(games)
}

fn tuning<'a>(games: Simulation<'a>, parameters: &[&str]) -> Tuning<'a> {
    Tuning::new(games, parameters.iter().map(|text| text.parse::<Parameter>().unwrap()))
}

const BOTH: &[&str] = &["a=40,20,120", "b=0.8,0,1"];

#[test]
fn the_hidden_optimum_is_found() {
    let report = tuning(games(&registry(83.0), 8000), BOTH).run(&mut |_| {}).unwrap();
    assert!((report.values["a"] - 83.0).abs() <= 6.0, "{report}");
    assert!((report.values["b"] - 0.25).abs() <= 0.06, "{report}");
    assert_eq!((report.games, report.complete, report.warnings.len()), (8000, true, 0));
    assert!(json!(report)["values"]["a"].is_i64() && json!(report)["values"]["b"].is_f64());
    assert_eq!(report.to_html().matches("<polyline").count(), 2);
}

#[test]
fn the_seed_decides_the_values_and_the_threads_do_not() {
    let registry = registry(83.0);
    let run = games(&registry, 300);
    let report = |run| tuning(run, BOTH).run(&mut |_| {}).unwrap();
    let page = |run| report(run).to_html();
    assert_eq!(page(run.clone().with_threads(1)), page(run.clone().with_threads(3)));
    assert_ne!(report(run.clone()).values, report(run.with_seed(2)).values);
}

#[test]
fn a_stopped_tuning_goes_on_to_the_same_end() {
    let (registry, folder) = (registry(83.0), tempfile::tempdir().unwrap());
    let run = games(&registry, 100);
    let unbroken = tuning(run.clone(), BOTH).run(&mut |_| {}).unwrap();

    let (run, stop) = (run.with_folder(folder.path()), Stop::new());
    let mut stop_midway = |progress: &TuningProgress<'_>| {
        if progress.games == 42 {
            stop.raise();
        }
    };
    let stopped =
        tuning(run.clone().with_stop(stop.clone()).with_threads(1), BOTH).run(&mut stop_midway);
    assert_eq!(stopped.map(|it| (it.games, it.complete)).unwrap(), (40, false));

    let mut played = Vec::new();
    let report =
        tuning(run, BOTH).run(&mut |progress| played.push((progress.games, progress.is_resumed)));
    assert_eq!(played[..2], [(40, true), (42, false)]);
    assert_eq!(json!(report.unwrap()), json!(unbroken));
    assert_eq!(fs::read_to_string(folder.path().join("tune.html")).unwrap(), unbroken.to_html());
}

#[test]
fn a_tuning_that_was_stopped_at_once_still_notices_other_code() {
    let (registry, changed, folder) =
        (registry(83.0), registry(30.0), tempfile::tempdir().unwrap());
    let run = |registry| games(registry, 16).with_folder(folder.path());
    let stop = Stop::new();
    stop.raise();
    assert_eq!(tuning(run(&registry).with_stop(stop), BOTH).run(&mut |_| {}).unwrap().games, 0);
    tuning(run(&registry), BOTH).run(&mut |_| {}).unwrap();
    assert_refused(tuning(run(&changed), BOTH).run(&mut |_| {}), "other code");
}

#[test]
fn a_folder_is_kept_from_other_tunings_and_other_code() {
    let (registry, changed, folder) =
        (registry(83.0), registry(30.0), tempfile::tempdir().unwrap());
    let kept = |registry| games(registry, 16).with_folder(folder.path());
    let run = |registry, parameters| tuning(kept(registry), parameters);
    run(&registry, BOTH).run(&mut |_| {}).unwrap();
    let path = folder.path().join("tune.json");
    let state = fs::read_to_string(&path).unwrap();
    assert_refused(
        run(&registry, &BOTH[..1]).run(&mut |_| {}),
        "another tuning (other parameters)",
    );
    assert_refused(tuning(kept(&registry).with_seed(2), BOTH).run(&mut |_| {}), "seed 1, not 2");
    assert_refused(run(&registry, BOTH).with_rate(2.0).run(&mut |_| {}), "rate 1, not 2");
    assert_refused(run(&changed, BOTH).run(&mut |_| {}), "other code");
    assert_refused(tuning(kept(&changed).with_resume(true), BOTH).run(&mut |_| {}), "other code");
    assert_eq!(fs::read_to_string(&path).unwrap(), state);

    let mut damaged: serde_json::Value = serde_json::from_str(&state).unwrap();
    damaged["history"][2]["values"] = json!([50.0]);
    fs::write(&path, damaged.to_string()).unwrap();
    assert_refused(run(&registry, BOTH).run(&mut |_| {}), "history is damaged");
    fs::remove_file(path).unwrap();
    assert_refused(run(&registry, BOTH).run(&mut |_| {}), "a tune.html but no tune.json");
}

/// Every version must open `fixtures/tunings`, whose README says how it was written.
#[test]
fn a_tuning_of_format_1_goes_on() {
    let (registry, folder) = (registry(83.0), tempfile::tempdir().unwrap());
    let limits = Limits::new().with_move_time(Duration::from_secs(60));
    let run =
        games(&registry, 32).with_settings(|it| it.set_limits(limits)).with_folder(folder.path());
    let stored = include_str!("../../../../fixtures/tunings/format-1/tune.json");
    fs::write(folder.path().join("tune.json"), stored).unwrap();
    assert_refused(tuning(run.clone(), BOTH).run(&mut |_| {}), "the bots may have changed");
    let run = tuning(run.with_resume(true), BOTH);
    let mut first = None;
    let mut keep_first =
        |it: &TuningProgress<'_>| _ = first.get_or_insert(json!([it.games, it.values]));
    assert!(run.run(&mut keep_first).unwrap().complete);
    assert_eq!(first, Some(json!([16, [["a", 47.0], ["b", 0.76]]])));
}

#[test]
fn forfeits_and_a_value_at_its_limit_are_reported() {
    let report = tuning(games(&registry(83.0), 40), &["a=13,12,14"]).run(&mut |_| {}).unwrap();
    assert!(report.forfeits > 0 && report.to_string().contains("with a=13: "), "{report}");
    let report = tuning(games(&registry(120.0), 2000), &["a=60,20,70"]).run(&mut |_| {}).unwrap();
    assert!(report.to_string().contains("a is at an end of its range"), "{report}");
}

#[test]
fn a_wrong_parameter_is_refused_before_any_game() {
    for (text, words) in [
        ("a", "NAME=START,MIN,MAX"),
        ("a=1,2", "NAME=START,MIN,MAX"),
        ("a=1,x,3", "NAME=START,MIN,MAX"),
        ("=1,0,3", "needs a name"),
        ("a=5,0,3", "outside its range"),
        ("a=3,3,3", "minimum below its maximum"),
        ("a=nan,0,3", "not between"),
        ("a=1,0,inf", "not between"),
        ("a=1,0,3,0", "step above 0"),
    ] {
        assert_refused(text.parse::<Parameter>(), words);
    }
    let registry = registry(83.0);
    let mut never = |_: &TuningProgress<'_>| panic!("a game was played");
    for (parameters, words) in [
        (&[][..], "1 to 200 parameters"),
        (&["c=1,0,2"], "no option \"c\""),
        (&["a=1,0,121"], "from 0 to 120"),
        (&["a=1.0,0,2"], "takes whole numbers"),
        (&["a=1,0,2", "A=1,0,2"], "given twice"),
    ] {
        assert_refused(tuning(games(&registry, 2), parameters).run(&mut never), words);
    }
    assert_refused(
        tuning(games(&registry, 2), BOTH).with_rate(f64::NAN).run(&mut never),
        "a rate is",
    );
    let sharded = games(&registry, 2).with_shard("1/2".parse().unwrap());
    for run in [Simulation::new(&registry, ["toy", "toy:b=1"]), sharded] {
        assert_refused(tuning(run, BOTH).run(&mut never), "one bot twice");
    }
}
