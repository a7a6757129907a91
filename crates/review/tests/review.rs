//! Reviews by bots whose opinions are known.

use std::collections::HashMap;

use quoridor_bot_api::{Bot, BotError, ChooseError, Context, Random, Registry, Report, Stop};
use quoridor_review::{Job, Reply, Review, ReviewError, Verdict};
use quoridor_rules::{Game, Move, Player, Position};

const START: &str = "/ / e1 e9 / 10 10 / 1";

fn game(position: &str, moves: &str) -> Game {
    let mut game = Game::new(position.parse().unwrap());
    moves.split_whitespace().for_each(|text| game.play(text.parse().unwrap()).unwrap());
    game
}

fn text(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

struct Fake<F>(F);

impl<F: Fn(&Context<'_>) -> Report + Send> Bot for Fake<F> {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        Ok(self.0(context))
    }
}

/// The real bots, and one named `fake` that answers so.
fn bots(answer: impl Fn(&Context<'_>) -> Report + Clone + Send + Sync + 'static) -> Registry {
    let mut registry = quoridor_bots::registry();
    registry.register("fake", move |_| Ok(Box::new(Fake(answer.clone()))));
    registry
}

fn finished(mut review: Review, registry: &Registry) -> Review {
    while let Some(job) = review.job() {
        assert!(review.accept(&job.run(registry).unwrap()));
    }
    review
}

/// The review of `moves` by a bot with a script. A row has the moves to a position, the line
/// expected there, and the first player's score after a shallow and a deep search.
fn scripted(moves: &str, rows: &[(&str, &str, i32, i32)]) -> Review {
    let row = |&(path, line, shallow, deep): &(&str, &str, i32, i32)| {
        let line: Vec<Move> = line.split(' ').map(|mv| mv.parse().unwrap()).collect();
        let position = *game(START, path).position();
        let mirrored = line.iter().map(|mv| mv.mirrored(position.size())).collect();
        // A review asks about a game or about its mirror image, whichever comes first.
        [
            (position.mirrored().unwrap(), (mirrored, shallow, deep)),
            (position, (line, shallow, deep)),
        ]
    };
    let script: HashMap<Position, _> = rows.iter().flat_map(row).collect();
    let registry = bots(move |context| {
        let (line, shallow, deep) = &script[context.position()];
        let score = if context.limits().nodes() < Some(400) { *shallow } else { *deep };
        let score = if context.position().turn() == Player::One { score } else { -score };
        Report::new(line[0]).with_continuation(line[1..].to_vec()).with_score(score)
    });
    finished(Review::new(&game(START, moves), "fake").unwrap().with_nodes_per_ply(1000), &registry)
}

/// The findings, with `*` after the turning point.
fn marks(review: &Review) -> String {
    let marks = review.findings().iter().map(|finding| {
        let star = if finding.is_turning_point() { "*" } else { "" };
        format!("{}{}{star}", finding.played(), finding.verdict().symbol())
    });
    marks.collect::<Vec<_>>().join(" ")
}

/// The marks for `d1` in place of `e2`, given the scores before, after `d1` and after `e2`.
fn sidestep(before: i32, played: i32, better: i32) -> String {
    let rows = [("", "e2", before), ("d1", "e8", played), ("e2", "e8", better)];
    marks(&scripted("d1", &rows.map(|(path, line, score)| (path, line, score, score))))
}

#[test]
fn the_verdict_follows_the_chances_that_are_lost() {
    assert_eq!(sidestep(0, -80, 0), "");
    assert_eq!(sidestep(0, -110, 0), "d1?");
    assert_eq!(sidestep(0, -250, 0), "d1??*");
    assert_eq!(sidestep(0, -500, 0), "d1??*");
    assert_eq!(sidestep(-250, -380, -250), "d1?!*");
}

#[test]
fn no_move_is_blamed_in_a_game_that_stays_lost_or_won() {
    assert_eq!(sidestep(-360, -5000, -360), "");
    assert_eq!(sidestep(0, -5000, -360), "");
    assert_eq!(sidestep(5000, 450, 5000), "");
}

#[test]
fn a_bot_that_flatters_the_mover_blames_nobody_for_it() {
    assert_eq!(sidestep(200, -200, -200), "");
}

#[test]
fn the_bots_own_choice_is_never_marked() {
    assert_eq!(marks(&scripted("e2", &[("", "e2", 300, 300), ("e2", "e8", -900, -900)])), "");
}

#[test]
fn a_deep_search_overrules_a_shallow_one() {
    let review = scripted("d1", &[("", "e2", 0, 0), ("d1", "e8", -400, 0)]);
    assert_eq!((marks(&review).as_str(), review.chance(1, Player::One)), ("", Some(0.5)));
}

#[test]
fn hindsight_clears_a_move_only_against_the_best_reply() {
    let marks_of = |moves, after_best_reply| {
        let rows = [
            ("", "e2", 0),
            ("e2", "e8", 0),
            ("d1", "e8", -300),
            ("d1 e8", "d2", after_best_reply),
            ("d1 d9", "d2", 0),
        ];
        marks(&scripted(moves, &rows.map(|(path, line, score)| (path, line, score, score))))
    };
    assert_eq!(marks_of("d1 e8", 0), "");
    assert_eq!(marks_of("d1 d9", -300), "d1?? d9??");
}

#[test]
fn a_choice_of_the_bots_that_turns_out_badly_is_searched_deepest() {
    let played = game(START, "d1");
    let (start, sidestep) = (*played.start(), played.position().original());
    let registry = bots(move |context| {
        let (position, is_deepest) = (context.position(), context.limits().nodes() > Some(1000));
        let (choice, score) = match *position {
            it if it == start => (if is_deepest { "e2" } else { "d1" }, 0),
            it if it == sidestep => ("e8", 500),
            _ => ("e8", 0),
        };
        Report::new(choice.parse().unwrap()).with_score(score)
    });
    let review = Review::new(&played, "fake").unwrap().with_nodes_per_ply(1000);
    assert_eq!(marks(&finished(review, &registry)), "d1??*");
}

#[test]
fn a_loss_is_traced_back_to_its_cause() {
    let rows = [
        ("", "e2", 0, 0),
        ("e2", "e8 e3 a1 e4", 0, 0),
        ("d1", "e8 d2", 0, -600),
        ("d1 e8", "d2", 0, -600),
        ("d1 e8 d2", "e7", -600, -600),
    ];
    let review = scripted("d1 e8 d2", &rows);
    assert_eq!(marks(&review), "d1??*");
    let turn = review.turning_point().unwrap();
    assert_eq!((turn.ply(), turn.player()), (1, Player::One));
    assert_eq!(text(turn.better_line()), "e2 e8 e3", "a line ends before an illegal move");
    assert_eq!(text(turn.refutation()), "e8 d2");
}

#[test]
fn the_game_turns_at_the_costliest_move_that_was_never_made_good() {
    // The first player throws away a won game, gets back to that score, and then loses the rest.
    let marks_after = |recovery| {
        let rows = [
            ("", "e2", 200),
            ("e2", "e8", 200),
            ("d1", "e8", -300),
            ("d1 e8", "d2", -300),
            ("d1 d9", "d2", recovery),
            ("d1 d9 d2", "d8", recovery),
            ("d1 d9 c1", "d8", -900),
        ];
        marks(&scripted("d1 d9 c1", &rows.map(|(path, line, score)| (path, line, score, score))))
    };
    assert_eq!(marks_after(0), "d1?? d9?? c1??*");
    assert_eq!(marks_after(-20), "d1?? d9?? c1??*");
    assert_eq!(marks_after(-150), "d1??* d9? c1??");
}

#[test]
fn a_game_that_is_lost_in_two_stages_turns_where_more_is_lost_for_good() {
    // The first player falls from 88 to 5 %, is let back to 49 %, and then falls to 18 %.
    let rows = [
        ("", "e2", 400),
        ("e2", "e8", 400),
        ("d1", "e8", -600),
        ("d1 e8", "d2", -600),
        ("d1 d9", "d2", -10),
        ("d1 d9 d2", "d8", -10),
        ("d1 d9 c1", "d8", -300),
    ];
    let review = scripted("d1 d9 c1", &rows.map(|(path, line, score)| (path, line, score, score)));
    assert_eq!(marks(&review), "d1??* d9?? c1??");
}

#[test]
fn a_game_that_is_given_up_early_has_a_turning_point() {
    let marks_at = |end| {
        let rows = [("", "e2", 300), ("e2", "e8", 300), ("d1", "e8", end)];
        marks(&scripted("d1", &rows.map(|(path, line, score)| (path, line, score, score))))
    };
    assert_eq!([marks_at(-250), marks_at(-50)], ["d1??*", "d1??"]);
}

#[test]
fn chances_follow_scores_and_only_proofs_are_certain() {
    let review = scripted("e2", &[("", "e2", 200, 200), ("e2", "e8", i32::MAX, i32::MAX)]);
    let chance = |plies, player| review.chance(plies, player).map(|c| (c * 1000.0).round());
    assert_eq!([chance(0, Player::One), chance(0, Player::Two)], [Some(731.0), Some(269.0)]);
    assert_eq!(chance(1, Player::One), Some(990.0));
    assert_eq!([chance(2, Player::One), chance(0, Player::Three)], [None, None]);

    let review = Review::new(&game("/ / a8 i2 / 0 0 / 2", "h2 a9"), "hard").unwrap();
    let review = finished(review, &quoridor_bots::registry());
    assert_eq!([0, 1, 2].map(|plies| review.chance(plies, Player::Two)), [1.0, 0.0, 0.0].map(Some));
    assert_eq!(review.turning_point().unwrap().verdict(), Verdict::Blunder);
}

#[test]
fn jobs_travel_as_text_and_progress_only_rises() {
    let (registry, mut game) = (quoridor_bots::registry(), Game::default());
    let (mut easy, mut random) = (registry.create("easy").unwrap(), Random::new(3));
    while game.position().winner().is_none() {
        let report = easy.choose(&mut Context::new(&game, &mut random)).unwrap();
        game.play(report.best_move()).unwrap();
    }
    let mut review = Review::new(&game, "hard").unwrap();
    let in_place = finished(review.clone(), &registry);
    while let Some(job) = review.job() {
        let progress = review.progress();
        assert!(progress < 1.0 && review.findings().is_empty());
        let job: Job = serde_json::from_str(&serde_json::to_string(&job).unwrap()).unwrap();
        let reply = serde_json::to_string(&job.run(&registry).unwrap()).unwrap();
        let reply: Reply = serde_json::from_str(&reply).unwrap();
        assert!(review.accept(&reply));
        assert!(!review.accept(&reply), "a second copy is stale");
        assert!(review.progress() >= progress);
    }
    assert!(review.progress() >= 1.0 && review.turning_point().is_some());
    assert_eq!(review.findings(), in_place.findings());
}

#[test]
fn what_cannot_be_reviewed_gets_its_reason() {
    let four = game("/ / e1 a5 e9 i5 / 5 5 5 5 / 1", "");
    assert_eq!(Review::new(&four, "hard").unwrap_err(), ReviewError::FourPlayers);
    let long = game(START, &"d1 d9 e1 e9 ".repeat(251));
    assert_eq!(Review::new(&long, "hard").unwrap_err(), ReviewError::TooLong);
    assert!(Review::new(&long.truncated(Review::MAX_PLIES), "hard").is_ok());

    let registry = bots(|_| Report::new(Move::Pass).with_score(0));
    let job = |bot| Review::new(&Game::default(), bot).unwrap().job().unwrap();
    assert!(matches!(
        job("nobody").run(&registry),
        Err(ReviewError::Choose(ChooseError::Create(_)))
    ));
    assert_eq!(job("random").run(&registry), Err(ReviewError::NoScore("random".into())));
    assert_eq!(job("fake").run(&registry), Err(ReviewError::IllegalMove(Move::Pass)));
    let stop = Stop::new();
    stop.raise();
    assert_eq!(job("hard").run_until(&registry, &stop), Err(ChooseError::Stopped.into()));
}

#[test]
fn plies_that_were_given_are_not_judged() {
    // Each player in turn throws the game away.
    let game = game("/ / a8 i2 / 0 0 / 1", "b8 h2 b9");
    let review = |plies| {
        let review = Review::new(&game, "hard").unwrap().with_opening_plies(plies);
        finished(review.with_nodes_per_ply(1000), &quoridor_bots::registry())
    };
    assert_eq!([0, 1, 2, 9].map(|plies| marks(&review(plies))), ["b8?? h2??*", "h2??*", "", ""]);
    let given = review(2);
    assert_eq!((given.accuracy(Player::Two), given.chance(1, Player::Two)), (None, Some(1.0)));
}

#[test]
fn a_game_and_its_mirror_image_get_the_same_review() {
    let registry = quoridor_bots::registry();
    let played = game(START, "e2 e8 d2 e7 a1h d7h d3 c6v h8v f7 c3 e3h");
    let mut mirrored = Game::default();
    for mv in played.moves() {
        mirrored.play(mv.mirrored(played.start().size())).unwrap();
    }
    let [first, second] = [played, mirrored].map(|game| {
        let review =
            finished(Review::new(&game, "expert").unwrap().with_nodes_per_ply(2000), &registry);
        let chances: Vec<_> = (0..=12).map(|ply| review.chance(ply, Player::One)).collect();
        let findings =
            review.findings().iter().map(|it| (it.ply(), it.verdict(), it.is_turning_point()));
        (chances, findings.collect::<Vec<_>>())
    });
    assert!(!first.1.is_empty());
    assert_eq!(first, second);
}
