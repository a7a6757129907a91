//! The arena's requests over HTTP, from clients that cannot be trusted.

use std::io;
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use quoridor_bot_api::Stop;

use super::connection::{Connection, Head};
use super::message::{MAX_MOVE_TIME, NO_MOVE_IN_TIME, write_answer};
use super::server::ArenaServer;
use crate::seeded_bot::STACK_BYTES;

/// Further clients wait until one of these has gone.
const MAX_CONNECTIONS: usize = 128;
/// The time for a bot to obey its stop.
const STOP_TIME: Duration = Duration::from_secs(2);
/// How soon a search ends after its client has gone.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

impl ArenaServer {
    /// Serves HTTP until the program ends. `GET` says that the engine is ready, and `POST` asks for
    /// a move. Every answer has the status 200, and says in its JSON whether it is an error. A
    /// search ends when its client closes the connection.
    ///
    /// # Errors
    /// If the listener cannot be made to wait for clients.
    #[expect(clippy::needless_pass_by_value, reason = "nobody else may accept its clients")]
    pub fn serve(self, listener: TcpListener) -> io::Result<()> {
        listener.set_nonblocking(false)?;
        let server = Arc::new(self);
        let (closed, closings) = mpsc::channel();
        let mut open = 0;
        loop {
            open -= closings.try_iter().count();
            if open == MAX_CONNECTIONS && closings.recv().is_ok() {
                open -= 1;
            }
            let (server, closed) = (Arc::clone(&server), closed.clone());
            let started = listener.accept().and_then(|(stream, _)| {
                thread::Builder::new().spawn(move || {
                    if let Err(error) = thread::scope(|scope| server.serve_client(stream, scope)) {
                        tracing::debug!(%error, "a connection failed");
                    }
                    _ = closed.send(());
                })
            });
            match started {
                Ok(_) => open += 1,
                // A client that has gone already, or a passing shortage of descriptors or threads.
                Err(error) => {
                    tracing::warn!(%error, "a connection was not accepted");
                    thread::sleep(Duration::from_millis(100));
                }
            }
        }
    }

    fn serve_client<'s>(&'s self, stream: TcpStream, scope: &'s Scope<'s, '_>) -> io::Result<()> {
        let mut connection = Connection::new(stream)?;
        let head = match connection.read_head()? {
            Ok(head) => head,
            Err(status) => return connection.respond(status, None),
        };
        let answer = match head.method.as_str() {
            "HEAD" => return connection.respond("200 OK", None),
            "GET" => Ok(r#"{"ok":true}"#.to_owned()),
            "POST" => self.answer_post(&mut connection, &head, scope)?,
            _ => Err("a request is GET or POST".to_owned()),
        };
        connection.respond("200 OK", Some(&answer.unwrap_or_else(|why| write_answer(Err(why)))))
    }

    /// The JSON of a move, or the reason why there is none. The outer error is that the client has
    /// gone. The bot thinks on a thread of its own, so that this one can stop it.
    fn answer_post<'s>(
        &'s self,
        connection: &mut Connection,
        head: &Head,
        scope: &'s Scope<'s, '_>,
    ) -> io::Result<Result<String, String>> {
        let arrived = Instant::now();
        let body = match connection.read_body(head) {
            Ok(body) => body,
            Err(why) => return Ok(Err(why)),
        };
        let (stop, (sender, answers)) = (Stop::new(), mpsc::channel());
        let signal = stop.clone();
        let think = move || _ = sender.send(self.answer_until(&body, arrived, &signal));
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, think)?;
        let began = Instant::now();
        while began.elapsed() < MAX_MOVE_TIME {
            match answers.recv_timeout(WATCH_INTERVAL) {
                Ok(answer) => return Ok(Ok(answer)),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    connection.check_open().inspect_err(|_| stop.raise())?;
                }
            }
        }
        stop.raise();
        Ok(answers.recv_timeout(STOP_TIME).map_err(|_| NO_MOVE_IN_TIME.to_owned()))
    }
}
