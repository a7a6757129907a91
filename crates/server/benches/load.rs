//! Many games at once, on loopback: `cargo bench -p quoridor-server -- GAMES MOVES_A_SECOND SECONDS`.
//!
//! Each game has both streams open. Moves are due at a steady rate, and a move's time counts from when
//! it was due until the opponent's stream has it. The health check, which does nothing, is then asked
//! at the same rate for comparison.

use std::io::{BufRead, BufReader as BlockingReader};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

/// The connections that carry requests.
const CONNECTIONS: usize = 250;

const STEPS: [&str; 4] = ["e2", "e8", "e1", "e9"];

struct Game {
    path: String,
    tokens: [String; 2],
    /// The number of the last move that was sent, and when it was due.
    last: Mutex<(usize, Instant)>,
}

struct Connection(BufReader<TcpStream>);

type Times = Arc<Mutex<Vec<Duration>>>;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    // As a test, it only shows that it runs.
    let is_bench = std::env::args().any(|it| it == "--bench");
    let mut numbers = std::env::args().filter_map(|it| it.parse().ok());
    let defaults = if is_bench { [5000, 2000, 20] } else { [10, 20, 1] };
    let [games, rate, seconds] = defaults.map(|usual: usize| numbers.next().unwrap_or(usual));
    assert!(games <= 20_000 && seconds <= 600 && rate * seconds < 1000 * games, "that is too much");
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    }

    let data = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_quoridor-server"));
    command.args(["--listen", "127.0.0.1:0", "--no-client-limits", "--data"]).arg(data.path());
    let mut server = command.stdout(Stdio::piped()).env("RUST_LOG", "warn").spawn().unwrap();
    let line = BlockingReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address: &str = line.strip_prefix("listening on http://").unwrap().to_owned().leak();

    let measured = tokio::spawn(measure(address, games, rate, seconds)).await;
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("the server's peak memory: {}", peak.map_or("unknown", str::trim));
    server.kill().and_then(|()| server.wait()).unwrap();
    measured.unwrap();
}

