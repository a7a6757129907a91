use std::fs;

use quoridor_bot_api::Limits;
use quoridor_rules::{PlayerCount, Setup, Size};
use quoridor_sim::{Book, BotSettings, Check, Gate, GateReport, Settings, Simulation};
use serde_json::Value;

use crate::{assert_refused, edited_registry, forfeits, registry};

#[test]
fn the_gate_sees_strength_and_not_draws() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("baselines.json");
    let check = || Check::new("sloppy", "runner", 600);
    Gate::new(&registry(), [check()]).bless(&path).unwrap();
    let judge = |every, wasted_draws, check| {
        let report =
            Gate::new(&edited_registry(every, wasted_draws), [check]).check(&path).unwrap();
        (report.passed(), report.to_string())
    };
    for (every, wasted_draws, check, passes, word) in [
        (8, 0, check(), true, "ok"),
        (8, 1, check(), true, "ok"),
        (8, 2, check(), true, "ok"),
        (3, 0, check(), false, "WEAKER"),
        (3, 0, check().without_ceiling(), false, "WEAKER"),
        (1000, 0, check(), false, "STRONGER"),
        (1000, 0, check().without_ceiling(), true, "improved"),
    ] {
        let (passed, table) = judge(every, wasted_draws, check);
        assert!(passed == passes && table.contains(word), "{table}");
    }
    let unknown = [Check::new("blocker", "runner", 2)];
    assert_refused(Gate::new(&registry(), unknown).check(&path), "no baseline for blocker");
    assert_refused(Gate::new(&registry(), []).check(&path), "at least one match");
    assert_refused(Gate::new(&registry(), []).bless(&path), "at least one match");
}

#[test]
fn a_forfeit_fails_the_gate_and_is_never_blessed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("baselines.json");
    let checks = || [Check::new("sloppy", "runner", 20)];
    Gate::new(&registry(), checks()).bless(&path).unwrap();
    let blessed = fs::read(&path).unwrap();

    let mut broken = registry();
    broken.register("sloppy", |_| forfeits::registry().create("fragile:error"));
    let gate = Gate::new(&broken, checks());
    let report = gate.check(&path).unwrap();
    assert!(!report.passed() && report.to_string().contains("sloppy forfeits game"));
    assert_refused(gate.bless(&path), "not rewritten");
    assert_eq!(fs::read(&path).unwrap(), blessed);
}

#[test]
fn newer_baselines_are_neither_read_nor_replaced() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let (path, newer) = (folder.path().join("baselines.json"), r#"{"format": 2}"#);
    fs::write(&path, newer).unwrap();
    let gate = Gate::new(&registry, [Check::new("sloppy", "runner", 2)]);
    assert_refused(gate.check(&path), "format 1, not 2");
    assert_refused(gate.bless(&path), "format 1, not 2");
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);
}

fn first_match(report: &GateReport) -> Value {
    serde_json::to_value(report).unwrap()["matches"][0].take()
}

#[test]
fn a_match_stops_once_its_answer_is_clear_whatever_the_threads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("baselines.json");
    let checks = || [Check::new("sloppy", "sloppy-frozen", 1000).with_loss_to_detect(100)];
    let registry_with = |every| {
        let mut edited = edited_registry(every, 1);
        edited.register("sloppy-frozen", |_| registry().create("sloppy"));
        edited
    };
    Gate::new(&registry_with(8), checks()).bless(&path).unwrap();

    for (every, passes) in [(8, true), (3, false), (1000, true)] {
        let registry = registry_with(every);
        let on =
            |threads| Gate::new(&registry, checks()).with_threads(threads).check(&path).unwrap();
        let report = on(1);
        assert_eq!(report.passed(), passes, "{report}");
        assert!(first_match(&report)["games"].as_u64().unwrap() < 500, "{report}");
        assert_eq!(first_match(&report), first_match(&on(3)));
    }
}

#[test]
fn a_check_that_would_miss_its_loss_is_refused() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let path = folder.path().join("baselines.json");
    let gate =
        |elo| Gate::new(&registry, [Check::new("sloppy", "runner", 200).with_loss_to_detect(elo)]);
    assert_refused(gate(20).bless(&path), "not one of 20; bless with more games");
    assert_refused(gate(20).check(&path), "not one of 20; bless with more games");
    assert_refused(gate(0).check(&path), "1 to 1,000 Elo");
    assert_refused(gate(1001).check(&path), "1 to 1,000 Elo");
    assert!(gate(400).check(&path).unwrap().passed());
}

