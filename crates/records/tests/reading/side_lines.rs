//! Side lines and comments: read, changed in a tree, and written back.

use quoridor_records::{GameTree, MAX_NESTING, Record, TreeError};
use quoridor_rules::{Game, Move};

use crate::support::{check, first, moves};

fn mv(name: &str) -> Move {
    name.parse().unwrap()
}

#[test]
fn side_lines_and_comments_are_kept() {
    let nested = "1. e2 e8 2. e3 (2. d2h {too early} 2... d8 (2... e7) 3. d2) 2... e7 *";
    for (text, written) in [
        (nested, nested),
        ("e2 e8 e3(hd2 {too\n\nearly} d8\n(e7) d2) e7", nested),
        ("1. e2 e8\n2. e3 e7\n(2. d2h {too early} d8 (2... e7) 3. d2)", nested),
        (
            "{A} {game}\n1. e2 e8 ({or} 1... d9) 1-0 {time}",
            "{A game} 1. e2 e8 {time} (1... d9 {or}) 1-0",
        ),
        ("1. e2 (1. e2 e8)", "1. e2 (1. e2 e8) *"),
        ("1. e2 d9h (1... d5h)", "1. e2 d8h (1... d4h) *"),
        ("Cup final\n1. e2\nIs that {wise}?", "1. e2 {wise Is that (wise)?} *"),
    ] {
        assert_eq!(first(text).unwrap().movetext(), written, "{text}");
    }
    assert_eq!(moves(first(nested).unwrap().game()), "e2 e8 e3 e7");
}

#[test]
fn comments_to_the_end_of_a_line_and_remarks_are_kept() {
    for (text, written) in [
        (
            "1. e2 e8 ; both run\n2. e3 # on\n2... e7 // and on",
            "1. e2 e8 {both run} 2. e3 {on} 2... e7 {and on} *",
        ),
        ("e2 (d1 # odd\n) e8", "1. e2 (1. d1 {odd}) 1... e8 *"),
        ("####\n# Final\ne2\n# so far\ne8", "{Final} 1. e2 {so far} 1... e8 *"),
        ("1. e2\n\nThanks!", "1. e2 {Thanks!} *"),
        ("1. e2\nWhy not d1?", "1. e2 {Why not d1?} *"),
    ] {
        assert_eq!(first(text).unwrap().movetext(), written, "{text}");
    }
    assert_eq!(first("e2 e8 e3\n# Second game\nd1 d9 c1").unwrap().movetext(), "1. e2 e8 2. e3 *");
    let long = format!("1. e2\n{}1... e8", "More to say.\n".repeat(100));
    assert_eq!(first(&long).unwrap().movetext().matches("More").count(), 100);
    let too_long = format!("e2\n{}", format!("{{{}}}\n", "a".repeat(9000)).repeat(240));
    assert!(first(&too_long).unwrap_err().to_string().contains("at most 2 MiB"));
}

#[test]
fn signs_are_kept() {
    for (text, written) in [
        ("e2! e8?! e3?? h d5!?", "1. e2! e8?! 2. e3?? d5h!? *"),
        ("1. e2$1 e8 $2 $14 2. e3 !! e7 ?", "1. e2 $1 e8 $2 $14 2. e3!! e7? *"),
        ("e2± e8?∓ e3 +- e7 = e4 +/- 1-0", "1. e2 ± e8? ∓ 2. e3 +- e7 = 3. e4 +/- 1-0"),
        ("1. e2 {good}\n$1 e8", "1. e2 $1 {good} 1... e8 *"),
        ("1. e2 (1. d1$6 {odd} $13 d9! ∞) $1", "1. e2 $1 (1. d1 $6 $13 {odd} 1... d9! ∞) *"),
    ] {
        let record = first(text).unwrap();
        assert_eq!(record.movetext(), written, "{text}");
        assert_eq!(first(&record.to_string()).unwrap().to_tree(), record.to_tree(), "{text}");
    }
    let tree = first("e2?! $14").unwrap().to_tree();
    let signs: Vec<_> = tree.line_from(tree.root()).map(|node| tree.signs(node)).collect();
    assert_eq!(signs, [None, Some("?! $14")]);
    assert_ne!(tree, first("e2!").unwrap().to_tree());
    // Without numbers, this may be a move that nobody remembers.
    check(&[("c3h ? c5h", "!1:2"), ("e2 $", "!1:2"), ("e2 $1234", "!1:2")]);
}

