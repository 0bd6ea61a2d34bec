use std::{net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use tokio::net::TcpListener;

use super::{
    database::Database,
    input,
    listen::{Listen, bind, parse_address, reachable},
    print,
    process::{LogFormat, start_logging, stop_signal},
};
use crate::{
    push,
    room::{Rooms, Settings},
    web,
};

/// With the sockets' own second, this keeps a stop within two.
const CLOSING_TIME: Duration = Duration::from_millis(600);

#[derive(clap::Args)]
#[group(id = "serve")]
pub struct Options {
    #[command(flatten)]
    listen: Listen,
    #[command(flatten)]
    database: Database,
    /// The card set for new games that choose none, which the page offers first: a file, `meiji` or
    /// `standard` [default: `standard`, and the page offers `meiji` first]
    #[arg(long, env = "YOKOHAMA_SET", value_name = "FILE")]
    set: Option<PathBuf>,
    #[command(flatten)]
    web: web::Options,
    /// Delete games this many days after their last move [default: keep them]
    #[arg(long, env = "YOKOHAMA_RETENTION_DAYS", value_name = "DAYS")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    retention_days: Option<u32>,
    /// Push services to allow beside the browser makers' own
    #[arg(long, env = "YOKOHAMA_PUSH_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    #[arg(value_parser = push::parse_origin)]
    push_origin: Vec<url::Origin>,
    /// Send no alerts to closed pages, and so connect to no push service
    #[arg(long, env = "YOKOHAMA_NO_PUSH")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    no_push: bool,
    /// Serve Prometheus metrics at /metrics on this address
    #[arg(long, env = "YOKOHAMA_METRICS_LISTEN", value_name = "ADDR")]
    #[arg(value_parser = parse_address)]
    metrics_listen: Option<SocketAddr>,
    /// The form of the log, which goes to standard error
    #[arg(long, env = "YOKOHAMA_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

pub async fn run(options: Options) -> anyhow::Result<()> {
    start_logging(options.log_format);
    let mut stop = Box::pin(stop_signal()?);
    let set = options.set.as_deref().map(|set| input::card_set(Some(set))).transpose()?;
    let location = options.database.location()?;
    let listener = bind(options.listen.address, "--listen")?;
    let metrics =
        options.metrics_listen.map(|address| bind(address, "--metrics-listen")).transpose()?;
    let settings = Settings { version: web::version(), retention_days: options.retention_days };
    let rooms = tokio::select! {
        rooms = Rooms::open(&location, set, settings) => rooms?,
        () = &mut stop => return Ok(()),
    };
    if location.is_ephemeral() {
        tracing::warn!(
            "the database is inside the container, and its games will be lost when that is \
             replaced: mount a volume at its folder, or use PostgreSQL"
        );
    }
    tokio::spawn(rooms.clone().sweep_for_ever());
    let push = match options.no_push {
        true => None,
        false => Some(start_alerts(&rooms, push::Services(options.push_origin)).await?),
    };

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

    web::serve(listener, metrics, rooms.clone(), push, options.web, stop).await;
    let _ = tokio::time::timeout(CLOSING_TIME, rooms.store().close()).await;
    tracing::info!("stopped");
    Ok(())
}

async fn start_alerts(
    rooms: &Rooms,
    services: push::Services,
) -> anyhow::Result<Arc<push::Sender>> {
    let sender = Arc::new(push::Sender::open(rooms.store(), services).await?);
    tokio::spawn(push::send_for_ever(
        sender.clone(),
        rooms.store().clone(),
        rooms.workers().clone(),
    ));
    Ok(sender)
}