#[test]
fn a_check_that_cannot_fail_says_so() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let path = folder.path().join("baselines.json");
    let gate = Gate::new(&registry, [Check::new("sloppy:every=1", "runner", 40)]);
    for report in [gate.bless_with(&path, |_, _| {}), gate.check(&path)] {
        let report = report.unwrap();
        assert!(report.to_string().contains("no loss of strength can show"), "{report}");
        assert_eq!(first_match(&report)["detects"], Value::Null);
    }
}

#[test]
fn baselines_hold_only_under_their_conditions() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let path = folder.path().join("baselines.json");
    let check = || Check::new("sloppy", "runner", 20);
    Gate::new(&registry, [check()]).bless(&path).unwrap();

    let under = |setup, change: &dyn Fn(&mut Settings)| {
        let mut settings = Settings::new(["sloppy", "runner"], setup);
        settings.games = 20;
        change(&mut settings);
        Check::of(settings)
    };
    let standard = |change: &dyn Fn(&mut Settings)| under(Setup::STANDARD, change);
    let small = Setup::new(Size::new(5).unwrap(), PlayerCount::Two);
    let book = Book::parse("book", "e2 e8", Setup::STANDARD).unwrap();
    let shallow = BotSettings::new().with_limits(Limits::new().with_depth(2));
    for (other, cause) in [
        (under(small, &|_| {}), "size was 9 and is 5; walls was 10 and is 5"),
        (standard(&|it| it.set_book(book.clone())), "book was not set"),
        (standard(&|it| it.opening_plies = 2), "opening_plies was 4 and is 2"),
        (standard(&|it| it.adjudicate = true), "adjudicate was not set and is true"),
        (standard(&|it| it.nodes = Some(7)), "bot.nodes"),
        (standard(&|it| it.with[1] = shallow.clone()), "(opponent.depth was not set and is 2)"),
    ] {
        let gate = Gate::new(&registry, [other]);
        assert_refused(gate.check(&path), cause);

        let own_path = folder.path().join("own.json");
        gate.bless(&own_path).unwrap();
        assert!(gate.check(&own_path).unwrap().passed());
        assert_refused(Gate::new(&registry, [check()]).check(&own_path), "other conditions");
    }
}

#[test]
fn gates_can_share_a_file_and_replace_no_other() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let path = folder.path().join("baselines.json");
    let gate =
        |bot| Gate::new(&registry, [Check::new(bot, "runner", 20)]).with_other_baselines_kept(true);
    gate("sloppy").bless(&path).unwrap();
    gate("blocker").bless(&path).unwrap();
    let both = fs::read_to_string(&path).unwrap();
    gate("sloppy").bless(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), both);
    assert!(gate("sloppy").check(&path).is_ok() && gate("blocker").check(&path).is_ok());

    fs::write(&path, "my notes").unwrap();
    assert_refused(gate("sloppy").bless(&path), "baselines.json");
    assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");
}

#[test]
fn what_is_wrong_shows_before_any_game() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let bless = |last_opponent, file| {
        let checks = ["runner", last_opponent].map(|opponent| Check::new("sloppy", opponent, 20));
        Gate::new(&registry, checks).bless_with(folder.path().join(file), |_, _| panic!("a game"))
    };
    assert_refused(bless("nobody", "baselines.json"), "no bot \"nobody\"");
    assert_refused(bless("blocker", "no/folder.json"), "cannot write");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_name_outlasts_a_command_and_stays_text() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let path = folder.path().join("baselines.json");
    let gate = |bot| {
        let mut settings = Settings::new([bot, "runner"], Setup::STANDARD);
        settings.games = 200;
        settings.with[0] = BotSettings::new().with_name("<b>[a](b)|");
        Gate::new(&registry, [Check::of(settings)])
    };
    gate("sloppy").bless(&path).unwrap();
    let report = gate("sloppy:every=1").check(&path).unwrap();
    assert!(!report.passed());
    let markdown = report.to_markdown();
    assert!(markdown.contains(r"| \<b\>\[a\]\(b\)\| vs runner |") && !markdown.contains("<b>"));
}

#[test]
fn each_yardstick_beats_the_one_below() {
    let registry = registry();
    for bots in [["blocker", "runner"], ["planner", "blocker"]] {
        let report = Simulation::new(&registry, bots).with_games(200).run().unwrap();
        assert!(report.lead.unwrap().los > 0.999, "{report}");
    }
}

#[test]
fn a_check_is_between_two_bots() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let three = Check::of(Settings::new(["runner"; 3], Setup::STANDARD));
    assert_refused(Gate::new(&registry, [three]).bless(folder.path().join("a")), "two bots");
}
