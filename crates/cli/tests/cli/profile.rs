//! Backups, kept analyses, and files of the home that are lost.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::{Home, Run};

/// Runs the command in a folder for its files.
fn run_in(folder: &tempfile::TempDir, home: &Home, args: &str, input: &str) -> Run {
    Run::of(Command::current_dir(&mut home.command(args), folder), input.as_bytes())
}

/// A home with 250 imported games, and some of everything else.
fn used_home() -> Home {
    let home = Home::new();
    let games: Vec<_> = (0..250).map(|round| format!("[Round \"{round}\"] 1. e2 1-0")).collect();
    home.ok("import -", games.join("\n\n"));
    home.ok("play --rated", "resign\n");
    home.ok("play --level hard", "resign\n");
    home.ok("explore //_a7_i3_/_0_0_/_1", "b7\n");
    home.ok("play --humans 2 --first 1", "e2\ne8\n");
    home
}

const LOOKS: [&str; 5] =
    ["history --json", "stats --json", "rating --json", "analyses --json", "export"];

#[test]
fn a_backup_moves_everything_and_a_second_restore_changes_nothing() {
    let (old, new, folder) = (used_home(), Home::new(), tempfile::tempdir().unwrap());
    assert!(run_in(&folder, &old, "backup b", "").out.contains("252 games and 1 analysis"));
    let restored = run_in(&folder, &new, "restore b", "");
    assert_eq!(restored.out, "Restored: 252 games, 2 results, 1 analysis, the game in progress.\n");
    assert_eq!(LOOKS.map(|args| new.ok(args, "")), LOOKS.map(|args| old.ok(args, "")));
    let before = new.files();
    assert_eq!(run_in(&folder, &new, "restore b", "").out, "Nothing was added.\n");
    assert_eq!(new.files(), before);
}

#[test]
fn each_stored_file_in_turn_is_removed_or_damaged_and_nothing_goes_without_exit_1() {
    let (home, folder) = (used_home(), tempfile::tempdir().unwrap());
    let whole = LOOKS.map(|args| home.ok(args, ""));
    let files = home.files();
    for (path, bytes) in files.iter().filter(|(_, bytes)| !bytes.is_empty()) {
        let mut flipped = bytes.clone();
        flipped[bytes.len() / 2] ^= 1;
        for harmed in [None, Some(flipped)] {
            harmed.map_or_else(|| fs::remove_file(path), |it| fs::write(path, it)).unwrap();
            let mut is_whole = true;
            for (args, expected) in LOOKS.iter().zip(&whole) {
                let run = home.run(args, "");
                is_whole &= run.out == *expected;
                let is_told = run.code == Some(1) && !run.err.is_empty();
                assert!(run.out == *expected || is_told, "{path:?}, {args}: {}", run.err);
            }
            let _ = fs::remove_file(folder.path().join("b"));
            let backup = run_in(&folder, &home, "backup b", "");
            assert_eq!(backup.code, Some((!is_whole).into()), "{path:?}: {backup:?}");
            fs::write(path, bytes).unwrap();
        }
    }
}

#[test]
fn with_a_file_of_games_gone_the_rest_is_exported_and_none_is_deleted_by_number() {
    let home = used_home();
    fs::remove_file(home.file("games-2.bin")).unwrap();
    let run = home.run("export --all", "");
    assert_eq!((run.code, run.out.matches("[Result").count()), (Some(1), 152));
    assert!(run.err.contains("games-2.bin is missing"), "{}", run.err);
    home.refuses("history --delete 5", 1, "games-2.bin is missing");
    assert!(home.ok("repair", "").contains("games-2.bin"));
    assert_eq!(home.ok("history --json", "").lines().count(), 152);
}

#[test]
fn a_backup_writes_over_nothing_but_a_backup_and_only_if_it_is_complete() {
    let (home, folder) = (used_home(), tempfile::tempdir().unwrap());
    let run = |args| run_in(&folder, &home, args, "");
    fs::write(folder.path().join("notes"), "1. e2 1-0").unwrap();
    assert!(run("backup notes").err.contains("is not a backup"));
    assert!(run("restore notes").err.contains("`quoridor import`"));
    assert_eq!((run("backup b").code, run("backup b").code), (Some(0), Some(0)));
    fs::remove_file(home.file("games-1.bin")).unwrap();
    assert!(run("backup b").err.contains("name a new file"));
    assert!(run("restore b").out.starts_with("Restored: 100 games."));
}

#[test]
fn an_analysis_is_kept_named_saved_and_gone_on_with() {
    let (home, folder) = (Home::new(), tempfile::tempdir().unwrap());
    let run = |args, input| run_in(&folder, &home, args, input);
    run("explore //_a7_i3_/_0_0_/_1", "");
    assert_eq!(home.ok("analyses --json", ""), "");
    run("explore //_a7_i3_/_0_0_/_1", "b7\nname\nMy Race\nsave\n");
    assert!(run("explore quoridor-analysis.txt", "i2\nsave\n").out.contains("Saved as"));
    let file = fs::read_to_string(folder.path().join("quoridor-analysis.txt")).unwrap();
    assert!(
        file.ends_with("1. b7 i2 *\n") && fs::read_dir(&folder).unwrap().count() == 1,
        "{file}"
    );

    run("explore --kept 1", "undo\nh3\n");
    let kept: Value = home.json("analyses --json");
    assert_eq!((&kept["number"], &kept["name"]), (&1.into(), &"My Race".into()));
    assert!(kept["record"].as_str().unwrap().ends_with("1. b7 i2 (1... h3) *\n"), "{kept}");
    home.refuses("explore --kept 2", 1, "there is no analysis 2; you have 1 analysis");
    home.refuses("explore nowhere.txt", 1, "cannot read nowhere.txt");
}

#[test]
fn looking_keeps_no_game_from_starting_and_a_game_keeps_no_analysis_from_being_saved() {
    let home = Home::new();
    let mut board = home.spawn("explore //_a7_i3_/_0_0_/_1");
    board.type_line("b7");
    board.wait_for("Orange to move");
    let mut game = home.spawn("play --humans 2 --first 1");
    game.wait_for("Blue to move");
    board.type_line("h3");
    board.wait_for("Blue to move");
    home.ok("import -", "1. e2 1-0");
    game.type_line("resign");
    game.wait_for("Orange wins");
    assert!(home.json("analyses --json")["record"].as_str().unwrap().contains("b7 h3"));
    assert_eq!(home.ok("history --json", "").lines().count(), 2);
}

#[test]
fn a_folder_and_an_oversized_backup_are_refused_by_name() {
    let (home, place) = (Home::new(), tempfile::tempdir().unwrap());
    let error =
        |command, path: &std::path::Path| crate::Run::of(home.command(command).arg(path), b"").err;
    for command in ["import", "restore", "explore"] {
        assert!(error(command, place.path()).ends_with("it is a folder\n"), "{command}");
    }
    let backup = place.path().join("backup");
    assert_eq!(error("backup", &backup), "");
    std::fs::File::options().write(true).open(&backup).unwrap().set_len((1 << 30) + 1).unwrap();
    assert!(error("restore", &backup).contains("at most 1 GiB"));
}
