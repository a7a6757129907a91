//! What one client may ask for.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::Server;

#[test]
fn a_client_has_only_so_many_open_games_and_cannot_claim_to_be_another() {
    for (flags, is_limited) in
        [(&[][..], true), (&["--proxy", "127.0.0.1"], false), (&["--no-client-limits"], false)]
    {
        let data = tempdir().unwrap();
        let server = Server::start(data.path(), flags);
        let create = |number: u8| {
            let request = server.api.agent.post(format!("http://{}/api/games", server.api.address));
            let request = request.header("x-forwarded-for", format!("192.0.2.{number}"));
            crate::read(request.send(r#"{"name": "Ann"}"#).unwrap()).unwrap()
        };
        let answers: Vec<_> = (0..50).map(create).collect();
        assert!(answers.iter().all(|(status, _)| *status == 201));
        let game = &answers[0].1;
        let (status, refusal) = create(50);
        assert_eq!(status, if is_limited { 429 } else { 201 });
        if is_limited {
            assert_eq!(refusal["error"], "one address may have at most 50 open games");
            let abort = format!("/api/games/{}/abort", game["id"].as_str().unwrap());
            server.api.post(&abort, game["token"].as_str().unwrap(), &Value::Null);
            assert_eq!(create(51).0, 201);
        }
    }
}

#[test]
fn a_client_has_only_so_many_streams() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let game = server.api.game(None);
    let _streams: Vec<_> = (0..100).map(|_| server.api.events(&game.path, None)).collect();
    let refusal = json!({"error": "one address may have at most 100 streams of events"});
    assert_eq!(server.api.get(&format!("{}/events", game.path)), (429, refusal));
    assert_eq!(server.api.step(&game, 0).0, 200);
}

#[test]
fn a_body_that_is_too_long_is_refused_before_it_has_come() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let endless = format!("transfer-encoding: chunked\r\n\r\nfffff\r\n{}", "x".repeat(3000));
    for rest in ["content-length: 99999999999\r\n\r\n", &endless] {
        let mut stream = TcpStream::connect(&server.api.address).unwrap();
        write!(stream, "POST /api/games HTTP/1.1\r\nhost: a\r\n{rest}").unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 413");
    }
}

#[cfg(unix)]
#[test]
fn it_does_not_start_where_it_could_not_work() {
    let data = tempdir().unwrap();
    for (before, reason) in [("ulimit -n 50", "open files is 50"), (": >file", "not a directory")] {
        let script = format!("{before}; exec \"$0\" --listen 127.0.0.1:0 --data file");
        let mut command = std::process::Command::new("sh");
        let output =
            command.args(["-c", &script, crate::PROGRAM]).current_dir(&data).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
    }
}
