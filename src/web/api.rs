//! The routes under `/api`.

use std::sync::Arc;

use axum::{
    Extension, Json, Router,
    extract::{FromRequest, FromRequestParts, Path, Request, State},
    http::{HeaderMap, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde::de::DeserializeOwned;

use super::{App, Shared, limits::LARGEST_MESSAGE, qr, site::Caller, socket};
use crate::{
    protocol::{Error, ErrorCode, Join, NewRoom, QrRequest, Replay, SeatClaim, Summary, Ticket},
    store::RoomId,
};

const COOKIE: &str = "yokohama_seat=";
/// The longest that browsers allow: 400 days.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/rooms", post(create))
        .route("/rooms/{room}", get(summary))
        .route("/rooms/{room}/join", post(join))
        .route("/rooms/{room}/seat", post(seat))
        .route("/rooms/{room}/set", get(card_set))
        .route("/rooms/{room}/record", get(record))
        .route("/rooms/{room}/replay", get(replay))
        .route("/rooms/{room}/ws", get(socket::upgrade))
        .route("/set", get(async |State(app): Shared| Json(app.rooms.card_set()).into_response()))
        .route("/qr", post(async |Body(QrRequest { text })| qr::encode(&text).map(Json)))
}

async fn create(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Body(wish): Body<NewRoom>,
) -> Result<(StatusCode, Json<Ticket>), Error> {
    app.limits.creations.spend(caller.address)?;
    Ok((StatusCode::CREATED, Json(app.rooms.create(wish).await?)))
}

async fn join(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
    Body(Join { name }): Body<Join>,
) -> Result<Json<Ticket>, Error> {
    app.limits.joins.spend(caller.address)?;
    Ok(Json(app.rooms.join(room, &name).await?))
}

/// Keeps a seat's token in a cookie, for browsers whose storage is blocked or gets wiped. With no
/// `Path`, the cookie goes back only to this room's routes, under whatever sub-path.
async fn seat(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
    headers: HeaderMap,
    Body(claim): Body<SeatClaim>,
) -> Result<Response, Error> {
    let is_claimed = claim.token.is_some();
    let token = claim.token.or_else(|| token_in_cookie(&headers)).unwrap_or_default();
    let ticket = match app.rooms.ticket(room, token).await {
        Err(error) if error.code == ErrorCode::BadToken && !is_claimed => {
            return Ok(Json(None::<Ticket>).into_response());
        }
        ticket => ticket?,
    };
    let secure = if caller.origin.is_secure { "; Secure" } else { "" };
    let token = &ticket.token;
    let cookie =
        format!("{COOKIE}{token}; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Strict{secure}");
    Ok(([(header::SET_COOKIE, cookie)], Json(ticket)).into_response())
}

fn token_in_cookie(headers: &HeaderMap) -> Option<String> {
    // Another application's cookie on the same host need not be ASCII.
    let lines = headers.get_all(header::COOKIE).into_iter();
    let cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    let mut tokens =
        cookies.filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().strip_prefix(COOKIE));
    tokens.next().map(str::to_owned)
}

async fn summary(State(app): Shared, room: RoomId) -> Result<Json<Summary>, Error> {
    app.rooms.summary(room).await.map(Json)
}

async fn card_set(State(app): Shared, room: RoomId) -> Result<Response, Error> {
    Ok(Json(app.rooms.read(room).await?.card_set()).into_response())
}

async fn record(State(app): Shared, room: RoomId) -> Result<impl IntoResponse, Error> {
    let record = app.rooms.read(room).await?.record()?;
    let download = format!("attachment; filename=\"yokohama-duel-{:.8}.json\"", room.to_string());
    Ok(([(header::CONTENT_DISPOSITION, download)], Json(record)))
}

async fn replay(State(app): Shared, room: RoomId) -> Result<Json<Replay>, Error> {
    Ok(Json(app.rooms.read(room).await?.replay()?))
}

impl<S: Send + Sync> FromRequestParts<S> for RoomId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Error> {
        let path = Path::<String>::from_request_parts(parts, state).await;
        path.ok().and_then(|Path(id)| id.parse().ok()).ok_or(ErrorCode::RoomNotFound.into())
    }
}

/// A JSON body that is small enough and comes in time.
struct Body<T>(T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Error> {
        let bytes = axum::body::to_bytes(request.into_body(), LARGEST_MESSAGE);
        let bytes = tokio::time::timeout(app.limits.timeout, bytes)
            .await
            .map_err(|_| ErrorCode::RequestTimeout)?
            .map_err(|_| ErrorCode::TooLarge)?;
        serde_json::from_slice(&bytes)
            .map(Self)
            .map_err(|error| ErrorCode::BadRequest.because(error))
    }
}
