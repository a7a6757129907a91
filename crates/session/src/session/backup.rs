//! A whole profile in one file.

use quoridor_persistence::{is_intact, split, to_bytes};

use super::Session;
use crate::OnlineGames;
use crate::storage::Entry;

/// All that a profile holds, as the bytes of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Backup {
    /// The file.
    pub bytes: Vec<u8>,
    /// How many past games it has.
    pub games: usize,
    /// How many analyses it has.
    pub analyses: usize,
    /// What could not be read, and so is not in it. Tell the person.
    pub problems: Vec<String>,
}

impl Backup {
    /// Whether a file that starts with those bytes is a backup, though perhaps a damaged one.
    pub fn is_backup(bytes: &[u8]) -> bool {
        split(bytes).any(is_intact)
    }
}

/// Moving to another device.
impl Session {
    /// Everything that the profile holds, also what the store has refused. It writes nothing.
    ///
    /// ```
    /// # use quoridor_rules::Player;
    /// # use quoridor_session::{NewGame, Session};
    /// # let open = || Session::in_memory(quoridor_bots::registry(), &["easy"]);
    /// let (mut old, mut new) = (open(), open());
    /// old.start(&NewGame::against("easy"), 7)?;
    /// old.resign(Player::One)?;
    /// assert_eq!(new.restore(&old.backup().bytes)?.games, 1);
    /// assert_eq!(new.tally("easy").losses, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn backup(&mut self) -> Backup {
        self.load_facts();
        let (games, analyses) = (self.past_games(), self.analyses());
        let recovery = self.recovery().map(ToString::to_string).into_iter().collect();
        let mut backup = Backup {
            bytes: Vec::new(),
            games: games.items.len(),
            analyses: analyses.items.len(),
            problems: [recovery, self.problems.clone(), games.problems, analyses.problems].concat(),
        };
        let entries = (self.facts.all().iter().cloned().map(Entry::Fact))
            .chain(self.unfinished().map(|table| Entry::Unfinished(Box::new(table.clone()))))
            .chain(
                (self.online != OnlineGames::default()).then(|| Entry::Online(self.online.clone())),
            )
            .chain(analyses.items.into_iter().map(Entry::Analysis))
            .chain(games.items.into_iter().map(Entry::Game))
            .chain([Entry::End]);
        for entry in entries {
            match to_bytes(&entry) {
                Ok(bytes) => backup.bytes.extend(bytes),
                Err(why) => backup.problems.push(why.to_string()),
            }
        }
        backup
    }
}
