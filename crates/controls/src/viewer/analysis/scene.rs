//! The analysis board's share of the viewer's view.

use quoridor_bot_api::{Proven, Report};
use quoridor_rules::PlayerCount;
use quoridor_session::Session;

use super::{Analysis, LINES, is_in_play};
use crate::view::Scene;
use crate::viewer::Viewer;
use crate::{
    Action, Activity, AnalysisPanel, Button, Key, KeyHelp, Mode, Note, Screen, Suggestion, Tone,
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
        ("1, 2, 3", "play one of the best moves"),
        ("X, U", "remove this move; make this the main line"),
        ("Z, O", "undo the last change; set up a position"),
        ("N, K", "name the analysis; save it as a file"),
        ("P, R", "play on from here; review the game"),
        ("H, E", "hints; analysis off"),
        ("Esc", "back to Move, then leave"),
    ];

    /// Adds the entry of moves and the analyst's suggestions to the viewer's scene.
    pub(in crate::viewer) fn add_analysis(&self, scene: &mut Scene, session: &Session) {
        let Some(analysis) = &self.analysis else { return };
        let Screen::Viewer(stage) = &mut scene.screen else { return };
        let facing = self.viewed().facing;
        let lines = analysis.lines(session);
        // The best move comes last, so that it is drawn on top.
        for (index, line) in lines.iter().enumerate().rev() {
            let rank = Some(index as u8 + 1);
            stage.board.suggest(line.best_move(), &analysis.position, rank, facing);
        }
        let panel = AnalysisPanel {
            summary: analysis.summary(session),
            is_working: self.analysis_task(session).is_some(),
            colour: facing.colour(analysis.position.turn()),
            suggestions: lines
                .iter()
                .enumerate()
                .map(|(index, line)| analysis.describe(index, line))
                .collect(),
        };
        if !panel.is_working {
            scene.speech.extend(spoken(&panel));
        }
        stage.activity = Activity::Analysis(panel);

        scene.keys = KeyHelp::list(&[("←→", "step"), ("WASD", "aim"), ("Enter", "move")]);
        if let Some(entry) = &analysis.entry {
            if let Some(note) = entry.show(stage) {
                scene.notes = vec![note];
            }
            scene.speech.extend(entry.speech());
            let buttons = entry.buttons();
            if entry.mode() == Mode::Wall {
                stage.buttons = buttons;
                scene.keys = entry.keys();
                scene.commands.retain(|button| button.action != Action::Review);
                scene.unbind_escape();
            } else {
                let is_wall_button = |button: &Button| button.action == Action::SetMode(Mode::Wall);
                stage.buttons.extend(buttons.into_iter().find(is_wall_button));
                scene.keys.push(KeyHelp::new("M", "wall"));
            }
        }
        let mut commands = vec![
            Button::new("Remove", Action::RemoveMove).letter('x').enabled(self.can_remove_move()),
            Button::new("Undo", Action::Undo)
                .letter('z')
                .enabled(!self.viewed().earlier.is_empty()),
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
    fn lines(&self, session: &Session) -> Vec<&Report> {
        match self.found.get(&self.position) {
            Some(update) if !is_in_play(&self.position, session) => {
                let is_legal = |line: &&Report| self.position.check(line.best_move()).is_ok();
                update.lines().filter(is_legal).take(LINES).collect()
            }
            _ => Vec::new(),
        }
    }

    fn summary(&self, session: &Session) -> String {
        let Some(analyst) = session.analyst() else { return "No level can analyse".to_owned() };
        let analyst = words::capitalised(&words::name(analyst));
        match self.found.get(&self.position) {
            _ if self.position.winner().is_some() => "The game is over".to_owned(),
            _ if is_in_play(&self.position, session) => "No advice during your game".to_owned(),
            Some(update) if update.report.proven().is_some() => format!("{analyst}, proved"),
            Some(update) => format!("{analyst}, depth {}", update.report.depth()),
            None => analyst,
        }
    }

    fn describe(&self, index: usize, line: &Report) -> Suggestion {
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
        let button = Button::new(line.best_move().to_string(), Action::PlaySuggestion(index));
        let continuation: Vec<_> = line.line().skip(1).take(CONTINUATION_PLIES).collect();
        Suggestion {
            button: button.key(Key::Char(char::from(b'1' + index as u8))),
            chance,
            chance_text,
            continuation: words::moves(&continuation),
        }
    }
}

/// The suggestions as one sentence. It is said only at the end, since they change many times.
fn spoken(panel: &AnalysisPanel) -> Option<String> {
    let say = |it: &Suggestion| format!("{} {}", it.button.label, it.chance_text);
    let moves: Vec<_> = panel.suggestions.iter().map(say).collect();
    (!moves.is_empty()).then(|| format!("Best for {}: {}.", panel.colour, moves.join(", ")))
}
