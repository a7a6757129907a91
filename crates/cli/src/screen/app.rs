//! Keys and clicks in, cells out. Nothing here touches a real terminal.

use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use quoridor_controls::{Action, Controls, Input, Key, Press, PressFilter, Screen, Tone};
use quoridor_text::is_printable;
use ratatui::Frame;
use ratatui::layout::Position;

use super::draw::{self, Layout};
use super::keyboard::{self, HeldKey};
use super::theme::Theme;
use crate::files::{self, Wanted};

/// The lines that the wheel and the arrows scroll a page by, and the page keys.
const SCROLL_STEP: i16 = 2;
const SCROLL_PAGE: i16 = 16;

/// How many columns and lines apart the two clicks of a double click may be.
const DOUBLE_CLICK_REACH: (f32, f32) = (3.0, 1.5);

/// The most bytes of a typed file name.
const MAX_FILE_NAME: usize = 4096;

pub(super) struct App {
    pub(super) controls: Controls,
    theme: Theme,
    /// Where things were in the last frame.
    pub(super) layout: Layout,
    /// The lines of the manual's page, or of a dialog's list, that are above the window.
    scroll: u16,
    /// The name of a file to import or restore, while it is being typed.
    file_name: Option<String>,
    pub(super) to_copy: Option<String>,
    filter: PressFilter,
    /// Enter and Space, which mean the same.
    enter: HeldKey,
    start_time: Instant,
    /// When the current event happened, since `start_time`.
    now: Duration,
}

/// What only the terminal can do.
#[derive(Debug, PartialEq)]
pub(super) enum TerminalRequest {
    Quit,
    Suspend,
    Repaint,
}

impl App {
    pub(super) fn new(controls: Controls, theme: Theme) -> Self {
        Self {
            filter: PressFilter::new(controls.view()),
            controls,
            theme,
            layout: Layout::default(),
            scroll: 0,
            file_name: None,
            to_copy: None,
            enter: HeldKey::default(),
            start_time: Instant::now(),
            now: Duration::ZERO,
        }
    }

    pub(super) fn draw(&mut self, frame: &mut Frame<'_>) {
        let (view, file_name) = (self.controls.view(), self.file_name.as_deref());
        self.layout = draw::frame(frame.buffer_mut(), view, file_name, self.theme, self.scroll);
    }

    /// Takes events that arrived together at `time`. Only the last may be something else than text.
    pub(super) fn handle_batch(
        &mut self,
        mut events: Vec<Event>,
        time: Instant,
    ) -> Option<TerminalRequest> {
        self.now = time.saturating_duration_since(self.start_time);
        if self.file_name.is_none()
            && let Some(text) = keyboard::pasted_text(&events, self.is_typing())
        {
            events.retain(|event| !keyboard::is_text(event));
            events.insert(0, Event::Paste(text));
        }
        events.into_iter().find_map(|event| self.handle(event))
    }

    /// Takes an input that is none of the person's doing.
    pub(super) fn hear(&mut self, input: Input, time: Instant) {
        self.now = time.saturating_duration_since(self.start_time);
        self.controls.handle(input);
        self.filter.show(self.controls.view(), self.now);
    }

