//! The HTTP routes, the socket, the page, and the limits and checks in front of them.

mod allowance;
mod answers;
mod api;
mod app;
mod cookie;
mod extract;
mod files;
mod guard;
mod limits;
mod listener;
mod modules;
mod page;
mod passphrase;
mod players;
mod qr;
mod refusals;
mod review;
mod sets;
mod site;
mod socket;
mod wire;

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    extract::State,
    http::{StatusCode, Uri, header},
    middleware,
    response::IntoResponse,
    routing::get,
};
use tokio::net::TcpListener;

use self::app::Shared;
pub use self::{
    app::{App, Options},
    listener::bind,
    site::PublicUrl,
};
use crate::{
    metrics::METRICS,
    protocol::{Error, ErrorCode},
};

/// How long sockets have to take their leave when the server stops.
const FAREWELL: Duration = Duration::from_secs(1);

/// Serves until `stop` completes, then closes every socket with the restart code.
pub async fn serve(
    app: &Arc<App>,
    listener: TcpListener,
    metrics: Option<TcpListener>,
    stop: impl Future<Output = ()>,
) {
    page::share_files(&app.store).await;
    let serve_metrics = async {
        match metrics {
            Some(listener) => {
                listener::accept(listener, app, Router::new().route("/metrics", get(report))).await
            }
            None => std::future::pending().await,
        }
    };
    tokio::select! {
        () = stop => {}
        () = listener::accept(listener, app, router(app)) => {}
        () = serve_metrics => {}
        () = app.limits.forget_idle_addresses() => {}
    }
    app.stopping.cancel();
    app.tasks.close();
    let _ = tokio::time::timeout(FAREWELL, app.tasks.wait()).await;
}

fn router(app: &Arc<App>) -> Router {
    let routes = Router::new()
        .merge(page::routes())
        .nest("/api", api::routes(app))
        .route("/healthz", get(health))
        .fallback(async || Error::from(ErrorCode::NotFound))
        .method_not_allowed_fallback(async || Error::from(ErrorCode::MethodNotAllowed))
        .with_state(app.clone());
    // Around the routing, since the guard takes the sub-path off.
    Router::new()
        .fallback_service(routes)
        .layer(middleware::from_fn_with_state(app.clone(), page::explain_wrong_address))
        .layer(answers::compression())
        .layer(middleware::from_fn_with_state(app.clone(), answers::read_on_workers))
        .layer(middleware::from_fn_with_state(app.clone(), guard::guard))
}

async fn health(State(app): Shared, uri: Uri) -> Result<impl IntoResponse, Error> {
    let store = &app.store;
    match uri.query() == Some("wake=no") && store.is_asleep_and_well() || store.is_healthy().await {
        true => Ok((StatusCode::OK, "ok\n")),
        false => Err(ErrorCode::StorageUnavailable.into()),
    }
}

async fn report() -> impl IntoResponse {
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, OPEN_METRICS)], METRICS.report())
}
