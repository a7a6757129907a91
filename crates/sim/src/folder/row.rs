//! A game as one line of JSON. Every line has every field, which suits tools that read tables.

use std::borrow::Cow;
use std::time::Duration;

use quoridor_rules::{Game, Player, Position};
use serde::{Deserialize, Serialize};

use crate::played::{Clock, Moves};
use crate::{MAX_PLIES, PlayedGame};

/// Lists have an entry for each player, and players are numbered from 1.
#[derive(Serialize, Deserialize)]
pub(super) struct Row<'a> {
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
}

impl<'a> Row<'a> {
    pub(super) fn new(played: &PlayedGame, bots: &'a [String]) -> Self {
        let (game, seats) = (played.game(), played.seats());
        let clocks = played.clocks[..seats.len()].iter();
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
            think_ns: clocks.clone().map(|clock| clock.total.as_nanos() as u64).collect(),
            worst_ns: clocks.map(|clock| clock.worst.as_nanos() as u64).collect(),
        }
    }

    /// Replays the moves through the rules, and checks that the other fields agree with them.
    pub(super) fn into_game(self) -> Result<PlayedGame, String> {
        let mut game = Game::new(self.start);
        for word in self.moves.split_whitespace().take(MAX_PLIES + 1) {
            let mv = word.parse().map_err(|why| format!("{why}"))?;
            game.play(mv).map_err(|why| format!("{mv} is illegal: {why}"))?;
        }
        let mut clocks = [Clock::default(); 4];
        for ((clock, &total), &worst) in clocks.iter_mut().zip(&self.think_ns).zip(&self.worst_ns) {
            *clock =
                Clock { total: Duration::from_nanos(total), worst: Duration::from_nanos(worst) };
        }
        let loser = self.start.players().find(|player| player.number() == self.forfeit);
        let plies = game.moves().len();
        let seats = std::array::from_fn(|seat| self.seats.get(seat).copied().unwrap_or_default());
        let played = PlayedGame::new(
            self.game,
            seats,
            game,
            self.opening_plies,
            clocks,
            loser.zip(Some(self.reason)),
        );
        let is_sound = played.seats() == self.seats
            && played.winner().map(Player::number) == self.winner
            && (played.winner().is_some() || plies == MAX_PLIES)
            && (self.opening_plies..=MAX_PLIES).contains(&plies)
            && played.forfeiting_player().map_or(0, Player::number) == self.forfeit
            && self.start.turn().number() == self.first
            && plies == self.plies;
        if is_sound { Ok(played) } else { Err("its moves, seats and result do not agree".into()) }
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