    fn handle(&mut self, event: Event) -> Option<TerminalRequest> {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => {}
            Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => {
                return self.handle_control_key(key.code);
            }
            // Nobody should play a board that they cannot see.
            Event::Key(key) if self.layout.is_too_small => match key.code {
                KeyCode::Char('q' | 'Q') => return self.quit(),
                KeyCode::Char(c) => self.answer(Key::Char(c.to_ascii_lowercase())),
                _ => {}
            },
            Event::Key(key) if self.file_name.is_some() => self.type_file_name(translate(key)?),
            Event::Paste(text) if self.file_name.is_some() => {
                text.chars().take(MAX_FILE_NAME).for_each(|c| self.type_file_name(Key::Char(c)));
            }
            Event::Mouse(_) if self.file_name.is_some() => {}
            Event::Key(key) => self.handle_key(translate(key)?),
            Event::Mouse(mouse) => self.handle_mouse(mouse),
            // A window that shrank and grew again has lost text, though its size is the same.
            Event::Resize(..) => return Some(TerminalRequest::Repaint),
            Event::Paste(text) => _ = self.send(Input::Paste(text)),
            _ => {}
        }
        self.controls.has_quit().then_some(TerminalRequest::Quit)
    }

    fn handle_control_key(&mut self, code: KeyCode) -> Option<TerminalRequest> {
        match code {
            KeyCode::Char('c') => self.interrupt(),
            KeyCode::Char('z') => Some(TerminalRequest::Suspend),
            KeyCode::Char('l') => Some(TerminalRequest::Repaint),
            // What some terminals send for Backspace and Enter.
            KeyCode::Char('h') => self.handle(Event::Key(KeyCode::Backspace.into())),
            KeyCode::Char('j') => self.handle(Event::Key(KeyCode::Enter.into())),
            _ => None,
        }
    }

    /// Quits, unless the controls first ask for confirmation because a game would be lost.
    fn quit(&mut self) -> Option<TerminalRequest> {
        self.send(Input::Action(Action::Quit));
        self.controls.has_quit().then_some(TerminalRequest::Quit)
    }

    /// Ctrl-C is the way out of any program, so it does not ask the same question twice.
    fn interrupt(&mut self) -> Option<TerminalRequest> {
        let dialog_before = self.controls.view().dialog.clone();
        self.send(Input::Action(Action::Quit));
        let was_asked_already = self.controls.view().dialog == dialog_before;
        (self.controls.has_quit() || was_asked_already).then_some(TerminalRequest::Quit)
    }

    /// Takes a key only as the answer to a question, which even a small window shows.
    fn answer(&mut self, key: Key) {
        let mut answers = self.controls.view().dialog.iter().flat_map(|dialog| &dialog.answers);
        if answers.any(|answer| answer.key == Some(key)) {
            self.send(Input::Key(key));
        }
    }

    fn is_typing(&self) -> bool {
        self.controls.view().stage().is_some_and(|stage| stage.typed.is_some())
    }

    fn type_file_name(&mut self, key: Key) {
        let Some(name) = &mut self.file_name else { return };
        match key {
            Key::Char(c) if is_printable(c) && name.len() < MAX_FILE_NAME => name.push(c),
            Key::Backspace => _ = name.pop(),
            Key::Escape => self.file_name = None,
            Key::Enter => match files::read(&self.file_name.take().unwrap_or_default()) {
                Ok(bytes) => _ = self.send(Input::File(bytes)),
                Err(why) => self.controls.tell(Tone::Refusal, &why),
            },
            _ => {}
        }
    }

    fn handle_key(&mut self, key: Key) {
        let confirms = key == Key::Enter || (key == Key::Char(' ') && !self.is_typing());
        if confirms
            && (self.enter.is_repeat(self.now) || !self.filter.accept(Press::Enter, self.now))
        {
            return;
        }
        if self.send(Input::Key(key)) {
            return;
        }
        let lines = match key {
            Key::Up | Key::Char('w' | 'W') => -SCROLL_STEP,
            Key::Down | Key::Char('s' | 'S') => SCROLL_STEP,
            Key::PageUp => -SCROLL_PAGE,
            Key::PageDown => SCROLL_PAGE,
            Key::Home => i16::MIN,
            Key::End => i16::MAX,
            _ => 0,
        };
        self.scroll = self.scroll.saturating_add_signed(lines).min(self.layout.max_scroll);
    }

    fn handle_mouse(&mut self, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        let target = self.layout.target_at(at);
        let point = self.layout.board.and_then(|board| board.point(at));
        // The wheel stands for the arrows, except where those would aim a pawn or a wall.
        let is_aiming = match &self.controls.view().screen {
            Screen::Game(_) => true,
            Screen::Viewer(stage) => stage.mode.is_some(),
            _ => false,
        };
        if let MouseEventKind::Down(button) = mouse.kind {
            let x = f32::from(at.x) / DOUBLE_CLICK_REACH.0;
            let y = f32::from(at.y) / DOUBLE_CLICK_REACH.1;
            if !self.filter.accept(Press::Pointer { x, y }, self.now) {
                return;
            }
            // Not every terminal reports a mouse's travel, and a still mouse has none to report.
            if button == MouseButton::Left && point.is_some() {
                self.send(Input::Hover(point));
            }
        }
        let input = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                target.map(|target| Input::Action(target.press)).or(point.map(Input::Tap))
            }
            MouseEventKind::Down(MouseButton::Right) => {
                point.map(|_| Input::Action(Action::PlaceWall))
            }
            MouseEventKind::Moved | MouseEventKind::Drag(_) => {
                let focus = target.and_then(|target| target.hover);
                Some(focus.map_or(Input::Hover(point), Input::Action))
            }
            MouseEventKind::ScrollUp if !is_aiming => return self.handle_key(Key::Up),
            MouseEventKind::ScrollDown if !is_aiming => return self.handle_key(Key::Down),
            _ => None,
        };
        if let Some(input) = input {
            self.send(input);
        }
    }

    /// Gives the controls an input, and says whether it meant anything to them.
    fn send(&mut self, input: Input) -> bool {
        let taken = self.controls.handle(input);
        match files::answer_request(&mut self.controls) {
            Some(Wanted::File) => self.file_name = Some(String::new()),
            Some(Wanted::Copy(text)) => {
                let news = format!(
                    "Copied, if this terminal allows it. Shift and the mouse select it too: {text}"
                );
                self.controls.tell(Tone::News, &news);
                self.to_copy = Some(text);
            }
            None => {}
        }
        self.filter.show(self.controls.view(), self.now);
        if taken {
            self.scroll = 0;
        }
        taken
    }
}

fn translate(key: KeyEvent) -> Option<Key> {
    // Alt with Ctrl is AltGr, which some keyboards need for `?` or `:`.
    if key.modifiers.contains(KeyModifiers::ALT) && !key.modifiers.contains(KeyModifiers::CONTROL) {
        return None;
    }
    Some(match key.code {
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Char(c) => Key::Char(c),
        _ => return None,
    })
}
