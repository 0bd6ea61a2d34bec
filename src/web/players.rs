//! The routes of a player key: its seats, its games and its alerts.

use std::sync::Arc;

use axum::{
    Extension, Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
    routing::{get, post},
};

use super::{
    app::{App, Shared},
    cookie::{self, Cookie},
    extract::Body,
    limits::{bytes, rate_limit_key},
    site::Caller,
};
use crate::{
    players::Key,
    protocol::{
        Error, ErrorCode, Games, GamesRequest, Hide, KeyCookie, Merge, PlayerKey, PushKey, Renewal,
        Revoke, Rivals, Seats, SeatsRequest, Subscribe, Unsubscribe,
    },
    push,
    room_id::RoomId,
};

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/rooms/{room}/seats", post(seats))
        .route("/rooms/{room}/cancel", post(cancel))
        .route("/rooms/{room}/hide", post(hide))
        // Each is beside the route that set its cookie, and so has the same path.
        .route("/rooms/{room}/forget", post(async |caller| forget(&cookie::SEAT, caller)))
        .route("/forget", post(async |caller| forget(&cookie::PLAYER, caller)))
        .route("/player", post(key_cookie))
        .route("/player/merge", post(merge))
        .route("/player/revoke", post(revoke))
        .route("/games", post(games))
        .route("/rivals", post(rivals))
        .route("/push", get(push_key).post(subscribe))
        .route("/push/remove", post(unsubscribe))
}

async fn seats(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
    Body(SeatsRequest { player, token }): Body<SeatsRequest>,
) -> Result<Json<Seats>, Error> {
    let key = app.players.key(player).await?;
    if token.is_some() {
        app.limits.charge_storage(caller.address, bytes::SEAT)?;
    }
    app.players.seats(room, &key, token.as_deref()).await.map(Json)
}

async fn cancel(
    State(app): Shared,
    room: RoomId,
    Body(PlayerKey { player }): Body<PlayerKey>,
) -> Result<StatusCode, Error> {
    app.players.cancel(room, &app.players.key(player).await?).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn hide(
    State(app): Shared,
    room: RoomId,
    Body(Hide { player, hidden }): Body<Hide>,
) -> Result<StatusCode, Error> {
    app.players.hide(room, &app.players.key(player).await?, hidden).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Keeps a key in a cookie, or without one, gives back the cookie's. It needs no database.
async fn key_cookie(
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    Body(KeyCookie { player }): Body<KeyCookie>,
) -> Result<Response, Error> {
    let kept = || cookie::PLAYER.read(&headers).filter(|key| Key::parse(key.clone()).is_ok());
    let Some(player) = player.or_else(kept) else { return Ok(Json(()).into_response()) };
    Key::parse(player.clone())?;
    Ok((cookie::PLAYER.set(&player, &caller), Json(PlayerKey { player })).into_response())
}

fn forget(cookie: &Cookie, Extension(caller): Extension<Caller>) -> Response {
    (StatusCode::NO_CONTENT, cookie.remove(&caller)).into_response()
}

async fn merge(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Body(Merge { player, from }): Body<Merge>,
) -> Result<StatusCode, Error> {
    let (key, from) = (app.players.key(player).await?, app.players.key(from).await?);
    app.players.merge(&key, &from, &app.payer(caller.address)).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn revoke(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Body(Revoke { player, replacement, merge }): Body<Revoke>,
) -> Result<StatusCode, Error> {
    let replacement = app.players.key(replacement).await?;
    app.players
        .revoke(&Key::parse(player)?, &replacement, merge, &app.payer(caller.address))
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn games(
    State(app): Shared,
    Body(GamesRequest { player, shelf, after }): Body<GamesRequest>,
) -> Result<Json<Games>, Error> {
    app.players.games(&app.players.key(player).await?, shelf, after.as_deref()).await.map(Json)
}

async fn rivals(
    State(app): Shared,
    Body(PlayerKey { player }): Body<PlayerKey>,
) -> Result<Json<Rivals>, Error> {
    app.players.rivals(&app.players.key(player).await?).await.map(Json)
}

fn sender(app: &App) -> Result<&push::Sender, ErrorCode> {
    app.push.as_deref().ok_or(ErrorCode::PushDisabled)
}

async fn push_key(State(app): Shared) -> Result<Json<PushKey>, Error> {
    Ok(Json(PushKey { key: sender(&app)?.public_key().to_owned() }))
}

async fn subscribe(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Body(Subscribe { player, subscription, language, renew }): Body<Subscribe>,
) -> Result<Response, Error> {
    let (services, key) = (&sender(&app)?.services, app.players.key(player).await?);
    // Apple's service takes only an `https:` address.
    let site = format!("https://{}", app.site.public_origin(&caller).host);
    let (id, is_renewal) = (push::subscription_id(&subscription.endpoint), renew == Some(true));
    let address = rate_limit_key(caller.address);
    let update = push::subscribe(services, key.player, subscription, language, site, address)?;
    if is_renewal && !app.store.has_subscription(&id).await? {
        return Ok(Json(Renewal { renewed: false }).into_response());
    }
    app.limits.charge_storage(caller.address, bytes::SUBSCRIPTION)?;
    app.store.update(vec![update]).await?;
    Ok(match is_renewal {
        true => Json(Renewal { renewed: true }).into_response(),
        false => StatusCode::NO_CONTENT.into_response(),
    })
}

async fn unsubscribe(
    State(app): Shared,
    Body(Unsubscribe { player, endpoint }): Body<Unsubscribe>,
) -> Result<StatusCode, Error> {
    let update = push::unsubscribe(Key::parse(player)?.player, &endpoint);
    app.store.update(vec![update]).await?;
    Ok(StatusCode::NO_CONTENT)
}
