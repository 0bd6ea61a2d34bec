//! Clocks on the wire. src/room/tests.rs has their arithmetic.

use std::time::{SystemTime, UNIX_EPOCH};

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{alerts::assert_no_more, support::*};

on_both_databases!(
    a_short_restart_changes_nothing_and_the_rival_may_claim_the_win,
    an_outage_loses_nobody_the_game,
    a_clock_warns_its_player_and_then_tells_the_rival,
    a_rematch_accepted_after_its_offerer_has_left_waits_for_them,
    retention_counts_from_the_end_of_a_clock,
);

const DAYS_3: i64 = 259_200;

/// A game with keys, in which red's clock is running.
async fn timed(reds: &Server, blues: &Server, seconds: i64) -> Table {
    let clock = json!({"seconds": seconds});
    let red =
        reds.create(json!({"name": "Aki", "first": "red", "player": AKI, "clock": clock})).await;
    let path = format!("/api/rooms/{}/join", red.room);
    let blue = blues.ok(&path, json!({"name": "Ben", "player": BEN})).await;
    Table::resume(reds, blues, [red, serde_json::from_value(blue).unwrap()]).await
}

/// Kills the server, and moves all that it has stored so far into the past.
async fn go_down_for(seconds: i64, server: &mut Server, database: &Database) {
    server.stop(Signal::KILL);
    let log = if database.is_postgres() { "entries" } else { "log" };
    for (table, time) in [(log, "at"), ("rooms", "created_at"), ("clock_checks", "due_at")] {
        database.execute(&format!("UPDATE {table} SET {time} = {time} - {seconds}000")).await;
    }
}

fn claim() -> Value {
    json!({"type": "claim_time"})
}

async fn a_short_restart_changes_nothing_and_the_rival_may_claim_the_win(database: Database) {
    let mut server = Server::start(&database);
    for clock in [
        json!({"seconds": 4}),
        json!({"seconds": 2_592_001}),
        json!({"seconds": 9, "increment": -1}),
    ] {
        let answer = server.post("/api/rooms", json!({"name": "Aki", "clock": clock})).await;
        assert_eq!(refusal(answer), "400 bad_clock");
    }
    let clock = json!({"seconds": DAYS_3, "increment": DAYS_3});
    let red = server.create(json!({"name": "Aki", "first": "red", "clock": clock})).await;
    let path = format!("/api/rooms/{}", red.room);
    let invitation = server.get(&path).await.1;
    assert_eq!(invitation["room"]["clock"]["seconds"], DAYS_3);
    assert!(invitation["room"]["clock"]["running"].is_null());

    let blue = server.join(&red.room, "Ben").await;
    let mut table = Table::resume(&server, &server, [red, blue]).await;
    table.play(2).await;
    assert_eq!(table.red.heard.last().unwrap()["clock"]["running"], "blue");
    assert_eq!(table.red.refused(json!({"type": "claim_time"})).await, "time_left");

    server.stop(Signal::KILL);
    for number in 0..4 {
        let earlier = format!("UPDATE entries SET at = at - {}", DAYS_3 * 1000);
        database.tamper(&table.room, number, &earlier).await;
    }
    server = Server::start(&database);
    table.reconnect(&server).await;
    assert_eq!(table.red.room["clock"]["left"], json!({"red": DAYS_3 * 1000, "blue": 0}));
    table.red.send(json!({"type": "claim_time"})).await;
    table.both_patched().await;
    assert_eq!(table.blue.state["result"], json!({"winner": "red", "reason": "time"}));

    let file = database.path("record.json");
    std::fs::write(&file, server.get(&format!("{path}/record")).await.1.to_string()).unwrap();
    assert!(succeeds(binary().arg("replay").arg(file)).contains("time"));
}

async fn an_outage_loses_nobody_the_game(database: Database) {
    let mut server = Server::start(&database);
    let mut table = timed(&server, &server, 300).await;
    // A host that is down at every deadline cannot put the claim off for ever.
    for _ in 0..3 {
        go_down_for(7200, &mut server, &database).await;
        server = Server::start(&database);
        table = Table::resume(&server, &server, table.tickets).await;
        assert_eq!(table.blue.refused(claim()).await, "time_left");
        let clock = &server.games(BEN).await[0]["clock"];
        assert!(
            clock["extended"] == true && clock["left"]["red"].as_i64() > Some(60_000),
            "{clock}"
        );
    }
    go_down_for(7200, &mut server, &database).await;
    server = Server::start(&database);
    table = Table::resume(&server, &server, table.tickets).await;
    table.blue.send(claim()).await;
    table.both_patched().await;
}

