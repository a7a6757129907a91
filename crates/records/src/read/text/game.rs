//! A game of free text while it is read, and what stands before one.

use crate::printable::quoted;
use crate::read::ReadOptions;
use crate::read::error::Reason;
use crate::read::game::{Annotation, Draft, Header, Mark, Number, Token, TokenKind};

/// A text may have any number of lines before its first move, so only so many are kept.
const MAX_ANNOTATIONS: usize = 32;

/// All that has come since the last move. It starts the next game, or lies within the last.
#[derive(Debug, Default)]
pub(super) struct Preamble {
    /// The line of the first tag or title, and whether a gap comes before it.
    pub(super) start: Option<(u64, bool)>,
    pub(super) header: Header,
    /// The first lone word that no remark comes before. Within a game it is a typo.
    pub(super) stray: Option<(u64, Reason)>,
    /// Comments and side lines, and whether each is a remark. Above a game, a remark is no comment.
    annotations: Vec<(Annotation, bool)>,
}

impl Preamble {
    pub(super) fn add_title(&mut self, text: String, is_remark: bool, line: u64, after_gap: bool) {
        self.start.get_or_insert((line, after_gap));
        self.header.title.get_or_insert_with(|| text.clone());
        if is_remark {
            self.add_annotation(Annotation::Comment(text), true);
        } else if !self.annotations.iter().any(|(_, is_remark)| *is_remark) {
            self.stray.get_or_insert((line, Reason::StrayText(quoted(&text))));
        }
    }

    pub(super) fn add_annotation(&mut self, annotation: Annotation, is_remark: bool) {
        if self.annotations.len() < MAX_ANNOTATIONS {
            self.annotations.push((annotation, is_remark));
        }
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
        for (annotation, _) in annotations.into_iter().filter(|(_, is_remark)| !is_remark) {
            draft.annotate(annotation);
        }
        Self { draft, is_one_line, runs: 0, longest_run: 0, last_line: 0, last_after_gap: false }
    }

    pub(super) fn may_go_on(&self) -> bool {
        !self.draft.is_over() && !self.is_one_line
    }

    /// Whether that is the number of the game's next move.
    pub(super) fn expects(&self, number: Number) -> bool {
        self.draft.is_numbered() && number.value > 1 && self.draft.fits(number, 0)
    }

    /// Takes what has come after the game's first move: tags, comments, remarks and typos.
    pub(super) fn join(&mut self, preamble: Preamble) {
        preamble.header.tags.into_iter().for_each(|tag| self.draft.header.add(tag));
        for (annotation, _) in preamble.annotations {
            self.draft.annotate(annotation);
        }
        if let Some((line, reason)) = preamble.stray {
            self.draft.fail(line, reason);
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
