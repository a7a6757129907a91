use std::collections::HashSet;
use std::time::Duration;

use quoridor_bot_api::{Limits, Stop};
use quoridor_rules::{Move, Player, PlayerCount, Setup, Size};
use quoridor_sim::{
    MAX_PLIES, Pentanomial, PlayedGame, Progress, Settings, Simulation, Sprt, Verdict,
};

use crate::{assert_refused, registry, run_and_keep, timeless};

#[test]
fn the_seed_decides_the_report_and_the_threads_do_not() {
    let registry = registry();
    let run = Simulation::new(&registry, ["sloppy", "runner"]).with_games(1500);
    let report = |threads, seed| run.clone().with_threads(threads).with_seed(seed).run().unwrap();
    assert_eq!(timeless(&report(1, 5)), timeless(&report(7, 5)));
    assert_ne!(report(2, 5).digest, report(2, 6).digest);
}

#[test]
fn a_pair_shares_its_opening_and_swaps_sides() {
    let registry = registry();
    let (report, games) =
        run_and_keep(&Simulation::new(&registry, ["sloppy", "runner"]).with_games(39));
    assert_eq!((report.games, report.settings.games), (40, 40));
    let mut openings = HashSet::new();
    for pair in games.chunks(2) {
        assert_eq!([pair[0].seats(), pair[1].seats()], [[0, 1], [1, 0]]);
        assert_eq!(pair[0].game().truncated(4), pair[1].game().truncated(4));
        assert!(openings.insert(pair[0].game().truncated(4)));
    }
}

#[test]
fn the_report_counts_what_was_played() {
    let registry = registry();
    let run = Simulation::new(&registry, ["sloppy:every=1", "sloppy:every=1"]).with_games(100);
    let (report, games) = run_and_keep(&run);
    let (mut wins, mut pairs, mut walls) = ([0, 0], [0; 5], [0.0, 0.0]);
    for pair in games.chunks(2) {
        let mut half_points = 0;
        for game in pair {
            let winner = game.winner().map(|player| game.seats()[player.index()]);
            half_points += winner.map_or(1, |bot| 2 - 2 * bot);
            if let Some(bot) = winner {
                wins[bot] += 1;
            }
            for (ply, mv) in game.game().moves().iter().enumerate().skip(4) {
                walls[game.seats()[ply % 2]] += f64::from(matches!(mv, Move::Wall(_)));
            }
        }
        pairs[half_points] += 1;
    }
    let mut lengths: Vec<_> = games.iter().map(|game| game.game().moves().len()).collect();
    lengths.sort_unstable();
    let won_by = |player| games.iter().filter(|game| game.winner() == player).count() as u64;

    assert!(won_by(None) > 0 && wins[0] > 0 && wins[1] > 0);
    assert_eq!((report.unfinished, report.opener_wins), (won_by(None), won_by(Some(Player::One))));
    assert_eq!(report.wins, wins);
    assert_eq!(report.walls_per_game, walls.map(|total| total / 100.0));
    assert_eq!(report.lead.unwrap().pentanomial.counts(), pairs);
    assert_eq!(report.plies, lengths.iter().sum::<usize>() as u64);
    let reported = report.lengths;
    assert_eq!((reported.min, reported.median, reported.max), (lengths[0], lengths[49], MAX_PLIES));
}

#[test]
fn any_game_replays_alone() {
    let registry = registry();
    let run = Simulation::new(&registry, ["sloppy", "runner", "blocker"]).with_games(18);
    for game in run_and_keep(&run).1 {
        let again = run.replay(game.number()).unwrap().unwrap();
        assert_eq!((again.game(), again.seats()), (game.game(), game.seats()));
    }
    assert_refused(run.replay(0), "games 1 to 18");
    assert_refused(run.replay(19), "games 1 to 18");
}

#[test]
fn a_test_stops_at_the_first_pair_that_decides() {
    let (registry, test) = (registry(), Sprt::normalized(0.0, 30.0).unwrap());
    for (bots, verdict) in
        [(["runner", "sloppy"], Verdict::H1), (["sloppy", "runner"], Verdict::H0)]
    {
        let run = Simulation::new(&registry, bots).with_sprt(test);
        let mut seen: Vec<Pentanomial> = Vec::new();
        let report = run.clone().with_threads(5).run_with(|it| seen.extend(it.pairs)).unwrap();
        assert_eq!(report.sprt.unwrap().verdict, Some(verdict));
        let first_decided = seen.iter().position(|&pairs| test.verdict(pairs).is_some()).unwrap();
        assert_eq!(report.games, 2 * (first_decided as u64 + 1));
        assert_eq!(timeless(&report), timeless(&run.with_threads(1).run().unwrap()));
    }
}

