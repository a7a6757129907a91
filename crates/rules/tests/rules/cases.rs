//! Single situations with known answers.

use quoridor_rules::{
    Diagram, Game, IllegalMove, Move, ParseError, Part, Player, PlayerCount, Position,
    PositionError, Setup, SetupError, Size, Square, Wall, perft,
};

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

fn wall(name: &str) -> Wall {
    name.parse().unwrap()
}

#[test]
fn jumps() {
    for (what, text, moves) in [
        ("straight", "// c3 c4 / 0 0 / 1", "{c2, b3, d3, c5}"),
        ("a wall behind", "c4 // c3 c4 / 0 0 / 1", "{c2, b3, d3, b4, d4}"),
        ("and one beside", "c4 / b4 / c3 c4 / 0 0 / 1", "{c2, b3, d3, d4}"),
        ("a wall between", "c3 // c3 c4 / 0 0 / 1", "{c2, b3, d3}"),
        ("the edge behind", "// b3 a3 / 0 0 / 1", "{a2, b2, c3, a4, b4}"),
        ("a pawn behind", "// c3 c4 c5 h8 / 0 0 0 0 / 1", "{c2, b3, d3, b4, d4}"),
        ("and a pawn beside", "// c3 c4 c5 d4 / 0 0 0 0 / 1", "{c2, b3, d3, b4}"),
    ] {
        assert_eq!(format!("{:?}", position(text).pawn_moves()), moves, "{what}");
    }
}

#[test]
fn refusals_say_why() {
    use IllegalMove::*;
    for (text, mv, reason) in [
        ("// e9 e5 / 1 1 / 2", "e4", GameOver),
        ("// c1 c5 / 1 1 / 1 / 5", "f1", OffBoard),
        ("// c1 c5 / 1 1 / 1 / 5", "e1h", OffBoard),
        ("// e1 e9 / 1 1 / 1", "e1", AlreadyThere),
        ("// e1 e2 / 1 1 / 1", "e2", Occupied(Player::Two)),
        ("// e1 e9 / 1 1 / 1", "e3", OutOfReach(square("e1"))),
        ("// e1 e9 / 1 1 / 1", "f2", OutOfReach(square("e1"))),
        ("d1 // e1 e9 / 1 1 / 1", "e2", Blocked(wall("d1h"))),
        ("/ d1 / e2 e9 / 1 1 / 1", "d2", Blocked(wall("d1v"))),
        ("e1 // e1 e2 / 1 1 / 1", "e3", Blocked(wall("e1h"))),
        ("e2 // e1 e2 / 1 1 / 1", "e3", Blocked(wall("e2h"))),
        ("e2 / d2 / e1 e2 / 1 1 / 1", "d2", Blocked(wall("d2v"))),
        ("// e1 e2 / 1 1 / 1", "d2", JumpIsOpen(square("e3"))),
        ("// e1 e9 / 0 1 / 1", "a1h", NoWallsLeft),
        ("c4 // e1 e9 / 1 1 / 1", "c4h", Overlaps(wall("c4h"))),
        ("c4 // e1 e9 / 1 1 / 1", "b4h", Overlaps(wall("c4h"))),
        ("/ c4 / e1 e9 / 1 1 / 1", "c5v", Overlaps(wall("c4v"))),
        ("c4 // e1 e9 / 1 1 / 1", "c4v", Crosses(wall("c4h"))),
        ("/ d8f8 / e1 e9 / 1 1 / 1", "e7h", ShutsIn(Player::Two)),
        ("c2c4 / b3 / c3 e9 / 1 1 / 2", "d3v", ShutsIn(Player::One)),
        ("// e1 e9 / 1 1 / 1", "pass", MustMove),
    ] {
        let mut position = position(text);
        let before = position;
        assert_eq!(position.play(mv.parse().unwrap()), Err(reason), "{text}: {mv}");
        assert_eq!(position, before);
    }
}

#[test]
fn there_is_a_move_until_the_game_is_over() {
    for (what, text, count) in [
        ("steps alone", "// b1 b3 / 0 0 / 1 / 3", 3),
        ("walls alone", "/ a1a3 / a1 a2 a3 c3 / 1 0 0 0 / 1 / 5", 24),
        ("a pass", "/ a1a3 / a1 a2 a3 c3 / 0 0 0 0 / 1 / 5", 1),
        ("a pawn is home", "// e9 e5 / 1 1 / 2", 0),
    ] {
        let moves = position(text).legal_moves();
        assert_eq!([moves.len(), moves.iter().len(), moves.iter().count()], [count; 3], "{what}");
        assert_eq!(moves.is_empty(), count == 0, "{what}");
        assert!((0..=count).filter_map(|n| moves.iter().nth(n)).eq(moves), "{what}");
        assert_eq!(moves.iter().nth(count), None, "{what}");
    }
}

