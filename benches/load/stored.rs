//! Whether the rooms on disk cost anything at start-up.

use std::time::{Duration, Instant};

use anyhow::Result;
use sqlx::{Connection, SqliteConnection, query};

use crate::{
    games::Games,
    load::{Host, Percentiles, Room},
    process::{Process, Scratch},
};

const ACTIONS: usize = 20;
const STARTS: usize = 5;
/// Long enough for the first sweep for expired rooms.
const SETTLING: Duration = Duration::from_secs(2);

/// Dated 1970, so that the sweep has to look at every one.
const COPY_THE_ROOM: &str = "
    WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < $1)
    INSERT INTO entries (room, number, at, is_move, body)
    SELECT printf('%032x', n), number, 0, is_move, body FROM copies CROSS JOIN entries";

pub async fn compare() -> Result<()> {
    println!("\n## Stored rooms of {ACTIONS} actions each, median of {STARTS} starts");
    println!("{:<22} ms to /healthz  MiB resident  MiB on disk", "");
    for rooms in [10_000, 100_000] {
        let database = Scratch::new()?;
        fill(&database.database(), rooms).await?;
        let (mut times, mut memory) = (Vec::new(), Vec::new());
        for _ in 0..STARTS {
            let started = Instant::now();
            let server = Process::server(&database.database())?;
            let http = reqwest::Client::builder().no_proxy().build()?;
            http.get(format!("http://{}/healthz", server.address))
                .send()
                .await?
                .error_for_status()?;
            times.push(started.elapsed());
            tokio::time::sleep(SETTLING).await;
            memory.push(server.resident_kib()? / 1024.0);
        }
        memory.sort_by(f64::total_cmp);
        let (time, memory) = (Percentiles::of(times).p50, memory[STARTS / 2]);
        let size = std::fs::metadata(database.database())?.len() >> 20;
        println!("{rooms:<22} {time:>14.1} {memory:>13.1} {size:>12}");
    }
    Ok(())
}

async fn fill(database: &str, rooms: i64) -> Result<()> {
    let server = Process::server(database)?;
    let mut game = Games::at(&server, false)?.open().await?;
    for _ in 0..ACTIONS {
        game.act().await?;
    }
    drop(server);
    let mut connection = SqliteConnection::connect(database).await?;
    query(COPY_THE_ROOM).bind(rooms).execute(&mut connection).await?;
    Ok(connection.close().await?)
}
