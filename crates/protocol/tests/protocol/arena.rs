//! The arena's requests and answers, without HTTP.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::Duration;

use quoridor_bot_api::{Bot, BotError, Context, Limits, Report};
use quoridor_protocol::ArenaServer;
use serde_json::{Value, json};

/// Tells its limits, counts its moves in this game as nodes, and waits at the barrier.
struct Spy {
    limits: Sender<Limits>,
    barrier: Arc<Barrier>,
    moves: u64,
}

impl Bot for Spy {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        self.limits.send(context.limits()).unwrap();
        self.barrier.wait();
        self.moves += 1;
        let walls = ["a1h", "c1h"].map(|wall| wall.parse().unwrap());
        let mv = walls.into_iter().find(|&wall| context.position().check(wall).is_ok());
        Ok(Report::new(mv.unwrap()).with_nodes(self.moves))
    }

    fn new_game(&mut self, _: u64) -> Result<(), BotError> {
        self.moves = 0;
        Ok(())
    }
}

fn spies(at_once: usize) -> (ArenaServer, Receiver<Limits>) {
    let (sender, limits) = mpsc::channel();
    let barrier = Arc::new(Barrier::new(at_once));
    let spy = || Spy { limits: sender.clone(), barrier: Arc::clone(&barrier), moves: 0 };
    (ArenaServer::new(|| Ok(Box::new(spy())), 0).unwrap(), limits)
}

fn ask(server: &ArenaServer, request: &impl ToString) -> Value {
    serde_json::from_str(&server.answer(request.to_string().as_bytes())).unwrap()
}

#[test]
fn the_chance_is_the_mover_s() {
    let server =
        ArenaServer::new(|| quoridor_bots::registry().create("expert:depth=2"), 0).unwrap();
    let mut moves: Vec<_> = "e2 d9 e3 c9 e4 d9 e5 c9 e6 d9 e7".split(' ').collect();
    assert!(ask(&server, &json!({ "moves": moves }))["ev"].as_f64().unwrap() < 0.5);
    moves.extend(["c9", "e8", "d9"]);
    let answer = ask(&server, &json!({ "moves": moves, "budget_ms": 100.5, "new": 1 }));
    assert_eq!(answer, json!({ "ok": true, "move": "e9", "ev": 1.0, "nodes": 1 }));
    moves.push("e9");
    assert_eq!(ask(&server, &json!({ "moves": moves }))["error"], "the game is over");
}

#[test]
fn the_budget_is_kept_within_the_clock_and_the_limit() {
    let (server, limits) = spies(1);
    let time = |budget: f64, clock: f64| {
        let clock = json!({ "my_ms": clock, "opp_ms": 1, "inc_ms": 2000 });
        ask(&server, &json!({ "moves": [], "budget_ms": budget, "clock": clock }));
        limits.recv().unwrap().move_time().unwrap()
    };
    assert_eq!(time(5000.0, 180_000.0), Duration::from_secs(5));
    assert_eq!(time(1e300, 1e300), Duration::from_secs(30));
    assert_eq!(time(5000.0, -1.0), Duration::ZERO);
    assert!(time(5000.0, 2300.0) <= Duration::from_secs(1));
    ask(&server, &json!({ "moves": [], "clock": { "my_ms": 9000, "inc_ms": 2000 } }));
    assert_eq!(limits.recv().unwrap().clock().unwrap().increment(), Duration::from_secs(2));
}

#[test]
fn each_of_two_games_keeps_its_bot() {
    let (server, _limits) = spies(1);
    let moves_made = |moves: &[&str]| ask(&server, &json!({ "moves": moves }))["nodes"].clone();
    assert_eq!(moves_made(&["e2"]), 1);
    assert_eq!(moves_made(&["d1"]), 1);
    assert_eq!(moves_made(&["d1", "a1h", "d2"]), 2);
    assert_eq!(moves_made(&["e2", "a1h", "e3"]), 2);
    assert_eq!(moves_made(&["f1"]), 1);
}

#[test]
fn two_requests_are_worked_on_at_once_and_others_wait() {
    let (server, _limits) = spies(2);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(ask(&server, &json!({ "moves": [] }))["move"], "a1h"));
        }
    });
}

#[test]
fn a_bad_request_gets_its_reason() {
    let (server, _limits) = spies(1);
    for (request, reason) in [
        ("", "EOF"),
        ("7", "expected an object with moves"),
        ("{}", "missing field `moves`"),
        (r#"{"moves": "e2 e8"}"#, "expected a sequence"),
        (r#"{"moves": ["e2", "e2"]}"#, "e2 is illegal"),
        (r#"{"moves": ["\u001b"]}"#, "is not a move"),
        (r#"{"moves": [], "budget_ms": "soon"}"#, "invalid type"),
        (&"[".repeat(100_000), "the request is wrong"),
        (&" ".repeat((1 << 20) + 1), "at most 1 MiB"),
    ] {
        let answer = ask(&server, &request);
        assert_eq!(answer["ok"], false);
        assert!(answer["error"].as_str().unwrap().contains(reason), "{answer}");
    }
}
