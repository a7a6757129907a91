//! The arena's server over a loopback socket of its own.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use quoridor_bot_api::{Bot, BotError, Context, Limits, Report};
use quoridor_protocol::ArenaServer;

/// Far less than the 30 s after which the server would stop a search anyway.
const PATIENCE: Duration = Duration::from_secs(20);

/// Given a budget, it thinks until it is stopped. It tells when it begins and ends to do so.
struct Brooder(Sender<&'static str>);

impl Bot for Brooder {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        if context.limits() != Limits::new() {
            self.0.send("began").unwrap();
            while !context.should_stop() {
                thread::sleep(Duration::from_millis(1));
            }
            self.0.send("stopped").unwrap();
        }
        Ok(Report::new("e2".parse().unwrap()))
    }
}

fn serve() -> (SocketAddr, Receiver<&'static str>) {
    let (sender, events) = mpsc::channel();
    let server = ArenaServer::new(|| Ok(Box::new(Brooder(sender.clone()))), 0).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || server.serve(listener));
    (address, events)
}

fn send(address: SocketAddr, request: &str) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    stream
}

fn post(address: SocketAddr, body: &str) -> TcpStream {
    send(address, &format!("POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
}

fn response(mut stream: TcpStream) -> String {
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn a_search_ends_when_its_client_goes() {
    let (address, events) = serve();
    let next_two = || [(); 2].map(|()| events.recv_timeout(PATIENCE));
    let clients = [(); 2].map(|()| post(address, r#"{"moves": [], "budget_ms": 30000}"#));
    assert_eq!(next_two(), [Ok("began"); 2]);
    let waiting = post(address, r#"{"moves": []}"#);
    drop(clients);
    assert_eq!(next_two(), [Ok("stopped"); 2]);
    assert!(response(waiting).contains(r#""move":"e2""#));
}

#[test]
fn headers_have_at_most_64_kib() {
    let (address, _events) = serve();
    for (bytes, status) in [(65_536, 200), (65_537, 431), (100_000, 431)] {
        let padding = "x".repeat(bytes - "GET / HTTP/1.1\r\nPad: \r\n\r\n".len());
        let response =
            response(send(address, &format!("GET / HTTP/1.1\r\nPad: {padding}\r\n\r\n")));
        assert!(response.starts_with(&format!("HTTP/1.1 {status} ")), "{bytes}: {response}");
    }
}

#[test]
fn a_body_may_come_in_chunks_and_after_leave_to_send_it() {
    let (address, _events) = serve();
    let head = "POST / HTTP/1.1\r\nTransfer-Encoding: Chunked\r\nExpect: 100-continue\r\n\r\n";
    let mut stream = send(address, head);
    let mut leave = [0; 25];
    stream.read_exact(&mut leave).unwrap();
    assert_eq!(&leave, b"HTTP/1.1 100 Continue\r\n\r\n");
    stream.write_all(b"2;x=y\r\n{\"\r\nA\r\nmoves\":[]}\r\n0\r\n\r\n").unwrap();
    assert!(response(stream).contains(r#""move":"e2""#));
}

#[test]
fn a_malformed_request_is_refused_with_its_cause() {
    let (address, _events) = serve();
    let chunked = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
    for (request, words) in [
        ("nonsense\r\n\r\n", "HTTP/1.1 400 "),
        ("POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n", "HTTP/1.1 400 "),
        ("POST / HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n", "HTTP/1.1 400 "),
        (&format!("GET / HTTP/1.1\r\n{}\r\n", "A: b\r\n".repeat(101)), "HTTP/1.1 431 "),
        ("PUT / HTTP/1.1\r\n\r\n", "GET or POST"),
        (&format!("{chunked}x\r\n"), "has no size"),
        (&format!("{chunked}1\r\nab\r\n"), "longer than its size"),
        (&format!("{chunked}1\r\na\r\nffffffffffffffff\r\n"), "at most 1 MiB"),
    ] {
        let response = response(send(address, request));
        assert!(response.contains(words), "{request:?}: {response}");
    }
}

#[test]
fn clients_that_go_while_the_bots_are_busy_make_room() {
    let (address, events) = serve();
    let request = r#"{"moves": [], "budget_ms": 30000}"#;
    let _busy = [(); 2].map(|()| post(address, request));
    assert_eq!([(); 2].map(|()| events.recv_timeout(PATIENCE)), [Ok("began"); 2]);
    for _ in 0..150 {
        drop(post(address, request));
    }
    assert!(response(send(address, "GET / HTTP/1.1\r\n\r\n")).ends_with(r#"{"ok":true}"#));
    assert!(events.try_recv().is_err());
}
