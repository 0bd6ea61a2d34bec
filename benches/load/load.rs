//! Driving rooms, of the server or of the relay, and measuring what that costs.

use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::{
    net::TcpStream,
    sync::{Barrier, Semaphore},
    task::{JoinSet, LocalSet},
    time::{Instant, sleep, sleep_until},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Message, Utf8Bytes, client::IntoClientRequest, protocol::WebSocketConfig},
};

use crate::process::Process;

/// About the length of a random game.
const GAME: u32 = 100;
const WARM_UP: Plan = Plan { rooms: 8, pace: None, time: Duration::from_secs(2) };
const SETTLING: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Plan {
    pub rooms: usize,
    /// Actions a second over all rooms; none for flat out.
    pub pace: Option<f64>,
    pub time: Duration,
}

/// Something to open rooms on.
pub trait Host: Clone + 'static {
    type Room: Room;

    async fn open(&self) -> Result<Self::Room>;
}

pub trait Room: 'static {
    /// Takes one action and waits until both sockets have heard of it.
    async fn act(&mut self) -> Result<Sample>;
    fn sockets(&mut self) -> [&mut Socket; 2];
}

pub struct Sample {
    /// From sending to the rival's receiving.
    pub latency: Duration,
    /// Received by both.
    pub bytes: usize,
}

pub struct Measured {
    pub cpu_us: f64,
    pub latency: Percentiles,
    pub bytes: f64,
    pub room_kib: f64,
}

/// In milliseconds.
pub struct Percentiles {
    pub p50: f64,
    pub p99: f64,
}

impl Percentiles {
    pub fn of(mut times: Vec<Duration>) -> Self {
        times.sort();
        let at = |percent| {
            times.get(times.len() * percent / 100).map_or(f64::NAN, Duration::as_secs_f64)
        };
        Self { p50: 1e3 * at(50), p99: 1e3 * at(99) }
    }
}

pub fn heading(title: &str) {
    println!("\n## {title}");
    println!("{:<22} actions/s  CPU µs  p50 ms  p99 ms   bytes  KiB a room  MiB at rest", "");
}

pub struct Load<'a, R> {
    process: &'a Process,
    plan: Plan,
    rooms: Vec<R>,
    rest_kib: f64,
    room_kib: f64,
}

impl<'a, R: Room> Load<'a, R> {
    /// Opens the rooms and plays each to a random point of its game, so that any stretch of time
    /// sees every part of a game.
    pub async fn prepare(
        process: &'a Process,
        host: impl Host<Room = R>,
        plan: Plan,
    ) -> Result<Self> {
        // Resting memory is taken once the code and the database's cache have been used.
        drive(open(&host, WARM_UP.rooms).await?, WARM_UP).await?;
        sleep(SETTLING).await;
        let rest_kib = process.resident_kib()?;
        let rooms = open(&host, plan.rooms).await?;
        sleep(SETTLING).await;
        let room_kib = (process.resident_kib()? - rest_kib) / plan.rooms as f64;
        Ok(Self { process, plan, rooms, rest_kib, room_kib })
    }

    pub async fn measure(self, label: &str) -> Result<Measured> {
        let (started, cpu) = (Instant::now(), self.process.cpu_seconds()?);
        // The rooms stay open until the clock has been read.
        let (_rooms, samples) = drive(self.rooms, self.plan).await?;
        let (cpu, count) = (self.process.cpu_seconds()? - cpu, samples.len() as f64);
        let rate = count / started.elapsed().as_secs_f64();
        let measured = Measured {
            cpu_us: 1e6 * cpu / count,
            bytes: samples.iter().map(|sample| sample.bytes).sum::<usize>() as f64 / count,
            latency: Percentiles::of(samples.iter().map(|sample| sample.latency).collect()),
            room_kib: self.room_kib,
        };
        let Measured { cpu_us, latency: Percentiles { p50, p99 }, bytes, room_kib } = measured;
        let rest = self.rest_kib / 1024.0;
        println!(
            "{label:<22} {rate:>9.0} {cpu_us:>7.1} {p50:>7.2} {p99:>7.2} {bytes:>7.0} {room_kib:>11.1} {rest:>12.1}"
        );
        Ok(measured)
    }
}

async fn open<H: Host>(host: &H, count: usize) -> Result<Vec<H::Room>> {
    let rooms = stream::iter(0..count).map(async |_| host.open().await).buffer_unordered(16);
    let rooms: Vec<H::Room> = rooms.try_collect().await?;
    let (at_once, all_ready) = (Semaphore::new(64), Barrier::new(count));
    let advance = async |mut room: H::Room| {
        let permit = wait(&mut room, at_once.acquire()).await??;
        for _ in 0..rand::random_range(0..GAME) {
            room.act().await?;
        }
        drop(permit);
        wait(&mut room, all_ready.wait()).await?;
        Ok(room)
    };
    // Unordered, or an error would queue behind the rooms that wait at the barrier.
    stream::iter(rooms).map(advance).buffer_unordered(count).try_collect().await
}

/// Reads the room's sockets meanwhile: the server drops one that does not answer its pings.
async fn wait<T>(room: &mut impl Room, until: impl Future<Output = T>) -> Result<T> {
    let [one, other] = room.sockets();
    tokio::select! {
        outcome = until => Ok(outcome),
        Err(error) = one.listen() => Err(error),
        Err(error) = other.listen() => Err(error),
    }
}

async fn drive<R: Room>(rooms: Vec<R>, plan: Plan) -> Result<(Vec<R>, Vec<Sample>)> {
    let (local, mut tasks, end) = (LocalSet::new(), JoinSet::new(), Instant::now() + plan.time);
    let mean_pause = plan.pace.map(|pace| plan.rooms as f64 / pace);
    for room in rooms {
        tasks.spawn_local_on(drive_one(room, mean_pause, end), &local);
    }
    let outcomes = local.run_until(tasks.join_all()).await;
    let (rooms, samples): (_, Vec<_>) = outcomes.into_iter().collect::<Result<_>>()?;
    Ok((rooms, samples.into_iter().flatten().collect()))
}

async fn drive_one<R: Room>(
    mut room: R,
    mean_pause: Option<f64>,
    end: Instant,
) -> Result<(R, Vec<Sample>)> {
    let (mut samples, mut due) = (Vec::new(), Instant::now());
    loop {
        if let Some(mean) = mean_pause {
            // Arrivals are a Poisson process, whose schedule a slow answer does not shift.
            due += Duration::from_secs_f64(-mean * (1.0 - rand::random::<f64>()).ln());
            wait(&mut room, sleep_until(due.min(end))).await?;
        }
        if Instant::now() >= end {
            return Ok((room, samples));
        }
        samples.push(room.act().await?);
    }
}

pub struct Socket {
    pub wire: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// Of text received and not yet counted.
    pub bytes: usize,
}

impl Socket {
    pub async fn connect(url: impl IntoClientRequest + Unpin) -> Result<Self> {
        let config = WebSocketConfig::default().read_buffer_size(4096);
        Ok(Self { wire: connect_async_with_config(url, Some(config), true).await?.0, bytes: 0 })
    }

    pub async fn text(&mut self) -> Result<Utf8Bytes> {
        loop {
            if let Message::Text(text) = self.wire.next().await.context("the socket closed")?? {
                self.bytes += text.len();
                return Ok(text);
            }
        }
    }

    async fn listen(&mut self) -> Result<std::convert::Infallible> {
        loop {
            self.text().await?;
        }
    }
}
