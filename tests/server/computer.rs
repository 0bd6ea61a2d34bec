//! Games against the computer.

use serde_json::{Value, json};

use crate::support::*;

on_both_databases!(
    the_computer_plays_a_whole_game_across_restarts_and_accepts_a_rematch,
    a_hint_is_a_legal_move_and_changes_nothing,
    every_level_is_seated_and_only_new_names_raise_the_logs_version,
);

/// Takes the first legal action whenever it is the person's move, until `is_enough`.
pub async fn play_on(person: &mut Client, is_enough: impl Fn(&Client) -> bool) {
    loop {
        person.until(|person| is_enough(person) || !person.legal().is_empty()).await;
        if is_enough(person) {
            return;
        }
        person.act(&person.legal()[0].clone()).await;
        person.expect("patch").await;
    }
}

async fn the_computer_plays_a_whole_game_across_restarts_and_accepts_a_rematch(database: Database) {
    let mut server = Server::start(&database);
    let ticket = server.create(json!({"name": "Aki", "opponent": "easy", "first": "blue"})).await;
    let join =
        server.post(&format!("/api/rooms/{}/join", ticket.room), json!({"name": "Ben"})).await;
    assert_eq!(refusal(join), "409 room_full");

    let mut person = Client::sit(&server, &ticket).await;
    assert_eq!(person.room["players"]["blue"]["computer"], "easy");
    for round in 1..=4 {
        play_on(&mut person, |me| me.state["round"] == round && me.state["active"] == "blue").await;
        server.restart(&database);
        person = Client::sit(&server, &ticket).await;
    }
    play_on(&mut person, Client::is_over).await;
    assert_eq!(person.state["result"]["reason"], "score");

    person.send(json!({"type": "rematch"})).await;
    person.until(|person| person.room["rematch"]["room"].is_string()).await;
    let room = person.room["rematch"]["room"].as_str().unwrap().to_owned();
    let again = Client::sit(&server, &Ticket { room, ..ticket }).await;
    assert_eq!(again.state["active"], "red");
    assert_eq!(again.room["players"]["blue"]["computer"], "easy");
}

async fn a_hint_is_a_legal_move_and_changes_nothing(database: Database) {
    let server = Server::start(&database);
    for level in ["normal", "hard"] {
        let ticket = server.create(json!({"name": "Aki", "opponent": level, "first": "red"})).await;
        let mut person = Client::sit(&server, &ticket).await;
        play_on(&mut person, |me| me.state["turn"] == 3).await;
        let seq = person.seq;
        assert_eq!(person.refused(json!({"type": "hint", "seq": seq - 1})).await, "stale");
        person.send(json!({"type": "hint", "seq": seq})).await;
        let hint = person.expect("hint").await;
        assert_eq!(hint["seq"], seq);
        assert!(person.legal().contains(&hint["action"]), "{hint}");
        person.assert_same_as(&Client::sit(&server, &ticket).await);
    }
}

async fn every_level_is_seated_and_only_new_names_raise_the_logs_version(database: Database) {
    let server = Server::start(&database);
    let names = "level-1 easy level-3 level-4 level-5 normal level-7 hard level-9 level-10";
    for (number, name) in (1..).zip(names.split(' ')) {
        let wish = json!({"name": "Aki", "opponent": format!("level-{number}"), "first": "red"});
        let ticket = server.create(wish).await;
        let mut person = Client::sit(&server, &ticket).await;
        assert_eq!(person.room["players"]["blue"]["computer"], name);
        play_on(&mut person, |me| me.state["turn"] == 3).await;
        let joined: Value = serde_json::from_str(&database.log_of(&ticket.room).await[1]).unwrap();
        assert_eq!(joined["player"]["level"], name);
        assert_eq!(joined["v"], if name.starts_with("level-") { 2 } else { 1 });
    }
    for opponent in ["level-0", "level-11"] {
        let answer = server.post("/api/rooms", json!({"name": "Aki", "opponent": opponent})).await;
        assert!(answer.1["message"].as_str().unwrap().contains("`level-1` to `level-10`"));
        assert_eq!(refusal(answer), "400 bad_request");
    }
}
