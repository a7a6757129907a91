mod stored;

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::sync::Arc;

use quoridor_bot_api::Random;
use quoridor_rules::{Game, Move, Position, Setup};
use serde::{Deserialize, Serialize};

use self::stored::Stored;
use crate::{Encoding, Error};

/// Many games on one board, stepped together. A game that ends starts again, so each always has a
/// legal action. See the [crate's page](crate) for an example.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Batch {
    encoding: Encoding,
    pub(crate) start: Position,
    pub(crate) max_plies: Option<NonZeroU32>,
    positions: Vec<Position>,
    plies: Vec<u32>,
    /// The games that led to the positions, if the batch was made from games and has not been stepped.
    histories: Arc<[Game]>,
    /// The games that the last step ended.
    endings: Vec<Ending>,
}

/// A game of a [`Batch`] that was won, or was cut off at the limit on its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// The game's index in the batch.
    pub game: usize,
    /// Where it ended. If it has a winner, that is the player who moved last.
    pub position: Position,
}

impl Batch {
    /// The most games in one batch.
    pub const MAX_GAMES: usize = 250_000;

    /// The plies after which a game is cut off, unless [another limit](Self::with_max_plies) is set.
    pub const DEFAULT_MAX_PLIES: NonZeroU32 = NonZeroU32::new(400).unwrap();

    /// That many games, all at the start.
    ///
    /// # Errors
    /// Unless they are 1 to [`MAX_GAMES`](Self::MAX_GAMES).
    pub fn new(setup: Setup, games: usize) -> Result<Self, Error> {
        check_count(games)?;
        let start = Position::start(setup);
        Ok(Self {
            encoding: Encoding::new(setup.size(), setup.player_count()),
            start,
            max_plies: Some(Self::DEFAULT_MAX_PLIES),
            positions: vec![start; games],
            plies: vec![0; games],
            histories: Arc::default(),
            endings: Vec::new(),
        })
    }

    /// Sets the plies after which a game is cut off, or lets games go on for ever.
    #[must_use]
    pub fn with_max_plies(self, max_plies: Option<NonZeroU32>) -> Self {
        Self { max_plies, ..self }
    }

    /// Sets whether observations have [planes of distances](Encoding::with_distances).
    #[must_use]
    pub fn with_distances(self, has_distances: bool) -> Self {
        Self { encoding: self.encoding.with_distances(has_distances), ..self }
    }

    /// A batch with these settings whose games go on from those positions. Once one ends, it starts
    /// again from this batch's start.
    ///
    /// # Errors
    /// If there are none or too many, or one is of another board or has a winner.
    pub fn with_positions(&self, positions: Vec<Position>) -> Result<Self, Error> {
        check_count(positions.len())?;
        for (game, position) in positions.iter().enumerate() {
            self.encoding.check_board(position).map_err(|error| error.in_game(game))?;
            if position.winner().is_some() {
                return Err(Error::GameOver.in_game(game));
            }
        }
        Ok(self.with_games(vec![0; positions.len()], positions))
    }

    /// A copy that has the game which led to each position, for an opponent to see.
    pub(crate) fn with_histories(&self, histories: Arc<[Game]>) -> Self {
        Self { histories, ..self.clone() }
    }

    /// A batch of copies of the games with those indices, which may repeat.
    ///
    /// # Errors
    /// If there are none or too many, or one is not of this batch.
    pub fn take(&self, games: &[usize]) -> Result<Self, Error> {
        check_count(games.len())?;
        if games.iter().any(|&game| game >= self.positions.len()) {
            return Err(Error::NoSuchGame(self.positions.len()));
        }
        let plies = games.iter().map(|&game| self.plies[game]).collect();
        Ok(self.with_games(plies, games.iter().map(|&game| self.positions[game]).collect()))
    }

    fn with_games(&self, plies: Vec<u32>, positions: Vec<Position>) -> Self {
        let (histories, endings) = (Arc::default(), Vec::new());
        Self { encoding: self.encoding.clone(), positions, plies, histories, endings, ..*self }
    }

