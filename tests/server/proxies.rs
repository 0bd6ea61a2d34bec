//! Tunnels and proxies, set up well and badly.

use rustix::process::Signal;
use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use crate::support::*;

#[tokio::test]
async fn behind_a_tunnel_the_preview_and_the_cookie_know_of_https() {
    for flags in [&[][..], &["--trusted-proxy", "127.0.0.1"]] {
        let database = Database::sqlite();
        let server = Server::with(&database, flags);
        let Ticket { room, token, .. } = server.create(json!({"name": "Aki"})).await;
        let through_tunnel = async |request: reqwest::RequestBuilder| {
            let request = request
                .header("host", "four-random-words.tunnel.example")
                .header("origin", "https://four-random-words.tunnel.example")
                .header("x-forwarded-for", "192.0.2.1")
                .header("x-forwarded-proto", "https");
            request.send().await.unwrap()
        };
        let page = through_tunnel(server.http.get(server.url(&format!("/r/{room}")))).await;
        let html = page.text().await.unwrap();
        assert!(html.contains("\"https://four-random-words.tunnel.example/assets/"), "{html}");

        let claim = server.http.post(server.url(&format!("/api/rooms/{room}/seat")));
        let seat = through_tunnel(claim.json(&json!({"token": token}))).await;
        assert!(seat.headers()["set-cookie"].to_str().unwrap().ends_with("; Secure"));
    }
}

#[tokio::test]
async fn the_address_comes_from_one_header_and_only_from_a_trusted_proxy() {
    const USUAL: &str = "x-forwarded-for";
    const OTHER: &str = "x-real-ip";
    for (flags, believed) in [
        (&["--trusted-proxy", "127.0.0.1"][..], Some(USUAL)),
        (&["--trusted-proxy", "127.0.0.1", "--address-header", "X-Real-IP"], Some(OTHER)),
        (&["--address-header", "X-Real-IP"], None),
    ] {
        for header in [USUAL, OTHER] {
            let database = Database::sqlite();
            let server = Server::with(&database, &[flags, &["--passphrase", "tea"]].concat());
            let mut is_limited = false;
            // More wrong guesses than one address may make.
            for visitor in 1..=15 {
                let guess = (server.http.post(server.url("/api/rooms")))
                    .header(header, format!("192.0.2.{visitor}"))
                    .json(&json!({"name": "Aki", "passphrase": "silk"}));
                is_limited |= answer(guess).await.0 == 429;
            }
            assert_eq!(is_limited, believed != Some(header), "{header} with {flags:?}");
            if (believed, header) == (None, OTHER) {
                server.logged("name it with --trusted-proxy").await;
            }
        }
    }
}

#[tokio::test]
async fn a_proxys_mistakes_are_named_in_the_log_once() {
    let database = Database::sqlite();
    let mut server = Server::start(&database);
    for _ in 0..5 {
        let from_behind_a_proxy = [("origin", "https://games.example")];
        assert_eq!(Client::open_with(&server, "any", &from_behind_a_proxy).await.err(), Some(403));
        assert_eq!(server.get("/api/rooms/any/ws").await.0, 400);
    }
    server.stop(Signal::TERM);
    let line = server.logged("Origin").await;
    for words in ["origin=https://games.example", &server.url(""), "--public-url"] {
        assert!(line.contains(words), "{line}");
    }
    for words in ["Origin", "Upgrade"] {
        assert_eq!(server.log().matches(words).count(), 1, "{words}");
    }
}

#[tokio::test]
async fn a_proxys_idle_connection_outlasts_the_timeout() {
    let database = Database::sqlite();
    let server = Server::with(&database, &["--timeout", "2"]);
    let mut kept = BufReader::new(TcpStream::connect(&server.address).await.unwrap());
    let mut is_answered = async || {
        kept.write_all(b"HEAD /healthz HTTP/1.1\r\nHost: a\r\n\r\n").await.unwrap();
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") && kept.read_line(&mut head).await.unwrap() > 0 {}
        head.starts_with("HTTP/1.1 200")
    };
    assert!(is_answered().await);
    // One that never asks is let go, which shows that the timeout has passed.
    let mut mute = TcpStream::connect(&server.address).await.unwrap();
    let end = tokio::time::timeout(PATIENCE, mute.read(&mut [0])).await;
    assert_eq!(end.unwrap().unwrap(), 0);
    assert!(is_answered().await);
}
