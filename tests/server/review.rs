//! Reviews, taking a game up again, and the same deal again.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

on_both_databases!(
    a_review_is_worked_out_once_and_kept_with_its_room,
    the_level_is_listed_and_hints_do_not_count
);

/// Asks until the review is whole.
async fn review(server: &Server, room: &str) -> Value {
    let mut so_far: Vec<Value> = Vec::new();
    loop {
        match server.get(&format!("/api/rooms/{room}/review?from={}", so_far.len())).await {
            (200, review) => {
                // The last turn's margin becomes that of the score sheet.
                so_far.pop();
                for (early, mut turn) in
                    so_far.iter().zip(review["turns"].as_array().unwrap().clone())
                {
                    // These relate one turn to others, and come with the whole.
                    let fields = turn.as_object_mut().unwrap();
                    fields.retain(|name, _| name != "repeats" && name != "open_for");
                    assert_eq!(*early, turn);
                }
                return review;
            }
            (202, progress) => {
                so_far.extend_from_slice(progress["so_far"].as_array().unwrap());
                assert_eq!(progress["done"], so_far.len());
                assert!(so_far.len() as u64 <= progress["total"].as_u64().unwrap(), "{progress}");
            }
            other => panic!("{other:?}"),
        }
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}

async fn record(server: &Server, room: &str) -> Value {
    let (status, record) = server.get(&format!("/api/rooms/{room}/record")).await;
    assert_eq!(status, 200, "{record}");
    record
}

fn resumption(room: &str, actions: usize) -> Value {
    json!({"name": "Aki", "opponent": "easy", "from": {"room": room, "actions": actions}})
}

/// Both ask for the same deal again, and sit down to it.
pub async fn play_again(server: &Server, table: &mut Table) -> Table {
    for player in [&mut table.red, &mut table.blue] {
        player.send(json!({"type": "rematch", "same_deal": true})).await;
    }
    table.red.until(|red| red.room["rematch"]["room"].is_string()).await;
    let room = table.red.room["rematch"]["room"].as_str().unwrap();
    let tickets = table.tickets.clone().map(|ticket| Ticket { room: room.to_owned(), ..ticket });
    Table::resume(server, server, tickets).await
}

async fn a_review_is_worked_out_once_and_kept_with_its_room(database: Database) {
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let path = format!("/api/rooms/{}/review", table.room);
    table.open().await;
    let customs = json!({"type": "place", "area": "customs", "boost": true});
    for action in [customs, json!({"type": "end_turn"})] {
        table.act(&action).await;
    }
    assert_eq!(refusal(server.get(&path).await), "409 game_not_over");
    table.blue_resigns().await;

    assert_eq!(refusal(server.get(&format!("{path}?from=x")).await), "400 bad_request");
    assert_eq!(server.get(&path).await, (202, json!({"done": 0, "total": 3})));
    let review = review(&server, &table.room).await;
    let turns = review["turns"].as_array().unwrap();
    let places: Vec<_> = turns.iter().map(|turn| json!([turn["seat"], turn["from"]])).collect();
    assert_eq!(json!(places), json!([["red", 0], ["blue", 2], ["red", 4]]));
    // A boost spent on an empty customs house is a mistake with any deal.
    let wasted = &turns[2];
    assert!(wasted["loss"].as_f64().unwrap() >= 1.0 && wasted["better"].is_array(), "{wasted}");
    assert!(wasted["alternative"]["reasons"][0]["type"].is_string(), "{wasted}");
    let total = |seat: &str| table.red.state["players"][seat]["score"]["total"].as_f64().unwrap();
    assert_eq!(wasted["expected"], total("red") - total("blue"));
    assert_eq!((&wasted["win_chance"], &wasted["luck"]), (&json!(1.0), &json!(0.0)));
    assert!(review["cut_short"].is_number());

    server.restart(&database);
    assert_eq!(server.get(&path).await, (200, review.clone()));
    database.execute("UPDATE reviews SET version = 1, body = '{}'").await;
    assert_eq!(self::review(&server, &table.room).await, review);
    database.execute("DELETE FROM rooms").await;
    assert_eq!(database.texts("SELECT room FROM reviews").await, [""; 0]);
}

/// Takes the first action on offer, until the turn can be ended.
async fn play_turn(person: &mut Client) {
    loop {
        person.until(|person| !person.legal().is_empty()).await;
        let end = person.legal().iter().find(|action| action["type"] == "end_turn").cloned();
        person.act(end.as_ref().unwrap_or(&person.legal()[0].clone())).await;
        person.expect("patch").await;
        if end.is_some() {
            return;
        }
    }
}

async fn the_level_is_listed_and_hints_do_not_count(database: Database) {
    let server = Server::start(&database);
    let wish = json!({"name": "Aki", "player": AKI, "opponent": "level-1", "first": "red"});
    let ticket = server.create(wish).await;
    let mut person = Client::sit(&server, &ticket).await;
    play_turn(&mut person).await;
    person.until(|person| !person.legal().is_empty()).await;
    person.send(json!({"type": "hint", "seq": person.seq})).await;
    person.expect("hint").await;
    for _ in 0..8 {
        play_turn(&mut person).await;
    }
    person.send(json!({"type": "resign"})).await;
    person.until(Client::is_over).await;
    let rivals = async || server.ok("/api/rivals", json!({"player": AKI})).await;
    let tally = json!({"name": "Computer", "computer": "level-1", "won": 0, "lost": 1, "drawn": 0});
    assert_eq!(rivals().await, json!({"rivals": [tally]}));
    assert_eq!(server.games(AKI).await[0].get("played_like"), None);

    let levels = review(&server, &ticket.room).await["played_like"].take();
    assert_eq!([&levels["red"]["turns"], &levels["blue"]], [&json!(8), &Value::Null], "{levels}");
    database.execute("UPDATE reviews SET body = 'a list does not read this'").await;
    assert_eq!(server.games(AKI).await[0]["played_like"], levels["red"]);
    assert_eq!(rivals().await["played_like"], json!([levels["red"]]));

    let win = r#"UPDATE seats SET listing = replace(listing, '"winner":"blue"', '"winner":"red"')"#;
    database.execute(win).await;
    assert_eq!(rivals().await["rivals"][0]["won_with_hints"], 1);
    database.execute("DELETE FROM hints").await;
    assert_eq!(rivals().await["rivals"][0].get("won_with_hints"), None);

    // A later game, as version 0.3 stores it, comes last even if the earlier has the latest entry.
    let mut later = Table::with_keys(&server, &server).await;
    later.blue_resigns().await;
    let stored = r#"{"red":{"low":7,"high":8,"turns":16},"blue":null}"#;
    database
        .execute(&format!("INSERT INTO played_like VALUES ('{}', '{stored}')", later.room))
        .await;
    database
        .execute(&format!("UPDATE seats SET changed_at = 0 WHERE room = '{}'", later.room))
        .await;
    let expected = json!([levels["red"], {"low": 7, "high": 8, "turns": 16}]);
    assert_eq!(rivals().await["played_like"], expected);
    assert_eq!(server.games(BEN).await[0].get("played_like"), None);

    // On PostgreSQL an open socket keeps a row in `presence`.
    drop(person);
    database.execute("DELETE FROM rooms").await;
    let is_gone = async || database.tables_with(&ticket.room).await.is_empty();
    eventually("no table has the room", is_gone).await;
}

#[tokio::test]
async fn a_finished_game_is_taken_up_again_with_its_unseen_cards_reshuffled() {
    let database = Database::sqlite();
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let mut actions = table.play(30).await;
    while table.red.legal().is_empty() {
        actions.extend(table.play(1).await);
    }
    let (wish, seen) = (resumption(&table.room, actions.len()), table.red.state.clone());
    assert_eq!(refusal(server.post("/api/rooms", wish.clone()).await), "409 game_not_over");
    let length = actions.len() + table.finish().await.len();

    let mut with_a_person = wish.clone();
    with_a_person["opponent"] = json!("human");
    for wish in [with_a_person, resumption(&table.room, length), resumption(&table.room, 1 << 40)] {
        assert_eq!(refusal(server.post("/api/rooms", wish).await), "400 bad_request");
    }

    let ticket = server.create(wish).await;
    server.restart(&database);
    let mut person = Client::sit(&server, &ticket).await;
    assert_eq!((&person.state, person.log.len()), (&seen, actions.len()));
    assert_eq!(person.room["resumed_at"], actions.len());
    assert!(database.log_of(&ticket.room).await[0].contains(r#""v":2"#));
    person.act(&person.legal()[0].clone()).await;
    person.send(json!({"type": "resign"})).await;
    person.until(Client::is_over).await;

    let (old, new) = (record(&server, &table.room).await, record(&server, &ticket.room).await);
    assert_eq!(new["actions"].as_array().unwrap()[..actions.len()], actions);
    assert_ne!(new["deal"]["orders"], old["deal"]["orders"]);
    let file = database.path("record.json");
    std::fs::write(&file, new.to_string()).unwrap();
    succeeds(binary().arg("replay").arg(file));
}

#[tokio::test]
async fn the_same_deal_needs_both_to_ask_for_it_and_both_are_told() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.blue_resigns().await;

    table.red.send(json!({"type": "rematch", "same_deal": true})).await;
    let offer = json!({"offers": ["red"], "room": null, "same_deal": true});
    table.blue.until(|blue| blue.room["rematch"] == offer).await;
    table.blue.send(json!({"type": "rematch"})).await;
    table.red.until(|red| red.room["rematch"] == json!({"offers": ["blue"], "room": null})).await;

    let mut again = play_again(&server, &mut table).await;
    assert_eq!([&again.red.room["same_deal"], &again.blue.room["same_deal"]], [true, true]);
    again.blue_resigns().await;
    let (old, new) = (record(&server, &table.room).await, record(&server, &again.room).await);
    assert_eq!(old["deal"], new["deal"]);
}

#[tokio::test]
async fn a_deal_cannot_be_studied_while_two_people_play_it_again() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let first = table.room.clone();
    table.blue_resigns().await;
    assert_eq!(review(&server, &first).await["turns"], json!([]));

    for _ in 0..10 {
        table = play_again(&server, &mut table).await;
        let asked = server.get(&format!("/api/rooms/{first}/review")).await;
        assert_eq!(refusal(asked), "409 deal_in_play");
        table.blue_resigns().await;
        assert_eq!(server.get(&format!("/api/rooms/{first}/review")).await.0, 200);
    }
    assert_eq!(table.red.refused(json!({"type": "rematch", "same_deal": true})).await, "log_full");

    let mut table = Table::new(&server).await;
    table.blue_resigns().await;
    let _live = play_again(&server, &mut table).await;
    let wish = resumption(&table.room, 0);
    assert_eq!(refusal(server.post("/api/rooms", wish).await), "409 deal_in_play");
}

#[tokio::test]
async fn nor_can_a_copy_of_it_that_was_made_beforehand() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.open().await;
    table.blue_resigns().await;
    let mut copy = table.room.clone();
    for _ in 0..2 {
        let ticket = server.create(resumption(&copy, 4)).await;
        let mut person = Client::sit(&server, &ticket).await;
        person.send(json!({"type": "resign"})).await;
        person.until(Client::is_over).await;
        copy = ticket.room;
    }

    let mut live = play_again(&server, &mut table).await;
    let (path, wish) = (format!("/api/rooms/{copy}/review"), resumption(&copy, 4));
    assert_eq!(refusal(server.get(&path).await), "409 deal_in_play");
    assert_eq!(refusal(server.post("/api/rooms", wish.clone()).await), "409 deal_in_play");
    live.blue_resigns().await;
    server.create(wish).await;
}

#[tokio::test]
async fn hints_stay_legal_whether_or_not_the_last_was_followed() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let ticket = server.create(json!({"name": "Aki", "opponent": "easy", "first": "red"})).await;
    let mut person = Client::sit(&server, &ticket).await;
    let hint = async |person: &mut Client| {
        person.send(json!({"type": "hint", "seq": person.seq})).await;
        person.expect("hint").await["action"].clone()
    };
    let first = hint(&mut person).await;
    person.act(&first).await;
    person.expect("patch").await;
    let second = hint(&mut person).await;
    assert!(person.legal().contains(&second), "{second}");

    // Whoever goes another way is advised anew.
    person.send(json!({"type": "undo", "seq": person.seq})).await;
    person.until(|person| person.legal().contains(&first)).await;
    let first = hint(&mut person).await;
    let other = person.legal().iter().find(|&it| *it != first).cloned().unwrap();
    person.act(&other).await;
    person.expect("patch").await;
    let next = hint(&mut person).await;
    assert!(person.legal().contains(&next), "{next}");
}
