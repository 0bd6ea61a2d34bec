//! The route on which a turn of a finished game is tried again.

use axum::{Extension, extract::State, response::Response};

use super::{answers, app::Shared, extract::Body, limits::rate_limit_key, site::Caller};
use crate::{
    analysis::Attempt,
    protocol::{AttemptPlace, Error, ErrorCode},
    room_id::RoomId,
    workers::Priority,
};

pub async fn step(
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
