//! What a run is to play, checked and ready.

use quoridor_bot_api::{Random, Registry, Stop};
use quoridor_rules::{Game, Move, Position};

use crate::schedule::Schedule;
use crate::{Error, Settings, Shard, random_streams};

/// All the referees of a run share this.
pub(crate) struct Plan<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) settings: Settings,
    pub(crate) schedule: Schedule,
    pub(crate) stop: &'a Stop,
    start: Position,
    /// A book's lines in the order of play. All are used before any is used again.
    book: Vec<&'a Game>,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(
        registry: &'a Registry,
        wanted: &'a Settings,
        shard: Option<Shard>,
        stop: &'a Stop,
    ) -> Result<Self, Error> {
        let refuse = |reason: &str| Err(Error::Settings(reason.into()));
        let mut settings = wanted.clone().without_unused();
        let schedule = Schedule::new(&settings, shard)?;
        settings.games = schedule.total();
        let mut book = match wanted.book.as_ref().map(|id| id.book.as_deref()) {
            Some(None) => return refuse("these settings only name their book; give it to them"),
            Some(Some(book)) if book.setup != schedule.setup => {
                return refuse("the book is for another board");
            }
            Some(Some(book)) => book.openings().iter().collect(),
            None => Vec::new(),
        };
        random_streams::for_book(settings.seed).shuffle(&mut book);
        Ok(Self {
            start: Position::start(schedule.setup),
            registry,
            settings,
            schedule,
            stop,
            book,
        })
    }

    /// The opening that all games of that round begin with.
    pub(crate) fn opening(&self, round: u64) -> Game {
        if let Some(line) = round.checked_rem(self.book.len() as u64) {
            return self.book[line as usize].clone();
        }
        let random = &mut random_streams::for_opening(self.settings.seed, round);
        random_opening(self.start, self.settings.opening_plies, random)
    }
}

/// Everybody moves the pawn, then everybody places a wall, and so on, all at random. Picking from
/// all legal moves alike would place walls nearly every time.
fn random_opening(start: Position, plies: usize, random: &mut Random) -> Game {
    let mut game = Game::new(start);
    for ply in 0..plies {
        let position = game.position();
        let wants_wall = ply / start.player_count().get() % 2 == 1;
        let wall = if wants_wall { random.pick(position.legal_walls()) } else { None };
        let not_home = position.pawn_moves() - position.goal(position.turn());
        let mv = wall.map(Move::Wall).or_else(|| random.pick(not_home).map(Move::Pawn));
        if mv.is_none_or(|mv| game.play(mv).is_err()) {
            break;
        }
    }
    game
}
