//! The home folder: other games, kills, damage and disks that refuse.

use std::fs;

use crate::{Home, events};

const TWO: &str = "play --humans 2 --first 1";

#[test]
fn an_unfinished_game_is_dropped_only_on_request() {
    let home = Home::new();
    home.ok(TWO, "e2\n");
    let before = home.files();
    home.refuses("play", 1, "--new");
    home.refuses("play --new --level wizard", 2, "wizard");
    home.refuses("play --new e5", 1, "e5");
    assert!(!home.ok("play --no-save --new", "e2\n").contains("--resume"));
    assert_eq!(home.files(), before);
    assert!(home.ok("play --new --level easy", "").contains("Orange (easy)"));
}

#[test]
fn a_second_game_is_refused_and_a_kill_loses_nothing() {
    let home = Home::new();
    let mut game = home.spawn(TWO);
    game.type_line("e2");
    game.wait_for("Blue plays e2");
    for args in ["play --resume", "play --new"] {
        home.refuses(args, 1, "--no-save");
    }
    home.ok("stats", "");
    home.ok("play --no-save", "");

    drop(game);
    assert!(home.ok("play --resume", "").contains("The last move was e2, by Blue."));
}

#[cfg(unix)]
#[test]
fn a_home_deleted_during_play_is_made_and_locked_again() {
    let home = Home::new();
    let mut game = home.spawn(TWO);
    game.wait_for("Blue to move");
    fs::remove_dir_all(&home.path).unwrap();
    game.type_line("e2");
    game.wait_for("Blue plays e2");
    home.refuses("play --resume", 1, "in use");
    drop(game);
    assert!(home.ok("", "").contains(", 1 move\n"));
}

#[test]
fn a_damaged_save_is_set_aside_and_the_previous_one_used() {
    let home = Home::new();
    home.ok(TWO, "e2\ne8\n");
    let cut = fs::read(home.file("save.bin")).unwrap()[..30].to_vec();
    fs::write(home.file("save.bin"), &cut).unwrap();

    let before = home.files();
    assert!(home.run("stats", "").err.contains("damaged"));
    assert_eq!(home.files(), before);

    let run = home.run("play --resume", "");
    assert!(run.err.contains("previous good one") && run.err.contains("save.damaged-1.bin"));
    assert_eq!((run.code, events(&run.out)), (Some(0), vec!["Orange to move"]));
    assert_eq!(fs::read(home.file("save.damaged-1.bin")).unwrap(), cut);
    home.ok("play --resume", "");
}

#[test]
fn a_newer_save_is_left_untouched() {
    let home = Home::new();
    home.ok(TWO, "");
    fs::write(home.file("save.bin"), b"QUORIDOR\xff\0\0\0\0\0\0\0\x13\x5d\x6a\x97").unwrap();
    let before = home.files();
    for args in ["", "stats", "play --new", "play --resume"] {
        home.refuses(args, 1, "newer version");
    }
    assert_eq!(home.files(), before);
}

#[test]
fn a_home_that_refuses_writes_warns_and_is_tried_again() {
    let home = Home::new();
    let obstacle = home.path.parent().unwrap();
    fs::write(obstacle, "a file where a folder should be").unwrap();
    home.ok("stats", "");
    let run = home.run(TWO, "e2\ne8\n");
    assert_eq!((run.code, events(&run.out).len()), (Some(1), 5));
    assert_eq!(run.err.matches("Not saved").count(), 1, "{run:?}");
    assert!(run.err.contains("could not be saved") && !run.out.contains("is saved"), "{run:?}");

    let run = home.run("--plain", "two\nresign\ntwo\nresign\nquit\n");
    assert_eq!((run.code, run.out.matches(" wins").count()), (Some(1), 2), "{run:?}");

    let mut game = home.spawn(TWO);
    game.type_line("e2");
    game.wait_for("Blue plays e2");
    fs::remove_file(obstacle).unwrap();
    game.type_line("e8");
    game.wait_for("Orange plays e8");
    drop(game);
    assert!(home.ok("", "").contains(", 2 moves\n"));
}

#[test]
fn the_start_screen_locks_only_while_it_plays() {
    let home = Home::new();
    let mut window = home.spawn("");
    window.wait_for("QUORIDOR");
    home.ok(TWO, "e2\n");
    window.type_line("resume");
    window.wait_for("Orange to move");
    home.refuses("play --resume", 1, "in use");
    let second = home.ok("", "resume\ntwo\nhistory\n");
    assert!(
        second.matches("Only one window").count() == 2 && !second.contains(" to move"),
        "{second}"
    );

    window.type_line("menu");
    window.wait_for("QUORIDOR");
    home.ok("play --resume", "e8\n");
}
