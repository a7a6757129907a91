//! A game that is being read.

use quoridor_rules::{Player, Position};

use super::annotations::TreeBuilder;
use super::header::Header;
use super::numbering::{Mark, Number, Numbering};
use super::readings::Readings;
use super::tokens::{Annotation, Token, TokenKind, not_a_move};
use super::words::Words;
use crate::outcome::Outcome;
use crate::read::ReadOptions;
use crate::read::error::{ReadError, Reason};
use crate::read::limits::MAX_GAME_BYTES;
use crate::spelling::Spelled;
use crate::{MAX_PLIES, Notation, Note, Record};

/// Takes a game's tokens one by one, and ends as one record or one error.
#[derive(Debug)]
pub(crate) struct Draft {
    line: u64,
    pub(crate) header: Header,
    /// The game so far, or its first error. After an error the other moves are skipped.
    readings: Result<Readings, ReadError>,
    pub(crate) players: usize,
    /// Whether the game starts from a given position, where its numbers need not start at 1.
    has_position: bool,
    numbering: Numbering,
    moves: Vec<Spelled>,
    /// Each comment and side line, and how many moves come before it.
    annotations: Vec<(usize, Annotation)>,
    annotation_bytes: usize,
    /// The first result that names a winner, or else any, and its line.
    outcome: Option<(u64, Outcome)>,
    /// What the format's reader had to decide.
    pub(crate) note: Option<Note>,
}

impl Draft {
    /// A game without moves yet, which begins on that line.
    pub(crate) fn new(header: Header, line: u64, options: ReadOptions) -> Self {
        let readings = header.readings(options);
        let players = match &readings {
            Ok(readings) => readings.start().player_count().get(),
            Err(_) => options.players(),
        };
        Self {
            line,
            has_position: header.position().is_some(),
            header,
            readings,
            players,
            numbering: Numbering::new(players),
            moves: Vec::new(),
            annotations: Vec::new(),
            annotation_bytes: 0,
            outcome: None,
            note: None,
        }
    }

    /// A game from that position, with modern names for its walls.
    pub(crate) fn from_position(start: &Position) -> Self {
        let players = start.player_count().get();
        Self {
            readings: Ok(Readings::new(&[*start], Some(Notation::Modern))),
            players,
            has_position: start.setup().is_none(),
            numbering: Numbering::new(players),
            ..Self::new(Header::default(), 1, ReadOptions::new())
        }
    }

    /// Reads words that are known to be one whole game. Tags among them join the header.
    pub(crate) fn of_words(
        mut header: Header,
        words: &Words,
        line: u64,
        options: ReadOptions,
    ) -> Self {
        for token in &words.tokens {
            if let TokenKind::Tag(tag) = &token.kind {
                header.add_or_fail(*tag.clone(), token.line);
            }
        }
        let mut draft = Self::new(header, line, options);
        words.leading.iter().for_each(|annotation| draft.annotate(annotation.clone()));
        words.tokens.iter().filter(|token| !token.is_tag()).for_each(|token| draft.add(token));
        draft
    }

    pub(crate) const fn has_error(&self) -> bool {
        self.readings.is_err()
    }

    /// How many of the tokens could come next in this game.
    pub(crate) fn reach(&self, tokens: &[Token]) -> usize {
        self.readings.as_ref().map_or(0, |readings| readings.clone().reach(tokens))
    }

    pub(crate) const fn plies(&self) -> usize {
        self.moves.len()
    }

    pub(crate) const fn is_numbered(&self) -> bool {
        self.numbering.is_used()
    }

    pub(crate) const fn has_outcome(&self) -> bool {
        self.outcome.is_some()
    }

    /// Whether a result, a resignation or a pawn that is home has ended the game.
    pub(crate) fn is_over(&self) -> bool {
        let is_won = |readings: &Readings| readings.position().winner().is_some();
        self.has_outcome() || self.readings.as_ref().is_ok_and(is_won)
    }

    /// Whether that number could stand after so many more moves.
    pub(crate) fn fits(&self, number: Number, more: usize) -> bool {
        self.numbering.after(number, self.moves.len() + more).is_some()
    }

    /// Fails the game at its next ply, unless it has an error already.
    pub(crate) fn fail(&mut self, line: u64, reason: Reason) {
        self.set_error(reason.at_ply(line, self.moves.len() + 1));
    }

    fn set_error(&mut self, error: ReadError) {
        if self.readings.is_ok() {
            self.readings = Err(error);
        }
    }

    pub(crate) fn add_words(&mut self, words: &Words) {
        words.leading.iter().for_each(|annotation| self.annotate(annotation.clone()));
        words.tokens.iter().for_each(|token| self.add(token));
    }

    pub(crate) fn add(&mut self, token: &Token) {
        let line = token.line;
        match &token.kind {
            TokenKind::Move(spelled) => self.play(*spelled, line),
            TokenKind::Number(number) => self.add_number(*number, line),
            TokenKind::Outcome(outcome) => self.add_outcome(*outcome, line),
            TokenKind::Word(word) => self.fail(line, not_a_move(word)),
            TokenKind::Tag(_) => self.fail(line, Reason::LateTag),
            TokenKind::Unclosed(reason) => self.fail(line, *reason.clone()),
            TokenKind::ListEnd => {}
        }
        token.annotations.iter().for_each(|annotation| self.annotate(annotation.clone()));
    }

    /// Adds a comment or a sign on the last move, or a side line in its place.
    pub(crate) fn annotate(&mut self, annotation: Annotation) {
        self.annotation_bytes = self.annotation_bytes.saturating_add(annotation.bytes());
        if self.annotation_bytes <= MAX_GAME_BYTES {
            self.annotations.push((self.moves.len(), annotation));
        } else {
            self.set_error(Reason::LargeGame.on_line(self.line));
        }
    }

