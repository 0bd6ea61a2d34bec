use std::{net::SocketAddr, path::PathBuf, time::Duration};

use tokio::net::TcpListener;

use super::{
    backups,
    database::Database,
    listen::{Listen, bind, parse_address, reachable},
    process::{LogFormat, start_logging, stop_signal},
};
use crate::{
    console::{print, read_set},
    random,
    web::{self, App},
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
    #[command(flatten)]
    backups: backups::Options,
    /// The card set for new games that choose none, which the page offers first: a file, `meiji` or
    /// `standard` [default: `standard`, and the page offers `meiji` first]
    #[arg(long, env = "YOKOHAMA_SET", value_name = "FILE")]
    set: Option<PathBuf>,
    #[command(flatten)]
    web: web::Options,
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
    let set = options.set.as_deref().map(|set| read_set(Some(set))).transpose()?;
    let location = options.database.location()?;
    let listener = bind(options.listen.address, "--listen")?;
    let metrics =
        options.metrics_listen.map(|address| bind(address, "--metrics-listen")).transpose()?;
    let start = async {
        let location = location.for_server().await?;
        let backups = options.backups.for_database(&location);
        let app = App::start(&location, backups, set, options.web).await?;
        anyhow::Ok((app, location))
    };
    let (app, location) = tokio::select! {
        started = start => started?,
        () = &mut stop => return Ok(()),
    };
    if location.is_ephemeral() {
        tracing::warn!(
            "the database is inside the container, and its games will be lost when that is \
             replaced: mount a volume at its folder, or use PostgreSQL"
        );
    }
    if random::is_seeded() {
        tracing::warn!("YOKOHAMA_TEST_SEED is set, so every deal can be predicted");
    }

    let address = listener.local_addr()?;
    let metrics_address = metrics.as_ref().map(TcpListener::local_addr).transpose()?;
    tracing::info!(
        version = crate::VERSION,
        %address,
        database = %location,
        public_url = app.site.public_url.as_ref().map(tracing::field::display),
        metrics = metrics_address.map(tracing::field::display),
        "serving"
    );
    // A server whose output is closed or full should serve all the same.
    let _ = print(&format!("Yokohama Duel is at http://{}/", reachable(address)));

    web::serve(&app, listener, metrics, stop).await;
    let _ = tokio::time::timeout(CLOSING_TIME, app.store.close()).await;
    tracing::info!("stopped");
    Ok(())
}
