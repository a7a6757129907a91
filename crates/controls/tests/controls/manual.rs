//! The figures show what their captions say.

use quoridor_controls::{Block, Figure, guide, rules};
use quoridor_rules::{IllegalMove, Move, Player, PlayerCount, Setup, Size};

fn figures() -> Vec<Figure> {
    let blocks = rules().into_iter().chain(guide()).flat_map(|section| section.blocks);
    blocks.filter_map(|block| if let Block::Figure(f) = block { Some(f) } else { None }).collect()
}

fn figure(words: &str) -> Figure {
    figures().into_iter().find(|figure| figure.caption.contains(words)).unwrap()
}

#[test]
fn marks_are_walls_on_the_board_legal_steps_or_a_shortest_route() {
    assert!(figures().len() >= 8);
    for Figure { position, marks, caption, .. } in figures() {
        for mark in marks {
            let sound = match mark {
                Move::Wall(wall) => position.walls().contains(wall),
                Move::Pawn(square) if caption.contains("steps to go") => {
                    position.route(Player::One).squares().contains(square)
                }
                _ => position.check(mark).is_ok(),
            };
            assert!(sound, "{mark} in: {caption}");
        }
    }
}

#[test]
fn captions_count_correctly() {
    let counted = figure("has 4 steps to go. Orange has 2").position;
    assert_eq!([Player::One, Player::Two].map(|player| counted.steps_to_go(player)), [4, 2]);
    assert_eq!(figure("from 3 steps to 5").position.steps_to_go(Player::Two), 5);
    let safe = figure("may not play a4h").position;
    assert_eq!(safe.check("a4h".parse().unwrap()), Err(IllegalMove::ShutsIn(Player::One)));
}

#[test]
fn the_rules_give_each_boards_walls() {
    let text = format!("{:?}", rules());
    for players in [PlayerCount::Two, PlayerCount::Four] {
        let [a, b, c, d] = [9, 7, 5, 3].map(|n| Setup::new(Size::new(n).unwrap(), players).walls());
        assert!(text.contains(&format!("with {a}, {b}, {c} and {d}")), "{players}");
    }
}
