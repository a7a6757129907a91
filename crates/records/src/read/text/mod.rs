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

use self::boundary::{Boundary, Habit};
use self::game::{OpenGame, Preamble};
use self::phrases::{Content, Phrase, Phrases};
use super::ReadOptions;
use super::error::{ReadError, Reason};
use super::game::{Annotation, Number, Tag, Token};
use super::lines::Lines;
use crate::Record;
use crate::outcome::Outcome;
use crate::printable::excerpt;

#[derive(Debug)]
pub(super) struct TextReader<R> {
    phrases: Phrases<R>,
    options: ReadOptions,
    habit: Habit,
    /// The last game. It is given once another has started.
    game: Option<OpenGame>,
    preamble: Preamble,
    ready: VecDeque<Result<Record, ReadError>>,
}

impl<R: Read> TextReader<R> {
    pub(super) fn new(lines: Lines<R>, options: ReadOptions) -> Self {
        let phrases = Phrases::new(lines, options);
        let preamble = Preamble::default();
        Self {
            phrases,
            options,
            habit: Habit::Unknown,
            game: None,
            preamble,
            ready: VecDeque::new(),
        }
    }

    pub(super) fn next(&mut self) -> Option<Result<Record, ReadError>> {
        while self.ready.is_empty() {
            let Some(phrase) = self.phrases.next() else {
                // A game that may go on in what cannot be read is not given in part.
                if self.phrases.lines.failure.is_some() {
                    self.preamble = Preamble::default();
                    self.game.take_if(|game| game.may_go_on() && !game.draft.has_fault());
                }
                self.settle_preamble();
                self.ready.extend(self.phrases.lines.failure.take().map(Err));
                break;
            };
            self.take(phrase);
        }
        self.ready.pop_front()
    }

    fn take(&mut self, Phrase { line, after_gap, content }: Phrase) {
        let is_by_game = self.preamble.start.is_none();
        let unfinished = self.game.as_mut().filter(|game| game.may_go_on());
        match content {
            Content::Run(run) => self.take_run(&run, line, after_gap),
            Content::Outcome(outcome) => self.take_outcome(outcome, line),
            Content::Tag(tag) => self.take_tag(*tag, line, after_gap),
            Content::Position(text) => {
                self.take_tag(Ok(Tag::new(line, "Position", &text)), line, after_gap);
                if self.options.is_book {
                    self.start_game(line);
                    self.finish_game();
                }
            }
            Content::ResultLine(text) => match &mut self.game {
                Some(game) if is_by_game && game.draft.header.tag("Result").is_none() => {
                    game.draft.header.add(Tag::new(line, "Result", &text));
                }
                _ => self.take_tag(Ok(Tag::new(line, "Result", &text)), line, after_gap),
            },
            Content::Title { text, number, is_remark } => match unfinished {
                Some(game) if number.is_some_and(|number| game.expects(number)) => {
                    game.draft.fail(line, Reason::StrayText(excerpt(&text)));
                }
                _ => self.preamble.add_title(text, is_remark, line, after_gap),
            },
            // A form may number more rows than the game has.
            Content::Number(token) => {
                if let Some(Number { value, .. }) = token.number()
                    && unfinished.is_some_and(|game| !game.draft.is_numbered())
                {
                    self.preamble.add_title(value.to_string(), false, line, after_gap);
                }
            }
            Content::Annotation(annotation) => match (&mut self.game, annotation) {
                (Some(game), side_line @ Annotation::SideLine { .. }) if is_by_game => {
                    game.draft.annotate(side_line);
                }
                (Some(game), comment) if is_by_game && !after_gap && game.may_go_on() => {
                    game.draft.annotate(comment);
                }
                (_, annotation) => self.preamble.add_annotation(annotation, false),
            },
        }
    }

    fn take_tag(&mut self, tag: Result<Tag, Reason>, line: u64, after_gap: bool) {
        // Two blocks of tags with no moves in between are two games.
        if let Ok(Tag { name, .. }) = &tag
            && (after_gap || name.eq_ignore_ascii_case("Position"))
            && self.preamble.header.tag(name).is_some()
        {
            self.settle_preamble();
        }
        self.preamble.start.get_or_insert((line, after_gap));
        self.preamble.header.add_read(tag, line);
    }

    fn take_run(&mut self, run: &[Token], line: u64, after_gap: bool) {
        let mut note = None;
        let mut is_new = true;
        if let Some(game) = self.game.as_ref().filter(|game| !game.is_one_line) {
            let boundary = Boundary {
                game,
                preamble: &self.preamble,
                run,
                line,
                after_gap: after_gap || self.preamble.start.is_some_and(|(_, gap)| gap),
                habit: self.habit,
                options: self.options,
            };
            let verdict = boundary.judge(&mut self.phrases);
            is_new = verdict.is_new;
            note = verdict.note(line);
            if is_new {
                self.habit = self.habit.after(game, !after_gap && self.preamble.start.is_none());
            }
        }
        // Words right under a game, with a gap after them, belong to that game.
        if !is_new || after_gap && self.is_footer() {
            self.join_preamble();
        }
        if is_new {
            self.start_game(line);
        }
        if let Some(game) = &mut self.game {
            game.draft.note = game.draft.note.or(note);
            game.add_run(run, line, after_gap);
        }
    }

    fn is_footer(&self) -> bool {
        let is_untitled = |game: &OpenGame| game.may_go_on() && game.draft.header.title.is_none();
        self.preamble.start.is_some_and(|(_, after_gap)| !after_gap)
            && self.preamble.header.tags.is_empty()
            && self.game.as_ref().is_some_and(is_untitled)
    }

    fn take_outcome(&mut self, outcome: Outcome, line: u64) {
        let header = &self.preamble.header;
        let is_closed =
            |game: &OpenGame| game.draft.has_outcome() || header.excludes(&game.draft.header);
        if !header.tags.is_empty() && self.game.as_ref().is_none_or(is_closed) {
            self.start_game(line);
        } else if self.game.as_ref().is_some_and(OpenGame::may_go_on) {
            self.join_preamble();
        }
        match &mut self.game {
            Some(game) => game.draft.add_outcome(outcome, line),
            None => self.ready.push_back(Err(Reason::NoMoves.on(line))),
        }
    }

    fn join_preamble(&mut self) {
        if let Some(game) = &mut self.game {
            game.join(std::mem::take(&mut self.preamble));
        }
    }

    /// Deals with tags and words that no move follows, and gives the last game.
    fn settle_preamble(&mut self) {
        let Preamble { start, header, stray, .. } = &self.preamble;
        let line = start.map_or(1, |(line, _)| line);
        let may_join = |game: &OpenGame| {
            !header.excludes(&game.draft.header) && (stray.is_none() || game.may_go_on())
        };
        if self.game.as_ref().is_some_and(may_join) {
            self.join_preamble();
        } else if header.position().is_some() || header.fault.is_some() {
            self.start_game(line);
        } else {
            self.finish_game();
            self.ready.extend(std::mem::take(&mut self.preamble).without_game().map(Err));
        }
        self.finish_game();
    }

    fn start_game(&mut self, line: u64) {
        self.finish_game();
        self.game = Some(OpenGame::new(std::mem::take(&mut self.preamble), line, self.options));
    }

    fn finish_game(&mut self) {
        self.ready.extend(self.game.take().map(|game| game.draft.finish()));
    }
}
