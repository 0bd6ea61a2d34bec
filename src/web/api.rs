//! The routes under `/api`.

use std::sync::Arc;

use axum::{
    Extension, Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode, Uri, header},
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
    players, qr, review, sets,
    site::Caller,
    socket,
};
use crate::{
    lesson,
    protocol::{Error, ErrorCode, Join, NewRoom, QrCode, QrRequest, SeatClaim, Summary, Ticket},
    room_id::RoomId,
    time::now,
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
        .route("/rooms/{room}/review", get(review::get))
        .route("/rooms/{room}/attempt", post(review::attempt))
        .route("/set", get(async |State(app): Shared| Json(&app.sets.default.set).into_response()))
        .route("/sets", get(async |State(app): Shared| Json(app.sets.offer())))
        .route("/sets/{set}", get(sets::find))
        .route("/lesson", post(async |Body(place)| lesson::step_at(&place).map(Json)))
        .route("/qr", post(qr_code))
        .merge(players::routes())
        .route_layer(middleware::from_fn_with_state(app.clone(), extract::with_slot))
        .route("/sets", post(sets::upload))
        .route("/sets/check", post(sets::check))
        .route("/sets/convert", post(sets::convert))
        .route_layer(middleware::from_fn_with_state(app.clone(), answers::charge))
        .route("/rooms/{room}/ws", get(socket::upgrade))
}

async fn create(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    Body(wish): Body<NewRoom>,
) -> Result<(StatusCode, Json<Ticket>), Error> {
    app.passphrase.check(caller.address, &headers, wish.passphrase.as_deref())?;
    app.limits.charge_room(caller.address)?;
    Ok((StatusCode::CREATED, Json(app.players.create_room(wish).await?)))
}

async fn join(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
    Body(join): Body<Join>,
) -> Result<Json<Ticket>, Error> {
    app.limits.joins.spend(caller.address)?;
    app.limits.charge_storage(caller.address, bytes::SEAT)?;
    Ok(Json(app.players.join(room, join).await?))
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
    let ticket = match app.players.ticket(room, token).await {
        Err(error) if error.code == ErrorCode::BadToken && !is_claimed => {
            return Ok(Json(None::<Ticket>).into_response());
        }
        ticket => ticket?,
    };
    Ok((cookie::SEAT.set(&ticket.token, &caller), Json(ticket)).into_response())
}

async fn summary(State(app): Shared, room: RoomId) -> Result<Json<Summary>, Error> {
    let room = app.rooms.load(room).await?;
    Ok(Json(room.summary(app.live.presence(room.id).await, now())))
}

async fn card_set(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
) -> Result<Response, Error> {
    let set = app.rooms.load(room).await?.card_set().clone();
    answers::json(&app, caller.address, || Ok(set)).await
}

async fn record(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
) -> Result<impl IntoResponse, Error> {
    let download = format!("attachment; filename=\"yokohama-duel-{:.8}.json\"", room.to_string());
    let room = app.rooms.load(room).await?;
    let record = answers::json(&app, caller.address, move || room.record()).await?;
    Ok(([(header::CONTENT_DISPOSITION, download)], record))
}

async fn replay(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
    uri: Uri,
) -> Result<Response, Error> {
    let from = extract::from_in(&uri, "actions")?;
    let room = app.rooms.load(room).await?;
    match from {
        Some(from) => answers::page(&app, caller.address, move || room.replay_page(from)).await,
        None => answers::long(&app, caller.address, room.replay()?).await,
    }
}

async fn qr_code(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Body(QrRequest { text }): Body<QrRequest>,
) -> Result<Json<QrCode>, Error> {
    let address = rate_limit_key(caller.address);
    let code = app.workers.run(Priority::Request, address, move || qr::encode(&text)).await;
    code.ok_or(ErrorCode::Internal)?.map(Json)
}
