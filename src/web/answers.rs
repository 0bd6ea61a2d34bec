//! Writing and compressing large answers, off the threads that carry moves. With an uploaded card
//! set either can take a tenth of a second.

use std::net::IpAddr;

use axum::{
    Extension,
    body::{HttpBody, to_bytes},
    extract::{Request, State},
    http::header,
    middleware::Next,
    response::{IntoResponse, Response},
};
use serde::Serialize;
use tokio::runtime::Handle;
use tower_http::compression::{
    CompressionLayer, DefaultPredicate, Predicate, predicate::SizeAbove,
};

use super::{
    app::{App, Shared},
    limits::{Limits, rate_limit_key},
    site::Caller,
};
use crate::{
    protocol::{Error, ErrorCode},
    workers::Priority,
};

/// Anything smaller fits one packet as it is.
const WORTH_COMPRESSING: u64 = 1024;

/// An answer whose size a card set decides. The address is charged for a large one.
pub async fn json<T: Serialize>(
    app: &App,
    address: IpAddr,
    answer: impl FnOnce() -> Result<T, ErrorCode> + Send + 'static,
) -> Result<Response, Error> {
    charged(app, address, answer, Limits::charge_download).await
}

/// One page of a long answer. The address is charged for all of it, or paging would be free.
pub async fn page<T: Serialize>(
    app: &App,
    address: IpAddr,
    answer: impl FnOnce() -> Result<T, ErrorCode> + Send + 'static,
) -> Result<Response, Error> {
    charged(app, address, answer, Limits::charge_transfer).await
}

async fn charged<T: Serialize>(
    app: &App,
    address: IpAddr,
    answer: impl FnOnce() -> Result<T, ErrorCode> + Send + 'static,
    charge: fn(&Limits, IpAddr, usize) -> Result<(), ErrorCode>,
) -> Result<Response, Error> {
    let write = || serde_json::to_vec(&answer()?).map_err(|_| ErrorCode::Internal);
    let json = run(app, address, write).await??;
    charge(&app.limits, address, json.len())?;
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}

pub fn compression() -> CompressionLayer<impl Predicate> {
    let is_large = SizeAbove::new(WORTH_COMPRESSING);
    CompressionLayer::new().compress_when(DefaultPredicate::new().and(is_large))
}

/// Goes around [`compression`], which does its work only as the body is read.
pub async fn compress_on_workers(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Result<Response, Error> {
    let response = next.run(request).await;
    if response.body().size_hint().exact().is_some() {
        return Ok(response);
    }
    let ((head, body), runtime) = (response.into_parts(), Handle::current());
    let read = move || runtime.block_on(to_bytes(body, usize::MAX));
    let body = run(&app, caller.address, read).await?.map_err(|_| ErrorCode::Internal)?;
    Ok(Response::from_parts(head, body.into()))
}

async fn run<T: Send + 'static>(
    app: &App,
    address: IpAddr,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, ErrorCode> {
    let answer = app.encoders.run(Priority::Request, rate_limit_key(address), work);
    answer.await.ok_or(ErrorCode::Internal)
}
