//! One device's side of one game.

mod attempts;

use std::time::Duration;

use quoridor_records::Record;
use quoridor_rules::{Move, Player};
use quoridor_session::{PastGame, Table, Viewpoint};
use quoridor_text::excerpt;
use serde::Serialize;

use self::attempts::Attempts;
use crate::events::Events;
use crate::{
    Acceptance, Answer, Call, GameLink, Heard, Invitation, KEEP_ALIVE, Order, Refusal, Seated,
    Server, State,
};

/// A stream that has missed two signs of life is dead, and so is a request without an answer.
const STREAM_TIMEOUT: Duration =
    KEEP_ALIVE.saturating_mul(2).saturating_add(Duration::from_secs(3));
const REQUEST_TIMEOUT: Duration = Duration::from_secs(8);

const RELOAD_TIME: Duration = Duration::from_secs(2);

const MAX_TOKEN_BYTES: usize = 200;

/// Follows a game on a server, and sends a player's orders until they have arrived.
///
/// It shows only what the server has said, and checks that by the rules. It has no network of its
/// own: make its [`calls`](Self::calls), let it [`hear`](Self::hear) what comes of them, and let it
/// [`tick`](Self::tick) about once a second.
pub struct Client {
    server: Server,
    /// `None` until the server has taken the invitation.
    link: Option<GameLink>,
    seat: Option<(Player, String)>,
    known: Option<Known>,
    stream: Option<Stream>,
    request: Option<(Request, Attempts)>,
    /// Why the game cannot be followed at all.
    failure: Option<String>,
}

/// The latest state.
struct Known {
    state: State,
    table: Table,
    heard_at: Duration,
    /// When this turn was first heard of.
    turn_since: Duration,
    /// When each player who is away was first heard to be.
    away_since: [Option<Duration>; 4],
}

struct Stream {
    attempts: Attempts,
    events: Events,
    /// Whether nothing has been learnt since it was opened. Its first state is then the truth, also
    /// if the server has gone back to an earlier one.
    is_fresh: bool,
}

enum Request {
    Seat,
    Order(Order),
}

/// What an [`Answer`] has led to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// There is a new [state](Client::state), or a [seat](Client::seat).
    Changed,
    /// The server has refused the last request, for that reason.
    Refused(String),
}

/// Beginning, and sending.
impl Client {
    /// Opens a new game on a server.
    pub fn inviting(server: Server, invitation: &Invitation, now: Duration) -> Self {
        let mut client = Self::new(server);
        client.post(Request::Seat, format!("{}/api/games", client.server), invitation, now);
        client
    }

    /// Follows a game, as the player with that token or else as a spectator.
    pub fn visiting(link: GameLink, seat: Option<(Player, String)>, now: Duration) -> Self {
        let mut client = Self { seat, link: Some(link.clone()), ..Self::new(link.server) };
        client.open_stream(now);
        client
    }

    /// Follows a game for the player with that token, who does not count as present.
    pub fn peeking(link: GameLink, seat: (Player, String), now: Duration) -> Self {
        // Its stream is opened without the token.
        Self { seat: Some(seat), ..Self::visiting(link, None, now) }
    }

    const fn new(server: Server) -> Self {
        Self {
            server,
            link: None,
            seat: None,
            known: None,
            stream: None,
            request: None,
            failure: None,
        }
    }

    /// Asks for a seat.
    pub fn accept(&mut self, acceptance: &Acceptance, now: Duration) {
        if let Some(url) = self.url("seats") {
            self.post(Request::Seat, url, acceptance, now);
        }
    }

    /// Sends an order, in place of any that [has no answer yet](Self::is_sending).
    pub fn send(&mut self, order: Order, now: Duration) {
        let (path, body) = order.write();
        if let Some(url) = self.url(path) {
            self.post(Request::Order(order), url, &body, now);
        }
    }

