//! What earlier releases stored must open, whole. The fixtures are never regenerated.

use std::{collections::BTreeMap, fs, path::PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{computer::play_on, support::*};

on_both_databases!(
    the_rooms_of_format_1_are_as_they_were_and_play_to_their_end,
    a_database_of_format_1_is_listed_and_backed_up_without_being_migrated,
);

/// A room, and part of what its host was shown when the fixture was made.
#[derive(Deserialize)]
struct Room {
    tickets: Vec<Ticket>,
    snapshot: Value,
}

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures/format-1", name].iter().collect()
}

fn json_fixture<T: serde::de::DeserializeOwned>(name: &str) -> T {
    serde_json::from_slice(&fs::read(fixture(name)).unwrap()).unwrap()
}

/// Later releases may add keys, and change nothing else.
fn assert_still_has(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(keys) => {
            keys.iter().for_each(|(key, then)| {
                assert_still_has(&now[key], then, &format!("{path}/{key}"))
            });
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            items
                .iter()
                .enumerate()
                .for_each(|(index, then)| assert_still_has(&now[index], then, path));
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

/// The waiting room is dated 2200, or it would have expired.
async fn fill(database: &Database) {
    if database.is_postgres() {
        database.execute(&fs::read_to_string(fixture("postgres.sql")).unwrap()).await;
    } else {
        fs::write(&database.location, fs::read(fixture("sqlite.db")).unwrap()).unwrap();
    }
}

async fn a_database_of_format_1_is_listed_and_backed_up_without_being_migrated(database: Database) {
    fill(&database).await;
    let (games, copy) = (succeeds(&mut database.command(&["games"])), Database::sqlite());
    assert_eq!(
        games
            .lines()
            .skip(1)
            .filter(|line| line.contains("red: ") || line.contains("blue: "))
            .count(),
        7
    );
    let room = &games.lines().nth(1).unwrap()[..32];
    fails(&mut database.command(&["seat-link", room, "red"]), &["older version"]);
    succeeds(&mut database.command(&["backup", &copy.location]));
    assert_eq!(copy.contents().await, database.contents().await);
    assert_eq!(database.texts("SELECT description FROM _sqlx_migrations").await.len(), 1);
}

async fn the_rooms_of_format_1_are_as_they_were_and_play_to_their_end(database: Database) {
    fill(&database).await;
    let server = Server::start(&database);
    let rooms: BTreeMap<String, Room> = json_fixture("rooms.json");
    assert_eq!(rooms.len(), 7);

    for (name, Room { mut tickets, snapshot }) in rooms {
        let mut host = Client::sit(&server, &tickets[0]).await;
        assert_still_has(&host.heard[0], &snapshot, &name);
        let record = format!("/api/rooms/{}/record", tickets[0].room);
        match &*name {
            "finished" => assert_still_has(
                &server.get(&record).await.1,
                &json_fixture("record.json"),
                "record",
            ),
            "waiting" => tickets.push(server.join(&tickets[0].room, "Ben").await),
            "computer" => play_on(&mut host, Client::is_over).await,
            _ => {}
        }
        if let Ok(both) = tickets.try_into() {
            Table::resume(&server, &server, both).await.finish().await;
        }
        assert_eq!(server.get(&record).await.0, 200, "{name}");
    }
}

#[test]
fn the_record_of_format_1_replays_to_the_same_score() {
    let scores = succeeds(binary().args(["replay", "--json"]).arg(fixture("record.json")));
    let players = &json_fixture::<Value>("rooms.json")["finished"]["snapshot"]["state"]["players"];
    let then = json!({"red": players["red"]["score"], "blue": players["blue"]["score"]});
    assert_still_has(&scores.parse().unwrap(), &then, "scores");
}

#[tokio::test]
async fn the_card_set_of_format_1_reads_as_it_did() {
    let database = Database::sqlite();
    let server = Server::with(&database, &["--set", fixture("set.toml").to_str().unwrap()]);
    assert_still_has(
        &server.get("/api/set").await.1,
        &json_fixture::<Value>("record.json")["set"],
        "set",
    );
}
