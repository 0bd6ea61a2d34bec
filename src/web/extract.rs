//! What the API's routes take from a request.

use std::time::Duration;

use axum::{
    Extension,
    body::Bytes,
    extract::{FromRequest, FromRequestParts, Path, Request, State},
    http::{Uri, request::Parts},
    middleware::Next,
    response::Response,
};
use serde::de::DeserializeOwned;

use super::{app::Shared, limits::LARGEST_MESSAGE, site::Caller};
use crate::{
    protocol::{Error, ErrorCode},
    room_id::RoomId,
};

/// Reads the body and then waits for one of the caller's slots, in that order so that a slow sender keeps
/// nobody waiting.
pub async fn with_slot(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Result<Response, Error> {
    let (parts, body) = request.into_parts();
    let body = read(body, LARGEST_MESSAGE, app.limits.timeout).await?;
    let _slot = app.limits.wait_for_slot(caller.address).await?;
    Ok(next.run(Request::from_parts(parts, body.into())).await)
}

/// A body that is small enough and comes in time.
pub async fn read(
    body: axum::body::Body,
    largest: usize,
    time: Duration,
) -> Result<Bytes, ErrorCode> {
    let bytes = tokio::time::timeout(time, axum::body::to_bytes(body, largest)).await;
    bytes.map_err(|_| ErrorCode::RequestTimeout)?.map_err(|_| ErrorCode::TooLarge)
}

/// The query's `from`, which is a number of `things`.
pub fn from_in(uri: &Uri, things: &str) -> Result<Option<usize>, Error> {
    let mut pairs = uri.query().unwrap_or_default().split('&');
    let from = pairs.find_map(|pair| pair.strip_prefix("from=")).map(str::parse).transpose();
    from.map_err(|_| ErrorCode::BadRequest.because(format!("`from` is a number of {things}")))
}

/// A JSON body, which [`with_slot`] has read.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self, Error> {
        let bytes = Bytes::from_request(request, state).await.map_err(|_| ErrorCode::TooLarge)?;
        serde_json::from_slice(&bytes)
            .map(Self)
            .map_err(|error| ErrorCode::BadRequest.because(error))
    }
}

impl<S: Send + Sync> FromRequestParts<S> for RoomId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Error> {
        let path = Path::<String>::from_request_parts(parts, state).await;
        path.ok().and_then(|Path(id)| id.parse().ok()).ok_or(ErrorCode::RoomNotFound.into())
    }
}
