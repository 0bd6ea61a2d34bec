//! How other players fare while one address does its worst within the default limits.

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::ValueEnum;
use futures_util::future::try_join_all;
use serde_json::json;
use tokio::{sync::oneshot, time::sleep};

use crate::{
    games::{Games, new_key},
    load::{Host, Percentiles, Room},
    process::{Process, Scratch},
};

const CONNECTIONS: usize = 250;
/// As many as an address may make at once.
const ROOMS: usize = 30;
const PAUSE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Abuse {
    Nothing,
    QrCodes,
    Summaries,
    Replays,
    Sockets,
    Crowds,
    Chat,
    Hints,
    Computer,
    Tallies,
}

/// What was stored beforehand, without limits.
#[derive(Clone)]
struct Stock {
    full_room: String,
    key: String,
}

pub async fn compare(time: Duration) -> Result<()> {
    println!("\n## Others' times in ms, p50 and p99, beside one address that sends");
    println!("{:<12} {:>15} {:>15} {:>15}", "", "a move", "opening a room", "`easy`'s turn");
    let scratch = Scratch::new()?;
    let stock = stock_up(&scratch.database()).await?;
    for &abuse in Abuse::value_variants() {
        let server = Process::server_with(&scratch.database(), &["--trusted-proxy", "127.0.0.1"])?;
        let games = Games::at(&server, true)?;
        let (stop, stopped) = oneshot::channel::<()>();
        let (abuser, stock) = (Games::at(&server, true)?.with_new_address(), stock.clone());
        // On a thread of its own, so that its work is not in the others' times.
        let abuser = std::thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                tokio::select! {
                    outcome = abuse.commit(&abuser, &stock) => outcome,
                    _ = stopped => Ok(()),
                }
            })
        });
        let end = Instant::now() + time;
        let times = tokio::try_join!(
            each(20, end, &games, moves),
            each(10, end, &games, openings),
            each(10, end, &games, computers_turns),
        )?;
        drop(stop);
        abuser.join().expect("it does not panic")?;
        print!("{:<12}", format!("{abuse:?}"));
        for Percentiles { p50, p99 } in <[_; 3]>::from(times) {
            print!(" {p50:>7.1} {p99:>7.1}");
        }
        println!();
    }
    Ok(())
}

async fn stock_up(database: &str) -> Result<Stock> {
    let server = Process::server(database)?;
    let (games, key) = (Games::at(&server, false)?, new_key());
    for _ in 0..3000 {
        games
            .post("rooms", &json!({"name": "Aki", "opponent": "easy", "player": key}))
            .send()
            .await?;
    }
    Ok(Stock { full_room: games.fill_a_room(&"𠮷".repeat(500)).await?, key })
}

/// The times of some visitors, each at an address of their own.
async fn each(
    visitors: usize,
    end: Instant,
    games: &Games,
    visit: impl AsyncFn(Games, Instant) -> Result<Vec<Duration>>,
) -> Result<Percentiles> {
    let times = try_join_all((0..visitors).map(|_| visit(games.with_new_address(), end))).await?;
    Ok(Percentiles::of(times.concat()))
}

async fn until(
    end: Instant,
    mut step: impl AsyncFnMut() -> Result<Duration>,
) -> Result<Vec<Duration>> {
    let mut times = Vec::new();
    while Instant::now() < end {
        sleep(PAUSE.mul_f32(rand::random_range(0.5..1.5))).await;
        times.push(step().await?);
    }
    Ok(times)
}

async fn moves(games: Games, end: Instant) -> Result<Vec<Duration>> {
    let mut game = games.open().await?;
    until(end, async || Ok(game.act().await?.latency)).await
}

async fn openings(games: Games, end: Instant) -> Result<Vec<Duration>> {
    let mut game = games.open().await?;
    for _ in 0..60 {
        game.act().await?;
    }
    let room = game.room.clone();
    drop(game);
    until(end, async || {
        let started = Instant::now();
        games.sit(&room, None).await?;
        Ok(started.elapsed())
    })
    .await
}

async fn computers_turns(games: Games, end: Instant) -> Result<Vec<Duration>> {
    let mut player = games.challenge("easy").await?;
    until(end, async || {
        if player.is_over {
            player = games.challenge("easy").await?;
        }
        player.take_turn().await
    })
    .await
}

impl Abuse {
    /// Ends only with an error.
    async fn commit(self, games: &Games, Stock { full_room, key }: &Stock) -> Result<()> {
        let ask = async |request: reqwest::RequestBuilder| {
            request.send().await?.error_for_status()?.bytes().await?;
            Ok(())
        };
        let once = async || match self {
            Self::Nothing => std::future::pending().await,
            Self::QrCodes => ask(games.post("qr", &json!({"text": "é".repeat(256)}))).await,
            Self::Summaries => ask(games.get(&format!("rooms/{full_room}"))).await,
            Self::Replays => ask(games.get(&format!("rooms/{full_room}/replay"))).await,
            Self::Tallies => ask(games.post("rivals", &json!({"player": key}))).await,
            Self::Sockets | Self::Crowds => games.sit(full_room, None).await.map(drop),
            Self::Chat => games.open().await?.chat_for_ever(&"𠮷".repeat(500)).await,
            Self::Hints => games.challenge("easy").await?.ask_for_hints().await,
            Self::Computer => games.clone().play_the_computer().await,
        };
        // One socket at a time wakes the room each time; a crowd keeps it awake.
        let senders = match self {
            Self::Sockets => 1,
            Self::Chat | Self::Hints | Self::Computer => ROOMS,
            _ => CONNECTIONS,
        };
        let again_and_again = async |_| -> Result<()> {
            loop {
                // It has met a limit.
                if once().await.is_err() {
                    sleep(Duration::from_secs(1)).await;
                }
            }
        };
        try_join_all((0..senders).map(again_and_again)).await.map(drop)
    }
}
