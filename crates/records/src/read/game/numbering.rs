//! Move numbers are checked, since they are all that shows a lost wall or a lost line.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Mark {
    /// `3`
    Bare,
    /// `3.`, `3)` or `3:`
    Dot,
    /// `3...`, before a move that is not the first of its round.
    Ellipsis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) struct Number {
    pub(in crate::read) value: u32,
    pub(in crate::read) mark: Mark,
}

impl Number {
    /// A word that is all a number, also as a spreadsheet may format it: `2.0`, `2E+00`.
    pub(in crate::read) fn parse(word: &str) -> Option<Self> {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Counts {
    Rounds,
    Plies,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Numbering {
    players: usize,
    /// The last number, and how many plies came before what it counts.
    last: (u32, usize),
    counts: Option<Counts>,
    /// Whether the record starts in the middle of a round.
    starts_late: bool,
    is_used: bool,
}

impl Numbering {
    pub(super) const fn new(players: usize) -> Self {
        Self { players, last: (1, 0), counts: None, starts_late: false, is_used: false }
    }

    pub(super) const fn is_used(&self) -> bool {
        self.is_used
    }

    /// Whether the numbers count whole rounds from 1, as those of a written record do.
    pub(super) fn counts_rounds_from_one(&self) -> bool {
        let (last, since) = self.last;
        self.is_used
            && !self.starts_late
            && self.counts != Some(Counts::Plies)
            && last as usize == since / self.players + 1
    }

    /// The numbering of a game whose first move has that number.
    pub(super) fn starting_at(self, number: Number) -> Self {
        let starts_late = number.mark == Mark::Ellipsis;
        Self { last: (number.value, 0), starts_late, is_used: true, ..self }
    }

    /// The numbering once that number has come after so many plies, if it is in step.
    pub(super) fn after(self, number: Number, plies: usize) -> Option<Self> {
        if number.mark == Mark::Bare && !self.is_used {
            return None;
        }
        let (last, since) = self.last;
        let (step, moves) = (number.value.checked_sub(last)? as usize, plies - since);
        let (rounds, extra) = (moves / self.players, moves % self.players);
        let may_be_inside = step == 0 || number.mark == Mark::Ellipsis;
        let (counts, since) = match (step, moves) {
            (0, 0) => (self.counts, since),
            _ if rounds == step && (extra == 0 || may_be_inside) => {
                (Some(Counts::Rounds), plies - extra)
            }
            (1, 1..) if self.starts_late && since == 0 && rounds == 0 => {
                (Some(Counts::Rounds), plies)
            }
            (1, 1) => (Some(Counts::Plies), plies),
            _ => return None,
        };
        let next = Self { last: (number.value, since), counts, is_used: true, ..self };
        (self.counts.is_none() || self.counts == counts).then_some(next)
    }

    /// The last number, if each move has its own and the one after so many plies has none.
    pub(super) fn overrun(&self, plies: usize) -> Option<u32> {
        let (last, since) = self.last;
        (self.counts == Some(Counts::Plies) && plies > since).then_some(last)
    }
}
