//! Uploading card sets, and a set for each room.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::*;

const PLAIN: &str = include_str!("../fixtures/sets/plain.toml");
const MEIJI: &str = include_str!("../../sets/meiji.toml");

on_both_databases!(
    a_room_and_its_rematch_are_played_with_an_upload,
    an_upload_expires_once_no_room_has_it,
    uploads_stop_when_their_room_is_full,
);

async fn send(server: &Server, path: &str, file: impl Into<reqwest::Body>) -> (u16, Value) {
    answer(server.http.post(server.url(path)).body(file)).await
}

async fn upload(server: &Server, set: &Value) -> String {
    let (status, body) = send(server, "/api/sets", set.to_string()).await;
    assert_eq!(status, 201, "{body}");
    body["set"].as_str().unwrap().to_owned()
}

/// The second built-in set under another name.
async fn named(server: &Server, name: &str) -> Value {
    let mut set = server.get("/api/sets/meiji").await.1;
    set["name"] = json!({"en": name});
    set
}

/// Every deck full, and every text as long as it may be, in characters of four bytes.
async fn largest(server: &Server, name: &str) -> Value {
    let mut set = named(server, name).await;
    let text = |length| json!({"en": "𠮷".repeat(length), "ja": "𠮟".repeat(length)});
    for (deck, count) in
        [("orders", 128), ("technologies", 128), ("church_cards", 9), ("bonuses", 128)]
    {
        let copy = |number| {
            let mut card = set[deck][0].clone();
            card["id"] = json!(format!("{deck}-{number:048}"));
            card["text"] = text(200);
            if deck == "technologies" {
                let effect = json!({"kind": "points", "points": 1});
                card = json!({"id": card["id"], "name": text(64), "text": text(200), "industry": 1, "effect": effect});
            }
            card
        };
        set[deck] = (0..count).map(copy).collect();
    }
    set
}

async fn set_of(server: &Server, room: &str) -> Value {
    server.get(&format!("/api/rooms/{room}/set")).await.1
}

async fn offer(server: &Server) -> Vec<String> {
    let sets = server.get("/api/sets").await.1["sets"].as_array().unwrap().clone();
    sets.iter().map(|offered| offered["set"].as_str().unwrap().to_owned()).collect()
}

/// Plays a game with `set` to its resignation, and returns the room and that of its rematch.
async fn game_and_rematch(server: &Server, set: &str) -> [String; 2] {
    let red = server.create(json!({"name": "Aki", "set": set})).await;
    let blue = server.join(&red.room, "Ben").await;
    let mut table = Table::resume(server, server, [red, blue]).await;
    table.play(20).await;
    table.blue_resigns().await;
    table.red.send(json!({"type": "rematch"})).await;
    table.blue.send(json!({"type": "rematch"})).await;
    let path = format!("/api/rooms/{}", table.room);
    let rematch = async || server.get(&path).await.1["room"]["rematch"]["room"].clone();
    eventually("there is a rematch", async || rematch().await.is_string()).await;
    [table.room.clone(), rematch().await.as_str().unwrap().to_owned()]
}

async fn a_room_and_its_rematch_are_played_with_an_upload(database: Database) {
    let mut server = Server::start(&database);
    let mine = named(&server, "Mine").await;
    let rooms = game_and_rematch(&server, &upload(&server, &mine).await).await;
    let other = server.create(json!({"name": "Chie"})).await.room;

    server.restart(&database);
    for room in &rooms {
        assert_eq!(set_of(&server, room).await, mine);
    }
    assert_eq!(server.get(&format!("/api/rooms/{}/record", rooms[0])).await.1["set"], mine);
    assert_eq!(set_of(&server, &other).await, server.get("/api/sets/standard").await.1);

    let copy = Database::sqlite();
    succeeds(binary().args(["backup", "--database", &database.location, &copy.location]));
    let sql =
        "SELECT room || id || used_at FROM room_sets JOIN uploads ON id = card_set ORDER BY room";
    assert_eq!(copy.texts(sql).await.len(), 2);
    assert_eq!(copy.texts(sql).await, database.texts(sql).await);
}

