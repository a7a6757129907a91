//! The real binary, in what it has beyond the commands of `quoridor`.

#[path = "../../../crates/cli/tests/cli/promises/harness/mod.rs"]
mod harness;

use quoridor_rules::Setup;

use harness::{Program, json_of};

const XTASK: Program = Program { name: "xtask", path: env!("CARGO_BIN_EXE_xtask") };

#[test]
fn promised_commands_and_flags() {
    XTASK.keeps_its_commands();
}

#[test]
fn promised_json_fields() {
    XTASK.keeps_its_json();
}

#[test]
fn promised_files_and_exit_codes() {
    XTASK.keeps_its_replies("output.txt", |_| true);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("book"), "e2\ne2 e2\n").unwrap();
    for (line, code, words) in [
        ("sim hard@no-such-revision eazy", 2, "no bot \"eazy\""),
        ("sim easy tunable:weights=book", 2, "no file of weights"),
        ("train --rate 2", 2, "at most 1"),
        ("regress --against hard", 2, "BOT"),
        ("regress --nodes 5", 2, "BOT"),
        ("regress --games 5", 2, "BOT"),
    ] {
        let output = XTASK.command(folder.path(), line).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{line}: {output:?}");
    }
}

#[test]
fn the_trainer_gives_help_without_being_built() {
    let output = XTASK.command(".".as_ref(), "train --help").env("PATH", "").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("--generations"), "{output:?}");
}

#[test]
fn the_committed_book_has_no_position_twice() {
    let book = quoridor_sim::Book::read("../fixtures/openings.txt", Setup::STANDARD).unwrap();
    let positions: std::collections::HashSet<_> =
        book.openings().iter().map(quoridor_rules::Game::position).collect();
    assert_eq!((positions.len(), book.openings().len()), (2000, 2000));
}

#[test]
fn the_tunable_expert_takes_its_constants_and_a_network() {
    let digest = |bot: &str| {
        let line = format!("sim {bot} easy --nodes 300 --games 2 --json");
        json_of(&XTASK.command("..".as_ref(), &line).output().unwrap())["digest"].clone()
    };
    assert_eq!(digest("tunable:weights=crates/engine/weights.bin"), digest("expert"));
    assert_ne!(digest("tunable:futility_base=-1000,futility_per_ply=-1000"), digest("expert"));
}

#[test]
fn our_bots_resume_a_run_by_time_unless_they_read_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("../crates/engine/weights.bin", folder.path().join("weights")).unwrap();
    for (bots, out, code) in
        [("random easy medium hard expert rival", 1, 0), ("tunable:weights=weights easy", 2, 1)]
    {
        let line = format!("sim {bots} --size 3 --ms 1000 --nodes 9 --games 1 --json --out {out}");
        XTASK.succeed(folder.path(), &line);
        assert_eq!(
            XTASK.command(folder.path(), &line).output().unwrap().status.code(),
            Some(code),
            "{bots}"
        );
    }
}
