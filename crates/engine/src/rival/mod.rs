//! An opponent of a chosen strength, which errs as people do.

mod plausible;
pub(crate) mod skill;

use std::ops::RangeInclusive;

use quoridor_bot_api::{Bot, BotError, Context, Limits, OptionError, OptionSpec, Proven, Report};
use quoridor_rules::{Move, PlayerCount, Setup};

use self::skill::Skill;
use crate::budget::Budget;
use crate::expert::CALIBRATION;
use crate::score::{self, MAX_ESTIMATE};
use crate::search::{Wanted, winning_step};
use crate::{Expert, four};

/// Hard's strength, on which the scale is anchored.
const DEFAULT_ELO: u32 = 1200;

/// The most moves that it chooses among.
const CANDIDATES: usize = 5;

/// The first iteration of a search looks at every move, and must not be cut off.
const FIRST_ITERATION_NODES: u64 = 600;

/// In so many of the first plies, a surprise is any move that scores within this of the best.
/// The margin is set in reported scores, so that it means the same with any weights.
const SURPRISE_PLIES: usize = 8;
const SURPRISE_MARGIN: i32 = 330 * 100 / CALIBRATION;

/// In so many of the first plies, it may notice that the opponent has placed this many more walls.
const ALERT_PLIES: usize = 24;
const ALERT_WALLS: u8 = 2;

/// It then thinks harder than usual: its search is of at least this many nodes.
const ALERT_NODES: u64 = 400;

/// The engine at a chosen strength, as a [`Bot`] with the option `elo`.
///
/// The weaker it is, the less far it looks, the more often it takes a second-best move, and the more
/// often it moves without looking for threats at all. It does not place a wall without a purpose or
/// step to and fro, it nearly always stops a pawn that is a step from home, and it takes a win that
/// it has seen. It remembers nothing between moves.
///
/// The scale is measured on the standard game for two, with Hard at 1,200.
///
/// ```
/// use quoridor_bot_api::{Bot, Context, Random};
/// use quoridor_engine::Rival;
/// use quoridor_rules::Game;
///
/// let game = Game::default();
/// let report = Rival::new(800).choose(&mut Context::new(&game, &mut Random::new(0)))?;
/// assert!(game.position().check(report.best_move()).is_ok());
/// # Ok::<(), quoridor_bot_api::BotError>(())
/// ```
#[derive(Debug)]
pub struct Rival {
    elo: u32,
    pub(crate) skill: Skill,
    engine: Expert,
}

impl Rival {
    /// The strengths at which it can play.
    pub const ELO: RangeInclusive<u32> = 400..=2400;

    /// A rival of that strength, brought within [`ELO`](Self::ELO).
    pub fn new(elo: u32) -> Self {
        let elo = elo.clamp(*Self::ELO.start(), *Self::ELO.end());
        let mut engine = Expert::new().with_hash(1);
        engine.settings.searches_per_game = 1;
        Self { elo, skill: Skill::of_elo(elo), engine }
    }

    /// The moves within `margin` of the best, the best first.
    fn good_lines(
        &mut self,
        context: &mut Context<'_>,
        nodes: u64,
        margin: i32,
    ) -> Result<Vec<Report>, BotError> {
        let budget = budget(context, nodes);
        self.engine.new_game(0)?;
        self.engine.search(context, budget, Wanted::good_moves(CANDIDATES, margin))
    }

    /// Any playable move, so that a strong rival does not open every game alike.
    fn surprise(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let lines = self.good_lines(context, self.skill.nodes, SURPRISE_MARGIN)?;
        context.random().pick(lines).ok_or(BotError::GameOver)
    }

    /// Searches, and chooses among the good moves by scores that it misjudges a little. When it is
    /// alert, it trusts the best of them even if its purpose is not plain.
    fn think(&mut self, context: &mut Context<'_>, is_alert: bool) -> Result<Report, BotError> {
        let (game, error) = (context.game(), self.skill.error);
        let nodes = if is_alert { self.skill.nodes.max(ALERT_NODES) } else { self.skill.nodes };
        let mut lines = self.good_lines(context, nodes, error)?;
        if lines[0].proven() == Some(Proven::Win) || game.position().is_race() {
            return Ok(lines.swap_remove(0));
        }

        let estimate = |line: &Report| line.score().unwrap_or(0).max(-MAX_ESTIMATE);
        // Without a better idea it steps towards home, which the search may not have listed.
        let mut best = Report::new(plausible::step(game, context.random()));
        let mut best_value = estimate(&lines[0]) - error - 1;
        let trusted = Some(lines[0].best_move()).filter(|_| is_alert);
        for line in lines.into_iter().filter(|line| !plausible::is_shuffle(game, line.best_move()))
        {
            let mut value = estimate(&line) + context.random().below(error as usize + 1) as i32;
            let mv = line.best_move();
            if Some(mv) != trusted && !plausible::has_plain_purpose(game.position(), mv) {
                value -= self.skill.distrust;
            }
            if value > best_value {
                best = line;
                best_value = value;
            }
        }
        Ok(best)
    }
}

/// A search that begins no deeper iteration after that many nodes.
fn budget(context: &Context<'_>, nodes: u64) -> Budget {
    let own = Limits::new().with_nodes(3 * nodes + FIRST_ITERATION_NODES);
    Budget::new(&[own, context.limits()]).with_soft_nodes(nodes)
}

impl Bot for Rival {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let (game, position) = (context.game(), context.position());
        if position.winner().is_some() {
            return Err(BotError::GameOver);
        }
        if let Some(home) = winning_step(position) {
            return Ok(score::win_in_one(home));
        }
        if let Some(step) = plausible::winning_run(position) {
            return Ok(Report::new(Move::Pawn(step)).with_proven(Some(Proven::Win)));
        }
        let (skill, plies) = (self.skill, game.moves().len());
        let mut happens = |per_thousand: u32| context.random().below(1000) < per_thousand as usize;
        // A person stops to think when the opponent begins to build.
        let [own, other] = [position.turn(), position.leading_opponent(position.turn())]
            .map(|player| position.walls_left(player));
        let is_alert =
            plies < ALERT_PLIES && own >= other + ALERT_WALLS && happens(skill.alertness);
        let is_hasty = !is_alert && happens(skill.haste);
        let is_opening =
            plies < SURPRISE_PLIES && game.start().setup().is_some_and(Setup::is_standard);
        let is_surprising = is_opening && happens(skill.surprises);
        if is_hasty && !position.pawn_moves().is_empty() {
            return Ok(Report::new(plausible::hasty_move(game, skill, context.random())));
        }
        if position.player_count() == PlayerCount::Four {
            let budget = budget(context, self.skill.nodes);
            return Ok(four::search(context, budget, 1));
        }
        if is_surprising { self.surprise(context) } else { self.think(context, is_alert) }
    }

    fn options(&self) -> Vec<OptionSpec> {
        let range = i64::from(*Self::ELO.start())..=i64::from(*Self::ELO.end());
        let elo = OptionSpec::integer("Elo", self.elo.into(), range);
        vec![elo.with_description("Its strength, where Hard has 1200")]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        *self = Self::new(OptionSpec::find(&self.options(), name)?.parse(value)?);
        Ok(())
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

impl Default for Rival {
    /// A rival as strong as Hard.
    fn default() -> Self {
        Self::new(DEFAULT_ELO)
    }
}