#[test]
fn a_player_without_a_move_passes() {
    let mut position = position("/ a1a3 / a1 a2 a3 c3 / 0 0 0 0 / 1 / 5");
    assert_eq!(position.legal_moves().iter().collect::<Vec<_>>(), [Move::Pass]);
    position.play(Move::Pass).unwrap();
    assert_eq!(position.turn(), Player::Two);
}

#[test]
fn impossible_positions_say_why() {
    use PositionError::*;
    for (text, reason) in [
        ("", Fields),
        ("// e1 e9 / 10 10", Fields),
        ("// e1 e9 / 10 10 / 1 / 9 / 9", Fields),
        ("// e1 e9 / 10 10 / 1 / 4", Size("4".parse::<quoridor_rules::Size>().unwrap_err())),
        ("d4f // e1 e9 / 10 10 / 1", WallList),
        ("i4 // e1 e9 / 10 10 / 1", WallList),
        ("dé // e1 e9 / 10 10 / 1", WallList),
        ("// e1 j9 / 10 10 / 1", Pawn(ParseError::NoSuchSquare)),
        ("// e1 e9 a5 / 5 5 5 / 1", PawnCount),
        ("// e1 e9 / 10 10 / 1 / 7", PawnOffBoard(square("e9"))),
        ("// e5 e5 / 10 10 / 1", SharedSquare(square("e5"))),
        ("// e9 e1 / 10 10 / 1", TwoWinners(Player::One, Player::Two)),
        ("// e1 e9 / 10 / 1", WallsLeft),
        ("// e1 e9 / 10 10 10 / 1", WallsLeft),
        ("// e1 e9 / 21 10 / 1", WallsLeft),
        ("// e1 e9 / +1 10 / 1", WallsLeft),
        ("// e1 e9 / 10 10 / 3", Turn(PlayerCount::Two)),
        ("// e1 e9 / 10 10 / 01", Turn(PlayerCount::Two)),
        ("// e1 e9 / 10 00 / 1", WallsLeft),
    ] {
        assert_eq!(text.parse::<Position>(), Err(reason), "{text}");
    }
    for (text, name, reason) in [
        ("d4e4 // e1 e9 / 9 9 / 1", "e4h", IllegalMove::Overlaps(wall("d4h"))),
        ("d4 / d4 / e1 e9 / 9 9 / 1", "d4v", IllegalMove::Crosses(wall("d4h"))),
        ("a1 / b1 / a1 e9 / 9 9 / 1", "b1v", IllegalMove::ShutsIn(Player::One)),
        ("c1 // b1 b3 / 1 1 / 1 / 3", "c1h", IllegalMove::OffBoard),
    ] {
        assert_eq!(text.parse::<Position>(), Err(Wall(wall(name), reason)), "{text}");
    }
}

#[test]
fn walls_are_read_in_any_order_and_written_by_rank() {
    let text = position("e7f4d4/a8a2/e4   e6/7 8/2/9").to_string();
    assert_eq!(text, "d4f4e7 / a2a8 / e4 e6 / 7 8 / 2");
}

#[test]
fn moves_are_read_strictly() {
    use ParseError::*;
    let cases = [("", Shape), ("E2", Shape), (" e2", Shape), ("e3x", Shape), ("é", Shape)];
    for (text, reason) in cases.into_iter().chain([("e0", NoSuchSquare), ("e9h", NoSuchWall)]) {
        assert_eq!(text.parse::<Move>(), Err(reason), "{text}");
    }
}

#[test]
fn players_are_numbered_from_one() {
    for (player, number) in Player::ALL.into_iter().zip(1..) {
        assert_eq!(Player::from_number(number), Some(player));
        assert_eq!(player.to_string(), format!("player {number}"));
    }
    assert_eq!([0, 5].map(Player::from_number), [None; 2]);

    for count in [PlayerCount::Two, PlayerCount::Four] {
        assert_eq!(count.to_string().parse(), Ok(count));
    }
    for text in ["", "0", "3", "two"] {
        assert_eq!(text.parse::<PlayerCount>(), Err(SetupError::PlayerCount), "{text}");
    }
}

#[test]
fn the_leading_opponent_is_nearest_home_or_else_moves_sooner() {
    use Player::*;
    for (text, player, leader) in [
        ("// e8 e9 / 1 1 / 1", One, Two),
        ("// e8 a5 e9 g5 / 1 1 1 1 / 1", One, Four),
        ("// e8 a5 e9 g5 / 1 1 1 1 / 1", Two, One),
        ("// e1 a5 e9 i5 / 1 1 1 1 / 1", One, Two),
        ("// e1 a5 e9 i5 / 1 1 1 1 / 3", One, Three),
    ] {
        assert_eq!(position(text).leading_opponent(player), leader, "{text}: {player}");
    }
}

