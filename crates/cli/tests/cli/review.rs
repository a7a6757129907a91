//! `replay --review`.

use serde_json::{Value, json};

use crate::Home;

/// Orange is a step from home, and turns aside.
const THROWN_AWAY: &str = "[Position \"/ / a7 i2 / 0 0 / 1\"]\n1. a8 h2 2. a9";

#[test]
fn json_gains_a_field() {
    let home = Home::new();
    let line = |args| serde_json::from_str::<Value>(&home.ok(args, THROWN_AWAY)).unwrap();
    let mut want = line("replay --json -");
    assert_eq!(want.get("review"), None);
    want["review"] = json!({
        "bot": "expert",
        "chances": [0.0, 0.0, 1.0, 1.0],
        "accuracy": [null, 0.0],
        "findings": [{
            "ply": 2,
            "player": 2,
            "move": "h2",
            "verdict": "blunder",
            "better": "i1",
            "line": ["i1"],
            "refutation": ["a9"],
        }],
        "turning_point": 2,
    });
    assert_eq!(line("replay --json --review -"), want);
}

#[test]
fn text_has_the_graph_and_the_verdicts_and_a_pipe_gets_no_progress() {
    let want = "\
Blue wins

Blue's chances in %, by expert
100       ######
          ######
          ######
          ######
 50 ------######
          ######
          ######
          ######
  0       ######
          ^
       1.

Accuracy: Orange 0%.

1... h2??  Orange's blunder, from 100% to 0%
    better: i1
    allows: a9

The game turned at 1... h2??, by Orange.
";
    let text = Home::new().ok("replay --review -", THROWN_AWAY);
    assert!(text.ends_with(want), "{text}");
}

#[test]
fn a_game_of_four_is_shown_without_a_review() {
    let games = format!("[Players \"4\"]\n1. e2 *\n\n{THROWN_AWAY}");
    let run = Home::new().run("replay --json --review -", games);
    let lines: Vec<Value> = run.out.lines().map(|l| serde_json::from_str(l).unwrap()).collect();
    assert_eq!(lines[0].get("review"), Some(&Value::Null));
    assert_eq!((run.code, &lines[1]["review"]["turning_point"]), (Some(1), &json!(2)));
    assert!(run.err.contains("line 1: only games of two players"), "{}", run.err);
}

#[test]
fn the_opening_of_a_runs_game_is_not_judged() {
    let home = Home::new();
    let line = json!({ "start": "/ / a7 i2 / 0 0 / 1", "opening_plies": 2, "moves": "a8 h2 a9" });
    for game in [line.to_string(), format!("[OpeningPlies \"2\"]\n{THROWN_AWAY}")] {
        let text = home.ok("replay --review -", game);
        let end =
            "the opening of 2 moves, which the players were given.\n\nNo mistake was found.\n";
        assert!(text.ends_with(end), "{text}");
    }
}
