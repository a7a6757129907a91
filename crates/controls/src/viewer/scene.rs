//! The viewer's view.

use quoridor_rules::{Game, PlayerCount};
use quoridor_session::Session;

use super::{COMMENT_CHARS, Viewer, move_list, shared_plies};
use crate::view::Scene;
use crate::{Action, Activity, Button, Key, KeyHelp, Mode, Note, Screen, Stage, Tone, words};

impl Viewer {
    const KEYS: &[(&str, &str)] = &[
        ("← →, A D", "a move back, a move on"),
        ("↑ ↓, W S", "a round back, a round on"),
        ("Home, End", "the start, the end"),
        ("PgUp, PgDn", "the previous game of a file, the next"),
        ("E", "analyse: make moves, and see the best ones"),
        ("R", "review the game"),
        ("N, B, T", "next mistake, the one before, turning point"),
        ("L, M", "walk the better line; try the mistakes again"),
        ("P, F", "play on from here; flip the board"),
        ("K, X", "save the record; delete a past game"),
        ("C, I", "write a comment; read a long one, or doubts"),
        ("H", "hints: routes and steps to go"),
        ("Esc", "leave"),
    ];

    pub(crate) fn keys(&self) -> &'static [(&'static str, &'static str)] {
        if self.analysis.is_some() { Self::ANALYSIS_KEYS } else { Self::KEYS }
    }

    pub(crate) fn show(&self, session: &Session, scene: &mut Scene) -> Screen {
        let viewed = self.viewed();
        let shown = self.shown();
        let main_line = viewed.tree.main_line();
        let facing = viewed.facing;
        let title = match self.games.len() {
            1 => viewed.title.clone(),
            games => format!("{} of {games}: {}", self.index + 1, viewed.title),
        };
        let mut stage = Stage::new(&title, &shown, facing).with_names(viewed.names.clone());
        stage.activity = Activity::Replay;
        stage.rounds = move_list::rounds(&viewed.tree, self.node, facing);
        self.mark_mistakes(&mut stage);
        let has_ended = shown == viewed.played && self.analysis.is_none();
        if let Some(winner) = shown.position().winner().or(viewed.winner.filter(|_| has_ended)) {
            stage.declare_winner(winner);
        }
        if session.hints() {
            stage.add_hints(shown.position(), self.after_preview());
        }
        let has_earlier = !shown.moves().is_empty();
        let has_later = !viewed.tree.children(self.node).is_empty();
        // Without moves it is disabled, but must not be taken for Start.
        let end = Action::GoTo(main_line.moves().len().max(1));
        stage.buttons = vec![
            Button::new("Start", Action::GoTo(0)).key(Key::Home).enabled(has_earlier),
            Button::new("Back", Action::Left).key(Key::Left).enabled(has_earlier),
            Button::new("Next", Action::Right).key(Key::Right).enabled(has_later),
            Button::new("End", end).key(Key::End).enabled(shown != main_line),
        ];

        scene.notes = self.notes(&shown, &main_line);
        scene.commands = self.commands(&shown, session);
        scene.offer_menu(Mode::Move);
        scene.keys = vec![KeyHelp::new("←→", "step")];
        self.add_review(&mut stage, scene);
        self.add_analysis(session, &mut stage, scene);
        scene.speech.splice(0..0, [format!("{title}.")].into_iter().chain(stage.speech(&shown)));
        Screen::Viewer(stage)
    }

    /// The notes under the board. They are short, so that it keeps its size; Details has the rest.
    fn notes(&self, shown: &Game, main_line: &Game) -> Vec<Note> {
        let viewed = self.viewed();
        if shown.moves().is_empty() {
            if let Some(summary) = self.omissions.summary().filter(|_| self.index == 0) {
                return vec![Note::new(Tone::News, format!("{summary}."))];
            }
            if !viewed.ambiguities.is_empty() {
                return vec![Note::new(Tone::News, "Reading this game took a guess.")];
            }
        }
        let mut notes = vec![match viewed.tree.comment(self.node) {
            Some(comment) => Note::new(Tone::News, quoridor_text::excerpt(comment, COMMENT_CHARS)),
            None => Note::new(Tone::Tip, self.describe_last_move(shown, main_line)),
        }];
        if *shown == viewed.played {
            notes.extend(viewed.ending.iter().map(|ending| Note::new(Tone::News, ending)));
        }
        notes
    }

    /// Says which move led to the board: `Round 3 of 20, Blue's e4.`
    fn describe_last_move(&self, shown: &Game, main_line: &Game) -> String {
        let Some((player, mv)) = shown.last_move() else {
            let text = if self.analysis.is_some() { "Move for either side." } else { "The start." };
            return text.to_owned();
        };
        let colour = self.viewed().facing.colour(player);
        let (round, rounds) = (words::round(shown), words::round(main_line));
        if shared_plies(shown, main_line) < shown.moves().len() {
            return format!("Side line, round {round}, {colour}'s {mv}.");
        }
        format!("Round {round} of {rounds}, {colour}'s {mv}.")
    }

    fn commands(&self, shown: &Game, session: &Session) -> Vec<Button> {
        let is_analysing = self.analysis.is_some();
        let mut commands = Vec::new();
        if !self.is_review_shown() {
            let is_for_two = shown.start().player_count() == PlayerCount::Two;
            commands.push(Button::new("Review", Action::Review).letter('r').enabled(is_for_two));
        }
        commands.push(Button::new("Analyse", Action::Analyse).letter('e').selected(is_analysing));
        if self.has_details() {
            commands.push(Button::new("Details", Action::Details).letter('i'));
        }
        let can_play_on = shown.position().winner().is_none();
        commands.push(Button::new("Play on", Action::PlayOn).letter('p').enabled(can_play_on));
        if self.games.len() > 1 {
            let previous = self.index.saturating_sub(1);
            let next = self.index + 1;
            let show = |label, index, key| Button::new(label, Action::ShowGame(index)).key(key);
            commands.extend([
                show("Next game", next, Key::PageDown).enabled(next < self.games.len()),
                show("Previous", previous, Key::PageUp).enabled(self.index > 0),
            ]);
        }
        commands.push(Button::new("Comment", Action::Comment).letter('c'));
        commands.push(Button::new("Flip", Action::Flip).letter('f'));
        commands.push(Button::new("Hints", Action::Hints).letter('h').selected(session.hints()));
        commands.push(Button::new("Save", Action::Export).letter('k'));
        if self.is_deletable && !is_analysing {
            commands.push(Button::new("Delete", Action::Delete).letter('x'));
        }
        commands
    }
}
