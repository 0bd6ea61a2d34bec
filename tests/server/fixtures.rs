//! What earlier releases stored must open, whole. The fixtures are never regenerated.

use std::{collections::BTreeMap, fmt::Display, fs, path::PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{computer::play_on, review::play_again, support::*};

on_both_databases!(
    the_rooms_of_format_1_are_as_they_were_and_play_to_their_end,
    a_database_of_format_1_is_listed_and_backed_up_without_being_migrated,
    the_rooms_and_players_of_format_2_are_as_they_were,
    the_rematches_of_format_3_are_as_they_were,
    the_clocks_and_alerts_of_format_3_are_as_they_were,
    the_hints_levels_and_hidden_games_of_format_3_are_as_they_were,
    deleting_or_expiring_a_room_leaves_it_in_no_table;
    every_table_is_backed_up_and_copied_to_postgres,
);

/// The fixture with this version's schema, and a row in each of its tables.
const NEWEST: &str = "3-levels";

/// A room, and part of what its host was shown when the fixture was made.
#[derive(Deserialize)]
struct Room {
    tickets: Vec<Ticket>,
    snapshot: Value,
}

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures", name].iter().collect()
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

/// Format 1's waiting room and `3-levels`' clock check are dated 2200, so that neither comes due.
pub async fn fill(database: &Database, format: impl Display) {
    let read = |name| fs::read(fixture(&format!("format-{format}/{name}"))).unwrap();
    if database.is_postgres() {
        database.execute(str::from_utf8(&read("postgres.sql")).unwrap()).await;
    } else {
        fs::write(&database.location, read("sqlite.db")).unwrap();
    }
}

async fn a_database_of_format_1_is_listed_and_backed_up_without_being_migrated(database: Database) {
    fill(&database, 1).await;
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
    assert_eq!(copy.games().await, database.games().await);
    assert_eq!(database.texts("SELECT description FROM _sqlx_migrations").await.len(), 1);
}

async fn the_rooms_of_format_1_are_as_they_were_and_play_to_their_end(database: Database) {
    fill(&database, 1).await;
    let server = Server::start(&database);
    let rooms: BTreeMap<String, Room> = json_fixture("format-1/rooms.json");
    assert_eq!(rooms.len(), 7);

    for (name, Room { mut tickets, snapshot }) in rooms {
        let mut host = Client::sit(&server, &tickets[0]).await;
        assert_still_has(&host.heard[0], &snapshot, &name);
        let record = format!("/api/rooms/{}/record", tickets[0].room);
        match &*name {
            "finished" => assert_still_has(
                &server.get(&record).await.1,
                &json_fixture("format-1/record.json"),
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

async fn the_rooms_and_players_of_format_2_are_as_they_were(database: Database) {
    fill(&database, 2).await;
    // The backup that is made before an upgrade, when `seats` lacks a column.
    let backup = Database::sqlite();
    succeeds(&mut database.command(&["backup", &backup.location]));
    let seats = "SELECT room || seat || player FROM seats ORDER BY room, seat, player";
    assert_eq!(backup.texts(seats).await, database.texts(seats).await);

    let (server, players) =
        (Server::start(&database), json_fixture::<Value>("format-2/players.json"));
    assert_eq!(server.get("/api/push").await.1, players["push"]);
    for (key, games) in players["lists"].as_object().unwrap() {
        assert_still_has(&server.games(key).await.into(), games, key);
    }
    let revoked = server.post("/api/games", json!({"player": players["revoked"]})).await;
    assert_eq!(refusal(revoked), "403 key_revoked");
    assert_eq!(database.tables_with("push.invalid").await, ["subscriptions"]);
    drop(server);

    let server = Server::with(&database, &["--no-rate-limits", "--no-push"]);
    let rooms: BTreeMap<String, Room> = json_fixture("format-2/rooms.json");
    assert_eq!(rooms.len(), 6);
    let copy = rooms["computer"].tickets[0].room.clone();
    let original = [0, 1].map(|seat| rooms["reviewed"].tickets[seat].clone());
    for (name, Room { tickets, snapshot }) in rooms {
        let mut host = Client::sit(&server, &tickets[0]).await;
        assert_still_has(&host.heard[0], &snapshot, &name);
        match tickets.try_into() {
            Ok(both) => drop(Table::resume(&server, &server, both).await.finish().await),
            Err(_) => play_on(&mut host, Client::is_over).await,
        }
    }
    // The game that was taken up from another still knows which.
    let _live = play_again(&server, &mut Table::resume(&server, &server, original).await).await;
    assert_eq!(refusal(server.get(&format!("/api/rooms/{copy}/review")).await), "409 deal_in_play");
}

async fn the_rematches_of_format_3_are_as_they_were(database: Database) {
    fill(&database, 3).await;
    let server = Server::start(&database);
    let rooms: BTreeMap<String, Room> = json_fixture("format-3/rooms.json");
    assert_eq!(rooms.len(), 3);
    for (name, Room { tickets, snapshot }) in &rooms {
        assert_still_has(&Client::sit(&server, &tickets[0]).await.heard[0], snapshot, name);
    }

    let Room { tickets, snapshot } = &rooms["offered"];
    let set = &snapshot["room"]["rematch"]["set"];
    let mut blue = Client::sit(&server, &tickets[1]).await;
    blue.send(json!({"type": "rematch", "set": set})).await;
    blue.until(|client| client.room["rematch"]["room"].is_string()).await;
    let room = blue.room["rematch"]["room"].as_str().unwrap();
    assert_eq!(&server.get(&format!("/api/rooms/{room}")).await.1["set"], set);
}

async fn the_clocks_and_alerts_of_format_3_are_as_they_were(database: Database) {
    fill(&database, "3-clocks").await;
    let server = Server::with(&database, &["--no-push"]);
    let rooms: BTreeMap<String, Room> = json_fixture("format-3-clocks/rooms.json");
    assert_eq!(rooms.len(), 3);
    for (name, Room { tickets, snapshot }) in &rooms {
        assert_still_has(&Client::sit(&server, &tickets[0]).await.heard[0], snapshot, name);
    }
    // Its clocks are long overdue, which makes alerts of other kinds.
    assert_eq!(database.texts("SELECT seat FROM seat_alerts WHERE kind = 'chat'").await, ["red"]);
}

async fn the_hints_levels_and_hidden_games_of_format_3_are_as_they_were(database: Database) {
    fill(&database, "3-levels").await;
    let server = Server::with(&database, &["--no-push"]);
    let player: Value = json_fixture("format-3-levels/player.json");
    assert_still_has(&server.games(AKI).await.into(), &player["games"], "games");
    let rivals = server.ok("/api/rivals", json!({"player": AKI})).await;
    assert_still_has(&rivals, &player["rivals"], "rivals");

    let rooms: BTreeMap<String, Room> = json_fixture("format-3-levels/rooms.json");
    assert_eq!(rooms.len(), 3);
    for (name, Room { tickets, snapshot }) in &rooms {
        let mut host = Client::sit(&server, &tickets[0]).await;
        assert_still_has(&host.heard[0], snapshot, name);
        host.look().await;
    }
    // A chat message had brought it off its shelf, and has now been read.
    let is_hidden = async || {
        let shelf = server.ok("/api/games", json!({"player": AKI, "shelf": "hidden"})).await;
        shelf["games"][0]["room"] == rooms["hidden"].tickets[0].room
    };
    eventually("it is hidden again", is_hidden).await;
}

/// So a new migration needs a new fixture, and the tests below then cover its tables.
#[tokio::test]
async fn the_newest_fixture_has_every_migration_and_a_row_in_every_table() {
    let database = Database::sqlite();
    fill(&database, NEWEST).await;
    assert!(succeeds(&mut database.command(&["check-upgrade"])).contains("will not migrate"));
    // Only version 0.2 writes to `alerts`.
    let tables = "SELECT name FROM sqlite_schema
                  WHERE type IN ('table', 'view') AND name <> 'alerts' ORDER BY 1";
    assert_eq!(database.tables_with("").await, database.texts(tables).await);
}

async fn every_table_is_backed_up_and_copied_to_postgres(database: Database) {
    let (file, backup) = (Database::sqlite(), Database::sqlite());
    fill(&file, NEWEST).await;
    succeeds(binary().args(["copy-to-postgres", &file.location, &database.location]));
    succeeds(&mut database.command(&["backup", &backup.location]));
    for copy in [&database, &backup] {
        assert_eq!(copy.contents().await, file.contents().await);
    }
}

async fn deleting_or_expiring_a_room_leaves_it_in_no_table(database: Database) {
    fill(&database, NEWEST).await;
    let rooms = database.texts("SELECT id FROM rooms ORDER BY created_at").await;
    succeeds(&mut database.command(&["delete", &rooms[0], "--yes"]));

    let log = if database.is_postgres() { "entries" } else { "log" };
    database.execute(&format!("UPDATE rooms SET created_at = 0; UPDATE {log} SET at = 0")).await;
    let server = Server::with(&database, &["--no-push", "--retention-days", "1"]);
    server.logged("deleted expired rooms").await;
    for room in rooms {
        assert_eq!(database.tables_with(&room).await, [""; 0]);
    }
}

#[test]
fn the_record_of_format_1_replays_to_the_same_score() {
    let scores = succeeds(binary().args(["replay", "--json"]).arg(fixture("format-1/record.json")));
    let players =
        &json_fixture::<Value>("format-1/rooms.json")["finished"]["snapshot"]["state"]["players"];
    let then = json!({"red": players["red"]["score"], "blue": players["blue"]["score"]});
    assert_still_has(&scores.parse().unwrap(), &then, "scores");
}

#[tokio::test]
async fn the_card_set_of_format_1_reads_as_it_did() {
    let database = Database::sqlite();
    let server =
        Server::with(&database, &["--set", fixture("format-1/set.toml").to_str().unwrap()]);
    assert_still_has(
        &server.get("/api/set").await.1,
        &json_fixture::<Value>("format-1/record.json")["set"],
        "set",
    );
}

#[test]
fn the_record_of_format_2_replays_to_the_same_score() {
    let record = fixture("format-2/record.json");
    let scores = succeeds(binary().args(["replay", "--json"]).arg(record));
    assert_still_has(&scores.parse().unwrap(), &json_fixture("format-2/scores.json"), "scores");
}

/// Release 1 would read an option as a plain use, and must be told that it cannot read the entry.
#[tokio::test]
async fn a_game_of_format_2_is_served_and_stored_as_such() {
    let database = Database::sqlite();
    let mut set = json_fixture::<Value>("format-2/record.json")["set"].take();
    let as_it_was =
        Server::with(&database, &["--set", fixture("format-2/set.toml").to_str().unwrap()]);
    assert_eq!(as_it_was.get("/api/set").await.1, set);
    drop(as_it_was);

    // Whatever the deal, the first technology has options.
    for card in set["technologies"].as_array_mut().unwrap() {
        let effect = json!({"kind": "exchange", "options": [{"points": 1}, {"points": 5}]});
        *card = json!({"id": card["id"], "industry": 0, "effect": effect});
    }
    let file = database.path("set.json");
    fs::write(&file, set.to_string()).unwrap();
    let mut server = Server::with(&database, &["--set", file.to_str().unwrap()]);
    let mut table = Table::new(&server).await;
    table.open().await;
    table.act(&json!({"type": "place", "area": "laboratory", "boost": false})).await;
    let take = table.red.legal().iter().find(|it| it["type"] == "take_technology").unwrap().clone();
    table.act(&take).await;
    table.act(&json!({"type": "use_technology", "card": take["card"], "option": 1})).await;
    assert_eq!(table.red.state["players"]["red"]["score"]["technologies"], 5);

    let log = database.log_of(&table.room).await;
    let log: Vec<Value> = log.iter().map(|body| body.parse().unwrap()).collect();
    let versions: Vec<_> = log.iter().rev().take(2).map(|entry| &entry["v"]).collect();
    assert!(log[0]["rules"] == 2 && versions == [2, 1], "{log:?}");
    server.restart(&database);
    table.reconnect(&server).await;
}
