/// A failed exercise is due again after this many tries at others, and twice as many each time.
const FIRST_INTERVAL: usize = 6;

/// A person's tries at *exercises*: puzzles, and mistakes from their own games. Each has a number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TrainingLog {
    /// Each try in order, and whether it was a success.
    tries: Vec<(u32, bool)>,
    pub(super) waiting: Option<u32>,
}

impl TrainingLog {
    /// Going on with the same exercise, as after a reload, is no new try.
    pub(super) fn add_try(&mut self, number: u32, is_solved: bool) {
        if self.tried().next_back() != Some(number) {
            self.tries.push((number, is_solved));
        }
    }

    /// The exercise of each try, from the first.
    pub fn tried(&self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
        self.tries.iter().map(|&(number, _)| number)
    }

    /// The exercise that the person was last given, unless they have solved it.
    pub fn waiting(&self) -> Option<u32> {
        self.waiting
    }

    /// The exercises that were failed at the last try, long enough ago to come back. The one that has
    /// waited longest is the first. There are none right after one has come back, so that new ones
    /// keep coming.
    pub fn due(&self) -> Vec<u32> {
        let mut history = std::collections::BTreeMap::<u32, (usize, u32, bool)>::new();
        let mut was_repeat = false;
        for (index, &(number, is_solved)) in self.tries.iter().enumerate() {
            was_repeat = history.contains_key(&number);
            let (last, tries, is_done) = history.entry(number).or_default();
            (*last, *tries, *is_done) = (index, *tries + 1, is_solved);
        }
        let is_due = |&(_, (last, tries, is_done)): &(u32, (usize, u32, bool))| {
            let interval = FIRST_INTERVAL.saturating_mul(2_usize.saturating_pow(tries - 1));
            !was_repeat && !is_done && self.tries.len() - last > interval
        };
        let mut due: Vec<_> = history.into_iter().filter(is_due).collect();
        due.sort_by_key(|&(_, (last, ..))| last);
        due.into_iter().map(|(number, _)| number).collect()
    }
}
