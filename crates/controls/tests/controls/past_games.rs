//! The list of past games, and moving them to another device.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, UNIX_EPOCH};

use quoridor_controls::{Input, Key, Request};
use quoridor_persistence::{MemoryStore, Store};

use crate::Ui;

fn exported(ui: &mut Ui) -> String {
    String::from_utf8(ui.keys("e").saved_file()).unwrap()
}

fn with_three_games() -> Ui {
    let mut ui = Ui::full(&MemoryStore::new());
    ui.choose("Against Hard").keys("xy~").choose("Rated game").keys("xy~");
    ui.choose("Two people").keys("\n\nxy~").choose("Past games");
    ui
}

#[test]
fn the_newest_comes_first_and_each_opens_in_the_viewer() {
    let mut ui = with_three_games();
    assert_eq!(ui.labels()[1..], ["Lost against Rival 700", "Lost against Hard"]);
    assert_eq!(ui.items()[0].detail, "17 Mar 2030");
    assert_eq!(ui.keys("↓↓\n").stage().title, "Against Hard");
    assert_eq!(ui.keys("~").focus(), "Lost against Hard");
}

#[test]
fn a_game_or_all_are_deleted_only_after_asking() {
    let mut ui = with_three_games();
    let question = ui.keys("x").0.view().dialog.clone().unwrap().text;
    assert!(question.contains(", 2 moves, 17 Mar 2030. "), "{question}");
    assert_eq!(ui.keys("\n").items().len(), 3);
    assert_eq!(ui.keys("↓\nxy").labels().last().unwrap(), "Lost against Hard");
    assert_eq!(ui.keys("xl").question(), Some("Delete all past games?"));
    assert_eq!((ui.keys("\n").items().len(), ui.keys("xly").items().len()), (2, 0));
    assert_eq!((ui.0.session().rating().games(), ui.0.session().tally("hard").losses), (1, 1));
}

#[test]
fn an_export_brings_the_games_and_the_rating_to_another_device_once() {
    let (mut old, mut new) = (with_three_games(), Ui::full(&MemoryStore::new()));
    let file = exported(&mut old);
    assert_eq!(new.choose("Past games").keys("i").0.take_request(), Some(Request::ChooseFile));
    let question = new.send(Input::File(file.clone().into())).0.view().dialog.clone().unwrap();
    assert_eq!(question.title, "Are these your own games?");
    assert!(question.text.starts_with("3 games added. If they are yours, 1 rated game will"));
    assert_eq!(new.keys("\n").0.session().rating().games(), 0);
    assert!(new.send(Input::File(file.clone().into())).keys("y").notes().contains("rating is 482"));
    assert!(
        new.send(Input::Paste(file.clone())).notes().starts_with("0 games added, 3 here already.")
    );
    assert_eq!((new.items(), new.0.session().rating()), (old.items(), old.0.session().rating()));
    assert_eq!(exported(&mut new), file);
}

#[test]
fn other_peoples_games_keep_their_names_and_notes_and_bad_ones_are_named() {
    let mut ui = Ui::full(&MemoryStore::new());
    let good = "[Player1 \"Ada\"]\n[Player2 \"Max\"]\n1. e2 {bold} (1. d1) e8 0-1";
    let rated = "[RivalElo \"900\"]\n1. e2 1-0";
    ui.choose("Past games")
        .send(Input::Paste(format!("{good}\n\n1. e2 *\n\n1. e33 1-0\n\n{rated}")));
    let dialog = ui.0.view().dialog.clone().unwrap();
    assert_eq!((dialog.title.as_str(), dialog.lines.len()), ("1 game added, 3 left out", 3));
    assert!(dialog.lines[0].starts_with("Game 2, it has no result"), "{dialog:?}");
    assert_eq!(ui.keys("~").labels(), ["Max beat Ada"]);
    assert_eq!(ui.keys("\n").movetext(), "1. e2 {bold} (1. d1) 1... e8 0-1");
}

