//! What it costs to read a room, however long its log, and a list, however many games there are.

use std::time::Instant;

use anyhow::Result;
use reqwest::RequestBuilder;
use serde_json::json;
use sqlx::{Connection, SqliteConnection, raw_sql};

use crate::{
    games::{Games, new_key},
    load::{Host, Percentiles, Room},
    process::{Process, Scratch},
};

const READS: usize = 500;

pub async fn rooms() -> Result<()> {
    heading("Reading a room that is not in memory");
    let scratch = Scratch::new()?;
    let server = Process::server(&scratch.database())?;
    let games = Games::at(&server, false)?;
    let mut usual = games.open().await?;
    while !usual.is_over() {
        usual.act().await?;
    }
    let mut rooms = vec![("a whole game", usual.room.clone())];
    for (label, text) in
        [("full, short messages", "Good move!"), ("full, longest ones", &"𠮷".repeat(500))]
    {
        rooms.push((label, games.fill_a_room(text).await?));
    }
    drop(usual);
    for (label, room) in rooms {
        measure(label, &server, games.get(&format!("rooms/{room}"))).await?;
    }
    Ok(())
}

/// Copies the one room that there is, and leaves `own` of the copies to its key.
fn copies(rooms: u32, own: u32) -> String {
    format!(
        "CREATE TEMP TABLE copies AS
        WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < {rooms})
        SELECT n, lower(hex(randomblob(16))) AS id FROM numbers;
        INSERT INTO entries (room, number, at, is_move, body)
        SELECT id, number, at, is_move, body FROM copies CROSS JOIN entries;
        INSERT INTO seats (room, seat, player, token_hash, token_room, since, is_sole, chat_read,
            shelf, listing, length, changed_at)
        SELECT id, seat, iif(n % ({rooms} / {own}) = 0, player, hex(randomblob(32))), token_hash,
            token_room, since, is_sole, chat_read, shelf, listing, length, changed_at - n
        FROM copies CROSS JOIN seats"
    )
}

pub async fn lists() -> Result<()> {
    heading("The first page of a key's games; a page holds 50");
    for (own, rooms) in [(10, 10), (10, 100_000), (50, 50), (1000, 100_000)] {
        let (scratch, player) = (Scratch::new()?, new_key());
        let server = Process::server(&scratch.database())?;
        let wish = json!({"name": "Aki", "opponent": "easy", "player": player});
        Games::at(&server, false)?.post("rooms", &wish).send().await?.error_for_status()?;
        drop(server);
        let mut connection = SqliteConnection::connect(&scratch.database()).await?;
        raw_sql(sqlx::AssertSqlSafe(copies(rooms, own))).execute(&mut connection).await?;
        connection.close().await?;

        let server = Process::server(&scratch.database())?;
        let list = Games::at(&server, false)?.post("games", &json!({"player": player}));
        measure(&format!("{own} of {rooms}"), &server, list).await?;
    }
    Ok(())
}

fn heading(title: &str) {
    println!("\n## {title}\n{:<22}  p50 ms  p99 ms  CPU ms", "");
}

async fn measure(label: &str, server: &Process, request: RequestBuilder) -> Result<()> {
    let (mut times, cpu) = (Vec::new(), server.cpu_seconds()?);
    for request in std::iter::from_fn(|| request.try_clone()).take(READS) {
        let sent = Instant::now();
        request.send().await?.error_for_status()?.bytes().await?;
        times.push(sent.elapsed());
    }
    let cpu = 1e3 * (server.cpu_seconds()? - cpu) / READS as f64;
    let Percentiles { p50, p99 } = Percentiles::of(times);
    println!("{label:<22} {p50:>7.2} {p99:>7.2} {cpu:>7.2}");
    Ok(())
}
