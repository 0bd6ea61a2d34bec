//! `games`, `seat-link` and `delete`, beside a running server.

use serde_json::json;

use crate::support::*;

on_both_databases!(
    games_lists_every_room_with_the_last_used_first,
    a_seat_link_opens_its_seat_and_takes_it_from_nobody,
    delete_clears_every_table_and_closes_the_rooms_pages,
    a_database_that_is_not_this_versions_is_named_and_left_alone,
);

const KEY: &str = "a-key-of-twenty-two-or-more";

async fn games_lists_every_room_with_the_last_used_first(database: Database) {
    let server = Server::start(&database);
    let mut playing = Table::new(&server).await;
    let damaged = Table::new(&server).await.room;
    database.tamper(&damaged, 1, "UPDATE entries SET body = '', at = 0").await;
    let waiting = server.create(json!({"name": "千代", "seat": "blue"})).await;
    let mut over = Table::new(&server).await;
    over.blue_resigns().await;
    let solo = server.create(json!({"name": "Dai", "opponent": "easy", "first": "red"})).await;
    playing.open().await;

    let games = succeeds(&mut database.command(&["games"]));
    let rows = games.lines().skip(1).map(|line| {
        let mut cells: Vec<_> =
            line.split("  ").map(str::trim).filter(|it| !it.is_empty()).collect();
        let last_used = cells.remove(1);
        assert_eq!(last_used.ends_with(" d ago"), cells[0] == damaged, "{line}");
        cells
    });
    let expected: [&[&str]; 5] = [
        &[&playing.room, "round 1, red's turn", "red: Aki, blue: Ben"],
        &[&solo.room, "round 1, red's turn", "red: Dai, blue: the computer"],
        &[&over.room, "blue resigned", "red: Aki, blue: Ben"],
        &[&waiting.room, "waiting", "blue: 千代"],
        &[&damaged, "damaged"],
    ];
    assert_eq!(Vec::from_iter(rows), expected);
    succeeds(&mut database.command(&["delete", &damaged, "--yes"]));
    assert!(!succeeds(&mut database.command(&["games"])).contains(&damaged));
}

async fn a_seat_link_opens_its_seat_and_takes_it_from_nobody(database: Database) {
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let room = table.room.clone();
    let page = format!("https://example.com/games/r/{room}");
    let link =
        succeeds(&mut database.command(&["seat-link", &format!("{page}#seat=lost"), "Blue"]));
    let token = link.trim().strip_prefix(&format!("{page}#seat=")).unwrap();
    let ticket = Ticket { token: token.into(), ..table.tickets[1].clone() };
    assert_eq!(Client::sit(&server, &ticket).await.seat, "blue");
    assert_eq!(database.tables_with(token).await, [""; 0]);
    table.play(6).await;
    server.restart(&database);
    table.reconnect(&server).await;
    assert_eq!(Client::sit(&server, &ticket).await.seat, "blue");

    let mut command = database.command(&["seat-link", &room, "red"]);
    assert!(succeeds(&mut command).starts_with(&format!("http://127.0.0.1:8080/r/{room}#seat=")));
    assert!(
        succeeds(command.env("YOKOHAMA_PUBLIC_URL", "https://example.com/games"))
            .starts_with(&page)
    );

    let solo = server.create(json!({"name": "Dai", "opponent": "easy"})).await.room;
    let waiting = server.create(json!({"name": "Cho"})).await.room;
    for (room, seat, words) in [
        (&*solo, "blue", "no person has the blue seat"),
        (&waiting, "blue", "no person has the blue seat"),
        (&room, "green", "red or blue"),
        (&"f".repeat(32), "red", "no such room"),
        ("12", "red", "`games`"),
    ] {
        fails(&mut database.command(&["seat-link", room, seat]), &[words]);
    }
}

async fn delete_clears_every_table_and_closes_the_rooms_pages(database: Database) {
    let server = Server::start(&database);
    let other = database.is_postgres().then(|| Server::start(&database));
    let blues = other.as_ref().unwrap_or(&server);
    let red = server.create(json!({"name": "Zenzaburo", "first": "red", "player": KEY})).await;
    let blue = blues.join(&red.room, "Ben").await;
    let mut table = Table::resume(&server, blues, [red, blue]).await;
    table.red_says("regrettable").await;
    let (room, mut bystanders) = (table.room.clone(), Table::new(&server).await);

    fails(&mut database.command(&["delete", &room]), &["--yes", "Zenzaburo"]);
    table.play(2).await;
    assert!(database.tables_with(&room).await.contains(&"seats".into()));

    let mut delete = database.command(&["delete", &room, "--yes"]);
    assert!(succeeds(&mut delete).starts_with("Deleted"));
    for page in [&mut table.red, &mut table.blue] {
        assert!(page.farewell().await.starts_with("room_not_found"));
    }
    for text in [&room, "Zenzaburo", "regrettable"] {
        eventually("no table has it", async || database.tables_with(text).await.is_empty()).await;
    }
    assert_eq!(server.post("/api/games", json!({"player": KEY})).await.1["games"], json!([]));
    fails(&mut delete, &["no such room"]);

    let reviewed = server.reviewed_game_of_an_upload().await;
    let tables = database.tables_with(&reviewed).await;
    assert!(tables.contains(&"reviews".into()) && tables.contains(&"room_sets".into()));
    succeeds(&mut database.command(&["delete", &reviewed, "--yes"]));
    eventually("no table has it", async || database.tables_with(&reviewed).await.is_empty()).await;
    bystanders.play(4).await;
}

async fn a_database_that_is_not_this_versions_is_named_and_left_alone(database: Database) {
    fails(&mut database.command(&["games"]), &["--database"]);
    let room = Table::new(&Server::start(&database)).await.room;
    database.execute("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 2").await;
    fails(&mut database.command(&["delete", &room, "--yes"]), &["newer version"]);
    assert_eq!(database.log_of(&room).await.len(), 2);
    if database.is_postgres() {
        let copy = database.path("copy.db");
        fails(&mut database.command(&["backup", copy.to_str().unwrap()]), &["newer version"]);
    }
}
