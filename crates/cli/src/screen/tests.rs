//! Keys and clicks in, cells out, through ratatui's test backend.

mod accidents;
mod study;

use std::time::{Duration, Instant, SystemTime};

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use quoridor_controls::{Action, Controls, Input, Spot};
use quoridor_rules::{Game, PlayerCount};
use quoridor_session::{NewGame, Session};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::Color;

use super::app::{App, TerminalRequest};
use super::theme::{ColorDepth, Theme};

const SOLID: Theme = Theme { depth: ColorDepth::True, unicode: true };
const MONO: Theme = Theme { depth: ColorDepth::Mono, unicode: true };
const ASCII: Theme = Theme { depth: ColorDepth::Ansi16, unicode: false };

const TWO: &str = "/ / e1 e9 / 10 10 / 1: e2 e8 e3 e7 e4 e6 d3h c6h f3h e6v d4 d6 b3h f5h";
const FOUR: &str = "/ / e1 a5 e9 i5 / 5 5 5 5 / 1: e2 b5 e8 h5 c3h c5 f6v g5";
const DECIDED: &str = "/ / b4 e4 / 2 0 / 1 / 5:";
const THROWN_AWAY: &str = "/ / a6 e5 / 1 0 / 1: a7 e4 b7 e3 b8 e2 a8";

/// Each screen: its name, the game (a position, a colon and moves), and the keys that lead to it.
const SCREENS: &[(&str, &str, &str)] = &[
    ("start", "", ""),
    ("start_with_saved_game", TWO, "~"),
    ("custom", "", "wwww\ns\n"),
    ("drop_question", TWO, "~s\n"),
    ("game", TWO, ""),
    ("preview_with_hints", TWO, "hm"),
    ("illegal_preview", TWO, "mw"),
    ("typing", TWO, ":e3h"),
    ("four_players", FOUR, "h"),
    ("decided", DECIDED, "h"),
    ("keys", TWO, "?"),
    ("end", "", "\nxy"),
    ("viewer", TWO, "xyvaaa"),
    ("play_on_question", TWO, "xyvaaap"),
    ("review_at_work", THROWN_AWAY, "xyr"),
    ("review", THROWN_AWAY, "xyr*"),
    ("better_line", THROWN_AWAY, "xyr*ld"),
    ("try_again", THROWN_AWAY, "xyr*m"),
    ("side_lines", TWO, "xyvaae\n\n←←m\n\n←d\n*"),
    ("set_up", TWO, "xyveom"),
    ("past_games", TWO, "xy~\nxy~wwwww\n"),
    ("rating", "", "sss\nxynxy~ssssss\n"),
    ("manual", "", "gdd"),
];

struct Ui {
    app: App,
    terminal: Terminal<TestBackend>,
    /// When the last event happened.
    time: Instant,
    /// The time from one event to the next.
    pace: Duration,
}

impl Ui {
    fn new(game: &str, theme: Theme, (width, height): (u16, u16)) -> Self {
        // Hard analyses, since the Expert takes long and its answers change with its network.
        let mut levels = quoridor_bots::levels();
        levels.retain(|level| !level.analyses());
        levels[2] = levels[2].clone().with_analysis();
        let clock = || SystemTime::UNIX_EPOCH + Duration::from_secs(1_900_000_000);
        let session = Session::in_memory(quoridor_bots::registry(), &[]);
        let mut session = session.with_levels(levels).with_clock(clock);
        if let Some((start, moves)) = game.split_once(':') {
            let mut game = Game::new(start.parse().unwrap());
            moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
            let new = match game.position().player_count() {
                PlayerCount::Two => NewGame::against("hard"),
                four @ PlayerCount::Four => NewGame::between_people(four),
            };
            session.start(&new.with_game(game), 1).unwrap();
        }
        let mut controls = Controls::new(session, 1).with_quit().with_files();
        controls.handle(Input::Action(Action::Resume));
        let terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut ui = Self {
            app: App::new(controls, theme),
            terminal,
            time: Instant::now(),
            pace: Duration::from_secs(1),
        };
        ui.send(Event::FocusGained);
        ui
    }

    fn send(&mut self, event: Event) -> Option<TerminalRequest> {
        self.send_together(vec![event])
    }

    fn send_together(&mut self, events: Vec<Event>) -> Option<TerminalRequest> {
        self.time += self.pace;
        let request = self.app.handle_batch(events, self.time);
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
        request
    }

