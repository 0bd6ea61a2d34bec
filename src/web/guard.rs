//! What every request passes on its way in, and every answer on its way out.

use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::{
    app::{App, Shared},
    listener::Peer,
    site::Caller,
};
use crate::protocol::{Error, ErrorCode};

const SECURITY_HEADERS: [(&str, &str); 5] = [
    ("x-frame-options", "DENY"),
    // A room's address is its invitation.
    ("referrer-policy", "same-origin"),
    ("x-robots-tag", "noindex"),
    ("cross-origin-resource-policy", "same-origin"),
    ("permissions-policy", "camera=(), geolocation=(), microphone=()"),
];

pub async fn guard(
    State(app): Shared,
    Extension(Peer(peer)): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let caller = app.site.caller(peer, request.headers());
    if let Some(uri) = without_sub_path(request.uri(), app.site.path()) {
        *request.uri_mut() = uri;
    }
    // Headers that govern a document mean nothing on a module, and a first load has fifty of those.
    let path = request.uri().path();
    let is_module = path.starts_with("/assets/") && path.ends_with(".js");
    let is_socket = path.starts_with("/api/") && path.ends_with("/ws");
    let mut response = match check(&app, &caller, &request) {
        Ok(()) => {
            request.extensions_mut().insert(caller.clone());
            next.run(request).await
        }
        Err(code) => Error::from(code).into_response(),
    };
    if is_socket && response.status() == StatusCode::BAD_REQUEST {
        app.site.report_dropped_upgrade(peer);
    }
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    if !is_module {
        secure(&app, &caller, headers);
    }
    response
}

/// A proxy may pass the sub-path on or take it off: both work.
fn without_sub_path(uri: &Uri, sub_path: &str) -> Option<Uri> {
    let target = uri.path_and_query()?.as_str();
    let rest = target.strip_prefix(sub_path).filter(|_| !sub_path.is_empty())?;
    match rest.chars().next() {
        Some('/') => rest.parse().ok(),
        Some('?') | None => format!("/{rest}").parse().ok(),
        Some(_) => None,
    }
}

fn check(app: &App, caller: &Caller, request: &Request) -> Result<(), ErrorCode> {
    let headers = request.headers();
    let only_reads = matches!(*request.method(), Method::GET | Method::HEAD)
        && !headers.contains_key(header::UPGRADE);
    if !only_reads && !app.site.is_own_page(caller, headers) {
        return Err(ErrorCode::BadOrigin);
    }
    match request.uri().path() {
        "/healthz" => Ok(()),
        _ => app.limits.requests.spend(caller.address),
    }
}

fn secure(app: &App, caller: &Caller, headers: &mut HeaderMap) {
    for (name, value) in SECURITY_HEADERS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    if caller.origin.is_secure {
        // On plain HTTP browsers ignore it, and complain.
        headers.insert("cross-origin-opener-policy", HeaderValue::from_static("same-origin"));
    }

    // Older Safari does not count a page's own sockets as 'self'.
    let origin = app.site.public_origin(caller);
    let sockets = match origin.host.starts_with('[') {
        true => String::new(),
        false => format!(" {}://{}", if origin.is_secure { "wss" } else { "ws" }, origin.host),
    };
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'{sockets}; worker-src 'self'; manifest-src 'self'; base-uri 'self'; \
         form-action 'self'; frame-ancestors 'none'"
    );
    if let Ok(policy) = HeaderValue::try_from(policy) {
        headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    }
}
