//! What is written reads back the same, and nothing that is read panics.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use quoridor_records::{
    GameTree, Link, ReadOptions, Reader, Record, from_link, read_move, read_openings,
};
use quoridor_rules::{Game, Player, PlayerCount, Position, Setup, Size};

fn play(mut game: Game, choices: &[Index]) -> Game {
    for choice in choices {
        let moves: Vec<_> = game.position().legal_moves().into_iter().collect();
        if !moves.is_empty() {
            game.play(*choice.get(&moves)).unwrap();
        }
    }
    game
}

prop_compose! {
    fn games()(
        size in select(Size::ALL),
        players in select(&[PlayerCount::Two, PlayerCount::Four][..]),
        walls in prop::option::of(0..=Setup::MAX_WALLS),
        first in 0..4_usize,
        before in prop_oneof![Just(vec![]), prop::collection::vec(any::<Index>(), 0..30)],
        moves in prop::collection::vec(any::<Index>(), 0..90),
    ) -> Game {
        let setup = Setup::new(size, players).with_first(Player::ALL[first % players.get()]).unwrap();
        let setup = setup.with_walls(walls.unwrap_or(setup.walls())).unwrap();
        play(Game::new(*play(setup.into(), &before).position()), &moves)
    }
}

prop_compose! {
    fn records()(
        game in games(),
        winner in prop::option::of(select(&Player::ALL[..])),
        tags in prop::collection::vec(("\\w{0,4}", "[\"\\\\\\]\\[{}#/ \n\u{1b}e2é]{0,12}"), 0..3),
    ) -> Record {
        let record = Record::new(game).with_winner(winner);
        tags.iter().fold(record, |record, (name, value)| record.with_tag(name, value))
    }
}

fn scraps() -> impl Strategy<Value = String> {
    let scraps = "e2|e8|e3h|d9v|1.|2|1...|X|1-0|*|[|]|{|}|(|)|\"|'|#|/|:|\n|\n\n| | |é|…|–|[Result \"|Size|word|,|;|!|$2|±|e2e8|\"moves\":";
    let scrap = select(scraps.split('|').collect::<Vec<_>>());
    prop::collection::vec(scrap, 0..40).prop_map(|scraps| scraps.concat())
}

proptest! {
    #[test]
    fn trees_read_back(
        game in games(),
        edits in prop::collection::vec((any::<[Index; 2]>(), 0..8, "[(){}#\\[\"e2 \n*]{0,6}"), 0..30),
    ) {
        let mut tree = GameTree::new(&game);
        let mut nodes: Vec<_> = tree.line_from(tree.root()).collect();
        for ([place, choice], action, comment) in edits {
            let node = *place.get(&nodes);
            let moves: Vec<_> = tree.game_at(node).position().legal_moves().into_iter().collect();
            match action {
                0 => tree.promote(node)?,
                1 => tree.set_comment(node, &comment),
                _ if moves.is_empty() => tree.remove(node),
                _ => nodes.push(tree.play(node, *choice.get(&moves))?),
            }
        }
        let text = Record::new(game).with_tree(tree.clone()).to_string();
        let read: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::new()).collect::<Result<_, _>>()?;
        prop_assert_eq!(read.iter().map(Record::to_tree).collect::<Vec<_>>(), [tree], "{}", text);
    }

    #[test]
    fn records_read_back(records in prop::collection::vec(records(), 1..4), gap in "\n?") {
        let text = records.iter().map(Record::to_string).collect::<Vec<_>>().join(&gap);
        let read: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::new()).collect::<Result<_, _>>()?;
        prop_assert_eq!(read.len(), records.len());
        for (read, written) in read.iter().zip(&records) {
            prop_assert_eq!((read.game(), read.winner()), (written.game(), written.winner()));
            prop_assert!(read.tags().eq(written.tags()));
            prop_assert!(read.notes().is_empty());
            prop_assert!(written.movetext().lines().all(|line| line.len() <= 80));
        }
    }

    #[test]
    fn links_read_back(game in games()) {
        let link = Link::new(game.clone()).to_string();
        prop_assert!(link.chars().all(|c| c.is_ascii_alphanumeric() || "._-&=".contains(c)));
        let address = format!("https://example.org/#{link}");
        let read: Vec<_> = Reader::new(address.as_bytes(), ReadOptions::new()).collect::<Result<_, _>>()?;
        prop_assert_eq!(read.iter().map(Record::game).collect::<Vec<_>>(), [&game]);
        prop_assert_eq!(from_link(&link)?, game);
    }

    #[test]
    fn any_text_gives_games_or_printable_errors(text in prop_oneof![scraps(), ".*"]) {
        let items: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::new()).collect();
        prop_assert!(!items.is_empty());
        let mut errors: Vec<_> = items.into_iter().filter_map(|item| Some(item.err()?.to_string())).collect();
        errors.extend(read_openings(text.as_bytes(), ReadOptions::new()).find_map(Result::err).map(|e| e.to_string()));
        errors.extend(from_link(&text).err().map(|e| e.to_string()));
        errors.extend(read_move(&text, &Position::default()).err().map(|e| e.to_string()));
        prop_assert!(!errors.concat().contains(char::is_control));
    }
}