#[test]
fn a_bad_side_line_is_named() {
    check(&[
        ("1. e2 e8 (1... d9\n2. e5)\n\n1. d1", "!2:2 | d1"),
        ("1. e2 e8 (1... d9 oops)", "!1:2"),
        ("1. e2 e8 (2. c3h) 2. e3", "!1:2"),
        ("(1. d1) 1. e2", "!1:1"),
        ("1. e2 {a\nb} e5", "!2:2"),
    ]);
}

#[test]
fn nesting_has_a_limit() {
    // Each side line replaces the second move of the one around it.
    let text = |depth: usize| {
        let steps = ["e8", "e1", "e9", "e2"].iter().cycle();
        let pairs = steps.clone().zip(steps.skip(1)).take(depth);
        let lines: String = pairs.map(|(one, two)| ["(", one, " ", two, " "].concat()).collect();
        format!("e2 e8 {lines}{}", ")".repeat(depth))
    };
    let mut tree = first(&text(MAX_NESTING)).unwrap().to_tree();
    for depth in [MAX_NESTING + 1, 1000] {
        assert!(first(&text(depth)).unwrap_err().to_string().contains("at most 100 deep"));
    }

    let mut node = tree.root();
    while let Some(&last) = tree.children(node).last().filter(|&&n| !tree.children(n).is_empty()) {
        node = last;
    }
    assert_eq!(tree.nesting(node), MAX_NESTING);
    assert_eq!(tree.play(node, mv("a1h")), Err(TreeError::TooDeep));
    let other = tree.play(tree.root(), mv("d1")).unwrap();
    assert_eq!(tree.promote(other), Err(TreeError::TooDeep));
    assert_eq!(moves(&tree.main_line()), "e2 e8");
}

#[test]
fn a_tree_is_walked_and_changed() {
    let record = first("[Event \"Cup\"] 1. e2 e8 0-1").unwrap();
    let text = |tree: &GameTree| record.clone().with_tree(tree.clone()).movetext();
    let mut tree = record.to_tree();
    let e2 = tree.play(tree.root(), mv("e2")).unwrap();
    assert_eq!(record.clone().with_tree(tree.clone()), record);
    assert!(matches!(tree.play(e2, mv("e5")), Err(TreeError::Illegal(_))));

    let d9 = tree.play(e2, mv("d9")).unwrap();
    let e3 = tree.play(d9, mv("e3")).unwrap();
    tree.set_comment(e3, " on\n\u{1b}{we} go ");
    assert_eq!((tree.parent(e3), tree.last_move(e3)), (Some(d9), Some(mv("e3"))));
    assert_eq!(moves(&tree.game_at(e3)), "e2 d9 e3");
    assert_eq!(text(&tree), "1. e2 e8 (1... d9 2. e3 {on (we) go}) 0-1");

    tree.promote(e3).unwrap();
    assert_eq!(text(&tree), "1. e2 d9 (1... e8) 2. e3 {on (we) go} *");
    tree.remove(d9);
    assert_eq!(tree, record.to_tree());
    tree.remove(tree.root());
    assert_eq!(Record::new(Game::default()).to_tree(), tree);
}

#[test]
fn the_longest_game_needs_no_deep_stack() {
    let text = format!("{{long}} {}", "e2 e8 e1 e9 ".repeat(25_000));
    let record = first(&text).unwrap();
    let mut tree = record.to_tree();
    assert_eq!(tree.play(tree.root(), mv("d1")), Err(TreeError::TooLarge));
    assert!(record.movetext().ends_with("50000. e1 e9 *"));
}

#[test]
fn whatever_is_too_long_to_keep_is_noted() {
    let is_noted = |text: String| {
        let mut games =
            quoridor_records::Reader::new(text.as_bytes(), quoridor_records::ReadOptions::new());
        games.next().unwrap().unwrap().notes().contains(&quoridor_records::Note::Shortened)
    };
    for excess in [0, 1] {
        let tags: Vec<_> = (0..250 + excess).map(|n| format!("[T{n} \"x\"]\n")).collect();
        let texts = [
            format!("1. e2 {{{}}}", "x".repeat(10_000 + excess)),
            format!("[Event \"{}\"]\n1. e2", "x".repeat(1000 + excess)),
            format!("{}1. e2", tags.concat()),
        ];
        assert_eq!(texts.map(is_noted), [excess == 1; 3]);
    }
}
