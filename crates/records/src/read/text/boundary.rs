//! Whether a line of moves goes on with a game that has not ended, or starts the next.
//!
//! Numbers decide where there are any. Otherwise the line is played both ways, with the lines after
//! it if need be, and where the rules allow both, the layout decides and the record gets a note.

use std::io::Read;

use super::game::{OpenGame, Preamble, has_one_number, plies};
use super::phrases::{Phrase, PhraseKind, Phrases};
use crate::read::game::{Mark, Token, Trial};

/// Enough lines, and enough moves, to get past all the walls of a game.
const LOOKAHEAD: usize = 48;

/// So many pawn moves are hardly ever legal from the start by chance.
const CLEAR_START: usize = 4;

/// Which game a run of moves belongs to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    /// Whether the run starts a new game.
    pub(super) is_new: bool,
    /// Whether the other answer is ruled out. If it is not, the record gets a note.
    pub(super) is_sure: bool,
}

impl Decision {
    pub(super) const fn sure(is_new: bool) -> Self {
        Self { is_new, is_sure: true }
    }
}

/// How the earlier games of a text were laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineStyle {
    Unknown,
    GamePerLine,
    /// Long lines, and more than one to a game.
    Wrapped,
}

impl LineStyle {
    /// The style once that game has ended. The next game is close if it starts right under it.
    pub(super) fn after(self, game: &OpenGame, next_is_close: bool) -> Self {
        let has_long_lines = game.longest_run > game.draft.players;
        if self == Self::Wrapped || has_long_lines && game.runs > 1 {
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
    pub(super) game: &'a OpenGame,
    pub(super) preamble: &'a Preamble,
    pub(super) run: &'a [Token],
    pub(super) line: u64,
    pub(super) after_gap: bool,
    pub(super) line_style: LineStyle,
}

impl Boundary<'_> {
    pub(super) fn decide(&self, ahead: &mut Phrases<impl Read>) -> Decision {
        let draft = &self.game.draft;
        if draft.has_outcome() || self.preamble.header.conflicts_with(&draft.header) {
            return Decision::sure(true);
        }
        match self.by_numbers() {
            Some(is_new) => Decision::sure(is_new),
            None if draft.is_over() => Decision::sure(true),
            None => self.by_moves(ahead),
        }
    }

    /// Whether the run starts a new game, if its move numbers tell.
    fn by_numbers(&self) -> Option<bool> {
        let draft = &self.game.draft;
        let run = self.run;
        let mut before_typo = run.iter().take_while(|token| token.word().is_none()).enumerate();
        let (after, number) =
            before_typo.find_map(|(index, token)| Some((index, token.number()?)))?;
        if after == 0 && number.value <= 1 {
            let is_one_move = plies(run) == 1 && !self.after_gap;
            let may_go_on = number.mark == Mark::Ellipsis || is_one_move || draft.plies() > 1;
            return Some(!(may_go_on && draft.fits(number, 0)));
        }
        let counts_games = has_one_number(run) && plies(run) > draft.players;
        let is_in_step = !draft.has_error() && draft.fits(number, after);
        let is_stray = number.mark == Mark::Bare && !draft.is_numbered();
        let continues = !counts_games && !is_stray || is_in_step && !draft.is_over();
        if continues { Some(false) } else { None }
    }

    /// Whether no line holds more than a round.
    fn is_column(&self) -> bool {
        self.game.longest_run.max(plies(self.run)) <= self.game.draft.players
    }

    /// Whether the layout alone suggests a new game.
    fn stands_apart(&self) -> bool {
        let game = self.game;
        let is_column = self.is_column();
        let Preamble { start, header, .. } = self.preamble;
        let is_double_spaced = is_column && (game.runs == 1 || game.last_after_gap);
        // A word in front of a column's round is a typo, not a title.
        let has_title =
            header.title.is_some() && start.is_some_and(|(line, _)| line < self.line || !is_column);
        header.tags.iter().any(|tag| tag.line > game.last_line)
            || has_title && (self.after_gap || game.draft.header.title.is_some())
            || self.after_gap && !is_double_spaced
            || self.line_style == LineStyle::GamePerLine && game.runs == 1 && !is_column
    }

    /// Decides by playing the run both as part of this game and as the start of a new one.
    fn by_moves(&self, ahead: &mut Phrases<impl Read>) -> Decision {
        let game = self.game;
        let header = &self.preamble.header;
        let stands_apart = self.stands_apart();
        let is_close = !stands_apart && header.title.is_none();
        let in_column = is_close && self.is_column();
        let mut as_same_game = game.draft.trial().after(self.run);
        if as_same_game.is_legal() && in_column {
            return Decision::sure(false);
        }
        let mut as_new_game = Trial::from_start(header, ahead.options).after(self.run);
        let is_wrapped =
            game.runs > 1 || self.line_style == LineStyle::Wrapped || game.draft.is_numbered();
        let has_inner_tag = header.tags.last().is_some_and(|tag| tag.line == game.last_line);
        if as_same_game.is_legal() && is_close && (is_wrapped || has_inner_tag) {
            let may_be_new = as_new_game.is_legal() && as_new_game.pawn_moves >= CLEAR_START;
            return Decision { is_new: false, is_sure: !may_be_new };
        }
        let both_legal = as_same_game.is_legal() && as_new_game.is_legal();
        if !as_same_game.is_legal() && !as_new_game.is_legal() && !self.is_column() {
            // The line is wrong either way. The moves after its typo show which game it belongs to.
            as_same_game = game.draft.trial().forgiving_a_typo().after(self.run);
            as_new_game =
                Trial::from_start(header, ahead.options).forgiving_a_typo().after(self.run);
        }
        let is_clear_start = as_new_game.pawn_moves > 1 && !in_column;
        if !is_clear_start {
            self.play_on(ahead, &mut as_same_game, &mut as_new_game);
        }
        // Nearly any wall can open a game, so without help from the layout only pawns show a start.
        let pawn_moves_needed = match (stands_apart, in_column && !self.after_gap) {
            (true, _) => 0,
            (false, false) => 1,
            (false, true) => CLEAR_START,
        };
        let is_new =
            as_new_game.plies >= as_same_game.plies && as_new_game.pawn_moves >= pawn_moves_needed;
        let is_tie = both_legal && as_new_game.plies == as_same_game.plies;
        let has_preambles = self.preamble.start.is_some() && !game.draft.header.is_empty();
        let is_marked = is_new && stands_apart && (is_clear_start || has_preambles);
        let is_doubtful = is_tie && !is_marked || is_new && in_column && !self.after_gap;
        Decision { is_new, is_sure: !is_doubtful }
    }

    /// Plays the lines that follow in both ways, as long as they can belong to the same game.
    fn play_on(
        &self,
        ahead: &mut Phrases<impl Read>,
        as_same_game: &mut Trial,
        as_new_game: &mut Trial,
    ) {
        let has_gaps = self.after_gap || self.game.last_after_gap;
        let is_numbered = |run: &[Token]| run.iter().any(|token| token.number().is_some());
        for index in 0..LOOKAHEAD {
            if !as_new_game.is_legal() || as_new_game.plies >= LOOKAHEAD {
                break;
            }
            match ahead.peek(index) {
                Some(Phrase { kind: PhraseKind::Run(run), after_gap, .. })
                    if !is_numbered(run) && (has_gaps || !after_gap) =>
                {
                    as_same_game.play_whole(run);
                    as_new_game.play_whole(run);
                }
                Some(Phrase { kind: PhraseKind::Annotation(_), .. }) => {}
                _ => break,
            }
        }
    }
}
