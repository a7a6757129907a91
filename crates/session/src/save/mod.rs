//! The stored form of a session's state and of its past games, described in `docs/formats.md`.
//!
//! The order and types of the fields here are the format. Loading replays each game through the
//! rules and checks the rest, so a state that came from a save is as sound as any other.

mod format_1;
mod games;

use std::collections::BTreeMap;

use quoridor_persistence::{Damage, Format, Payload};
use quoridor_rules::{Player, PlayerCount, SetupError, Size};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use skillratings::glicko2::Glicko2Rating;

pub(crate) use self::games::Volume;
use self::games::{Invalid, SavedPastGame, SavedSeat, SavedTable};
use crate::limits::{MAX_UNFILED, MAX_VOLUMES};
use crate::state::{PuzzleProgress, State};
use crate::{NewGame, Rating, Seat, Tally};

impl Format for State {
    const VERSION: u32 = 2;

    fn migrate(old: Payload<'_>) -> Result<Self, Damage> {
        let save = match old.version() {
            1 => Save::from(old.decode::<format_1::SaveV1>()?),
            _ => return Err(old.unknown_version()),
        };
        save.load().map_err(|why| Damage::Contents(why.to_string()))
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Save::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Save::deserialize(deserializer)?.load().map_err(de::Error::custom)
    }
}

/// The current format of the save.
#[derive(Serialize, Deserialize)]
struct Save {
    unfinished: Option<SavedTable>,
    finished: Option<SavedTable>,
    games_started: u64,
    tallies: BTreeMap<String, (u32, u32)>,
    last_openers: BTreeMap<u8, Player>,
    choices: Option<SavedChoices>,
    hints: bool,
    rating: SavedRating,
    last_rated: Option<u64>,
    puzzle_rating: Option<SavedRating>,
    puzzles_tried: Vec<u32>,
    volumes: u32,
    unfiled: Vec<SavedPastGame>,
}

