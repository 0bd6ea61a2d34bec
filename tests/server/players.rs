//! Player keys: their seats and their lists of games.

use serde_json::{Value, json};

use crate::support::*;

on_both_databases!(
    making_and_joining_a_room_can_be_repeated,
    the_list_follows_a_game_to_its_rematch,
    a_key_adopts_seats_merges_them_and_is_revoked,
    a_seat_takes_sixteen_keys,
    a_list_comes_in_pages_and_an_invitation_can_be_cancelled;
    a_join_whose_commit_is_not_answered_still_ends_in_the_seat,
);

const CHO: &str = "cho-0123456789abcdefghijklmn";
const DAN: &str = "dan-0123456789abcdefghijklmn";

async fn seats(server: &Server, room: &str, body: Value) -> Vec<Ticket> {
    let mut answer = server.ok(&format!("/api/rooms/{room}/seats"), body).await;
    serde_json::from_value(answer["tickets"].take()).unwrap()
}

async fn opens(server: &Server, Ticket { room, token, .. }: &Ticket) -> bool {
    server.post(&format!("/api/rooms/{room}/seat"), json!({"token": token})).await.0 == 200
}

async fn making_and_joining_a_room_can_be_repeated(database: Database) {
    let server = Server::start(&database);
    let wish = json!({"name": "Aki", "player": AKI, "request": "one"});
    let (red, again) = tokio::join!(server.create(wish.clone()), server.create(wish));
    assert_eq!(red, again);
    let path = format!("/api/rooms/{}/join", red.room);
    let join =
        async |player: &str| server.post(&path, json!({"name": "Ben", "player": player})).await;
    assert_eq!(join(AKI).await, (200, json!(red)));

    let (blue, again) = tokio::join!(join(BEN), join(BEN));
    assert_eq!((blue.0, &blue.1["seat"], &blue), (200, &json!("blue"), &again));
    assert_eq!(refusal(join(CHO).await), "409 room_full");
    for key in ["short", &"a".repeat(129), "with a space 0123456789abcdef"] {
        assert_eq!(refusal(join(key).await), "400 bad_key");
    }
    assert_eq!(database.log_of(&red.room).await.len(), 2);
    assert_eq!(server.games(CHO).await.len(), 0);
    let stored = database.contents().await.concat() + &server.log();
    assert!(![AKI, BEN, &red.token].iter().any(|secret| stored.contains(secret)));
}

async fn a_seat_takes_sixteen_keys(database: Database) {
    let server = Server::start(&database);
    let Ticket { room, token, .. } = server.create(json!({"name": "Aki"})).await;
    let adoption = |number| json!({"player": format!("{AKI}-{number}"), "token": token});
    for number in 1..=16 {
        assert_eq!(seats(&server, &room, adoption(number)).await.len(), 1);
    }
    let answer = server.post(&format!("/api/rooms/{room}/seats"), adoption(17)).await;
    assert_eq!(refusal(answer), "409 too_many_keys");
}

async fn a_join_whose_commit_is_not_answered_still_ends_in_the_seat(database: Database) {
    let relay = Relay::to(&database);
    let server = Server::spawn(&mut Server::command(&relay.location));
    let room = server.create(json!({"name": "Aki"})).await.room;
    relay.lose_the_answer_to("COMMIT");
    let (path, join) = (format!("/api/rooms/{room}/join"), json!({"name": "Ben", "player": BEN}));
    server.post(&path, join.clone()).await;
    assert!(relay.has_lost_it());
    let ticket = serde_json::from_value(server.ok(&path, join).await).unwrap();
    assert_eq!(Client::sit(&server, &ticket).await.seat, "blue");
}

async fn the_list_follows_a_game_to_its_rematch(database: Database) {
    let server = Server::with(&database, &["--no-rate-limits", "--retention-days", "2"]);
    let mut table = Table::with_keys(&server, &server).await;
    table.play(2).await;
    for _ in 0..2 {
        table.red.send(json!({"type": "chat", "text": "Your move", "id": "m1"})).await;
        assert_eq!(table.red.expect("chat").await["id"], "m1");
    }
    table.blue.expect("chat").await;
    let game = server.games(BEN).await.remove(0);
    assert_eq!((&game["room"], &game["seat"]), (&json!(table.room), &json!("blue")));
    assert_eq!(
        (&game["active"], &game["round"], &game["unread"]),
        (&json!("blue"), &json!(1), &json!(1))
    );
    assert_eq!(game["players"]["red"]["name"], "Aki");
    assert_eq!(game["scores"]["red"], table.red.state["players"]["red"]["score"]["total"]);
    assert_eq!(game["expires_at"], game["since"].as_i64().unwrap() + 2 * 86_400_000);
    table.blue.look().await;
    assert_eq!(server.games(BEN).await[0]["unread"], 0);

    let hide = async |hidden: bool, room: &str| {
        server
            .post(&format!("/api/rooms/{room}/hide"), json!({"player": AKI, "hidden": hidden}))
            .await
    };
    assert_eq!(refusal(hide(true, &table.room).await), "409 game_not_over");
    table.blue_resigns().await;
    let offers = |count: usize| {
        move |it: &Client| it.room["rematch"]["offers"].as_array().unwrap().len() == count
    };
    for (message, count) in [("rematch", 1), ("cancel_rematch", 0), ("rematch", 1)] {
        table.red.send(json!({"type": message})).await;
        table.blue.until(offers(count)).await;
        assert_eq!(
            server.games(BEN).await[0]["rematch"]["offers"],
            table.blue.room["rematch"]["offers"]
        );
    }

    // Red has gone home by the time that blue accepts.
    table.red.socket.close(None).await.unwrap();
    table.blue.send(json!({"type": "rematch"})).await;
    table.blue.until(offers(2)).await;
    let rematch = table.blue.room["rematch"]["room"].as_str().unwrap();
    assert_eq!(hide(true, &table.room).await.0, 204);
    let games = server.games(AKI).await;
    assert_eq!((games.len(), &games[0]["room"]), (1, &json!(rematch)));
    let ticket = seats(&server, rematch, json!({"player": AKI})).await.remove(0);
    assert_eq!(Client::sit(&server, &ticket).await.seat, "red");
    let tally = json!({"name": "Ben", "computer": null, "won": 1, "lost": 0, "drawn": 0});
    assert_eq!(server.ok("/api/rivals", json!({"player": AKI})).await["rivals"], json!([tally]));
    hide(false, &table.room).await;
    assert_eq!(server.games(AKI).await.len(), 2);
}