    /// Sends a move. It is made once a state has it.
    pub fn play(&mut self, mv: Move, now: Duration) {
        let Some(known) = &self.known else { return };
        let spent_ms = Some(now.saturating_sub(known.turn_since).as_millis() as u64);
        self.send(Order::Move { ply: known.state.moves.len(), mv, spent_ms }, now);
    }

    fn url(&self, path: &str) -> Option<String> {
        self.link.as_ref().map(|link| format!("{}/api/games/{}/{path}", link.server, link.id))
    }

    fn token(&self) -> Option<&str> {
        self.seat.as_ref().map(|(_, token)| token.as_str())
    }

    fn post(&mut self, request: Request, url: String, body: &impl Serialize, now: Duration) {
        let call = Call::new(url, self.token(), serde_json::to_string(body).ok());
        self.request = Some((request, Attempts::new(call, REQUEST_TIMEOUT, now)));
    }

    fn open_stream(&mut self, now: Duration) {
        self.stream = self.url("events").map(|url| Stream {
            attempts: Attempts::new(Call::new(url, self.token(), None), STREAM_TIMEOUT, now),
            events: Events::default(),
            is_fresh: true,
        });
    }
}

/// The network, and time.
impl Client {
    /// The calls that should be under way.
    pub fn calls(&self) -> Vec<Call> {
        self.attempts().filter_map(Attempts::under_way).cloned().collect()
    }

    /// Takes what has come of a call. One that is no longer wanted changes nothing.
    pub fn hear(&mut self, Answer { call, heard }: Answer, now: Duration) -> Option<News> {
        let news = if self.stream.as_ref().is_some_and(|it| it.attempts.awaits(call)) {
            self.hear_stream(heard, now)
        } else if self.request.as_ref().is_some_and(|(_, it)| it.awaits(call)) {
            self.hear_response(heard, now)
        } else {
            None
        };
        self.tick(now);
        news
    }

    /// Gives up calls that have been silent for too long, and makes failed ones again.
    pub fn tick(&mut self, now: Duration) {
        if let Some(stream) = &mut self.stream
            && stream.attempts.tick(now)
        {
            (stream.events, stream.is_fresh) = (Events::default(), true);
        }
        if let Some((_, attempts)) = &mut self.request {
            attempts.tick(now);
        }
    }

    /// How long it is at most until [`tick`](Self::tick) has something to do.
    pub fn next_tick(&self, now: Duration) -> Option<Duration> {
        self.attempts().map(|attempts| attempts.wait(now)).min()
    }

    /// Makes every call afresh, as after the device has slept or the calls were dropped.
    pub fn wake(&mut self, now: Duration) {
        if let Some(stream) = &mut self.stream {
            stream.attempts.try_again(now);
            (stream.events, stream.is_fresh) = (Events::default(), true);
        }
        if let Some((Request::Order(_), attempts)) = &mut self.request {
            attempts.try_again(now);
        }
    }

    fn attempts(&self) -> impl Iterator<Item = &Attempts> {
        self.stream.iter().map(|it| &it.attempts).chain(self.request.iter().map(|(_, it)| it))
    }

    fn hear_stream(&mut self, heard: Heard, now: Duration) -> Option<News> {
        let stream = self.stream.as_mut()?;
        let why = match heard {
            Heard::Piece(piece) => {
                stream.attempts.note_sign_of_life(now);
                let (event, is_fresh) = (stream.events.read(&piece).transpose()?, stream.is_fresh);
                match event.and_then(|json| self.learn(&json, is_fresh, now)) {
                    Ok(()) => {
                        self.stream.as_mut()?.attempts.succeed();
                        return Some(News::Changed);
                    }
                    Err(why) => bad_state(&why),
                }
            }
            Heard::Response(status @ (401 | 404), body) => {
                (self.stream, self.request) = (None, None);
                self.failure = Some(reason(status, &body));
                return Some(News::Changed);
            }
            Heard::Response(status, body) => reason(status, &body),
            Heard::Failure(why) => excerpt(&why, 200),
        };
        self.stream.as_mut()?.attempts.fail(why, now);
        None
    }

