//! Making a room, joining it and playing a game.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

on_both_databases!(
    patches_add_up_to_a_fresh_snapshot_at_every_step_and_across_restarts,
    the_host_waits_and_is_sent_a_new_snapshot_when_the_game_begins,
    of_many_joins_at_once_one_gets_the_seat,
    a_double_send_acts_once,
    a_refused_message_names_its_cause_and_changes_nothing,
    undo_takes_back_an_action_but_never_the_end_of_a_turn,
    the_record_and_the_replay_come_when_the_game_is_over,
    a_game_keeps_the_set_that_it_began_with,
    games_that_differ_only_in_secrets_send_the_same_frames,
    previews_go_only_to_the_mover_who_asked,
);

async fn patches_add_up_to_a_fresh_snapshot_at_every_step_and_across_restarts(database: Database) {
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let mut spectator = Client::watch(&server, &table.room).await;
    let mut has_restarted_mid_step = false;
    while !table.red.is_over() {
        table.play(1).await;
        spectator.expect("patch").await;
        assert_eq!(spectator.state["legal"], json!([]));
        assert_eq!(table.sides().1.state["legal"], json!([]));

        let step = table.red.state["step"]["type"].as_str().unwrap();
        let is_mid_step = !matches!(step, "opening" | "place" | "finish");
        if table.red.seq % 40 == 1 || is_mid_step && !has_restarted_mid_step {
            has_restarted_mid_step |= is_mid_step;
            server.restart(&database);
        }
        let fresh = Client::watch(&server, &table.room).await;
        spectator.assert_same_as(&fresh);
        spectator = fresh;
        table.reconnect(&server).await;
    }
    assert!(has_restarted_mid_step);
    assert_eq!(table.red.state["result"]["reason"], "score");
    assert_eq!((&table.red.state["round"], &table.red.state["active"]), (&json!(4), &Value::Null));
}

async fn the_host_waits_and_is_sent_a_new_snapshot_when_the_game_begins(database: Database) {
    let server = Server::start(&database);
    let host = server.create(json!({"name": " あき ", "seat": "blue", "first": "red"})).await;
    let mut waiting = Client::sit(&server, &host).await;
    assert_eq!((&waiting.seat, &waiting.state), (&json!("blue"), &Value::Null));
    let act = json!({"type": "act", "seq": 0, "action": {"type": "pass"}});
    assert_eq!(waiting.refused(act).await, "game_not_started");

    assert_eq!(server.get(&format!("/r/{}", host.room)).await.0, 200);
    let (_, summary) = server.get(&format!("/api/rooms/{}", host.room)).await;
    let occupant = json!({"name": "あき", "online": true, "computer": null});
    assert_eq!(summary["room"]["players"], json!({"red": null, "blue": occupant}));

    assert_eq!(server.join(&host.room, "Ben").await.seat, "red");
    waiting.expect("snapshot").await;
    assert_eq!((waiting.seq, &waiting.state["active"]), (0, &json!("red")));
    assert_eq!(waiting.room["players"]["red"]["name"], "Ben");
}

async fn of_many_joins_at_once_one_gets_the_seat(database: Database) {
    let server = Server::start(&database);
    let room = server.create(json!({"name": "Aki"})).await.room;
    let path = format!("/api/rooms/{room}/join");
    let joins =
        (0..12).map(|number| server.post(&path, json!({"name": format!("Guest {number}")})));
    let (seated, refused): (Vec<_>, Vec<_>) =
        join_all(joins).await.into_iter().partition(|(status, _)| *status == 200);
    assert_eq!(refused.into_iter().map(refusal).collect::<Vec<_>>(), ["409 room_full"; 11]);
    let ticket = serde_json::from_value(seated[0].1.clone()).unwrap();
    assert_eq!(Client::sit(&server, &ticket).await.seat, "blue");
}

async fn a_double_send_acts_once(database: Database) {
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let mut second_tab = Client::sit(&server, &table.tickets[0]).await;
    // Either order is legal next, so only `seq` can stop the second.
    let [first, second, ..] = &table.red.legal().to_vec()[..] else { panic!() };
    table.red.act(first).await;
    table.red.act(second).await;
    table.both_patched().await;
    assert_eq!(table.red.expect("error").await["code"], "stale");
    second_tab.expect("patch").await;
    second_tab.assert_same_as(&table.red);
    table.reconnect(&server).await;
    assert_eq!(table.red.seq, 1);
}

