//! What keeps one visitor from spoiling the games of others. benches/load has the timings.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn a_crowd_that_comes_and_goes_at_once_closes_no_player() {
    let database = Database::sqlite();
    let server = Server::with(&database, &[]);
    let mut table = Table::new(&server).await;
    let crowd = join_all((0..100).map(|_| Client::watch(&server, &table.room))).await;
    table.red.until(|red| red.room["spectators"] == 100).await;
    drop(crowd);
    table.red.until(|red| red.room["spectators"] == 0).await;
    table.play(1).await;
    let reports = table.blue.heard.iter().filter(|message| message["type"] == "room");
    assert!(reports.count() < 100);
}

#[tokio::test]
async fn what_an_address_may_store_is_bounded_but_its_games_go_on() {
    let database = Database::sqlite();
    let server = Server::with(&database, &[]);
    let mut table = Table::new(&server).await;
    // What is sent is counted, though these are too long to be stored, which keeps the test quick.
    let (chat, mut sent) = (json!({"type": "chat", "text": "a".repeat(8000)}), 0);
    while table.red.refused(chat.clone()).await == "bad_chat" {
        sent += 1;
        // A new socket for each hundred, which is within a socket's own rate.
        if sent % 100 == 0 {
            table.reconnect(&server).await;
        }
    }
    let refusal_of_chat = table.red.heard.last().unwrap()["message"].as_str().unwrap();
    assert!(refusal_of_chat.contains("stored as much as it may"), "{refusal_of_chat}");
    assert!((15 << 20..17 << 20).contains(&(sent * 8000)), "{sent}");
    // What is left is less than that message, but may pay for a room or two.
    let mut answers = Vec::new();
    for _ in 0..6 {
        answers.push(server.post("/api/rooms", json!({"name": "Aki"})).await);
    }
    let refused = answers.into_iter().find(|(status, _)| *status != 201).unwrap();
    assert_eq!(refusal(refused), "429 rate_limited");
    table.play(5).await;
}

#[tokio::test]
async fn many_requests_at_once_from_one_address_are_all_answered() {
    let database = Database::sqlite();
    let server = Server::with(&database, &[]);
    let path = format!("/api/rooms/{}", Table::new(&server).await.room);
    let summaries = join_all((0..100).map(|_| server.get(&path))).await;
    assert!(summaries.iter().all(|(status, _)| *status == 200));
}
