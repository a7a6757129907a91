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

use self::boundary::{Boundary, Habit, Verdict};
use self::game::{OpenGame, Preamble};
use self::phrases::{Content, Phrase, Phrases};
use super::error::{ReadError, Reason};
use super::game::{Annotation, Number, Tag, Token};
use super::lines::Lines;
use super::{Note, ReadOptions};
use crate::Record;
use crate::outcome::Outcome;
use crate::printable::quoted;

#[derive(Debug)]
pub(super) struct TextReader<R> {
    phrases: Phrases<R>,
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
        Self { phrases, habit: Habit::Unknown, game: None, preamble, ready: VecDeque::new() }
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
            Content::Tag(tag) => self.take_tag(tag, line, after_gap),
            Content::ResultLine(tag) => match &mut self.game {
                Some(game) if is_by_game && game.draft.header.tag("Result").is_none() => {
                    game.draft.header.add(tag);
                }
                _ => self.take_tag(Ok(tag), line, after_gap),
            },
            Content::Title { text, number, is_remark } => match unfinished {
                Some(game) if number.is_some_and(|number| game.expects(number)) => {
                    game.draft.fail(line, Reason::StrayText(quoted(&text)));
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
            Content::Annotation(annotation) => {
                let is_side_line = matches!(annotation, Annotation::SideLine { .. });
                let is_inside = is_side_line || !after_gap && unfinished.is_some();
                match &mut self.game {
                    Some(game) if is_by_game && is_inside => game.draft.annotate(annotation),
                    _ => self.preamble.add_annotation(annotation, false),
                }
            }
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
        let mut verdict = Verdict::sure(true);
        if let Some(game) = self.game.as_ref().filter(|game| !game.is_one_line) {
            let boundary = Boundary {
                game,
                preamble: &self.preamble,
                run,
                line,
                after_gap: after_gap || self.preamble.start.is_some_and(|(_, gap)| gap),
                habit: self.habit,
            };
            verdict = boundary.judge(&mut self.phrases);
            if verdict.is_new {
                self.habit = self.habit.after(game, !after_gap && self.preamble.start.is_none());
            }
        }
        // Words right under a game, with a gap after them, belong to that game.
        if !verdict.is_new || after_gap && self.is_footer() {
            self.join_preamble();
        }
        if verdict.is_new {
            self.start_game(line);
        }
        let Some(game) = &mut self.game else { return };
        game.add_run(run, line, after_gap);
        if !verdict.is_sure {
            let note =
                if verdict.is_new { Note::MayContinuePrevious } else { Note::MayBeTwoGames(line) };
            game.draft.note.get_or_insert(note);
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
            // Remarks need no game.
            let Preamble { stray, header, .. } = std::mem::take(&mut self.preamble);
            let no_moves = header.tags.first().map(|tag| Reason::NoMoves.on(tag.line));
            self.ready.extend(stray.map(|(line, reason)| reason.on(line)).or(no_moves).map(Err));
        }
        self.finish_game();
    }

    fn start_game(&mut self, line: u64) {
        self.finish_game();
        self.game =
            Some(OpenGame::new(std::mem::take(&mut self.preamble), line, self.phrases.options));
    }

    fn finish_game(&mut self) {
        self.ready.extend(self.game.take().map(|game| game.draft.finish()));
    }
}
