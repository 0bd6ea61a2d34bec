//! The page and its files, embedded in the binary.
//!
//! The page names its files under `assets/<version>/`, where the version is a hash of them all. They
//! can be cached for ever, and a page can never be given a file of another version.

use std::sync::{Arc, LazyLock};

use axum::{
    Extension, Router,
    extract::{Path, State, rejection::PathRejection},
    http::header,
    response::{Html, IntoResponse, Response},
    routing::get,
};
use rust_embed::Embed;

use super::{App, Shared, site::Caller};
use crate::{
    protocol::{Error, ErrorCode},
    store::{ClientFile, Store, sha256_hex},
};

/// A debug build reads the files from disk at each request, so that a reload shows an edit.
const VERSIONED: &str =
    if cfg!(debug_assertions) { "no-cache" } else { "public, max-age=31536000, immutable" };

#[derive(Embed)]
#[folder = "static"]
#[exclude = "*.d.ts"]
struct Files;

pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let mut names: Vec<_> = Files::iter().collect();
        names.sort();
        let mut listing = Vec::from(env!("CARGO_PKG_VERSION"));
        for name in names {
            listing.extend(name.as_bytes());
            listing.extend(Files::get(&name).iter().flat_map(|file| file.metadata.sha256_hash()));
        }
        sha256_hex(&listing)[..12].to_owned()
    });
    &VERSION
}

/// Hands this version's files to nodes of other versions.
pub async fn share_files(store: &Store) {
    let files = Files::iter().filter_map(|name| Some((name.to_string(), file(&name)?)));
    if let Err(error) = store.share_client_files(version(), files).await {
        tracing::warn!(%error, "cannot share the page's files with other nodes");
    }
}

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(page))
        .route("/rules", get(page))
        .route("/r/{room}", get(page))
        .route("/boot.js", get(async || answer(file("boot.js"), "no-cache")))
        .route("/sw.js", get(async || answer(file("sw.js"), "no-cache")))
        .route("/assets/{version}/{*name}", get(asset))
}

async fn page(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
) -> Result<impl IntoResponse, Error> {
    let template = Files::get("index.html").ok_or(ErrorCode::NotFound)?;
    let (site, mut html) = (&app.site, String::from_utf8_lossy(&template.data).into_owned());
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
        true => file(&name),
        false => app.rooms.store().client_file(&wanted, &name).await.unwrap_or_default(),
    };
    answer(file, VERSIONED)
}

fn file(name: &str) -> Option<ClientFile> {
    let file = Files::get(name)?;
    let kind = match file.metadata.mimetype() {
        text if text.starts_with("text/") => format!("{text}; charset=utf-8"),
        other => other.to_owned(),
    };
    Some(ClientFile { kind, body: file.data })
}

fn answer(file: Option<ClientFile>, caching: &str) -> Result<Response, Error> {
    let ClientFile { kind, body } = file.ok_or(ErrorCode::NotFound)?;
    Ok(([(header::CONTENT_TYPE, &*kind), (header::CACHE_CONTROL, caching)], body).into_response())
}
