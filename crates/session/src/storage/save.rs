//! The stored form of the sitting.

use std::borrow::Cow;
use std::collections::BTreeMap;

use quoridor_persistence::{Damage, Format, Payload};
use quoridor_rules::{Player, PlayerCount, SetupError, Size};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{FORMAT, Invalid, OldCounts, format_1, format_2};
use crate::facts::Fact;
use crate::limits::MAX_UNFILED_GAMES;
use crate::sitting::Sitting;
use crate::{NewGame, PastGame, Seat, Table};

/// What `save.bin` holds.
#[derive(Debug, Default)]
pub(crate) struct Save {
    pub(crate) sitting: Sitting,
    /// The statistics and ratings of an older format, which have yet to be made into facts.
    pub(crate) old_counts: Option<OldCounts>,
}

impl Format for Save {
    const VERSION: u32 = FORMAT;

    fn migrate(old: Payload<'_>) -> Result<Self, Damage> {
        let save: format_2::Save = match old.version() {
            1 => old.decode::<format_1::Save>()?.into(),
            2 => old.decode()?,
            _ => return Err(old.unknown_version()),
        };
        save.load().map_err(|why| Damage::Contents(why.to_string()))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Fields<'a> {
    pub(super) unfinished: Option<Cow<'a, Table>>,
    pub(super) finished: Option<Cow<'a, PastGame>>,
    pub(super) games_started: u64,
    pub(super) last_openers: BTreeMap<u8, Player>,
    pub(super) choices: Option<Choices>,
    pub(super) unfiled_facts: Cow<'a, [Fact]>,
    pub(super) unfiled_games: Cow<'a, [PastGame]>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Choices {
    pub(super) seats: Vec<Seat>,
    pub(super) size: u8,
    pub(super) walls: Option<u8>,
    pub(super) rated: bool,
}

impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let sitting = &self.sitting;
        let opener = |(count, &player): (&PlayerCount, _)| (count.get() as u8, player);
        let games = &sitting.unfiled_games;
        let fields = Fields {
            unfinished: sitting.unfinished.as_ref().map(Cow::Borrowed),
            finished: sitting.finished.as_ref().map(Cow::Borrowed),
            games_started: sitting.games_started,
            last_openers: sitting.last_openers.iter().map(opener).collect(),
            choices: sitting.choices.as_ref().map(|choices| Choices {
                seats: choices.seats.clone(),
                size: choices.size.get(),
                walls: choices.walls,
                rated: choices.is_rated,
            }),
            unfiled_facts: Cow::Borrowed(&sitting.unfiled_facts),
            unfiled_games: Cow::Borrowed(&games[..games.len().min(MAX_UNFILED_GAMES)]),
        };
        fields.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sitting = Fields::deserialize(deserializer)?.load().map_err(de::Error::custom)?;
        Ok(Self { sitting, old_counts: None })
    }
}

impl Fields<'_> {
    pub(super) fn load(self) -> Result<Sitting, Invalid> {
        let opener = |(count, player): (u8, Player)| {
            let count = PlayerCount::new(count.into())?;
            let seated = count.players().find(|&seated| seated == player);
            Ok::<_, SetupError>((count, seated.ok_or(SetupError::NoSuchPlayer(player))?))
        };
        let mut finished = self.finished.as_deref().into_iter().chain(&*self.unfiled_games);
        if self.unfinished.as_ref().is_some_and(|table| table.outcome().is_some()) {
            return Err("the unfinished game has ended".into());
        } else if !finished.all(PastGame::is_sound) {
            return Err("a finished game has not ended, or ends after the year 9999".into());
        } else if !self.unfiled_facts.iter().all(Fact::is_sound) {
            return Err("a rating is out of range".into());
        }
        // The choices' clock is that of the game that they started.
        let latest = self.unfinished.as_deref().or(self.finished.as_deref().map(PastGame::table));
        let time_control = latest.and_then(Table::time_control);
        let choices = self.choices.map(Choices::load).transpose()?;
        Ok(Sitting {
            unfinished: self.unfinished.map(Cow::into_owned),
            finished: self.finished.map(Cow::into_owned),
            games_started: self.games_started,
            last_openers: self.last_openers.into_iter().map(opener).collect::<Result<_, _>>()?,
            choices: choices.map(|choices| choices.with_time_control(time_control)),
            unfiled_facts: self.unfiled_facts.into_owned(),
            unfiled_games: self.unfiled_games.into_owned(),
        })
    }
}

