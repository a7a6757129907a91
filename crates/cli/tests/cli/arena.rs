//! `engine --protocol arena`, over a socket of its own.

use std::io::{BufRead, Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::{Home, Running};

struct Arena {
    address: String,
    _server: Running,
}

impl Arena {
    fn start(home: &Home) -> Self {
        let mut server = home.spawn("engine --protocol arena --bot expert:nodes=50 --listen 0");
        let mut line = String::new();
        server.out.read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("listening on http://").unwrap().to_owned();
        Self { address, _server: server }
    }

    /// The JSON that answers a whole request.
    fn send(&self, request: &str) -> Value {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        assert!(response.starts_with("HTTP/1.1 200 "), "{response}");
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    fn post(&self, body: &str) -> Value {
        self.send(&format!("POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
    }
}

#[test]
fn it_serves_the_loopback_address_beside_a_client_that_stalls() {
    let home = Home::new();
    let arena = Arena::start(&home);
    assert!(arena.address.starts_with("127.0.0.1:"), "{}", arena.address);
    let mut stalled = TcpStream::connect(&arena.address).unwrap();
    stalled.write_all(b"POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\n{").unwrap();

    assert_eq!(arena.send("GET / HTTP/1.1\r\n\r\n"), json!({ "ok": true }));
    let moves: Vec<_> = "e2 d9 e3 c9 e4 d9 e5 c9 e6 d9 e7 c9 e8 d9".split(' ').collect();
    let clock = json!({ "my_ms": 180_000, "opp_ms": 180_000, "inc_ms": 2000 });
    let request = json!({ "moves": moves, "budget_ms": 5000, "clock": clock });
    let answer = arena.post(&request.to_string());
    assert_eq!(answer, json!({ "ok": true, "move": "e9", "ev": 1.0, "nodes": 1 }));
    assert_eq!(arena.post("moves")["ok"], false);
    home.refuses(
        &format!("engine --protocol arena --listen {}", arena.address),
        1,
        "cannot listen",
    );
}

#[test]
fn a_request_that_is_too_large_is_refused_however_it_comes() {
    let arena = Arena::start(&Home::new());
    let refusal = json!({ "ok": false, "error": "a request has at most 1 MiB" });
    let body = " ".repeat(0x10_0001);
    assert_eq!(arena.post(&body), refusal);
    assert_eq!(arena.send("POST / HTTP/1.1\r\nContent-Length: 9999999999\r\n\r\n"), refusal);
    let head = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n100001\r\n";
    assert_eq!(arena.send(&format!("{head}{body}")), refusal);
    assert_eq!(arena.post(&format!(r#"{{"moves":[]}}{}"#, &body[13..]))["ok"], true);
}

#[test]
fn a_flag_of_another_protocol_is_refused() {
    let home = Home::new();
    home.refuses("engine --listen 0", 2, "--listen is for --protocol arena");
    home.refuses("engine --protocol arena --ms 5", 2, "--ms is for --protocol qtp");
    home.refuses("engine --protocol arena --listen 65536", 2, "--listen");
}
