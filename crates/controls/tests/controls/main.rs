//! The controls, driven as a frontend drives them.

mod analysis;
mod anything;
mod backups;
mod bookmarks;
mod bots;
mod clocks;
mod exercises;
mod hand;
mod keeping;
mod links;
mod manual;
mod online;
mod past_games;
mod presses;
mod rated;
mod review;
mod set_up;
mod start;
mod training;
mod turns;
mod viewer;
mod windows;

use std::cell::Cell;
use std::time::{Duration, SystemTime};

use quoridor_controls::{
    Action, Controls, Input, Item, Key, Point, Request, Screen, ShapeKind, Stage,
};
use quoridor_persistence::{MemoryStore, Store};
use quoridor_records::Link;
use quoridor_rules::Game;
use quoridor_session::{NewGame, Seat, Session};

/// Controls, with short ways to press things and to look at the view.
struct Ui(Controls);

fn session(store: &(impl Store + Clone + 'static)) -> Session {
    // Without Expert, which takes a second a move.
    Session::open(store.clone(), quoridor_bots::registry(), &["easy", "medium", "hard"]).unwrap()
}

thread_local! {
    /// The test's own time, since 1970. It stands still until the test moves it.
    static NOW: Cell<Duration> = const { Cell::new(Duration::from_secs(1_900_000_000)) };
}

fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + NOW.get()
}

fn wait(seconds: u64) {
    NOW.set(NOW.get() + Duration::from_secs(seconds));
}

fn game(position: &str, moves: &str) -> Game {
    let mut game = Game::new(position.parse().unwrap());
    moves.split_whitespace().for_each(|text| game.play(text.parse().unwrap()).unwrap());
    game
}

fn seats(names: &str) -> NewGame {
    let seat = |name: &str| if name == "human" { Seat::Human } else { Seat::Bot(name.into()) };
    NewGame::new(names.split(',').map(seat))
}

const START: &str = "/ / e1 e9 / 10 10 / 1";

impl Ui {
    fn open(store: &(impl Store + Clone + 'static)) -> Self {
        Self(Controls::new(session(store), 1).with_quit())
    }

    fn new() -> Self {
        Self::open(&MemoryStore::new())
    }

    /// With every level, the rival, a clock and files, as the real frontends have.
    fn full(store: &(impl Store + Clone + 'static)) -> Self {
        let session = session(store).with_levels(quoridor_bots::levels()).with_clock(now);
        Self(Controls::new(session, 1).with_files())
    }

    fn typed(&mut self, lines: &str) -> &mut Self {
        lines.split_whitespace().fold(self, |ui, line| ui.send(Input::Typed(line.into())))
    }

    /// The names of the board's shapes of that kind.
    fn shapes(&self, kind: ShapeKind) -> Vec<&str> {
        let shapes = self.stage().board.shapes.iter().filter(|shape| shape.kind == kind);
        shapes.map(|shape| shape.name.as_str()).collect()
    }

    /// The moves of the record, without its tags.
    fn movetext(&self) -> String {
        self.0.record().unwrap().rsplit("\n\n").next().unwrap().trim().to_owned()
    }

    fn playing(names: &str, position: &str) -> Self {
        let mut session = session(&MemoryStore::new());
        session.start(&seats(names).with_game(game(position, "")), 1).unwrap();
        let mut ui = Self(Controls::new(session, 1).with_quit());
        ui.act(Action::Resume);
        ui
    }

    fn two(position: &str) -> Self {
        Self::playing("human,human", position)
    }

    fn send(&mut self, input: Input) -> &mut Self {
        self.0.handle(input);
        self
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.send(Input::Action(action))
    }

    /// Arrows stand for themselves, `\n` for Enter and `~` for Escape.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            self.send(Input::Key(match c {
                '↑' => Key::Up,
                '↓' => Key::Down,
                '←' => Key::Left,
                '→' => Key::Right,
                '\n' => Key::Enter,
                '~' => Key::Escape,
                c => Key::Char(c),
            }));
        }
        self
    }

    fn tap(&mut self, x: f32, y: f32) -> &mut Self {
        self.send(Input::Tap(Point::new(x, y)))
    }

    fn hover(&mut self, x: f32, y: f32) -> &mut Self {
        self.send(Input::Hover(Some(Point::new(x, y))))
    }

    fn run_bots(&mut self) -> &mut Self {
        while let Some(task) = self.0.task() {
            self.send(Input::Done(task.run(self.0.session().registry())));
        }
        self
    }

    #[track_caller]
    fn choose(&mut self, label: &str) -> &mut Self {
        self.act(self.item(label).action)
    }

    #[track_caller]
    fn items(&self) -> Vec<Item> {
        let Screen::Menu(menu) = &self.0.view().screen else { panic!("no menu") };
        menu.groups.concat()
    }

    #[track_caller]
    fn item(&self, label: &str) -> Item {
        self.items().into_iter().find(|item| item.label == label).unwrap()
    }

    #[track_caller]
    fn focus(&self) -> String {
        self.items().into_iter().find(|item| item.focused).unwrap().label
    }

    #[track_caller]
    fn stage(&self) -> &Stage {
        match &self.0.view().screen {
            Screen::Game(stage) | Screen::Viewer(stage) => stage,
            other => panic!("no board: {other:?}"),
        }
    }

    fn moves(&self) -> String {
        let moves = self.0.session().latest().map_or(&[][..], |table| table.game().moves());
        moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }

    fn clocks(&self) -> Vec<&str> {
        self.stage()
            .sides
            .iter()
            .filter_map(|side| Some(side.clock.as_ref()?.text.as_str()))
            .collect()
    }

    fn cursor(&self) -> Option<&str> {
        self.shapes(ShapeKind::Cursor).pop()
    }

    fn preview(&self) -> Option<(&str, ShapeKind)> {
        let kinds = [ShapeKind::Preview, ShapeKind::IllegalPreview];
        kinds.into_iter().find_map(|kind| Some((self.shapes(kind).pop()?, kind)))
    }

    /// The game as far as the board shows it, in the form of a link.
    fn shown(&self) -> String {
        Link::new(self.0.shown().unwrap().0).to_string()
    }

    fn labels(&self) -> Vec<String> {
        self.items().into_iter().map(|item| item.label).collect()
    }

    /// The file that the last input has asked to save.
    #[track_caller]
    fn saved_file(&mut self) -> Vec<u8> {
        match self.0.take_request() {
            Some(Request::SaveFile { bytes, .. }) => bytes,
            other => panic!("no file: {other:?}"),
        }
    }

    fn notes(&self) -> String {
        self.0.view().notes.iter().map(|note| note.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    fn question(&self) -> Option<&str> {
        self.0.view().dialog.as_ref().map(|dialog| dialog.title.as_str())
    }
}
