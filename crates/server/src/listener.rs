//! Connections: accepting them, bounding what each may cost, and ending them.

use std::io;
use std::net::IpAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use quoridor_online::Refusal;
use tokio::net::{TcpListener, TcpStream};

use crate::limits::{Limits, MAX_HEAD_BYTES, READ_TIME};

/// After a signal, the requests that are under way get this long.
const TIME_TO_STOP: Duration = Duration::from_secs(5);

/// Files that the server needs besides its connections.
const SPARE_FILES: u64 = 100;
/// With fewer, there would be no room for the streams and the moves of one game.
const LEAST_FILES: u64 = SPARE_FILES + 10;

/// The address at the other end of a request's connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub(crate) IpAddr);

/// Serves until `stopping` has finished.
pub(crate) async fn run(
    listener: TcpListener,
    router: Router,
    limits: &Limits,
    stopping: impl Future<Output = ()>,
) {
    let (mut http, graceful, mut stopping) =
        (http1::Builder::new(), GracefulShutdown::new(), pin!(stopping));
    http.timer(TokioTimer::new()).header_read_timeout(READ_TIME).max_buf_size(MAX_HEAD_BYTES);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stopping => break,
        };
        let Ok((stream, address)) =
            accepted.inspect_err(|why| tracing::warn!(%why, "cannot accept"))
        else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let permit = match limits.connections.take(limits.peer(address.ip())) {
            Ok(permit) => permit,
            Err(refusal) => {
                refuse(stream, &refusal);
                continue;
            }
        };
        configure(&stream);
        let service = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(Peer(address.ip()));
            service.call(request)
        });
        let connection = graceful.watch(http.serve_connection(TokioIo::new(stream), service));
        tokio::spawn(async move {
            _ = connection
                .await
                .inspect_err(|why| tracing::debug!(%why, "a connection has failed"));
            drop(permit);
        });
    }
    drop(listener);
    _ = tokio::time::timeout(TIME_TO_STOP, graceful.shutdown()).await;
}

/// Answers without waiting for the request, which would hold the connection that is one too many.
fn refuse(stream: TcpStream, refusal: &Refusal) {
    let body = serde_json::to_string(refusal).unwrap_or_default();
    let (status, length) = (refusal.status, body.len());
    let head = "content-type: application/json\r\nconnection: close";
    let response =
        format!("HTTP/1.1 {status} Refused\r\n{head}\r\ncontent-length: {length}\r\n\r\n{body}");
    _ = stream.into_std().and_then(|mut stream| io::Write::write(&mut stream, response.as_bytes()));
}

fn configure(stream: &TcpStream) {
    _ = stream.set_nodelay(true);
    // A phone in a tunnel closes nothing. Its stream ends once a sign of life goes unanswered.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(stream).set_tcp_user_timeout(Some(Duration::from_secs(20)));
}

/// Takes as many open files as the system allows, and says how many connections that leaves room for.
pub(crate) fn most_connections() -> Result<usize, String> {
    match most_files().unwrap_or(u64::MAX) {
        files @ ..LEAST_FILES => {
            Err(format!("the limit on open files is {files}, and must be {LEAST_FILES} or more"))
        }
        files => Ok((files - SPARE_FILES).try_into().unwrap_or(usize::MAX)),
    }
}

#[cfg(unix)]
fn most_files() -> Option<u64> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Nofile).maximum;
    _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    getrlimit(Resource::Nofile).current
}

#[cfg(not(unix))]
const fn most_files() -> Option<u64> {
    None
}

/// Finishes when the process is told to end. It listens from this call on.
#[cfg(unix)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
