//! Whether a line of moves goes on with a game that has not ended, or starts the next.
//!
//! Numbers decide where there are any. Otherwise the line is played both ways, with the lines after
//! it if need be, and where the rules allow both, the layout decides and the record gets a note.

use std::io::Read;

use super::ReadOptions;
use super::draft::Draft;
use super::header::Header;
use super::phrases::{Content, Phrase, Phrases, Run};
use super::readings::Readings;
use super::tokens::Mark;
use crate::spelling::Spelled;

/// Enough lines, and enough moves, to get past all the walls of a game.
const LOOKAHEAD: usize = 48;

/// So many pawn moves are hardly ever legal from the start by chance.
const CLEAR_START: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    pub(super) is_new: bool,
    pub(super) is_sure: bool,
}

impl Verdict {
    pub(super) const fn sure(is_new: bool) -> Self {
        Self { is_new, is_sure: true }
    }
}

/// How the earlier games of a text were laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Habit {
    Unknown,
    GamePerLine,
    /// Long lines, and more than one to a game.
    Wrapped,
}

impl Habit {
    /// The habit once that game has ended. The next is close if it starts right under it.
    pub(super) fn after(self, draft: &Draft, next_is_close: bool) -> Self {
        let has_long_lines = draft.layout.longest_run > draft.players;
        if self == Self::Wrapped || has_long_lines && draft.layout.runs > 1 {
            Self::Wrapped
        } else if has_long_lines && next_is_close {
            Self::GamePerLine
        } else {
            Self::Unknown
        }
    }
}

/// The place between a game and a run of moves.
#[derive(Debug)]
pub(super) struct Boundary<'a> {
    pub(super) draft: &'a Draft,
    /// The tags and titles in between.
    pub(super) header: &'a Header,
    pub(super) run: &'a Run,
    pub(super) line: u64,
    pub(super) after_gap: bool,
    pub(super) habit: Habit,
    pub(super) options: ReadOptions,
}