async fn a_refused_message_names_its_cause_and_changes_nothing(database: Database) {
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.open().await;
    let mut spectator = Client::watch(&server, &table.room).await;
    let act = |seq: i64, action: Value| json!({"type": "act", "seq": seq, "action": action});

    assert_eq!(table.blue.refused(act(4, to_the_bank())).await, "not_your_turn");
    assert_eq!(spectator.refused(act(4, to_the_bank())).await, "not_a_player");
    for (message, code) in [
        (act(3, to_the_bank()), "stale"),
        (act(5, to_the_bank()), "stale"),
        (act(-1, to_the_bank()), "bad_message"),
        (act(4, json!({"type": "place", "area": "moon", "boost": false})), "bad_message"),
        (act(4, json!({"type": "complete_order", "card": "no such card"})), "illegal_action"),
        (json!({"type": "dance"}), "bad_message"),
        (json!({"type": "hello"}), "bad_message"),
        (json!({"type": "rematch"}), "game_not_over"),
        (json!({"type": "hint", "seq": 4}), "no_hints"),
    ] {
        assert_eq!(table.red.refused(message.clone()).await, code, "{message}");
    }
    table.red.act(&json!({"type": "use_agent", "area": "bank", "boost": false})).await;
    assert_eq!(table.red.expect("error").await["reason"], json!({"code": "no_agent"}));

    // The rival's next message is this patch: they heard of no refusal.
    table.act(&to_the_bank()).await;
    assert_eq!(database.log_of(&table.room).await.len(), 2 + 5);
}

async fn undo_takes_back_an_action_but_never_the_end_of_a_turn(database: Database) {
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.open().await;
    let (state, log) = (table.red.state.clone(), table.red.log.clone());
    assert_eq!(table.red.refused(json!({"type": "undo", "seq": 4})).await, "cannot_undo");

    table.act(&to_the_bank()).await;
    assert_eq!(
        (&table.red.state["can_undo"], &table.blue.state["can_undo"]),
        (&json!(true), &json!(false))
    );
    assert_eq!(table.blue.refused(json!({"type": "undo", "seq": 5})).await, "not_your_turn");
    server.restart(&database);
    table.reconnect(&server).await;
    table.undo().await;
    assert_eq!((table.red.seq, &table.red.state, &table.red.log), (6, &state, &log));

    server.restart(&database);
    table.reconnect(&server).await;
    table.act(&to_the_bank()).await;
    table.act(&json!({"type": "end_turn"})).await;
    assert_eq!(table.blue.refused(json!({"type": "undo", "seq": 8})).await, "cannot_undo");
}

async fn the_record_and_the_replay_come_when_the_game_is_over(database: Database) {
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let path = format!("/api/rooms/{}", table.room);
    let mut actions = table.play(4).await;
    table.act(&to_the_bank()).await;
    table.undo().await;
    for route in ["record", "replay"] {
        assert_eq!(refusal(server.get(&format!("{path}/{route}")).await), "409 game_not_over");
    }
    actions.extend(table.finish().await);

    let (_, record) = server.get(&format!("{path}/record")).await;
    assert_eq!(record["actions"], json!(actions));
    assert_eq!(record["names"], json!({"red": "Aki", "blue": "Ben"}));
    assert_eq!(record["set"], server.get(&format!("{path}/set")).await.1);
    let file = database.path("record.json");
    std::fs::write(&file, record.to_string()).unwrap();
    let scores: Value = succeeds(binary().args(["replay", "--json"]).arg(file)).parse().unwrap();
    let players = &table.red.state["players"];
    assert_eq!(scores, json!({"red": players["red"]["score"], "blue": players["blue"]["score"]}));

    let (_, mut replay) = server.get(&format!("{path}/replay")).await;
    let mut state = replay["state"].take();
    for step in replay["steps"].as_array().unwrap() {
        let ops: json_patch::Patch = serde_json::from_value(step["ops"].clone()).unwrap();
        json_patch::patch(&mut state, &ops).unwrap();
    }
    assert_eq!(state, Client::watch(&server, &table.room).await.state);
}

