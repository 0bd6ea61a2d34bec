//! The routes of the page and its files.
//!
//! The page names its files under `assets/<version>/`, where the version is a hash of them all. They
//! can be cached for ever, and a page can never be given a file of another version.

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::{Path, Request, State, rejection::PathRejection},
    http::{HeaderMap, HeaderName, Method, StatusCode, Uri, header},
    middleware::Next,
    response::{Html, IntoResponse, Response},
    routing::{MethodRouter, get},
};

use super::{
    app::{App, Shared},
    files::{File, Files, version},
    site::Caller,
};
use crate::{
    protocol::{Error, ErrorCode},
    store::{ClientFile, Store},
};

const FOR_EVER: &str = "max-age=31536000, immutable";
const MAIN: &str = "js/main.js";
/// The module that imports the dictionaries, from a folder for each language.
const LANGUAGES: &str = "js/text/language.js";

/// Hands this version's files to nodes of other versions.
pub async fn share_files(store: &Store) {
    let files = Files::current();
    if let Err(error) = store.share_client_files(&files.version, files.shared()).await {
        tracing::warn!(%error, "cannot share the page's files with other nodes");
    }
}

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", page("js/home/home.js"))
        .route("/rules", page("js/rules/rules.js"))
        .route("/learn", page("js/learn/learn.js"))
        .route("/games", page("js/games/all-games.js"))
        .route("/editor", page("js/editor/editor.js"))
        .route("/sets/{*set}", page("js/sets/page.js"))
        // With whatever a chat app has stuck on behind the id, which the page takes off.
        .route("/r/{*room}", page("js/room/entrance.js"))
        .route("/boot.js", get(boot))
        // A browser keeps these addresses for longer than a version lasts.
        .route("/sw.js", get(unversioned))
        .route("/manifest.webmanifest", get(unversioned))
        .route("/icons/{name}", get(unversioned))
        .route("/assets/{version}/{*name}", get(asset))
}

/// The page, for an address whose screen is drawn by this module.
fn page(screen: &'static str) -> MethodRouter<Arc<App>> {
    get(
        async move |State(app): Shared,
                    Extension(caller): Extension<Caller>,
                    headers: HeaderMap| { html(&app, &caller, &headers, screen) },
    )
}

/// Gives a person at a wrong address the page, where a program gets JSON. The page mends the address
/// if it can, and otherwise says what is wrong in their language.
pub async fn explain_wrong_address(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Response {
    let is_person = request.method() == Method::GET
        && listed(request.headers(), header::ACCEPT).any(|(kind, _)| kind == "text/html");
    let headers = is_person.then(|| request.headers().clone());
    let response = next.run(request).await;
    match (headers, response.status()) {
        (Some(headers), status @ (StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED)) => {
            (status, html(&app, &caller, &headers, "js/lib/front.js")).into_response()
        }
        _ => response,
    }
}

fn html(app: &App, caller: &Caller, headers: &HeaderMap, screen: &str) -> Result<Response, Error> {
    let (site, files) = (&app.site, Files::refreshed());
    let template = files.get("index.html").ok_or(ErrorCode::NotFound)?.text();
    let mut html = template.replace("<!-- preloads -->", &preloads(&files, screen, headers));
    for (blank, value) in [
        ("{{version}}", version().to_owned()),
        ("{{assets}}", format!("assets/{}", files.version)),
        ("{{base}}", format!("{}/", site.path())),
        ("{{root}}", format!("{}{}/", site.public_origin(caller), site.path())),
        ("{{public_url}}", site.public_url.as_ref().map(ToString::to_string).unwrap_or_default()),
    ] {
        html = html.replace(blank, &value.replace('&', "&amp;").replace('"', "&quot;"));
    }
    let headers = [(header::CACHE_CONTROL, "no-cache"), (header::VARY, "accept-language")];
    Ok((headers, Html(html)).into_response())
}

/// Links to all that the screen needs before it can be drawn. The page may yet choose another
/// language than the browser asks for, which costs it one round trip.
fn preloads(files: &Files, screen: &str, headers: &HeaderMap) -> String {
    let dictionaries = |(tag, _): (&str, _)| {
        let folder = format!("js/text/{}/", tag.split('-').next()?);
        let all = files.modules.deferred_by(LANGUAGES);
        let found: Vec<_> = all.filter(|name| name.starts_with(&folder)).collect();
        (!found.is_empty()).then_some(found)
    };
    let mut wishes = listed(headers, header::ACCEPT_LANGUAGE).chain([("en", "")]);
    let dictionaries = wishes.find_map(dictionaries).unwrap_or_default();
    let modules = files.modules.needed_by(dictionaries.into_iter().chain([MAIN, screen]));

    let link = |how: &str, name: &str| format!(r#"<link {how} href="{{{{assets}}}}/{name}">"#);
    let sprites = files.modules.sprites_of(&modules).into_iter();
    let sprites = sprites.map(|name| link(r#"rel="preload" as="fetch" crossorigin"#, name));
    let modules = modules.iter().map(|name| link(r#"rel="modulepreload""#, name));
    sprites.chain(modules).collect::<Vec<_>>().join("\n    ")
}

/// The script that recovers from missing files must be found under any version, so the version is
/// only in its query.
async fn boot(uri: Uri, headers: HeaderMap) -> Result<Response, Error> {
    let files = Files::current();
    let is_current =
        uri.query().and_then(|query| query.strip_prefix("assets/")) == Some(&files.version);
    answer(files.get("boot.js"), if is_current { FOR_EVER } else { "no-cache" }, &headers)
}

async fn unversioned(uri: Uri, headers: HeaderMap) -> Result<Response, Error> {
    answer(Files::current().get(uri.path().trim_start_matches('/')), "no-cache", &headers)
}

async fn asset(
    State(app): Shared,
    path: Result<Path<(String, String)>, PathRejection>,
    headers: HeaderMap,
) -> Result<Response, Error> {
    let Path((wanted, name)) = path.map_err(|_| ErrorCode::NotFound)?;
    let files = Files::current();
    if wanted == files.version {
        return answer(files.get(&name), FOR_EVER, &headers);
    }
    let shared = app.store.client_file(&wanted, &name).await.unwrap_or_default();
    let ClientFile { kind, body } = shared.ok_or(ErrorCode::NotFound)?;
    Ok(([(header::CONTENT_TYPE, &*kind), (header::CACHE_CONTROL, FOR_EVER)], body).into_response())
}

fn answer(file: Option<&File>, caching: &str, request: &HeaderMap) -> Result<Response, Error> {
    let file = file.ok_or(ErrorCode::NotFound)?;
    let headers = [
        (header::CONTENT_TYPE, &*file.kind),
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
    ];
    // With a weight, which may be 0, it is for the compression layer to decide.
    let takes_gzip = listed(request, header::ACCEPT_ENCODING).any(|coding| coding == ("gzip", ""));
    Ok(match takes_gzip.then(|| file.gzipped()).flatten() {
        Some(body) => (headers, [(header::CONTENT_ENCODING, "gzip")], body).into_response(),
        None => (headers, file.body.clone()).into_response(),
    })
}

/// The first items of a header that is a list, each with its parameters.
fn listed(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = (&str, &str)> {
    let list = headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    list.split(',').take(32).map(|item| item.trim().split_once(';').unwrap_or((item.trim(), "")))
}
