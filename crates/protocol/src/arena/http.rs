//! The arena's requests over HTTP, from clients that cannot be trusted.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use quoridor_bot_api::Stop;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::task::AbortHandle;
use tokio::time::timeout;

use super::message::{MAX_MOVE_TIME, MAX_REQUEST_BYTES, TOO_LARGE, write_answer};
use super::server::{ArenaServer, GAMES_AT_ONCE};
use crate::seeded_bot::STACK_BYTES;

/// Further clients wait until one of these has gone.
const MAX_CONNECTIONS: usize = 128;
const MAX_HEADER_BYTES: usize = 64 << 10;
/// The time for a request's headers to arrive, and then again for its body.
const READ_TIME: Duration = Duration::from_secs(10);
/// The time for a bot to obey its stop, and for a client to take its answer.
const LAST_WAIT: Duration = Duration::from_secs(2);

impl ArenaServer {
    /// Serves HTTP until the program ends. `GET` says that the engine is ready, and `POST` asks for
    /// a move. Every answer has the status 200, and says in its JSON whether it is an error. A
    /// search ends when its client closes the connection.
    ///
    /// # Errors
    /// If the system cannot give what it takes to start.
    pub fn serve(self, listener: std::net::TcpListener) -> io::Result<()> {
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(GAMES_AT_ONCE)
            .thread_stack_size(STACK_BYTES)
            .build()?;
        runtime.block_on(async { accept(Arc::new(self), TcpListener::from_std(listener)?).await })
    }
}

async fn accept(server: Arc<ArenaServer>, listener: TcpListener) -> io::Result<()> {
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    loop {
        let permit = Arc::clone(&permits).acquire_owned().await.map_err(io::Error::other)?;
        match listener.accept().await {
            Ok((stream, _)) => {
                let server = Arc::clone(&server);
                tokio::spawn(async move {
                    serve_connection(&server, stream).await;
                    drop(permit);
                });
            }
            // A client that has gone already, or a passing shortage of file descriptors.
            Err(error) => {
                tracing::warn!(%error, "a connection was not accepted");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// A connection takes one request. If it were kept, we might close it for being idle just as the
/// next request sets out, and that would cost a game.
///
/// If the client closes its side first, hyper drops the answer that is being worked on.
async fn serve_connection(server: &Arc<ArenaServer>, mut stream: TcpStream) {
    _ = stream.set_nodelay(true);
    let served = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(READ_TIME)
        .max_header_size(MAX_HEADER_BYTES)
        .keep_alive(false)
        .serve_connection(TokioIo::new(&mut stream), service_fn(|request| respond(server, request)))
        .await;
    if let Err(error) = served {
        tracing::debug!(%error, "a connection failed");
    }
    // To close it while a refused body still arrives would lose the answer.
    _ = timeout(LAST_WAIT, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}

async fn respond(
    server: &Arc<ArenaServer>,
    request: Request<Incoming>,
) -> Result<Response<String>, Infallible> {
    let answer = match *request.method() {
        Method::GET | Method::HEAD => Ok(r#"{"ok":true}"#.to_owned()),
        Method::POST => answer(Arc::clone(server), request.into_body()).await,
        _ => Err("a request is GET or POST".to_owned()),
    };
    let mut response = Response::new(answer.unwrap_or_else(|reason| write_answer(Err(reason))));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    Ok(response)
}

async fn answer(server: Arc<ArenaServer>, body: Incoming) -> Result<String, String> {
    let arrived = Instant::now();
    let body = read_body(body).await?;
    let stop = Stop::new();
    let signal = stop.clone();
    let mut thinking =
        tokio::task::spawn_blocking(move || server.answer_until(&body, arrived, &signal));
    let _search = EndsSearch { stop: stop.clone(), task: thinking.abort_handle() };
    let answer = if let Ok(answer) = timeout(MAX_MOVE_TIME, &mut thinking).await {
        answer
    } else {
        stop.raise();
        timeout(LAST_WAIT, thinking).await.map_err(|_| "the bot gave no move in time")?
    };
    answer.map_err(|why| why.to_string())
}

/// Frees the bot when nobody waits for its move any more.
struct EndsSearch {
    /// Ends a search that has begun.
    stop: Stop,
    /// Keeps one that is still queued from beginning.
    task: AbortHandle,
}

impl Drop for EndsSearch {
    fn drop(&mut self) {
        self.task.abort();
        self.stop.raise();
    }
}

async fn read_body(body: Incoming) -> Result<Bytes, String> {
    if body.size_hint().lower() > MAX_REQUEST_BYTES as u64 {
        return Err(TOO_LARGE.to_owned());
    }
    match timeout(READ_TIME, Limited::new(body, MAX_REQUEST_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(TOO_LARGE.to_owned()),
        Ok(Err(error)) => Err(format!("the request cannot be read: {error}")),
        Err(_) => Err(format!("the request did not arrive within {} s", READ_TIME.as_secs())),
    }
}
