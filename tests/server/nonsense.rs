//! Arbitrary bytes and arbitrary well-formed messages change nothing and break nothing.

use std::collections::BTreeSet;

use futures_util::SinkExt;
use proptest::{
    collection::vec, prelude::*, sample::select, strategy::ValueTree, test_runner::TestRunner,
};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

/// The same values on every run.
fn samples<T>(count: usize, strategy: impl Strategy<Value = T>) -> Vec<T> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        any::<String>().prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 12, 4, |inner| {
        let key = select(&["type", "seq", "action", "token", "name", "text", "x"][..]);
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Value::from),
            vec((key, inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

/// An action with every field that any action takes, each plausible or wild.
fn any_action(cards: Vec<Value>) -> impl Strategy<Value = Value> {
    let words = |words: &'static str| select(words.split(' ').collect::<Vec<_>>());
    let kind = words(
        "keep_order place use_agent trade take_technology place_station take_church_card \
         take_bonus build complete_order use_technology upgrade pass end_turn",
    );
    let number = prop_oneof![0..5_u64, 250..260_u64, any::<u32>().prop_map(u64::from)];
    let offer = vec(words("copper silk tea fish yen imports cleared boosts"), 0..4);
    let (area, building) = (words("bank port church customs"), words("shop trading_house"));
    (kind, select(cards), area, any::<bool>(), number, offer, building).prop_map(
        |(kind, card, area, boost, number, offer, building)| {
            json!({"type": kind, "card": card, "area": area, "boost": boost, "rate": number,
                   "slot": number, "offer": offer, "building": building})
        },
    )
}

/// Whether the action is a listed one, once its spare fields are ignored.
fn is_listed(action: &Value, legal: &[Value]) -> bool {
    let sorted = |value: &Value| {
        let mut items = value.as_array().cloned().unwrap_or_else(|| vec![value.clone()]);
        items.sort_by_key(Value::to_string);
        items
    };
    let mut fields = legal.iter().map(|listed| listed.as_object().unwrap().iter());
    fields.any(|mut fields| fields.all(|(key, value)| sorted(&action[key]) == sorted(value)))
}

async fn assert_unharmed(server: &Server, database: &Database, table: &mut Table) {
    table.reconnect(server).await;
    assert_eq!(database.log_of(&table.room).await.len() as u64, 2 + table.red.seq);
    assert!(!server.log().contains("ERROR"), "{}", server.log());
}

#[tokio::test]
async fn an_arbitrary_action_that_is_not_listed_is_refused_at_any_point_of_a_game() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let (_, set) = server.get("/api/set").await;
    let decks = ["orders", "technologies", "church_cards", "bonuses"].map(|deck| &set[deck]);
    let cards =
        decks.iter().flat_map(|deck| deck.as_array().unwrap()).map(|card| card["id"].clone());
    let mut actions = samples(4000, any_action(cards.collect())).into_iter();
    while !table.red.is_over() {
        let mover = table.mover();
        for action in actions.by_ref().take(25) {
            if !is_listed(&action, mover.legal()) {
                let message = json!({"type": "act", "seq": mover.seq, "action": action});
                assert_eq!(mover.refused(message).await, "illegal_action", "{action}");
            }
        }
        table.play(1).await;
    }
    assert_unharmed(&server, &database, &mut table).await;
}

#[tokio::test]
async fn arbitrary_frames_are_each_refused() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.open().await;
    let typed = (select(&["act", "undo", "hint", "hello"][..]), any_json(), any_json())
        .prop_map(|(kind, seq, action)| json!({"type": kind, "seq": seq, "action": action}));
    let frames = prop_oneof![
        vec(any::<u8>(), 0..200).prop_map(Message::binary),
        any::<String>().prop_map(Message::text),
        prop_oneof![any_json(), typed].prop_map(|json| Message::text(json.to_string())),
        Just(Message::text("[".repeat(8000))),
    ];
    for frame in samples(600, frames) {
        table.red.socket.send(frame).await.unwrap();
        table.red.expect("error").await;
    }
    assert_unharmed(&server, &database, &mut table).await;
}

#[tokio::test]
async fn an_arbitrary_join_takes_the_free_seat_under_its_name_or_leaves_it_free() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let name = prop_oneof![any_json(), "\\s?(?s:.){0,30}\\s?".prop_map(Value::from)];
    let bodies = prop_oneof![
        vec(any::<u8>(), 0..200),
        any_json().prop_map(|json| json.to_string().into_bytes()),
        name.prop_map(|name| json!({"name": name}).to_string().into_bytes()),
    ];
    let invite = async || server.create(json!({"name": "Aki"})).await.room;
    let (mut room, mut outcomes) = (invite().await, BTreeSet::new());
    for body in samples(400, bodies) {
        let sent: Value = serde_json::from_slice(&body).unwrap_or_default();
        let join = server.http.post(server.url(&format!("/api/rooms/{room}/join"))).body(body);
        let (status, reply) = answer(join).await;
        let (_, summary) = server.get(&format!("/api/rooms/{room}")).await;
        let (guest, entries) = (&summary["room"]["players"]["blue"], database.log_of(&room).await);
        if status == 200 {
            // Serde also reads a struct from a list of its fields.
            let name = sent.get("name").unwrap_or(&sent[0]).as_str().unwrap();
            assert_eq!((&guest["name"], entries.len()), (&json!(name.trim()), 2));
            outcomes.insert("seated".to_owned());
            room = invite().await;
        } else {
            assert_eq!((guest, entries.len()), (&Value::Null, 1), "{sent}");
            outcomes.insert(refusal((status, reply)));
        }
    }
    assert_eq!(Vec::from_iter(outcomes), ["400 bad_name", "400 bad_request", "seated"]);
    assert!(!server.log().contains("ERROR"), "{}", server.log());
}

#[tokio::test]
async fn arbitrary_bytes_under_the_framing_end_only_their_own_socket() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    for bytes in samples(100, vec(any::<u8>(), 1..300)) {
        let mut client = Client::sit(&server, &table.tickets[0]).await;
        client.socket.get_mut().write_all(&bytes).await.unwrap();
        let _ = client.socket.get_mut().shutdown().await;
        client.farewell().await;
    }
    table.play(4).await;
    assert_unharmed(&server, &database, &mut table).await;
}