#[test]
fn a_round_robin_rates_the_field() {
    let registry = registry();
    let bots = ["runner", "sloppy:every=2", "blocker"];
    let report = Simulation::new(&registry, bots).with_games(200).run().unwrap();
    assert_eq!(report.games, 204);
    assert!(report.pairings.iter().all(|pairing| pairing.lead.pentanomial.pairs() == 34));
    let [runner, sloppy, blocker] = [0, 1, 2].map(|bot| report.ratings[bot].elo);
    assert!(blocker > runner && runner > sloppy && (blocker + runner + sloppy).abs() < 1e-6);
    assert!(report.to_string().contains("blocker leads."));
}

#[test]
fn a_table_of_four_tries_every_seating() {
    let registry = registry();
    let run = Simulation::of(
        &registry,
        Settings::new(
            ["sloppy", "runner", "blocker", "runner"],
            Setup::new(Size::STANDARD, PlayerCount::Four),
        ),
    )
    .with_games(24);
    let (report, games) = run_and_keep(&run);
    assert_eq!(games.iter().map(PlayedGame::seats).collect::<HashSet<_>>().len(), 24);
    for round in games.chunks(4) {
        assert_eq!(round.iter().map(|game| game.seats()[0]).collect::<HashSet<_>>().len(), 4);
    }
    assert!(report.lead.is_none() && report.to_html().contains("Share of wins"));
}

#[test]
fn every_board_is_played_without_a_fault() {
    let registry = registry();
    for (size, walls) in [3, 5, 7, 9].into_iter().flat_map(|size| [(size, 0), (size, 20)]) {
        for players in [PlayerCount::Two, PlayerCount::Four] {
            let setup = Setup::new(Size::new(size).unwrap(), players).with_walls(walls).unwrap();
            let bots = &["sloppy", "planner", "blocker", "runner"][..players.get()];
            let run = Simulation::of(&registry, Settings::new(bots.to_vec(), setup))
                .with_settings(|it| it.opening_plies = 12);
            let (report, games) = run_and_keep(&run.with_games(8));
            assert_eq!(report.first_forfeits, []);
            assert!(games.iter().all(|game| game.game().moves().len() > game.opening_plies()));
            assert!(!without_script(&report.to_html()).contains("NaN"));
        }
    }
}

#[test]
fn doubtful_figures_come_with_a_warning() {
    let registry = registry();
    let warnings = |run: Simulation<'_>| run.with_games(100).run().unwrap().warnings.join(" ");
    let race = || Simulation::new(&registry, ["runner", "runner"]);
    assert_eq!(warnings(Simulation::new(&registry, ["sloppy", "sloppy:every=3"])), "");
    assert!(
        warnings(race().with_settings(|it| it.opening_plies = 0))
            .contains("99 of the first 100 games")
    );
    assert!(
        warnings(race().with_settings(|it| {
            it.set_limits(Limits::new().with_move_time(Duration::from_millis(5)));
        }))
        .contains("cannot be repeated")
    );
    assert!(race().with_games(48).run().unwrap().to_string().contains("fewer than 25 pairs"));
    let sweep = Simulation::new(&registry, ["runner", "sloppy:every=1"]);
    assert!(warnings(sweep).contains("won every game"));
}

#[test]
fn a_stop_reports_the_whole_rounds_so_far() {
    let (registry, stop) = (registry(), Stop::new());
    let run = Simulation::new(&registry, ["sloppy", "runner"]);
    let endless = run.clone().with_games(1_000_000_000).with_stop(stop.clone());
    let stop_at_100 = |progress: &Progress<'_>| {
        if progress.games >= 100 {
            stop.raise();
        }
    };
    let stopped = endless.run_with(stop_at_100).unwrap();
    assert!(!stopped.complete && stopped.games >= 100);
    assert_eq!(stopped.digest, run.with_games(stopped.games).run().unwrap().digest);

    let empty = endless.run().unwrap();
    assert!(empty.to_html().contains("No games were played."));
    assert!(timeless(&empty)["elo_margin"].is_f64());
}

/// A report's page without its own script, which steps through games.
fn without_script(page: &str) -> String {
    page.replace(concat!("<script>", include_str!("../../src/report/replay.js"), "</script>"), "")
}

