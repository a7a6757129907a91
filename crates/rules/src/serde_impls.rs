//! Serde goes through the notation, so that what is read has passed the rules.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Game, Move, Player, Position};

macro_rules! as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Move, Position);

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.number())
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u8::deserialize(deserializer)?;
        Self::from_number(number)
            .ok_or_else(|| D::Error::custom(format!("there is no player {number}")))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Played<Moves> {
    start: Position,
    moves: Moves,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Played { start: *self.start(), moves: self.moves() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Played::<Vec<Move>> { start, moves } = Played::deserialize(deserializer)?;
        let mut game = Self::new(start);
        for (mv, ply) in moves.into_iter().zip(1_usize..) {
            game.play(mv).map_err(|why| D::Error::custom(format!("ply {ply}, {mv}: {why}")))?;
        }
        Ok(game)
    }
}
