//! Mirror images, the opening tree, and whom the Expert counts on among four.

use quoridor_bot_api::{Bot, Limits, Random, Report};
use quoridor_engine::Expert;
use quoridor_rules::{Game, Image, Move, PlayerCount, Position, Setup, Size};

use crate::limits::choose;

#[test]
fn mirror_images_get_mirrored_reports_throughout_a_game() {
    for (size, lines) in [(9, 1), (9, 3), (5, 2)] {
        let (size, mut random) = (Size::new(size).unwrap(), Random::new(lines as u64));
        let start = Game::from(Setup::new(size, PlayerCount::Two));
        let (mut game, mut mirrored) = (start.clone(), start);
        let mut experts = [(); 2].map(|()| Expert::new().with_lines(lines));
        while game.position().winner().is_none() && game.moves().len() < 80 {
            let limits = Limits::new().with_nodes(500);
            let report = choose(&mut experts[0], &game, limits);
            let other = choose(&mut experts[1], &mirrored, limits);
            let is_symmetric = game.position().image() == Image::Symmetric;
            assert_eq!(report, if is_symmetric { other } else { other.mirrored(size) });

            let any = random.pick(game.position().legal_moves()).filter(|_| random.one_in(5));
            let mv = any.unwrap_or(report.best_move());
            game.play(mv).unwrap();
            mirrored.play(mv.mirrored(size)).unwrap();
        }
    }
}

#[test]
fn twins_are_listed_once() {
    for text in ["// e4 e6 / 10 10 / 1", "// e4 e7 / 0 0 / 1"] {
        let game = Game::new(text.parse().unwrap());
        let report = choose(&mut Expert::new().with_lines(8), &game, Limits::new().with_depth(4));
        let moves: Vec<_> =
            report.alternatives().iter().chain([&report]).map(Report::best_move).collect();
        let twins: Vec<_> = moves.iter().filter_map(|&mv| game.position().twin(mv)).collect();
        assert!(!twins.is_empty() && twins.iter().all(|twin| !moves.contains(twin)), "{moves:?}");
    }
}

#[test]
fn the_opening_tree_answers_only_if_it_is_wanted_and_has_searched_more() {
    let (start, mut expert) = (Game::default(), Expert::new().with_lines(2));
    let known = quoridor_openings::look_up(start.position()).unwrap();
    let limits = Limits::new().with_nodes(1000);
    assert_eq!(choose(&mut expert, &start, limits).nodes(), 1000);

    expert.set_option("Openings", "true").unwrap();
    let report = choose(&mut expert, &start, limits);
    assert_eq!(report, known.clone().with_alternatives(known.alternatives()[..1].to_vec()));
    let more = Limits::new().with_nodes(known.nodes() + 1).with_depth(3);
    assert_eq!(choose(&mut expert, &start, more).depth(), 3);
}

/// Running wins one game in four against three others who run. Eight random walls come first, as many
/// as a match has opening plies, since on an open board the order of the seats decides most races.
#[test]
fn among_three_who_only_run_it_wins_more_than_its_share() {
    let mut wins = 0;
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let mut game = Game::from(Setup::new(Size::STANDARD, PlayerCount::Four));
        let step = |position: &Position, random: &mut Random| {
            random.pick(position.shortest_steps()).map_or(Move::Pass, Move::Pawn)
        };
        while game.position().winner().is_none() {
            let position = game.position();
            let mv = match game.moves().len() {
                ..8 => random.pick(position.legal_walls()).unwrap().into(),
                ply if ply % 4 != seed as usize % 4 => step(position, &mut random),
                _ => choose(&mut Expert::new(), &game, Limits::new().with_nodes(5000)).best_move(),
            };
            game.play(mv).unwrap();
        }
        wins += u32::from(game.position().winner().unwrap().index() == seed as usize % 4);
    }
    // By chance alone, a share of 50 would pass 62 about once in 50 tries.
    assert!(wins > 62, "{wins}");
}