async fn a_key_adopts_seats_merges_them_and_is_revoked(database: Database) {
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let (room, [old, rivals]) = (table.room.clone(), table.tickets.clone());
    let wrong = json!({"player": AKI, "token": "0".repeat(32)});
    assert_eq!(
        refusal(server.post(&format!("/api/rooms/{room}/seats"), wrong).await),
        "403 bad_token"
    );
    let adopted = seats(&server, &room, json!({"player": AKI, "token": old.token})).await.remove(0);
    table.play(2).await;
    assert_eq!(server.games(AKI).await[0]["active"], "blue");

    // The link has leaked to somebody who has a game of their own.
    server.create(json!({"name": "Cho", "player": CHO})).await;
    server.ok("/api/player/merge", json!({"player": CHO, "from": AKI})).await;
    assert_eq!((server.games(CHO).await.len(), server.games(AKI).await.len()), (2, 1));
    let leaked = seats(&server, &room, json!({"player": CHO})).await.remove(0);
    let mut intruder = Client::sit(&server, &leaked).await;

    for _ in 0..2 {
        server.ok("/api/player/revoke", json!({"player": AKI, "replacement": DAN})).await;
    }
    assert_eq!(intruder.farewell().await, "bad_token 1008");
    assert_eq!(refusal(server.post("/api/games", json!({"player": AKI})).await), "403 key_revoked");
    assert_eq!(server.games(CHO).await.len(), 1);
    let new = seats(&server, &room, json!({"player": DAN})).await.remove(0);
    for (ticket, is_good) in
        [(old, false), (adopted, false), (leaked, false), (new, true), (rivals, true)]
    {
        assert_eq!(opens(&server, &ticket).await, is_good, "{ticket:?}");
    }
}

async fn a_list_comes_in_pages_and_an_invitation_can_be_cancelled(database: Database) {
    let server = Server::start(&database);
    let begun = Table::with_keys(&server, &server).await.room;
    let mut made = vec![json!(begun)];
    for _ in 0..52 {
        made.push(server.create(json!({"name": "Aki", "player": AKI})).await.room.into());
    }
    let first = server.ok("/api/games", json!({"player": AKI})).await;
    let second = server.ok("/api/games", json!({"player": AKI, "after": first["next"]})).await;
    assert!(second["next"].is_null());
    let games = [&first, &second].map(|page| page["games"].as_array().unwrap().clone()).concat();
    assert!(games.is_sorted_by(|a, b| a["since"].as_i64() >= b["since"].as_i64()));
    assert!(
        games.len() == 53 && made.iter().all(|room| games.iter().any(|it| it["room"] == *room))
    );

    let invitation = made[1].as_str().unwrap();
    let mut waiting = Client::watch(&server, invitation).await;
    let cancel = async |room: &str, player: &str| {
        server.post(&format!("/api/rooms/{room}/cancel"), json!({"player": player})).await
    };
    assert_eq!(refusal(cancel(invitation, BEN).await), "403 not_a_player");
    assert_eq!(refusal(cancel(&begun, AKI).await), "409 room_full");
    assert_eq!(cancel(invitation, AKI).await.0, 204);
    assert_eq!(waiting.farewell().await, "room_not_found 1008");
    assert!(!database.contents().await.concat().contains(invitation));
}

#[tokio::test]
async fn a_list_reads_no_log() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::with_keys(&server, &server).await;
    table.open().await;
    table.act(&to_the_bank()).await;
    database.tamper(&table.room, 2, "UPDATE entries SET body = 'damaged'").await;
    assert_eq!(server.games(AKI).await[0]["active"], "red");
    assert!(!server.log().contains("damaged"), "{}", server.log());
}
