//! Makes a client's HTTP calls, each on a thread of its own.

use std::collections::HashMap;
use std::io::BufReader;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use quoridor_bot_api::Stop;
use quoridor_online::{Answer, Call, Heard};
use quoridor_text::{Line, read_line};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

/// The client gives a call up sooner than this, which only ends its thread.
const TIME_TO_ANSWER: Duration = Duration::from_secs(30);
const LONGEST_STREAM: Duration = Duration::from_secs(3600);

static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    // It fails only if the program that embeds this one has chosen its own.
    #[expect(
        deprecated,
        reason = "only post-quantum key exchange is missing, and aws-lc is a long build"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let config = Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .http_status_as_error(false)
        // A token goes to the server of the link, and to no other.
        .max_redirects(0)
        .max_idle_age(Duration::from_secs(5))
        .timeout_connect(Some(TIME_TO_ANSWER))
        .timeout_recv_response(Some(TIME_TO_ANSWER))
        .timeout_recv_body(Some(LONGEST_STREAM));
    config.build().into()
});

/// An answer. Its call reads no further until this is taken, so no server can fill the memory.
pub(crate) struct Delivery(Answer, #[expect(dead_code, reason = "it is only dropped")] Sender<()>);

impl Delivery {
    pub(crate) fn take(self) -> Answer {
        self.0
    }
}

/// Keeps just the calls going that are asked for, and sends what comes of them as events.
pub(crate) struct Caller<E> {
    events: Sender<E>,
    running: HashMap<u32, Stop>,
}

impl<E: From<Delivery> + Send + 'static> Caller<E> {
    pub(crate) fn new(events: Sender<E>) -> Self {
        Self { events, running: HashMap::new() }
    }

    pub(crate) fn follow(&mut self, calls: Vec<Call>) {
        let dropped = self.running.extract_if(|id, _| calls.iter().all(|call| call.id != *id));
        dropped.for_each(|(_, stop)| stop.raise());
        for call in calls {
            self.running.entry(call.id).or_insert_with(|| start(call, self.events.clone()));
        }
    }
}

/// The next event, or `None` once the time for a tick has come.
pub(crate) fn next_event<E>(events: &Receiver<E>, tick: Option<Duration>) -> Option<E> {
    events.recv_timeout(tick.unwrap_or(Duration::MAX)).ok()
}

/// A number that nobody can guess.
pub(crate) fn secret() -> u128 {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    u128::from_le_bytes(bytes)
}

fn start<E: From<Delivery> + Send + 'static>(call: Call, events: Sender<E>) -> Stop {
    let stop = Stop::new();
    let is_dropped = stop.clone();
    thread::spawn(move || {
        let deliver = |heard| {
            let (receipt, taken) = mpsc::channel();
            let delivery = Delivery(Answer { call: call.id, heard }, receipt);
            let is_wanted = !is_dropped.is_raised() && events.send(delivery.into()).is_ok();
            _ = taken.recv_timeout(if is_wanted { Duration::MAX } else { Duration::ZERO });
            is_wanted
        };
        let last = make(&call, &deliver).unwrap_or_else(|why| match why {
            ureq::Error::Io(why) => Heard::Failure(why.to_string()),
            why => Heard::Failure(why.to_string()),
        });
        deliver(last);
    });
    stop
}

/// Delivers the pieces of a stream while they are wanted, and gives what comes last.
fn make(call: &Call, deliver: &dyn Fn(Heard) -> bool) -> Result<Heard, ureq::Error> {
    let method = if call.body.is_some() { "POST" } else { "GET" };
    let mut request = ureq::http::Request::builder().method(method).uri(&call.url);
    if let Some(token) = &call.token {
        request = request.header("authorization", format!("Bearer {token}"));
    }
    let response = match &call.body {
        Some(json) => AGENT.run(request.header("content-type", "application/json").body(json)?),
        None => AGENT.run(request.body(())?),
    }?;
    let (status, mut body) = (response.status().as_u16(), response.into_body());
    if call.body.is_some() || status != 200 {
        let text =
            body.with_config().limit(Call::MAX_BYTES as u64).lossy_utf8(true).read_to_string()?;
        return Ok(Heard::Response(status, text));
    }
    let mut stream = BufReader::new(body.into_reader());
    while let Some(Line::Bytes(line)) = read_line(&mut stream, Call::MAX_BYTES)?
        && deliver(Heard::Piece(String::from_utf8_lossy(&line).into_owned()))
    {}
    Ok(Heard::Failure("the server has ended the connection".to_owned()))
}
