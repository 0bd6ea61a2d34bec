//! How other players fare while one address does its worst within the default limits.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::ValueEnum;
use futures_util::future::try_join_all;
use reqwest::{Method, RequestBuilder, StatusCode};
use serde_json::{Value, json};
use tokio::{sync::oneshot, time::sleep};

use crate::{
    games::{Games, new_key},
    load::{Host, Percentiles, Room},
    process::{Process, Scratch},
};

const CONNECTIONS: usize = 250;
/// As many as an address may make at once.
const ROOMS: usize = 30;
/// As many as an address may send at once.
const SET_FILES: usize = 4;
const PAUSE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Abuse {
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
    Pages,
    Uploads,
    Conversions,
    LargeSets,
    LongRooms,
    LongReplays,
    Reviews,
}

/// What was stored beforehand, without limits.
#[derive(Clone)]
struct Stock {
    full_room: String,
    key: String,
    /// The file of [`largest_set`], and its id.
    set: (String, String),
    /// Played with that set, for about 3,000 actions.
    long_room: String,
    unreviewed: Vec<String>,
}

pub async fn compare(time: Duration, only: Option<Abuse>) -> Result<()> {
    println!("\n## Others' times in ms, p50 and p99, beside one address that sends");
    println!("{:<12} {:>15} {:>15} {:>15}", "", "a move", "opening a room", "`easy`'s turn");
    let scratch = Scratch::new()?;
    let stock = stock_up(&scratch.database()).await?;
    for &abuse in only.as_ref().map_or(Abuse::value_variants(), std::slice::from_ref) {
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
    let mut unreviewed = Vec::new();
    for _ in 0..ROOMS {
        let mut game = games.open().await?;
        while !game.is_over() {
            game.act().await?;
        }
        unreviewed.push(game.room);
    }
    let set = largest_set(games.get("sets/meiji").send().await?.json().await?);
    let uploaded: Value = games.post("sets", &set).send().await?.json().await?;
    let id =
        uploaded["set"].as_str().with_context(|| format!("the set was refused: {uploaded}"))?;
    Ok(Stock {
        full_room: games.fill_a_room(&"𠮷".repeat(500)).await?,
        key,
        long_room: games.draw_a_game_out(id).await?,
        set: (set.to_string(), id.to_owned()),
        unreviewed,
    })
}

/// Full decks with the longest wording, which is slow to compress, and 99 free trades a visit.
fn largest_set(mut set: Value) -> Value {
    let letter = |_| char::from_u32(rand::random_range(0x20000..0x20028));
    let words = || (0..200).filter_map(letter).collect::<String>();
    for deck in ["orders", "technologies", "bonuses"] {
        let copy = |number| {
            let mut card = set[deck][0].clone();
            card["id"] = format!("{deck}-{number}").into();
            card["text"] = json!({"en": words(), "ja": words()});
            card
        };
        set[deck] = (0..128).map(copy).collect();
    }
    let rates: Value = (1..=32).map(|yen| json!({"pay": {}, "gain": {"yen": yen}})).collect();
    set["areas"]["chinatown"] = json!({"trades": [99], "rates": rates});
    set["open_areas"] = json!(["chinatown"]);
    set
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
    async fn commit(self, games: &Games, stock: &Stock) -> Result<()> {
        let Stock { full_room, key, set: (set_file, set), long_room, unreviewed } = stock;
        let ask = async |request: RequestBuilder| {
            let request = request.header("accept-encoding", "gzip");
            request.send().await?.error_for_status()?.bytes().await?;
            Ok(())
        };
        let send_set =
            async |path| ask(games.request(Method::POST, path).body(set_file.clone())).await;
        let once = async |sender: usize| match self {
            Self::Nothing => std::future::pending().await,
            Self::QrCodes => ask(games.post("qr", &json!({"text": "é".repeat(256)}))).await,
            Self::Summaries => ask(games.get(&format!("rooms/{full_room}"))).await,
            Self::Replays => ask(games.get(&format!("rooms/{full_room}/replay"))).await,
            Self::Tallies => ask(games.post("rivals", &json!({"player": key}))).await,
            Self::Sockets | Self::Crowds => games.sit(full_room, None).await.map(drop),
            Self::Chat => games.open().await?.chat_for_ever(&"𠮷".repeat(500)).await,
            Self::Hints => games.challenge("easy").await?.ask_for_hints().await,
            Self::Computer => games.clone().play_the_computer().await,
            Self::Pages => ask(games.request(Method::GET, "")).await,
            Self::Uploads => send_set("api/sets").await,
            Self::Conversions => send_set("api/sets/convert").await,
            Self::LargeSets => ask(games.get(&format!("sets/{set}"))).await,
            Self::LongRooms => games.sit(long_room, None).await.map(drop),
            Self::LongReplays => ask(games.get(&format!("rooms/{long_room}/replay"))).await,
            Self::Reviews => {
                sleep(PAUSE * 5).await;
                ask(games.get(&format!("rooms/{}/review", unreviewed[sender]))).await
            }
        };
        // One socket at a time wakes the room each time; a crowd keeps it awake.
        let senders = match self {
            Self::Sockets | Self::LongRooms => 1,
            Self::Uploads | Self::Conversions => SET_FILES,
            Self::Chat | Self::Hints | Self::Computer | Self::Reviews => ROOMS,
            _ => CONNECTIONS,
        };
        let again_and_again = async |sender| -> Result<()> {
            loop {
                match once(sender).await {
                    Err(error) if is_mistake(&error) => return Err(error),
                    // It has met a limit.
                    Err(_) => sleep(Duration::from_secs(1)).await,
                    Ok(()) => {}
                }
            }
        };
        try_join_all((0..senders).map(again_and_again)).await.map(drop)
    }
}

/// Whether the request itself was wrong, and so cost the server nothing.
fn is_mistake(error: &anyhow::Error) -> bool {
    let status = error.downcast_ref().and_then(reqwest::Error::status);
    status.is_some_and(|status| status.is_client_error() && status != StatusCode::TOO_MANY_REQUESTS)
}