async fn a_clock_warns_its_player_and_then_tells_the_rival(database: Database) {
    let mut service = PushService::start().await;
    let mut server = service.server(&database);
    let mut table = timed(&server, &server, 3000).await;
    // Neither a look nor a subscription in the middle of the turn makes any difference.
    table.red.look().await;
    service.subscribe(&server, AKI, "aki").await;
    service.subscribe(&server, BEN, "ben").await;

    let due_at = database.texts("SELECT CAST(due_at AS TEXT) FROM clock_checks").await;
    let mut due_at: i64 = due_at[0].parse().unwrap();
    for expected in [json!(["aki", "low_time", true]), json!(["ben", "out_of_time", false])] {
        database.execute(&format!("UPDATE clock_checks SET due_at = {due_at}")).await;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as i64;
        // Time leaps to just before the check, which every node is then waiting for.
        let leap = (due_at - now) / 1000 - 1;
        // The last fifth, as if the checks within it had been made.
        due_at += (600 - leap) * 1000;
        go_down_for(leap, &mut server, &database).await;
        server = service.server(&database);
        let _second_node = database.is_postgres().then(|| service.server(&database));
        let (device, message) = service.next().await;
        assert_eq!(json!([device, message["kind"], message["your_turn"]]), expected);
        assert_no_more(&mut service, &database).await;
    }

    // It ran out while they were serving, so a later outage is no excuse.
    go_down_for(7200, &mut server, &database).await;
    server = service.server(&database);
    table = Table::resume(&server, &server, table.tickets).await;
    table.blue.send(claim()).await;
    table.both_patched().await;
}

async fn a_rematch_accepted_after_its_offerer_has_left_waits_for_them(database: Database) {
    let mut server = Server::start(&database);
    let mut table = timed(&server, &server, 300).await;
    table.blue_resigns().await;
    let Table { mut red, mut blue, tickets, .. } = table;
    blue.send(json!({"type": "rematch"})).await;
    blue.socket.close(None).await.unwrap();
    red.until(|red| red.room["players"]["blue"]["online"] == false).await;
    red.send(json!({"type": "rematch"})).await;
    red.until(|red| red.room["rematch"]["room"].is_string()).await;
    let room = red.room["rematch"]["room"].as_str().unwrap();
    let tickets = tickets.map(|ticket| Ticket { room: room.into(), ..ticket });

    go_down_for(7200, &mut server, &database).await;
    server = Server::start(&database);
    let open_page = async |Ticket { room, token, .. }: &Ticket| {
        let hello = json!({"type": "hello", "token": token, "seen": true});
        Client::greet(&server, room, hello).await.welcomed().await
    };
    let (mut red, mut blue) = (open_page(&tickets[0]).await, open_page(&tickets[1]).await);
    assert_eq!(red.refused(claim()).await, "time_left");
    assert_eq!(red.room["clock"]["awaits"], "blue");
    // By now red may have left too.
    blue.look().await;
    assert_eq!(blue.room["clock"]["awaits"], "red");
    // A program that has not promised to say `seen` need only connect.
    let mut red = Client::sit(&server, &tickets[0]).await;
    red.until(|red| red.room["clock"]["running"] == "blue").await;
    assert_eq!(red.room["clock"]["left"]["red"], 300_000);
}

async fn retention_counts_from_the_end_of_a_clock(database: Database) {
    const DAY: i64 = 86_400;
    let mut server = Server::start(&database);
    let (week, _minutes) =
        (timed(&server, &server, 7 * DAY).await, timed(&server, &server, 300).await);
    go_down_for(3 * DAY, &mut server, &database).await;
    // As if a server had been running all the while.
    database.execute("DELETE FROM clock_checks").await;
    server = Server::with(&database, &["--retention-days", "2"]);
    server.logged("deleted expired rooms").await;
    assert_eq!(database.texts("SELECT id FROM rooms").await, [week.room]);
    let game = &server.games(AKI).await[0];
    let kept = game["expires_at"].as_i64().unwrap() - game["since"].as_i64().unwrap();
    assert_eq!(kept, 9 * DAY * 1000);
}