    pub(crate) fn add_number(&mut self, number: Number, line: u64) {
        let is_first = self.moves.is_empty() && !self.is_numbered();
        if is_first && (number.value <= 1 || self.has_position) {
            self.numbering = self.numbering.starting_at(number);
            if number.mark == Mark::Ellipsis
                && let Ok(readings) = &mut self.readings
            {
                readings.prefer_other_openers();
            }
        } else if self.readings.is_ok() {
            match self.numbering.after(number, self.moves.len()) {
                Some(numbering) => self.numbering = numbering,
                None => self.fail(line, Reason::OutOfStep(number.value)),
            }
        }
    }

    fn play(&mut self, spelled: Spelled, line: u64) {
        let plies = self.moves.len();
        if let Some(number) = self.numbering.overrun(plies) {
            self.fail(line, Reason::OutOfStep(number));
        } else if plies == MAX_PLIES {
            self.fail(line, Reason::LongGame);
        } else if self.has_outcome() {
            self.fail(line, Reason::AfterResult(spelled));
        } else if let Ok(readings) = &mut self.readings {
            match readings.play(spelled, line, plies + 1) {
                Ok(()) => self.moves.push(spelled),
                Err(error) => self.set_error(error),
            }
        }
    }

    pub(crate) fn add_outcome(&mut self, outcome: Outcome, line: u64) {
        let Some((_, first)) = self.outcome.filter(|&(_, first)| first != Outcome::Open) else {
            self.outcome = Some((line, outcome));
            return;
        };
        let Ok(readings) = &self.readings else { return };
        let winner = reconcile_winner(readings, None, first)
            .and_then(|winner| reconcile_winner(readings, winner, outcome));
        // A score says more than a resignation, which names no winner among four.
        self.outcome = Some((line, if outcome == Outcome::Open { first } else { outcome }));
        if let Err(reason) = winner {
            self.set_error(self.result_error(line, reason));
        }
    }

    /// The error for a wrong result. It names the last move, if there is one.
    fn result_error(&self, line: u64, reason: Reason) -> ReadError {
        match self.moves.len() {
            0 => reason.on_line(line),
            ply => reason.at_ply(line, ply),
        }
    }

    /// Whether the tags end as those that we write do, and the moves do not.
    pub(crate) fn lacks_closing_result(&self) -> bool {
        let is_ours = self.header.tag("Result").is_some()
            && self
                .header
                .tags
                .last()
                .is_some_and(|tag| tag.name == "Notation" && tag.value == "modern");
        let is_open = self.readings.as_ref().is_ok_and(|it| it.position().winner().is_none());
        is_ours && is_open && self.outcome.is_none()
    }

    pub(crate) fn finish(self) -> Result<Record, ReadError> {
        let readings = self.readings.as_ref().map_err(ReadError::clone)?;
        let (game, notation_note) = readings.game(&self.moves);
        let mut record = Record::new(game).with_winner(self.winner(readings)?);
        let mut is_shortened = self.header.is_too_large_to_keep();
        if !self.annotations.is_empty() {
            let counts_rounds = self.numbering.counts_rounds_from_one();
            let builder = TreeBuilder::new(readings.start(), readings.notation(), counts_rounds);
            let tree = builder.build(&self.moves, &self.annotations, self.line)?;
            is_shortened |= tree.has_cut_comment;
            record = record.with_tree(tree);
        }
        if let Some(title) = &self.header.title {
            record = record.with_tag("Title", title);
        }
        for tag in &self.header.tags {
            record = record.with_tag(&tag.name, &tag.value);
        }
        record.line = Some(self.line);
        record.notes = notation_note.into_iter().chain(self.note).collect();
        record.notes.extend(is_shortened.then_some(Note::Shortened));
        Ok(record)
    }

    /// The winner on whom the board, the result after the moves and the tag agree.
    fn winner(&self, readings: &Readings) -> Result<Option<Player>, ReadError> {
        let mut winner = readings.position().winner();
        if let Some((line, outcome)) = self.outcome {
            winner = reconcile_winner(readings, winner, outcome)
                .map_err(|why| self.result_error(line, why))?;
        }
        let is_unknown = |value: &str| matches!(value.trim(), "" | "?" | "-");
        if let Some(tag) = self.header.tag("Result").filter(|tag| !is_unknown(&tag.value)) {
            let outcome = Outcome::of_value(&tag.value)
                .ok_or_else(|| tag.error("a result is 1-0, 0-1 or *"))?;
            winner =
                reconcile_winner(readings, winner, outcome).map_err(|why| why.on_line(tag.line))?;
        }
        Ok(winner)
    }
}

/// Combines the winner known so far with the one that an outcome names. They must not differ.
fn reconcile_winner(
    readings: &Readings,
    known: Option<Player>,
    outcome: Outcome,
) -> Result<Option<Player>, Reason> {
    let count = readings.start().player_count();
    let opener = readings.start().turn();
    let home = readings.position().winner();
    let claimed = match outcome {
        // Match runners score by seat, which can be told only when the board shows the winner.
        Outcome::Score { place, players }
            if players == count.get() && home == Some(Player::ALL[place]) =>
        {
            home
        }
        Outcome::Score { place, players } if players == count.get() => {
            Some(Player::ALL[(opener.index() + place) % players])
        }
        Outcome::Score { players, .. } => return Err(Reason::ResultPlayers(players)),
        Outcome::Resigned if count.get() == 2 => Some(readings.position().turn().next(count)),
        Outcome::Resigned | Outcome::Open => None,
    };
    match (claimed, known) {
        (Some(claimed), Some(known)) if claimed != known => Err(Reason::TwoWinners(claimed, known)),
        _ => Ok(known.or(claimed)),
    }
}