#[derive(Serialize, Deserialize)]
struct SavedChoices {
    seats: Vec<SavedSeat>,
    size: u8,
    walls: Option<u8>,
    rated: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedRating {
    rating: f64,
    deviation: f64,
    volatility: f64,
    games: u32,
    curve: Vec<u32>,
}

impl From<&State> for Save {
    fn from(state: &State) -> Self {
        let tally = |(level, tally): (&String, &Tally)| (level.clone(), (tally.wins, tally.losses));
        let opener = |(count, &player): (&PlayerCount, _)| (count.get() as u8, player);
        Self {
            unfinished: state.unfinished.as_ref().map(SavedTable::from),
            finished: state.finished.as_ref().map(SavedTable::from),
            games_started: state.games_started,
            tallies: state.tallies.iter().map(tally).collect(),
            last_openers: state.last_openers.iter().map(opener).collect(),
            choices: state.choices.as_ref().map(|choices| SavedChoices {
                seats: choices.seats.iter().map(SavedSeat::from).collect(),
                size: choices.size.get(),
                walls: choices.walls,
                rated: choices.is_rated,
            }),
            hints: state.hints,
            rating: SavedRating::from(&state.rating),
            last_rated: state.last_rated,
            puzzle_rating: state.puzzles.rating.as_ref().map(SavedRating::from),
            puzzles_tried: state.puzzles.tried.clone(),
            volumes: state.volumes,
            unfiled: state.unfiled.iter().take(MAX_UNFILED).map(SavedPastGame::from).collect(),
        }
    }
}

impl Save {
    fn load(self) -> Result<State, Invalid> {
        let tally = |(level, (wins, losses))| (level, Tally { wins, losses });
        let opener = |(count, player): (u8, Player)| {
            let count = PlayerCount::new(count.into())?;
            let seated = count.players().find(|&seated| seated == player);
            Ok::<_, SetupError>((count, seated.ok_or(SetupError::NoSuchPlayer(player))?))
        };
        if self.volumes > MAX_VOLUMES {
            return Err("there are too many files of games".into());
        }
        Ok(State {
            unfinished: self.unfinished.map(SavedTable::load_unfinished).transpose()?,
            finished: self.finished.map(SavedTable::load_finished).transpose()?,
            games_started: self.games_started,
            tallies: self.tallies.into_iter().map(tally).collect(),
            last_openers: self.last_openers.into_iter().map(opener).collect::<Result<_, _>>()?,
            choices: self.choices.map(SavedChoices::load).transpose()?,
            hints: self.hints,
            rating: self.rating.load()?,
            last_rated: self.last_rated,
            puzzles: PuzzleProgress {
                rating: self.puzzle_rating.map(SavedRating::load).transpose()?,
                tried: self.puzzles_tried,
            },
            volumes: self.volumes,
            unfiled: self.unfiled.into_iter().map(SavedPastGame::load).collect::<Result<_, _>>()?,
        })
    }
}

impl SavedChoices {
    fn load(self) -> Result<NewGame, Invalid> {
        let mut choices = NewGame::new(self.seats.into_iter().map(Seat::from));
        choices.size = Size::new(self.size)?;
        choices.walls = self.walls;
        choices.is_rated = self.rated;
        choices.setup()?;
        Ok(choices)
    }
}

impl From<&Rating> for SavedRating {
    fn from(Rating { glicko, games, curve }: &Rating) -> Self {
        let Glicko2Rating { rating, deviation, volatility } = *glicko;
        Self { rating, deviation, volatility, games: *games, curve: curve.clone() }
    }
}

impl SavedRating {
    fn load(self) -> Result<Rating, Invalid> {
        let Self { rating, deviation, volatility, games, curve } = self;
        let rating =
            Rating { glicko: Glicko2Rating { rating, deviation, volatility }, games, curve };
        if rating.is_sound() { Ok(rating) } else { Err("a rating is out of range".into()) }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::State;

    fn load(change: impl FnOnce(&mut Value)) -> Result<State, String> {
        let table = |moves: &[&str]| {
            json!({
                "game": {"start": " /  / b1 b3 / 1 1 / 1 / 3", "moves": moves},
                "seats": ["Human", {"Bot": "easy"}],
                "seed": 0, "number": 1, "counts": false, "stopped": null, "rival_elo": null,
            })
        };
        let mut save = json!({
            "unfinished": table(&["b2"]), "finished": table(&["b2", "b1"]), "games_started": 2,
            "tallies": {}, "last_openers": {"2": 1}, "hints": false,
            "choices": {"seats": ["Human", "Human"], "size": 3, "walls": 1, "rated": false},
            "rating": {"rating": 700.0, "deviation": 450.0, "volatility": 0.06, "games": 0, "curve": [700]},
            "last_rated": null, "puzzle_rating": null, "puzzles_tried": [], "volumes": 0,
            "unfiled": [{"table": table(&["b2", "b1"]), "ended": 0, "record": null}],
        });
        change(&mut save);
        serde_json::from_value(save).map_err(|error| error.to_string())
    }

    #[test]
    fn nonsense_is_refused_with_its_reason() {
        let resignation =
            |player: u8, winner: u8| json!({"Resignation": {"player": player, "winner": winner}});
        let cases = [
            ("/unfinished/game/moves", json!(["c3"]), "ply 1, c3"),
            ("/unfinished/game/moves", json!(["b2", "b1"]), "has ended"),
            ("/finished/game/moves", json!([]), "has not ended"),
            ("/unfinished/seats", json!(["Human"]), "one seat for each pawn"),
            ("/unfinished/seats/1/Bot", json!("x".repeat(201)), "at most 200 bytes"),
            ("/unfinished/stopped", resignation(1, 3), "no player 3"),
            ("/unfinished/stopped", resignation(0, 1), "no player 0"),
            ("/unfinished/stopped", resignation(1, 1), "wins by giving up"),
            ("/unfinished/stopped", json!("Decided"), "ends as decided"),
            ("/finished/stopped", resignation(1, 2), "ends twice"),
            ("/last_openers", json!({"2": 4}), "no player 4"),
            ("/last_openers", json!({"3": 1}), "2 or 4"),
            ("/choices/seats", json!([]), "2 or 4"),
            ("/choices/size", json!(4), "3, 5, 7 or 9"),
            ("/choices/walls", json!(21), "0 to 20"),
            ("/unfinished/rival_elo", json!(700), "rated game is the standard game"),
            ("/rating/volatility", json!(0.0), "rating is out of range"),
            ("/rating/curve", json!([]), "rating is out of range"),
            ("/volumes", json!(10_001), "too many files"),
            ("/unfiled/0/table/game/moves", json!([]), "has not ended"),
            ("/unfiled/0/ended", json!(u64::MAX), "after the year 9999"),
        ];
        load(|_| ()).unwrap();
        for (path, value, reason) in cases {
            let error = load(|save| *save.pointer_mut(path).unwrap() = value).unwrap_err();
            assert!(error.contains(reason), "{path}: {error}");
        }
    }
}
