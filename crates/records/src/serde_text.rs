//! Records and trees serialise as their text.

use quoridor_rules::Game;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{GameTree, ReadOptions, Reader, Record};

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let first = Reader::new(text.as_bytes(), ReadOptions::new()).next();
        first.ok_or_else(|| de::Error::custom("there is no game"))?.map_err(de::Error::custom)
    }
}

impl Serialize for GameTree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Record::new(Game::default()).with_tree(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GameTree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Record::deserialize(deserializer).map(|record| record.to_tree())
    }
}
