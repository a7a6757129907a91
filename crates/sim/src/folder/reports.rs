//! `report.json`, `report.txt` and `report.html`.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::manifest::Manifest;
use crate::json_file::{MAX_MIB, read_bytes, to_json, write_whole};
use crate::{Error, Report};

pub(super) const REPORTS: [&str; 3] = ["report.json", "report.txt", "report.html"];

impl Report {
    /// Writes `report.json`, `report.txt` and `report.html` into `folder`, which is made if need
    /// be. A run with a folder of its own does this by itself.
    ///
    /// # Errors
    /// If the folder cannot be written, is that of another run or shard, or has a file of one of
    /// those names that is no earlier report.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let folder = folder.as_ref();
        let run = Manifest::new(self.settings.clone(), self.shard, self.repeatable);
        if run.find_in(folder)?.is_none()
            && let Some(file) = foreign_file(folder)
        {
            return Err(Error::taken(folder, format!("its {file} is not the report of a run")));
        }
        fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
        let mut files = REPORTS.into_iter().zip([to_json(self), self.to_string(), self.to_html()]);
        files.try_for_each(|(name, text)| write_whole(&folder.join(name), &text))
    }
}

/// A file that has a report's name but is somebody else's. Ours all show the digest that
/// `report.json` gives.
fn foreign_file(folder: &Path) -> Option<&'static str> {
    #[derive(Deserialize)]
    struct Earlier {
        digest: String,
        #[serde(rename = "opener_wins")]
        _opener_wins: u64,
    }
    let text = |name: &str| String::from_utf8(read_bytes(&folder.join(name), MAX_MIB).ok()?).ok();
    let earlier =
        text(REPORTS[0]).and_then(|json| serde_json::from_slice::<Earlier>(json.as_bytes()).ok());
    let is_ours = |name: &str| match (&earlier, text(name)) {
        (Some(earlier), Some(text)) => text.contains(&earlier.digest),
        _ => false,
    };
    REPORTS.into_iter().find(|name| folder.join(name).is_file() && !is_ours(name))
}
