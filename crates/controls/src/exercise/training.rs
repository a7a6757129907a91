//! Which exercise comes next: the one that waits, one that was failed, a blunder of the person's own, or
//! a new puzzle.

use quoridor_puzzles::{PuzzleId, Theme, Training};
use quoridor_session::Session;
use serde::{Deserialize, Serialize};

use super::puzzle::PuzzleProblem;
use super::{Exercise, Mistakes};

/// One exercise in this many is a blunder of the person's own, while any is untried.
const BLUNDER_INTERVAL: usize = 5;

/// An exercise to open, and the theme that the person has chosen.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pick {
    Puzzle(PuzzleId, Option<Theme>),
    /// The exercise that waits, or else the next.
    Waiting(Option<Theme>),
    /// The next after the one with that number.
    After(u32, Option<Theme>),
}

/// Which exercise is open, for a bookmark.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Place {
    /// Its number, and the name of the chosen theme or nothing.
    Training { number: u32, theme: String },
    /// The mistake at that ply of the review that it was opened from.
    Review { ply: usize },
}

impl Pick {
    /// The exercise of a [`Place::Training`].
    pub(crate) fn again(number: u32, theme: &str) -> Self {
        let theme = Theme::named(theme);
        PuzzleId::from_number(number).map_or(Self::Waiting(theme), |id| Self::Puzzle(id, theme))
    }

    /// `blunders` reads the past games, so it is called only when one is wanted.
    pub(crate) fn open(
        self,
        session: &mut Session,
        seed: u64,
        blunders: fn(&mut Session) -> Vec<Mistakes>,
    ) -> Result<Exercise, String> {
        let (skipped, theme) = match self {
            Self::Puzzle(id, theme) => {
                let puzzle =
                    quoridor_puzzles::find(id).ok_or(format!("there is no puzzle {id}"))?;
                return Ok(Exercise::new(Box::new(PuzzleProblem::new(puzzle, theme, session))));
            }
            Self::Waiting(theme) => (None, theme),
            Self::After(number, theme) => (Some(number), theme),
        };
        let log = session.training().clone();
        let waiting = log.waiting().filter(|_| skipped.is_none());
        let mut known: Vec<_> = waiting.into_iter().chain(log.due()).collect();
        known.retain(|&number| Some(number) != skipped);

        let is_blunder = |number| PuzzleId::from_number(number).is_none();
        let is_blunders_turn = (log.tried().len() + 1).is_multiple_of(BLUNDER_INTERVAL)
            && !skipped.is_some_and(is_blunder);
        let needs_blunders = is_blunders_turn || known.iter().copied().any(is_blunder);
        let blunders =
            if needs_blunders && theme.is_none() { blunders(session) } else { Vec::new() };
        let untried =
            blunders.iter().map(Mistakes::number).find(|&it| !log.tried().any(|n| n == it));
        if let Some(number) = untried.filter(|_| is_blunders_turn) {
            known.insert(waiting.iter().len(), number);
        }

        let seen = log.tried().chain(skipped).filter_map(PuzzleId::from_number).collect();
        let training = Training { rating: session.puzzle_rating().value(), seen, theme };
        let by_number = |number| {
            let Some(id) = PuzzleId::from_number(number) else {
                let blunder = blunders.iter().find(|blunder| blunder.number() == number)?;
                return Some((number, Exercise::new(Box::new(blunder.clone()))));
            };
            let puzzle = quoridor_puzzles::find(id)?;
            let problem = Box::new(PuzzleProblem::new(puzzle, theme, session));
            theme
                .is_none_or(|theme| theme == puzzle.theme())
                .then(|| (number, Exercise::new(problem)))
        };
        let fresh = std::iter::once_with(|| training.next(seed).id().number());
        let (number, exercise) =
            known.into_iter().chain(fresh).find_map(by_number).ok_or("there is no puzzle")?;
        session.set_waiting_exercise(Some(number));
        Ok(exercise)
    }
}

/// Notes that an exercise is solved, so that it no longer waits.
pub(super) fn finish(number: u32, session: &mut Session) {
    if session.training().waiting() == Some(number) {
        session.set_waiting_exercise(None);
    }
}
