//! A health check for images that have no curl.

use std::{
    io::{self, BufRead, BufReader, Write},
    net::{SocketAddr, TcpStream},
    time::Duration,
};

use anyhow::{anyhow, ensure};

use super::listen::{Listen, reachable};
use crate::console::print;

const PATIENCE: Duration = Duration::from_secs(8);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    listen: Listen,
    /// Do not make an idle server wake its PostgreSQL database to answer
    #[arg(long)]
    no_wake: bool,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let address = reachable(options.listen.address);
    let path = if options.no_wake { "/healthz?wake=no" } else { "/healthz" };
    let status =
        status_line(address, path).map_err(|error| anyhow!("no answer at {address}: {error}"))?;
    ensure!(status.starts_with("HTTP/1.1 200 "), "the server at {address} answered {status:?}");
    print("ok")
}

fn status_line(address: SocketAddr, path: &str) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let request = format!("GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes())?;
    BufReader::new(stream).lines().next().unwrap_or(Err(io::ErrorKind::UnexpectedEof.into()))
}