async fn a_game_keeps_the_set_that_it_began_with(database: Database) {
    let file = database.path("own.toml");
    let own = include_str!("../../sets/standard.toml").replace("id = \"", "id = \"own-");
    std::fs::write(&file, own).unwrap();
    let mut server = Server::with(&database, &["--set", file.to_str().unwrap()]);
    let mut table = Table::new(&server).await;
    let (_, own) = server.get("/api/set").await;
    table.play(10).await;

    server.restart(&database);
    assert_ne!(server.get("/api/set").await.1, own);
    assert_eq!(server.get(&format!("/api/rooms/{}/set", table.room)).await.1, own);
    table.reconnect(&server).await;
    table.finish().await;
}

async fn games_that_differ_only_in_secrets_send_the_same_frames(database: Database) {
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;

    // A twin in which blue, who will keep the first two of three, has drawn another third order,
    // and every deck is reversed below its face-up cards.
    let twin = "0".repeat(32);
    let [created, joined] = &database.log_of(&table.room).await[..] else { panic!() };
    let mut created: Value = created.parse().unwrap();
    for (deck, seen) in [("orders", 5), ("technologies", 5), ("church_cards", 6), ("bonuses", 3)] {
        created["deal"][deck].as_array_mut().unwrap()[seen..].reverse();
    }
    let rows = format!("('{twin}', 0, 0, TRUE, '{created}'), ('{twin}', 1, 0, TRUE, '{joined}')");
    let sql = format!(
        "INSERT INTO rooms (id, created_at) VALUES ('{twin}', 0); INSERT INTO entries VALUES {rows}"
    );
    database.execute(&sql).await;
    let tickets = table.tickets.clone().map(|ticket| Ticket { room: twin.clone(), ..ticket });
    let mut twin = Table::resume(&server, &server, tickets).await;
    assert_ne!(table.blue.state["drawn"], twin.blue.state["drawn"]);

    let mut frames = Vec::new();
    for table in [&mut table, &mut twin] {
        let hello = json!({"type": "hello", "token": table.tickets[0].token, "previews": true});
        let red = Client::greet(&server, &table.room, hello).await.welcomed().await;
        let spectator = Client::watch(&server, &table.room).await;
        // Until the round's last turn, past which new technologies come up.
        while table.red.state["turn"] != 8 {
            let shows_nothing =
                |action: &&Value| action["area"] != "port" && action["type"] != "take_bonus";
            let action = table.mover().legal().iter().find(shows_nothing).unwrap().clone();
            table.act(&action).await;
        }
        for mut viewer in [red, spectator] {
            viewer.until(|viewer| viewer.seq == table.red.seq).await;
            frames.push(viewer.heard);
        }
    }
    assert_eq!(frames[..2], frames[2..]);
}

async fn previews_go_only_to_the_mover_who_asked(database: Database) {
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.open().await;
    let hello = |ticket: &Ticket| json!({"type": "hello", "token": ticket.token, "previews": true});
    let mut red =
        Client::greet(&server, &table.room, hello(&table.tickets[0])).await.welcomed().await;
    let mut blue =
        Client::greet(&server, &table.room, hello(&table.tickets[1])).await.welcomed().await;

    let preview = red.expect("preview").await;
    let yen = |client: &Client| client.state["players"]["red"]["stock"]["yen"].as_u64().unwrap();
    let promised = preview["areas"]["bank"]["card"][0]["gain"]["yen"].as_u64().unwrap();
    let expected = yen(&table.red) + promised;
    table.act(&to_the_bank()).await;
    assert_eq!(yen(&table.red), expected);

    table.act(&json!({"type": "end_turn"})).await;
    blue.expect("patch").await;
    blue.expect("patch").await;
    assert_eq!(blue.expect("preview").await["areas"]["bank"]["why"], json!({"code": "occupied"}));
}

#[tokio::test]
async fn two_servers_deal_alike_only_under_one_test_seed() {
    let deal = async |seed: Option<&str>| {
        let database = Database::sqlite();
        let mut command = Server::command(&database.location);
        command
            .env_remove("YOKOHAMA_TEST_SEED")
            .envs(seed.map(|seed| ("YOKOHAMA_TEST_SEED", seed)));
        let server = Server::spawn(&mut command);
        let room = server.create(json!({"name": "Aki"})).await.room;
        let created: Value = serde_json::from_str(&database.log_of(&room).await[0]).unwrap();
        created["deal"].clone()
    };
    assert_eq!(deal(Some("one")).await, deal(Some("one")).await);
    assert_ne!(deal(None).await, deal(None).await);
}