    /// What the numbers of actions and observations mean.
    pub fn encoding(&self) -> &Encoding {
        &self.encoding
    }

    /// Where each game stands.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Each game as a bot gets it. A batch keeps no moves, so a game begins where it stands, unless
    /// [`Episodes`](crate::Episodes) has made the batch for its opponent.
    pub fn games(&self) -> impl Iterator<Item = Cow<'_, Game>> {
        let bare = self.positions[self.histories.len()..].iter().copied().map(Game::new);
        self.histories.iter().map(Cow::Borrowed).chain(bare.map(Cow::Owned))
    }

    /// The plies that each game has had in this batch.
    pub fn plies(&self) -> &[u32] {
        &self.plies
    }

    /// The games that the last step ended, in the order of their indices.
    pub fn endings(&self) -> &[Ending] {
        &self.endings
    }

    /// Each game's [observation](Encoding::observation) for its mover, one after another.
    pub fn observations(&self) -> Vec<f32> {
        self.observe(&self.positions)
    }

    /// The observations right after the last step, before the games that it ended started again.
    pub fn final_observations(&self) -> Vec<f32> {
        let mut positions = self.positions.clone();
        for ending in &self.endings {
            positions[ending.game] = ending.position;
        }
        self.observe(&positions)
    }

    fn observe(&self, positions: &[Position]) -> Vec<f32> {
        self.encoding.observe(positions.iter().map(|position| (position, position.turn())))
    }

    /// Each game's [mask](Encoding::mask), one after another.
    pub fn masks(&self) -> Vec<bool> {
        self.encoding.masks(self.positions.iter().map(Some))
    }

    /// A legal action for each game, each as likely as the others.
    pub fn random_actions(&self, random: &mut Random) -> Vec<usize> {
        let draw = |position: &Position| {
            let mv = random.pick(position.legal_moves()).unwrap_or(Move::Pass);
            self.encoding.legal_action(position, mv)
        };
        self.positions.iter().map(draw).collect()
    }

    /// The move that each game's action stands for.
    ///
    /// # Errors
    /// Unless there is one legal action for each game.
    pub fn moves_of(&self, actions: &[usize]) -> Result<Vec<Move>, Error> {
        if actions.len() != self.positions.len() {
            return Err(Error::ActionCount(self.positions.len()));
        }
        let mut moves = Vec::with_capacity(actions.len());
        for (game, (position, &action)) in self.positions.iter().zip(actions).enumerate() {
            moves.push(self.encoding.move_of(position, action).map_err(|why| why.in_game(game))?);
        }
        Ok(moves)
    }

    /// Plays one action in each game, and returns the games that this ended.
    ///
    /// # Errors
    /// Unless there is one legal action for each game. No game has changed then.
    pub fn step(&mut self, actions: &[usize]) -> Result<&[Ending], Error> {
        let moves = self.moves_of(actions)?;
        self.histories = Arc::default();
        self.endings.clear();
        for (game, mv) in moves.into_iter().enumerate() {
            let (position, plies) = (&mut self.positions[game], &mut self.plies[game]);
            position.play_unchecked(mv);
            *plies = plies.saturating_add(1);
            let is_cut_off = self.max_plies.is_some_and(|max| *plies >= max.get());
            if position.winner().is_some() || is_cut_off {
                self.endings.push(Ending { game, position: *position });
                *position = self.start;
                *plies = 0;
            }
        }
        Ok(&self.endings)
    }

    /// Starts every game again.
    pub fn reset(&mut self) {
        self.positions.fill(self.start);
        self.plies.fill(0);
        self.histories = Arc::default();
        self.endings.clear();
    }
}

fn check_count(games: usize) -> Result<(), Error> {
    let most = Batch::MAX_GAMES;
    if (1..=most).contains(&games) { Ok(()) } else { Err(Error::GameCount(most)) }
}
