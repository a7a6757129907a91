//! `tournament`, with shell scripts for engines.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::PROGRAM;
use crate::{Home, Run};

const BOTS: &str = "
[[bot]]
name = 'ann'
bot = 'easy'
[[bot]]
name = 'ben'
bot = 'medium'
";

/// A folder with a roster, in which commands run.
struct Class(TempDir);

impl Class {
    fn new() -> Self {
        let class = Self(TempDir::new().unwrap());
        class.write("roster.toml", BOTS);
        class
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Enters an engine with a folder of its own.
    fn enter(&self, name: &str, folder: &str, script: &str) {
        self.write(&format!("{folder}/bot.sh"), script);
        let entry = format!("[[bot]]\nname = '{name}'\nbot = 'ugi:sh bot.sh'\ndir = '{folder}'\n");
        self.write("roster.toml", &(self.read("roster.toml") + &entry));
    }

    fn run(&self, args: &str) -> Run {
        Run::of(Home::new().command(args).current_dir(self.0.path()), b"")
    }

    #[track_caller]
    fn play(&self, flags: &str) -> Value {
        let run = self.run(&format!("tournament roster.toml --out out --json {flags}"));
        assert_eq!(run.code, Some(0), "{run:?}");
        serde_json::from_str(&run.out).unwrap()
    }
}

fn hard() -> String {
    format!("exec '{PROGRAM}' engine --bot hard")
}

fn standing<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["standings"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

#[test]
fn a_second_call_plays_only_for_a_new_or_a_changed_bot() {
    let class = Class::new();
    assert_eq!([&class.play("")["played"], &class.play("")["played"]], [2, 0]);
    class.enter("cy", "cy", &format!("echo run >> notes; {}", hard()));
    assert_eq!([&class.play("")["played"], &class.play("")["played"]], [4, 0]);

    class.write("cy/weights.txt", "new");
    let report = class.play("");
    assert_eq!(json!([report["played"], report["games"]]), json!([4, 6]));
    assert_eq!(report["warnings"][0], "cy has changed, so its games are played anew.");
    assert_eq!(class.play("--games 4")["played"], 6);
    assert!(class.run("tournament roster.toml --out out --seed 2").err.contains("other settings"));
}

#[test]
fn a_bot_that_never_started_is_tried_again_and_shows_no_path() {
    let class = Class::new();
    class.enter("cy", "cy", "pwd -P >&2; exec sh ../interpreter.sh");
    assert_eq!(standing(&class.play(""), "cy")["forfeits"], 4);
    let games = class.read("out/games.jsonl");
    let folder = class.0.path().file_name().unwrap().to_str().unwrap();
    assert!(games.contains("interpreter.sh") && !games.contains(folder), "{games}");
    let again = class.play("");
    assert!(again["played"] == 0 && again["warnings"][0].as_str().unwrap().contains("cy forfeits"));

    class.write("interpreter.sh", &hard());
    let mended = class.play("");
    assert_eq!([&mended["played"], &standing(&mended, "cy")["forfeits"]], [4, 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn games_under_two_caps_on_memory_are_not_mixed() {
    let class = Class::new();
    class.play("--memory-mb 500");
    assert!(class.run("tournament roster.toml --out out").err.contains("a cap of 500 MB"));
}

#[test]
fn equal_bots_share_no_luck_between_their_pairings() {
    let class = Class::new();
    let entries: Vec<_> =
        (10..40).map(|it| format!("[[bot]]\nname = 'm{it}'\nbot = 'medium'\n")).collect();
    class.write("roster.toml", &entries.concat());
    let report = class.play("");
    let points: Vec<_> = report["standings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["points"].as_f64().unwrap())
        .collect();
    // Each has 58 games, so 29 points are expected, give or take 4.
    assert!(points[0] < 44.0 && points[29] > 14.0 && points[0] > points[29], "{points:?}");
}

#[test]
fn a_line_that_a_kill_cut_short_is_played_again() {
    let class = Class::new();
    let whole = class.play("--games 6");
    let games = class.read("out/games.jsonl");
    class.write("out/games.jsonl", &games[..games.len() - 20]);
    let again = class.play("--games 6");
    assert_eq!((&again["played"], &again["standings"]), (&1.into(), &whole["standings"]));
}

#[test]
fn a_bot_that_cannot_start_or_crashes_forfeits_and_the_rest_go_on() {
    let class = Class::new();
    class.enter("absent", "absent", "echo No module named numpy >&2; exit 1");
    let crash = "while read -r word rest; do case $word in
        ugi) echo ugiok;; isready) echo readyok;; go) echo Traceback >&2; exit 1;; esac; done";
    class.enter("crash", "crash", crash);
    let report = class.play("");
    let results = ["ben", "crash", "absent"].map(|name| {
        let own = standing(&report, name);
        json!([own["games"], own["wins"], own["forfeits"]])
    });
    assert_eq!(json!(results), json!([[6, 6, 0], [6, 2, 4], [6, 0, 6]]));

    let lost = class.run("replay out --json --forfeits --lost-by crash").out;
    assert_eq!(lost.lines().count(), 4);
    let logs = fs::read_dir(class.path("out/logs/crash")).unwrap();
    let logs = logs.map(|log| fs::read_to_string(log.unwrap().path()).unwrap());
    assert_eq!(logs.filter(|log| log.contains("! Traceback")).count(), 4);
    assert!(class.read("out/site/bots/absent.html").contains("did not start"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_that_passes_the_cap_on_memory_forfeits() {
    let script = format!("exec '{PROGRAM}' engine --bot expert:hash=256,nodes=200000");
    let class = Class::new();
    class.enter("big", "big", &script);
    assert_eq!(standing(&class.play("--memory-mb 8"), "big")["forfeits"], 4);
}

#[test]
fn a_name_stays_text_in_pages_and_in_the_names_of_files() {
    let class = Class::new();
    class.enter("../<script>x", "odd", &hard());
    class.play("");
    assert!(class.read("out/site/index.html").contains("../&lt;script&gt;x"));
    for folder in ["out/site/bots", "out/logs"] {
        let names = fs::read_dir(class.path(folder)).unwrap().map(|it| it.unwrap().file_name());
        assert_eq!(names.filter(|it| it.to_string_lossy().starts_with("____script_x")).count(), 1);
    }
    assert!(!class.read("out/site/bots/ann.html").contains("<script>x"));
}

#[test]
fn a_wrong_roster_is_refused_with_its_line_before_any_game() {
    let class = Class::new();
    for (entry, told) in [
        ("name = 'ann'\nbot = 'hard'", "line 9: the name \"ann\" is taken"),
        ("name = 'cy'\nbot = 'harder'", "line 10: "),
        ("name = 'cy'\nbot = 'hard'\ndir = 'nowhere'", "line 11: there is no folder nowhere"),
        ("name = 'cy'\nbott = 'hard'", "line 10: unknown field `bott`"),
        ("name = \"c\\u001by\"\nbot = 'hard'", "line 9: "),
    ] {
        class.write("roster.toml", &format!("{BOTS}[[bot]]\n{entry}\n"));
        let run = class.run("tournament roster.toml --out out");
        assert!(run.code == Some(1) && run.err.contains(told), "{told}: {run:?}");
        assert!(!class.path("out").exists());
    }
}

#[test]
fn a_folder_of_format_1_goes_on() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/tournaments/format-1");
    let class = Class::new();
    for name in ["roster.toml", "out/tournament.json", "out/games.jsonl"] {
        class.write(name, &fs::read_to_string(stored.join(name)).unwrap());
    }
    assert_eq!(class.run("replay out --json").out.lines().count(), 6);
    let report = class.play("");
    assert_eq!(json!([report["played"], standing(&report, "cy")["forfeits"]]), json!([0, 4]));
}
