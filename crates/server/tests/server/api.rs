//! The requests, as the manual gives them.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::Server;

#[test]
fn a_whole_game_and_its_rematch() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let (api, none) = (&server.api, &Value::Null);
    let (status, host) =
        api.post("/api/games", "", &json!({"name": "<Ann>", "size": 3, "first": 1, "tc": "600"}));
    assert_eq!((status, &host["player"]), (201, &json!(1)));
    let (path, first) =
        (format!("/api/games/{}", host["id"].as_str().unwrap()), host["token"].as_str().unwrap());
    let at = |order: &str| format!("{path}/{order}");
    let mut events = api.events(&path, Some(first));
    assert_eq!(
        events.next().unwrap(),
        json!({
            "version": 1, "status": "waiting", "start": " /  / b1 b3 / 2 2 / 1 / 3", "names": ["<Ann>"],
            "present": [true], "moves": [], "turn": null, "winner": null, "ending": null, "stop": null,
            "ended": null, "tc": "600+0", "clocks_ms": [600_000, 600_000], "claim_in_ms": null,
            "repeats": false, "offers": [], "rematch": null,
        })
    );

    let ask = |key| api.post(&at("seats"), "", &json!({"name": "Ben", "key": key}));
    let (status, guest) = ask("a secret");
    assert_eq!((status, &guest["player"]), (201, &json!(2)));
    assert_eq!((ask("a secret"), ask("another").0), ((201, guest.clone()), 409));
    assert_eq!(events.next().unwrap()["status"], "playing");

    let second = guest["token"].as_str().unwrap();
    let play = |token, ply, mv| api.post(&at("moves"), token, &json!({"ply": ply, "move": mv})).0;
    let tries = [
        ("", 0, "b2"),
        ("guess", 0, "b2"),
        (second, 0, "b2"),
        (first, 0, "c3"),
        (first, 0, "b2"),
        (first, 0, "b2"),
    ];
    assert_eq!(tries.map(|(token, ply, mv)| play(token, ply, mv)), [401, 401, 409, 422, 200, 200]);
    assert_eq!(play(second, 1, "b1"), 200);
    let end = events.find(|state| state["status"] == "finished").unwrap();
    assert_eq!((&end["winner"], &end["moves"]), (&json!(2), &json!(["b2", "b1"])));

    assert_eq!(api.post(&at("rematch"), first, none).1["rematch"], Value::Null);
    let next = format!(
        "/api/games/{}",
        api.post(&at("rematch"), second, none).1["rematch"].as_str().unwrap()
    );
    assert_eq!(api.get(&next).1["turn"], 2);
    assert_eq!(api.post(&format!("{next}/resign"), first, none).1["winner"], 2);
}

#[test]
fn the_server_ends_a_game_on_time_and_tells_who_has_left() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let (api, game) = (&server.api, server.api.game(Some("0.05")));
    let mut events = api.events(&game.path, None);
    let visit = api.events(&game.path, Some(&game.tokens[1]));
    assert!(events.any(|state| state["present"] == json!([false, true])));
    drop(visit);
    assert!(events.any(|state| state["present"] == json!([false, false])));
    assert_eq!([0, 1].map(|ply| api.step(&game, ply).0), [200, 200]);
    assert_eq!(
        events.find(|state| state["turn"].is_null()).unwrap()["ending"],
        json!({"timeout": 1})
    );
}

#[test]
fn it_serves_the_page_and_nothing_beside_it() {
    let folder = tempdir().unwrap();
    let site = folder.path().join("site");
    fs::create_dir(&site).unwrap();
    fs::write(site.join("index.html"), "the page").unwrap();
    let server = Server::start(folder.path(), &["--site", site.to_str().unwrap()]);
    assert_eq!(server.api.get("/"), (200, json!("the page")));
    assert_eq!(server.api.get("/api/health").0, 200);
    assert_eq!(server.api.get("/%2e%2e/games.sqlite").0, 404);
    for (path, status) in [
        ("/api/games/unknown", 404),
        ("/api/games/a%20b/events", 404),
        ("/api/other", 404),
        ("/api/games", 405),
    ] {
        let answer = server.api.get(path);
        assert!(answer.0 == status && answer.1["error"].is_string(), "{path}: {answer:?}");
    }
}
