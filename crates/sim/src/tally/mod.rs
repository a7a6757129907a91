//! Running totals: rounds go in, in order, and a report comes out. Playing, resuming and merging
//! all feed this, which is why they agree. Its memory does not grow with the games.

mod summary;

use std::collections::HashSet;
use std::time::Duration;

use quoridor_rules::{Move, Orientation};

use crate::digest::Digest;
use crate::played::ThinkTime;
use crate::report::{COMPARED_GAMES, PlotData, SHOWN_GAMES};
use crate::schedule::Schedule;
use crate::{Forfeit, MAX_PLIES, Pentanomial, PlayedGame, Settings, Sprt};

const LISTED_FORFEITS: usize = 10;

/// When the history is this long, every other entry is dropped.
const MAX_HISTORY: usize = 256;

/// The results at one moment.
#[derive(Clone)]
struct Standing {
    games: u64,
    wins: Vec<u64>,
    pairs: Vec<Pentanomial>,
}

#[derive(Clone, Default)]
struct BotTotals {
    games: u64,
    moves: u64,
    walls: u64,
    forfeits: u64,
    time: ThinkTime,
    /// The time that it has for each move, if it has one.
    move_time: Option<Duration>,
    /// The games in which it overstepped that.
    oversteps: u64,
}

impl BotTotals {
    fn add_game(&mut self, time: ThinkTime, moves: u32) {
        self.games += 1;
        self.moves += u64::from(moves);
        self.time.add(time);
        if let Some(allowed) = self.move_time {
            self.oversteps += u64::from(oversteps(time, moves, allowed));
        }
    }
}

/// Whether a game's moves took longer than a bot that keeps its time takes on a busy machine.
fn oversteps(time: ThinkTime, moves: u32, allowed: Duration) -> bool {
    let allowed_ms = 1000.0 * allowed.as_secs_f64();
    let mean_ms = 1000.0 * time.total.as_secs_f64() / f64::from(moves.max(1));
    let worst_ms = 1000.0 * time.worst.as_secs_f64();
    mean_ms > 1.25 * allowed_ms + 1.0 || worst_ms > 2.0 * allowed_ms + 10.0
}

pub(crate) struct Tally<'a> {
    settings: &'a Settings,
    schedule: &'a Schedule,
    now: Standing,
    /// The standing after every `stride` games.
    history: Vec<Standing>,
    stride: u64,
    bots: Vec<BotTotals>,
    digest: Digest,
    /// The pairing and the digest of each of the first games, to count those that repeat.
    distinct: HashSet<(usize, u64)>,
    opener_wins: u64,
    adjudicated: u64,
    first_forfeits: Vec<Forfeit>,
    plots: PlotData,
    has_verdict: bool,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(settings: &'a Settings, schedule: &'a Schedule) -> Self {
        let bots = settings.bots.len();
        let pairs = vec![Pentanomial::default(); schedule.pairings.len()];
        let totals = |bot| BotTotals {
            move_time: settings.of_bot(bot).limits().move_time(),
            ..BotTotals::default()
        };
        Self {
            settings,
            schedule,
            now: Standing { games: 0, wins: vec![0; bots], pairs },
            history: Vec::new(),
            stride: schedule.round_len(),
            bots: (0..bots).map(totals).collect(),
            digest: Digest::default(),
            distinct: HashSet::new(),
            opener_wins: 0,
            adjudicated: 0,
            first_forfeits: Vec::new(),
            plots: PlotData { lengths: vec![0; MAX_PLIES + 1], ..PlotData::default() },
            has_verdict: false,
        }
    }

    pub(crate) fn games(&self) -> u64 {
        self.now.games
    }

    /// The pairs so far, in a match.
    pub(crate) fn pairs(&self) -> Option<Pentanomial> {
        (self.bots.len() == 2).then(|| self.now.pairs[0])
    }

    /// Whether all games are in, or the test has decided.
    pub(crate) fn is_complete(&self) -> bool {
        self.has_verdict || self.games() == self.schedule.shard_games()
    }

    /// The sequential test and the pairs that it judges. A shard has none, since it misses the
    /// pairs in between its own.
    fn sprt(&self) -> Option<(Sprt, Pentanomial)> {
        self.settings.sprt.filter(|_| self.schedule.shard.is_none()).zip(self.pairs())
    }

    pub(crate) fn add_round(&mut self, round: &[PlayedGame]) {
        let is_shown = self.games() + round.len() as u64 <= SHOWN_GAMES;
        let has_room = self.first_forfeits.len() < LISTED_FORFEITS;
        let shown = round.iter().filter(|game| is_shown || (has_room && game.forfeit().is_some()));
        self.plots.games.extend(shown.cloned());
        for (place, game) in round.iter().enumerate() {
            if self.games() < COMPARED_GAMES {
                let pairing = if self.now.pairs.is_empty() { 0 } else { place / 2 };
                self.distinct.insert((pairing, game.digest));
            }
            self.add_game(game);
        }
        for (pairs, games) in self.now.pairs.iter_mut().zip(round.chunks(2)) {
            let first = games[0].seats()[0];
            let half_points = |game: &PlayedGame| {
                game.winning_bot().map_or(1, |bot| 2 * usize::from(bot == first))
            };
            pairs.record(games.iter().map(half_points).sum());
        }
        self.has_verdict = self.sprt().is_some_and(|(test, pairs)| test.verdict(pairs).is_some());
        self.keep_history();
    }

    fn add_game(&mut self, game: &PlayedGame) {
        self.now.games += 1;
        self.digest.add_number(game.digest);
        self.plots.lengths[game.game().moves().len()] += 1;
        if let Some(winner) = game.winner() {
            self.now.wins[game.seats[winner.index()]] += 1;
            self.opener_wins += u64::from(winner == game.game().start().turn());
        }
        self.adjudicated += u64::from(game.is_adjudicated());
        for (player, &bot) in game.game().start().players().zip(game.seats()) {
            self.bots[bot].add_game(game.times[player.index()], game.choices_of(player));
        }
        for (bot, mv) in game.choices() {
            if let Move::Wall(wall) = mv {
                let direction = usize::from(wall.orientation() == Orientation::Vertical);
                self.bots[bot].walls += 1;
                let rank = usize::from(wall.rank());
                let file = usize::from(wall.file());
                self.plots.walls[direction][rank][file] += 1;
            }
        }
        if let Some(forfeit) = game.forfeit() {
            self.bots[forfeit.bot].forfeits += 1;
            if self.first_forfeits.len() < LISTED_FORFEITS {
                self.first_forfeits.push(forfeit.clone());
            }
        }
    }

    fn keep_history(&mut self) {
        if self.games().is_multiple_of(self.stride) {
            self.history.push(self.now.clone());
        }
        if self.history.len() == MAX_HISTORY {
            self.stride *= 2;
            self.history.retain(|standing| standing.games.is_multiple_of(self.stride));
        }
    }
}