async fn an_upload_expires_once_no_room_has_it(database: Database) {
    let mut server = Server::start(&database);
    let mut ids = Vec::new();
    for name in ["Unused", "In a rematch", "Sent again", "Chosen again", "The host's"] {
        ids.push(upload(&server, &named(&server, name).await).await);
    }
    let [first, _] = game_and_rematch(&server, &ids[1]).await;
    let age = async |days: i64| {
        let millis = days * 24 * 60 * 60 * 1000;
        let sql = format!("UPDATE uploads SET used_at = used_at - {millis}");
        database.execute(&sql).await;
    };
    age(2).await;
    let again = named(&server, "Sent again").await.to_string();
    assert_eq!(send(&server, "/api/sets", again).await.0, 200);
    let chosen = server.create(json!({"name": "Aki", "set": ids[3]})).await.room;
    database.execute(&format!("DELETE FROM rooms WHERE id IN ('{first}', '{chosen}')")).await;
    age(89).await;

    let file = database.path("own.json");
    std::fs::write(&file, named(&server, "The host's").await.to_string()).unwrap();
    server.stop(Signal::TERM);
    server = Server::with(&database, &["--set", file.to_str().unwrap()]);
    assert!(server.logged("deleted expired card sets").await.contains("deleted=1"));
    for id in &ids[1..] {
        assert_eq!(server.get(&format!("/api/sets/{id}")).await.0, 200);
    }
    assert_eq!(refusal(server.get(&format!("/api/sets/{}", ids[0])).await), "404 set_not_found");
}

async fn uploads_stop_when_their_room_is_full(database: Database) {
    let server = Server::with(&database, &["--max-upload-mib", "1"]);
    let first = largest(&server, "First").await;
    let id = upload(&server, &first).await;
    assert_eq!(server.get(&format!("/api/sets/{id}")).await.1, first);

    let second = largest(&server, "Second").await.to_string();
    assert_eq!(refusal(send(&server, "/api/sets", second).await), "507 too_many_sets");
    assert_eq!(send(&server, "/api/sets", first.to_string()).await, (200, json!({"set": id})));
    upload(&server, &named(&server, "Small").await).await;
}

#[tokio::test]
async fn a_set_has_one_id_however_its_file_is_saved() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let toml = MEIJI.replacen("power = 1,", "power = 2,", 1);
    let (status, first) = send(&server, "/api/sets", toml.clone()).await;
    assert_eq!(status, 201, "{first}");

    let served = server.get(&format!("/api/sets/{}", first["set"].as_str().unwrap())).await.1;
    let converted = send(&server, "/api/sets/convert", served.to_string()).await.1;
    let windows = format!("\u{FEFF}{}", toml.replace('\n', "\r\n"));
    let files: [Vec<u8>; 4] = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        served.to_string().into(),
        converted["toml"].as_str().unwrap().into(),
        send(&server, "/api/sets/convert", toml).await.1["content"].to_string().into(),
    ];
    for file in files {
        assert_eq!(send(&server, "/api/sets", file).await, (200, first.clone()));
    }
}

#[tokio::test]
async fn mistakes_and_warnings_come_with_a_code_a_path_and_a_line() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let file = PLAIN.replacen("format = 1", "format = 1\nnmae = \"Mine\"", 1);
    let line = file.lines().position(|line| line.starts_with("nmae")).unwrap() + 1;
    let (status, refused) = send(&server, "/api/sets", file.clone()).await;
    assert_eq!(refusal((status, refused.clone())), "422 bad_set");
    let [mistake] = &refused["mistakes"].as_array().unwrap()[..] else { panic!("{refused}") };
    assert_eq!(
        [&mistake["code"], &mistake["path"], &mistake["line"]],
        [&json!("unknown_key"), &json!("nmae"), &json!(line)]
    );

    let mistakes = &refused["mistakes"];
    let warning = |line: usize| {
        json!({
            "code": "keeps_more_than_drawn", "power": 1, "path": "areas.port.keep", "line": line,
            "message": "area port: `keep` is more than `draw` at power 1",
        })
    };
    assert_eq!(
        send(&server, "/api/sets/check", file.clone()).await,
        (200, json!({"mistakes": mistakes, "warnings": [warning(82)]}))
    );
    let converted = send(&server, "/api/sets/convert", file).await.1;
    assert_eq!((&converted["mistakes"], &converted["toml"]), (mistakes, &Value::Null));
    assert_eq!(converted["content"]["nmae"], "Mine");
    assert_eq!(
        send(&server, "/api/sets/check", PLAIN).await.1,
        json!({"mistakes": [], "warnings": [warning(81)]})
    );
    assert!(database.texts("SELECT id FROM uploads").await.is_empty());
}

