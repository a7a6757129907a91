//! Move numbers are checked, since they are all that shows a lost wall or a lost line.

/// What follows the digits of a move number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// `3`
    Bare,
    /// `3.`, `3)` or `3:`
    Dot,
    /// `3...`, before a move that is not the first of its round.
    Ellipsis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub(crate) value: u32,
    pub(crate) mark: Mark,
}

impl Number {
    /// A word that is all a number, also as a spreadsheet may format it: `2.0`, `2E+00`.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let (number, length) = Self::at_start_of(word)?;
        if length == word.len() {
            return Some(number);
        }
        let is_formatted = word.contains('+') || !word.contains(char::is_alphabetic);
        let value =
            word.parse::<f64>().ok().filter(|value| is_formatted && value.fract() == 0.0)?;
        Some(Self { value: value as u32, mark: Mark::Bare })
    }

    /// The number at the start of the text, and its length.
    pub(super) fn at_start_of(text: &str) -> Option<(Self, usize)> {
        let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let value = text[..text.len() - after_digits.len()].parse().ok()?;
        let rest = after_digits.trim_start_matches(['.', '…', ')', ':']);
        let mark = match &after_digits[..after_digits.len() - rest.len()] {
            "" => Mark::Bare,
            marks if marks.contains("..") || marks.contains('…') => Mark::Ellipsis,
            _ => Mark::Dot,
        };
        Some((Self { value, mark }, text.len() - rest.len()))
    }
}

/// What a record's numbers count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    Rounds,
    Plies,
}

/// The numbers of one game so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbering {
    players: usize,
    last_number: u32,
    /// How many plies came before the round or ply that the last number stands for.
    plies_before: usize,
    /// None until the numbers have shown what they count.
    unit: Option<Unit>,
    /// Whether the record starts in the middle of a round.
    starts_late: bool,
    is_used: bool,
}

impl Numbering {
    pub(super) const fn new(players: usize) -> Self {
        Self {
            players,
            last_number: 1,
            plies_before: 0,
            unit: None,
            starts_late: false,
            is_used: false,
        }
    }

    pub(super) const fn is_used(&self) -> bool {
        self.is_used
    }

    /// Whether the numbers count whole rounds from 1, as those of a written record do.
    pub(super) fn counts_rounds_from_one(&self) -> bool {
        self.is_used
            && !self.starts_late
            && self.unit != Some(Unit::Plies)
            && self.last_number as usize == self.plies_before / self.players + 1
    }

    /// The numbering of a game whose first move has that number.
    pub(super) fn starting_at(self, number: Number) -> Self {
        let starts_late = number.mark == Mark::Ellipsis;
        Self { last_number: number.value, plies_before: 0, starts_late, is_used: true, ..self }
    }

    /// The numbering once that number has come after so many plies, if it is in step.
    pub(super) fn after(self, number: Number, plies: usize) -> Option<Self> {
        if number.mark == Mark::Bare && !self.is_used {
            return None;
        }
        let step = number.value.checked_sub(self.last_number)? as usize;
        let moves = plies - self.plies_before;
        let rounds = moves / self.players;
        let extra = moves % self.players;
        let may_be_inside = step == 0 || number.mark == Mark::Ellipsis;
        let (unit, plies_before) = match (step, moves) {
            (0, 0) => (self.unit, self.plies_before),
            _ if rounds == step && (extra == 0 || may_be_inside) => {
                (Some(Unit::Rounds), plies - extra)
            }
            (1, 1..) if self.starts_late && self.plies_before == 0 && rounds == 0 => {
                (Some(Unit::Rounds), plies)
            }
            (1, 1) => (Some(Unit::Plies), plies),
            _ => return None,
        };
        if self.unit.is_some() && self.unit != unit {
            return None;
        }
        Some(Self { last_number: number.value, plies_before, unit, is_used: true, ..self })
    }

    /// The last number, if every move needs its own and the move after `plies` has come without one.
    pub(super) fn overrun(&self, plies: usize) -> Option<u32> {
        (self.unit == Some(Unit::Plies) && plies > self.plies_before).then_some(self.last_number)
    }
}
