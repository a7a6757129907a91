//! A game as one line of JSON. All lines of a run have the same fields, which suits tools that
//! read tables.

use std::borrow::Cow;
use std::time::Duration;

use quoridor_rules::{Game, Player, Position};
use serde::{Deserialize, Serialize};

use crate::played::{Ending, Moves, REPETITIONS, ThinkTime, replay};
use crate::schedule::Schedule;
use crate::{MAX_PLIES, PlayedGame, json_lines};

/// Lists have an entry for each player, and players are numbered from 1.
#[derive(Serialize, Deserialize)]
pub(crate) struct Row<'a> {
    game: u64,
    #[serde(skip_deserializing)]
    bots: Vec<&'a str>,
    seats: Vec<usize>,
    first: u8,
    winner: Option<u8>,
    #[serde(skip_deserializing)]
    winner_bot: Option<&'a str>,
    plies: usize,
    opening_plies: usize,
    start: Position,
    #[serde(borrow)]
    moves: Cow<'a, str>,
    /// Without a forfeit these two are 0 and empty. Were they null, a tool that guesses types from
    /// the first lines would read a late forfeit as null too.
    forfeit: u8,
    reason: String,
    think_ns: Vec<u64>,
    worst_ns: Vec<u64>,
    #[serde(default)]
    adjudicated: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scores: Option<Cow<'a, [Option<i32>]>>,
}

impl<'a> Row<'a> {
    pub(crate) fn new(played: &'a PlayedGame, bots: &'a [String]) -> Self {
        let game = played.game();
        let seats = played.seats();
        let times = played.times[..seats.len()].iter();
        Self {
            game: played.number(),
            bots: seats.iter().map(|&bot| bots[bot].as_str()).collect(),
            seats: seats.into(),
            first: game.start().turn().number(),
            winner: played.winner().map(Player::number),
            winner_bot: played.winning_bot().map(|bot| bots[bot].as_str()),
            plies: game.moves().len(),
            opening_plies: played.opening_plies(),
            start: *game.start(),
            moves: Moves(game.moves()).to_string().into(),
            forfeit: played.forfeiting_player().map_or(0, Player::number),
            reason: played.forfeit().map(|forfeit| forfeit.reason.clone()).unwrap_or_default(),
            think_ns: times.clone().map(|time| time.total.as_nanos() as u64).collect(),
            worst_ns: times.map(|time| time.worst.as_nanos() as u64).collect(),
            adjudicated: played.is_adjudicated(),
            scores: played.scores().map(Cow::Borrowed),
        }
    }

    /// Replays the moves through the rules, and checks that the other fields agree with them.
    fn into_game(self) -> Result<PlayedGame, String> {
        let game = replay(self.start, &self.moves)?;
        let disagreement = "its moves, seats and result do not agree";
        let ending = self.ending(&game).ok_or(disagreement)?;
        let plies = game.moves().len();
        let seats = std::array::from_fn(|seat| self.seats.get(seat).copied().unwrap_or_default());
        let mut played = PlayedGame::new(self.game, seats, game, self.opening_plies, ending);
        for ((time, &total), &worst) in
            played.times.iter_mut().zip(&self.think_ns).zip(&self.worst_ns)
        {
            *time = ThinkTime {
                total: Duration::from_nanos(total),
                worst: Duration::from_nanos(worst),
            };
        }
        played.scores = self.scores.map(Cow::into_owned);
        let is_consistent = played.seats() == self.seats
            && played.winner().map(Player::number) == self.winner
            && self.opening_plies <= plies
            && played.forfeiting_player().map_or(0, Player::number) == self.forfeit
            && played.is_adjudicated() == self.adjudicated
            && played.scores().is_none_or(|scores| scores.len() == plies)
            && self.start.turn().number() == self.first
            && plies == self.plies;
        if is_consistent { Ok(played) } else { Err(disagreement.into()) }
    }

    /// How the game ended, if it can have ended where it does.
    fn ending(&self, game: &Game) -> Option<Ending> {
        let position = game.position();
        if let Some(loser) = position.players().find(|player| player.number() == self.forfeit) {
            return Some(Ending::Forfeit(loser, self.reason.clone()));
        }
        if !self.adjudicated {
            let is_over = position.winner().is_some() || game.moves().len() == MAX_PLIES;
            return is_over.then_some(Ending::PlayedOut);
        }
        if self.winner.is_some() {
            return position.decided().map(Ending::Decided);
        }
        (game.occurrences() >= REPETITIONS).then_some(Ending::Repetition)
    }
}

/// Reads the line of the shard's `nth` game.
pub(crate) fn parse_game(line: &[u8], nth: u64, schedule: &Schedule) -> Result<PlayedGame, String> {
    let played = json_lines::parse::<Row<'_>>(line)?.into_game()?;
    let (index, start, setup) = (schedule.game_index(nth), played.game().start(), schedule.setup);
    if played.number() != index + 1 {
        Err(format!("game {} stands where game {} should", played.number(), index + 1))
    } else if (start.size(), start.player_count()) != (setup.size(), setup.player_count()) {
        Err("the game is on another board than the run".into())
    } else if !schedule.allows(index, played.seats()) {
        Err("its seats do not fit its place in the round".into())
    } else {
        Ok(played)
    }
}

impl PlayedGame {
    /// The game's line in `games.jsonl`, without the line break. `bots` are the names in its run.
    ///
    /// # Panics
    /// If there are fewer names than the run had bots.
    pub fn to_json(&self, bots: &[String]) -> String {
        serde_json::to_string(&Row::new(self, bots)).expect("plain data serializes")
    }
}
