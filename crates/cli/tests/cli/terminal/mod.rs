//! The full screen, through a real pseudo-terminal.

mod pty;

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

use self::pty::Pty;
use crate::Home;

/// Runs the program, then prints its exit code and waits for a line.
fn quoridor(home: &Home, args: &str) -> Pty {
    Pty::run(home, &format!(r#""$0" {args}; echo "exit $?"; read line"#))
}

/// Ends the script of [`quoridor`], once the program has left the terminal as it found it.
#[track_caller]
fn ends(pty: &mut Pty, code: u8) {
    assert!(pty.wait_for(&format!("exit {code}")).is_restored());
    pty.send("\n");
}

#[test]
fn a_game_is_played_by_keys_and_mouse_left_resumed_and_finished() {
    let home = Home::new();
    let mut pty = quoridor(&home, "play --humans 2 --first 1");
    assert!(!pty.wait_for("Blue to move").is_restored());
    pty.send("\r").wait_for("1. e2").send("\x1b[D\r").wait_for("1. e2   d9");

    // A square's column is that of its letter, and its row that of its digit.
    let (file_a, letters) = pty.wait_for("a   b   c").find("a   b   c").unwrap();
    let square = |file: usize, rank: usize| (file_a + 4 * file, letters - 2 * rank);
    let ((e, three), (a, one)) = (square(4, 3), square(0, 1));
    pty.click_at(e, three).wait_for("2. e3");
    pty.click_at(a + 1, one - 1).click("Rotate").click("Confirm").wait_for("2. e3   a1v");
    ends(pty.send("q").wait_for("The game is saved"), 0);

    let mut pty = quoridor(&home, "");
    pty.wait_for("Two people, 4 moves").send("\r").wait_for("2. e3   a1v");
    pty.send(&"\r".repeat(15)).wait_for("Blue wins").click("View game").wait_for("Round 8 of 8");
    ends(pty.click("quit"), 0);
    assert!(home.ok("export", "").contains("8. e9 1-0"));
}

#[test]
fn the_bot_answers_and_a_resignation_is_counted() {
    let home = Home::new();
    let mut pty = quoridor(&home, "play --level easy --first 1");
    pty.wait_for("Your turn").send("\r").wait_for("Orange is thinking").wait_for("Your turn");
    ends(pty.send("xy").wait_for("Against Easy: 0 won, 1 lost.").send("\x03"), 0);
    assert_eq!(home.json("stats --json")["easy"]["losses"], 1);
}

#[test]
fn replay_opens_the_viewer_also_on_standard_input_and_plays_on() {
    let home = Home::new();
    let script =
        r#"printf '1. e2 e8 2. d7v *\n\n1. e2 e33' | "$0" replay -; echo "exit $?"; read line"#;
    let mut pty = Pty::run(&home, script);
    pty.wait_for("1 game left out").send("\x1b[F").wait_for("Sidewall").send("p").click("Person");
    ends(pty.wait_for("Two people").send(":e7\rq"), 1);
    assert!(home.ok("export", "").contains("2. d7v e7"));
}

#[test]
fn a_review_can_be_left_while_it_works() {
    let home = Home::new();
    let script = r#"echo e2 e8 d3h a3v e3 e7 | "$0" replay --review -; echo "exit $?"; read line"#;
    ends(Pty::run(&home, script).wait_for("Blue's chances").send("q"), 0);
}

#[test]
fn a_small_window_gets_a_message_and_recovers() {
    let mut pty = quoridor(&Home::new(), "play --no-save --humans 2");
    pty.wait_for("to move").resize(50, 10).wait_for("too small").resize(100, 30);
    ends(pty.wait_for("to move").send("\x03").wait_for("Quit without saving?").send("\x03"), 0);
}

#[test]
fn every_way_to_quit_asks_first_after_a_failed_save() {
    let home = Home::new();
    let mut pty = quoridor(&home, "play --humans 2 --first 1");
    pty.wait_for("Blue to move");
    fs::create_dir(home.file("save.tmp")).unwrap();
    pty.send("\r").wait_for("Not saved").send("\x03").wait_for("Quit without saving?");
    pty.send("n\r").wait_for("1. e2   e8").resize(50, 10).wait_for("Q quits");
    pty.send("q").wait_for("Quit without saving?").send("N").wait_for("Q quits");
    pty.send("\x03").wait_for("Quit (Y)");
    fs::remove_dir(home.file("save.tmp")).unwrap();
    ends(pty.send("y"), 0);
    assert!(home.ok("export", "").contains("1. e2 e8"));
}

#[test]
fn a_signal_restores_the_terminal_and_ends_the_program() {
    let home = Home::new();
    let script =
        r#"sh -c 'echo $$ > "$QUORIDOR_HOME/pid"; exec "$0"' "$0"; echo "exit $?"; read line"#;
    fs::create_dir_all(&home.path).unwrap();
    let mut pty = Pty::run(&home, script);
    pty.wait_for("Against Easy");
    let pid = fs::read_to_string(home.file("pid")).unwrap().trim().parse().unwrap();
    kill_process(Pid::from_raw(pid).unwrap(), Signal::TERM).unwrap();
    ends(&mut pty, 143);
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    let home = Home::new();
    let mut pty =
        Pty::run(&home, r#"set -m; "$0"; echo paused; read line; fg; echo "exit $?"; read line"#);
    assert!(pty.wait_for("Against Easy").send("\x1a").wait_for("paused").is_restored());
    ends(pty.send("\n").wait_for("Against Easy").send("q"), 0);
}

#[test]
fn a_closed_terminal_ends_the_program_even_without_a_signal() {
    let home = Home::new();
    // On macOS, `poll` does not report that a terminal has closed.
    let without_signal = cfg!(target_os = "linux").then_some(r#"trap '' HUP; "$0"; true"#);
    for script in [r#"exec "$0""#].into_iter().chain(without_signal) {
        let mut pty = Pty::run(&home, script);
        pty.wait_for("Against Easy");
        assert!(pty.hang_up(), "{script}");
    }
}

#[test]
fn the_log_goes_to_a_file_and_plain_stays_plain() {
    let home = Home::new();
    let script = r#"RUST_LOG=debug "$0"; "$0" play --resume --plain; echo "exit $?"; read line"#;
    let mut pty = Pty::run(&home, script);
    pty.click("Two people").wait_for("Moves").send("q").wait_for("Type a square");
    assert!(pty.is_restored());
    ends(pty.send("quit\n"), 0);
    assert!(fs::read_to_string(home.file("quoridor.log")).unwrap().contains("new game"));
}

#[test]
fn a_paste_without_its_marks_plays_no_move() {
    let home = Home::new();
    let mut pty = quoridor(&home, "play --humans 2 --first 1");
    pty.wait_for("Blue to move").send("1. e2 e8\r2. e3 e7\r").wait_for("Game record");
    ends(pty.wait_for("2. e3   e7").send("q"), 0);
    assert!(home.ok("", "").contains(", 0 moves\n"));
}

#[test]
fn enter_before_the_first_frame_plays_no_move() {
    let home = Home::new();
    let script = r#"read line; "$0" play --humans 2 --first 1; echo "exit $?"; read line"#;
    let mut pty = Pty::run(&home, script);
    ends(pty.send("\n\n\n").wait_for("to move").send("q"), 0);
    assert!(home.ok("", "").contains(", 0 moves\n"));
}
