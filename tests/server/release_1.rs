//! Release 1's real binary beside this one, as in a rolling upgrade. `.ci/beside-release-1` runs it.

use std::process::Command;

use serde_json::json;

use crate::support::*;

/// It must be running before the database is migrated: it does not start on a newer one.
fn release_1(database: &Database) -> Server {
    let mut command = Command::new(std::env::var("RELEASE_1").expect("run .ci/beside-release-1"));
    Server::spawn(
        command.args(Server::command(&database.location).get_args()).arg("--no-rate-limits"),
    )
}

#[tokio::test]
#[ignore = "needs release 1's binary: see docs/development.md"]
async fn an_ordinary_game_is_played_across_both_and_no_room_is_called_damaged() {
    let database = Database::postgres().await;
    let old = release_1(&database);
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
    for log in [old.log(), new.log()] {
        assert!(!log.contains("damaged") && !log.contains("ERROR"), "{log}");
    }
}
