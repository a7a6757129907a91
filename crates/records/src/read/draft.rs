//! A game that is being read.

use quoridor_rules::Player;

use super::error::{ReadError, Reason};
use super::header::Header;
use super::numbering::Numbering;
use super::phrases::Run;
use super::readings::Readings;
use super::tokens::{Mark, Number};
use super::{Note, ReadOptions};
use crate::outcome::Outcome;
use crate::spelling::Spelled;
use crate::{MAX_PLIES, Record};

/// How a game's moves are laid out so far.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub(super) runs: usize,
    pub(super) longest_run: usize,
    pub(super) last_line: u64,
    pub(super) last_after_gap: bool,
}

#[derive(Debug)]
pub(super) struct Draft {
    line: u64,
    pub(super) header: Header,
    /// None once the game has turned out bad. Its other lines are then skipped.
    pub(super) readings: Option<Readings>,
    pub(super) players: usize,
    pub(super) numbering: Numbering,
    pub(super) moves: Vec<Spelled>,
    pub(super) layout: Layout,
    /// The first result that names a winner, or else any, and its line.
    outcome: Option<(u64, Outcome)>,
    pub(super) doubt: Option<Note>,
}

impl Draft {
    /// A game without moves yet, and its fault if the header is wrong.
    pub(super) fn new(
        header: Header,
        line: u64,
        options: ReadOptions,
    ) -> (Self, Option<ReadError>) {
        let readings = header.readings(options);
        let count = readings.as_ref().map(|readings| readings.position().player_count());
        let players = count.unwrap_or(options.setup.player_count()).get();
        let fault = readings.as_ref().err().cloned();
        let draft = Self {
            line: header.start.map_or(line, |(line, _)| line),
            header,
            readings: readings.ok(),
            players,
            numbering: Numbering::new(players),
            moves: Vec::new(),
            layout: Layout::default(),
            outcome: None,
            doubt: None,
        };
        (draft, fault)
    }

    pub(super) const fn has_outcome(&self) -> bool {
        self.outcome.is_some()
    }

    /// Whether a result, a resignation or a pawn that is home has ended the game.
    pub(super) fn is_over(&self) -> bool {
        self.has_outcome()
            || self.readings.as_ref().is_some_and(|each| each.position().winner().is_some())
    }

    /// Whether that number could stand after so many more moves.
    pub(super) fn fits(&self, number: Number, more: usize) -> bool {
        self.numbering.after(number, self.moves.len() + more).is_some()
    }

    pub(super) fn fault(&self, line: u64, reason: Reason) -> ReadError {
        reason.at(line, self.moves.len() + 1)
    }

    /// A result belongs to the last move, if there is one.
    fn wrong_result(&self, line: u64, reason: Reason) -> ReadError {
        match self.moves.len() {
            0 => reason.on(line),
            ply => reason.at(line, ply),
        }
    }

    pub(super) fn add_run(
        &mut self,
        run: Run,
        line: u64,
        after_gap: bool,
    ) -> Result<(), ReadError> {
        self.layout = Layout {
            runs: self.layout.runs + 1,
            longest_run: self
                .layout
                .longest_run
                .max(run.moves.len() + usize::from(run.typo.is_some())),
            last_line: line,
            last_after_gap: after_gap,
        };
        let mut numbers = run.numbers.iter().peekable();
        if self.layout.runs == 1
            && let Some(&(_, first)) = numbers.next_if(|&&(after, _)| after == 0)
        {
            self.start_numbering(first, &run, line)?;
        }
        for index in 0..=run.moves.len() {
            while let Some(&(_, number)) = numbers.next_if(|&&(after, _)| after == index) {
                self.numbering = (self.numbering.after(number, self.moves.len()))
                    .ok_or_else(|| self.fault(line, Reason::OutOfStep(number.value)))?;
            }
            if let Some(&spelled) = run.moves.get(index) {
                self.play(spelled, line)?;
            }
        }
        run.typo.map_or(Ok(()), |typo| Err(self.fault(line, typo)))
    }

    fn start_numbering(&mut self, number: Number, run: &Run, line: u64) -> Result<(), ReadError> {
        if number.value <= 1 || self.header.position().is_some() {
            self.numbering = self.numbering.starting_at(number);
            if let (Some(readings), Mark::Ellipsis) = (&mut self.readings, number.mark) {
                readings.doubt_opener();
            }
            return Ok(());
        }
        // Any other number must count the games, not the moves.
        let is_list = run.numbers.len() == 1 && run.moves.len() > self.players;
        if is_list || number.mark == Mark::Bare {
            return Ok(());
        }
        Err(self.fault(line, Reason::OutOfStep(number.value)))
    }

    fn play(&mut self, spelled: Spelled, line: u64) -> Result<(), ReadError> {
        let plies = self.moves.len();
        if let Some(number) = self.numbering.overrun(plies) {
            return Err(self.fault(line, Reason::OutOfStep(number)));
        }
        if plies == MAX_PLIES {
            return Err(self.fault(line, Reason::LongGame));
        }
        if let Some(readings) = &mut self.readings {
            readings.play(spelled, line, plies + 1)?;
            self.moves.push(spelled);
        }
        Ok(())
    }

    pub(super) fn add_outcome(&mut self, outcome: Outcome, line: u64) -> Result<(), ReadError> {
        let Some((_, first)) = self.outcome.filter(|&(_, first)| first != Outcome::Open) else {
            self.outcome = Some((line, outcome));
            return Ok(());
        };
        let Some(readings) = &self.readings else { return Ok(()) };

        let winner =
            agree(readings, None, first).and_then(|winner| agree(readings, winner, outcome));
        // A score says more than a resignation, which names no winner among four.
        self.outcome = Some((line, if outcome == Outcome::Open { first } else { outcome }));
        winner.map(|_| ()).map_err(|reason| self.wrong_result(line, reason))
    }

    /// The record, unless the game's fault has been given already.
    pub(super) fn finish(self) -> Option<Result<Record, ReadError>> {
        let readings = self.readings.as_ref()?;
        let (game, notation_note) = readings.game(&self.moves);
        Some(self.winner(readings).map(|winner| {
            let mut record = Record::new(game).with_winner(winner);
            if let Some((_, title)) = &self.header.title {
                record = record.with_tag("Title", title);
            }
            for tag in &self.header.tags {
                record = record.with_tag(&tag.name, &tag.value);
            }
            record.line = Some(self.line);
            record.notes = notation_note.into_iter().chain(self.doubt).collect();
            record
        }))
    }

    /// The winner on whom the board, the result after the moves and the tag agree.
    fn winner(&self, readings: &Readings) -> Result<Option<Player>, ReadError> {
        let mut winner = readings.position().winner();
        if let Some((line, outcome)) = self.outcome {
            winner =
                agree(readings, winner, outcome).map_err(|why| self.wrong_result(line, why))?;
        }
        let is_unknown = |value: &str| matches!(value.trim(), "" | "?" | "-");
        if let Some(tag) = self.header.tag("Result").filter(|tag| !is_unknown(&tag.value)) {
            let outcome = Outcome::parse(&super::tokens::simplify(&tag.value).replace(' ', ""))
                .ok_or_else(|| tag.wrong("a result is 1-0, 0-1 or *"))?;
            winner = agree(readings, winner, outcome).map_err(|why| why.on(tag.line))?;
        }
        Ok(winner)
    }
}

/// The winner by what is known so far and by that outcome.
fn agree(
    readings: &Readings,
    known: Option<Player>,
    outcome: Outcome,
) -> Result<Option<Player>, Reason> {
    let (count, opener) = (readings.start().player_count(), readings.start().turn());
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
