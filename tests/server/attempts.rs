//! Trying a turn of a finished game again, and playing on from there.

use serde_json::{Value, json};

use crate::{review::play_again, support::*};

/// Red draws at the port in her first turn, which begins after four actions. Returns its actions,
/// and her state as she drew.
async fn visit_port(table: &mut Table) -> (Vec<Value>, Value) {
    table.open().await;
    let mut actions = vec![json!({"type": "place", "area": "port", "boost": true})];
    table.act(&actions[0]).await;
    let seen = table.red.state.clone();
    while let Some(action) = table.red.legal().last().cloned() {
        table.act(&action).await;
        actions.push(action);
    }
    (actions, seen)
}

async fn attempt(server: &Server, room: &str, from: usize, actions: &[Value]) -> (u16, Value) {
    let place = json!({"from": from, "actions": actions});
    server.post(&format!("/api/rooms/{room}/attempt"), place).await
}

#[tokio::test]
async fn a_turn_is_tried_again_with_its_cards_and_judged_and_nothing_is_stored() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let (room, (played, seen)) = (table.room.clone(), visit_port(&mut table).await);
    assert_eq!(refusal(attempt(&server, &room, 4, &[]).await), "409 game_not_over");
    table.blue_resigns().await;
    let log = database.log_of(&room).await;

    let (_, drawn) = attempt(&server, &room, 4, &played[..1]).await;
    assert_eq!(drawn["state"], seen);
    assert!(drawn["preview"].is_object() && drawn["judgement"].is_null(), "{drawn}");
    let (_, whole) = attempt(&server, &room, 4, &played).await;
    assert_eq!(whole["judgement"], json!({"grade": "no_better", "gain": 0.0}));
    assert_eq!(whole["log"].as_array().unwrap().len(), played.len());

    let too_long = [&played[..], &played[..1]].concat();
    let too_many = vec![json!({"type": "pass"}); 129];
    for (from, actions) in [(5, vec![]), (1 << 40, vec![]), (4, too_long), (4, too_many)] {
        assert_eq!(refusal(attempt(&server, &room, from, &actions).await), "400 bad_request");
    }
    assert_eq!(attempt(&server, &room, 4, &played[1..]).await.1["code"], "illegal_action");
    assert_eq!(database.log_of(&room).await, log);
    assert_eq!(database.texts("SELECT 'room' FROM rooms").await.len(), 1);

    let _live = play_again(&server, &mut table).await;
    assert_eq!(refusal(attempt(&server, &room, 4, &[]).await), "409 deal_in_play");
}

#[tokio::test]
async fn a_game_taken_up_with_a_turn_has_that_turns_cards_and_begins_with_its_actions() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let (played, seen) = visit_port(&mut table).await;
    table.blue_resigns().await;
    let take_up = async |turn: Option<&[Value]>| {
        let from = json!({"room": table.room, "actions": 4, "turn": turn});
        let ticket = server.create(json!({"name": "Aki", "opponent": "easy", "from": from})).await;
        Client::sit(&server, &ticket).await
    };
    let draw = async |turn| {
        let mut person = take_up(turn).await;
        person.act(&played[0]).await;
        person.until(|person| person.state["step"]["type"] == "port").await;
        person.state["drawn"].clone()
    };

    let (mut kept, mut reshuffled) = (Vec::new(), Vec::new());
    for _ in 0..4 {
        kept.push(draw(Some(&[])).await);
        reshuffled.push(draw(None).await);
    }
    assert_eq!(kept, vec![seen["drawn"].clone(); 4]);
    assert_ne!(reshuffled, kept);
    let person = take_up(Some(&played[..1])).await;
    assert_eq!((&person.state, &person.room["resumed_at"]), (&seen, &json!(5)));
}
