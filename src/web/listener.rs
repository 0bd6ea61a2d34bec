//! Accepting connections. `axum::serve` has no deadline for headers and no bound on connections,
//! so this drives hyper itself.

use std::{
    io,
    net::{IpAddr, SocketAddr},
    pin::pin,
    sync::Arc,
    time::Duration,
};

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, StatusCode, header},
};
use futures_util::TryFutureExt;
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    sync::{Notify, Semaphore},
    time::{Instant, sleep, timeout},
};
use tower::ServiceExt;

use super::app::App;
use crate::{
    protocol::{Error, ErrorCode},
    throttle::Throttle,
};

const LARGEST_HEADERS: usize = 32 << 10;
/// What the kernel holds for a client that does not read. Left alone it grows to megabytes.
const SEND_BUFFER: u32 = 64 << 10;
/// After this a connection's next answer is its last, so that none is held for ever.
const LIFETIME: Duration = Duration::from_secs(300);
/// Longer than proxies keep an idle connection, which is 1 to 10 minutes. Were we the first to
/// close it, a request could cross the close and fail with 502.
const PROXY_IDLE_TIME: Duration = Duration::from_secs(620);
/// How many surplus connections are told why they are refused; any more are just closed.
const REFUSALS_AT_ONCE: usize = 32;
const REFUSAL_TIME: Duration = Duration::from_secs(1);

/// The address at the other end of a request's connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let a second server take the same port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// Never returns.
pub async fn accept(listener: TcpListener, app: &Arc<App>, router: Router) {
    let refusals = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
    let failures = Throttle::default();
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok((stream, peer)) => (stream, peer.ip().to_canonical()),
            Err(error) => {
                if let Some(times) = failures.due() {
                    tracing::warn!(%error, times, "cannot accept a connection");
                }
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let (app, router) = (app.clone(), router.clone());
        match app.limits.connections.take(Some(peer).filter(|&peer| !app.site.trusts(peer))) {
            Ok(place) => {
                app.tasks.clone().spawn(async move {
                    converse(stream, peer, &app, router).await;
                    drop(place);
                });
            }
            Err(code) => {
                let Ok(permit) = refusals.clone().try_acquire_owned() else { continue };
                tokio::spawn(async move {
                    let _ =
                        timeout(REFUSAL_TIME, converse(stream, peer, &app, refusal(code))).await;
                    drop(permit);
                });
            }
        }
    }
}

fn refusal(code: ErrorCode) -> Router {
    Router::new().fallback(async move || ([(header::CONNECTION, "close")], Error::from(code)))
}

/// Answers a connection's requests until it ends or becomes a socket.
async fn converse(stream: TcpStream, peer: IpAddr, app: &App, router: Router) {
    let _ = stream.set_nodelay(true);
    // A tunnel connects from this machine, whether or not the host has named it.
    let is_proxy = app.site.trusts(peer) || peer.is_loopback();
    let idle_time = app.limits.timeout.max(if is_proxy { PROXY_IDLE_TIME } else { Duration::ZERO });
    let (opened, asked) = (Instant::now(), Notify::new());
    let service = service_fn(|mut request: Request<Incoming>| {
        asked.notify_one();
        request.extensions_mut().insert(Peer(peer));
        router.clone().oneshot(request).map_ok(move |mut response| {
            if opened.elapsed() > LIFETIME && response.status() != StatusCode::SWITCHING_PROTOCOLS {
                response
                    .headers_mut()
                    .insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            response
        })
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        // It runs from the end of the last answer.
        .header_read_timeout(idle_time)
        // Or a client that hangs up would cancel its request between the commit and what follows.
        .half_close(true)
        .max_buf_size(LARGEST_HEADERS)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    tokio::select! {
        _ = &mut connection => return,
        Err(_) = timeout(app.limits.timeout, asked.notified()) => return,
        () = sleep(LIFETIME + idle_time) => {}
        () = app.stopping.cancelled() => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = timeout(app.limits.timeout, connection).await;
}
