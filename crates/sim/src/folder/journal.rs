//! Reading a run's games, which are stored in order. Only whole rounds count, so whatever a kill leaves
//! at the end is dropped and played again.

use std::path::Path;

use super::row::parse_game;
use crate::json_lines::LineReader;
use crate::schedule::Schedule;
use crate::{Error, PlayedGame};

/// Gives a round at a time.
pub(crate) struct Journal<'a> {
    file: LineReader,
    schedule: &'a Schedule,
    /// The length of the whole rounds read so far.
    pub(crate) whole_bytes: u64,
}

impl<'a> Journal<'a> {
    pub(crate) fn new(folder: &Path, schedule: &'a Schedule, buffer: usize) -> Self {
        Self { file: LineReader::new(folder, buffer), schedule, whole_bytes: 0 }
    }
}

impl Iterator for Journal<'_> {
    type Item = Result<Vec<PlayedGame>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let advice = "to play on from there, delete this line and all after it";
        let mut round = Vec::new();
        for _ in 0..self.schedule.round_len() {
            let nth = self.file.lines;
            match self.file.next(advice, |line| parse_game(line, nth, self.schedule)) {
                Ok(game) => round.push(game?),
                Err(error) => return Some(Err(error)),
            }
        }
        self.whole_bytes = self.file.bytes;
        Some(Ok(round))
    }
}
