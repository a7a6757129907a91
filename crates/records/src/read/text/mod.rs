//! Free text: our own records, forum posts, and moves as people type them.
//!
//! `phrases` cuts each line into tags, titles, runs of moves and results, with the help of `titles`.
//! The reader gives each phrase to its game, and asks `boundary` where one game ends.

mod boundary;
mod game;
mod phrases;
mod titles;

use std::collections::VecDeque;
use std::io::Read;

use self::boundary::{Boundary, Decision, LineStyle};
use self::game::{OpenGame, Preamble};
use self::phrases::{Phrase, PhraseKind, Phrases, Title};
use super::ReadOptions;
use super::error::{ReadError, Reason};
use super::game::{Annotation, Mark, Tag, Token};
use super::lines::Lines;
use crate::outcome::Outcome;
use crate::printable::quoted;
use crate::{Note, Record};

#[derive(Debug, Default)]
pub(super) struct TextReader {
    phrases: Phrases,
    options: ReadOptions,
    line_style: LineStyle,
    /// The last game. It is given once another has started.
    game: Option<OpenGame>,
    preamble: Preamble,
    ready: VecDeque<Result<Record, ReadError>>,
}

impl TextReader {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub(super) fn next(
        &mut self,
        lines: &mut Lines<dyn Read + '_>,
    ) -> Option<Result<Record, ReadError>> {
        while self.ready.is_empty() {
            let Some(phrase) = self.phrases.next(lines, self.options) else {
                // A game that may go on in what cannot be read is not given in part.
                if lines.failure.is_some() {
                    self.preamble = Preamble::default();
                    self.game.take_if(|game| game.may_go_on() && !game.draft.has_error());
                }
                self.flush_preamble();
                break;
            };
            self.take(phrase);
        }
        self.ready.pop_front()
    }

    fn take(&mut self, Phrase { line, after_gap, kind }: Phrase) {
        let follows_moves = self.preamble.start.is_none();
        match kind {
            PhraseKind::Run(run) => self.take_run(&run, line, after_gap),
            PhraseKind::Outcome(outcome) => self.take_outcome(outcome, line),
            PhraseKind::Tag(tag) => self.take_tag(tag, line, after_gap),
            PhraseKind::ResultLine(tag) => match &mut self.game {
                Some(game) if follows_moves && game.draft.header.tag("Result").is_none() => {
                    game.draft.header.add(tag);
                }
                _ => self.take_tag(Ok(tag), line, after_gap),
            },
            PhraseKind::Title(title) => self.take_title(title, line, after_gap),
            PhraseKind::Annotation(annotation) => {
                let is_side_line = matches!(annotation, Annotation::SideLine { .. });
                let is_inside = is_side_line
                    || !after_gap && self.game.as_ref().is_some_and(OpenGame::may_go_on);
                match &mut self.game {
                    Some(game) if follows_moves && is_inside => game.draft.annotate(annotation),
                    _ => self.preamble.add_annotation(annotation, false),
                }
            }
        }
    }

    fn take_title(&mut self, title: Title, line: u64, after_gap: bool) {
        if let Some(game) = self.game.as_mut().filter(|game| game.may_go_on())
            && let Some(reason) = game.refuses(&title, after_gap)
        {
            return game.draft.fail(line, reason);
        }
        self.preamble.start.get_or_insert((line, after_gap));
        self.preamble.add_title(title, line, self.options);
        // In a book, the line may be an opening by itself.
        if let Some((line, text)) = self.preamble.opener.take_if(|_| self.options.is_book) {
            self.finish_game();
            self.ready.push_back(Err(Reason::MoveInRemark(quoted(&text)).on_line(line)));
        }
    }

    fn take_tag(&mut self, tag: Result<Tag, Reason>, line: u64, after_gap: bool) {
        // Two blocks of tags with no moves in between are two games.
        if let Ok(Tag { name, .. }) = &tag
            && (after_gap || name.eq_ignore_ascii_case("Position"))
            && self.preamble.header.tag(name).is_some()
        {
            self.flush_preamble();
        }
        self.preamble.start.get_or_insert((line, after_gap));
        self.preamble.header.add_or_fail(tag, line);
    }

