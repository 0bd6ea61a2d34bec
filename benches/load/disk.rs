//! What the disk itself takes to make one page durable.

use std::{
    fs::File,
    io::{Seek, Write},
    time::{Duration, Instant},
};

use anyhow::Result;

use crate::{load::Percentiles, process::Scratch};

const PAGE: [u8; 4096] = [1; 4096];
const PAGES: usize = 1000;

/// Overwrites a file page by page, as SQLite does its write-ahead log, about 500 times a second.
pub fn fsync(scratch: &Scratch, time: Duration) -> Result<Percentiles> {
    let mut file = File::create(scratch.path("fsync"))?;
    file.write_all(&PAGE.repeat(PAGES))?;
    file.sync_all()?;
    let (end, mut times) = (Instant::now() + time, Vec::new());
    while Instant::now() < end {
        if times.len() % PAGES == 0 {
            file.rewind()?;
        }
        let started = Instant::now();
        file.write_all(&PAGE)?;
        file.sync_all()?;
        times.push(started.elapsed());
        std::thread::sleep(Duration::from_millis(2).saturating_sub(started.elapsed()));
    }
    Ok(Percentiles::of(times))
}
