//! The QTP engine, as referees talk to it.

use std::time::Duration;

use proptest::prelude::*;
use quoridor_bot_api::{Bot, BotError, Context, Limits, Report};
use quoridor_protocol::Server;

/// The replies to a script whose lines end in `;`.
fn talk(script: &str) -> Vec<String> {
    let (bot, mut output) = (quoridor_bots::registry().create("hard").unwrap(), Vec::new());
    Server::new("Test", bot).serve_qtp(script.replace(';', "\n").as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap().split_terminator("\n\n").map(str::to_owned).collect()
}

#[test]
fn commands_get_their_replies() {
    let cases = [
        ("name;;# hello;7 known_command undo;known_command redo", "= Test;=7 true;= false"),
        ("quit;name", "="),
        (
            "redo;3;boardsize 4;boardsize",
            "? unknown command;?3 unknown command;? unacceptable size;? invalid syntax",
        ),
        ("playmove black E8;playmove white E3;playmove w e2;winner", "=;? illegal move;=;= false"),
        (
            "playwall white E9 horizontal;playmove black E8;undo;playmove black E8",
            "=;? illegal move;=;=",
        ),
        (
            "playwall b A1 v;playwall b I5 h;playwall b A2 up",
            "? illegal move;? illegal move;? invalid syntax",
        ),
        (
            "boardsize 5;clear_board;walls 0;playwall b A2 h;genmove black",
            "=;=;=;? illegal move;= C4",
        ),
        (
            "boardsize 3;playmove b A3;playmove b A2;genmove b;winner;genmove w",
            "=;=;=;= A1;= true black;? the game is over",
        ),
        ("playmove b E8;playmove b E7;undo 3;undo 2;playmove b D9", "=;=;? cannot undo;=;="),
        ("walls 21;walls x", "? a player holds 0 to 20 walls;? invalid syntax"),
    ];
    for (script, want) in cases {
        let replies = talk(script);
        let heads: Vec<_> = replies.iter().filter_map(|reply| reply.split(':').next()).collect();
        assert_eq!(heads.join(";"), want, "{script}");
    }
    assert_eq!(talk("list_commands")[0].lines().count(), 13);
}

#[test]
fn a_game_has_at_most_100_000_plies() {
    let replies = talk(&("playmove w d1;playmove w e1;".repeat(50_000) + "genmove b"));
    assert_eq!(replies[99_999..], ["=", "? illegal move: a game has at most 100000 plies"]);
}

#[test]
fn walls_go_by_their_north_west_square() {
    let replies = talk("boardsize 3;playwall black A2 horizontal;playmove white B2;showboard");
    assert_eq!(replies[2], "? illegal move: the wall A2 horizontal is in the way");
    let picture = "=
| 3  .   B   .  |
|               |
| 2  .   .   .  |
|   -------     |
| 1  .   W   .  |
|    A   B   C  |
black walls: 1
white walls: 2";
    assert_eq!(replies[3], picture);
}

#[test]
fn one_engine_accepts_the_game_of_another() {
    let replies = talk(&format!("boardsize 7;{}winner", "genmove black;genmove white;".repeat(80)));
    let moves = replies[1..].iter().map_while(|reply| reply.strip_prefix("= "));
    let command = |(mv, colour): (&str, &str)| {
        format!("{} {colour} {mv};", if mv.contains(' ') { "playwall" } else { "playmove" })
    };
    let script: String = moves.zip(["black", "white"].into_iter().cycle()).map(command).collect();
    let echo = talk(&format!("boardsize 7;{script}winner"));
    assert!(script.contains("playwall") && echo.iter().all(|reply| reply.starts_with('=')));
    assert!(echo.last() == replies.last() && echo.last().unwrap().starts_with("= true"));
}

#[test]
fn a_time_for_each_move_takes_the_place_of_the_clock() {
    const TIME: Duration = Duration::from_secs(3);
    struct Checker;
    impl Bot for Checker {
        fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
            assert_eq!(context.limits(), Limits::new().with_move_time(TIME));
            Ok(Report::new("e8".parse().unwrap()))
        }
    }
    let mut output = Vec::new();
    let server = Server::new("Test", Box::new(Checker)).with_qtp_move_time(TIME);
    server.serve_qtp(&b"genmove black"[..], &mut output).unwrap();
    assert_eq!(output, b"= E8\n\n");
}

proptest! {
    #[test]
    fn garbage_never_ends_it(
        text in ".*",
        words in "((playmove|playwall|genmove|undo|walls|boardsize|b|w|e8|a2|h|3|999|;) ){0,30}",
    ) {
        prop_assert_eq!(talk(&format!("{text};{words};name")).pop(), Some("= Test".to_owned()));
    }
}
