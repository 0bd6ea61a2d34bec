//! A valid card set can make a game's log megabytes long. That hurts neither the server nor its players.

use std::io::Read;

use futures_util::{SinkExt, StreamExt, future::join_all};
use serde_json::{Value, json};
use tokio_tungstenite::{
    connect_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

use crate::support::*;

const MIB: usize = 1 << 20;

/// Every id is as long as it can be, and every technology pays three times for a trade.
async fn upload_lavish_set(server: &Server) -> Value {
    let mut set = server.get("/api/sets/meiji").await.1;
    let id = |number: u32| char::from_u32(0x1F300 + number).unwrap().to_string().repeat(64);
    let extras = ["tea", "fish", "yen"].map(|of| json!({"kind": "extra", "of": of, "amount": 1}));
    let technology = |number| json!({"id": id(number), "industry": 0, "effects": extras});
    set["technologies"] = (0..128).map(technology).collect();
    set["orders"] = (128..256).map(|it| json!({"id": id(it), "pay": {}, "points": 1})).collect();
    let rate = json!({"pay": {}, "gain": {"tea": 1, "fish": 1, "yen": 1}});
    set["areas"]["chinatown"] = json!({"trades": [99], "rates": [rate]});
    set["areas"]["port"] = json!({"draw": [99], "keep": [99]});
    set["open_areas"] = json!(["chinatown", "laboratory"]);
    server.post("/api/sets", set).await.1["set"].take()
}

async fn table_of(server: &Server, set: &Value) -> Table {
    let red = server.create(json!({"name": "Aki", "first": "red", "set": set})).await;
    let blue = server.join(&red.room, "Ben").await;
    Table::resume(server, server, [red, blue]).await
}

/// Red takes a dozen technologies, and trades through the last round.
async fn lavish_game(server: &Server) -> Table {
    let mut table = table_of(server, &upload_lavish_set(server).await).await;
    while !table.red.is_over() {
        let is_red = table.red.state["active"] == "red";
        let area = if is_red && table.red.state["round"] != 4 { "laboratory" } else { "chinatown" };
        let rank = |action: &&Value| match action["type"].as_str().unwrap() {
            "trade" | "take_technology" if is_red => 0,
            "place" | "use_agent" if action["area"] == area && action["boost"] == false => 1,
            "pass" | "end_turn" => 2,
            _ => 3,
        };
        let action = table.mover().legal().iter().min_by_key(rank).unwrap().clone();
        table.act(&action).await;
    }
    table
}

/// What the process has allocated and touched.
fn memory(server: &Server) -> Option<usize> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<usize>().unwrap() << 10)
}

/// Playing it is most of the work, so one game serves for all.
#[tokio::test]
async fn a_game_with_a_log_of_megabytes_opens_for_everyone() {
    let database = Database::sqlite();
    let played = lavish_game(&Server::start(&database)).await;
    let (log, room) = (&played.red.log, &played.room);
    let server = Server::with(&database, &["--timeout", "600"]);
    assert!(json!(log).to_string().len() > 4 * MIB);

    // A program gets all of the log, as it always did, in frames that keep a socket's buffer small.
    let config = WebSocketConfig::default().max_frame_size(Some(32 << 10));
    let url = format!("ws://{}/api/rooms/{room}/ws", server.address);
    let mut program = connect_async_with_config(url, Some(config), true).await.unwrap().0;
    let hello = json!({"type": "hello", "token": played.tickets[0].token});
    program.send(Message::text(hello.to_string())).await.unwrap();
    let snapshot = program.next().await.unwrap().unwrap().into_data();
    let snapshot: Value = serde_json::from_slice(&snapshot).unwrap();
    assert!(snapshot["log"] == json!(log) && snapshot.get("log_from").is_none());

    // The page asks only for its end.
    let hello = json!({"type": "hello", "recent": true});
    let page = Client::greet(&server, room, hello).await.welcomed().await;
    let from = page.heard[0]["log_from"].as_u64().unwrap() as usize;
    let events = |log: &[Value]| log.iter().map(|it| it.as_array().unwrap().len()).sum::<usize>();
    assert!(
        page.log == log[from..] && events(&page.log) <= 1000 && events(&log[from - 1..]) > 1000
    );

    // A crowd that reads nothing is the most that can be made to wait.
    let before = memory(&server);
    let crowd = (0..90).map(|_| Client::greet(&server, room, json!({"type": "hello"})));
    let mut crowd = join_all(crowd).await;
    assert!(crowd.pop().unwrap().welcomed().await.log == *log);
    if let Some((before, after)) = before.zip(memory(&server)) {
        assert!(after < before + 20 * MIB, "{before} and then {after}");
    }
    drop(crowd);

    // This leaves less of the address's allowance than the replay costs.
    for _ in 0..11 {
        let check = server.http.post(server.url("/api/sets/check")).body(" ".repeat(1_000_000));
        assert_eq!(answer(check).await.0, 200);
    }
    let path = format!("/api/rooms/{room}/replay");
    let replay = server.http.get(server.url(&path)).header("accept-encoding", "gzip");
    let (gzip, mut replay) = (replay.send().await.unwrap().bytes().await.unwrap(), String::new());
    flate2::read::GzDecoder::new(&gzip[..]).read_to_string(&mut replay).unwrap();
    let replay: Value = serde_json::from_str(&replay).unwrap();
    assert!(replay["steps"].as_array().unwrap().iter().map(|step| &step["events"]).eq(log));
    // It is owed in full, and the game still opens meanwhile.
    assert_eq!(refusal(server.get(&path).await), "429 rate_limited");
    Client::greet(&server, room, json!({"type": "hello", "recent": true})).await.welcomed().await;
}

#[tokio::test]
async fn a_room_is_charged_for_its_log_as_that_is_written() {
    let database = Database::sqlite();
    let server = Server::with(&database, &[]);
    let set = upload_lavish_set(&server).await;
    let mut table = table_of(&server, &set).await;
    // What is sent is counted, though it is too long to be stored, which keeps the test quick.
    let chat = json!({"type": "chat", "text": "a".repeat(8000)});
    for sent in 1..=1900 {
        assert_eq!(table.red.refused(chat.clone()).await, "bad_chat");
        if sent % 100 == 0 {
            table.reconnect(&server).await;
        }
    }
    // That leaves 0.9 MiB, and a deal that names these cards is 65 KiB.
    let mut rooms = 0;
    while server.post("/api/rooms", json!({"name": "Aki", "set": set})).await.0 == 201 {
        rooms += 1;
    }
    assert!((12..20).contains(&rooms), "{rooms}");

    // Moves go on, and are owed.
    table.open().await;
    table.act(&json!({"type": "place", "area": "port", "boost": false})).await;
    while table.red.state["step"]["type"] == "port" {
        let keep = table.red.legal().iter().find(|it| it["type"] == "keep_order").cloned();
        table.act(&keep.unwrap()).await;
    }
    assert_eq!(table.red.refused(json!({"type": "chat", "text": "Hi"})).await, "rate_limited");
}
