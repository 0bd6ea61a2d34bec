//! Around the game: chat, presence, resigning, the rematch, and keeping a seat.

use serde_json::{Value, json};

use crate::support::*;

on_both_databases!(
    chat_is_between_the_players_and_is_kept_as_typed,
    presence_follows_the_sockets,
    a_host_sees_that_the_guest_is_learning,
    either_player_may_resign,
    a_rematch_needs_both_and_the_other_player_begins,
    a_cookie_brings_a_seat_back,
    names_are_counted_in_characters_and_kept_as_typed,
);

async fn chat_is_between_the_players_and_is_kept_as_typed(database: Database) {
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let mut spectator = Client::watch(&server, &table.room).await;
    let texts = ["<b>'); DROP TABLE rooms;--\\u0000 \"\0\n横濱".to_owned(), "🎲".repeat(500)];
    for text in &texts {
        table.red_says(text).await;
        assert_eq!(table.blue.chat.last().unwrap()["text"], *text);
    }
    for text in ["", " \u{3000}\n", &"a".repeat(501)] {
        assert_eq!(table.red.refused(json!({"type": "chat", "text": text})).await, "bad_chat");
    }
    assert_eq!(spectator.refused(json!({"type": "chat", "text": "psst"})).await, "not_a_player");

    server.restart(&database);
    table.reconnect(&server).await;
    assert_eq!((table.red.seq, table.red.chat.len()), (0, 2));
    assert!(Client::watch(&server, &table.room).await.chat.is_empty());
}

async fn presence_follows_the_sockets(database: Database) {
    let server = Server::start(&database);
    let Table { mut red, blue, room, tickets, .. } = Table::new(&server).await;
    let blue_is =
        |online: bool| move |red: &Client| red.room["players"]["blue"]["online"] == online;
    red.until(blue_is(true)).await;

    let second_tab = Client::sit(&server, &tickets[1]).await;
    drop(blue);
    let spectator = Client::watch(&server, &room).await;
    red.until(|red| red.room["spectators"] == 1).await;
    assert!(blue_is(true)(&red));

    drop((second_tab, spectator));
    red.until(|red| blue_is(false)(red) && red.room["spectators"] == 0).await;
}

async fn a_host_sees_that_the_guest_is_learning(database: Database) {
    let server = Server::start(&database);
    let ticket = server.create(json!({"name": "Aki"})).await;
    let mut host = Client::sit(&server, &ticket).await;
    let learn = async || {
        let mut learner = Client::watch(&server, &ticket.room).await;
        learner.send(json!({"type": "learning"})).await;
        learner
    };
    let learner = learn().await;
    host.until(|host| host.room["learning"] == true).await;
    drop(learner);
    host.until(|host| host.room["learning"].is_null()).await;

    // Once another has the seat, a learner is a spectator like any other.
    let _early = learn().await;
    host.until(|host| host.room["learning"] == true).await;
    server.join(&ticket.room, "Ben").await;
    let _late = learn().await;
    host.until(|host| host.room["spectators"] == 2).await;
    assert!(host.room["learning"].is_null() && host.room["players"]["blue"]["online"] == false);
}

async fn either_player_may_resign(database: Database) {
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.blue_resigns().await;
    server.restart(&database);
    table.reconnect(&server).await;
    let result = json!({"winner": "red", "reason": "resignation"});
    assert_eq!((table.red.seq, &table.red.state["result"]), (1, &result));
    assert!(table.red.legal().is_empty());
    assert_eq!(table.red.refused(json!({"type": "resign"})).await, "game_over");
    assert_eq!(server.get(&format!("/api/rooms/{}/record", table.room)).await.1["result"], result);
}

async fn a_rematch_needs_both_and_the_other_player_begins(database: Database) {
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.blue_resigns().await;
    for _ in 0..2 {
        table.red.send(json!({"type": "rematch"})).await;
    }
    table.blue.until(|blue| blue.room["rematch"]["offers"] == json!(["red"])).await;
    table.red_says("Again?").await;

    server.restart(&database);
    table.reconnect(&server).await;
    assert_eq!(table.blue.room["rematch"], json!({"offers": ["red"], "room": null}));
    table.blue.send(json!({"type": "rematch"})).await;
    table.red.until(|red| red.room["rematch"]["room"].is_string()).await;

    let room = table.red.room["rematch"]["room"].as_str().unwrap();
    let tickets = table.tickets.clone().map(|ticket| Ticket { room: room.into(), ..ticket });
    let rematch = Table::resume(&server, &server, tickets).await;
    assert_eq!((&rematch.red.seat, &rematch.red.state["active"]), (&json!("red"), &json!("blue")));
    assert_eq!(rematch.red.room["players"]["blue"]["name"], "Ben");
}

async fn a_cookie_brings_a_seat_back(database: Database) {
    let server = Server::start(&database);
    let ticket = server.create(json!({"name": "Aki"})).await;
    let claim = |body: Value| {
        server.http.post(server.url(&format!("/api/rooms/{}/seat", ticket.room))).json(&body)
    };

    assert_eq!(answer(claim(json!({}))).await, (200, Value::Null));
    assert_eq!(refusal(answer(claim(json!({"token": "guess"}))).await), "403 bad_token");
    let response = claim(json!({"token": ticket.token})).send().await.unwrap();
    let (cookie, attributes) =
        response.headers()["set-cookie"].to_str().unwrap().split_once(';').unwrap();
    assert!(attributes.contains("HttpOnly; SameSite=Strict"), "{attributes}");

    let with_cookie =
        || claim(json!({})).header("cookie", format!("other=é; {cookie}").into_bytes());
    assert_eq!(answer(with_cookie()).await, (200, json!(ticket)));
    let from_elsewhere = with_cookie().header("origin", "https://elsewhere.example");
    assert_eq!(refusal(answer(from_elsewhere).await), "403 bad_origin");
}

async fn names_are_counted_in_characters_and_kept_as_typed(database: Database) {
    let server = Server::start(&database);
    for name in ["濱".repeat(24), "<img src=x>'\"\\".into()] {
        let ticket = server.create(json!({"name": name})).await;
        assert_eq!(Client::sit(&server, &ticket).await.room["players"]["red"]["name"], name);
    }
    let join = format!("/api/rooms/{}/join", server.create(json!({"name": "Aki"})).await.room);
    for name in ["", "\u{3000}", "\u{200B}", "a\nb", "a\0", "a\u{202E}b", &"a".repeat(25)] {
        for path in ["/api/rooms", &join] {
            assert_eq!(refusal(server.post(path, json!({"name": name})).await), "400 bad_name");
        }
    }
}