/// The server runs under its cap on memory, which a careless parser would pass.
#[tokio::test]
async fn a_file_that_is_no_set_is_refused_whatever_it_holds() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let filled = |start: &str, part: &str, end: &str| {
        [start, &part.repeat(((1 << 20) - 32) / part.len()), end].concat().into_bytes()
    };
    let files = [
        Vec::new(),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(),
        filled("format = 2\norders = [", "1,", "]"),
        filled("{\"format\": 2, \"orders\": [", "{},", "{}]}"),
        filled("orders = [", "{a=1},", "]"),
        // Just within the bounds on what a file may hold.
        format!("orders = [{}{}]", "{a=1},".repeat(19_000), "1,".repeat(60_000)).into(),
        filled("a = ", "[", ""),
        filled("", "a.", "a = 1"),
        filled("", "a ", ""),
        filled("", "=\n", ""),
    ];
    for file in files {
        assert_eq!(refusal(send(&server, "/api/sets", file.clone()).await), "422 bad_set");
        assert_eq!(send(&server, "/api/sets/convert", file).await.1["toml"], Value::Null);
    }
    let too_large = " ".repeat((1 << 20) + 1);
    assert_eq!(refusal(send(&server, "/api/sets", too_large).await), "413 too_large");
    for set in ["", "Meiji", "../standard", "\0", &"0".repeat(64)] {
        let wish = json!({"name": "Aki", "set": set});
        assert_eq!(refusal(server.post("/api/rooms", wish).await), "404 set_not_found");
    }
}

#[tokio::test]
async fn an_address_uploads_and_checks_only_so_much() {
    let database = Database::sqlite();
    let server = Server::with(&database, &[]);
    let taken_before_a_refusal = async |path, file: String| {
        for taken in 0..100 {
            if send(&server, path, file.clone()).await.0 == 429 {
                return taken;
            }
        }
        panic!("{path} has no bound");
    };
    assert!(taken_before_a_refusal("/api/sets", PLAIN.into()).await >= 30);
    // It counts as 16.
    assert!(taken_before_a_refusal("/api/sets/check", " ".repeat(1_000_000)).await >= 10);
}

#[tokio::test]
async fn the_hosts_set_is_offered_first_and_otherwise_meiji() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    assert_eq!(offer(&server).await, ["meiji", "standard"]);
    assert_eq!(server.get("/api/set").await, server.get("/api/sets/standard").await);
    drop(server);
    assert_eq!(
        offer(&Server::with(&database, &["--set", "standard"])).await,
        ["standard", "meiji"]
    );

    let server = Server::with(&database, &["--set", "tests/fixtures/sets/plain.toml"]);
    let own = send(&server, "/api/sets", PLAIN).await.1["set"].as_str().unwrap().to_owned();
    assert_eq!(offer(&server).await, [&own, "meiji", "standard"]);
    let room = server.create(json!({"name": "Aki", "set": "meiji"})).await.room;
    assert_eq!(set_of(&server, &room).await, server.get("/api/sets/meiji").await.1);
}

#[tokio::test]
async fn an_upload_needs_the_passphrase_and_a_check_does_not() {
    let database = Database::sqlite();
    let server = Server::with(&database, &["--passphrase", "開港"]);
    assert_eq!(refusal(send(&server, "/api/sets", PLAIN).await), "403 passphrase_needed");
    assert_eq!(send(&server, "/api/sets/check", PLAIN).await.0, 200);
    let request = server.http.post(server.url("/api/sets")).body(PLAIN);
    assert_eq!(answer(request.header("x-passphrase", "%E9%96%8B%E6%B8%AF")).await.0, 201);
}
