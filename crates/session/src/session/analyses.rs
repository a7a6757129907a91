//! Keeping, listing and deleting analyses.

use quoridor_persistence::SaveError;
use quoridor_records::Record;

use super::{Change, Listing, Session};
use crate::storage::{Edit, Entry, Series};
use crate::{Analysis, SessionError};

/// Analyses. They lie beside the save, and are read from the store when they are asked for.
impl Session {
    /// Reads every analysis.
    pub fn analyses(&mut self) -> Listing<Analysis> {
        let mut all = Vec::new();
        let problems = self.volumes(Series::Analyses).read(|entry| {
            if let Entry::Analysis(analysis) = entry {
                all.push(analysis);
            }
        });
        for change in &self.changes {
            if let Change::Analysis(analysis) = change {
                all.push(analysis.clone());
            }
        }
        Listing { items: Analysis::latest(all), problems }
    }

    /// Keeps a record as the next version of `earlier`, or else as a new analysis, and gives that
    /// version. Its name is the record's [tag](Analysis::TAG).
    ///
    /// ```
    /// # use quoridor_records::Record;
    /// # use quoridor_session::{Analysis, Session};
    /// # let mut session = Session::in_memory(quoridor_bots::registry(), &[]);
    /// let record = Record::new(Default::default()).with_tag(Analysis::TAG, "Reed");
    /// let first = session.keep_analysis(&record, None)?;
    /// session.keep_analysis(&record.with_tag(Analysis::TAG, "Shiller"), Some(&first))?;
    /// assert_eq!(session.analyses().items[0].name(), "Shiller");
    /// # Ok::<(), quoridor_session::SessionError>(())
    /// ```
    ///
    /// # Errors
    /// If the record has more than 500,000 bytes.
    pub fn keep_analysis(
        &mut self,
        record: &Record,
        earlier: Option<&Analysis>,
    ) -> Result<Analysis, SessionError> {
        let new = Analysis::new(record, earlier, self.now().map(|now| now.as_millis() as u64))?;
        self.forget_unsaved_versions(&new);
        self.add_change(Change::Analysis(new.clone()));
        Ok(new)
    }

    /// Deletes an analysis.
    ///
    /// # Errors
    /// If the store refuses, or a file of analyses cannot be read. It may then be there still.
    pub fn delete_analysis(&mut self, analysis: &Analysis) -> Result<(), SaveError> {
        self.forget_unsaved_versions(analysis);
        let deleted = self.volumes(Series::Analyses).edit(|entry| match entry {
            Entry::Analysis(stored) if analysis.includes(stored) => Edit::Remove,
            _ => Edit::Keep,
        });
        if self.save_error.is_some() {
            // There may be room now for what the store has refused.
            let _ = self.save();
        }
        deleted
    }

    fn forget_unsaved_versions(&mut self, analysis: &Analysis) {
        self.changes.retain(|it| !matches!(it, Change::Analysis(old) if analysis.includes(old)));
    }
}
