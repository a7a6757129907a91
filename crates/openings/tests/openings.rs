//! The committed tree, and how a tree grows.

use quoridor_bot_api::Report;
use quoridor_openings::growing::Grower;
use quoridor_openings::look_up;
use quoridor_rules::{Game, Move, Player, Position, Setup, Size};

fn game(moves: &str) -> Game {
    let mut game = Game::default();
    moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    game
}

fn lines(report: &Report) -> impl Iterator<Item = &Report> {
    std::iter::once(report).chain(report.alternatives())
}

#[test]
fn the_tree_is_large_deep_and_small() {
    assert!(quoridor_openings::positions() >= 10_000);
    assert!(include_bytes!("../tree.bin").len() < 200_000);
    for moves in ["", "e2 e8 e3 e7 e4 e6", "c6h e8 f6h", "e2 e8 e3 e7 e4 e6 d1v"] {
        let game = game(moves);
        let line = look_up(game.position()).unwrap().line().count();
        assert!(game.moves().len() + line >= 16, "{moves}: {line}");
    }
}

#[test]
fn each_score_is_that_of_the_best_reply_and_each_line_is_legal() {
    let mut position = Position::default();
    while let Some(report) = look_up(&position) {
        assert!(lines(&report).is_sorted_by(|a, b| a.score() >= b.score()));
        for line in lines(&report) {
            let reply = look_up(&position.after(line.best_move()));
            assert!(reply.is_none_or(|reply| reply.score() == line.score().map(|score| -score)));
            let mut end = position;
            line.line().for_each(|mv| end.play(mv).unwrap());
        }
        position.play(report.best_move()).unwrap();
    }
}

#[test]
fn it_is_the_same_for_any_order_either_side_and_either_opener() {
    let position = *game("e2 e8 e3 e7 e4 e6 d1v").position();
    let report = look_up(&position).unwrap();
    let moves = |report: Report| -> Vec<(Move, _)> {
        lines(&report).map(|line| (line.best_move(), line.score())).collect()
    };
    assert_eq!(look_up(game("d1v e8 e2 e7 e3 e6 e4").position()), Some(report.clone()));
    let mirrored = look_up(&position.mirrored().unwrap()).unwrap();
    assert_eq!(moves(mirrored.mirrored(Size::STANDARD)), moves(report.clone()));
    let flipped = look_up(&position.flipped().unwrap()).unwrap();
    assert_eq!(moves(flipped.flipped(Size::STANDARD)), moves(report));

    let second_opens = Position::start(Setup::STANDARD.with_first(Player::Two).unwrap());
    assert_eq!(
        look_up(&second_opens).unwrap().score(),
        look_up(&Position::default()).unwrap().score()
    );
    for outside in ["a1 / / a2 i8 / 9 10 / 1", "// d1 d7 / 8 8 / 1 / 7", "// e1 e9 / 9 9 / 1"] {
        assert_eq!(look_up(&outside.parse().unwrap()), None);
    }
}

#[test]
fn a_tree_grows_the_same_whether_or_not_it_is_interrupted() {
    let registry = quoridor_bots::registry();
    let open = |bytes: &[u8]| Grower::new(bytes, &registry, "medium", [game("a1h a8h")]);
    let grow = |is_interrupted: bool| {
        let mut grower = open(&[]).unwrap();
        while let searches @ [_, ..] = &grower.searches(24, 4).unwrap()[..] {
            let run = searches.iter().map(|it| it.clone().run(&registry, "expert").unwrap());
            grower.add(run);
            if is_interrupted {
                grower = open(&grower.to_bytes()).unwrap();
            }
        }
        assert_eq!(grower.positions(), 24);
        grower.to_bytes()
    };
    let bytes = grow(false);
    assert_eq!(bytes, grow(true));
    assert!(
        open(&bytes[..bytes.len() - 1]).is_none() && open(&[bytes, vec![0]].concat()).is_none()
    );
}
