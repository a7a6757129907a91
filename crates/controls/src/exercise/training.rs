//! Which exercise comes next: the one that waits, one that was failed, a blunder of the person's own, or
//! a new puzzle.

use quoridor_puzzles::{PuzzleId, Theme, Training};
use quoridor_session::Session;
use serde::{Deserialize, Serialize};

use super::puzzle::PuzzleProblem;
use super::{Exercise, Mistakes};
use crate::effect::{Effect, Pick};
use crate::question::Question;
use crate::words;

/// One exercise in this many is a blunder of the person's own, while any is untried.
const BLUNDER_INTERVAL: usize = 5;

/// Which exercise is open, for a bookmark.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Place {
    /// The exercise with that number.
    Training(u32),
    /// The mistake at that ply of the review that it was opened from.
    Review { ply: usize },
}

impl Pick {
    /// `blunders` reads the past games, so it is called only when one is wanted.
    pub(crate) fn open(
        self,
        session: &mut Session,
        seed: u64,
        theme: Option<Theme>,
        blunders: fn(&mut Session) -> Vec<Mistakes>,
    ) -> Result<Exercise, String> {
        let skipped = match self {
            Self::Puzzle(id) => {
                let puzzle =
                    quoridor_puzzles::find(id).ok_or(format!("there is no puzzle {id}"))?;
                return Ok(Exercise::new(Box::new(PuzzleProblem::new(puzzle, theme, session))));
            }
            Self::Waiting => None,
            Self::After(number) => Some(number),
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
            if theme.is_some_and(|theme| theme != puzzle.theme()) {
                return None;
            }
            Some((number, Exercise::new(Box::new(PuzzleProblem::new(puzzle, theme, session)))))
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

pub(super) fn ask_for_theme() -> Effect {
    let themes = [None].into_iter().chain(Theme::ALL.iter().copied().map(Some));
    let label = |theme: Option<Theme>| words::capitalised(theme.map_or("mixed", Theme::name));
    let answers = themes.map(|theme| (label(theme), Effect::ChooseTheme(theme)));
    let text = "Block holds the other pawn up, and Guard protects your own route. Jump, Wait and \
                Detour are about the pawn.";
    Effect::Ask(Question::new("Which puzzles?", text).numbered(answers).or_escape("Cancel"))
}
