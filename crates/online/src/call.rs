//! What a [`Client`](crate::Client) asks of whoever has the network.

use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};

/// An HTTP request that should be under way.
///
/// After anything has happened, compare [`Client::calls`](crate::Client::calls) with those that are
/// running: start each that has a new id, and drop each that is no longer there.
#[derive(Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct Call {
    /// Tells it from every other call of this program.
    pub id: u32,
    /// Where it goes. Redirections are not followed.
    pub url: String,
    /// For the header `Authorization: Bearer TOKEN`.
    pub token: Option<String>,
    /// The JSON to post. A call without a body gets a stream of events.
    pub body: Option<String>,
}

/// Something that has come of a [`Call`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct Answer {
    /// The call's id.
    pub call: u32,
    /// What has come.
    pub heard: Heard,
}

/// What has come of a [`Call`].
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub enum Heard {
    /// The next piece of a stream whose status is 200.
    Piece(String),
    /// The status and the body of any other response.
    Response(u16, String),
    /// The connection has failed or ended, for that reason.
    Failure(String),
}

impl Call {
    /// No more than this is to be read of a response, or of one line of a stream.
    pub const MAX_BYTES: usize = 64 << 10;

    pub(crate) fn new(url: String, token: Option<&str>, body: Option<String>) -> Self {
        static LAST_ID: AtomicU32 = AtomicU32::new(0);
        let id = LAST_ID.fetch_add(1, Ordering::Relaxed);
        Self { id, url, token: token.map(str::to_owned), body }
    }
}

// Tokens and keys stay out of logs.
impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").field("id", &self.id).field("url", &self.url).finish_non_exhaustive()
    }
}

impl fmt::Debug for Heard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Piece(_) => f.write_str("Piece"),
            Self::Response(status, _) => write!(f, "Response({status})"),
            Self::Failure(why) => write!(f, "Failure({why:?})"),
        }
    }
}
