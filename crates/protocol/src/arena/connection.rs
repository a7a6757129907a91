//! One HTTP request and its response, in bounded time and memory.
//!
//! A connection takes one request. If it were kept, we might close it for being idle just as the
//! next request sets out, and that would cost a game.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use httparse::Status;

use super::message::{MAX_REQUEST_BYTES, TOO_LARGE};

const MAX_HEADER_BYTES: u64 = 64 << 10;
const MAX_HEADERS: usize = 100;
/// The most bytes of a line before or after a chunk of the body.
const MAX_CHUNK_LINE_BYTES: u64 = 1024;
/// The time for a request's headers to arrive, and then again for its body.
const READ_TIME: Duration = Duration::from_secs(10);
/// The time for a client to take its answer.
const LAST_WAIT: Duration = Duration::from_secs(2);

const MALFORMED: &str = "400 Bad Request";
const HEADERS_TOO_LARGE: &str = "431 Request Header Fields Too Large";

pub(super) struct Connection(BufReader<TimedStream>);

/// What a request's first line and headers say.
pub(super) struct Head {
    pub(super) method: String,
    /// The bytes of the body, unless it comes in chunks.
    length: Option<u64>,
    /// Whether the client waits for a word before it sends the body.
    expects_continue: bool,
}

impl Connection {
    pub(super) fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(LAST_WAIT))?;
        Ok(Self(BufReader::new(TimedStream { stream, deadline: Instant::now() + READ_TIME })))
    }

    /// The head of the request, or the status that refuses it.
    pub(super) fn read_head(&mut self) -> io::Result<Result<Head, &'static str>> {
        let mut bytes = Vec::new();
        let mut limited = self.0.by_ref().take(MAX_HEADER_BYTES);
        while !bytes.ends_with(b"\n\r\n") && !bytes.ends_with(b"\n\n") {
            if limited.limit() == 0 {
                return Ok(Err(HEADERS_TOO_LARGE));
            }
            if limited.read_until(b'\n', &mut bytes)? == 0 {
                return Err(ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(Head::parse(&bytes))
    }

    pub(super) fn read_body(&mut self, head: &Head) -> Result<Vec<u8>, String> {
        self.0.get_mut().deadline = Instant::now() + READ_TIME;
        self.try_read_body(head).map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge => TOO_LARGE.to_owned(),
            ErrorKind::TimedOut | ErrorKind::WouldBlock => {
                format!("the request did not arrive within {} s", READ_TIME.as_secs())
            }
            _ => format!("the request cannot be read: {error}"),
        })
    }

    fn try_read_body(&mut self, head: &Head) -> io::Result<Vec<u8>> {
        if head.expects_continue && head.length.unwrap_or(0) <= MAX_REQUEST_BYTES as u64 {
            self.stream().write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        let mut body = Vec::new();
        if let Some(length) = head.length {
            return self.append(&mut body, length).map(|()| body);
        }
        loop {
            let length = match httparse::parse_chunk_size(&self.read_chunk_line()?) {
                Ok(Status::Complete((_, 0))) => return Ok(body),
                Ok(Status::Complete((_, length))) => length,
                _ => return Err(io::Error::other("a chunk has no size")),
            };
            self.append(&mut body, length)?;
            if self.read_chunk_line()? != b"\r\n" {
                return Err(io::Error::other("a chunk is longer than its size"));
            }
        }
    }

    fn append(&mut self, body: &mut Vec<u8>, length: u64) -> io::Result<()> {
        if length > (MAX_REQUEST_BYTES - body.len()) as u64 {
            return Err(ErrorKind::FileTooLarge.into());
        }
        let start = body.len();
        body.resize(start + length as usize, 0);
        self.0.read_exact(&mut body[start..])
    }

    fn read_chunk_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        self.0.by_ref().take(MAX_CHUNK_LINE_BYTES).read_until(b'\n', &mut line).map(|_| line)
    }

    /// Fails if the client has closed its side. Whatever else it has sent is dropped.
    pub(super) fn check_open(&mut self) -> io::Result<()> {
        self.stream().set_nonblocking(true)?;
        let dropped = io::copy(&mut self.stream().take(MAX_REQUEST_BYTES as u64), &mut io::sink());
        self.stream().set_nonblocking(false)?;
        match dropped {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(()),
            _ => Err(ErrorKind::ConnectionAborted.into()),
        }
    }

    pub(super) fn respond(mut self, status: &str, json: Option<&str>) -> io::Result<()> {
        let json = json.unwrap_or_default();
        let headers = "content-type: application/json\r\nconnection: close\r\ncontent-length";
        let response = format!("HTTP/1.1 {status}\r\n{headers}: {}\r\n\r\n{json}", json.len());
        self.stream().write_all(response.as_bytes())?;
        self.stream().shutdown(Shutdown::Write)?;
        // To close it while a refused body still arrives would lose the answer.
        self.0.get_mut().deadline = Instant::now() + LAST_WAIT;
        io::copy(&mut self.0, &mut io::sink()).map(drop)
    }

    fn stream(&self) -> &TcpStream {
        &self.0.get_ref().stream
    }
}

impl Head {
    fn parse(bytes: &[u8]) -> Result<Self, &'static str> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(bytes) {
            Ok(Status::Complete(_)) => {}
            Err(httparse::Error::TooManyHeaders) => return Err(HEADERS_TOO_LARGE),
            _ => return Err(MALFORMED),
        }
        let header = |name| {
            let header = request.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
            Some(String::from_utf8_lossy(header.value).to_ascii_lowercase())
        };
        let length = match (header("transfer-encoding"), header("content-length")) {
            (Some(coding), _) if coding == "chunked" => None,
            (Some(_), _) => return Err(MALFORMED),
            (None, length) => Some(length.map_or(Ok(0), |it| it.parse()).or(Err(MALFORMED))?),
        };
        let expects_continue = header("expect").is_some_and(|it| it == "100-continue");
        Ok(Self { method: request.method.unwrap_or_default().into(), length, expects_continue })
    }
}

/// A socket's own timeout is for each read, so a client could drip bytes for ever.
struct TimedStream {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for TimedStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}
