//! The HTTP routes, the socket, the page, and the limits and doors in front of them.

mod answers;
mod api;
mod app;
mod cookie;
mod door;
mod extract;
mod files;
mod limits;
mod listener;
mod modules;
mod page;
mod passphrase;
mod players;
mod qr;
mod reply;
mod sets;
mod site;
mod socket;

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    extract::State,
    http::{StatusCode, Uri, header},
    middleware,
    response::IntoResponse,
    routing::get,
};
use ipnet::IpNet;
use tokio::net::TcpListener;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use self::{
    app::{App, Shared},
    limits::Limits,
    passphrase::{Gate, Passphrase},
    site::Site,
};
pub use self::{files::version, listener::bind, site::PublicUrl};
use crate::{
    metrics::METRICS,
    protocol::{Error, ErrorCode},
    push,
    room::Rooms,
    workers::Workers,
};

/// How long sockets have to take their leave when the server stops.
const FAREWELL: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Options {
    /// Where players reach the server, a sub-path included, if that is not what requests say
    #[arg(long, env = "YOKOHAMA_PUBLIC_URL", value_name = "URL")]
    pub public_url: Option<PublicUrl>,
    /// Addresses or networks of proxies whose X-Forwarded-* headers are believed
    #[arg(long, env = "YOKOHAMA_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',')]
    #[arg(value_parser = site::parse_network)]
    trusted_proxy: Vec<IpNet>,
    /// Ask for this before making a room or taking a card set; invitations stay open
    #[arg(long, env = "YOKOHAMA_PASSPHRASE", hide_env_values = true, value_name = "TEXT")]
    passphrase: Option<Passphrase>,
    #[command(flatten)]
    limits: limits::Options,
}

/// Serves until `stop` completes, then closes every socket with the restart code.
pub async fn serve(
    listener: TcpListener,
    metrics: Option<TcpListener>,
    rooms: Arc<Rooms>,
    push: Option<Arc<push::Sender>>,
    options: Options,
    stop: impl Future<Output = ()>,
) {
    page::share_files(rooms.store()).await;
    let app = Arc::new(App {
        rooms,
        push,
        limits: Limits::new(&options.limits),
        gate: Gate::new(options.passphrase, !options.limits.no_rate_limits),
        site: Site::new(options.public_url, options.trusted_proxy),
        answerers: Workers::new(),
        stopping: CancellationToken::new(),
        tasks: TaskTracker::new(),
    });
    let serve_metrics = async {
        match metrics {
            Some(listener) => {
                listener::accept(listener, &app, Router::new().route("/metrics", get(report))).await
            }
            None => std::future::pending().await,
        }
    };
    tokio::select! {
        () = stop => {}
        () = listener::accept(listener, &app, router(&app)) => {}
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
    // Around the routing, since the door takes the sub-path off.
    Router::new()
        .fallback_service(routes)
        .layer(middleware::from_fn_with_state(app.clone(), page::explain_wrong_address))
        .layer(answers::compression())
        .layer(middleware::from_fn_with_state(app.clone(), answers::compress_on_workers))
        .layer(middleware::from_fn_with_state(app.clone(), door::guard))
}

async fn health(State(app): Shared, uri: Uri) -> Result<impl IntoResponse, Error> {
    let store = app.rooms.store();
    match uri.query() == Some("wake=no") && store.is_asleep_and_well() || store.is_healthy().await {
        true => Ok((StatusCode::OK, "ok\n")),
        false => Err(ErrorCode::StorageUnavailable.into()),
    }
}

async fn report() -> impl IntoResponse {
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, OPEN_METRICS)], METRICS.report())
}
