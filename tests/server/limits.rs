//! Past each bound comes a clear refusal, and those within it notice nothing.

use std::os::fd::AsFd;

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::{TcpSocket, TcpStream},
    time::timeout,
};
use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

on_both_databases!(
    the_longest_chat_is_cut_to_its_end,
    chat_and_undo_run_out_but_the_game_can_still_be_finished,
);

const BEHIND_A_PROXY: [&str; 2] = ["--trusted-proxy", "127.0.0.0/8"];

/// Sends the start of a request, and returns all that comes back before the server hangs up.
async fn raw(server: &Server, request: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(&server.address).await.unwrap(), Vec::new());
    let _ = stream.write_all(request.as_bytes()).await;
    let _ = timeout(PATIENCE, stream.read_to_end(&mut answer)).await.expect("it hangs up");
    String::from_utf8(answer).unwrap()
}

#[tokio::test]
async fn what_is_too_large_is_refused() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let body = json!({"name": "Aki", "padding": " ".repeat(9000)});
    assert_eq!(refusal(server.post("/api/rooms", body).await), "413 too_large");
    assert_eq!(
        refusal(server.post("/api/qr", json!({"text": "a".repeat(600)})).await),
        "413 too_large"
    );
    let headers = format!("GET / HTTP/1.1\r\nHost: a\r\nPadding: {}", "a".repeat(33 << 10));
    assert!(raw(&server, &headers).await.starts_with("HTTP/1.1 431"));

    let mut table = Table::new(&server).await;
    let longest = format!(r#"{{"type":"chat","text":"{}"}}"#, r"\ud83c\udfb2".repeat(500));
    table.red.socket.send(Message::text(longest)).await.unwrap();
    table.red.expect("chat").await;
    table.red.send(json!({"type": "chat", "text": " ".repeat(9000)})).await;
    assert_eq!(table.red.farewell().await, "too_large 1009");
}

#[tokio::test]
async fn more_than_the_servers_memory_is_refused_unread() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let request = "POST /api/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 1073741824\r\n\r\n";
    let mut stream = TcpStream::connect(&server.address).await.unwrap();
    let text_frame_of_a_gibibyte = [0x81, 0xFF, 0, 0, 0, 0, 0x40, 0, 0, 0, 0, 0, 0, 0];
    let mut spectator = Client::watch(&server, &table.room).await;
    let heads: [(&mut (dyn AsyncWrite + Unpin), &[u8]); 2] = [
        (&mut stream, request.as_bytes()),
        (spectator.socket.get_mut(), &text_frame_of_a_gibibyte),
    ];
    for (stream, head) in heads {
        let mut gibibyte = head.chain(tokio::io::repeat(b' ').take(1 << 30));
        assert!(tokio::io::copy(&mut gibibyte, stream).await.is_err(), "it was all read");
    }
    table.play(4).await;
}

async fn the_longest_chat_is_cut_to_its_end(database: Database) {
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    for number in 0..30 {
        table.red_says(&format!("{number:02}{}", "\u{1}".repeat(498))).await;
    }
    // Each is 2,992 bytes of JSON.
    let kept = Client::sit(&server, &table.tickets[0]).await.chat;
    assert_eq!(kept, table.red.chat[20..]);
}

#[tokio::test]
async fn those_who_dawdle_are_let_go() {
    let database = Database::sqlite();
    let server = Server::with(&database, &["--timeout", "2"]);
    let Table { mut red, blue: mut asleep, room, .. } = Table::new(&server).await;
    let no_hello = async { Client::open(&server, &room).await.farewell().await };
    let half_a_body = "POST /api/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 20\r\n\r\n{";
    // Reading is what answers pings, and only red reads.
    let heartbeat = async {
        red.until(|red| red.room["players"]["blue"]["online"] == true).await;
        red.until(|red| red.room["players"]["blue"]["online"] == false).await;
    };
    let (no_hello, half_a_head, half_a_body, ()) =
        tokio::join!(no_hello, raw(&server, "GET / HTT"), raw(&server, half_a_body), heartbeat);
    assert_eq!(no_hello, "request_timeout 1013");
    assert_eq!(half_a_head, "");
    assert!(half_a_body.contains("request_timeout"), "{half_a_body}");
    assert!(matches!(asleep.socket.next().await, Some(Ok(Message::Ping(_)))));
    red.send(json!({"type": "ping"})).await;
    red.expect("pong").await;
}

