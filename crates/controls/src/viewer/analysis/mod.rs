//! The viewer as the analysis board: moving for either side, and asking the analyst.

mod openings;
mod scene;

use std::collections::HashMap;

use quoridor_bot_api::Report;
use quoridor_rules::{Move, Position};
use quoridor_session::Session;

use self::openings::{KnownMove, OwnGames};
use super::{GAME_OVER, ViewedGame, Viewer};
use crate::cycle::cycled;
use crate::effect::Effect;
use crate::entry::MoveEntry;
use crate::task::{AnalysisJob, AnalysisUpdate, Work};
use crate::{Action, Input, Key, Mode, Task};

/// How many of the best moves are shown.
const LINES: usize = 3;

/// The most nodes spent on one position, so that a phone does not run hot.
const MAX_NODES: u64 = 3_000_000;

/// What the viewer holds while it is the analysis board.
#[derive(Clone, Debug, Default)]
pub(super) struct Analysis {
    /// The position on the board.
    position: Position,
    /// `None` once a pawn is home.
    entry: Option<MoveEntry>,
    /// What has been found about each position that was on the board.
    found: HashMap<Position, AnalysisUpdate>,
    /// While openings are listed, the person's games and the moves that are known here.
    openings: Option<(OwnGames, Vec<KnownMove>)>,
    /// Why the analyst gave no answer.
    bot_error: Option<String>,
}

impl Analysis {
    fn is_in_wall_mode(&self) -> bool {
        self.entry.as_ref().is_some_and(|entry| entry.mode() == Mode::Wall)
    }

    /// The analyst's best lines. It has none to show where that would be cheating.
    fn best_lines(&self, session: &Session) -> Vec<&Report> {
        let found = self.found.get(&self.position).filter(|_| !is_in_play(&self.position, session));
        let lines = found.into_iter().flat_map(AnalysisUpdate::lines);
        lines.filter(|line| self.position.check(line.best_move()).is_ok()).take(LINES).collect()
    }

    /// What the panel lists, with the remarks on each.
    fn listed(&self, session: &Session) -> Vec<(&Report, &[String])> {
        match &self.openings {
            Some(_) if is_in_play(&self.position, session) => Vec::new(),
            Some((_, known)) => known.iter().map(|it| (&it.line, &it.remarks[..])).collect(),
            None => self.best_lines(session).into_iter().map(|line| (line, &[][..])).collect(),
        }
    }
}

impl Viewer {
    pub(super) fn open_analysis(&mut self) {
        if self.analysis.is_none() {
            self.analysis = Some(Analysis::default());
            self.follow_board();
        }
    }

    /// Brings the analysis to the position on the board.
    pub(super) fn follow_board(&mut self) {
        let viewed = &self.games[self.index];
        let Some(analysis) = &mut self.analysis else { return };
        let game = viewed.tree.game_at(self.node);
        analysis.position = *game.position();
        analysis.entry = MoveEntry::new(analysis.position, viewed.facing);
        analysis.bot_error = None;
        if let Some((own_games, known)) = &mut analysis.openings {
            *known = own_games.known_moves(&game);
        }
    }

    /// The position as it would be after the previewed wall, if there is a legal one.
    pub(super) fn after_preview(&self) -> Option<Position> {
        self.analysis.as_ref()?.entry.as_ref()?.after_preview()
    }

    pub(super) fn analysis_task(&self, session: &Session) -> Option<Task> {
        let analysis = self.analysis.as_ref().filter(|analysis| analysis.bot_error.is_none())?;
        let position = analysis.position;
        let is_finished = analysis.found.get(&position).is_some_and(|update| update.is_last);
        if is_finished || position.winner().is_some() || is_in_play(&position, session) {
            return None;
        }
        let bot = session.analyst()?.to_owned();
        let job = AnalysisJob { bot, position, lines: LINES, nodes: MAX_NODES, is_live: true };
        Some(Task(Work::Analysis(job)))
    }

    pub(crate) fn accept_analysis(&mut self, update: Result<AnalysisUpdate, String>) {
        let Some(analysis) = &mut self.analysis else { return };
        match (update, analysis.found.get_mut(&analysis.position)) {
            (Err(why), _) => analysis.bot_error = Some(why),
            // An analysis that begins again is not as deep at first as it had been.
            (Ok(update), Some(known)) if !update.improves_on(known) => {
                known.is_last = update.is_last;
            }
            (Ok(update), _) => _ = analysis.found.insert(analysis.position, update),
        }
    }

