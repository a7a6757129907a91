//! The numbers that trained models depend on, and stepping games by them.

use std::num::NonZeroU32;

use quoridor_bot_api::Random;
use quoridor_learning::{Batch, Encoding, Error};
use quoridor_rules::{Player, PlayerCount, Position, Setup, Size};

fn encoding_of(position: &Position) -> Encoding {
    Encoding::new(position.size(), position.player_count())
}

/// These numbers are promised, and never change.
#[test]
fn actions_keep_their_numbers() {
    for (position, actions) in [
        ("// e5 a9 / 9 9 / 1", "0 e6, 1 f5, 2 e4, 3 d5, 12 a1h, 13 b1h, 20 a2h, 76 a1v, 139 h8v"),
        ("// a1 e5 / 9 9 / 2", "0 e4, 1 d5, 2 e6, 3 f5, 12 h8h, 13 g8h, 20 h7h, 76 h8v"),
        ("// e5 e6 f5 e4 / 1 1 1 1 / 1", "4 e7, 5 g5, 6 e3"),
        ("// e5 d5 / 1 1 / 1", "7 c5"),
        ("e6 // e5 e6 / 1 1 / 1", "8 f6, 11 d6"),
        ("e3 // e5 e4 / 1 1 / 1", "9 f4, 10 d4"),
        ("// c1 b3 c5 e3 / 1 1 1 1 / 2 / 5", "0 c3, 1 b2, 12 a4v, 13 a3v, 16 b4v, 28 a4h"),
        ("// c1 a3 c5 d3 / 1 1 1 1 / 4 / 5", "0 c3, 1 d4, 12 d1v, 13 d2v, 16 c1v, 28 d1h"),
    ] {
        let position: Position = position.parse().unwrap();
        let encoding = encoding_of(&position);
        for (action, mv) in actions.split(", ").filter_map(|pair| pair.split_once(' ')) {
            let (action, mv) = (action.parse().unwrap(), mv.parse().unwrap());
            assert_eq!(encoding.move_of(&position, action), Ok(mv), "{position}");
            assert_eq!(encoding.action_of(&position, mv), Ok(action), "{position}");
        }
    }
}

#[test]
fn a_pawn_that_cannot_move_passes_with_the_last_action() {
    let position: Position = " / a1 / a1 a2 a3 e3 / 0 0 0 0 / 1 / 5".parse().unwrap();
    let mask = encoding_of(&position).mask(&position).unwrap();
    assert_eq!(mask.iter().position(|&is_legal| is_legal), Some(mask.len() - 1));
}

/// These planes are promised, and never change.
#[test]
fn observations_keep_their_planes() {
    let position: Position = "a1 / a2 / c1 b3 / 1 2 / 2 / 3".parse().unwrap();
    let encoding = encoding_of(&position).with_distances(true);
    let tenths = |viewer| -> Vec<_> {
        let cells = encoding.observation(&position, viewer).unwrap();
        cells.iter().map(|cell| (10.0 * cell).round() as u8).collect()
    };
    #[rustfmt::skip]
    assert_eq!(tenths(Player::One), [
        0, 0, 10,  0, 0, 0,  0, 0, 0,
        0, 0, 0,  0, 0, 0,  0, 10, 0,
        10, 0, 0,  0, 0, 0,  0, 0, 0,
        0, 0, 0,  10, 0, 0,  0, 0, 0,
        1, 1, 1,  1, 1, 1,  1, 1, 1,
        2, 2, 2,  2, 2, 2,  2, 2, 2,
        4, 3, 2,  1, 1, 1,  0, 0, 0,
        0, 0, 0,  0, 2, 1,  0, 3, 2,
    ]);
    assert_eq!(tenths(Player::Two)[..18], [0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10, 0, 0]);
}

