//! A game with its bots' names and how it ended, as pages show it and records hold it.

use quoridor_records::Record;
use quoridor_rules::{Game, Player};

use crate::PlayedGame;

#[derive(Clone, Debug)]
pub(crate) struct NamedGame {
    pub(crate) number: u64,
    /// By player.
    pub(crate) names: Vec<String>,
    pub(crate) game: Game,
    pub(crate) opening_plies: usize,
    pub(crate) winner: Option<Player>,
    /// Who forfeited, and why. In a tournament both may.
    pub(crate) forfeits: Vec<(Player, String)>,
    pub(crate) is_adjudicated: bool,
}

impl NamedGame {
    /// `bots` are the names in its run.
    pub(crate) fn of(played: &PlayedGame, bots: &[String]) -> Self {
        let reason = played.forfeit().map(|forfeit| forfeit.reason.clone());
        Self {
            number: played.number(),
            names: played.seats().iter().map(|&bot| bots[bot].clone()).collect(),
            game: played.game().clone(),
            opening_plies: played.opening_plies(),
            winner: played.winner(),
            forfeits: played.forfeiting_player().zip(reason).into_iter().collect(),
            is_adjudicated: played.is_adjudicated(),
        }
    }

    pub(crate) fn name(&self, player: Player) -> &str {
        &self.names[player.index()]
    }

    pub(crate) fn is_lost_by(&self, name: &str) -> bool {
        let has_lost = |player| match self.winner {
            Some(winner) => winner != player,
            None => self.forfeits.iter().any(|(loser, _)| *loser == player),
        };
        self.game.start().players().any(|player| self.name(player) == name && has_lost(player))
    }

    pub(crate) fn to_record(&self) -> Record {
        let mut record = Record::new(self.game.clone())
            .with_winner(self.winner)
            .with_tag("Number", &self.number.to_string())
            .with_opening_plies(self.opening_plies);
        for player in self.game.start().players() {
            record = record.with_player(player, self.name(player));
        }
        if self.is_adjudicated {
            record = record.with_tag("Termination", "adjudication");
        }
        let forfeits: Vec<_> = self
            .forfeits
            .iter()
            .map(|(loser, why)| format!("{}: {why}", self.name(*loser)))
            .collect();
        if forfeits.is_empty() { record } else { record.with_tag("Forfeit", &forfeits.join("; ")) }
    }
}
