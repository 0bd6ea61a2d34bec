//! A rematch with another card set.

use serde_json::{Value, json};

use crate::support::*;

on_both_databases!(
    an_offer_of_other_cards_outlives_a_restart_and_only_naming_them_accepts,
    an_offer_renews_an_upload_and_cannot_be_accepted_once_that_has_expired;
    of_two_crossed_offers_on_two_nodes_neither_accepts_the_other,
);

/// Uploads the standard set under this name.
async fn upload(server: &Server, name: &str) -> Value {
    let mut set = server.get("/api/sets/standard").await.1;
    set["name"] = json!({"en": name});
    server.post("/api/sets", set).await.1["set"].take()
}

async fn finished(reds: &Server, blues: &Server) -> Table {
    let mut table = Table::with_keys(reds, blues).await;
    table.blue_resigns().await;
    table
}

fn rematch(set: &Value) -> Value {
    json!({"type": "rematch", "set": set})
}

async fn both_see(table: &mut Table, rematch: Value) {
    table.red.until(|client| client.room["rematch"] == rematch).await;
    table.blue.until(|client| client.room["rematch"] == rematch).await;
}

/// The rematch's room, once it is agreed.
async fn agreed(client: &mut Client) -> String {
    client.until(|client| client.room["rematch"]["room"].is_string()).await;
    client.room["rematch"]["room"].as_str().unwrap().to_owned()
}

async fn set_id(server: &Server, room: &str) -> Value {
    server.get(&format!("/api/rooms/{room}")).await.1["set"].take()
}

async fn an_offer_of_other_cards_outlives_a_restart_and_only_naming_them_accepts(
    database: Database,
) {
    let mut server = Server::start(&database);
    let (first, second) = (upload(&server, "First").await, upload(&server, "Second").await);
    let mut table = finished(&server, &server).await;
    let offer = |seat, set| json!({"offers": [seat], "room": null, "set": set});

    table.red.send(rematch(&first)).await;
    both_see(&mut table, offer("red", &first)).await;
    // What a program that knows nothing of `set` sends to accept.
    table.blue.send(json!({"type": "rematch"})).await;
    both_see(&mut table, json!({"offers": ["blue"], "room": null})).await;
    table.red.send(rematch(&first)).await;
    both_see(&mut table, offer("red", &first)).await;
    table.red.send(json!({"type": "cancel_rematch"})).await;
    both_see(&mut table, json!({"offers": [], "room": null, "cancelled_by": "red"})).await;
    table.blue.send(rematch(&first)).await;
    both_see(&mut table, offer("blue", &first)).await;
    table.red.send(rematch(&second)).await;
    both_see(&mut table, offer("red", &second)).await;

    server.restart(&database);
    table.reconnect(&server).await;
    assert_eq!(table.blue.room["rematch"], offer("red", &second));
    assert_eq!(server.games(BEN).await[0]["rematch"], offer("red", &second));
    table.blue.send(rematch(&second)).await;
    let room = agreed(&mut table.red).await;
    assert_eq!(set_id(&server, &room).await, second);
    assert_eq!(database.texts("SELECT room FROM room_sets").await, [room]);

    let log = database.log_of(&table.room).await;
    let versions = log.iter().map(|body| body.parse::<Value>().unwrap()["v"].take());
    assert_eq!(versions.collect::<Vec<_>>(), [1, 1, 1, 3, 1, 3, 2, 3, 3, 3]);
}

async fn an_offer_renews_an_upload_and_cannot_be_accepted_once_that_has_expired(
    database: Database,
) {
    let mut server = Server::start(&database);
    let (offered, unused) = (upload(&server, "Offered").await, upload(&server, "Unused").await);
    let mut table = finished(&server, &server).await;
    let age = format!("UPDATE uploads SET used_at = used_at - {}", 60 * 86_400_000_i64);
    database.execute(&age).await;
    table.red.send(rematch(&offered)).await;
    both_see(&mut table, json!({"offers": ["red"], "room": null, "set": offered})).await;

    for expired in [&unused, &offered] {
        database.execute(&age).await;
        server.restart(&database);
        assert!(server.logged("deleted expired card sets").await.contains("deleted=1"));
        table.reconnect(&server).await;
        assert_eq!(table.blue.refused(rematch(expired)).await, "set_not_found");
    }
    table.blue.send(json!({"type": "cancel_rematch"})).await;
    both_see(&mut table, json!({"offers": [], "room": null, "cancelled_by": "blue"})).await;
}

async fn of_two_crossed_offers_on_two_nodes_neither_accepts_the_other(database: Database) {
    let (one, two) = (Server::start(&database), Server::start(&database));
    let (reds, blues) = (upload(&one, "Red's").await, upload(&two, "Blue's").await);
    let mut table = finished(&one, &two).await;
    tokio::join!(table.red.send(rematch(&reds)), table.blue.send(rematch(&blues)));
    eventually("both are stored", async || database.log_of(&table.room).await.len() == 5).await;

    table.reconnect(&one).await;
    let standing = table.red.room["rematch"].clone();
    let (seat, set) = if standing["set"] == reds { ("red", reds) } else { ("blue", blues) };
    assert_eq!(standing, json!({"offers": [seat], "room": null, "set": set}));
    // Each on the node that has not seen the other's upload.
    let mut table = Table::resume(&one, &two, table.tickets.clone()).await;
    let rival = if seat == "red" { &mut table.blue } else { &mut table.red };
    rival.send(rematch(&set)).await;
    assert_eq!(set_id(&two, &agreed(rival).await).await, set);
}

#[tokio::test]
async fn the_rooms_own_set_is_no_other_and_a_wrong_one_is_refused() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    assert_eq!(table.red.refused(rematch(&json!("meiji"))).await, "game_not_over");
    table.blue_resigns().await;
    for set in ["", "showa", "\0", &"0".repeat(64)] {
        assert_eq!(table.red.refused(rematch(&json!(set))).await, "set_not_found");
    }
    let both = json!({"type": "rematch", "set": "meiji", "same_deal": true});
    assert_eq!(table.red.refused(both).await, "bad_message");
    let mut spectator = Client::watch(&server, &table.room).await;
    assert_eq!(spectator.refused(rematch(&json!("meiji"))).await, "not_a_player");

    table.red.send(rematch(&json!("standard"))).await;
    both_see(&mut table, json!({"offers": ["red"], "room": null})).await;
    table.blue.send(json!({"type": "rematch"})).await;
    agreed(&mut table.blue).await;
}

#[tokio::test]
async fn the_computer_accepts_other_cards_at_once() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let ticket = server.create(json!({"name": "Aki", "opponent": "easy", "first": "red"})).await;
    let mut red = Client::sit(&server, &ticket).await;
    red.send(json!({"type": "resign"})).await;
    red.send(rematch(&json!("meiji"))).await;
    let room = agreed(&mut red).await;
    let set = server.get(&format!("/api/rooms/{room}/set")).await;
    assert_eq!(set, server.get("/api/sets/meiji").await);
    assert_eq!(red.room["rematch"]["set"], set_id(&server, &room).await);
}
