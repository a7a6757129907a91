//! The file that holds the sitting.

use quoridor_persistence::{Damage, Format, Payload};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{FORMAT, OldCounts, format_1, format_2};
use crate::sitting::Sitting;

/// What `save.bin` holds.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Save {
    #[serde(deserialize_with = "checked")]
    pub(crate) sitting: Sitting,
    /// The statistics and ratings of an older format, which have yet to be made into facts.
    #[serde(skip)]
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
        let (sitting, counts) = save.load().map_err(|why| Damage::Contents(why.to_string()))?;
        Ok(Self { sitting, old_counts: Some(counts) })
    }
}

fn checked<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Sitting, D::Error> {
    Sitting::deserialize(deserializer)?.checked().map_err(de::Error::custom)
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
