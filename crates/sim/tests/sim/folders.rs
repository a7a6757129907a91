use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use quoridor_bot_api::Limits;
use quoridor_rules::{PlayerCount, Setup, Size};
use quoridor_sim::{Settings, Shard, Simulation, Sprt, merge};
use tempfile::tempdir;

use crate::{assert_refused, edited_registry, registry, run_and_keep, timeless};

fn play_shards(run: &Simulation<'_>, count: u16, parent: &Path) -> Vec<PathBuf> {
    let play = |number| {
        let folder = parent.join(format!("part{number}"));
        let shard = Shard::new(number, count).unwrap();
        assert!(run.clone().with_shard(shard).with_folder(&folder).run().unwrap().complete);
        folder
    };
    (1..=count).map(play).collect()
}

fn edit(path: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(from), "{text}");
    fs::write(path, text.replacen(from, to, 1)).unwrap();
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
    let own = quoridor_sim::BotSettings::new().with_name("mine");
    assert_refused(
        run.clone().with_settings(|it| it.with[1] = own).run(),
        "bot 2 with unset, not name=mine",
    );
    assert_refused(run.clone().with_games(22).run(), "games 20, not 22");
    assert_refused(run.clone().with_shard("1/2".parse().unwrap()).run(), "shard none, not 1/2");
    let edited = edited_registry(2, 0);
    assert_refused(run_in(&edited).run(), "played by other code (game");
    fs::remove_file(folder.path().join("run.json")).unwrap();
    assert_refused(run.run(), "no run.json");
    assert_refused(run.with_folder(folder.path().join("games.jsonl/below")).run(), "cannot create");
    assert_eq!(games(), before);
}

