//! Player keys: their seats and their lists of games.

use std::time::Duration;

use futures_util::SinkExt;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::support::*;

on_both_databases!(
    making_and_joining_a_room_can_be_repeated,
    the_list_follows_a_game_to_its_rematch,
    a_key_adopts_seats_merges_them_and_is_revoked,
    a_seat_takes_sixteen_keys,
    a_former_key_is_revoked_into_the_one_that_took_its_seats,
    what_races_with_a_revocation_is_undone_or_refused,
    a_tally_leaves_out_one_screen_and_games_taken_up_again,
    an_unread_message_keeps_a_game_current_past_its_rematch,
    a_hidden_game_is_back_only_while_something_waits_there,
    a_list_comes_in_pages_and_an_invitation_can_be_cancelled;
    a_join_whose_commit_is_not_answered_still_ends_in_the_seat,
    a_revoked_token_cannot_resign_on_a_node_that_has_not_heard,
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

    let from = format!("{AKI}-1");
    server.create(json!({"name": "Aki", "player": from})).await;
    let answer = server.post("/api/player/merge", json!({"player": BEN, "from": from})).await;
    assert_eq!(refusal(answer), "409 too_many_keys");
    assert_eq!(server.games(BEN).await.len(), 0);
    // A key that has the full seat already lacks nothing.
    server.ok("/api/player/merge", json!({"player": format!("{AKI}-2"), "from": from})).await;
}

async fn a_former_key_is_revoked_into_the_one_that_took_its_seats(database: Database) {
    let server = Server::start(&database);
    let first = server.create(json!({"name": "Aki", "player": AKI})).await;
    for player in [BEN, CHO] {
        server.ok("/api/player/merge", json!({"player": player, "from": AKI})).await;
    }
    let second = server.create(json!({"name": "Aki", "player": AKI})).await;
    server.ok("/api/player/revoke", json!({"player": BEN, "replacement": DAN})).await;
    let kept = seats(&server, &first.room, json!({"player": DAN})).await.remove(0);
    assert!(opens(&server, &first).await);

    let revoke = |merge| json!({"player": AKI, "replacement": DAN, "merge": merge});
    assert_eq!(refusal(server.post("/api/player/revoke", revoke(false)).await), "400 bad_request");
    server.ok("/api/player/revoke", revoke(true)).await;
    assert!(!opens(&server, &first).await && !opens(&server, &second).await);
    assert!(opens(&server, &kept).await);
    assert_eq!((server.games(DAN).await.len(), server.games(CHO).await.len()), (2, 0));
}

async fn rematch_on_offer(server: &Server, red: &Ticket) -> Table {
    let blue = server.join(&red.room, "Ben").await;
    let mut table = Table::resume(server, server, [red.clone(), blue]).await;
    table.blue_resigns().await;
    table.blue.send(json!({"type": "rematch"})).await;
    table.red.until(|red| red.room["rematch"]["offers"] == json!(["blue"])).await;
    table
}

/// Red's ticket to the rematch, unless its socket is closed first.
async fn accept_rematch(Table { mut red, tickets: [ticket, _], .. }: Table) -> Option<Ticket> {
    red.socket.send(json!({"type": "rematch"}).to_string().into()).await.ok()?;
    loop {
        if let Some(room) = red.try_next().await?["room"]["rematch"]["room"].as_str() {
            return Some(Ticket { room: room.into(), ..ticket });
        }
    }
}

/// Whoever has the old key acts on one node while it is revoked on another, where there can be two.
async fn what_races_with_a_revocation_is_undone_or_refused(database: Database) {
    let home = Server::start(&database);
    let second = database.is_postgres().then(|| Server::start(&database));
    let away = second.as_ref().unwrap_or(&home);
    for attempt in 0..70 {
        let [old, new, spare] = ["old", "new", "spare"].map(|it| format!("{AKI}-{it}-{attempt}"));
        let red = home.create(json!({"name": "Aki", "player": old})).await;
        let invitation = home.create(json!({"name": "Ben"})).await.room;
        let requests = [
            ("/api/rooms".into(), json!({"name": "Eve", "player": old})),
            (format!("/api/rooms/{invitation}/join"), json!({"name": "Eve", "player": old})),
            (
                format!("/api/rooms/{}/seats", red.room),
                json!({"player": spare, "token": red.token}),
            ),
            ("/api/player/merge".into(), json!({"player": spare, "from": old})),
        ];
        let request = requests.get(attempt % 5);
        let table = if request.is_none() { Some(rematch_on_offer(away, &red).await) } else { None };
        // Each side in turn is given a start, of up to 3 ms.
        let start = |ms: i64| sleep(Duration::from_millis(ms.max(0).unsigned_abs()));
        let lead = (attempt / 5 % 7) as i64 - 3;
        let act = async {
            start(-lead).await;
            let Some((path, body)) = request else { return accept_rematch(table?).await };
            let (status, answer) = away.post(path, body.clone()).await;
            assert!(matches!(status, 200..=204 | 403), "{path}: {answer}");
            serde_json::from_value(answer).ok()
        };
        let revoke = async {
            start(lead).await;
            home.ok("/api/player/revoke", json!({"player": old, "replacement": new})).await
        };
        let (gained, _) = tokio::join!(act, revoke);

        assert_eq!(home.games(&spare).await.len(), 0, "attempt {attempt}");
        if let Some(ticket) = &gained {
            assert!(!opens(&home, ticket).await, "attempt {attempt}");
            let mine = seats(&home, &ticket.room, json!({"player": new})).await;
            assert!(opens(&home, &mine[0]).await, "attempt {attempt}");
        }
        let has_begun = home.get(&format!("/api/rooms/{invitation}")).await.1["round"] == 1;
        assert_eq!(has_begun, gained.is_some_and(|ticket| ticket.room == invitation));
    }
    let left = "SELECT room FROM seats WHERE player IN (SELECT player FROM revoked_keys)";
    assert_eq!(database.texts(left).await, [""; 0]);
}