    /// `\n` stands for Enter, `~` for Escape, and `*` waits for all tasks.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            let code = match c {
                '\n' => KeyCode::Enter,
                '~' => KeyCode::Esc,
                '←' => KeyCode::Left,
                '*' => {
                    self.wait();
                    continue;
                }
                c => KeyCode::Char(c),
            };
            self.send(Event::Key(code.into()));
        }
        self
    }

    fn wait(&mut self) {
        let controls = &mut self.app.controls;
        while let Some(task) = controls.task() {
            controls.handle(Input::Done(task.run(controls.session().registry())));
        }
        self.send(Event::FocusGained);
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.send(Event::Resize(width, height));
        self
    }

    fn mouse(
        &mut self,
        kind: MouseEventKind,
        Position { x: column, y: row }: Position,
    ) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
        self
    }

    /// Clicks on the text where it is lowest on the screen.
    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        let find =
            |(y, line): (u16, &str)| Some((line[..line.find(text)?].chars().count() as u16, y));
        let cell =
            (0..).zip(screen.lines()).filter_map(find).last().unwrap_or_else(|| panic!("{screen}"));
        self.mouse(MouseEventKind::Down(MouseButton::Left), cell.into())
    }

    fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    fn text(&self) -> String {
        let rows = self.buffer().content.chunks(self.buffer().area.width.into());
        let line = |row: &[Cell]| {
            row.iter().map(Cell::symbol).collect::<String>().trim_end().to_owned() + "\n"
        };
        rows.map(line).collect()
    }

    /// A letter for each colour, in order of appearance, and two lines of them for each of cells.
    fn pixels(&self) -> String {
        let mut seen = vec![Color::Reset];
        let mut letter = |color| {
            seen.extend((!seen.contains(&color)).then_some(color));
            b" .abcdefghijklmnop"[seen.iter().position(|&known| known == color).unwrap()] as char
        };
        let mut picture = String::new();
        for row in self.buffer().content.chunks(self.buffer().area.width.into()) {
            for lower in [false, true] {
                let color =
                    |cell: &Cell| if lower && cell.symbol() == "▄" { cell.fg } else { cell.bg };
                picture += row.iter().map(color).map(&mut letter).collect::<String>().trim_end();
                picture.push('\n');
            }
        }
        picture
    }

    fn last_move(&self) -> String {
        let game = self.app.controls.session().latest().unwrap().game();
        game.moves().last().unwrap().to_string()
    }
}

fn snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../../../fixtures/screens",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

#[test]
fn each_screen_looks_as_it_did() {
    // Only a published package has this file, and it has no fixtures.
    if std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml.orig").exists() {
        return;
    }
    for (name, game, keys) in SCREENS {
        snapshot(name, &Ui::new(game, MONO, (80, 24)).keys(keys).text());
    }
    snapshot("ascii", &Ui::new(TWO, ASCII, (80, 24)).keys("hm").text());
    snapshot("large", &Ui::new(TWO, SOLID, (160, 50)).keys("h").text());
    snapshot("smallest", &Ui::new(FOUR, MONO, (66, 23)).keys("hm").text());
    snapshot("too_small", &Ui::new(TWO, MONO, (40, 6)).text());
    snapshot("colours", &Ui::new(FOUR, SOLID, (80, 24)).keys("m").pixels());
}

#[test]
fn each_screen_keeps_to_what_the_terminal_has() {
    for (name, game, keys) in SCREENS {
        let shown = |theme| {
            let mut ui = Ui::new(game, theme, (120, 40));
            ui.keys(keys);
            ui
        };
        let colors =
            |ui: Ui| ui.buffer().content.iter().flat_map(|c| [c.fg, c.bg]).collect::<Vec<_>>();
        assert!(colors(shown(MONO)).iter().all(|&color| color == Color::Reset), "{name}");
        let is_rich = |color: &Color| matches!(color, Color::Rgb(..) | Color::Indexed(_));
        assert!(!colors(shown(ASCII)).iter().any(is_rich), "{name}");
        let indexed = colors(shown(Theme { depth: ColorDepth::Ansi256, ..SOLID }));
        assert!(!indexed.iter().any(|color| matches!(color, Color::Rgb(..))), "{name}");

        let (ascii, unknown) = (shown(ASCII).text(), |text: &str| text.matches('?').count());
        assert!(ascii.is_ascii() && unknown(&ascii) == unknown(&shown(MONO).text()), "{ascii}");
    }
}

