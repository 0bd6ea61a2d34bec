//! The routes for card sets. Files are read and checked on the workers.

use std::{net::IpAddr, sync::Arc};

use axum::{
    Extension, Json,
    extract::{Path, Request, State, rejection::PathRejection},
    http::StatusCode,
    response::{IntoResponse, Response},
};

use super::{
    answers,
    app::{App, Shared},
    extract,
    limits::rate_limit_key,
    site::Caller,
};
use crate::{
    game::{CardSet, Mistakes},
    protocol::{BadSet, Error, ErrorCode, SetCheck, SetConversion, UploadedSet},
    sets::EncodedSet,
    workers::Priority,
};

pub async fn upload(
    State(app): Shared,
    Extension(Caller { address, .. }): Extension<Caller>,
    request: Request,
) -> Result<Response, Error> {
    let admission = app.passphrase.check(address, request.headers(), None);
    // Read even if it is refused: a browser that is cut off while sending never sees the answer.
    let read = with_file(&app, address, request, move |file| {
        admission.map(|()| CardSet::from_bytes(file).map(|set| EncodedSet::new(Arc::new(set))))
    });
    let set = match read.await?? {
        Ok(set) => set,
        Err(mistakes) => return Ok(refuse(mistakes)),
    };
    app.limits.charge_upload(address, set.json.len())?;
    let is_new = app.sets.upload(&set, app.limits.upload_bytes).await?;
    let status = if is_new { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, Json(UploadedSet { set: set.id })).into_response())
}

fn refuse(mistakes: Mistakes) -> Response {
    let error = ErrorCode::BadSet.because(format_args!("\n{mistakes}"));
    let (head, _) = error.clone().into_response().into_parts();
    (head.status, Json(BadSet { error, mistakes })).into_response()
}

pub async fn check(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    request: Request,
) -> Result<Response, Error> {
    with_file(&app, caller.address, request, |file| {
        let (set, warnings) = CardSet::check(file);
        Json(SetCheck { mistakes: set.err().unwrap_or_default(), warnings }).into_response()
    })
    .await
}

pub async fn convert(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    request: Request,
) -> Result<Response, Error> {
    with_file(&app, caller.address, request, |file| {
        let (toml, mistakes) = match CardSet::from_bytes(file) {
            Ok(set) => (Some(set.to_toml()), Mistakes::default()),
            Err(mistakes) => (None, mistakes),
        };
        let content = CardSet::unchecked_json(file).unwrap_or_default();
        Json(SetConversion { content, toml, mistakes }).into_response()
    })
    .await
}

pub async fn find(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    name: Result<Path<String>, PathRejection>,
) -> Result<Response, Error> {
    let Path(name) = name.map_err(|_| ErrorCode::SetNotFound)?;
    let known = app.sets.find(&name).await?;
    answers::json(&app, caller.address, || Ok(known.set)).await
}

/// Hands a request's body to `work`. Only a few such bodies are in memory at a time.
async fn with_file<T: Send + 'static>(
    app: &App,
    address: IpAddr,
    request: Request,
    work: impl FnOnce(&[u8]) -> T + Send + 'static,
) -> Result<T, Error> {
    let permit = app.limits.set_files.take_for_request(address)?;
    let file =
        extract::read(request.into_body(), CardSet::LARGEST_FILE, app.limits.timeout).await?;
    app.limits.charge_set_file(address, file.len())?;
    let answer = app.workers.run(Priority::Request, rate_limit_key(address), move || {
        // The place is taken for as long as the body is queued, whether or not anyone waits.
        let _permit = permit;
        work(&file)
    });
    answer.await.ok_or(ErrorCode::Internal.into())
}
