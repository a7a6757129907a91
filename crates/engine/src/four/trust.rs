//! How far each opponent can be counted on to stop a leader.
//!
//! A table of four is won by letting others spend their walls, and lost by counting on someone who
//! only runs. So the moves so far are evidence, weighed by Bayes' rule, of which kind each player is.

use quoridor_rules::{Game, Move, Position};

use super::candidates::detour;

/// The trust in a player who is sure to think.
pub(super) const FULL_TRUST: u32 = 64;

/// The trust in each player, by seat.
pub(super) type Trust = [u32; 4];

/// Odds that a player thinks are counted against this, and stay within a factor of it.
const EVEN: u32 = 64;

/// Only this many of the last plies are evidence.
const REMEMBERED: usize = 200;

pub(super) fn of(game: &Game) -> Trust {
    let mut odds = [EVEN; 4];
    let forgotten = game.moves().len().saturating_sub(REMEMBERED);
    for (position, &mv) in game.positions().zip(game.moves()).skip(forgotten) {
        let odds = &mut odds[position.turn().index()];
        *odds = (*odds * percent_likelier(&position, mv) / 100).clamp(2, EVEN * EVEN);
    }
    let mut trust = odds.map(|odds| FULL_TRUST * odds / (odds + EVEN));
    trust[game.position().turn().index()] = FULL_TRUST;
    trust
}

/// How likely a player who thinks is to make that move, in percent of one who does not.
fn percent_likelier(position: &Position, mv: Move) -> u32 {
    let (mover, leader) = (position.turn(), position.leading_opponent(position.turn()));
    if let Move::Wall(wall) = mv {
        let mut others = position.players().filter(|&other| other != mover);
        return match others.find(|&other| detour(position, other, wall) > 0) {
            None => 50,
            // So far from home, many a wall is in the way by chance.
            Some(other) if position.steps_to_go(other) + 2 >= position.size().get() => 100,
            Some(_) => 600,
        };
    }
    let steps = position.steps_to_go(leader);
    let lets_leader_run = position.walls_left(mover) > 0 && steps < position.steps_to_go(mover);
    match steps {
        _ if !lets_leader_run => 100,
        ..=3 => 60,
        _ => 85,
    }
}

#[cfg(test)]
mod tests {
    use quoridor_rules::Player;

    use super::*;

    #[test]
    fn who_stops_the_leader_is_trusted_and_who_lets_it_run_is_not() {
        let mut game = Game::new("// e6 a5 e9 i5 / 5 5 5 5 / 2".parse().unwrap());
        for mv in ["b5", "e6h", "h5"] {
            game.play(mv.parse().unwrap()).unwrap();
        }
        let trust = of(&game);
        assert_eq!(trust[Player::One.index()], FULL_TRUST);
        assert!(trust[1] < FULL_TRUST / 2 && trust[2] > 3 * FULL_TRUST / 4, "{trust:?}");
    }
}
