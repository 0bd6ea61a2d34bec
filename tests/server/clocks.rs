//! Clocks on the wire. src/room/tests.rs has their arithmetic.

use rustix::process::Signal;
use serde_json::json;

use crate::support::*;

on_both_databases!(time_passes_while_the_server_is_down_and_the_rival_may_claim_it);

const DAYS_3: i64 = 259_200;

async fn time_passes_while_the_server_is_down_and_the_rival_may_claim_it(database: Database) {
    let mut server = Server::start(&database);
    for clock in [
        json!({"seconds": 4}),
        json!({"seconds": 2_592_001}),
        json!({"seconds": 9, "increment": -1}),
    ] {
        let answer = server.post("/api/rooms", json!({"name": "Aki", "clock": clock})).await;
        assert_eq!(refusal(answer), "400 bad_clock");
    }
    let clock = json!({"seconds": DAYS_3, "increment": DAYS_3});
    let red = server.create(json!({"name": "Aki", "first": "red", "clock": clock})).await;
    let path = format!("/api/rooms/{}", red.room);
    let invitation = server.get(&path).await.1;
    assert_eq!(invitation["room"]["clock"]["seconds"], DAYS_3);
    assert!(invitation["room"]["clock"]["running"].is_null());

    let blue = server.join(&red.room, "Ben").await;
    let mut table = Table::resume(&server, &server, [red, blue]).await;
    table.play(2).await;
    assert_eq!(table.red.heard.last().unwrap()["clock"]["running"], "blue");
    assert_eq!(table.red.refused(json!({"type": "claim_time"})).await, "time_left");

    server.stop(Signal::KILL);
    for number in 0..4 {
        let earlier = format!("UPDATE entries SET at = at - {}", DAYS_3 * 1000);
        database.tamper(&table.room, number, &earlier).await;
    }
    server = Server::start(&database);
    table.reconnect(&server).await;
    assert_eq!(table.red.room["clock"]["left"], json!({"red": DAYS_3 * 1000, "blue": 0}));
    table.red.send(json!({"type": "claim_time"})).await;
    table.both_patched().await;
    assert_eq!(table.blue.state["result"], json!({"winner": "red", "reason": "time"}));

    let file = database.path("record.json");
    std::fs::write(&file, server.get(&format!("{path}/record")).await.1.to_string()).unwrap();
    assert!(succeeds(binary().arg("replay").arg(file)).contains("time"));
}