#[test]
fn a_diagram_says_what_each_piece_shows() {
    let diagram = Diagram::new(&position("a1 / a2 / b1 b3 / 1 1 / 1 / 3"));
    let drawn =
        ["3  . | 2   .", "     |", "2  . | .   .", "  -------", "1  .   1   .", "   a   b   c"];
    assert_eq!(diagram.to_string().lines().collect::<Vec<_>>(), drawn);

    let pieces = diagram.lines().concat();
    for (part, text) in [
        (Part::Label, "321 a  b  c "),
        (Part::Pawn(Player::Two), " 2 "),
        (Part::Square(square("c2")), " . "),
        (Part::Wall(wall("a1h")), "-------"),
        (Part::Wall(wall("a2v")), "|||"),
    ] {
        let shown = pieces.iter().filter(|piece| piece.0 == part).map(|piece| piece.1);
        assert_eq!(shown.collect::<String>(), text, "{part:?}");
    }
}

#[test]
fn setups() {
    let walls = |players| {
        Size::ALL.iter().map(|&size| Setup::new(size, players).walls()).collect::<Vec<_>>()
    };
    assert_eq!(walls(PlayerCount::Two), [2, 5, 8, 10]);
    assert_eq!(walls(PlayerCount::Four), [1, 2, 4, 5]);
    let counts = ["2", "4", "+2", "04"].map(|text| text.parse().ok());
    assert_eq!(counts, [Some(PlayerCount::Two), Some(PlayerCount::Four), None, None]);

    let standard = Setup::STANDARD;
    assert_eq!(standard.with_walls(21), Err(SetupError::TooManyWalls));
    assert_eq!(standard.with_first(Player::Three), Err(SetupError::NoSuchPlayer(Player::Three)));
    assert!(standard.with_first(Player::Two).unwrap().is_standard());
    assert!(!standard.with_walls(9).unwrap().is_standard());
    assert_eq!(position("// e2 e9 / 10 10 / 2").setup(), None);
}

#[test]
fn perft_from_the_start() {
    let counts = [0, 1, 2, 3].map(|depth| perft(&Position::default(), depth));
    assert_eq!(counts, [1, 131, 16_677, 2_062_264]);
    assert_eq!(perft(&position("// e9 e5 / 1 1 / 2"), 1), 0);
}

#[test]
fn a_game_knows_its_past() {
    let setup = Setup::new(Size::STANDARD, PlayerCount::Four).with_first(Player::Four).unwrap();
    let mut game = Game::from(setup);
    assert_eq!((game.last_move(), game.last_wall()), (None, None));
    for mv in ["h5", "a1h", "b5"] {
        game.play(mv.parse().unwrap()).unwrap();
    }
    assert!(game.play(Move::Pass).is_err());
    assert_eq!(game.last_move(), Some((Player::Two, square("b5").into())));
    assert_eq!(game.last_wall(), Some((Player::One, wall("a1h"))));
    assert!(game.positions().eq((0..4).map(|plies| *game.truncated(plies).position())));
    assert_eq!(game.truncated(99), game);
    assert_eq!(
        [0, 5, usize::MAX].map(|plies| game.mover(plies)),
        [Player::Four, Player::One, Player::Three]
    );
}

#[cfg(feature = "serde")]
#[test]
fn serde_goes_through_the_rules() {
    let json = r#"{"start":" /  / e1 e9 / 10 10 / 1","moves":["e2","e2h"]}"#;
    let game: Game = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&game).unwrap(), json);

    let error = serde_json::from_str::<Game>(&json.replace("e2h", "e5")).unwrap_err();
    assert!(error.to_string().starts_with("ply 2, e5: "), "{error}");
}

#[test]
fn a_setup_from_numbers_names_the_one_that_is_wrong() {
    let small = Setup::from_numbers(5, 4, Some(1), 3).unwrap();
    assert_eq!(Position::start(small).to_string(), " /  / c1 a3 c5 e3 / 1 1 1 1 / 3 / 5");
    assert_eq!(Setup::from_numbers(9, 2, None, 1), Ok(Setup::STANDARD));
    for (size, players, walls, first, cause) in [
        (265, 2, 0, 1, "squares a side"),
        (9, -2, 0, 1, "2 or 4 players"),
        (9, 2, 256, 1, "0 to 20 walls"),
        (9, 2, 0, 0, "numbered from 1"),
        (9, 2, 0, 3, "no player 3"),
    ] {
        let error = Setup::from_numbers(size, players, Some(walls), first).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