impl Choices {
    fn load(self) -> Result<NewGame, Invalid> {
        let mut choices = NewGame::new(self.seats);
        choices.size = Size::new(self.size)?;
        choices.walls = self.walls;
        choices.is_rated = self.rated;
        choices.setup()?;
        Ok(choices)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::Save;

    fn load(change: impl FnOnce(&mut Value)) -> Result<Save, String> {
        let table = |moves: &[&str]| {
            json!({
                "game": {"start": " /  / b1 b3 / 1 1 / 1 / 3", "moves": moves},
                "seats": ["Human", {"Bot": "easy"}], "names": [null, null], "clocks": null,
                "early_outcome": null, "seed": 0, "id": 1, "counts": false, "rival_elo": null,
            })
        };
        let past = json!({"key": 0, "table": table(&["b2", "b1"]), "ended": 0});
        let rating = json!({"rating": 700.0, "deviation": 450.0, "volatility": 0.06, "games": 0, "curve": [700]});
        let carried = json!({"profile": 0, "tallies": {}, "rating": [rating, []]});
        let mut save = json!({
            "unfinished": table(&["b2"]), "finished": past, "games_started": 2,
            "last_openers": {"2": 1},
            "choices": {"seats": ["Human", "Human"], "size": 3, "walls": 1, "rated": false},
            "unfiled_facts": [{"time": 0, "event": {"Carried": carried}}],
            "unfiled_games": [past],
        });
        change(&mut save);
        serde_json::from_value(save).map_err(|error| error.to_string())
    }

    #[test]
    fn nonsense_is_refused_with_its_reason() {
        let resignation =
            |player: u8, winner: u8| json!({"winner": winner, "ending": {"resignation": player}});
        let cases = [
            ("/unfinished/game/moves", json!(["c3"]), "ply 1, c3"),
            ("/unfinished/game/moves", json!(["b2", "b1"]), "has ended"),
            ("/finished/table/game/moves", json!([]), "has not ended"),
            ("/unfinished/seats", json!(["Human"]), "one seat for each pawn"),
            ("/unfinished/names", json!([]), "one seat for each pawn"),
            ("/unfinished/names/0", json!("x".repeat(201)), "at most 200 bytes"),
            ("/unfinished/seats/1/Bot", json!("x".repeat(201)), "at most 200 bytes"),
            ("/unfinished/early_outcome", resignation(1, 3), "no player 3"),
            ("/unfinished/early_outcome", resignation(0, 1), "no player 0"),
            ("/unfinished/early_outcome", resignation(1, 1), "wins by giving up"),
            ("/unfinished/early_outcome", json!({"winner": 1, "ending": "decided"}), "as decided"),
            ("/finished/table/early_outcome", resignation(1, 2), "ends twice"),
            ("/last_openers", json!({"2": 4}), "no player 4"),
            ("/last_openers", json!({"3": 1}), "2 or 4"),
            ("/choices/seats", json!([]), "2 or 4"),
            ("/choices/size", json!(4), "3, 5, 7 or 9"),
            ("/choices/walls", json!(21), "0 to 20"),
            ("/unfinished/rival_elo", json!(700), "rated game is the standard game"),
            ("/unfiled_facts/0/event/Carried/rating/0/volatility", json!(0.0), "out of range"),
            ("/unfiled_facts/0/event/Carried/rating/0/curve", json!([]), "out of range"),
            ("/unfiled_games/0/table/game/moves", json!([]), "has not ended"),
            ("/unfiled_games/0/ended", json!(u64::MAX), "after the year 9999"),
        ];
        load(|_| ()).unwrap();
        for (path, value, reason) in cases {
            let error = load(|save| *save.pointer_mut(path).unwrap() = value).unwrap_err();
            assert!(error.contains(reason), "{path}: {error}");
        }
    }
}
