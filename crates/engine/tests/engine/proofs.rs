//! What the Expert claims to have proved is true.

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use quoridor_bot_api::{Bot, Context, Limits, Proven, Random, Report};
use quoridor_engine::Expert;
use quoridor_rules::{Game, Move, PlayerCount, Position, Race, RaceOutcome, Setup, Size};

fn expert(nodes: u64) -> Expert {
    Expert::new().with_limits(Limits::new().with_nodes(nodes)).with_hash(1)
}

fn choose(expert: &mut Expert, game: &Game) -> Report {
    expert.choose(&mut Context::new(game, &mut Random::new(game.moves().len() as u64))).unwrap()
}

fn analyse(position: Position, nodes: u64) -> Report {
    choose(&mut expert(nodes), &Game::new(position))
}

fn start(size: u8, walls: u8) -> Position {
    Position::start(
        Setup::new(Size::new(size).unwrap(), PlayerCount::Two).with_walls(walls).unwrap(),
    )
}

/// The exact result of every position that can follow from a start.
struct Solution {
    /// The plies to the end with best play: odd if the mover wins. A draw has no entry.
    plies: HashMap<Position, i32>,
    /// The unfinished positions, in the order in which they were reached.
    open: Vec<Position>,
}

impl Solution {
    /// Works backwards from the finished games.
    fn of(start: Position) -> Self {
        let mut parents: HashMap<_, Vec<_>> = HashMap::from([(start, Vec::new())]);
        let (mut open, mut solved) = (vec![start], VecDeque::new());
        let mut moves_left = HashMap::new();
        let mut next = 0;
        while let Some(&position) = open.get(next) {
            moves_left.insert(position, position.legal_moves().len());
            for child in position.legal_moves().iter().map(|mv| position.after(mv)) {
                let parents = parents.entry(child).or_insert_with(|| {
                    if child.winner().is_some() {
                        solved.push_back(child);
                    } else {
                        open.push(child);
                    }
                    Vec::new()
                });
                parents.push(position);
            }
            next += 1;
        }
        let mut plies: HashMap<_, _> = solved.iter().map(|&finished| (finished, 0)).collect();
        while let Some(child) = solved.pop_front() {
            let length = plies[&child];
            for parent in &parents[&child] {
                let left = moves_left.get_mut(parent).unwrap();
                *left -= 1;
                if (length % 2 == 0 || *left == 0) && !plies.contains_key(parent) {
                    plies.insert(*parent, length + 1);
                    solved.push_back(*parent);
                }
            }
        }
        Self { plies, open }
    }

    fn result(&self, position: &Position) -> Proven {
        match self.plies.get(position) {
            Some(plies) if plies % 2 == 1 => Proven::Win,
            Some(_) => Proven::Loss,
            None => Proven::Draw,
        }
    }
}

/// Two small boards, each with the spacing of the positions that are tested on it.
static SOLVED: LazyLock<[(Solution, usize); 2]> =
    LazyLock::new(|| [(Solution::of(start(3, 2)), 3), (Solution::of(start(5, 1)), 499)]);

/// The plies within which the report says that the game ends.
fn announced_plies(report: &Report) -> i32 {
    30_000 - report.score().unwrap().abs()
}

#[test]
fn no_proof_is_false_however_short_the_search() {
    for (solution, spacing) in &*SOLVED {
        let mut proofs = 0;
        let positions = solution.open.iter().step_by(*spacing);
        for (position, nodes) in positions.zip([5, 40, 300, 3000].into_iter().cycle()) {
            let mut expert = expert(nodes).with_lines(1 + nodes as usize % 7 % 3);
            let report = choose(&mut expert, &Game::new(*position));
            for line in std::iter::once(&report).chain(report.alternatives()) {
                let Some(proven) = line.proven() else { continue };
                let after = position.after(line.best_move());
                let opposite = match solution.result(&after) {
                    Proven::Win => Proven::Loss,
                    Proven::Loss => Proven::Win,
                    draw => draw,
                };
                assert_eq!(proven, opposite, "{position} with {nodes} nodes");
                assert!(proven == Proven::Draw || announced_plies(line) > solution.plies[&after]);
            }
            if let Some(proven) = report.proven() {
                assert_eq!(proven, solution.result(position), "{position} with {nodes} nodes");
                proofs += 1;
            }
        }
        assert!(proofs > 100, "only {proofs} proofs");
    }
}

