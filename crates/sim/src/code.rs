//! Digests of the code that plays a run or a tuning, which show when that has changed.

use std::env;
use std::path::Path;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::digest::Digest;
use crate::referee::Referee;

/// The digest of this program, which holds every bot that is no outside engine. The version stands
/// for this crate where it is only loaded, as it is by Python.
pub(crate) static PROGRAM: LazyLock<String> = LazyLock::new(|| {
    let mut digest = Digest::of_files(env::current_exe());
    digest.add_text(env!("CARGO_PKG_VERSION"));
    digest.to_string()
});

/// What a folder knows of the code that began it. An old folder may know nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Code {
    program: Option<String>,
    /// For each bot, the digest of [its files](quoridor_bot_api::Bot::files).
    pub(crate) files: Vec<String>,
    /// The changes in spite of which the folder has been resumed, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changes: Vec<String>,
}

impl Code {
    /// The code of the referee's bots, as it is now.
    pub(crate) fn of(referee: &Referee<'_>) -> Self {
        let bots = referee.contestants.iter();
        let files = bots.map(|it| Digest::of_files(it.bot.files()).to_string()).collect();
        Self { program: Some(PROGRAM.clone()), files, changes: Vec::new() }
    }

    pub(crate) fn knows_program(&self) -> bool {
        self.program.is_some()
    }

    /// The names of the bots whose files are known to differ.
    pub(crate) fn with_other_files<'a>(
        &self,
        other: &Self,
        names: &'a [String],
    ) -> impl Iterator<Item = &'a String> {
        let pairs = self.files.iter().zip(&other.files);
        names.iter().zip(pairs).filter(|(_, (one, other))| one != other).map(|(name, _)| name)
    }

    /// Lets the code `now` go on in the folder that this began, if the bots are shown to be the
    /// same or `resume` is set. `doubt` is why their games do not show that, if they do not.
    pub(crate) fn hand_over(
        &mut self,
        now: &Self,
        names: &[String],
        doubt: Option<String>,
        resume: bool,
        folder: &Path,
    ) -> Result<(), Error> {
        let changed = self.with_other_files(now, names);
        let mut changes: Vec<_> =
            changed.map(|name| format!("the files of {name} have changed")).collect();
        if self.knows_program() && self.program != now.program {
            changes.push("the program has been rebuilt or updated".into());
        }
        if !resume && let Some(doubt) = changes.first().cloned().or(doubt) {
            return Err(Error::MayHaveChanged { folder: folder.into(), doubt });
        }
        for change in changes {
            if !self.changes.contains(&change) {
                self.changes.push(change);
            }
        }
        if !self.knows_program() {
            self.program.clone_from(&now.program);
            self.files.clone_from(&now.files);
        }
        Ok(())
    }

    /// A report's warning for each change.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.changes.iter().map(|change| format!("It was resumed although {change}."))
    }
}
