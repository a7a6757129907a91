//! What scripts may rely on in every later version: see `docs/compatibility.md`.

pub(crate) mod harness;

use quoridor_bot_api::Proven;
use quoridor_review::Verdict;
use serde_json::json;

use crate::Home;
use harness::Program;

pub(crate) const QUORIDOR: Program =
    Program { name: "quoridor", path: env!("CARGO_BIN_EXE_quoridor") };

#[test]
fn commands_and_flags() {
    QUORIDOR.keeps_its_commands();
}

#[test]
fn json_fields() {
    QUORIDOR.keeps_its_json();
}

/// Which of these a game gets may change, so no command is sure to show them all.
#[test]
fn json_words() {
    assert_eq!(json!([Proven::Win, Proven::Loss, Proven::Draw]), json!(["win", "loss", "draw"]));
    assert_eq!(
        json!([Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder]),
        json!(["inaccuracy", "mistake", "blunder"])
    );
}

#[test]
fn bot_names() {
    let mut names: Vec<_> = quoridor_bots::registry().names().map(String::from).collect();
    names.sort();
    assert_eq!(names, ["easy", "expert", "hard", "medium", "random", "rival"]);
}

#[test]
fn output_and_exit_codes() {
    QUORIDOR.keeps_its_replies("output.txt", |_| true);
}

#[test]
fn plain_mode() {
    QUORIDOR.keeps_its_replies("plain.txt", |line| {
        let words: Vec<_> = line.split(' ').collect();
        matches!(words[1..], ["plays", _] | ["to", "move"] | ["wins"])
    });
}

/// What these words print is not promised, only that they are not refused as an unknown one is.
#[test]
fn plain_mode_knows_its_words() {
    for (command, words) in [
        ("play --humans 2 --first 1", "moves board hints help guide finish"),
        ("--plain", "easy medium hard help guide rated puzzle explore history rating"),
    ] {
        let answer = |word| Home::new().ok(command, format!("{word}\n"));
        let refusal = answer("xyzzy");
        for word in words.split(' ') {
            assert_ne!(answer(word), refusal.replace("xyzzy", word));
        }
    }
}

#[test]
fn ugi() {
    QUORIDOR.keeps_its_replies("ugi.txt", |_| true);
}

#[test]
fn qtp() {
    QUORIDOR.keeps_its_replies("qtp.txt", |_| true);
}
