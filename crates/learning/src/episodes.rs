use std::num::NonZeroU32;

use quoridor_bot_api::Random;
use quoridor_rules::{Game, Move, Player, Position};

use crate::{Batch, Encoding, Error};

/// How many games in a row may end before the learner has had a turn. With four players on a small
/// board, or few plies, some do.
const MAX_STARTS: u32 = 100;

/// A learner's games against an opponent, as a vector environment has them: each waits at the learner's
/// turn or at its end, and one that has ended starts again at the next step.
///
/// The opponent is a function from a batch and a seed to an action for each game.
#[derive(Clone, Debug)]
pub struct Episodes {
    /// It has the board and the settings.
    model: Batch,
    /// The learner's seat, unless it is drawn for each game.
    seat: Option<Player>,
    illegal_loses: bool,
    random: Random,
    games: Vec<Episode>,
}

#[derive(Clone, Debug)]
struct Episode {
    game: Game,
    learner: Player,
    plies_left: u32,
    is_forfeited: bool,
}

impl Episode {
    fn position(&self) -> &Position {
        self.game.position()
    }

    fn is_terminated(&self) -> bool {
        self.is_forfeited || self.position().winner().is_some()
    }

    fn is_over(&self) -> bool {
        self.is_terminated() || self.plies_left == 0
    }

    fn play(&mut self, mv: Move) {
        self.game.play(mv).expect("an action's move is legal");
        self.plies_left -= 1;
    }
}

impl Episodes {
    /// As many games as the batch has, with its settings. The first step starts them. With
    /// `illegal_loses`, the learner's illegal action loses the game, and is no error.
    pub fn new(model: Batch, seat: Option<Player>, illegal_loses: bool, seed: u64) -> Self {
        let over = Episode {
            game: Game::new(model.start),
            learner: Player::One,
            plies_left: 0,
            is_forfeited: false,
        };
        let games = vec![over; model.positions().len()];
        Self { model, seat, illegal_loses, random: Random::new(seed), games }
    }

    /// Plays the learner's actions and the opponent's answers. A game that was over starts again
    /// instead, and its action does not count.
    ///
    /// # Errors
    /// Unless there is one legal action for each game, or if the opponent fails. No game has changed then.
    pub fn step<E: From<Error>>(
        &mut self,
        actions: &[usize],
        mut opponent: impl FnMut(Batch, u64) -> Result<Vec<usize>, E>,
    ) -> Result<(), E> {
        if actions.len() != self.games.len() {
            return Err(Error::ActionCount(self.games.len()).into());
        }
        let (mut games, mut starting) = (self.games.clone(), Vec::new());
        for (index, (game, &action)) in games.iter_mut().zip(actions).enumerate() {
            match self.encoding().move_of(game.position(), action) {
                _ if game.is_over() => starting.push(index),
                Ok(mv) => game.play(mv),
                Err(_) if self.illegal_loses => game.is_forfeited = true,
                Err(why) => return Err(why.in_game(index).into()),
            }
        }
        for _ in 0..MAX_STARTS {
            for &index in &starting {
                games[index] = self.start();
            }
            self.answer(&mut games, &mut opponent)?;
            starting.retain(|&index| games[index].is_over());
            if starting.is_empty() {
                self.games = games;
                return Ok(());
            }
        }
        let why = "the games end before the learner has a turn; take an earlier seat, a larger board or more plies";
        Err(Error::Setting(why).into())
    }

    fn start(&mut self) -> Episode {
        let position = self.model.start;
        let learner =
            self.seat.or_else(|| self.random.pick(position.players())).unwrap_or(Player::One);
        let plies_left = self.model.max_plies.map_or(u32::MAX, NonZeroU32::get);
        Episode { game: Game::new(position), learner, plies_left, is_forfeited: false }
    }

    /// Has the opponent move until every game is over or at the learner's turn.
    fn answer<E: From<Error>>(
        &mut self,
        games: &mut [Episode],
        opponent: &mut impl FnMut(Batch, u64) -> Result<Vec<usize>, E>,
    ) -> Result<(), E> {
        loop {
            let waits =
                |game: &&mut Episode| !game.is_over() && game.position().turn() != game.learner;
            let waiting: Vec<_> = games.iter_mut().filter(waits).collect();
            if waiting.is_empty() {
                return Ok(());
            }
            let batch =
                self.model.with_positions(waiting.iter().map(|it| *it.position()).collect())?;
            let shown = batch.with_histories(waiting.iter().map(|it| it.game.clone()).collect());
            let moves = batch.moves_of(&opponent(shown, self.random.next_u64())?)?;
            waiting.into_iter().zip(moves).for_each(|(game, mv)| game.play(mv));
        }
    }

    /// What the numbers of actions and observations mean.
    pub fn encoding(&self) -> &Encoding {
        self.model.encoding()
    }

    /// Where each game stands.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Position> {
        self.games.iter().map(|game| *game.position())
    }

    /// Each game as the learner sees it.
    pub fn observations(&self) -> Vec<f32> {
        self.encoding().observe(self.games.iter().map(|game| (game.position(), game.learner)))
    }

    /// The learner's legal actions in each game. One that is over has none.
    pub fn masks(&self) -> Vec<bool> {
        self.encoding().masks(self.games.iter().map(|it| (!it.is_over()).then(|| it.position())))
    }

    /// 1 for each game that the learner has won, −1 for each that it has lost, and otherwise 0.
    pub fn rewards(&self) -> Vec<f32> {
        let reward = |game: &Episode| match game.position().winner() {
            Some(winner) if winner == game.learner => 1.0,
            _ if game.is_terminated() => -1.0,
            _ => 0.0,
        };
        self.games.iter().map(reward).collect()
    }

    /// Whether each game was cut off without a winner.
    pub fn truncated(&self) -> Vec<bool> {
        self.games.iter().map(|game| game.is_over() && !game.is_terminated()).collect()
    }
}
