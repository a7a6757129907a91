//! What a tournament refuses, in its roster, its settings and its folder.

use std::fs;
use std::path::{Path, PathBuf};

use quoridor_bot_api::{Bot, CreateError, Stop};
use quoridor_rules::Setup;
use quoridor_sim::{Entrant, Error, Roster, Settings, Starter, Tournament, TournamentReport};
use serde_json::{Value, json};

use crate::{assert_refused, registry};

const BOTS: &str =
    "[[bot]]\nname = 'ann'\nbot = 'runner'\n[[bot]]\nname = 'ben'\nbot = 'blocker'\n";

#[derive(Debug)]
struct Yardsticks;

impl Starter for Yardsticks {
    fn files(&self, _: &Entrant) -> Result<Option<Vec<PathBuf>>, CreateError> {
        Ok(Some(Vec::new()))
    }

    fn start(&self, entrant: &Entrant, _: &Path) -> Result<Box<dyn Bot>, CreateError> {
        registry().create(&entrant.bot)
    }
}

fn roster(text: &str) -> Result<Roster, Error> {
    Roster::parse(text.as_bytes(), "roster.toml".as_ref())
}

fn play(folder: &Path, games: u64) -> Result<TournamentReport, Error> {
    let mut settings = Settings::new([""; 0], Setup::STANDARD);
    settings.games = games;
    let (roster, starter) = (&roster(BOTS)?, &Yardsticks);
    Tournament {
        roster,
        starter,
        settings,
        memory_mb: None,
        folder,
        threads: None,
        stop: Stop::new(),
    }
    .run(&|_, _| {})
}

#[test]
fn a_roster_past_a_limit_is_refused() {
    assert_refused(roster(&format!("x = [{}]", "{a.a=1},".repeat(100_000))), "20,000 dots");
    let long_command = BOTS.replace("blocker", &format!("ugi:{}", "a".repeat(4093)));
    assert_refused(roster(&long_command), "line 6: a bot has at most 4,096 bytes");

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(5 << 20).unwrap();
    assert_refused(Roster::read(file.path()), "more than 1 MiB");
}

#[test]
fn too_few_or_too_many_games_are_told_the_limit_of_a_tournament() {
    let folder = tempfile::tempdir().unwrap();
    for games in [0, 1_000_001, u64::MAX] {
        assert_refused(play(folder.path(), games), "play 1 to 1000000, not");
    }
}

#[test]
fn a_line_that_cannot_be_a_game_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    play(folder.path(), 2).unwrap();
    let path = folder.path().join("games.jsonl");
    let journal = fs::read_to_string(&path).unwrap();
    let first: Value = serde_json::from_str(journal.lines().next().unwrap()).unwrap();
    for (changes, words) in [
        (json!({ "moves": "e2 e8 e1 e9 ".repeat(101) }), "line 1: a game has at most 400 plies"),
        (json!({ "game": u64::MAX, "versions": [7, 7] }), "line 1: no game has the number"),
    ] {
        let mut row = first.clone();
        row.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        fs::write(&path, format!("{row}\n")).unwrap();
        assert_refused(play(folder.path(), 2), words);
    }
}