#[tokio::test]
async fn a_flooding_socket_is_refused_and_then_closed() {
    let database = Database::sqlite();
    let server = Server::with(&database, &[]);
    let mut table = Table::new(&server).await;
    let mut flooder = Client::watch(&server, &table.room).await;
    for _ in 0..1000 {
        flooder.socket.feed(Message::text(r#"{"type":"ping"}"#)).await.unwrap();
    }
    flooder.socket.flush().await.unwrap();
    assert_eq!(flooder.farewell().await, "rate_limited 1013");
    assert!(flooder.heard.iter().filter(|message| message["type"] == "pong").count() >= 100);
    // Two players behind the same address, faster than anyone plays.
    table.finish().await;
}

/// How many of the requests from these addresses get through before one is refused for its rate.
async fn allowed(server: &Server, path: &str, address: impl Fn(usize) -> String) -> usize {
    for count in 0..200 {
        let request = server
            .http
            .post(server.url(path))
            .header("x-forwarded-for", address(count).into_bytes());
        let (status, body) = answer(request.json(&json!({"name": "Aki"}))).await;
        if status == 429 {
            assert_eq!(body["code"], "rate_limited");
            return count;
        }
    }
    200
}

#[tokio::test]
async fn rooms_and_joins_are_limited_for_each_address_and_ipv6_by_its_network() {
    let database = Database::sqlite();
    let server = Server::with(&database, &BEHIND_A_PROXY);
    // What comes before the proxy's own word is the visitor's invention.
    let one_visitor = |count| format!("é, 198.51.100.{count}, 192.0.2.1");
    assert!((30..40).contains(&allowed(&server, "/api/rooms", one_visitor).await));
    let one_network = |count| format!("2001:db8:0:1::{count}");
    assert!((30..40).contains(&allowed(&server, "/api/rooms", one_network).await));
    assert_eq!(allowed(&server, "/api/rooms", |count| format!("2001:db8:1:{count}::1")).await, 200);
    let join = format!("/api/rooms/{}/join", "0".repeat(32));
    assert!((60..100).contains(&allowed(&server, &join, one_visitor).await));
}

#[tokio::test]
async fn rematches_count_as_rooms() {
    let database = Database::sqlite();
    let server = Server::with(&database, &[]);
    let mut ticket = server.create(json!({"name": "Aki", "opponent": "easy"})).await;
    for _ in 0..40 {
        let mut person = Client::sit(&server, &ticket).await;
        person.send(json!({"type": "resign"})).await;
        person.send(json!({"type": "rematch"})).await;
        while person.room["rematch"]["room"].is_null() {
            if person.next().await["code"] == "rate_limited" {
                return;
            }
        }
        ticket.room = person.room["rematch"]["room"].as_str().unwrap().to_owned();
    }
    panic!("40 rooms from one address");
}

#[tokio::test]
async fn forwarded_addresses_are_believed_only_from_a_trusted_proxy() {
    let database = Database::sqlite();
    let server = Server::with(&database, &["--trusted-proxy", "192.0.2.1"]);
    let invented = |count| format!("198.51.100.{count}");
    assert!((30..40).contains(&allowed(&server, "/api/rooms", invented).await));
    server.logged("--trusted-proxy").await;
}

#[tokio::test]
async fn spectators_fill_a_room_but_never_a_seat() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let mut crowd = Vec::new();
    for _ in 0..100 {
        crowd.push(Client::watch(&server, &table.room).await);
    }
    let mut one_more = Client::greet(&server, &table.room, json!({"type": "hello"})).await;
    assert_eq!(one_more.farewell().await, "too_many_sockets 1013");

    for _ in 0..8 {
        crowd.push(Client::sit(&server, &table.tickets[0]).await);
    }
    assert_eq!(table.red.farewell().await, "replaced 1008");
    table.reconnect(&server).await;
    table.play(4).await;
}

#[tokio::test]
async fn spectators_get_half_of_the_servers_sockets() {
    let database = Database::sqlite();
    let server = Server::with(&database, &["--max-sockets", "4"]);
    let ticket = server.create(json!({"name": "Aki"})).await;
    let room = &ticket.room;
    let mut held = vec![Client::watch(&server, room).await, Client::watch(&server, room).await];
    let mut third = Client::greet(&server, room, json!({"type": "hello"})).await;
    assert_eq!(third.farewell().await, "server_full 1013");
    held.extend([Client::sit(&server, &ticket).await, Client::sit(&server, &ticket).await]);
    assert_eq!(Client::open_with(&server, room, &[]).await.err(), Some(503));

    held.pop();
    eventually("a place is free", async || Client::open_with(&server, room, &[]).await.is_ok())
        .await;
}

#[tokio::test]
async fn one_address_cannot_take_every_socket() {
    rlimit::increase_nofile_limit(2048).unwrap();
    let database = Database::sqlite();
    let server = Server::with(&database, &[&BEHIND_A_PROXY[..], &["--timeout", "600"]].concat());
    let open =
        async |address| Client::open_with(&server, "any", &[("x-forwarded-for", address)]).await;
    let mut held = Vec::new();
    for _ in 0..256 {
        held.push(open("192.0.2.1").await.unwrap());
    }
    assert_eq!(open("192.0.2.1").await.err(), Some(429));
    assert!(open("192.0.2.2").await.is_ok());
}

#[tokio::test]
async fn one_address_cannot_take_every_connection() {
    rlimit::increase_nofile_limit(2048).unwrap();
    let database = Database::sqlite();
    let server = Server::with(&database, &["--timeout", "600"]);
    let mut held = Vec::new();
    for _ in 0..256 {
        held.push(TcpStream::connect(&server.address).await.unwrap());
    }
    assert_eq!(refusal(server.get("/").await), "429 too_many_sockets");
    held.pop();
    eventually("a place is free", async || server.get("/").await.0 == 200).await;
}

async fn chat_and_undo_run_out_but_the_game_can_still_be_finished(database: Database) {
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.open().await;
    for _ in 0..500 {
        table.red_says("Hello").await;
        table.act(&to_the_bank()).await;
        table.undo().await;
    }
    server.restart(&database);
    table = Table::resume(&server, &server, table.tickets).await;
    assert_eq!(table.red.chat.len(), 100);
    table.act(&to_the_bank()).await;
    assert_eq!(table.red.refused(json!({"type": "undo", "seq": 1005})).await, "log_full");
    assert_eq!(table.red.refused(json!({"type": "chat", "text": "Hello"})).await, "log_full");

    table.finish().await;
    table.blue.send(json!({"type": "chat", "text": "Mine is not used up"})).await;
    table.blue.expect("chat").await;
}

/// Or the kernel may grow it until it holds more patches than a room has undos.
fn fix_receive_buffer(client: &Client) {
    let socket = client.socket.get_ref().get_ref().as_fd().try_clone_to_owned().unwrap();
    TcpSocket::from_std_stream(socket.into()).set_recv_buffer_size(64 << 10).unwrap();
}

#[tokio::test]
async fn a_socket_that_does_not_read_is_dropped_and_holds_nobody_up() {
    let database = Database::sqlite();
    // A write would wait far longer than the test does, so no deadline can come to its rescue.
    let server = Server::with(&database, &["--no-rate-limits", "--timeout", "600"]);
    let mut table = Table::new(&server).await;
    table.open().await;
    let mut asleep = Client::watch(&server, &table.room).await;
    fix_receive_buffer(&asleep);
    table.red.until(|red| red.room["spectators"] == 1).await;
    while table.red.room["spectators"] == 1 {
        table.act(&to_the_bank()).await;
        table.undo().await;
    }
    // It is sent an unbroken run of patches, and then told to come back.
    assert_eq!(asleep.farewell().await, "1013");
    assert!(asleep.seq < table.red.seq);
}
