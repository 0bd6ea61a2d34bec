//! The `--listen` flag, and the `PORT` variable of hosting platforms.

use std::{
    env,
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs},
};

use anyhow::anyhow;
use tokio::net::TcpListener;

use crate::web;

const DEFAULT_PORT: u16 = 8080;

#[derive(clap::Args)]
pub struct Listen {
    /// The server's address; 0.0.0.0 opens it to other machines. Without a port it takes $PORT, or 8080
    #[arg(long = "listen", env = "YOKOHAMA_LISTEN", value_name = "ADDR")]
    #[arg(default_value = "127.0.0.1", value_parser = with_default_port)]
    pub address: SocketAddr,
}

fn with_default_port(text: &str) -> Result<SocketAddr, String> {
    let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() else {
        return Ok(parse_address(text)?);
    };
    let port = match env::var("PORT").ok().filter(|port| !port.is_empty()) {
        Some(port) => port.parse().map_err(|_| format!("PORT is {port:?}, which is not a port"))?,
        None => DEFAULT_PORT,
    };
    Ok(SocketAddr::new(ip, port))
}

pub fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let first = text.to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    first.ok_or("write an address and a port, like 127.0.0.1:8080, 0.0.0.0:8080 or [::]:8080")
}

/// An address at which this machine reaches a server that listens on `address`.
pub fn reachable(mut address: SocketAddr) -> SocketAddr {
    match address {
        _ if !address.ip().is_unspecified() => {}
        SocketAddr::V4(_) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
    }
    address
}

pub fn bind(address: SocketAddr, flag: &str) -> anyhow::Result<TcpListener> {
    web::bind(address).map_err(|error| {
        let fix = match error.kind() {
            ErrorKind::AddrInUse => "Stop the program that has the port, or choose another",
            // Windows has no privileged ports, but reserves whole ranges for Hyper-V.
            ErrorKind::PermissionDenied if cfg!(windows) => "Choose another port",
            ErrorKind::PermissionDenied => "Choose a port above 1023",
            _ => "Choose one of this machine's addresses",
        };
        anyhow!("cannot listen on {address}: {error}. {fix} with {flag}.")
    })
}