#[test]
fn any_window_size_is_survived_and_recovered_from() {
    let sizes =
        [(0, 0), (1, 1), (65, 80), (66, 23), (66, 90), (79, 25), (101, 33), (250, 23), (200, 70)];
    for ((name, game, keys), theme) in SCREENS.iter().flat_map(|s| [(s, SOLID), (s, ASCII)]) {
        let mut ui = Ui::new(game, theme, (80, 24));
        let before = ui.keys(keys).text();
        for (width, height) in sizes {
            ui.resize(width, height);
        }
        assert_eq!(ui.resize(30, 10).keys("\n\n").resize(80, 24).text(), before, "{name}");
    }
}

#[test]
fn the_mouse_finds_squares_and_grooves_at_every_scale() {
    let (left, right) =
        (MouseEventKind::Down(MouseButton::Left), MouseEventKind::Down(MouseButton::Right));
    for (theme, size) in [
        (SOLID, (80, 24)),
        (SOLID, (120, 36)),
        (SOLID, (160, 50)),
        (SOLID, (200, 60)),
        (MONO, (160, 50)),
    ] {
        let mut ui = Ui::new(FOUR, theme, size);
        let board = ui.app.layout.board.unwrap();
        let (first, last) = (board.square(Spot::new(4, 6)), board.square(Spot::new(3, 4)));
        assert_eq!(ui.mouse(left, first.as_position()).last_move(), "e3");
        assert_eq!(
            ui.mouse(left, Position::new(last.right() - 1, last.bottom() - 1)).last_move(),
            "d5"
        );

        let crossing = board.crossing(Spot::new(1, 1));
        let beside = Position::new(crossing.right(), crossing.y);
        ui.mouse(MouseEventKind::Moved, beside).mouse(left, beside).mouse(left, beside);
        assert_eq!(ui.click("Confirm").last_move(), "a8v");
        let beside_top =
            Position::new(board.crossing(Spot::new(4, 3)).x, board.square(Spot::new(4, 3)).y);
        assert_eq!(
            ui.mouse(MouseEventKind::Moved, beside_top).mouse(right, beside_top).last_move(),
            "d6v"
        );
        let above = Position::new(board.crossing(Spot::new(8, 1)).x, crossing.y - 1);
        assert_eq!(ui.mouse(MouseEventKind::Moved, above).mouse(right, above).last_move(), "h8v");
    }
}

#[test]
fn menus_dialogs_and_the_move_list_take_clicks() {
    let mut ui = Ui::new("", MONO, (80, 24));
    assert!(ui.click("Custom game").click("◂").text().contains("◂   9 "));
    ui.keys("~").click("Two people").keys("\n\n\n").click("resign");
    assert!(ui.click("Whoever gives up").text().contains("Resign?"));
    assert!(ui.click("resigns (Y)").click("View game").text().contains("Round 2 of 2"));
    assert!(ui.click("e2").text().contains("Round 1 of 2"));
}

#[test]
fn the_review_takes_clicks_and_its_keys_fit_the_smallest_window() {
    let mut ui = Ui::new(THROWN_AWAY, MONO, (80, 24));
    assert!(ui.keys("xy").click("Review").keys("*aa").click("^").text().contains("is a blunder"));
    let text = ui.resize(66, 23).text();
    assert!(
        ["Try again, or", "L better line", "Q quit"].iter().all(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
fn a_long_page_scrolls_to_its_end_and_the_next_starts_at_its_top() {
    let mut ui = Ui::new("", MONO, (80, 24));
    assert!(ui.keys("g").click("Two openings").text().contains("↓ more"));
    for _ in 0..40 {
        ui.mouse(MouseEventKind::ScrollDown, Position::ORIGIN);
    }
    assert!(ui.text().contains("goal in two.") && !ui.text().contains("↓ more"), "{}", ui.text());
    assert!(ui.keys("ad").text().contains("Both have one idea"));
}

#[test]
fn the_games_that_are_left_out_can_all_be_read() {
    let mut ui = Ui::new("", MONO, (80, 24));
    ui.send(Event::Paste(format!("1. e2 *\n\n{}", "1. e2 e33 *\n\n".repeat(30))));
    let top = ui.click("details").text();
    assert!(
        ["30 games left out", "Game 2,", "↓ more", "Close"].iter().all(|it| top.contains(it)),
        "{top}"
    );
    ui.send(Event::Key(KeyCode::End.into()));
    assert!(ui.text().contains("Game 31,") && !ui.text().contains("↓ more"), "{}", ui.text());
}

#[test]
fn the_manual_shows_notes() {
    let mut ui = Ui::new("", MONO, (80, 24));
    ui.keys("g").send(Event::Paste("1. e33".into()));
    assert!(ui.text().contains("Cannot open the record"), "{}", ui.text());
}
