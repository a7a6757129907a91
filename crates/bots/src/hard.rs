//! Hard looks three plies ahead: its own move, its opponent's reply and its own again.

use std::cmp::Reverse;

use quoridor_bot_api::{Bot, BotError, Context, Report};
use quoridor_rules::{Game, Move, Player, Position, SquareSet};

use crate::measure::{KnownRoute, STEP, WIN, best_steps, steps_from, steps_with, win_in_one};

/// The worth of a wall in hand.
const WALL: i32 = STEP * 5 / 4;

/// What it costs to go back to a position, for each time that the game has been there.
const REPEAT: i32 = STEP;

pub(crate) struct Hard;

impl Bot for Hard {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        if position.winner().is_some() {
            return Err(BotError::GameOver);
        }
        if let Some(win) = win_in_one(position) {
            return Ok(win.with_depth(1).with_nodes(1));
        }
        let mut search = Search::new(position);
        let mut moves = search.candidates(position);
        context.random().shuffle(&mut moves);
        // Of equal moves the first is kept, so Hard never puts off what it can gain now.
        moves.sort_by_cached_key(|&mv| Reverse(search.gain(position, mv)));

        let (mut best, mut best_score) = (Move::Pass, -2 * WIN);
        for mv in moves {
            let next = position.after(mv);
            let cost = REPEAT * repetitions(context.game(), mv, &next);
            let score = search.reply(&next.with_turn(search.opponent), best_score + cost) - cost;
            if score > best_score {
                best = mv;
                best_score = score;
            }
        }
        Ok(Report::new(best).with_score(best_score).with_depth(3).with_nodes(search.nodes))
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

/// How often the game has been in the position that a move leads to.
fn repetitions(game: &Game, mv: Move, next: &Position) -> i32 {
    let mut since_wall = game.moves().iter().rev().take_while(|mv| !matches!(mv, Move::Wall(_)));
    // Replaying the game is worth it only if some pawn has lately been on that square.
    if !since_wall.any(|&earlier| earlier == mv) {
        return 0;
    }
    game.positions().filter(|earlier| earlier == next).count() as i32
}

/// An alpha-beta search, written out ply by ply. All scores are for `me`.
struct Search {
    me: Player,
    opponent: Player,
    /// The reply that refuted the last move, and will likely refute the next.
    killer: Option<Move>,
    nodes: u64,
}

impl Search {
    fn new(position: &Position) -> Self {
        let me = position.turn();
        Self { me, opponent: position.leading_opponent(me), killer: None, nodes: 0 }
    }

    /// The pawn moves and the walls across the opponent's route; failing those, every legal move.
    fn candidates(&self, position: &Position) -> Vec<Move> {
        let moves = position.legal_moves();
        if moves.pawn_moves().is_empty() {
            return moves.iter().collect();
        }
        let walls = moves.walls() & position.route(self.opponent).cutting_walls();
        moves.pawn_moves().iter().map(Move::Pawn).chain(walls.iter().map(Move::Wall)).collect()
    }

    /// The score right after the move, up to a constant.
    fn gain(&self, position: &Position, mv: Move) -> i32 {
        match mv {
            Move::Pawn(to) => {
                let theirs = i32::from(position.steps_to_go(self.opponent));
                STEP * (theirs - steps_from(position, self.me, to))
            }
            Move::Wall(wall) => {
                let steps = |player| steps_with(position, player, wall);
                STEP * (steps(self.opponent) - steps(self.me)) - WALL
            }
            // A pass is never one of several moves.
            Move::Pass => 0,
        }
    }

    /// The score after the opponent's best reply, or any score up to `alpha` if that is no better.
    fn reply(&mut self, position: &Position, alpha: i32) -> i32 {
        self.nodes += 1;
        let moves = position.legal_moves();
        if !(moves.pawn_moves() & position.goal(self.opponent)).is_empty() {
            return 2 - WIN;
        }
        let mut worst = 2 * WIN;
        let mut walls = moves.walls();
        if !walls.is_empty() {
            walls &= position.route(self.me).cutting_walls();
        }
        let forward = best_steps(position).map_or(SquareSet::EMPTY, |(squares, _)| squares);
        let killer = self.killer.filter(|&mv| matches!(mv, Move::Wall(w) if walls.contains(w)));
        let pawn_moves = forward.iter().chain(moves.pawn_moves() - forward).map(Move::Pawn);
        let others = pawn_moves.chain(walls.iter().map(Move::Wall));
        let pass = moves.pawn_moves().is_empty().then_some(Move::Pass);
        for mv in killer.into_iter().chain(others.filter(|&mv| Some(mv) != killer)).chain(pass) {
            worst = worst.min(self.last_move(&position.after(mv).with_turn(self.me), worst));
            if worst <= alpha {
                self.killer = Some(mv);
                break;
            }
        }
        worst
    }

    /// The score after Hard's best second move, or any score from `beta` up if that is no worse.
    fn last_move(&mut self, position: &Position, beta: i32) -> i32 {
        self.nodes += 1;
        let in_hand = |player| WALL * i32::from(position.walls_left(player));
        let walls_lead = in_hand(self.me) - in_hand(self.opponent);
        let stepped = match best_steps(position) {
            Some((_, 0)) => return WIN - 3,
            Some((_, steps)) => steps,
            None => position.steps_to_go(self.me).into(),
        };
        let mut best =
            STEP * (i32::from(position.steps_to_go(self.opponent)) - stepped) + walls_lead;
        if best >= beta || position.walls_left(self.me) == 0 {
            return best;
        }
        let (me, opponent) =
            (KnownRoute::new(position, self.me), KnownRoute::new(position, self.opponent));
        for wall in position.legal_walls() & opponent.cutting {
            self.nodes += 1;
            let theirs = STEP * opponent.steps_with(position, wall) + walls_lead - WALL;
            if theirs - STEP * me.steps > best {
                best = best.max(theirs - STEP * me.steps_with(position, wall));
                if best >= beta {
                    break;
                }
            }
        }
        best
    }
}
