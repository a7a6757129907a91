//! Going from one screen to another, and back.

use quoridor_puzzles::PuzzleId;
use quoridor_rules::Game;

use crate::effect::{Destination, Effect};
use crate::exercise::Exercise;
use crate::facing::Facing;
use crate::game::Play;
use crate::history::History;
use crate::manual::Manual;
use crate::place::Place;
use crate::setup::Editor;
use crate::start::Start;
use crate::state::State;
use crate::typing::Typing;
use crate::viewer::Viewer;
use crate::viewer::open::Opened;
use crate::{Action, words};

impl State {
    /// Opens a screen, or gives the reason why not.
    pub(crate) fn open(&mut self, destination: Destination) -> Effect {
        match destination {
            Destination::SavedGame => match self.session.resumable() {
                Ok(_) => self.go(Place::Game(Play::new(&self.session))),
                Err(why) => return Effect::refusal(why),
            },
            Destination::LastGame => return self.view_last_game(None),
            Destination::LastGameReviewed => return self.view_last_game(Some(Action::Review)),
            Destination::PastGames => {
                let history = History::new(&mut self.session, 0, self.frontend.utc_offset);
                self.go(Place::History(history));
            }
            Destination::PastGame(game) => self.enter(Place::Viewer(Viewer::of_past_game(&game))),
            Destination::LastAnalysis => {
                let start = Game::default();
                let empty = || Viewer::for_analysis(&start, Facing::upright(start.position()));
                let viewer = self.last_analysis.take().unwrap_or_else(empty);
                self.go(Place::Viewer(viewer));
            }
            Destination::Analysis(game, facing) => {
                let board = Viewer::for_analysis(&game, facing);
                match self.place {
                    Place::Exercise(_) => self.enter(Place::Viewer(board)),
                    Place::SetUp(_) => self.finish_set_up(board.edited()),
                    _ => self.go(Place::Viewer(board.edited())),
                }
            }
            Destination::SetUp(position, facing) => {
                self.enter(Place::SetUp(Editor::new(position, facing)));
            }
            Destination::Puzzle(id) => return self.open_puzzle(id),
            Destination::Mistakes(game, findings, facing) => {
                match Exercise::mistakes(game, findings, facing) {
                    Some(exercise) => self.enter(Place::Exercise(exercise)),
                    None => {
                        return Effect::refusal("the review has no mistake of yours to try again");
                    }
                }
            }
            Destination::Rules => self.manual = Some(Manual::at_rules()),
            Destination::Guide => self.manual = Some(Manual::at_guide()),
        }
        Effect::Nothing
    }

    /// Shows what has come from a file, a paste or a link.
    pub(crate) fn show(&mut self, opened: Opened) -> Effect {
        match opened {
            Opened::Games(viewer) => self.go(Place::Viewer(viewer)),
            Opened::Puzzle(id) => return self.open_puzzle(Some(id)),
            Opened::Nothing => return Effect::Ignored,
            Opened::Refused(why) => return Effect::Refuse(words::sentence(why)),
        }
        Effect::Nothing
    }

    /// Goes to a screen from which leaving leads to the start screen.
    pub(crate) fn go(&mut self, place: Place) {
        self.enter(place);
        for left in std::mem::take(&mut self.behind) {
            self.keep_analysis(left);
        }
    }

    /// Goes to the screen that this one was opened from, or else to the start screen.
    pub(crate) fn leave(&mut self) {
        let mut place =
            self.behind.pop().unwrap_or_else(|| Place::Start(Start::new(&self.session)));
        if let Place::History(history) = &mut place {
            history.reload(&mut self.session);
        }
        let left = self.replace_place(place);
        self.keep_analysis(left);
    }

    /// Goes to a screen from which leaving leads back here.
    pub(crate) fn enter(&mut self, place: Place) {
        let left = self.replace_place(place);
        self.behind.push(left);
    }

    fn replace_place(&mut self, place: Place) -> Place {
        self.manual = None;
        self.question = None;
        self.typing = Typing::default();
        std::mem::replace(&mut self.place, place)
    }

    /// Shows the position that was set up. The moves of the board before it are not lost: if there
    /// are any, leaving leads back to them.
    fn finish_set_up(&mut self, board: Viewer) {
        self.leave();
        match &self.place {
            Place::Viewer(old) if old.shown().position() == board.shown().position() => {}
            Place::Viewer(old) if old.has_moves() => self.enter(Place::Viewer(board)),
            _ => self.place = Place::Viewer(board),
        }
    }

    /// So that a slip of Escape loses no analysis, the start screen leads back to the last one.
    fn keep_analysis(&mut self, left: Place) {
        if let Place::Viewer(viewer) = left
            && viewer.is_edited()
        {
            self.last_analysis = Some(viewer.kept_for_later());
        }
    }

    /// Opens the last finished game, unless that first action in it is refused.
    fn view_last_game(&mut self, first: Option<Action>) -> Effect {
        let Some(table) = self.session.last_finished() else { return Effect::Ignored };
        let mut viewer = Viewer::of_table(table);
        if let Some(refusal @ Effect::Refuse(_)) = first.map(|it| viewer.act(it, &mut self.session))
        {
            return refusal;
        }
        self.go(Place::Viewer(viewer));
        Effect::Nothing
    }

    fn open_puzzle(&mut self, id: Option<PuzzleId>) -> Effect {
        let session = &self.session;
        if session.analyst().is_none() {
            return Effect::refusal("there is no level to judge a puzzle");
        }
        let puzzle = if let Some(id) = id {
            match quoridor_puzzles::find(id) {
                Some(puzzle) => puzzle,
                None => return Effect::refusal(format_args!("there is no puzzle {id}")),
            }
        } else {
            let was_tried = |id: PuzzleId| session.has_tried_puzzle(id.number());
            quoridor_puzzles::near(
                session.puzzle_rating().value(),
                self.random.next_u64(),
                was_tried,
            )
        };
        self.go(Place::Exercise(Exercise::puzzle(puzzle)));
        Effect::Nothing
    }
}
