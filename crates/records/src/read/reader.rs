use std::collections::VecDeque;
use std::io::Read;

use super::boundary::{Boundary, Habit, Verdict};
use super::draft::Draft;
use super::error::{ReadError, Reason};
use super::header::{Header, Tag};
use super::phrases::{Content, Phrase, Phrases, Run};
use super::tokens::Number;
use super::{Note, ReadOptions};
use crate::Record;
use crate::outcome::Outcome;
use crate::printable::excerpt;

/// The games in a text, one at a time, in memory that does not grow with their number.
///
/// The text may be UTF-8, UTF-16 or Latin-1. Each bad game gives one error, and reading goes on with
/// the next. It ends early only if the source fails, is not text, or has a line of over 1 MiB. A text
/// without any game gives one error, so there is always a first item.
///
/// ```
/// # use quoridor_records::{ReadOptions, Reader};
/// let pasted = "['e2', 'e8', 'e3']\n['d1', 'e8', 'he3']";
/// let games = Reader::new(pasted.as_bytes(), ReadOptions::new()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(games.len(), 2);
/// # Ok::<(), quoridor_records::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    phrases: Phrases<R>,
    options: ReadOptions,
    /// Whether a game without tags ends with its line.
    is_book: bool,
    habit: Habit,
    draft: Option<Draft>,
    /// The tags and titles since the last move.
    header: Header,
    ready: VecDeque<Result<Record, ReadError>>,
    has_given: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of those bytes, which it buffers.
    pub fn new(source: R, options: ReadOptions) -> Self {
        Self {
            phrases: Phrases::new(source),
            options,
            is_book: false,
            habit: Habit::Unknown,
            draft: None,
            header: Header::default(),
            ready: VecDeque::new(),
            has_given: false,
        }
    }

    pub(super) fn book(source: R, options: ReadOptions) -> Self {
        Self { is_book: true, ..Self::new(source, options) }
    }

    fn take(&mut self, Phrase { line, after_gap, content }: Phrase) {
        match content {
            Content::Run(run) => self.take_run(run, line, after_gap),
            Content::Outcome(outcome) => self.take_outcome(outcome, line),
            Content::Tag(name, value) => self.take_tag(Tag { line, name, value }, after_gap),
            Content::Position(value) => {
                self.take_tag(Tag { line, name: "Position".to_owned(), value }, after_gap);
                if self.is_book {
                    self.start_game(line);
                    self.finish_game();
                }
            }
            Content::Title(text, number) => self.take_title(text, number, line, after_gap),
            // A table may number more rows than the game has.
            Content::Number(number) => {
                if self.open_game().is_some_and(|draft| !draft.numbering.is_used()) {
                    self.take_title(number.value.to_string(), None, line, after_gap);
                }
            }
            Content::BadTag(reason) => {
                self.header.start.get_or_insert((line, after_gap));
                self.header.fault.get_or_insert(reason.on(line));
            }
            Content::Fault(error) => {
                if self.open_game().is_none() || !self.header.tags.is_empty() {
                    self.start_game(line);
                }
                self.header = Header::default();
                self.spoil_game();
                self.ready.push_back(Err(error));
            }
        }
    }

    /// The game being read, if more moves may follow.
    fn open_game(&self) -> Option<&Draft> {
        let is_book_line = |draft: &Draft| self.is_book && draft.header.tags.is_empty();
        self.draft.as_ref().filter(|draft| !draft.is_over() && !is_book_line(draft))
    }

    fn take_tag(&mut self, tag: Tag, after_gap: bool) {
        // Two blocks of tags with no moves in between are two games.
        let is_position = tag.name.eq_ignore_ascii_case("Position");
        if (after_gap || is_position) && self.header.tag(&tag.name).is_some() {
            self.settle_header();
        }
        self.header.start.get_or_insert((tag.line, after_gap));
        self.header.add(tag);
    }

    fn take_title(&mut self, text: String, number: Option<Number>, line: u64, after_gap: bool) {
        let is_next_round = |draft: &&Draft| {
            draft.numbering.is_used() && number.is_some_and(|n| n.value > 1 && draft.fits(n, 0))
        };
        if let Some(draft) = self.open_game().filter(is_next_round) {
            return self.fail(draft.fault(line, Reason::StrayText(excerpt(&text))));
        }
        self.header.start.get_or_insert((line, after_gap));
        self.header.title.get_or_insert((line, text));
    }

    fn take_run(&mut self, mut run: Run, line: u64, after_gap: bool) {
        let verdict = self.judge(&run, line, after_gap);
        if verdict.is_new {
            let is_close = !after_gap && self.header.start.is_none();
            if let Some(draft) = &self.draft {
                self.habit = self.habit.after(draft, is_close);
            }
            // Words right under a game, with a gap after them, belong to that game.
            if after_gap && self.header.tags.is_empty() && self.is_footer() {
                self.join_header();
            }
            self.start_game(line);
            if self.is_book && run.numbers.len() == 1 && run.numbers[0].0 == 0 {
                run.numbers.clear();
            }
        } else {
            self.join_header();
        }
        let Some(draft) = &mut self.draft else { return };
        if !verdict.is_sure {
            let note =
                if verdict.is_new { Note::MayContinuePrevious } else { Note::MayBeTwoGames(line) };
            draft.doubt.get_or_insert(note);
        }
        if let Err(error) = draft.add_run(run, line, after_gap) {
            self.fail(error);
        }
    }

    fn judge(&mut self, run: &Run, line: u64, after_gap: bool) -> Verdict {
        let is_book_line = |draft: &&Draft| self.is_book && draft.header.tags.is_empty();
        let Some(draft) = self.draft.as_ref().filter(|draft| !is_book_line(draft)) else {
            return Verdict::sure(true);
        };
        let boundary = Boundary {
            draft,
            header: &self.header,
            run,
            line,
            after_gap: after_gap || self.header.start.is_some_and(|(_, after_gap)| after_gap),
            habit: self.habit,
            options: self.options,
        };
        boundary.judge(&mut self.phrases)
    }

    fn is_footer(&self) -> bool {
        self.header.start.is_some_and(|(_, after_gap)| !after_gap)
            && self.open_game().is_some_and(|draft| draft.header.title.is_none())
    }

    fn take_outcome(&mut self, outcome: Outcome, line: u64) {
        let ends_empty_game = !self.header.tags.is_empty()
            && self
                .draft
                .as_ref()
                .is_none_or(|draft| draft.has_outcome() || self.header.excludes(&draft.header));
        if ends_empty_game {
            self.start_game(line);
        } else if self.open_game().is_some() {
            self.join_header();
        }
        let added = match &mut self.draft {
            Some(draft) => draft.add_outcome(outcome, line),
            None => return self.ready.push_back(Err(Reason::NoMoves.on(line))),
        };
        if let Err(error) = added {
            self.fail(error);
        }
    }

    /// Gives the game the tags that came after its first move, where a title has no place.
    fn join_header(&mut self) {
        let header = std::mem::take(&mut self.header);
        let Some(draft) = &mut self.draft else { return };
        header.tags.into_iter().for_each(|tag| draft.header.add(tag));
        if let Some((line, title)) = header.title {
            let error = draft.fault(line, Reason::StrayText(excerpt(&title)));
            self.fail(error);
        }
    }

    /// Deals with tags and titles that no move follows.
    fn settle_header(&mut self) {
        let Some((line, _)) = self.header.start else { return };
        let may_join = |draft: &Draft| !self.header.excludes(&draft.header);
        let takes_title = self.header.title.is_none() || self.open_game().is_some();
        if takes_title && self.draft.as_ref().is_some_and(may_join) {
            self.join_header();
        } else if self.header.position().is_some() || self.header.fault.is_some() {
            self.start_game(line);
        } else {
            self.finish_game();
            let reason = match std::mem::take(&mut self.header).title {
                Some((_, title)) => Reason::StrayText(excerpt(&title)),
                None => Reason::NoMoves,
            };
            self.ready.push_back(Err(reason.on(line)));
        }
        self.finish_game();
    }

    fn start_game(&mut self, line: u64) {
        self.finish_game();
        let (draft, fault) = Draft::new(std::mem::take(&mut self.header), line, self.options);
        self.draft = Some(draft);
        self.ready.extend(fault.map(Err));
    }

    fn finish_game(&mut self) {
        self.ready.extend(self.draft.take().and_then(Draft::finish));
    }

    /// Marks the game as bad, and says whether it was good until now.
    fn spoil_game(&mut self) -> bool {
        self.draft.as_mut().and_then(|draft| draft.readings.take()).is_some()
    }

    /// Gives the game's first fault.
    fn fail(&mut self, error: ReadError) {
        if self.spoil_game() {
            self.ready.push_back(Err(error));
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let Some(phrase) = self.phrases.next() else {
                self.settle_header();
                self.finish_game();
                break;
            };
            self.take(phrase);
        }
        let is_first = !std::mem::replace(&mut self.has_given, true);
        self.ready.pop_front().or_else(|| is_first.then(|| Err(Reason::Empty.on(1))))
    }
}