    fn hear_response(&mut self, heard: Heard, now: Duration) -> Option<News> {
        let (request, mut attempts) = self.request.take()?;
        let is_order = matches!(request, Request::Order(_));
        let why = match heard {
            Heard::Response(200..300, body) => {
                let taken = if is_order {
                    self.learn(&body, false, now)
                } else {
                    self.sit_down(&body, now)
                };
                return Some(
                    taken.map_or_else(|why| self.refused(bad_state(&why)), |()| News::Changed),
                );
            }
            // These come from a server that is busy or starting, or from a proxy that cannot reach it.
            Heard::Response(status @ (408 | 429 | 503), body) if is_order => reason(status, &body),
            Heard::Response(status @ (502 | 504), body) => reason(status, &body),
            Heard::Response(status, body) => return Some(self.refused(reason(status, &body))),
            Heard::Piece(why) | Heard::Failure(why) => excerpt(&why, 200),
        };
        attempts.fail(why, now);
        self.request = Some((request, attempts));
        None
    }

    /// Without a game, a refusal is the end.
    fn refused(&mut self, reason: String) -> News {
        if self.link.is_some() {
            return News::Refused(reason);
        }
        self.failure = Some(reason);
        News::Changed
    }

    fn sit_down(&mut self, json: &str, now: Duration) -> Result<(), String> {
        let Seated { id, player, token } =
            serde_json::from_str(json).map_err(|why| why.to_string())?;
        if token.len() > MAX_TOKEN_BYTES || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err("its token cannot be sent in a header".to_owned());
        }
        self.link.get_or_insert(GameLink { server: self.server.clone(), id });
        self.seat = Some((player, token));
        self.open_stream(now);
        Ok(())
    }

    /// Takes a state, unless it is older than the one that is known.
    fn learn(&mut self, json: &str, is_truth: bool, now: Duration) -> Result<(), String> {
        let state: State = serde_json::from_str(json).map_err(|why| why.to_string())?;
        let table = state.table()?;
        if self.seat.as_ref().is_some_and(|(player, _)| player.index() >= table.seats().len()) {
            return Err("it has no seat for this player".to_owned());
        }
        self.stream.iter_mut().for_each(|stream| stream.is_fresh = false);
        if !is_truth && self.known.as_ref().is_some_and(|known| known.state.version > state.version)
        {
            return Ok(());
        }
        let same_turn = self.known.as_ref().filter(|it| it.state.moves.len() == state.moves.len());
        let turn_since = same_turn.map_or(now, |known| known.turn_since);
        // A move that the stream shows as made needs no answer.
        self.request.take_if(|(request, _)| {
            matches!(request, Request::Order(Order::Move { ply, mv, .. }) if state.moves.get(*ply) == Some(mv))
        });
        let away_since = std::array::from_fn(|seat| {
            let earlier = self.known.as_ref().and_then(|known| known.away_since[seat]);
            (state.present.get(seat) == Some(&false)).then(|| earlier.unwrap_or(now))
        });
        self.known = Some(Known { state, table, heard_at: now, turn_since, away_since });
        Ok(())
    }
}

/// What is known.
impl Client {
    /// The game's link, once there is a game.
    pub const fn link(&self) -> Option<&GameLink> {
        self.link.as_ref()
    }

    /// This device's player and token, unless it only watches.
    pub const fn seat(&self) -> Option<&(Player, String)> {
        self.seat.as_ref()
    }

    /// This device's player, once a state shows that it has a seat.
    pub fn player(&self) -> Option<Player> {
        let (player, _) = self.seat.as_ref()?;
        Some(*player).filter(|it| self.state().is_some_and(|state| it.index() < state.names.len()))
    }

    /// What the server has last said.
    pub fn state(&self) -> Option<&State> {
        self.known.as_ref().map(|known| &known.state)
    }

