//! The routes of the page and its files.
//!
//! The page names its files under `assets/<version>/`, where the version is a hash of them all. They
//! can be cached for ever, and a page can never be given a file of another version.

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::{Path, State, rejection::PathRejection},
    http::header,
    response::{Html, IntoResponse, Response},
    routing::get,
};

use super::{
    App, Shared,
    files::{self, version},
    site::Caller,
};
use crate::{
    protocol::{Error, ErrorCode},
    store::{ClientFile, Store},
};

/// A debug build reads the files from disk at each request, so that a reload shows an edit.
const VERSIONED: &str =
    if cfg!(debug_assertions) { "no-cache" } else { "max-age=31536000, immutable" };

/// Hands this version's files to nodes of other versions.
pub async fn share_files(store: &Store) {
    if let Err(error) = store.share_client_files(version(), files::all()).await {
        tracing::warn!(%error, "cannot share the page's files with other nodes");
    }
}

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(page))
        .route("/rules", get(page))
        .route("/r/{room}", get(page))
        .route("/boot.js", get(async || answer(files::get("boot.js"), "no-cache")))
        .route("/sw.js", get(async || answer(files::get("sw.js"), "no-cache")))
        .route("/assets/{version}/{*name}", get(asset))
}

async fn page(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
) -> Result<impl IntoResponse, Error> {
    let (site, mut html) = (&app.site, files::text("index.html").ok_or(ErrorCode::NotFound)?);
    for (blank, value) in [
        ("{{version}}", version().to_owned()),
        ("{{assets}}", format!("assets/{}", version())),
        ("{{base}}", format!("{}/", site.path())),
        ("{{root}}", format!("{}{}/", site.public_origin(&caller), site.path())),
        ("{{public_url}}", site.public_url.as_ref().map(ToString::to_string).unwrap_or_default()),
    ] {
        html = html.replace(blank, &value.replace('&', "&amp;").replace('"', "&quot;"));
    }
    Ok(([(header::CACHE_CONTROL, "no-cache")], Html(html)))
}

async fn asset(
    State(app): Shared,
    path: Result<Path<(String, String)>, PathRejection>,
) -> Result<Response, Error> {
    let Path((wanted, name)) = path.map_err(|_| ErrorCode::NotFound)?;
    let file = match wanted == version() {
        true => files::get(&name),
        false => app.rooms.store().client_file(&wanted, &name).await.unwrap_or_default(),
    };
    answer(file, VERSIONED)
}

fn answer(file: Option<ClientFile>, caching: &str) -> Result<Response, Error> {
    let ClientFile { kind, body } = file.ok_or(ErrorCode::NotFound)?;
    Ok(([(header::CONTENT_TYPE, &*kind), (header::CACHE_CONTROL, caching)], body).into_response())
}