async fn a_revoked_token_cannot_resign_on_a_node_that_has_not_heard(database: Database) {
    let server = Server::start(&database);
    let mut table = Table::with_keys(&server, &server).await;
    database.execute("UPDATE seats SET token_hash = '', is_sole = 1 WHERE seat = 'red'").await;
    table.red.send(json!({"type": "resign"})).await;
    assert_eq!(table.red.farewell().await, "bad_token 1008");
    assert_eq!(database.log_of(&table.room).await.len(), 2);
}

async fn resign(server: &Server, ticket: &Ticket) {
    let mut client = Client::sit(server, ticket).await;
    client.send(json!({"type": "resign"})).await;
    client.until(Client::is_over).await;
}

async fn a_tally_leaves_out_one_screen_and_games_taken_up_again(database: Database) {
    let server = Server::start(&database);
    Table::with_keys(&server, &server).await.blue_resigns().await;
    // More seats than are read at a time.
    for _ in 0..126 {
        let red = server.create(json!({"name": "Aki", "player": AKI})).await;
        let both = json!({"name": "Ben", "player": AKI, "both": true});
        server.ok(&format!("/api/rooms/{}/join", red.room), both).await;
        resign(&server, &red).await;
    }
    assert!(server.games(AKI).await.iter().all(|game| game["both"] == true));

    let mut wish = json!({"name": "Aki", "player": AKI, "opponent": "easy", "first": "red"});
    let lost = server.create(wish.clone()).await;
    resign(&server, &lost).await;
    (wish["first"], wish["from"]) = (Value::Null, json!({"room": lost.room, "actions": 0}));
    for _ in 0..2 {
        resign(&server, &server.create(wish.clone()).await).await;
    }
    server
        .ok(&format!("/api/rooms/{}/hide", lost.room), json!({"player": AKI, "hidden": true}))
        .await;
    let expected = json!([
        {"name": "Ben", "computer": null, "won": 1, "lost": 0, "drawn": 0},
        {"name": "Computer", "computer": "easy", "won": 0, "lost": 1, "drawn": 0},
    ]);
    let shelves = "SELECT shelf FROM seats ORDER BY room, seat";
    let before = database.texts(shelves).await;
    for _ in 0..2 {
        assert_eq!(server.ok("/api/rivals", json!({"player": AKI})).await["rivals"], expected);
        assert_eq!(server.games(AKI).await.iter().filter(|it| it["retry"] == true).count(), 2);
        // As release 2 wrote them.
        database.execute("UPDATE seats SET listing = replace(listing, 'is_retry', 'x')").await;
    }
    assert_eq!(database.texts(shelves).await, before);
}

async fn shelf(server: &Server, player: &str, shelf: &str) -> Vec<Value> {
    let page = server.ok("/api/games", json!({"player": player, "shelf": shelf})).await;
    page["games"].as_array().unwrap().clone()
}

async fn an_unread_message_keeps_a_game_current_past_its_rematch(database: Database) {
    let server = Server::start(&database);
    let mut table = Table::with_keys(&server, &server).await;
    table.blue_resigns().await;
    table.blue.send(json!({"type": "rematch"})).await;
    table.red.until(|red| red.room["rematch"]["offers"] == json!(["blue"])).await;
    table.red_says("Away until Friday").await;
    table.red.send(json!({"type": "rematch"})).await;
    table.blue.until(|blue| blue.room["rematch"]["room"].is_string()).await;

    let unread = async |player| {
        let games = shelf(&server, player, "current").await;
        (games.len(), games.iter().filter_map(|game| game["unread"].as_u64()).sum::<u64>())
    };
    assert_eq!((unread(AKI).await, unread(BEN).await), ((1, 0), (2, 1)));
    table.blue.look().await;
    assert_eq!(unread(BEN).await, (1, 0));
}

async fn a_hidden_game_is_back_only_while_something_waits_there(database: Database) {
    let server = Server::start(&database);
    let mut table = Table::with_keys(&server, &server).await;
    table.red_says("Never read").await;
    table.blue_resigns().await;
    let hide = json!({"player": BEN, "hidden": true});
    server.ok(&format!("/api/rooms/{}/hide", table.room), hide).await;
    let is_hidden = async || {
        let hidden = shelf(&server, BEN, "hidden").await.len();
        assert_eq!(shelf(&server, BEN, "current").await.len(), 1 - hidden);
        assert_eq!(server.games(BEN).await.len(), 1 - hidden);
        hidden == 1
    };
    for (message, offers) in [("rematch", json!(["red"])), ("cancel_rematch", json!([]))] {
        table.red.send(json!({"type": message})).await;
        table.blue.until(|blue| blue.room["rematch"]["offers"] == offers).await;
        assert_eq!(is_hidden().await, message == "cancel_rematch");
    }
    table.red_says("Another time?").await;
    assert!(!is_hidden().await);
    // A node of release 2 looks for a key's seats on no other shelves.
    let unknown = "SELECT shelf FROM seats WHERE shelf NOT IN ('current', 'past', 'hidden')";
    assert!(database.texts(unknown).await.is_empty());
    table.blue.look().await;
    assert!(is_hidden().await);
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
