//! A game of free text while it is read, and what stands before one.

use super::phrases::Title;
use crate::printable::quoted;
use crate::read::ReadOptions;
use crate::read::error::{ReadError, Reason};
use crate::read::game::{Annotation, Draft, Header, MIN_WORD_CHARS, Mark, Token, TokenKind};
use crate::read::limits::MAX_GAME_BYTES;
use crate::{Note, Record};

/// All that has come since the last move. It starts the next game, or lies within the last.
#[derive(Debug, Default)]
pub(super) struct Preamble {
    /// The line of the first tag or title, and whether a gap comes before it.
    pub(super) start: Option<(u64, bool)>,
    pub(super) header: Header,
    /// A lone word that no other words come before, and its line. Within a game it is a typo.
    pub(super) stray: Option<(u64, String)>,
    /// The first title that starts with a move which could open a game, and its line.
    pub(super) opener: Option<(u64, String)>,
    /// Comments and side lines, and whether each is a title. Above a game, that is no comment.
    annotations: Vec<(Annotation, bool)>,
    annotation_bytes: usize,
}

impl Preamble {
    pub(super) fn add_title(&mut self, title: Title, line: u64, options: ReadOptions) {
        let Title { text, leading_move, is_remark, .. } = title;
        if !is_remark && self.header.title.is_none() {
            self.stray = Some((line, text.clone()));
        }
        if leading_move.is_some_and(|mv| self.header.reach(&[mv], options) > 0) {
            self.opener.get_or_insert((line, text.clone()));
        }
        self.header.title.get_or_insert(text.clone());
        self.add_annotation(Annotation::Comment(text), true);
    }

    /// Keeps no more than it takes to make a game too large.
    pub(super) fn add_annotation(&mut self, annotation: Annotation, is_title: bool) {
        if self.annotation_bytes <= MAX_GAME_BYTES {
            self.annotation_bytes += annotation.bytes();
            self.annotations.push((annotation, is_title));
        }
    }

    /// Below the last move of that game, takes a lone word such as `Thanks!` for a remark.
    pub(super) fn allow_sign_off(&mut self, game: &OpenGame) {
        let is_apart = !game.may_go_on() || self.start.is_some_and(|(_, after_gap)| after_gap);
        let has_typo = self.has_typo();
        self.stray.take_if(|(_, word)| !has_typo && (is_apart || word.ends_with(['!', '?', '.'])));
    }

    /// Whether the lone word is more like a move than a word: it is short, or has a digit.
    pub(super) fn has_typo(&self) -> bool {
        self.stray.as_ref().is_some_and(|(_, word)| {
            word.chars().count() < MIN_WORD_CHARS || word.contains(char::is_numeric)
        })
    }
}

/// A game, and how its moves are laid out so far.
#[derive(Debug)]
pub(super) struct OpenGame {
    pub(super) draft: Draft,
    /// Whether it ends with its line, as an opening without tags does in a book.
    pub(super) is_one_line: bool,
    /// How many runs of moves it has. A run is the moves that stand together on one line.
    pub(super) runs: usize,
    pub(super) longest_run: usize,
    pub(super) last_line: u64,
    pub(super) last_after_gap: bool,
}

impl OpenGame {
    pub(super) fn new(preamble: Preamble, line: u64, options: ReadOptions) -> Self {
        let Preamble { start, header, annotations, .. } = preamble;
        let is_one_line = options.is_book && header.tags.is_empty();
        let mut draft = Draft::new(header, start.map_or(line, |(line, _)| line), options);
        for (annotation, _) in annotations.into_iter().filter(|(_, is_title)| !is_title) {
            draft.annotate(annotation);
        }
        Self { draft, is_one_line, runs: 0, longest_run: 0, last_line: 0, last_after_gap: false }
    }

    pub(super) fn may_go_on(&self) -> bool {
        !self.draft.is_over() && !self.is_one_line
    }

    /// Why a title cannot stand below this game: it has the number of the next move, or a move that
    /// could be the next.
    pub(super) fn refuses(&self, title: &Title, after_gap: bool) -> Option<Reason> {
        let draft = &self.draft;
        let text = || quoted(&title.text);
        match (title.number, title.leading_move.clone()) {
            (Some(number), _) if draft.is_numbered() => {
                (number.value > 1 && draft.fits(number, 0)).then(|| Reason::StrayText(text()))
            }
            _ if draft.is_numbered() && after_gap => None,
            (_, mv) => (draft.reach(&[mv?]) > 0).then(|| Reason::MoveInRemark(text())),
        }
    }

    /// Takes what has come after the game's first move: tags, comments, remarks and typos.
    pub(super) fn join(&mut self, preamble: Preamble) {
        preamble.header.tags.into_iter().for_each(|tag| self.draft.header.add(tag));
        for (annotation, _) in preamble.annotations {
            self.draft.annotate(annotation);
        }
        if let Some((line, word)) = preamble.stray {
            self.draft.fail(line, Reason::StrayText(quoted(&word)));
        }
    }

    pub(super) fn add_run(&mut self, run: &[Token], line: u64, after_gap: bool) {
        let has_game_number = self.runs == 0 && self.starts_with_game_number(run);
        let tokens = if has_game_number { &run[1..] } else { run };
        for token in tokens {
            self.draft.add(token);
        }
        self.runs += 1;
        self.longest_run = self.longest_run.max(plies(run));
        self.last_line = line;
        self.last_after_gap = after_gap;
    }

    pub(super) fn finish(self) -> Result<Record, ReadError> {
        let has_only_numbers = self.longest_run == 0 && self.draft.header.tags.is_empty();
        let is_cut_short = self.draft.lacks_closing_result();
        let mut record = self.draft.finish()?;
        record.notes.extend(is_cut_short.then_some(Note::CutShort));
        if has_only_numbers { Err(Reason::NoMoves.on_line(self.last_line)) } else { Ok(record) }
    }

    /// Whether the game's first run starts with a number that counts games, not moves.
    fn starts_with_game_number(&self, run: &[Token]) -> bool {
        let Some(number) = run[0].number() else { return false };
        let is_list = has_one_number(run) && plies(run) > self.draft.players;
        let may_start_late = number.value <= 1 || self.draft.header.position().is_some();
        self.is_one_line && has_one_number(run)
            || !may_start_late && (is_list || number.mark == Mark::Bare)
    }
}

/// How many moves a run has, the mistyped ones included.
pub(super) fn plies(run: &[Token]) -> usize {
    run.iter().filter(|token| matches!(token.kind, TokenKind::Move(_) | TokenKind::Word(_))).count()
}

/// Whether a run starts with a number, and has no other.
pub(super) fn has_one_number(run: &[Token]) -> bool {
    run.iter().rposition(|token| token.number().is_some()) == Some(0)
}
