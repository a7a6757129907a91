//! What the server has answered for, it keeps.

use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::json;
use tempfile::tempdir;

use crate::{Game, PROGRAM, Server};

/// `KILLS=200 cargo test -p quoridor-server kills` tries harder.
#[test]
fn kills_under_load_lose_no_answered_move_and_leave_no_game_stuck() {
    let (data, kills) = (tempdir().unwrap(), env::var("KILLS").map_or(5, |it| it.parse().unwrap()));
    // Each player's game, and how many of its moves have been answered.
    let mut players: Vec<Option<(Game, usize)>> = vec![None; 8];
    let mut answered = 0;
    for kill in 0..=kills {
        let server = Server::start(data.path(), &["--no-client-limits"]);
        let api = &server.api.clone();
        for (game, plies) in players.iter_mut().flatten() {
            let stored = api.get(&game.path).1["moves"].as_array().unwrap().len();
            assert!(
                (*plies..=*plies + 1).contains(&stored),
                "{stored} of {plies} after {kill} kills"
            );
            // The move that had no answer is sent again, as a client would.
            assert_eq!(api.step(game, *plies).0, 200);
            *plies += 1;
        }
        answered += thread::scope(|scope| {
            let play = |player| scope.spawn(move || play_until_cut_off(api, player));
            let threads: Vec<_> = players.iter_mut().map(play).collect();
            thread::sleep(Duration::from_millis(40 + kill * 37 % 120));
            drop(server);
            threads.into_iter().map(|thread| thread.join().unwrap()).sum::<usize>()
        });
    }
    println!("{answered} moves were answered under load, through {kills} kills");
}

fn play_until_cut_off(api: &crate::Api, player: &mut Option<(Game, usize)>) -> usize {
    let mut answered = 0;
    loop {
        if player.as_ref().is_none_or(|(_, plies)| *plies >= 60) {
            let Some(game) = api.try_game(Some("600")) else { return answered };
            *player = Some((game, 0));
        }
        let (game, plies) = player.as_mut().unwrap();
        let Some((status, _)) = api.try_step(game, *plies) else { return answered };
        assert_eq!(status, 200);
        (*plies, answered) = (*plies + 1, answered + 1);
    }
}

/// `fixtures/server/format-1.sql` is a dump from the year 2026. Its tokens are `first` and `second`.
#[test]
fn the_first_format_opens_and_its_clock_has_stood_still() {
    let data = tempdir().unwrap();
    let database = rusqlite::Connection::open(data.path().join("games.sqlite")).unwrap();
    database.execute_batch(include_str!("../../../../fixtures/server/format-1.sql")).unwrap();
    drop(database);
    let server = Server::start(data.path(), &[]);
    let game = Game { path: "/api/games/open".into(), tokens: ["first".into(), "second".into()] };
    let (status, state) = server.api.step(&game, 3);
    assert_eq!((status, &state["names"]), (200, &json!(["Ann", "Ben"])));
    assert!(state["clocks_ms"][1].as_u64() > Some(300_000), "{state}");
    assert_eq!(server.api.get("/api/games/kept").1["ending"], json!({"resignation": 2}));
    assert_eq!(
        ["expired", "damaged"].map(|id| server.api.get(&format!("/api/games/{id}")).0),
        [404; 2]
    );
}

#[test]
fn a_database_that_is_in_use_or_newer_is_left_alone() {
    let data = tempdir().unwrap();
    let refusal = || {
        let output = Command::new(PROGRAM)
            .args(["--listen", "127.0.0.1:0", "--data"])
            .arg(data.path())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    let server = Server::start(data.path(), &[]);
    assert!(refusal().contains("another server is using it"));
    drop(server);
    let database = rusqlite::Connection::open(data.path().join("games.sqlite")).unwrap();
    database.pragma_update(None, "user_version", 999).unwrap();
    assert!(refusal().contains("newer version"));
}

#[cfg(unix)]
#[test]
fn it_stops_cleanly_and_has_written_no_secret_anywhere() {
    let data = tempdir().unwrap();
    let mut command = Command::new(PROGRAM);
    let mut server = Server::run(
        command
            .env("RUST_LOG", "trace")
            .args(["--listen", "127.0.0.1:0", "--data"])
            .arg(data.path()),
    );
    let (api, game) = (server.api.clone(), server.api.game(None));
    let mut events = api.events(&game.path, Some(&game.tokens[0]));
    let mut written = format!("{:?}", (api.step(&game, 0), events.next())).into_bytes();
    Command::new("kill").arg(server.child.id().to_string()).status().unwrap();
    events.for_each(drop);
    assert!(server.child.wait().unwrap().success());

    std::io::Read::read_to_end(server.child.stderr.as_mut().unwrap(), &mut written).unwrap();
    for file in fs::read_dir(data.path()).unwrap() {
        written.extend(fs::read(file.unwrap().path()).unwrap());
    }
    let written = String::from_utf8_lossy(&written);
    assert!(written.contains("stopped") && written.contains("token_hashes"));
    assert!(game.tokens.iter().all(|token| !written.contains(token)));
}

/// The shell's limit on the size of a file stands in for the disk.
#[cfg(unix)]
#[test]
fn a_full_disk_refuses_the_move_and_loses_nothing() {
    let data = tempdir().unwrap();
    let script = "trap '' XFSZ; ulimit -f 400; exec \"$0\" --listen 127.0.0.1:0 --data \"$1\"";
    let server = Server::run(Command::new("sh").args(["-c", script, PROGRAM]).arg(data.path()));
    let game = server.api.game(Some("600"));
    let refused = (0..500).find(|&ply| server.api.step(&game, ply).0 != 200).unwrap();
    let (status, refusal) = server.api.step(&game, refused);
    assert!(status == 507 && refusal["error"].as_str().unwrap().contains("disk"), "{refusal}");
    let plies = |server: &Server| server.api.get(&game.path).1["moves"].as_array().unwrap().len();
    assert_eq!(plies(&server), refused);

    drop(server);
    let server = Server::start(data.path(), &[]);
    assert_eq!((plies(&server), server.api.step(&game, refused).0), (refused, 200));
}
