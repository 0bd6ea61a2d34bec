use std::{
    io::{self, ErrorKind, IsTerminal},
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
    time::Duration,
};

use anyhow::anyhow;
use tokio::net::TcpListener;
use tracing::Level;
use tracing_subscriber::{
    Layer, filter::Targets, fmt, layer::SubscriberExt, util::SubscriberInitExt,
};

use super::{database::Database, input, print};
use crate::{room::Rooms, web};

/// With the sockets' own second, this keeps a stop within two.
const CLOSING_TIME: Duration = Duration::from_millis(600);

#[derive(clap::Args)]
#[group(id = "serve")]
pub struct Options {
    #[command(flatten)]
    listen: Listen,
    #[command(flatten)]
    database: Database,
    /// The card set for new games [default: the standard set]
    #[arg(long, env = "YOKOHAMA_SET", value_name = "FILE")]
    set: Option<PathBuf>,
    #[command(flatten)]
    web: web::Options,
    /// Delete games this many days after their last move [default: keep them]
    #[arg(long, env = "YOKOHAMA_RETENTION_DAYS", value_name = "DAYS")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    retention_days: Option<u32>,
    /// Serve Prometheus metrics at /metrics on this address
    #[arg(long, env = "YOKOHAMA_METRICS_LISTEN", value_name = "ADDR", value_parser = address)]
    metrics_listen: Option<SocketAddr>,
    /// The form of the log, which goes to standard error
    #[arg(long, env = "YOKOHAMA_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(clap::Args)]
pub struct Listen {
    /// The server's address; 0.0.0.0:8080 opens it to other machines
    #[arg(long, env = "YOKOHAMA_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    #[arg(value_parser = address)]
    pub listen: SocketAddr,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

pub async fn run(options: Options) -> anyhow::Result<()> {
    start_logging(options.log_format);
    let mut stop = Box::pin(stop_signal()?);
    let set = input::card_set(options.set.as_deref())?;
    let location = options.database.location()?;
    let listener = bind(options.listen.listen, "--listen")?;
    let metrics =
        options.metrics_listen.map(|address| bind(address, "--metrics-listen")).transpose()?;
    let rooms = tokio::select! {
        rooms = Rooms::open(&location, set, web::version()) => rooms?,
        () = &mut stop => return Ok(()),
    };
    tokio::spawn(rooms.clone().sweep_for_ever(options.retention_days));

    let address = listener.local_addr()?;
    let metrics_address = metrics.as_ref().map(TcpListener::local_addr).transpose()?;
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        %address,
        database = %location,
        public_url = options.web.public_url.as_ref().map(tracing::field::display),
        metrics = metrics_address.map(tracing::field::display),
        "serving"
    );
    // A server whose output is closed or full should serve all the same.
    let _ = print(&format!("Yokohama Duel is at http://{}/", reachable(address)));

    web::serve(listener, metrics, rooms.clone(), options.web, stop).await;
    let _ = tokio::time::timeout(CLOSING_TIME, rooms.store().close()).await;
    tracing::info!("stopped");
    Ok(())
}

/// An address at which this machine reaches a server that listens on `address`.
pub fn reachable(mut address: SocketAddr) -> SocketAddr {
    match address {
        _ if !address.ip().is_unspecified() => {}
        SocketAddr::V4(_) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => address.set_ip(std::net::Ipv6Addr::LOCALHOST.into()),
    }
    address
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let first = text.to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    first.ok_or("write an address and a port, like 127.0.0.1:8080, 0.0.0.0:8080 or [::]:8080")
}

fn bind(address: SocketAddr, flag: &str) -> anyhow::Result<TcpListener> {
    web::bind(address).map_err(|error| {
        let fix = match error.kind() {
            ErrorKind::AddrInUse => "Stop the program that has the port, or choose another",
            ErrorKind::PermissionDenied => "Choose a port above 1023",
            _ => "Choose one of this machine's addresses",
        };
        anyhow!("cannot listen on {address}: {error}. {fix} with {flag}.")
    })
}

fn start_logging(format: LogFormat) {
    // Without this a full disk under the log would make every line a panic.
    let layer = fmt::layer().with_writer(io::stderr).log_internal_errors(false).with_target(false);
    let layer = match format {
        LogFormat::Text => layer.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => layer.json().flatten_event(true).boxed(),
    };
    // Only our own lines: a library's might quote a statement's values.
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::INFO);
    tracing_subscriber::registry().with(layer).with(ours).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "this is a bug")));
}

/// Handlers are installed at once: process 1 of a container has no default ones.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // Unless it is handled, a write past a file size quota kills the process instead of failing.
    const SIGXFSZ: i32 = 25;
    let _ = signal(SignalKind::from_raw(SIGXFSZ));

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