#[test]
fn a_name_stays_text_in_the_page() {
    let (mut registry, name) = (registry(), "<script>&\x1b");
    registry.register(name, |_| crate::registry().create("runner"));
    let report = Simulation::new(&registry, [name, "sloppy"]).with_games(2).run().unwrap();
    let page = without_script(&report.to_html());
    assert!(page.contains("&lt;script&gt;&amp;") && !page.contains("<script"));
}

#[test]
fn senseless_settings_are_refused() {
    let registry = registry();
    let run = |bots: &[&str]| Simulation::new(&registry, bots.to_vec());
    let two = || run(&["runner"; 2]);
    for (run, words) in [
        (run(&["runner"]), "2 to 16 bots, not 1"),
        (run(&["runner"; 17]), "2 to 16 bots, not 17"),
        (run(&["runner", "rummer"]), "no bot \"rummer\""),
        (run(&["runner"; 3]).with_sprt(Sprt::normalized(0.0, 5.0).unwrap()), "two bots"),
        (two().with_settings(|it| it.players = 4), "four bots"),
        (two().with_games(0), "games, not 0"),
        (two().with_games(u64::MAX), "games, not 18446744073709551615"),
        (run(&["runner"; 3]).with_games(1_000_000_000_000), "1 to 999999999996 games"),
        (two().with_threads(0), "threads, not 0"),
        (
            two().with_settings(|it| {
                it.set_limits(Limits::new().with_move_time(Duration::from_millis(0)));
            }),
            "1 ms",
        ),
        (two().with_settings(|it| it.opening_plies = 101), "100 plies"),
    ] {
        assert_refused(run.run(), words);
    }
}

#[test]
fn a_gauntlet_plays_the_first_bot_against_each_other() {
    let registry = registry();
    let run = Simulation::new(&registry, ["blocker", "runner", "planner", "blocker"]);
    let (report, games) =
        run_and_keep(&run.clone().with_settings(|it| it.gauntlet = true).with_games(300));
    let seats: Vec<_> = games[..7].iter().map(|game| game.seats().to_vec()).collect();
    assert_eq!(seats, [[0, 1], [1, 0], [0, 2], [2, 0], [0, 3], [3, 0], [0, 1]]);
    assert_eq!(
        report.pairings.iter().map(|it| it.bots).collect::<Vec<_>>(),
        [[0, 1], [0, 2], [0, 3]]
    );
    let text = report.to_string();
    let conclusion = "blocker #1 is stronger than runner; weaker than planner; \
                      not told apart from blocker #4.";
    assert!(text.contains(conclusion), "{text}");
    assert!(text.contains(&format!(" {0} | {0}.0 % |", report.wins[2])), "{text}");

    let four = Setup::new(Size::STANDARD, PlayerCount::Four);
    assert_refused(
        Simulation::of(&registry, Settings::new(["runner"; 4], four))
            .with_settings(|it| it.gauntlet = true)
            .run(),
        "for two players",
    );
}

#[test]
fn a_bot_leads_only_beyond_the_margins() {
    let registry = registry();
    let text = |bots: &[&str], players| {
        Simulation::of(
            &registry,
            Settings::new(bots.iter().copied(), Setup::new(Size::STANDARD, players)),
        )
        .with_games(240)
        .run()
        .unwrap()
        .to_string()
    };
    for (bots, players, words) in [
        (&["runner", "blocker", "sloppy:every=1"][..], PlayerCount::Two, "blocker leads."),
        (&["runner", "runner", "sloppy:every=1"], PlayerCount::Two, "do not separate runner #"),
        (&["runner"; 4], PlayerCount::Four, "do not separate runner #"),
        (
            &["sloppy:every=1", "sloppy:every=1", "sloppy:every=1", "runner"],
            PlayerCount::Four,
            "runner is the winner: it won all 240",
        ),
    ] {
        let text = text(bots, players);
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn control_characters_in_names_reach_no_report() {
    let mut registry = registry();
    let name = "a\x1b[2J\u{202e}\x07b";
    registry.register(name, |_| crate::registry().create("runner"));
    let book = quoridor_sim::Book::parse(name, "e2 e8", Setup::STANDARD).unwrap();
    for bots in [&[name, "runner"][..], &[name, "runner", "blocker"]] {
        let run = Simulation::new(&registry, bots.iter().copied())
            .with_settings(|it| it.set_book(book.clone()));
        let report = run.with_games(6).run().unwrap();
        for text in [report.to_string(), report.to_html()] {
            assert!(
                !text.contains(['\x1b', '\u{202e}', '\x07'])
                    && text.contains(r"a\u{1b}[2J\u{202e}")
            );
        }
    }
}