#[test]
fn masks_actions_and_mirrors_agree_with_the_rules_on_every_board() {
    let mut random = Random::new(1);
    for (&size, players) in
        Size::ALL.iter().flat_map(|size| [(size, PlayerCount::Two), (size, PlayerCount::Four)])
    {
        let mut batch = Batch::new(Setup::new(size, players), 8).unwrap().with_distances(true);
        let encoding = batch.encoding().clone();
        for _ in 0..60 {
            let masks = batch.masks();
            for (position, mask) in
                batch.positions().iter().zip(masks.chunks(encoding.action_count()))
            {
                let mut moves = Vec::new();
                for (action, &is_legal) in mask.iter().enumerate() {
                    let mv = encoding.move_of(position, action).ok();
                    assert_eq!(mv.is_some(), is_legal, "{position}: {action}");
                    moves.extend(mv);
                }
                let mut legal: Vec<_> = position.legal_moves().iter().collect();
                moves.sort();
                legal.sort();
                assert_eq!(moves, legal);
                check_mirror(&encoding, position);
            }
            batch.step(&batch.random_actions(&mut random)).unwrap();
        }
    }
}

fn check_mirror(encoding: &Encoding, position: &Position) {
    let Some(image) = position.mirrored() else {
        return assert_eq!(encoding.mirrored_actions(), Err(Error::NoMirror));
    };
    let cells = encoding.observation(position, position.turn()).unwrap();
    let mirrored: Vec<_> = encoding.mirrored_cells().unwrap().iter().map(|&it| cells[it]).collect();
    assert_eq!(Ok(mirrored), encoding.observation(&image, image.turn()));
    let mask = encoding.mask(position).unwrap();
    let mirrored: Vec<_> =
        encoding.mirrored_actions().unwrap().iter().map(|&it| mask[it]).collect();
    assert_eq!(Ok(mirrored), encoding.mask(&image));
}

#[test]
fn a_win_is_told_apart_from_the_limit_and_both_start_again() {
    let nearly_won: Position = "// e8 a5 / 0 0 / 1".parse().unwrap();
    let batch = Batch::new(Setup::STANDARD, 1).unwrap().with_max_plies(NonZeroU32::new(2));
    let mut batch = batch.with_positions(vec![nearly_won; 2]).unwrap();
    let won = batch.step(&[0, 2]).unwrap().to_vec();
    assert_eq!((won.len(), won[0].game, won[0].position.winner()), (1, 0, Some(Player::One)));
    assert_ne!(batch.final_observations(), batch.observations());

    let cut_off = batch.step(&[0, 0]).unwrap().to_vec();
    assert_eq!((cut_off.len(), cut_off[0].game, cut_off[0].position.winner()), (1, 1, None));
    assert_eq!((batch.positions()[1], batch.plies()), (Position::default(), &[1, 0][..]));
    assert_eq!(batch.take(&[0, 0, 1]).unwrap().plies(), [1, 1, 0]);
}

#[test]
fn a_refused_step_changes_no_game() {
    let mut batch = Batch::new(Setup::STANDARD, 2).unwrap();
    for (actions, reason) in [
        (&[0][..], "a step takes one action for each of the 2 games"),
        (&[0, 2], "game 1: action 2 cannot be played: it is off the board"),
        (&[0, 140], "game 1: pass cannot be played: only a player without any other move may pass"),
        (&[0, 141], "game 1: actions are numbered from 0 to 140"),
        (&[0, usize::MAX], "game 1: actions are numbered from 0 to 140"),
    ] {
        assert_eq!(batch.step(actions).unwrap_err().to_string(), reason);
        assert_eq!(batch.positions(), [Position::default(); 2]);
    }
}

/// Checkpoints of training hold this form, so it always opens.
#[test]
fn a_stored_batch_opens_whole_and_a_damaged_one_is_refused() {
    let stored = concat!(
        r#"{"start":" /  / b1 b3 / 1 1 / 2 / 3","distances":true,"max_plies":7,"#,
        r#""games":[[" /  / b1 b3 / 1 1 / 2 / 3",0],["a1 /  / a1 b3 / 0 1 / 2 / 3",3]],"#,
        r#""endings":[[0," /  / a3 b2 / 1 1 / 2 / 3"]]}"#
    );
    let batch: Batch = serde_json::from_str(stored).unwrap();
    assert_eq!(batch.plies(), [0, 3]);
    assert_eq!(batch.endings()[0].position.winner(), Player::from_number(1));
    assert_eq!(serde_json::to_string(&batch).unwrap(), stored);

    for (good, bad, reason) in [
        ("b1 b3", "a1 b3", "on an empty board"),
        ("a1 b3", "a3 b2", "game 1: the game is over"),
        ("[[0,", "[[2,", "numbered from 0 to 1"),
    ] {
        let error = serde_json::from_str::<Batch>(&stored.replacen(good, bad, 1)).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}
