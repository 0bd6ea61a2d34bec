//! Writing and compressing large answers, off the threads that carry moves. With an uploaded card
//! set either can take a second.

use std::{net::IpAddr, sync::Arc};

use axum::{
    Extension,
    body::{Body, HttpBody, to_bytes},
    extract::{Request, State},
    http::header,
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use tokio::runtime::Handle;
use tower_http::compression::{
    CompressionLayer, DefaultPredicate, Predicate, predicate::SizeAbove,
};

use super::{
    app::{App, Shared},
    limits::{BLOCK, rate_limit_key},
    site::Caller,
};
use crate::{
    cost,
    protocol::{Error, ErrorCode, LongJson},
    workers::Priority,
};

/// Anything smaller fits one packet as it is.
const WORTH_COMPRESSING: u64 = 1024;

/// A [`long`] answer of more pieces than this is streamed. An ordinary replay has three.
const PIECES_AT_ONCE: usize = 8;

/// Marks a response whose body is made as it is read.
#[derive(Clone)]
struct Streamed;

/// An answer whose size a card set decides.
pub async fn json<T: Serialize>(
    app: &App,
    address: IpAddr,
    answer: impl FnOnce() -> Result<T, ErrorCode> + Send + 'static,
) -> Result<Response, Error> {
    let write = || serde_json::to_vec(&answer()?).map_err(|_| ErrorCode::Internal);
    Ok(as_json(run(app, address, write).await??))
}

/// One page of a long answer. It is charged however small it is, or paging would be free.
pub async fn page<T: Serialize>(
    app: &App,
    address: IpAddr,
    answer: impl FnOnce() -> Result<T, ErrorCode> + Send + 'static,
) -> Result<Response, Error> {
    let response = json(app, address, answer).await?;
    if let Some(bytes @ ..BLOCK) = size(&response) {
        app.limits.transfers.spend_many(address, bytes)?;
    }
    Ok(response)
}

/// An answer of any length. It can be refused only at its start: the rest is charged as it goes.
pub async fn long(app: &Arc<App>, address: IpAddr, mut json: LongJson) -> Result<Response, Error> {
    let begin = || (Vec::from_iter(json.by_ref().take(PIECES_AT_ONCE)).concat(), json);
    let (start, rest) = run(app, address, begin).await?;
    if rest.is_finished() {
        return Ok(as_json(start));
    }
    let place = app.limits.streams.take_for_request(address)?;
    app.limits.transfers.spend_many(address, start.len())?;
    let limits = app.limits.clone();
    let rest = rest.inspect(move |piece| {
        let _held = &place;
        limits.transfers.owe(address, piece.len());
    });
    let pieces = [start].into_iter().chain(rest).map(Ok::<_, axum::Error>);
    Ok((Extension(Streamed), as_json(Body::from_stream(stream::iter(pieces)))).into_response())
}

/// Charges for what a request has the database do, and for a large answer. No request with such
/// an answer has changed anything, so it may still be refused.
pub async fn charge(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Result<Response, Error> {
    let response = cost::paid_by(Some(app.payer(caller.address)), next.run(request)).await;
    if let Some(bytes @ BLOCK..) = size(&response) {
        app.limits.transfers.spend_many(caller.address, bytes)?;
    }
    Ok(response)
}

pub fn compression() -> CompressionLayer<impl Predicate> {
    let is_large = SizeAbove::new(WORTH_COMPRESSING);
    CompressionLayer::new().compress_when(DefaultPredicate::new().and(is_large))
}

/// Goes around [`compression`] and [`long`], which do their work only as the body is read.
pub async fn read_on_workers(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Result<Response, Error> {
    let response = next.run(request).await;
    if size(&response).is_some() {
        return Ok(response);
    }
    let ((head, body), runtime) = (response.into_parts(), Handle::current());
    if head.extensions.get::<Streamed>().is_some() {
        let pieces = stream::unfold(body.into_data_stream(), move |mut body| {
            let (app, runtime) = (app.clone(), runtime.clone());
            let read = move || Some((runtime.block_on(body.next())?, body));
            async move { run(&app, caller.address, read).await.ok()? }
        });
        return Ok(Response::from_parts(head, Body::from_stream(pieces)));
    }
    let read = move || runtime.block_on(to_bytes(body, usize::MAX));
    let body = run(&app, caller.address, read).await?.map_err(|_| ErrorCode::Internal)?;
    Ok(Response::from_parts(head, body.into()))
}

pub fn as_json(body: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body.into()).into_response()
}

/// Unless it is made as it is read.
fn size(response: &Response) -> Option<usize> {
    response.body().size_hint().exact().map(|bytes| bytes as usize)
}

async fn run<T: Send + 'static>(
    app: &App,
    address: IpAddr,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, ErrorCode> {
    let answer = app.encoders.run(Priority::Request, rate_limit_key(address), work);
    answer.await.ok_or(ErrorCode::Internal)
}
