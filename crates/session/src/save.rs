//! The saved form of a session's state, described in `docs/formats.md`.
//!
//! The order and types of the fields here are the format. Loading replays each game through the
//! rules and checks the rest, so a state that came from a save is as sound as any other.

use std::collections::BTreeMap;
use std::error::Error;

use quoridor_persistence::Format;
use quoridor_rules::{Game, Player, PlayerCount, Size};
use serde::{Deserialize, Serialize};

use crate::state::State;
use crate::{Ending, NewGame, Outcome, Seat, Table, Tally};

impl Format for State {
    const VERSION: u32 = 1;
}

type Invalid = Box<dyn Error>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Save {
    unfinished: Option<SavedTable>,
    finished: Option<SavedTable>,
    games_started: u64,
    tallies: BTreeMap<String, (u32, u32)>,
    last_openers: BTreeMap<u8, u8>,
    choices: Option<SavedChoices>,
    hints: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedTable {
    game: Game,
    seats: Vec<SavedSeat>,
    seed: u64,
    number: u64,
    counts: bool,
    stopped: Option<SavedStop>,
}

#[derive(Serialize, Deserialize)]
enum SavedSeat {
    Human,
    Bot(String),
}

#[derive(Serialize, Deserialize)]
enum SavedStop {
    Resignation { player: u8, winner: u8 },
    Decided,
}

#[derive(Serialize, Deserialize)]
struct SavedChoices {
    seats: Vec<SavedSeat>,
    size: u8,
    walls: Option<u8>,
}

impl From<State> for Save {
    fn from(state: State) -> Self {
        let tally = |(level, tally): (_, Tally)| (level, (tally.wins, tally.losses));
        let opener = |(count, player): (PlayerCount, Player)| (count.get() as u8, player.number());
        Self {
            unfinished: state.unfinished.map(SavedTable::from),
            finished: state.finished.map(SavedTable::from),
            games_started: state.games_started,
            tallies: state.tallies.into_iter().map(tally).collect(),
            last_openers: state.last_openers.into_iter().map(opener).collect(),
            choices: state.choices.map(|choices| SavedChoices {
                seats: choices.seats.into_iter().map(SavedSeat::from).collect(),
                size: choices.size.get(),
                walls: choices.walls,
            }),
            hints: state.hints,
        }
    }
}

impl TryFrom<Save> for State {
    type Error = Invalid;

    fn try_from(save: Save) -> Result<Self, Invalid> {
        let tally = |(level, (wins, losses))| (level, Tally { wins, losses });
        let opener = |(count, number): (u8, u8)| -> Result<_, Invalid> {
            let count = PlayerCount::new(count.into())?;
            Ok((count, seated(number, count)?))
        };
        Ok(Self {
            unfinished: save.unfinished.map(|table| table.load(false)).transpose()?,
            finished: save.finished.map(|table| table.load(true)).transpose()?,
            games_started: save.games_started,
            tallies: save.tallies.into_iter().map(tally).collect(),
            last_openers: save.last_openers.into_iter().map(opener).collect::<Result<_, _>>()?,
            choices: save.choices.map(SavedChoices::load).transpose()?,
            hints: save.hints,
        })
    }
}

impl From<Table> for SavedTable {
    fn from(table: Table) -> Self {
        let Table { game, seats, seed, number, counts, stopped } = table;
        let stopped = stopped.and_then(|Outcome { winner, ending }| match ending {
            Ending::Goal => None,
            Ending::Decided => Some(SavedStop::Decided),
            Ending::Resignation(player) => {
                Some(SavedStop::Resignation { player: player.number(), winner: winner.number() })
            }
        });
        let seats = seats.into_iter().map(SavedSeat::from).collect();
        Self { game, seats, seed, number, counts, stopped }
    }
}

impl SavedTable {
    fn load(self, finished: bool) -> Result<Table, Invalid> {
        let Self { game, seats, seed, number, counts, stopped } = self;
        let count = game.position().player_count();
        let stopped = match stopped {
            None => None,
            Some(_) if game.position().winner().is_some() => Err("a game ends twice")?,
            Some(SavedStop::Decided) => Some(Outcome {
                winner: game.position().decided().ok_or("a game that is open ends as decided")?,
                ending: Ending::Decided,
            }),
            Some(SavedStop::Resignation { player, winner }) if player == winner => {
                Err("a player wins by resigning")?
            }
            Some(SavedStop::Resignation { player, winner }) => Some(Outcome {
                winner: seated(winner, count)?,
                ending: Ending::Resignation(seated(player, count)?),
            }),
        };
        let seats = seats.into_iter().map(Seat::from).collect();
        let table = Table { game, seats, seed, number, counts, stopped };
        table.check()?;
        match (finished, table.outcome()) {
            (true, None) => Err("the finished game has not ended".into()),
            (false, Some(_)) => Err("the unfinished game has ended".into()),
            _ => Ok(table),
        }
    }
}

impl SavedChoices {
    fn load(self) -> Result<NewGame, Invalid> {
        let seated = NewGame::new(self.seats.into_iter().map(Seat::from));
        let choices = NewGame { size: Size::new(self.size)?, walls: self.walls, ..seated };
        choices.setup()?;
        Ok(choices)
    }
}

impl From<Seat> for SavedSeat {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::Human => Self::Human,
            Seat::Bot(name) => Self::Bot(name),
        }
    }
}

impl From<SavedSeat> for Seat {
    fn from(seat: SavedSeat) -> Self {
        match seat {
            SavedSeat::Human => Self::Human,
            SavedSeat::Bot(name) => Self::Bot(name),
        }
    }
}

fn seated(number: u8, count: PlayerCount) -> Result<Player, String> {
    let player = count.players().find(|player| player.number() == number);
    player.ok_or_else(|| format!("there is no player {number} among {count}"))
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
                "seed": 0, "number": 1, "counts": false, "stopped": null,
            })
        };
        let mut save = json!({
            "unfinished": table(&["b2"]), "finished": table(&["b2", "b1"]), "games_started": 2,
            "tallies": {}, "last_openers": {"2": 1}, "hints": false,
            "choices": {"seats": ["Human", "Human"], "size": 3, "walls": 1},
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
            ("/unfinished/stopped", resignation(1, 1), "wins by resigning"),
            ("/unfinished/stopped", json!("Decided"), "ends as decided"),
            ("/finished/stopped", resignation(1, 2), "ends twice"),
            ("/last_openers", json!({"2": 4}), "no player 4"),
            ("/last_openers", json!({"3": 1}), "2 or 4"),
            ("/choices/seats", json!([]), "2 or 4"),
            ("/choices/size", json!(4), "3, 5, 7 or 9"),
            ("/choices/walls", json!(21), "0 to 20"),
        ];
        load(|_| ()).unwrap();
        for (path, value, reason) in cases {
            let error = load(|save| *save.pointer_mut(path).unwrap() = value).unwrap_err();
            assert!(error.contains(reason), "{path}: {error}");
        }
    }
}