    /// That state as a game.
    pub fn table(&self) -> Option<&Table> {
        self.known.as_ref().map(|known| &known.table)
    }

    /// From which side this device sees the game.
    pub fn viewpoint(&self) -> Viewpoint {
        let seated = self.table().zip(self.player());
        seated
            .map(|(table, player)| Viewpoint::of_player(table.position(), player))
            .unwrap_or_default()
    }

    /// The game as a record, which is the same whenever it is made after the end.
    pub fn record(&self) -> Option<Record> {
        let record = self.table()?.to_record_from(self.viewpoint());
        Some(PastGame::mark_as_online(
            record,
            &self.link.as_ref()?.to_string(),
            self.state()?.ended,
        ))
    }

    /// Whether a request has no answer yet.
    pub const fn is_sending(&self) -> bool {
        self.request.is_some()
    }

    /// The move that has been sent, and that the server is not yet known to have.
    pub const fn unconfirmed_move(&self) -> Option<Move> {
        let Some((Request::Order(Order::Move { mv, .. }), _)) = self.request else { return None };
        Some(mv)
    }

    /// Whether this device can make a move now.
    pub fn may_move(&self) -> bool {
        let turn = self.state().and_then(|state| state.turn);
        turn.is_some() && turn == self.player() && self.failure.is_none() && !self.is_sending()
    }

    /// The player whose clock is running.
    pub fn running_clock(&self) -> Option<Player> {
        self.state()?.turn.filter(|_| {
            self.table().is_some_and(|it| it.has_begun() && it.time_control().is_some())
        })
    }

    /// What a player's clock shows, if the game has clocks.
    pub fn time_left(&self, player: Player, now: Duration) -> Option<Duration> {
        let left = Duration::from_millis(*self.state()?.clocks_ms.as_ref()?.get(player.index())?);
        let is_running = self.running_clock() == Some(player);
        Some(if is_running { left.saturating_sub(self.age(now)) } else { left })
    }

    /// While another player is to move and is away, how long it is until the game can be claimed.
    pub fn claim_in(&self, now: Duration) -> Option<Duration> {
        let state =
            self.state().filter(|state| self.player().is_some() && state.turn != self.player())?;
        Some(Duration::from_millis(state.claim_in_ms?).saturating_sub(self.age(now)))
    }

    /// Whether that wait is over.
    pub fn may_claim(&self, now: Duration) -> bool {
        self.claim_in(now).is_some_and(|wait| wait.is_zero())
    }

    /// Whether another player has been away for longer than a reload takes.
    pub fn is_away(&self, player: Player, now: Duration) -> bool {
        let since = self.known.as_ref().and_then(|known| known.away_since[player.index()]);
        Some(player) != self.player() && since.is_some_and(|it| now.abs_diff(it) >= RELOAD_TIME)
    }

    /// Why the server cannot be reached at present. The client goes on trying.
    pub fn trouble(&self, now: Duration) -> Option<&str> {
        self.attempts().find_map(|attempts| attempts.trouble(now))
    }

    /// Why the client has given up, as when the server has no such game.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    fn age(&self, now: Duration) -> Duration {
        self.known.as_ref().map_or(Duration::ZERO, |known| now.saturating_sub(known.heard_at))
    }
}

/// The reason of a response that is no success.
fn reason(status: u16, body: &str) -> String {
    match serde_json::from_str::<Refusal>(body) {
        Ok(refusal) => Refusal::new(status, refusal).error,
        Err(_) if status == 404 => "there is no Quoridor server at that address".to_owned(),
        Err(_) => format!("the server answers with status {status}"),
    }
}

fn bad_state(why: &str) -> String {
    format!("the server's answer makes no sense ({})", excerpt(why, 150))
}

impl std::fmt::Debug for Client {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Client")
            .field("link", &self.link)
            .field("state", &self.state())
            .finish_non_exhaustive()
    }
}
