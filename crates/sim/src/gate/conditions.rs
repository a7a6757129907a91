//! The conditions of a match, as a file of baselines holds them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Settings;

/// All that a score depends on besides the bots, by name. What is not set has no entry.
///
/// A condition that only a later version knows is kept like any other, so it counts as a difference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct StoredConditions(BTreeMap<String, Value>);

impl StoredConditions {
    pub(super) fn of(settings: &Settings) -> Self {
        let settings = settings.clone().without_unused();
        let mut stored = Self(BTreeMap::new());
        stored.set("size", settings.size);
        stored.set("walls", settings.walls);
        stored.set("first", settings.first);
        match &settings.book {
            Some(book) => stored.set("book", book.digest.as_str()),
            None => stored.set("opening_plies", settings.opening_plies),
        }
        if settings.adjudicate {
            stored.set("adjudicate", true);
        }
        for (index, side) in ["bot", "opponent"].into_iter().enumerate() {
            let own = settings.of_bot(index);
            stored.set(&format!("{side}.tc"), own.tc.map(|control| control.to_string()));
            stored.set(&format!("{side}.ms"), own.ms);
            stored.set(&format!("{side}.nodes"), own.nodes);
            stored.set(&format!("{side}.depth"), own.depth);
            for (name, value) in own.options {
                stored.set(&format!("{side}.option.{name}"), value);
            }
        }
        stored
    }

    /// The conditions of a baseline that names none. They are a part of the file's format.
    pub(super) fn standard() -> Self {
        let values = [("size", 9), ("walls", 10), ("first", 1), ("opening_plies", 4)];
        Self(values.map(|(name, value)| (name.into(), value.into())).into())
    }

    pub(super) fn is_standard(&self) -> bool {
        *self == Self::standard()
    }

    /// How these conditions differ from those of `now`, in words.
    pub(super) fn differences(&self, now: &Self) -> String {
        let names: BTreeSet<_> = self.0.keys().chain(now.0.keys()).collect();
        let changed = names.into_iter().filter(|&name| self.0.get(name) != now.0.get(name));
        let words =
            changed.map(|name| format!("{name} was {} and is {}", self.show(name), now.show(name)));
        words.collect::<Vec<_>>().join("; ")
    }

    fn set(&mut self, name: &str, value: impl Into<Value>) {
        let value = value.into();
        if !value.is_null() {
            self.0.insert(name.into(), value);
        }
    }

    fn show(&self, name: &str) -> String {
        self.0.get(name).map_or("not set".into(), Value::to_string)
    }
}
