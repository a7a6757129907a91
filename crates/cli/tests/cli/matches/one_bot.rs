//! `rate` and `check`, and the games that a bot lost.

use serde_json::Value;

use crate::{Home, Run};

#[test]
fn a_rung_of_the_ladder_is_rated_as_what_it_is() {
    let report = Home::new().json("rate rival:elo=700 --json");
    let [elo, margin] = ["elo", "margin"].map(|field| report[field].as_f64().unwrap());
    assert!((elo - 700.0).abs() < margin && (20.0..60.0).contains(&margin), "{report}");
    assert_eq!((&report["games"], &report["off_scale"]), (&240.into(), &Value::Null));
}

#[test]
fn a_bot_off_the_scale_is_told_so() {
    let home = Home::new();
    assert!(home.ok("rate random --games 40", "").contains("random is below 400"));
    home.refuses("rate easy --games 0", 2, "1 to 1000000 games");
}

#[cfg(unix)]
#[test]
fn a_check_shows_each_fault_with_its_dialogue() {
    let home = Home::new();
    let ours = format!("ugi:'{}' engine --bot easy", super::PROGRAM);
    let run = Run::of(home.command("check").arg(ours), b"");
    assert!(run.code == Some(0) && run.out.ends_with("No fault was found.\n"), "{run:?}");

    let script = "while read -r word rest; do case $word in
        ugi) echo ugiok;; isready) echo readyok;; go) echo bestmove e2;; esac; done";
    let run = Run::of(home.command("check").arg(format!("ugi:sh -c '{script}'")), b"");
    assert_eq!(run.code, Some(1));
    for told in ["ok     it moves within", "FAULT  a jump", "> position startpos", "< bestmove e2"]
    {
        assert!(run.out.contains(told), "{told}: {run:?}");
    }
}

#[test]
fn a_run_gives_its_games_by_number_and_by_loser() {
    let (home, folder) = (Home::new(), tempfile::tempdir().unwrap());
    let run = |args: &str| Run::of(home.command(args).current_dir(folder.path()), b"");
    let report: Value =
        serde_json::from_str(&run("sim hard medium --games 40 --out run --json").out).unwrap();
    for (loser, winner) in [("hard", 1), ("medium", 0)] {
        let lost = run(&format!("replay run --json --lost-by {loser}")).out;
        assert_eq!(report["wins"][winner], lost.lines().count());
    }
    let all = run("replay run --json").out;
    assert_eq!(run("replay run --json --game 7").out.trim(), all.lines().nth(6).unwrap());
    assert!(run("replay run --json --forfeits").out.is_empty());
    assert!(run("replay run --json --game 41").err.contains("no game 41"));
    assert!(run("replay run --json --lost-by easy").err.contains("it has hard, medium"));
}

#[test]
fn a_bot_that_wins_every_game_is_the_winner() {
    let report = Home::new().ok("sim expert:nodes=3000 medium easy random --games 24", "");
    assert!(report.contains("expert:nodes=3000 is the winner"), "{report}");
}
