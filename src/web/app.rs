//! What every route is given: the store, the workers and each service, put together once.

use std::{net::IpAddr, sync::Arc};

use anyhow::anyhow;
use axum::{extract::State, http::HeaderName};
use ipnet::IpNet;
use tokio::sync::mpsc;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    files,
    limits::{self, Limits, rate_limit_key},
    passphrase::{Passphrase, PassphraseCheck},
    site::{self, PublicUrl, Site},
};
use crate::{
    cost::Payer,
    expiry,
    game::CardSet,
    live::{self, LiveRooms, Settings},
    players::Players,
    push,
    reviews::Reviews,
    room::{RoomStore, check_clocks_for_ever},
    sets::{SetStore, Sets},
    store::{Backups, Location, Notice, Store},
    time::{DAY, Millis},
    workers::Workers,
};

#[derive(clap::Args)]
pub struct Options {
    /// Where players reach the server, a sub-path included, if that is not what requests say
    #[arg(long, env = "YOKOHAMA_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Addresses or networks of proxies whose X-Forwarded-* headers are believed
    #[arg(long, env = "YOKOHAMA_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',')]
    #[arg(value_parser = site::parse_network)]
    trusted_proxy: Vec<IpNet>,
    /// The header in which a trusted proxy gives the visitor's address; it must always set it
    #[arg(long, env = "YOKOHAMA_ADDRESS_HEADER", value_name = "NAME")]
    #[arg(default_value = "X-Forwarded-For")]
    address_header: HeaderName,
    /// Ask for this before making a room or taking a card set; invitations stay open
    #[arg(long, env = "YOKOHAMA_PASSPHRASE", hide_env_values = true, value_name = "TEXT")]
    passphrase: Option<Passphrase>,
    #[command(flatten)]
    limits: limits::Options,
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
}

pub struct App {
    pub store: Arc<Store>,
    pub workers: Workers,
    /// For large answers alone, so that no page waits while the computer thinks.
    pub encoders: Workers,

    pub rooms: Arc<RoomStore>,
    pub live: LiveRooms,
    pub players: Players,
    pub sets: Arc<Sets>,
    pub reviews: Arc<Reviews>,
    /// None if the host has turned alerts off.
    pub push: Option<Arc<push::Sender>>,

    pub site: Site,
    pub limits: Arc<Limits>,
    pub passphrase: PassphraseCheck,
    pub stopping: CancellationToken,
    /// Connections, sockets, and alerts and backups on their way, to wait for when stopping.
    pub tasks: TaskTracker,
}

pub type Shared = State<Arc<App>>;

impl App {
    /// Opens the database, and starts the work that no request asks for. `set` is the host's own.
    pub async fn start(
        location: &Location,
        backups: Option<Backups>,
        set: Option<Arc<CardSet>>,
        options: Options,
    ) -> anyhow::Result<Arc<Self>> {
        let (notify, notices) = mpsc::channel(256);
        let store = Arc::new(Store::open(location, backups.as_ref(), notify).await?);
        let workers = Workers::new();
        let set_store = Arc::new(SetStore::new(store.clone()));
        let rooms = Arc::new(RoomStore::new(store.clone(), set_store.clone()));
        let sets = Arc::new(Sets::open(store.clone(), set_store, set).await.map_err(|error| {
            anyhow!("cannot write to the database {location}: {error}. {}", location.advice())
        })?);
        let (stopping, tasks) = (CancellationToken::new(), TaskTracker::new());
        let push = match options.no_push {
            true => None,
            false => Some(
                push::start(&store, &rooms, &workers, options.push_origin, &stopping, &tasks)
                    .await?,
            ),
        };
        let retention = options.retention_days.map(|days| Millis::from(days) * DAY);
        tokio::spawn(expiry::sweep_for_ever(store.clone(), rooms.clone(), retention));
        tokio::spawn(check_clocks_for_ever(store.clone(), rooms.clone()));
        if let Some(backups) = backups {
            tasks.spawn(backups.keep_until(stopping.clone()));
        }

        let limits = Arc::new(Limits::new(&options.limits));
        let app = Arc::new(Self {
            live: LiveRooms::new(live::Services {
                store: store.clone(),
                rooms: rooms.clone(),
                sets: sets.clone(),
                workers: workers.clone(),
                ledger: limits.clone(),
                settings: Settings {
                    version: files::version(),
                    retention_days: options.retention_days,
                },
            }),
            players: Players {
                store: store.clone(),
                rooms: rooms.clone(),
                sets: sets.clone(),
                retention,
            },
            reviews: Arc::new(Reviews::new(store.clone(), rooms.clone(), workers.clone())),
            store,
            workers,
            encoders: Workers::new(),
            rooms,
            sets,
            push,
            site: Site::new(options.public_url, options.trusted_proxy, options.address_header),
            limits,
            passphrase: PassphraseCheck::new(options.passphrase, !options.limits.no_rate_limits),
            stopping,
            tasks,
        });
        tokio::spawn(app.clone().forward_notices(notices));
        Ok(app)
    }

    pub fn payer(&self, address: IpAddr) -> Payer {
        Payer { ledger: self.limits.clone(), address: rate_limit_key(address) }
    }

    async fn forward_notices(self: Arc<Self>, mut notices: mpsc::Receiver<Notice>) {
        while let Some(notice) = notices.recv().await {
            self.live.notify(notice);
            // The node that queued an alert or started a clock may not live to see to it.
            if let Notice::Appended(..) | Notice::Missed = notice {
                self.store.alert_alarm.reset();
                self.store.clock_alarm.reset();
            }
        }
    }
}
