//! The routes under `/api`.

use std::sync::Arc;

use axum::{
    Extension, Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};

use super::{
    answers,
    app::{App, Shared},
    cookie,
    extract::{self, Body},
    limits::{bytes, rate_limit_key},
    players, qr, sets,
    site::Caller,
    socket,
};
use crate::{
    protocol::{Error, ErrorCode, Join, NewRoom, QrCode, QrRequest, SeatClaim, Summary, Ticket},
    room::ReviewState,
    room_id::RoomId,
    workers::Priority,
};

pub fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    Router::new()
        .route("/rooms", post(create))
        .route("/rooms/{room}", get(summary))
        .route("/rooms/{room}/join", post(join))
        .route("/rooms/{room}/seat", post(seat))
        .route("/rooms/{room}/set", get(card_set))
        .route("/rooms/{room}/record", get(record))
        .route("/rooms/{room}/replay", get(replay))
        .route("/rooms/{room}/review", get(review))
        .route("/set", get(async |State(app): Shared| Json(app.rooms.card_set()).into_response()))
        .route("/sets", get(async |State(app): Shared| Json(app.rooms.sets.offer())))
        .route("/sets/{set}", get(sets::find))
        .route("/qr", post(qr_code))
        .merge(players::routes())
        .route_layer(middleware::from_fn_with_state(app.clone(), extract::in_turn))
        .route("/sets", post(sets::upload))
        .route("/sets/check", post(sets::check))
        .route("/sets/convert", post(sets::convert))
        .route("/rooms/{room}/ws", get(socket::upgrade))
}

async fn create(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    Body(wish): Body<NewRoom>,
) -> Result<(StatusCode, Json<Ticket>), Error> {
    app.gate.check(caller.address, &headers, wish.passphrase.as_deref())?;
    app.limits.create_room(caller.address)?;
    let allow = |actions| app.limits.allow_game_of(caller.address, actions);
    Ok((StatusCode::CREATED, Json(app.rooms.create(wish, allow).await?)))
}

async fn join(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
    Body(join): Body<Join>,
) -> Result<Json<Ticket>, Error> {
    app.limits.joins.spend(caller.address)?;
    app.limits.store(caller.address, bytes::SEAT)?;
    Ok(Json(app.rooms.join(room, join).await?))
}

/// Keeps a seat's token in a cookie, or without one, gives back the cookie's.
async fn seat(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
    headers: HeaderMap,
    Body(claim): Body<SeatClaim>,
) -> Result<Response, Error> {
    let is_claimed = claim.token.is_some();
    let token = claim.token.or_else(|| cookie::SEAT.read(&headers)).unwrap_or_default();
    let ticket = match app.rooms.ticket(room, token).await {
        Err(error) if error.code == ErrorCode::BadToken && !is_claimed => {
            return Ok(Json(None::<Ticket>).into_response());
        }
        ticket => ticket?,
    };
    Ok((cookie::SEAT.set(&ticket.token, &caller), Json(ticket)).into_response())
}

async fn summary(State(app): Shared, room: RoomId) -> Result<Json<Summary>, Error> {
    app.rooms.summary(room).await.map(Json)
}

async fn card_set(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
) -> Result<Response, Error> {
    let set = app.rooms.archive().load(room).await?.card_set().clone();
    answers::json(&app, caller.address, || Ok(set)).await
}

async fn record(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
) -> Result<impl IntoResponse, Error> {
    let download = format!("attachment; filename=\"yokohama-duel-{:.8}.json\"", room.to_string());
    let room = app.rooms.archive().load(room).await?;
    let record = answers::json(&app, caller.address, move || room.record()).await?;
    Ok(([(header::CONTENT_DISPOSITION, download)], record))
}

async fn replay(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
) -> Result<Response, Error> {
    let room = app.rooms.archive().load(room).await?;
    answers::json(&app, caller.address, move || room.replay()).await
}

async fn review(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
) -> Result<Response, Error> {
    let allow = |turns| app.limits.store(caller.address, turns * bytes::TURN);
    Ok(match app.rooms.review(room, rate_limit_key(caller.address), allow).await? {
        ReviewState::Working(progress) => (StatusCode::ACCEPTED, Json(progress)).into_response(),
        ReviewState::Ready(json) => {
            ([(header::CONTENT_TYPE, "application/json")], json).into_response()
        }
    })
}

async fn qr_code(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Body(QrRequest { text }): Body<QrRequest>,
) -> Result<Json<QrCode>, Error> {
    let (workers, address) = (app.rooms.workers(), rate_limit_key(caller.address));
    let code = workers.run(Priority::Request, address, move || qr::encode(&text)).await;
    code.ok_or(ErrorCode::Internal)?.map(Json)
}
