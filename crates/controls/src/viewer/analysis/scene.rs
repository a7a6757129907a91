//! The analysis board's share of the viewer's view.

use quoridor_bot_api::{Proven, Report};
use quoridor_rules::{Move, PlayerCount};
use quoridor_session::Session;

use super::{Analysis, LINES, is_in_play};
use crate::facing::Facing;
use crate::view::Scene;
use crate::viewer::Viewer;
use crate::{
    Action, Activity, AnalysisPanel, Button, Key, KeyHelp, Mode, Note, Stage, Suggestion, Tone,
    words,
};

/// The most moves of a line that are shown after its first.
const CONTINUATION_PLIES: usize = 8;

impl Viewer {
    pub(in crate::viewer) const ANALYSIS_KEYS: &[(&str, &str)] = &[
        ("← →, Home, End", "a move back, a move on, the start, the end"),
        ("↑ ↓", "the other moves that were tried here"),
        ("W A S D, Enter", "aim the pawn, move it"),
        ("M, R", "switch between Move and Wall; rotate the wall"),
        (":", "type a move, such as e2 or e3h"),
        ("1 to 9, B", "play a listed move; list the openings"),
        ("C, I, F", "write a comment; read it all; flip the board"),
        ("X, U", "remove this move; make this the main line"),
        ("Z, O", "undo the last change; set up a position"),
        ("N, K", "name the analysis; save it as a file"),
        ("P, R", "play on from here; review the game"),
        ("H, E", "hints; analysis off"),
        ("Esc", "back to Move, then leave"),
    ];

    /// Adds the entry of moves and the analyst's suggestions to the viewer's scene.
    pub(in crate::viewer) fn add_analysis(
        &self,
        session: &Session,
        stage: &mut Stage,
        scene: &mut Scene,
    ) {
        let Some(analysis) = &self.analysis else { return };
        let facing = self.viewed().facing;
        let lines = analysis.listed(session);
        // The best move comes last, so that it is drawn on top.
        for (index, (line, _)) in lines.iter().enumerate().take(LINES).rev() {
            let rank = Some(index as u8 + 1);
            stage.board.suggest(line.best_move(), &analysis.position, rank);
        }
        let describe = |(index, &(line, remarks))| analysis.describe(index, line, remarks);
        let panel = AnalysisPanel {
            summary: analysis.summary(session),
            is_working: self.analysis_task(session).is_some(),
            colour: facing.colour(analysis.position.turn()),
            blue_chance: analysis.blue_chance(facing, session),
            is_openings: analysis.openings.is_some(),
            suggestions: lines.iter().enumerate().map(describe).collect(),
        };
        if !panel.is_working || panel.is_openings {
            scene.speech.extend(spoken(&panel));
        }
        stage.activity = Activity::Analysis(panel);

        let mut keys = KeyHelp::list(&[("←→", "step"), ("WASD", "aim"), ("Enter", "move")]);
        if let Some(entry) = &analysis.entry {
            let steps = std::mem::take(&mut stage.buttons);
            if let Some(note) = entry.show(stage, scene) {
                scene.notes = vec![note];
            }
            if entry.mode() == Mode::Wall {
                scene.commands.retain(|button| button.action != Action::Review);
                scene.unbind_escape();
            } else {
                stage.buttons.retain(|button| button.action == Action::SetMode(Mode::Wall));
                stage.buttons.splice(0..0, steps);
                keys.push(KeyHelp::new("M", "wall"));
            }
        }
        if !analysis.is_in_wall_mode() {
            scene.keys = keys;
        }
        let (is_openings, can_undo) =
            (analysis.openings.is_some(), !self.viewed().earlier.is_empty());
        let mut commands = vec![
            Button::new("Openings", Action::Openings).letter('b').selected(is_openings),
            Button::new("Remove", Action::RemoveMove).letter('x').enabled(self.can_remove_move()),
            Button::new("Undo", Action::Undo).letter('z').enabled(can_undo),
            Button::new("Main line", Action::PromoteLine)
                .letter('u')
                .enabled(self.can_promote_line()),
            Button::new("Set up", Action::SetUp).letter('o').enabled(analysis.entry.is_some()),
            Button::new("Type", Action::Type).letter(':'),
        ];
        if self.has_name() {
            commands.push(Button::new("Name", Action::Rename).letter('n'));
        }
        if let Some(why) = &analysis.bot_error {
            scene.notes.insert(0, Note::new(Tone::Refusal, words::sentence(why)));
            commands.insert(0, Button::new("Try again", Action::Retry).letter('t'));
        }
        scene.commands.splice(0..0, commands);
    }
}

impl Analysis {
    fn blue_chance(&self, facing: Facing, session: &Session) -> Option<u8> {
        let position = &self.position;
        let (player, chance) = match position.winner() {
            Some(winner) => (winner, 100),
            None => (position.turn(), words::percent(self.best_lines(session).first()?.chance()?)),
        };
        let blue = if player == facing.blue() { chance } else { 100 - chance };
        (position.player_count() == PlayerCount::Two).then_some(blue)
    }

    fn summary(&self, session: &Session) -> String {
        let Some(analyst) = session.analyst() else { return "No level can analyse".to_owned() };
        let analyst = words::capitalised(&words::name(analyst));
        match self.found.get(&self.position) {
            _ if self.position.winner().is_some() => "The game is over".to_owned(),
            _ if is_in_play(&self.position, session) => "No advice during your game".to_owned(),
            _ if self.openings.is_some() => match self.listed(session).len() {
                0 => "No known move".to_owned(),
                moves => words::count(moves, "known move"),
            },
            Some(update) if update.report.proven().is_some() => format!("{analyst}, proved"),
            Some(update) => format!("{analyst}, depth {}", update.report.depth()),
            None => analyst,
        }
    }

    fn describe(&self, index: usize, line: &Report, remarks: &[String]) -> Suggestion {
        // With four players a score cannot be read as a chance of winning.
        let has_chance =
            self.position.player_count() == PlayerCount::Two || line.proven().is_some();
        let chance = line.chance().filter(|_| has_chance).map(words::percent);
        let chance_text = match line.proven() {
            Some(Proven::Win) => "wins".to_owned(),
            Some(Proven::Loss) => "loses".to_owned(),
            Some(_) => "draw".to_owned(),
            None => chance.map(|chance| format!("{chance}%")).unwrap_or_default(),
        };
        let button = |(mv, plies): (Move, _)| {
            Button::new(mv.to_string(), Action::PlaySuggestion(index, plies))
        };
        let key = char::from_digit(index as u32 + 1, 10).map(Key::Char);
        let continuation = line.line().zip(1..).skip(1).take(CONTINUATION_PLIES);
        Suggestion {
            button: Button { key, ..button((line.best_move(), 1)) },
            chance,
            chance_text,
            continuation: continuation.map(button).collect(),
            remarks: remarks.to_vec(),
        }
    }
}

/// The suggestions as one sentence. It is said only at the end, since they change many times.
fn spoken(panel: &AnalysisPanel) -> Option<String> {
    let say = |it: &Suggestion| {
        let words = [&it.button.label, &it.chance_text].into_iter().chain(&it.remarks);
        words.map(String::as_str).collect::<Vec<_>>().join(" ")
    };
    let moves: Vec<_> = panel.suggestions.iter().map(say).collect();
    (!moves.is_empty()).then(|| format!("Best for {}: {}.", panel.colour, moves.join(", ")))
}