/// Plays a won game to its end, and checks that each move announces a quicker win than the last.
/// After the first move the Expert has one node, and before every other it loses its table.
fn finish(mut game: Game, mut defend: impl FnMut(&Position) -> Move) {
    let (mut expert, mut due) = (expert(3_000_000), i32::MAX);
    for turn in 0.. {
        let position = *game.position();
        let report = choose(&mut expert, &game);
        assert_eq!(report.proven(), Some(Proven::Win), "{position}");
        assert!(announced_plies(&report) <= due, "{position}: {report:?} is later than {due}");
        due = announced_plies(&report) - 2;
        game.play(report.best_move()).unwrap();
        if game.position().winner().is_some() {
            return;
        }
        game.play(defend(game.position())).unwrap();
        expert.set_option("Nodes", "1").unwrap();
        expert.set_option("Hash", ["1", "2"][turn / 2 % 2]).unwrap();
    }
}

#[test]
fn every_won_game_is_won_in_the_plies_announced() {
    let random = &mut Random::new(1);
    for (solution, spacing) in &*SOLVED {
        let won = solution.open.iter().filter(|it| solution.result(it) == Proven::Win);
        for &position in won.step_by(2 * spacing) {
            finish(Game::new(position), |position| {
                let moves = position.legal_moves();
                let longest = moves.iter().max_by_key(|&mv| solution.plies[&position.after(mv)]);
                if random.one_in(4) { random.pick(moves) } else { longest }.unwrap()
            });
        }
    }
}

#[test]
fn a_win_is_finished_against_a_pawn_that_shuffles() {
    let position = "b1d1e3g3b4d4e6h6e8g8 / a2c2d2a4f4f6d7h7a8 / i3 d4 / 1 0 / 2".parse().unwrap();
    let steps = "i2 h2 g2 f2 f3 e3 f3 f2 f1 f2 f3 g3".split(' ').map(|mv| mv.parse().unwrap());
    let mut steps = steps.collect::<VecDeque<Move>>();
    finish(Game::new(position), |position| {
        let step = steps.pop_front().filter(|&mv| position.check(mv).is_ok());
        step.or(position.legal_moves().iter().next()).unwrap()
    });
}

#[test]
fn a_proof_does_not_depend_on_how_the_position_arose() {
    let [direct, roundabout] = ["c2", "c2 c4 c1 c5 c2"].map(|moves| {
        let mut game = Game::new(start(5, 1));
        moves.split(' ').for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
        let report = choose(&mut expert(100_000), &game);
        (report.proven(), report.score())
    });
    assert_eq!(direct, (Some(Proven::Win), Some(30_000 - 11)));
    assert_eq!(roundabout, direct);
}

#[test]
fn threads_prove_what_one_proves() {
    let mut expert = expert(20_000_000).with_threads(3);
    assert!(!expert.is_repeatable());
    assert_eq!(choose(&mut expert, &Game::new(start(5, 2))).proven(), Some(Proven::Loss));
}

/// The results are from Grant Slatton's "Solving Quoridor".
#[test]
fn the_second_player_wins_the_small_boards() {
    for (size, walls) in [(3, 0), (3, 1), (3, 2), (3, 20), (5, 0), (5, 1), (5, 2)] {
        let proven = analyse(start(size, walls), 20_000_000).proven();
        assert_eq!(proven, Some(Proven::Loss), "{size}×{size} with {walls} walls");
    }
}

#[test]
fn a_race_is_played_perfectly_under_any_limit() {
    let mut position: Position = "c3e3g6 / d5 / e4 e7 / 0 0 / 1".parse().unwrap();
    let race = Race::solve(position.grid());
    let Some(RaceOutcome::Win { plies } | RaceOutcome::Loss { plies }) = race.outcome(&position)
    else {
        panic!("the race has a winner");
    };
    for left in (1..=plies).rev() {
        let report = analyse(position, 1);
        assert_eq!(report.line().count(), usize::from(left));
        assert_eq!(report.proven(), Some(if left % 2 == 1 { Proven::Win } else { Proven::Loss }));
        position.play(report.best_move()).unwrap();
    }
    assert!(position.winner().is_some());
}

#[test]
fn a_lost_pawn_still_runs() {
    let report = analyse("// a6 i8 / 0 0 / 2".parse().unwrap(), 1);
    assert_eq!(format!("{:?}", report.line().collect::<Vec<_>>()), "[i7, a7, i6, a8, i5, a9]");
}