async fn measure(address: &'static str, count: usize, rate: usize, seconds: usize) {
    let (arrivals, answers) = (Times::default(), Times::default());
    let games = Arc::new(open_games(address, count, &arrivals).await);
    let requests = rate * seconds;
    let play = move |number: usize, due| {
        let (game, ply) = (&games[number % count], number / count);
        *game.last.lock().unwrap() = (ply, due);
        let body = format!(r#"{{"ply": {ply}, "move": "{}"}}"#, STEPS[ply % 4]);
        request(&format!("POST {}/moves", game.path), &game.tokens[ply % 2], &body)
    };
    at_steady_rate(address, rate, requests, play, &Times::default()).await;
    sleep(Duration::from_millis(500)).await;
    at_steady_rate(
        address,
        rate,
        requests.min(5 * rate),
        |_, _| request("GET /api/health", "", ""),
        &answers,
    )
    .await;

    let arrived = arrivals.lock().unwrap().len();
    println!(
        "{count} games, {rate} moves a second for {seconds} s: {arrived} of {requests} moves arrived"
    );
    let [moves, empty] = [arrivals, answers].map(|times| {
        let mut times = times.lock().unwrap();
        times.sort();
        [50, 99].map(|percent| times[(times.len() - 1) * percent / 100])
    });
    for (name, (moves, empty)) in ["median", "99 %"].into_iter().zip(moves.into_iter().zip(empty)) {
        println!(
            "{name}: a move {moves:.1?}, the empty route {empty:.1?}, ratio {:.1}",
            moves.div_duration_f64(empty)
        );
    }
}

async fn open_games(address: &'static str, count: usize, arrivals: &Times) -> Vec<Arc<Game>> {
    let (left, mut hosts) = (Arc::new(AtomicUsize::new(count)), JoinSet::new());
    for _ in 0..CONNECTIONS.min(count).min(50) {
        let (left, arrivals) = (Arc::clone(&left), Arc::clone(arrivals));
        hosts.spawn(async move {
            let (mut connection, mut games) = (Connection::open(address).await, Vec::new());
            while left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok() {
                let game = Arc::new(connection.open_game().await);
                for seat in 0..2 {
                    let mut stream = Connection::open(address).await;
                    stream
                        .send(&request(
                            &format!("GET {}/events", game.path),
                            &game.tokens[seat],
                            "",
                        ))
                        .await;
                    tokio::spawn(stream.follow(Arc::clone(&game), seat, Arc::clone(&arrivals)));
                }
                games.push(game);
            }
            games
        });
    }
    hosts.join_all().await.concat()
}

/// Sends each request when it is due or, if all connections are busy, as soon as one is free.
async fn at_steady_rate(
    address: &'static str,
    rate: usize,
    count: usize,
    write: impl Fn(usize, Instant) -> String + Clone + Send + 'static,
    answers: &Times,
) {
    let (next, mut senders) = (Arc::new(AtomicUsize::new(0)), JoinSet::new());
    let start = Instant::now() + Duration::from_millis(200);
    for _ in 0..CONNECTIONS.min(rate / 8 + 1) {
        let (next, write, answers) = (Arc::clone(&next), write.clone(), Arc::clone(answers));
        senders.spawn(async move {
            let mut connection = Connection::open(address).await;
            while let number = next.fetch_add(1, Relaxed)
                && number < count
            {
                let due = start + Duration::from_secs(number as u64) / rate as u32;
                sleep_until(due).await;
                connection.ask(&write(number, due)).await;
                answers.lock().unwrap().push(due.elapsed());
            }
        });
    }
    senders.join_all().await;
}

fn request(line: &str, token: &str, body: &str) -> String {
    let length = body.len();
    format!(
        "{line} HTTP/1.1\r\nhost: bench\r\nauthorization: Bearer {token}\r\ncontent-length: {length}\r\n\r\n{body}"
    )
}

impl Connection {
    async fn open(address: &str) -> Self {
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::with_capacity(2048, stream))
    }

    async fn send(&mut self, request: &str) {
        self.0.write_all(request.as_bytes()).await.unwrap();
    }

    /// The body of the answer, which must be a success.
    async fn ask(&mut self, request: &str) -> Vec<u8> {
        self.send(request).await;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert!(
                self.0.read_line(&mut head).await.unwrap() > 0,
                "the server has closed the connection"
            );
        }
        let length =
            head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let mut body = vec![0; length.unwrap()];
        self.0.read_exact(&mut body).await.unwrap();
        assert!(head.starts_with("HTTP/1.1 20"), "{}", String::from_utf8_lossy(&body));
        body
    }

    async fn open_game(&mut self) -> Game {
        let field = |body: &[u8], name: &str| {
            serde_json::from_slice::<Value>(body).unwrap()[name].as_str().unwrap().to_owned()
        };
        let host = self
            .ask(&request("POST /api/games", "", r#"{"name": "Ann", "first": 1, "tc": "3600"}"#))
            .await;
        let path = format!("/api/games/{}", field(&host, "id"));
        let guest =
            self.ask(&request(&format!("POST {path}/seats"), "", r#"{"name": "Ben"}"#)).await;
        let tokens = [field(&host, "token"), field(&guest, "token")];
        Game { path, tokens, last: Mutex::new((usize::MAX, Instant::now())) }
    }

    /// Notes how long each of the opponent's moves has taken to reach that seat's stream.
    async fn follow(self, game: Arc<Game>, seat: usize, arrivals: Times) {
        let (mut lines, mut seen) = (self.0.lines(), 0);
        while let Ok(Some(line)) = lines.next_line().await {
            let moves = line.split_once(r#""moves":["#).and_then(|(_, rest)| rest.split_once(']'));
            let plies = moves.map_or(0, |(moves, _)| moves.matches('"').count() / 2);
            let (ply, due) = *game.last.lock().unwrap();
            if plies > seen && plies - 1 == ply && ply % 2 != seat {
                arrivals.lock().unwrap().push(due.elapsed());
            }
            seen = seen.max(plies);
        }
    }
}
