//! The viewer's view.

use quoridor_session::Session;

use super::Viewer;
use crate::view::Scene;
use crate::{Action, Button, Key, KeyHelp, Note, Screen, Stage, Tone, words};

impl Viewer {
    pub(crate) const KEYS: &[(&str, &str)] = &[
        ("← →, A D", "a move back, a move on"),
        ("↑ ↓, W S", "a round back, a round on"),
        ("Home, End", "the start, the end"),
        ("PgUp, PgDn", "the previous game of a file, the next"),
        ("R", "review the game"),
        ("N, B, T", "next mistake, the one before, turning point"),
        ("L", "walk the line that was better"),
        ("P", "play on from here"),
        ("I", "games left out, and doubts about this one"),
        ("H", "hints: routes and steps to go"),
        ("Esc", "to the start screen"),
    ];

    pub(crate) fn scene(&self, session: &Session) -> Scene {
        let exhibit = &self.exhibits[self.index];
        let (shown, whole) = (self.shown(), exhibit.record.game());
        let plies = whole.moves().len();
        let mut stage = Stage::new(&shown, whole, &exhibit.names, exhibit.facing);
        stage.title = match self.exhibits.len() {
            1 => exhibit.title.clone(),
            games => format!("{} of {games}: {}", self.index + 1, exhibit.title),
        };
        for (entry, ply) in stage.rounds.iter_mut().flat_map(|round| &mut round.entries).zip(1..) {
            entry.action = Some(Action::GoTo(ply));
        }
        if let Some(winner) = exhibit.record.winner().filter(|_| self.ply == plies) {
            stage.declare_winner(exhibit.facing.colour(winner));
        }
        if session.hints() {
            stage.add_hints(shown.position(), None, exhibit.facing);
        }
        stage.buttons = vec![
            Button::new("Start", Action::GoTo(0)).key(Key::Home).enabled(self.ply > 0),
            Button::new("Back", Action::Left).key(Key::Left).enabled(self.ply > 0),
            Button::new("Next", Action::Right).key(Key::Right).enabled(self.ply < plies),
            Button::new("End", Action::GoTo(plies)).key(Key::End).enabled(self.ply < plies),
        ];

        let last = shown.last_move().map(|(by, mv)| words::played(exhibit.facing.colour(by), mv));
        let mut speech = vec![format!("{}.", stage.title)];
        speech.extend(last.into_iter().chain([format!("{}.", stage.status)]));
        speech.extend(stage.spoken_hints());
        self.with_review(Scene {
            notes: self.notes(),
            commands: self.commands(shown.position().winner().is_none(), session),
            keys: vec![KeyHelp::new("←→", "step")],
            speech,
            screen: Screen::Viewer(stage),
        })
    }

    /// Whatever is long waits behind Details, so that the board keeps its size.
    fn notes(&self) -> Vec<Note> {
        let exhibit = &self.exhibits[self.index];
        if self.ply == 0 {
            if let Some(summary) = self.omissions.summary().filter(|_| self.index == 0) {
                return vec![Note::new(Tone::News, format!("{summary}."))];
            }
            if !exhibit.doubts.is_empty() {
                return vec![Note::new(Tone::News, "Reading this game took a guess.")];
            }
        }
        let mut notes = vec![Note::new(Tone::Tip, self.place())];
        if self.ply == exhibit.record.game().moves().len() {
            notes.extend(exhibit.ending.iter().map(|ending| Note::new(Tone::News, ending)));
        }
        notes
    }

    /// Where the viewer stands, by the numbers of the move list.
    fn place(&self) -> String {
        let exhibit = &self.exhibits[self.index];
        let game = exhibit.record.game();
        let Some(last) = self.ply.checked_sub(1) else { return "The start.".to_owned() };
        let players = game.start().player_count().get();
        let [round, rounds] = [self.ply, game.moves().len()].map(|ply| ply.div_ceil(players));
        let colour = exhibit.facing.colour(game.mover(last));
        format!("Round {round} of {rounds}, {colour}'s {}.", game.moves()[last])
    }

    fn commands(&self, can_play_on: bool, session: &Session) -> Vec<Button> {
        let mut commands = Vec::new();
        if self.has_details() {
            commands.push(Button::new("Details", Action::Details).letter('i'));
        }
        commands.push(Button::new("Play on", Action::PlayOn).letter('p').enabled(can_play_on));
        if self.exhibits.len() > 1 {
            let (previous, next) = (self.index.saturating_sub(1), self.index + 1);
            let show = |label, index, key| Button::new(label, Action::ShowGame(index)).key(key);
            commands.extend([
                show("Next game", next, Key::PageDown).enabled(next < self.exhibits.len()),
                show("Previous", previous, Key::PageUp).enabled(self.index > 0),
            ]);
        }
        commands.extend([
            Button::new("Hints", Action::Hints).letter('h').selected(session.hints()),
            Button::new("Menu", Action::Menu).key(Key::Escape),
        ]);
        commands
    }
}
