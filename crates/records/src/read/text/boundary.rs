//! Whether a line of moves goes on with a game that has not ended, or starts the next.
//!
//! Numbers decide where there are any. Otherwise the line is played both ways, and where the rules
//! allow both, the layout decides and the record gets a note.

use super::game::{OpenGame, Preamble, has_one_number, plies};
use crate::read::ReadOptions;
use crate::read::game::{Mark, Token};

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum LineStyle {
    #[default]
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
    pub(super) fn decide(&self, options: ReadOptions) -> Decision {
        let draft = &self.game.draft;
        if draft.has_outcome() || self.preamble.header.conflicts_with(&draft.header) {
            return Decision::sure(true);
        }
        match self.by_numbers() {
            Some(is_new) => Decision::sure(is_new),
            None if draft.is_over() => Decision::sure(true),
            None => self.by_moves(options),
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
            let may_go_on = number.mark == Mark::Ellipsis || is_one_move || draft.plies() != 1;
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
    fn by_moves(&self, options: ReadOptions) -> Decision {
        let Self { game, run, .. } = *self;
        let header = &self.preamble.header;
        let as_same_game = game.draft.reach(run);
        let as_new_game = header.reach(run, options);
        let pawn_moves = run[..as_new_game].iter().filter(|token| token.is_pawn_move()).count();
        let stands_apart = self.stands_apart();
        let is_wrapped = game.runs > 1
            || self.line == game.last_line
            || self.line_style == LineStyle::Wrapped
            || game.draft.is_numbered();

        if as_same_game < run.len() {
            // If the first move is wrong either way, the second may still show a start.
            let second = run.get(1..2).filter(|second| second[0].is_pawn_move());
            let shows_start =
                pawn_moves > 0 || second.is_some_and(|it| header.reach(it, options) > 0);
            let may_start = stands_apart || shows_start && (self.after_gap || !self.is_column());
            Decision::sure(may_start && as_new_game >= as_same_game)
        } else if as_new_game < run.len() {
            Decision::sure(false)
        } else if stands_apart {
            let have_titles = self.preamble.start.is_some() && !game.draft.header.is_empty();
            Decision { is_new: true, is_sure: pawn_moves > 1 || have_titles }
        } else if is_wrapped || self.is_column() {
            Decision { is_new: false, is_sure: pawn_moves < CLEAR_START && header.title.is_none() }
        } else {
            Decision { is_new: pawn_moves > 0, is_sure: false }
        }
    }
}
