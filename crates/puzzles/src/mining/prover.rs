//! Questions to a bot that gives proofs.

use quoridor_bot_api::{Bot, Limits, Proven, Registry, Report, Stop};
use quoridor_rules::{Game, Move, Position};

use super::error::Result;
use crate::tactics::{is_jump, is_plain_step};

/// The nodes of the search that looks for candidates.
const SHALLOW_NODES: u64 = 300;

/// In that search, the best move needs at least this chance, and the second at most the rest.
const CLEAR_CHANCE: f64 = 0.8;

/// A proof is looked for in searches that double from this many nodes. One long search would go on
/// after its proof, for a quicker win.
const FIRST_NODES: u64 = 5000;

/// No solution is longer than this.
const MAX_SOLUTION_PLIES: usize = 9;

pub(super) struct Prover {
    bot: Box<dyn Bot>,
}

impl Prover {
    pub(super) fn new(registry: &Registry, name: &str) -> Result<Self> {
        Ok(Self { bot: registry.create(name)? })
    }

    /// Searches briefly, which gives a score but seldom a proof.
    pub(super) fn shallow_search(&mut self, position: &Position) -> Result<Report> {
        self.search(position, 1, SHALLOW_NODES)
    }

    /// The best move with the second best as its alternative, by a search that knows of no earlier one.
    pub(super) fn two_best_afresh(
        &mut self,
        position: &Position,
        nodes: u64,
        seed: u64,
    ) -> Result<Report> {
        self.bot.set_option("MultiPV", "2")?;
        let limits = Limits::new().with_nodes(nodes);
        Ok(self.bot.choose_afresh(&Game::new(*position), seed, limits, &Stop::new())?)
    }

    /// The best line, if a short search finds that its move wins and the next best loses.
    pub(super) fn likely_only_win(&mut self, position: &Position) -> Result<Option<Vec<Move>>> {
        let best = self.search(position, 2, SHALLOW_NODES)?;
        let second = best.alternatives().first().and_then(Report::chance);
        let is_clear = best.chance() >= Some(CLEAR_CHANCE)
            && second.is_some_and(|chance| chance <= 1.0 - CLEAR_CHANCE);
        Ok(is_clear.then(|| best.line().take(MAX_SOLUTION_PLIES).collect()))
    }

    /// The move that is proved to win, if every other is proved to lose.
    pub(super) fn only_win(&mut self, position: &Position, nodes: u64) -> Result<Option<Move>> {
        let best = self.prove(position, 2, nodes)?;
        let second = best.alternatives().first().and_then(Report::proven);
        let is_only_win = best.proven() == Some(Proven::Win) && second == Some(Proven::Loss);
        // A bot may list only one of two twins.
        Ok(Some(best.best_move()).filter(|&mv| is_only_win && position.twin(mv).is_none()))
    }

    /// Whether the player to move has lost, or is proved to.
    pub(super) fn is_lost(&mut self, position: &Position, nodes: u64) -> Result<bool> {
        if let Some(winner) = position.winner() {
            return Ok(winner != position.turn());
        }
        Ok(self.prove(position, 1, nodes)?.proven() == Some(Proven::Loss))
    }

    /// The solution, if exactly one move wins and the rest is short enough. It ends with the
    /// solver's last move that is no plain step, but shows at least one defence if there is any.
    pub(super) fn solve(&mut self, start: &Position, nodes: u64) -> Result<Option<Vec<Move>>> {
        let Some(first) = self.only_win(start, nodes)? else { return Ok(None) };
        let mut game = Game::new(*start);
        game.play(first)?;
        let mut length = 1;
        while game.position().winner().is_none() {
            let position = *game.position();
            let report = self.prove(&position, 1, nodes)?;
            let is_solver_turn = position.turn() == start.turn();
            let expected = if is_solver_turn { Proven::Win } else { Proven::Loss };
            if report.proven() != Some(expected) {
                return Ok(None);
            }
            let mv = report.best_move();
            let has_sure_win = position.sure_win(start.turn()).is_some();
            if has_sure_win && !is_solver_turn && !has_jump_after(&position, mv) {
                break;
            }
            game.play(mv)?;
            let is_notable = !is_plain_step(&position, mv) || is_jump(&position, mv);
            if is_solver_turn && (length == 1 || is_notable) {
                length = game.moves().len();
            }
        }
        Ok((length <= MAX_SOLUTION_PLIES).then(|| game.moves()[..length].to_vec()))
    }

    /// Searches until that many lines are proved, or the nodes are used up.
    fn prove(&mut self, position: &Position, lines: usize, nodes: u64) -> Result<Report> {
        let mut next_nodes = FIRST_NODES;
        let mut spent = 0;
        loop {
            let report = self.search(position, lines, next_nodes)?;
            let is_proved =
                report.alternatives().iter().chain([&report]).all(|it| it.proven().is_some());
            spent += next_nodes;
            if is_proved || spent >= nodes {
                return Ok(report);
            }
            next_nodes = spent;
        }
    }

    fn search(&mut self, position: &Position, lines: usize, nodes: u64) -> Result<Report> {
        self.bot.set_option("MultiPV", &lines.to_string())?;
        let limits = Limits::new().with_nodes(nodes);
        Ok(self.bot.choose_with_seed(&Game::new(*position), 0, limits, &Stop::new())?)
    }
}

/// Whether the other player's shortest way, after that move, begins with a jump.
fn has_jump_after(position: &Position, mv: Move) -> bool {
    let next = position.after(mv);
    next.shortest_steps().iter().any(|to| is_jump(&next, to.into()))
}
