//! Snapshots of named positions and of seeded games, in `fixtures/snapshots`.
//! `cargo xtask snapshots --bless` rewrites them.

use std::fmt::Write;

use quoridor_bot_api::{Context, Random, Registry};
use quoridor_rules::{Diagram, Game, Move, PlayerCount, Position, Setup, Size};
use quoridor_sim::{Settings, Simulation};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Every level, with a small limit if it needs one.
const BOTS: &[&str] = &["easy", "medium", "hard", "expert:nodes=2000"];

fn assert_snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../../../fixtures/snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

/// Moves in the order of their names, so that the order of generation does not show.
fn sorted(moves: impl Iterator<Item = Move>) -> Vec<String> {
    let mut names: Vec<_> = moves.map(|mv| mv.to_string()).collect();
    names.sort();
    names
}

#[test]
fn every_level_is_covered() {
    let names: Vec<_> = BOTS.iter().filter_map(|bot| bot.split(':').next()).collect();
    assert_eq!(names, quoridor_bots::LEVELS);
}

#[test]
fn positions() -> Outcome {
    let lines = include_str!("../../../fixtures/positions.txt").lines();
    for line in lines.filter(|line| !line.starts_with('#')) {
        let (name, position) = line.split_once(':').ok_or(line)?;
        let game = Game::new(position.parse().map_err(|why| format!("{name}: {why}"))?);
        let mut text = String::new();
        describe(&mut text, game.position())?;
        writeln!(text, "\nchoices with seeds 1 to 5")?;
        for bot in BOTS {
            write!(text, "  {bot}:")?;
            for seed in 1..=5 {
                let mut bot = quoridor_bots::registry().create(bot)?;
                let report = bot.choose(&mut Context::new(&game, &mut Random::new(seed)))?;
                write!(text, " {}", report.best_move())?;
            }
            writeln!(text)?;
        }
        assert_snapshot(&format!("position-{name}"), &text);
    }
    Ok(())
}

fn describe(text: &mut String, position: &Position) -> std::fmt::Result {
    let moves = position.legal_moves();
    let steps: Vec<_> = position.players().map(|player| position.steps_to_go(player)).collect();
    writeln!(text, "position: {position}\n\n{}", Diagram::new(position))?;
    writeln!(text, "steps to go: {steps:?}")?;
    writeln!(text, "pawn moves: {}", sorted(moves.pawn_moves().iter().map(Move::Pawn)).join(" "))?;
    writeln!(text, "walls: {}", moves.walls().len())?;
    let walls = sorted(moves.walls().iter().map(Move::Wall));
    let mut files = walls.chunk_by(|one, other| one[..1] == other[..1]);
    files.try_for_each(|file| writeln!(text, "  {}", file.join(" ")))
}

#[test]
fn games() -> Outcome {
    let neighbours = BOTS.windows(2).map(|bots| (bots, Setup::STANDARD));
    let others = [
        (&["hard", "hard"][..], Setup::new(Size::new(5)?, PlayerCount::Two)),
        (&["hard", "medium", "easy", "random"], Setup::new(Size::STANDARD, PlayerCount::Four)),
    ];
    let registry = quoridor_bots::registry();
    for (bots, setup) in neighbours.chain(others) {
        let run = Simulation::of(&registry, Settings::new(bots.to_vec(), setup));
        let run = run.with_settings(|it| it.opening_plies = 0);
        let played = run.replay(1)?.ok_or("stopped")?;
        let (game, mut text) = (played.game(), String::new());
        for (number, lap) in (1..).zip(game.moves().chunks(bots.len())) {
            let moves: Vec<_> = lap.iter().map(|mv| format!("{mv:<3}")).collect();
            writeln!(text, "{number:>2}. {}", moves.join(" ").trim_end())?;
        }
        writeln!(text, "\n{}", Diagram::new(game.position()))?;
        writeln!(text, "winner: {}", played.winner().map_or("none", |it| bots[it.index()]))?;
        let names: Vec<_> = bots.iter().filter_map(|bot| bot.split(':').next()).collect();
        assert_snapshot(&format!("game-{}", names.join("-")), &text);
    }
    Ok(())
}

/// The baselines of the gate rest on these opponents. If this snapshot changes, so must they, or
/// else only the draws or the order of moves did.
#[test]
fn yardsticks() -> Outcome {
    let mut registry = Registry::new();
    quoridor_sim::register_yardsticks(&mut registry);
    let report = Simulation::new(&registry, registry.names()).with_games(120).run()?;
    let (bots, wins, plies, digest) = (report.bots, report.wins, report.plies, report.digest);
    assert_snapshot(
        "yardsticks",
        &format!("{bots:?}\nwins: {wins:?}\nplies: {plies}\ndigest: {digest}"),
    );
    Ok(())
}