#[test]
fn an_import_says_what_it_guessed() {
    let mut ui = Ui::full(&MemoryStore::new());
    ui.choose("Past games").send(Input::Paste("1. e2 a9h 1-0".into()));
    let dialog = ui.0.view().dialog.clone().unwrap();
    assert!(
        dialog.title == "1 game added" && dialog.lines[0].contains("one row lower"),
        "{dialog:?}"
    );
}

#[test]
fn a_date_has_the_offset_of_its_own_day() {
    // Summer time until the end of October 2029.
    let berlin =
        |time| if time < UNIX_EPOCH + Duration::from_secs(1_887_843_600) { 7200 } else { 3600 };
    let mut ui = Ui(Ui::full(&MemoryStore::new()).0.with_time_zone(berlin));
    let games =
        "[Ended \"2029-07-01T22:30:00Z\"] 1. e2 1-0\n\n[Ended \"2029-12-01T22:30:00Z\"] 1. e2 1-0";
    let items = ui.choose("Past games").send(Input::Paste(games.into())).items();
    assert_eq!([&items[0].detail, &items[1].detail], ["1 Dec 2029", "2 Jul 2029"]);
}

#[test]
fn a_long_list_comes_in_pages() {
    let games: Vec<_> = (0..120).map(|round| format!("[Round \"{round}\"] 1. e2 1-0")).collect();
    let mut ui = Ui::full(&MemoryStore::new());
    ui.choose("Past games").send(Input::Paste(games.join("\n\n")));
    assert_eq!(
        ui.send(Input::Key(Key::PageDown)).notes(),
        "51 to 100 of 120 games, the newest first."
    );
    assert_eq!(ui.send(Input::Key(Key::End)).items().len(), 20);
}

#[test]
fn a_frontend_without_files_is_asked_for_none() {
    let mut ui = Ui::new();
    ui.choose("Two people").keys("xy~").choose("Past games").keys("ei");
    assert_eq!(ui.0.take_request(), None);
}

/// A store that counts how often it is read.
#[derive(Clone, Default)]
struct Counting {
    store: MemoryStore,
    reads: Arc<AtomicUsize>,
}

impl Store for Counting {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.reads.fetch_add(1, Ordering::Relaxed);
        self.store.read(name)
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        self.store.replace(name, old, new)
    }
}

#[test]
fn going_back_to_the_list_reads_it_again_only_if_it_may_have_changed() {
    let store = Counting::default();
    let mut ui = Ui::full(&store);
    ui.choose("Two people").keys("xy~").choose("Past games");
    let reads = store.reads.load(Ordering::Relaxed);
    assert_eq!(ui.keys("\n~").items().len(), 1);
    assert_eq!(store.reads.load(Ordering::Relaxed), reads);

    ui.keys("\n");
    Ui::full(&store).choose("Against Hard").keys("xy");
    assert_eq!(ui.send(Input::Refresh).keys("~").items().len(), 2);
    assert_eq!(ui.keys("\nxy").items().len(), 1);
}

/// A store with room for the save, but not for past games.
#[derive(Clone, Default)]
struct NearlyFull(MemoryStore);

impl Store for NearlyFull {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.0.read(name)
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        if new.len() > 10_000 {
            return Err(io::Error::other("the disk is full"));
        }
        self.0.replace(name, old, new)
    }
}

#[test]
fn a_lack_of_room_is_told_as_the_game_ends_and_not_during_the_next() {
    let mut ui = Ui::full(&NearlyFull::default());
    let notes = ui.choose("Two people").keys("xy").notes();
    assert!(notes.contains("no room for more past games: "), "{notes}");
    assert_eq!(ui.0.view().commands[0].label, "Back up");
    assert!(!ui.keys("n\n").notes().contains("no room"), "{}", ui.notes());
    assert_eq!(ui.keys("~").choose("Past games").items().len(), 1);
}
