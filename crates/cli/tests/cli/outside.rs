//! Outside engines in `play`, `analyze`, `engine` and `sim`.
#![cfg(unix)]

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::{Home, Run};

/// An engine in a file with a capital letter, which leaves a mark whenever it starts.
struct Engine {
    name: String,
    mark: PathBuf,
    _folder: TempDir,
}

impl Engine {
    fn new(protocol: &str, script: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let (path, mark) = (folder.path().join("My Engine"), folder.path().join("started"));
        fs::write(&path, format!("touch '{}'; {script}", mark.display())).unwrap();
        Self { name: format!("{protocol}:sh '{}'", path.display()), mark, _folder: folder }
    }

    fn medium(protocol: &str) -> Self {
        let program = env!("CARGO_BIN_EXE_quoridor");
        Self::new(protocol, &format!("exec '{program}' engine --bot medium --protocol {protocol}"))
    }

    /// Runs a command whose last flag takes this engine.
    fn run(&self, home: &Home, args: &str, input: &str) -> Run {
        Run::of(home.command(args).arg(&self.name), input.as_bytes())
    }

    fn has_started(&self) -> bool {
        fs::remove_file(&self.mark).is_ok()
    }
}

#[test]
fn either_protocol_analyses_and_is_served_in_the_other() {
    let (home, ugi, qtp) = (Home::new(), Engine::medium("ugi"), Engine::medium("qtp"));
    for engine in [&ugi, &qtp] {
        assert_eq!(engine.run(&home, "analyze --walls 0 e2 --bot", "").out, "e8\n");
    }
    assert_eq!(
        ugi.run(&home, "engine --protocol qtp --bot", "walls 0\ngenmove b").out,
        "=\n\n= E8\n\n"
    );
    let mut served = home.command("engine --game quoridor --bot");
    let run = Run::of(served.arg(&qtp.name), b"ugi\n");
    assert!(run.out.contains("id repeatable false") && run.out.ends_with("ugiok\n"), "{run:?}");
}

#[test]
fn a_traceback_is_shown_whole_and_as_text() {
    let engine = Engine::new("ugi", r"printf 'Traceback\n  line 1\n\033[2JError\n' >&2; exit 1");
    let run = engine.run(&Home::new(), "analyze --bot", "");
    assert!(run.err.starts_with("Traceback\n  line 1\n\\u{1b}[2JError\nerror: "), "{run:?}");
}

#[test]
fn a_saved_command_runs_only_when_it_is_given_again() {
    let (home, engine, other) = (Home::new(), Engine::medium("ugi"), Engine::medium("ugi"));
    let run = engine.run(&home, "play --walls 0 --first 1 --level", "e2\n");
    assert!(run.out.contains(" plays e8") && engine.has_started(), "{run:?}");
    let command = format!("quoridor play --resume --level \"{}\"", engine.name);
    assert!(run.out.contains(&command), "{run:?}");

    home.refuses("play --resume", 1, &command);
    home.refuses("play --resume --level hard", 2, "outside engine");
    assert_eq!(other.run(&home, "play --resume --level", "").code, Some(1));
    assert!(home.ok("--plain", "resume\n").contains("An outside engine starts only"));
    home.ok("export", "");
    assert!(!engine.has_started() && !other.has_started());

    let run = engine.run(&home, "play --resume --level", "e3\n");
    assert!(run.out.contains(" plays e7") && engine.has_started(), "{run:?}");
}

#[test]
fn a_match_rates_either_protocol_on_a_small_board() {
    for protocol in ["ugi", "qtp"] {
        let run =
            Engine::medium(protocol).run(&Home::new(), "sim --games 4 --size 5 --json easy", "");
        assert_eq!(run.code, Some(0), "{run:?}");
        let report: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(report["games"], 4);
    }
}