#[test]
fn a_folder_that_is_not_understood_is_left_as_it_was() {
    let registry = registry();
    for (from, to, reason) in [
        (r#""format": 1"#, r#""format": 2"#, "format 1, not 2; a newer version"),
        (r#""seed""#, r#""handicap": 1, "seed""#, "unknown field `handicap`"),
        (r#""players": 2"#, r#""players": 3"#, "run.json: a game has 2 or 4 players"),
        (r#""size": 9"#, r#""size": 200"#, "run.json: a board has 3, 5, 7 or 9"),
        (r#""walls": 10"#, r#""walls": 21"#, "run.json: a player holds 0 to 20"),
        (r#""first": 1"#, r#""first": 0"#, "run.json: there is no player 0"),
        ("{", &format!("{{{}", " ".repeat(4 << 20)), "more than 4 MiB"),
    ] {
        let folder = tempdir().unwrap();
        let path = folder.path();
        let run = Simulation::new(&registry, ["sloppy", "runner"]).with_games(2).with_folder(path);
        let report = run.run().unwrap();
        fs::remove_file(path.join(".lock")).unwrap();
        edit(&path.join("run.json"), from, to);
        let contents = || {
            let files = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
            files.map(|file| (fs::read(&file).unwrap(), file)).collect::<BTreeSet<_>>()
        };
        let before = contents();
        assert_refused(run.run(), reason);
        assert_refused(merge(&[path]), reason);
        assert_refused(report.save(path), reason);
        assert_eq!(contents(), before);
    }
}

#[test]
fn another_version_goes_on_by_itself_only_where_the_games_can_be_compared() {
    let (registry, parent) = (registry(), tempdir().unwrap());
    let run = Simulation::new(&registry, ["sloppy", "runner"]).with_games(2);
    let again = |run: Simulation<'_>, name| {
        let folder = parent.path().join(name);
        let run = run.with_folder(&folder);
        let digest = run.run().unwrap().digest;
        edit(&folder.join("run.json"), env!("CARGO_PKG_VERSION"), "0.0.1");
        assert_eq!(merge(&[folder]).unwrap().digest, digest);
        run.run()
    };
    assert!(again(run.clone(), "seeded").unwrap().complete);
    let limits = Limits::new().with_move_time(Duration::from_secs(1));
    let timed = run.with_settings(|it| it.set_limits(limits));
    assert_refused(again(timed.clone(), "timed"), "the bots may have changed");
    assert!(again(timed.with_resume(true), "resumed").unwrap().complete);
}

#[test]
fn shards_of_other_code_are_refused_by_name() {
    let (registry, edited) = (registry(), edited_registry(2, 1));
    let (ours, theirs) = (tempdir().unwrap(), tempdir().unwrap());
    let run = |registry| Simulation::new(registry, ["sloppy", "runner"]).with_games(12);
    let [one, two, three] = &play_shards(&run(&registry), 3, ours.path())[..] else {
        unreachable!()
    };
    let foreign = &play_shards(&run(&edited), 3, theirs.path())[0];
    let blame = |folder: &Path, sign| {
        format!("merge: {} is from other code than {} ({sign}", folder.display(), two.display())
    };
    assert_refused(merge(&[foreign, two, three]), &blame(foreign, "game 1 goes differently"));
    let changed = run(&edited).with_shard(Shard::new(2, 3).unwrap()).with_folder(two);
    assert_refused(changed.run(), "other code (game 1 goes differently");
    edit(&one.join("run.json"), env!("CARGO_PKG_VERSION"), "0.0.1");
    assert_refused(merge(&[one, two, three]), &blame(one, "version 0.0.1, not"));
}

#[test]
fn a_table_of_four_is_read_with_the_seats_that_it_had() {
    let (registry, folder) = (registry(), tempdir().unwrap());
    let run = Simulation::of(
        &registry,
        Settings::new(["runner"; 4], Setup::new(Size::STANDARD, PlayerCount::Four)),
    )
    .with_games(4)
    .with_folder(folder.path());
    let (report, games) = run_and_keep(&run);
    let (mut wins, winner) = (report.wins, games[0].winner().unwrap().index());
    wins[winner] -= 1;
    wins[3 - winner] += 1;
    let path = folder.path().join("games.jsonl");
    edit(&path, "[0,1,2,3]", "[3,2,1,0]");
    assert_eq!(merge(&[folder.path()]).unwrap().wins, wins);
    edit(&path, "[3,2,1,0]", "[3,2,1,1]");
    assert_refused(merge(&[folder.path()]), "line 1: its seats");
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
        (r#""seats":[0,1]"#, r#""seats":[1,0]"#),
        (r#""first":1"#, r#""first":2"#),
        (r#""forfeit":0"#, r#""forfeit":3"#),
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
    assert_refused("1/65536".parse::<Shard>(), "at most 65535");
    edit(&one.join("run.json"), "1/3", "1/65535");
    assert_refused(merge(&[one]), "shard 11/65535 is missing, and 65524 more");
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let (registry, folder) = (registry(), tempdir().unwrap());
    let report = Simulation::new(&registry, ["runner"; 2]).with_games(2).run().unwrap();
    fs::create_dir(folder.path().join("report.json")).unwrap();
    assert_refused(report.save(folder.path()), "cannot write");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_report_replaces_an_earlier_one_but_no_other_file() {
    let registry = registry();
    let run = Simulation::new(&registry, ["sloppy", "runner"]).with_games(4);
    let (report, other) = (run.run().unwrap(), run.with_seed(2).run().unwrap());
    for name in ["report.txt", "report.json", "report.html"] {
        for has_earlier_report in [false, true] {
            let folder = tempdir().unwrap();
            if has_earlier_report {
                other.save(folder.path()).unwrap();
                report.save(folder.path()).unwrap();
            }
            let path = folder.path().join(name);
            fs::write(&path, "{\"digest\": \"\"}").unwrap();
            assert_refused(report.save(folder.path()), &format!("its {name} is not the report"));
            assert_eq!(fs::read_to_string(path).unwrap(), "{\"digest\": \"\"}");
        }
    }
}
