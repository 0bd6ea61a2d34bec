//! An earlier release's real binary beside this one, as in a rolling upgrade. `.ci/beside-release` runs
//! the tests that are named for that release.

use std::process::Command;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::*;

fn older_binary() -> Command {
    Command::new(std::env::var("OLDER_BINARY").expect("run .ci/beside-release"))
}

/// It must be running before the database is migrated: it does not start on a newer one.
fn older_node(database: &Database, flags: &[&str]) -> Server {
    let usual = Server::command(&database.location);
    Server::spawn(older_binary().args(usual.get_args()).arg("--no-rate-limits").args(flags))
}

fn assert_no_errors(nodes: [&Server; 2]) {
    for log in nodes.map(Server::log) {
        assert!(!log.contains("damaged") && !log.contains("ERROR"), "{log}");
    }
}

/// A game between [`AKI`], who begins, and [`BEN`].
async fn keyed_game(server: &Server, mut wish: Value) -> Table {
    (wish["name"], wish["first"], wish["player"]) = ("Aki".into(), "red".into(), AKI.into());
    let red = server.create(wish).await;
    let path = format!("/api/rooms/{}/join", red.room);
    let blue = server.ok(&path, json!({"name": "Ben", "player": BEN})).await;
    Table::resume(server, server, [red, serde_json::from_value(blue).unwrap()]).await
}

#[tokio::test]
#[ignore = "needs an older binary: see docs/development.md"]
async fn release_1_plays_an_ordinary_game_and_calls_no_room_damaged() {
    let database = Database::postgres().await;
    let old = older_node(&database, &[]);
    let mut table = Table::new(&old).await;
    table.play(20).await;

    // Blue moves to the new node, where a key adopts the seat.
    let new = Server::start(&database);
    let adoption = json!({"player": BEN, "token": table.tickets[1].token});
    new.ok(&format!("/api/rooms/{}/seats", table.room), adoption).await;
    table = Table::resume(&old, &new, table.tickets).await;
    table.blue.send(json!({"type": "chat", "text": "Hello", "id": "m1"})).await;
    table.blue.expect("chat").await;
    assert_eq!(table.red.expect("chat").await["text"], "Hello");
    while !table.red.is_over() {
        table.play(1).await;
        assert_eq!(new.games(BEN).await[0]["active"], table.blue.state["active"]);
    }
    let record = format!("/api/rooms/{}/record", table.room);
    assert_eq!(old.get(&record).await, new.get(&record).await);

    // The old node makes the rematch, knowing nothing of keys.
    table.blue.send(json!({"type": "rematch"})).await;
    table.red.until(|red| red.room["rematch"]["offers"] == json!(["blue"])).await;
    table.red.send(json!({"type": "rematch"})).await;
    table.blue.until(|blue| blue.room["rematch"]["room"].is_string()).await;
    let rematch = &table.blue.room["rematch"]["room"];
    let is_listed = async || new.games(BEN).await.iter().any(|game| game["room"] == *rematch);
    eventually("the rematch is in blue's list", is_listed).await;

    let keyed = Table::with_keys(&new, &new).await.tickets;
    Table::resume(&old, &new, keyed).await.finish().await;
    let easy = new.create(json!({"name": "Aki", "opponent": "easy"})).await;
    assert_eq!(Client::sit(&old, &easy).await.room["players"]["blue"]["computer"], "easy");

    for novelty in
        [json!({"clock": {"seconds": 60}}), json!({"set": "meiji"}), json!({"opponent": "level-5"})]
    {
        let mut wish = novelty.clone();
        wish["name"] = "Aki".into();
        let room = new.create(wish).await.room;
        let mut visitor = Client::greet(&old, &room, json!({"type": "hello"})).await;
        assert_eq!(visitor.farewell().await, "server_outdated 1013", "{novelty}");
    }
    assert_no_errors([&old, &new]);
}

#[tokio::test]
#[ignore = "needs an older binary: see docs/development.md"]
async fn release_2_plays_on_with_its_cards_and_calls_no_room_damaged() {
    let database = Database::postgres().await;
    let old = older_node(&database, &[]);
    let mut table = keyed_game(&old, json!({"set": "meiji", "clock": {"seconds": 86400}})).await;
    table.play(20).await;

    let new = Server::start(&database);
    table.play(5).await;
    table.reconnect(&new).await;
    table = Table::resume(&old, &new, table.tickets).await;
    table.red_says("Hello").await;
    while !table.red.is_over() {
        table.play(1).await;
        for node in [&old, &new] {
            assert_eq!(node.games(BEN).await[0]["active"], table.blue.state["active"]);
        }
    }
    let room = format!("/api/rooms/{}", table.room);
    let record = format!("{room}/record");
    assert_eq!(old.get(&record).await, new.get(&record).await);
    let cards = new.get(&format!("{room}/set")).await;
    assert_eq!(cards, old.get("/api/sets/meiji").await);
    assert_ne!(cards, new.get("/api/sets/meiji").await);

    let newer_cards = keyed_game(&new, json!({"set": "meiji"})).await.tickets;
    Table::resume(&old, &new, newer_cards).await.finish().await;

    // An offer of other cards is of format 3. The older node gives that room up, and still lists it.
    table.blue.send(json!({"type": "rematch", "set": "standard"})).await;
    assert_eq!(table.red.farewell().await, "server_outdated 1013");
    assert_eq!(refusal(old.get(&room).await), "503 server_outdated");
    assert_eq!(old.games(AKI).await[0]["rematch"]["offers"], json!(["blue"]));
    assert_no_errors([&old, &new]);
}

#[tokio::test]
#[ignore = "needs an older binary: see docs/development.md"]
async fn release_2_shares_its_subscriptions_and_leaves_no_alert_unsent() {
    let (database, mut service) = (Database::postgres().await, PushService::start().await);
    let mut old = older_node(&database, &["--push-origin", &service.origin]);
    service.subscribe(&old, BEN, "phone").await;
    let new = service.server(&database);
    assert_eq!(old.get("/api/push").await, new.get("/api/push").await);

    let mut rooms = Vec::new();
    for node in [&new, &old] {
        let mut table = keyed_game(node, json!({})).await;
        table.play(2).await;
        rooms.push(table.room);
    }
    old.stop(Signal::KILL);
    for room in rooms {
        let (_, alert) = service.next().await;
        assert_eq!((&alert["room"], &alert["kind"]), (&json!(room), &json!("turn")));
    }
    assert_no_errors([&old, &new]);
}

#[tokio::test]
#[ignore = "needs an older binary: see docs/development.md"]
async fn release_2_leaves_a_migrated_database_to_the_newer_commands() {
    let database = Database::postgres().await;
    let old = older_node(&database, &[]);
    let mut table = Table::new(&old).await;
    drop(Server::start(&database));

    let mut delete = database.command(&["delete", &table.room, "--yes"]);
    for command in [&Server::command(&database.location), &delete] {
        fails(older_binary().args(command.get_args()), &["newer version"]);
    }
    succeeds(&mut delete);
    assert!(table.red.farewell().await.starts_with("room_not_found"));
}