    fn take_run(&mut self, run: &[Token], line: u64, after_gap: bool) {
        let mut decision = Decision::sure(true);
        if let Some(game) = self.game.as_ref().filter(|game| !game.is_one_line) {
            let boundary = Boundary {
                game,
                preamble: &self.preamble,
                run,
                line,
                after_gap: after_gap || self.preamble.start.is_some_and(|(_, gap)| gap),
                line_style: self.line_style,
            };
            decision = boundary.decide(self.options);
            if decision.is_new {
                self.line_style =
                    self.line_style.after(game, !after_gap && self.preamble.start.is_none());
            }
        }
        // Only its number can show that a title's move does not come before the run.
        let is_in_step =
            run[0].number().is_some_and(|it| !decision.is_new || it.mark != Mark::Ellipsis);
        let opener = self.preamble.opener.take().filter(|_| !is_in_step);
        if !decision.is_new {
            self.join_preamble();
        } else if after_gap && self.is_footer() {
            self.flush_preamble();
        }
        if decision.is_new {
            self.start_game(line);
        }
        let Some(game) = &mut self.game else { return };
        if let Some((line, text)) = opener {
            game.draft.fail(line, Reason::MoveInRemark(quoted(&text)));
        }
        game.add_run(run, line, after_gap);
        if !decision.is_sure {
            let note =
                if decision.is_new { Note::MayContinuePrevious } else { Note::MayBeTwoGames(line) };
            game.draft.note.get_or_insert(note);
        }
    }

    /// Whether words stand right under an unfinished game. With a gap after them, they belong to it.
    fn is_footer(&self) -> bool {
        // Where games have titles, the words may as well be that of the next.
        let takes_words = |game: &OpenGame| {
            game.may_go_on() && (game.draft.header.title.is_none() || self.preamble.has_typo())
        };
        self.preamble.start.is_some_and(|(_, after_gap)| !after_gap)
            && self.preamble.header.tags.is_empty()
            && self.game.as_ref().is_some_and(takes_words)
    }

    fn take_outcome(&mut self, outcome: Outcome, line: u64) {
        let header = &self.preamble.header;
        let is_closed =
            |game: &OpenGame| game.draft.has_outcome() || header.conflicts_with(&game.draft.header);
        if header.has_tags() && self.game.as_ref().is_none_or(is_closed) {
            self.start_game(line);
        } else if self.game.as_ref().is_some_and(OpenGame::may_go_on) {
            self.join_preamble();
        }
        match &mut self.game {
            Some(game) => game.draft.add_outcome(outcome, line),
            // Above the first game, `*` is a bullet.
            None if outcome == Outcome::Open => {}
            None => self.ready.push_back(Err(Reason::NoMoves.on_line(line))),
        }
    }

    fn join_preamble(&mut self) {
        if let Some(game) = &mut self.game {
            game.join(std::mem::take(&mut self.preamble));
        }
    }

    /// Deals with tags and words that no move follows, and gives the last game.
    fn flush_preamble(&mut self) {
        if let Some(game) = &self.game {
            self.preamble.allow_sign_off(game);
        }
        let Preamble { start, header, stray, .. } = &self.preamble;
        let line = start.map_or(1, |(line, _)| line);
        let may_join = |game: &OpenGame| {
            !header.conflicts_with(&game.draft.header) && (stray.is_none() || game.may_go_on())
        };
        if self.game.as_ref().is_some_and(may_join) {
            self.join_preamble();
        } else if header.has_tags() {
            // Tags alone are a game that has not begun, but with a winner its moves are lost.
            let has_ended = header.tag("Result").is_some_and(|tag| tag.value != "*");
            if header.position().is_none() && (has_ended || self.options.is_book) {
                self.preamble.header.error.get_or_insert(Reason::NoMoves.on_line(line));
            }
            self.start_game(line);
        } else if let Some((line, word)) = std::mem::take(&mut self.preamble).stray {
            self.finish_game();
            self.ready.push_back(Err(Reason::StrayText(quoted(&word)).on_line(line)));
        }
        self.finish_game();
    }

    fn start_game(&mut self, line: u64) {
        self.finish_game();
        self.game = Some(OpenGame::new(std::mem::take(&mut self.preamble), line, self.options));
    }

    fn finish_game(&mut self) {
        self.ready.extend(self.game.take().map(OpenGame::finish));
    }
}