impl Boundary<'_> {
    pub(super) fn judge<R: Read>(&self, ahead: &mut Phrases<R>) -> Verdict {
        if self.draft.has_outcome() || self.header.excludes(&self.draft.header) {
            return Verdict::sure(true);
        }
        match self.by_numbers() {
            Some(is_new) => Verdict::sure(is_new),
            None if self.draft.is_over() => Verdict::sure(true),
            None => self.by_moves(ahead),
        }
    }

    fn by_numbers(&self) -> Option<bool> {
        let (draft, run) = (self.draft, self.run);
        let &(after, number) = run.numbers.first()?;
        if after == 0 && number.value <= 1 {
            let is_one_move = run.moves.len() == 1 && !self.after_gap;
            let may_go_on = number.mark == Mark::Ellipsis || is_one_move || draft.moves.len() > 1;
            return Some(!(may_go_on && draft.fits(number, 0)));
        }
        let counts_games = after == 0 && run.numbers.len() == 1 && run.moves.len() > draft.players;
        let is_in_step = draft.readings.is_some() && draft.fits(number, after);
        let is_stray = number.mark == Mark::Bare && !draft.numbering.is_used();
        (!counts_games && !is_stray || is_in_step && !draft.is_over()).then_some(false)
    }

    /// Whether no line holds more than a round, as in a table.
    fn is_column(&self) -> bool {
        self.draft.layout.longest_run.max(self.run.moves.len()) <= self.draft.players
    }

    /// Whether the layout alone suggests a new game.
    fn stands_apart(&self) -> bool {
        let layout = &self.draft.layout;
        let (is_column, is_one_line) = (self.is_column(), layout.runs == 1);
        let is_double_spaced = is_column && (is_one_line || layout.last_after_gap);
        // Words in front of a table's row are a bad cell, not a title.
        let has_title =
            self.header.title.as_ref().is_some_and(|&(line, _)| line < self.line || !is_column);
        self.header.tags.iter().any(|tag| tag.line > layout.last_line)
            || has_title && (self.after_gap || self.draft.header.title.is_some())
            || self.after_gap && !is_double_spaced
            || self.habit == Habit::GamePerLine && is_one_line && !is_column
    }

    /// Whether the layout says that the game goes on, as long as the rules allow it.
    fn runs_on(&self) -> bool {
        let layout = &self.draft.layout;
        let is_wrapped =
            layout.runs > 1 || self.habit == Habit::Wrapped || self.draft.numbering.is_used();
        let is_same_line = self.header.tags.last().is_some_and(|tag| tag.line == layout.last_line);
        (is_wrapped || is_same_line) && self.header.title.is_none() && !self.stands_apart()
    }

    fn by_moves<R: Read>(&self, ahead: &mut Phrases<R>) -> Verdict {
        let mut going_on = Trial::new(self.draft.readings.clone(), self.run);
        let stands_apart = self.stands_apart();
        let in_column = self.is_column() && !stands_apart && self.header.title.is_none();
        if going_on.is_legal() && in_column {
            return Verdict::sure(false);
        }
        let mut afresh = Trial::new(self.header.readings(self.options).ok(), self.run);
        if going_on.is_legal() && self.runs_on() {
            let may_be_new = afresh.is_legal() && afresh.pawn_moves >= CLEAR_START;
            return Verdict { is_new: false, is_sure: !may_be_new };
        }
        let both_legal = going_on.is_legal() && afresh.is_legal();
        let is_plain = afresh.pawn_moves > 1 && !in_column;
        if !is_plain {
            self.play_on(ahead, &mut going_on, &mut afresh);
        }
        // Nearly any wall can open a game, so without help from the layout only pawns show a start.
        let pawn_moves_needed = match (stands_apart, in_column && !self.after_gap) {
            (true, _) => 0,
            (false, false) => 1,
            (false, true) => CLEAR_START,
        };
        let is_new = afresh.plies >= going_on.plies && afresh.pawn_moves >= pawn_moves_needed;
        let is_tie = both_legal && afresh.plies == going_on.plies;
        let has_headers = self.header.start.and(self.draft.header.start).is_some();
        let is_marked = is_new && stands_apart && (is_plain || has_headers);
        Verdict {
            is_new,
            is_sure: !(is_tie && !is_marked || is_new && in_column && !self.after_gap),
        }
    }

    /// Plays the lines that follow in both ways, as long as they can belong to the same game.
    fn play_on<R: Read>(&self, ahead: &mut Phrases<R>, going_on: &mut Trial, afresh: &mut Trial) {
        let has_gaps = self.after_gap || self.draft.layout.last_after_gap;
        for index in 0..LOOKAHEAD {
            let is_open = afresh.is_legal() && afresh.plies < LOOKAHEAD;
            match is_open.then(|| ahead.peek(index)).flatten() {
                Some(Phrase { content: Content::Run(run), after_gap, .. })
                    if run.numbers.is_empty() && (has_gaps || !after_gap) =>
                {
                    going_on.play_whole(run);
                    afresh.play_whole(run);
                }
                _ => break,
            }
        }
    }
}

/// How far moves stay legal.
struct Trial {
    readings: Option<Readings>,
    plies: usize,
    pawn_moves: usize,
}

impl Trial {
    fn new(readings: Option<Readings>, run: &Run) -> Self {
        let mut trial = Self { readings, plies: 0, pawn_moves: 0 };
        trial.play(run);
        trial
    }

    const fn is_legal(&self) -> bool {
        self.readings.is_some()
    }

    fn play(&mut self, run: &Run) {
        let Some(readings) = &mut self.readings else { return };
        let legal = run.moves.iter().take_while(|&&spelled| readings.try_play(spelled)).count();
        let is_pawn = |spelled: &&Spelled| matches!(spelled, Spelled::Pawn { .. });
        self.plies += legal;
        self.pawn_moves += run.moves[..legal].iter().filter(is_pawn).count();
        self.readings.take_if(|_| legal < run.moves.len() || run.typo.is_some());
    }

    /// Counts a line only if all of it is legal: a part may be so by chance.
    fn play_whole(&mut self, run: &Run) {
        let before = (self.plies, self.pawn_moves);
        self.play(run);
        if !self.is_legal() {
            (self.plies, self.pawn_moves) = before;
        }
    }
}
