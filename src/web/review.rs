//! The routes of a finished game's review, and of trying one of its turns again.

use axum::{
    Extension, Json,
    extract::State,
    http::{StatusCode, Uri},
    response::{IntoResponse, Response},
};

use super::{
    answers,
    app::Shared,
    extract::{self, Body},
    limits::rate_limit_key,
    site::Caller,
};
use crate::{
    analysis::Attempt,
    protocol::{AttemptPlace, Error, ErrorCode},
    reviews::ReviewState,
    room_id::RoomId,
    workers::Priority,
};

pub async fn get(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
    uri: Uri,
) -> Result<Response, Error> {
    let from = extract::from_in(&uri, "turns")?;
    Ok(match app.reviews.get(room, from, app.payer(caller.address)).await? {
        ReviewState::Working(progress) => (StatusCode::ACCEPTED, Json(progress)).into_response(),
        ReviewState::Ready(json) => answers::as_json(json),
    })
}

pub async fn attempt(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    room: RoomId,
    Body(AttemptPlace { from, actions }): Body<AttemptPlace>,
) -> Result<Response, Error> {
    let (room, address) = (app.rooms.load_for_analysis(room).await?, caller.address);
    let attempt = Attempt::new(room.finished()?, from, &actions)?;
    if !attempt.is_whole() {
        return answers::page(&app, address, move || Ok(attempt.step())).await;
    }
    app.limits.judgements.spend(address)?;
    let step = app.workers.run(Priority::Hint, rate_limit_key(address), || attempt.step()).await;
    answers::page(&app, address, || step.ok_or(ErrorCode::Internal)).await
}