    /// Takes the actions that are the analysis board's. `None` leaves an action to the viewer.
    pub(super) fn act_on_analysis(
        &mut self,
        action: Action,
        session: &mut Session,
    ) -> Option<Effect> {
        let Some(analysis) = &mut self.analysis else {
            if action != Action::Analyse {
                return None;
            }
            self.open_analysis();
            return Some(Effect::Handled);
        };
        let is_for_entry = match action {
            Action::SetMode(_) | Action::Rotate | Action::Confirm | Action::PlaceWall => true,
            Action::Left | Action::Right | Action::Up | Action::Down | Action::Back => {
                analysis.is_in_wall_mode()
            }
            _ => false,
        };
        if is_for_entry {
            return Some(analysis.entry.as_mut().map_or(Effect::Ignored, |it| it.act(action)));
        }
        match action {
            Action::Analyse => self.analysis = None,
            Action::Retry => analysis.bot_error = None,
            Action::Up => self.change_line(false),
            Action::Down => self.change_line(true),
            Action::PlaySuggestion(rank, plies) => {
                let line: Vec<_> =
                    analysis.listed(session).get(rank)?.0.line().take(plies).collect();
                return Some(self.play_line(&line));
            }
            Action::Openings if analysis.openings.is_some() => analysis.openings = None,
            Action::Openings => {
                analysis.openings = Some((OwnGames::read(session), Vec::new()));
                self.follow_board();
            }
            Action::RemoveMove => return Some(self.remove_move()),
            Action::PromoteLine => return Some(self.promote_line()),
            Action::Undo => {
                if let Some(node) = self.viewed_mut().undo() {
                    self.go_to(node);
                }
            }
            _ => return None,
        }
        Some(Effect::Handled)
    }

    /// On the analysis board the arrows go through the moves, so W, A, S and D aim the pawn.
    pub(crate) fn aim(&mut self, key: Key) -> Option<Effect> {
        if self.analysis.is_none() || !matches!(key, Key::Char(_)) {
            return None;
        }
        let arrow = match key.canonical() {
            Key::Up => Action::Up,
            Key::Down => Action::Down,
            Key::Left => Action::Left,
            Key::Right => Action::Right,
            _ => return None,
        };
        Some(self.entry_mut().map_or(Effect::Ignored, |entry| entry.act(arrow)))
    }

    /// Outside the analysis, a tap on a square that the pawn can reach begins one with that move.
    pub(crate) fn handle_pointer(&self, input: &Input) -> Effect {
        let entry = MoveEntry::new(*self.shown().position(), self.viewed().facing);
        let effect = entry.map(|mut entry| entry.handle_pointer(input));
        effect.filter(|it| matches!(it, Effect::Play(_))).unwrap_or(Effect::Ignored)
    }

    pub(crate) fn handle_typed(&mut self, text: &str) -> Effect {
        self.open_analysis();
        self.entry_mut().map_or(Effect::refusal(GAME_OVER), |entry| entry.handle_typed(text))
    }

    pub(crate) fn entry_mut(&mut self) -> Option<&mut MoveEntry> {
        self.analysis.as_mut()?.entry.as_mut()
    }

    /// It is one change, for Undo.
    pub(crate) fn play_line(&mut self, line: &[Move]) -> Effect {
        self.open_analysis();
        let node = self.node;
        let play =
            |viewed: &mut ViewedGame| line.iter().try_fold(node, |at, &mv| viewed.play(at, mv));
        match self.viewed_mut().edit(node, play) {
            Ok(next) => self.go_to(next),
            Err(why) => return Effect::refusal(why),
        }
        Effect::Handled
    }

    /// Goes to the next or the previous of the moves that were tried in place of the last one.
    fn change_line(&mut self, forward: bool) {
        let tree = &self.viewed().tree;
        let Some(parent) = tree.parent(self.node) else { return };
        self.go_to(cycled(tree.children(parent), &self.node, forward));
    }

    /// Whether the last move on the board was added, and not played in the game.
    fn can_remove_move(&self) -> bool {
        let viewed = self.viewed();
        viewed.tree.nesting(self.node) > 0
            || self.shown().moves().len() > viewed.played.moves().len()
    }

    /// Whether the board is in a side line that can become the main line without displacing a move
    /// that was played.
    fn can_promote_line(&self) -> bool {
        let viewed = self.viewed();
        viewed.tree.nesting(self.node) > 0
            && viewed.winner.is_none()
            && self.shown().moves().starts_with(viewed.played.moves())
    }

    fn remove_move(&mut self) -> Effect {
        let node = self.node;
        let Some(parent) = self.viewed().tree.parent(node) else { return Effect::Handled };
        if !self.can_remove_move() {
            return Effect::refusal("that move was played in the game, and stays");
        }
        self.viewed_mut().edit(node, |viewed| viewed.tree.remove(node));
        self.go_to(parent);
        Effect::Handled
    }

    fn promote_line(&mut self) -> Effect {
        let node = self.node;
        if self.viewed().tree.nesting(node) == 0 {
            return Effect::refusal("this is the main line");
        }
        if !self.can_promote_line() {
            return Effect::refusal("the game that was played stays the main line");
        }
        let promoted = self.viewed_mut().edit(node, |viewed| viewed.tree.promote(node));
        promoted.map_or_else(Effect::refusal, |()| Effect::Handled)
    }
}

/// Whether the saved game or one with a friend stands in that position, other than a start. The analyst
/// gives no advice there, since that would be cheating.
pub(super) fn is_in_play(position: &Position, session: &Session) -> bool {
    let online = session.online_games().open().map(|ticket| &ticket.table);
    position.setup().is_none()
        && session.unfinished().into_iter().chain(online).any(|table| table.position() == position)
}
