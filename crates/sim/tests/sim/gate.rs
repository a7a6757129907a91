use quoridor_sim::{Check, Gate, Simulation};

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
    let blessed = std::fs::read(&path).unwrap();

    let mut broken = registry();
    broken.register("sloppy", |_| forfeits::registry().create("fragile:error"));
    let gate = Gate::new(&broken, checks());
    let report = gate.check(&path).unwrap();
    assert!(!report.passed() && report.to_string().contains("sloppy forfeits game"));
    assert_refused(gate.bless(&path), "not rewritten");
    assert_eq!(std::fs::read(&path).unwrap(), blessed);
}

#[test]
fn newer_baselines_are_neither_read_nor_replaced() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let (path, newer) = (folder.path().join("baselines.json"), r#"{"format": 2}"#);
    std::fs::write(&path, newer).unwrap();
    let gate = Gate::new(&registry, [Check::new("sloppy", "runner", 2)]);
    assert_refused(gate.check(&path), "format 1, not 2");
    assert_refused(gate.bless(&path), "format 1, not 2");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), newer);
}

#[test]
fn each_yardstick_beats_the_one_below() {
    let registry = registry();
    for bots in [["blocker", "runner"], ["planner", "blocker"]] {
        let report = Simulation::new(&registry, bots).with_games(200).run().unwrap();
        assert!(report.lead.unwrap().los > 0.999, "{report}");
    }
}
