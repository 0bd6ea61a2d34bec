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
    store::sha256_hex,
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

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(page))
        .route("/rules", get(page))
        .route("/r/{room}", get(page))
        .route("/boot.js", get(async || file("boot.js", "no-cache")))
        .route("/sw.js", get(async || file("sw.js", "no-cache")))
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

async fn asset(path: Result<Path<(String, String)>, PathRejection>) -> Result<Response, Error> {
    match path {
        Ok(Path((wanted, name))) if wanted == version() => file(&name, VERSIONED),
        _ => Err(ErrorCode::NotFound.into()),
    }
}

fn file(name: &str, caching: &'static str) -> Result<Response, Error> {
    let file = Files::get(name).ok_or(ErrorCode::NotFound)?;
    let kind = match file.metadata.mimetype() {
        text if text.starts_with("text/") => format!("{text}; charset=utf-8"),
        other => other.to_owned(),
    };
    let headers = [(header::CONTENT_TYPE, &*kind), (header::CACHE_CONTROL, caching)];
    Ok((headers, file.data).into_response())
}
