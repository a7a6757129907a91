//! The requests, as `docs/online.md` describes them.

use std::path::Path as FilePath;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{Extension, Path, Request, State};
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL, WWW_AUTHENTICATE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::stream;
use quoridor_online::{KEEP_ALIVE, Order, Refusal, read_body};
use quoridor_rules::Player;
use serde_json::json;
use tokio::sync::watch;
use tower_http::services::ServeDir;

use crate::games::{Game, Games};
use crate::limits::{Client, Limits, MAX_BODY_BYTES, READ_TIME};
use crate::listener::Peer;

const NO_PAGE: &str = "This Quoridor server has no page. Take your seat with: quoridor join LINK\n";

struct Api {
    games: Arc<Games>,
    limits: Arc<Limits>,
    is_stopping: watch::Receiver<bool>,
}

type Shared = State<Arc<Api>>;
type Caller = Extension<Option<Client>>;
type Answer = Result<Response, Refused>;

struct Refused(Refusal);

pub(crate) fn router(
    games: Arc<Games>,
    limits: Arc<Limits>,
    is_stopping: watch::Receiver<bool>,
    site: Option<&FilePath>,
) -> Router {
    let api = Arc::new(Api { games, limits, is_stopping });
    let refuse = |status, reason| move || async move { Refused(Refusal::new(status, reason)) };
    let requests = Router::new()
        .route("/health", get(async || Json(json!({"quoridor": env!("CARGO_PKG_VERSION")}))))
        .route("/games", post(create))
        .route("/games/{id}", get(state))
        .route("/games/{id}/events", get(events))
        .route("/games/{id}/seats", post(seat))
        .route("/games/{id}/{order}", post(obey))
        .method_not_allowed_fallback(refuse(405, "that request takes another method"))
        .fallback(refuse(404, "there is no such request"));
    let router = Router::new().nest("/api", requests);
    let router = match site {
        Some(folder) => router.fallback_service(ServeDir::new(folder)),
        None => router.route("/", get(NO_PAGE)),
    };
    router.layer(middleware::from_fn_with_state(Arc::clone(&api), admit)).with_state(api)
}

/// Finds out who asks, counts the request, and adds the headers that every answer has.
async fn admit(
    State(api): Shared,
    Extension(Peer(peer)): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let client = api.limits.client(peer, request.headers());
    request.extensions_mut().insert(client);
    let mut response = match api.limits.count_request(client) {
        Ok(()) => next.run(request).await,
        Err(refusal) => Refused(refusal).into_response(),
    };
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

async fn create(State(api): Shared, Extension(client): Caller, body: Body) -> Answer {
    let invitation = read_body(&receive(body).await?)?;
    let seated = to_the_end(Arc::clone(&api.games).create(invitation, client)).await?;
    Ok((StatusCode::CREATED, Json(seated)).into_response())
}

async fn state(State(api): Shared, Path(id): Path<String>) -> Answer {
    let game = api.games.find(&id).await?;
    Ok(Json(api.games.state(&game)).into_response())
}

async fn seat(State(api): Shared, Path(id): Path<String>, body: Body) -> Answer {
    let (body, game) = (receive(body).await?, api.games.find(&id).await?);
    let seated = to_the_end(Arc::clone(&api.games).seat(game, read_body(&body)?)).await?;
    Ok((StatusCode::CREATED, Json(seated)).into_response())
}

async fn obey(
    State(api): Shared,
    Path((id, order)): Path<(String, String)>,
    Extension(client): Caller,
    headers: HeaderMap,
    body: Body,
) -> Answer {
    let (body, game) = (receive(body).await?, api.games.find(&id).await?);
    let player = holder(&game, &headers)?
        .ok_or_else(|| Refusal::new(401, "this needs the header `Authorization: Bearer TOKEN`"))?;
    let order = Order::read(&order, &body)?;
    Ok(Json(to_the_end(Arc::clone(&api.games).obey(game, player, order, client)).await?)
        .into_response())
}

async fn events(
    State(api): Shared,
    Path(id): Path<String>,
    Extension(client): Caller,
    headers: HeaderMap,
) -> Answer {
    let permit = api.limits.streams.take(client)?;
    let game = api.games.find(&id).await?;
    let visit = holder(&game, &headers)?.map(|player| api.games.visit(&game, player));
    let mut changes = game.changes();
    changes.mark_changed();
    // A reader who is slow misses states and gets the latest, so it makes nothing pile up.
    let start = (api.is_stopping.clone(), changes, (api, game, visit, permit));
    let events = stream::unfold(start, async |(mut is_stopping, mut changes, held)| {
        tokio::select! {
            changed = changes.changed() => changed.ok()?,
            _ = is_stopping.wait_for(|&it| it) => return None,
        }
        let (api, game, ..) = &held;
        Some((Event::default().json_data(api.games.state(game)), (is_stopping, changes, held)))
    });
    let events = Sse::new(events).keep_alive(KeepAlive::new().interval(KEEP_ALIVE));
    // This keeps nginx from holding events back.
    Ok(([("x-accel-buffering", "no")], events).into_response())
}

/// The player whose token a request has, if it has any.
fn holder(game: &Game, headers: &HeaderMap) -> Result<Option<Player>, Refusal> {
    let Some(header) = headers.get(AUTHORIZATION) else { return Ok(None) };
    let words = header.to_str().unwrap_or_default().split_once(' ');
    let token = words.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    let player = token.and_then(|(_, token)| game.holder(token.trim()));
    player.map(Some).ok_or_else(|| Refusal::new(401, "that token has no seat in this game"))
}

async fn receive(body: Body) -> Result<Bytes, Refusal> {
    let too_long = || Refusal::new(413, format_args!("a body has at most {MAX_BODY_BYTES} bytes"));
    if hyper::body::Body::size_hint(&body).lower() > MAX_BODY_BYTES as u64 {
        return Err(too_long());
    }
    let late = |_| {
        Refusal::new(408, format_args!("a body must come within {} seconds", READ_TIME.as_secs()))
    };
    let received =
        tokio::time::timeout(READ_TIME, axum::body::to_bytes(body, MAX_BODY_BYTES)).await;
    received.map_err(late)?.map_err(|_| too_long())
}

/// Runs a change on a task of its own. The request's would be dropped if its client went away, perhaps
/// after the change is stored and before the game has it.
async fn to_the_end<T: Send + 'static>(
    change: impl Future<Output = Result<T, Refusal>> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::spawn(change).await.map_err(|_| Refusal::new(500, "the server has failed"))?
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.0.status).unwrap_or(StatusCode::BAD_REQUEST);
        let challenge =
            (status == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]);
        (status, challenge, Json(self.0)).into_response()
    }
}
