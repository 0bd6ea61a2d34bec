//! What the server counts about itself, for Prometheus.

use std::sync::LazyLock;

use prometheus_client::{
    encoding::text,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
        info::Info,
    },
    registry::Registry,
};

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    rooms: Gauge::default(),
    sockets: Gauge::default(),
    actions: Counter::default(),
    refusals: Family::default(),
    commit_seconds: Histogram::new(exponential_buckets(0.000_25, 2.0, 16)),
    backup_made_at: Gauge::default(),
    backup_current_at: Gauge::default(),
    backup_failures: Counter::default(),
});

pub struct Metrics {
    pub rooms: Gauge,
    pub sockets: Gauge,
    pub actions: Counter,
    refusals: Family<[(&'static str, String); 1], Counter>,
    pub commit_seconds: Histogram,
    /// In seconds since 1970, as is the next.
    pub backup_made_at: Gauge,
    pub backup_current_at: Gauge,
    pub backup_failures: Counter,
}

impl Metrics {
    pub fn count_refusal(&self, code: String) {
        self.refusals.get_or_create(&[("code", code)]).inc();
    }

    /// In the OpenMetrics text format.
    pub fn report(&self) -> String {
        let Self { rooms, sockets, actions, refusals, commit_seconds, .. } = self;
        let mut registry = Registry::with_prefix("yokohama");
        registry.register("rooms", "Rooms in memory", rooms.clone());
        registry.register("sockets", "Open WebSockets", sockets.clone());
        registry.register("actions", "Game actions committed", actions.clone());
        registry.register("refusals", "Requests and messages refused", refusals.clone());
        registry.register("commit_seconds", "Time to commit one batch", commit_seconds.clone());
        registry.register(
            "backup_timestamp_seconds",
            "When the last good backup was made",
            self.backup_made_at.clone(),
        );
        registry.register(
            "backup_current_timestamp_seconds",
            "When the backups were last known to lack nothing",
            self.backup_current_at.clone(),
        );
        registry.register(
            "backup_failures",
            "Daily backups that failed",
            self.backup_failures.clone(),
        );
        registry.register(
            "build",
            "The version that runs",
            Info::new([("version", crate::VERSION)]),
        );
        let mut report = String::new();
        text::encode(&mut report, &registry).expect("a string takes any text");
        report
    }
}

/// Adds one to a gauge for as long as it lives.
pub struct Counted(&'static Gauge);

impl Counted {
    pub fn by(gauge: &'static Gauge) -> Self {
        gauge.inc();
        Self(gauge)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
