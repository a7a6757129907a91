use std::fs;
use std::path::{Path, PathBuf};

use quoridor_sim::{Shard, Simulation, Sprt, merge};
use tempfile::tempdir;

use crate::{assert_refused, edited_registry, registry, timeless};

fn play_shards(run: &Simulation<'_>, count: u16, parent: &Path) -> Vec<PathBuf> {
    let play = |number| {
        let folder = parent.join(format!("part{number}"));
        let shard = Shard::new(number, count).unwrap();
        assert!(run.clone().with_shard(shard).with_folder(&folder).run().unwrap().complete);
        folder
    };
    (1..=count).map(play).collect()
}

#[test]
fn a_run_cut_anywhere_ends_as_an_unbroken_one() {
    let (registry, folder) = (registry(), tempdir().unwrap());
    let run =
        Simulation::new(&registry, ["sloppy", "runner"]).with_games(6).with_folder(folder.path());
    let unbroken = timeless(&run.run().unwrap());
    let path = folder.path().join("games.jsonl");
    let whole = fs::read(&path).unwrap();
    let line_ends = (0..whole.len()).filter(|&at| whole[at] == b'\n');
    for length in line_ends.flat_map(|end| [end - 40, end, end + 1]).chain([0]) {
        fs::write(&path, &whole[..length]).unwrap();
        let mut resumed = 0;
        let report = run.run_with(|it| resumed += usize::from(it.is_resumed)).unwrap();
        assert_eq!(timeless(&report), unbroken);
        assert_eq!(resumed, (whole[..length].split(|&byte| byte == b'\n').count() - 1) / 2);
        assert_eq!(merge(&[folder.path()]).unwrap().digest, report.digest);
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 6);
    }
}

#[test]
fn a_folder_is_kept_from_other_runs() {
    let (registry, folder) = (registry(), tempdir().unwrap());
    let run_in = |registry| {
        Simulation::new(registry, ["sloppy", "runner"]).with_games(20).with_folder(folder.path())
    };
    let run = run_in(&registry);
    run.run_with(|_| assert_refused(run.run(), "another run is writing")).unwrap();
    let games = || fs::read(folder.path().join("games.jsonl")).unwrap();
    let before = games();

    assert_refused(run.clone().with_seed(2).run(), "seed 1, not 2");
    assert_refused(run.clone().with_games(22).run(), "games 20, not 22");
    assert_refused(run.clone().with_shard("1/2".parse().unwrap()).run(), "shard none, not 1/2");
    let edited = edited_registry(2, 0);
    assert_refused(run_in(&edited).run(), "a bot has changed");
    fs::write(folder.path().join("run.json"), r#"{"format": 2}"#).unwrap();
    assert_refused(run.run(), "format 1, not 2");
    fs::remove_file(folder.path().join("run.json")).unwrap();
    assert_refused(run.run(), "no run.json");
    assert_refused(run.with_folder(folder.path().join("games.jsonl/below")).run(), "cannot create");
    assert_eq!(games(), before);
}

#[test]
fn a_damaged_line_is_named_and_left_alone() {
    let (registry, folder) = (registry(), tempdir().unwrap());
    let run =
        Simulation::new(&registry, ["sloppy", "runner"]).with_games(6).with_folder(folder.path());
    run.run().unwrap();
    let path = folder.path().join("games.jsonl");
    let good = fs::read_to_string(&path).unwrap();
    let third = good.lines().nth(2).unwrap();
    for (from, to) in [
        (third, "{"),
        (r#""game":3"#, r#""game":4"#),
        (r#""moves":""#, r#""moves":"a9 "#),
        (r#""opening_plies":4"#, r#""opening_plies":399"#),
        (r#""seats":[0,1]"#, r#""seats":[0,7]"#),
        (r#""winner":"#, r#""winner":1"#),
    ] {
        let bad = good.replace(third, &third.replace(from, to));
        fs::write(&path, &bad).unwrap();
        assert_refused(run.run(), "games.jsonl: line 3");
        assert_eq!(fs::read_to_string(&path).unwrap(), bad);
    }
}

#[test]
fn merged_shards_give_the_report_of_one_run() {
    let registry = registry();
    let run = |bots: &[&str], games| Simulation::new(&registry, bots.to_vec()).with_games(games);
    let test = Sprt::normalized(-0.1, 60.0).unwrap();
    for (run, games) in [
        (run(&["sloppy", "runner"], 50), 50..=50),
        (run(&["sloppy", "runner"], 2), 2..=2),
        (run(&["sloppy", "runner", "sloppy:every=3"], 60), 60..=60),
        (run(&["runner", "sloppy:every=3"], 400).with_sprt(test), 2..=398),
    ] {
        let parent = tempdir().unwrap();
        let mut folders = play_shards(&run, 3, parent.path());
        folders.swap(0, 2);
        let merged = merge(&folders).unwrap();
        assert!(games.contains(&merged.games));
        assert_eq!(timeless(&merged), timeless(&run.run().unwrap()));
    }
}

#[test]
fn a_report_does_not_replace_that_of_another_run() {
    let (registry, parent) = (registry(), tempdir().unwrap());
    let run = Simulation::new(&registry, ["sloppy", "runner"]).with_games(4);
    let folders = play_shards(&run, 2, parent.path());
    let report = || fs::read(folders[0].join("report.json")).unwrap();
    let (before, merged) = (report(), merge(&folders).unwrap());
    assert_refused(merged.save(&folders[0]), "another run (shard 1/2, not none)");
    assert_eq!(report(), before);
    merged.save(parent.path()).unwrap();
}

#[test]
fn wrong_shards_are_refused_by_name() {
    let (registry, ours, theirs) = (registry(), tempdir().unwrap(), tempdir().unwrap());
    let run = Simulation::new(&registry, ["sloppy", "runner"]).with_games(12);
    let [one, two, three] = &play_shards(&run, 3, ours.path())[..] else { unreachable!() };
    let foreign = &play_shards(&run.with_seed(2), 3, theirs.path())[0];

    assert_refused(merge(&[one, three]), "shard 2/3 is missing");
    assert_refused(merge(&[one, two, two, three]), "shard 2/3 is given twice");
    assert_refused(
        merge(&[foreign, two, three]),
        &format!("{} is from another", foreign.display()),
    );
    assert_refused(merge(&[ours.path()]), "run.json");
    assert_refused(merge(&[] as &[&Path]), "no folder");
    fs::write(two.join("games.jsonl"), "").unwrap();
    assert_refused(merge(&[one, two, three]), "part2) is unfinished");
    for text in ["0/3", "4/3", "1", "a/b"] {
        assert_refused(text.parse::<Shard>(), text);
    }
}
