//! The server under load, beside a bare relay and the bare disk. Linux only, and loopback only.
//! docs/performance.md has the method and the figures.

mod disk;
mod fair;
mod games;
mod load;
mod player;
mod process;
mod push;
mod reading;
mod relay;
mod stored;

use std::time::Duration;

use anyhow::Result;
use clap::{Parser, Subcommand};

use self::{
    games::{Games, Pages},
    load::{Load, Measured, Plan},
    process::{Process, Scratch, UNLIMITED},
    push::PushService,
    relay::Relays,
};

/// Measures this build of the server, or the one that the variable BINARY names
#[derive(Parser)]
struct Cli {
    /// Without one: all but custom
    #[command(subcommand)]
    scenario: Option<Scenario>,
    /// How long each measurement lasts
    #[arg(long, global = true, default_value_t = 20, value_parser = 1..=600)]
    seconds: i64,
    /// A postgres:// URL [default: a new SQLite file under target/]
    #[arg(long, global = true)]
    database: Option<String>,
    /// Ask for previews, as the page does
    #[arg(long, global = true)]
    previews: bool,
    /// Give the players keys and push subscriptions
    #[arg(long, global = true, value_name = "PAGES")]
    keys: Option<Pages>,
    /// Cargo passes this
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Subcommand)]
enum Scenario {
    /// 200 rooms flat out, and the relay
    Busy,
    /// 500 rooms at 500 actions a second, the relay and the disk
    Paced,
    /// 500 rooms against 5,000, at 500 actions a second
    Scale,
    /// Human rooms with and without 50 games against `hard`
    Computer,
    /// Start-up with 10,000 stored rooms against 100,000
    Stored,
    /// Reading a usual room against one with a full log
    Rooms,
    /// A list of 10 games against one of 1,000, among 100,000
    Lists,
    /// Other players' times while one address does its worst
    Fair {
        /// Without one: each in turn
        abuse: Option<fair::Abuse>,
    },
    /// Any number of rooms at any pace, and the relay
    Custom {
        #[arg(long, value_parser = 1..=20_000)]
        rooms: i64,
        /// Actions a second over all rooms [default: flat out]
        #[arg(long)]
        pace: Option<f64>,
    },
    #[command(hide = true)]
    Relay { frame: usize },
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    rlimit::increase_nofile_limit(50_000)?;
    if let Some(Scenario::Relay { frame }) = cli.scenario {
        // As many threads as the server has.
        let workers = (std::thread::available_parallelism()?.get() - 1).clamp(1, 4);
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        return runtime.worker_threads(workers).enable_all().build()?.block_on(relay::serve(frame));
    }
    use Scenario::*;
    let scenarios = cli.scenario.map_or(
        vec![Busy, Paced, Scale, Computer, Stored, Rooms, Lists, Fair { abuse: None }],
        |one| vec![one],
    );
    // One thread, to leave the other cores to what is measured.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    scenarios.into_iter().try_for_each(|scenario| runtime.block_on(cli.run(scenario)))
}

impl Cli {
    async fn run(&self, scenario: Scenario) -> Result<()> {
        let time = Duration::from_secs(self.seconds.unsigned_abs());
        let plan = |rooms, pace| Plan { rooms, pace, time };
        match scenario {
            Scenario::Busy => _ = self.beside_relay(plan(200, None)).await?,
            Scenario::Custom { rooms, pace } => {
                _ = self.beside_relay(plan(rooms as usize, pace)).await?;
            }
            Scenario::Paced => {
                let (server, relay) = self.beside_relay(plan(500, Some(500.0))).await?;
                let fsync = disk::fsync(&Scratch::new()?, time)?;
                println!("{:<22} p50 {:.2} ms, p99 {:.2} ms", "fsync", fsync.p50, fsync.p99);
                let allowed = relay.latency.p99 + 2.0 * fsync.p99 + 2.0;
                let p99 = server.latency.p99;
                println!("p99: {p99:.2} ms; the relay's + two fsyncs + 2 ms: {allowed:.2} ms");
            }
            Scenario::Scale => {
                load::heading("500 rooms against 5,000, at 500 actions a second");
                let few = self.server("500 rooms", plan(500, Some(500.0)), 0).await?;
                let many = self.server("5,000 rooms", plan(5000, Some(500.0)), 0).await?;
                let (cpu, memory) = (many.cpu_us / few.cpu_us, many.room_kib / few.room_kib);
                println!("5,000 against 500: CPU an action {cpu:.2}×, memory a room {memory:.2}×");
            }
            Scenario::Computer => {
                load::heading("100 human rooms at 100 actions a second");
                self.server("alone", plan(100, Some(100.0)), 0).await?;
                self.server("beside 50 hard games", plan(100, Some(100.0)), 50).await?;
            }
            Scenario::Stored => stored::compare().await?,
            Scenario::Rooms => reading::rooms().await?,
            Scenario::Lists => reading::lists().await?,
            Scenario::Fair { abuse } => fair::compare(time, abuse).await?,
            Scenario::Relay { .. } => {}
        }
        Ok(())
    }

    async fn beside_relay(&self, plan: Plan) -> Result<(Measured, Measured)> {
        let pace = plan.pace.map_or("flat out".into(), |pace| format!("{pace} actions a second"));
        load::heading(&format!("{} rooms, {pace}", plan.rooms));
        let server = self.server("server", plan, 0).await?;
        let process = Process::relay(server.bytes as usize / 2)?;
        let relay =
            Load::prepare(&process, Relays::at(&process), plan).await?.measure("relay").await?;
        println!("CPU an action: {:.2}× the relay's", server.cpu_us / relay.cpu_us);
        Ok((server, relay))
    }

    async fn server(&self, label: &str, plan: Plan, hard_games: usize) -> Result<Measured> {
        let scratch = Scratch::new()?;
        let (service, mut flags) = (PushService::start().await?, UNLIMITED.to_vec());
        flags.extend(self.keys.iter().flat_map(|_| ["--push-origin", &service.origin]));
        let database = self.database.clone().unwrap_or(scratch.database());
        let process = Process::server_with(&database, &flags)?;
        let mut games = Games::at(&process, self.previews)?;
        games.keys = self.keys.map(|pages| (pages, service));
        let load = Load::prepare(&process, games.clone(), plan).await?;
        let mut against_hard = tokio::task::JoinSet::new();
        for _ in 0..hard_games {
            against_hard.spawn(games.clone().play_the_computer());
        }
        let measured = load.measure(label).await;
        against_hard.try_join_next().transpose()?.transpose()?;
        measured
    }
}
