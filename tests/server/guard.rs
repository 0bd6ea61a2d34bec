//! Who is let in, and what is let out.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::*;

on_both_databases!(no_token_is_stored_and_no_token_card_or_chat_is_logged,);

#[tokio::test]
async fn only_a_seats_own_token_opens_it() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let (table, other) = (Table::new(&server).await, server.create(json!({"name": "Cho"})).await);
    let created: Value = database.log_of(&table.room).await[0].parse().unwrap();
    let stored_hash = created["player"]["token_hash"].as_str().unwrap();
    for token in ["", &other.token, &table.tickets[0].token[..31], stored_hash] {
        let mut client =
            Client::greet(&server, &table.room, json!({"type": "hello", "token": token})).await;
        assert_eq!(client.farewell().await, "bad_token 1008");
        assert_eq!(client.heard.len(), 1);
    }
    let mut rude = Client::greet(&server, &table.room, json!({"type": "resign"})).await;
    assert_eq!(rude.farewell().await, "bad_message 1008");
    let mut lost = Client::greet(&server, "nowhere", json!({"type": "hello"})).await;
    assert_eq!(lost.farewell().await, "room_not_found 1008");
}

#[tokio::test]
async fn another_sites_page_gets_no_socket_and_no_room() {
    let database = Database::sqlite();
    let server = Server::with(&database, &["--public-url", "https://games.example/yokohama/"]);
    let own = server.url("");
    for (origin, is_ours) in [
        (&*own, true),
        ("https://games.example", true),
        ("http://games.example", false),
        ("https://games.example:8443", false),
        ("https://games.example.evil.example", false),
        ("http://127.0.0.1:1", false),
        ("null", false),
    ] {
        let socket = Client::open_with(&server, "any", &[("origin", origin)]).await;
        assert_eq!(socket.err(), (!is_ours).then_some(403), "{origin}");
        let request = server.http.post(server.url("/api/rooms")).header("origin", origin);
        let (status, _) = answer(request.json(&json!({"name": "Aki"}))).await;
        assert_eq!(status, if is_ours { 201 } else { 403 }, "{origin}");
    }
}

#[tokio::test]
async fn a_forwarded_host_is_believed_only_from_a_trusted_proxy() {
    let forwarded = [
        ("origin", "https://games.example"),
        ("x-forwarded-host", "games.example"),
        ("x-forwarded-proto", "https"),
    ];
    for (proxy, refusal) in [("127.0.0.1", None), ("192.0.2.0/24", Some(403))] {
        let database = Database::sqlite();
        let server = Server::with(&database, &["--trusted-proxy", proxy]);
        assert_eq!(Client::open_with(&server, "any", &forwarded).await.err(), refusal);
    }
}

#[tokio::test]
async fn every_answer_has_the_security_headers_and_every_refusal_a_code() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let nobodys = format!("/api/rooms/{}/set", "0".repeat(32));
    for (path, expected) in [
        ("/", None),
        ("/api/set", None),
        ("/nowhere", Some("404 not_found")),
        ("/metrics", Some("404 not_found")),
        ("/api/rooms", Some("405 method_not_allowed")),
        ("/api/rooms/%FF/set", Some("404 room_not_found")),
        (&nobodys, Some("404 room_not_found")),
        ("/api/rooms/any/ws", Some("400 bad_request")),
    ] {
        let response = server.http.get(server.url(path)).send().await.unwrap();
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none'; script-src 'self';"), "{policy}");
        assert!(
            policy.contains("frame-ancestors 'none'") && !policy.contains("unsafe"),
            "{policy}"
        );
        assert_eq!(response.headers()["x-content-type-options"], "nosniff");
        assert_eq!(response.headers()["referrer-policy"], "same-origin");
        let answer = server.get(path).await;
        assert_eq!((answer.0 != 200).then(|| refusal(answer)).as_deref(), expected, "{path}");
    }
    let bad_level = server.post("/api/rooms", json!({"name": "Aki", "opponent": "expert"})).await;
    assert!(bad_level.1["message"].as_str().unwrap().contains("`human`, `easy`, `normal`, `hard`"));
    assert_eq!(refusal(bad_level), "400 bad_request");
}

#[tokio::test]
async fn a_host_header_cannot_write_into_the_page() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let request = server.http.get(server.url("/")).header("host", "evil;script-src'unsafe-inline'");
    let response = request.send().await.unwrap();
    assert!(!format!("{:?}", response.headers()).contains("evil"));
    assert!(!response.text().await.unwrap().contains("evil"));
}

async fn no_token_is_stored_and_no_token_card_or_chat_is_logged(database: Database) {
    let mut server = Server::with(&database, &["--log-format", "json"]);
    let mut table = Table::new(&server).await;
    table.red_says("a whisper").await;
    table.red.refused(json!({"type": "a whisper"})).await;
    table.play(20).await;
    let stored = database.contents().await.concat();

    // Damage of the kinds that a parser likes to quote.
    let room = table.room.clone();
    let created: Value = database.log_of(&room).await[0].parse().unwrap();
    let secret_card =
        created["deal"]["technologies"].as_array().unwrap().last().unwrap().to_string();
    for (number, from, to) in [
        (2, "\"red\",\"text\"", "\"a whisper\",\"text\""),
        (0, "\"bonuses\":[", &*format!("\"bonuses\":[{secret_card},")),
    ] {
        database
            .tamper(
                &room,
                number,
                &format!("UPDATE entries SET body = replace(body, '{from}', '{to}')"),
            )
            .await;
        assert_eq!(server.get(&format!("/api/rooms/{room}")).await.0, 500);
    }

    server.stop(Signal::TERM);
    let log = server.log();
    for line in log.lines() {
        let line: Value = line.parse().unwrap();
        assert!(line["level"].is_string() && line["message"].is_string(), "{line}");
    }
    assert!(log.contains(&room));
    for Ticket { token, .. } in &table.tickets {
        assert!(!log.contains(token) && !stored.contains(token));
    }
    assert!(!log.contains("whisper") && !log.contains(secret_card.trim_matches('"')), "{log}");
}
