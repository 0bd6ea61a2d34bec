//! A game that is still being played: its replay, and what a player is told to plan with.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::*;

async fn page(server: &Server, room: &str, from: impl std::fmt::Display) -> (u16, Value) {
    server.get(&format!("/api/rooms/{room}/replay?from={from}")).await
}

async fn plan(server: &Server, room: &str, token: Option<&str>) -> Client {
    let hello = json!({"type": "hello", "token": token, "ahead": true});
    Client::greet(server, room, hello).await.welcomed().await
}

/// Plays a game with undos, and keeps what a spectator was sent for each action that stands.
#[tokio::test]
async fn the_replay_so_far_is_what_a_spectator_was_sent() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let mut spectator = Client::watch(&server, &table.room).await;
    let (mut states, mut steps) = (vec![spectator.state.clone()], Vec::new());
    while !spectator.is_over() {
        if spectator.seq % 7 == 0 && table.mover().state["can_undo"] == true {
            table.undo().await;
            spectator.expect("patch").await;
            drop((states.pop(), steps.pop()));
        } else {
            table.play(1).await;
            let patch = spectator.expect("patch").await;
            states.push(spectator.state.clone());
            steps.push(json!({"ops": patch["ops"], "events": patch["events"]}));
        }
        let is_choosing = table.mover().state["drawn"] != json!([]);
        if !is_choosing && spectator.seq % 40 != 0 && !spectator.is_over() {
            continue;
        }
        let last = steps.len();
        let starts = if is_choosing { vec![last - 1] } else { vec![0, last / 2, last] };
        for start in starts {
            let mut next = Some(start);
            while let Some(from) = next {
                let (status, page) = page(&server, &table.room, from).await;
                next = page["next"].as_u64().map(|next| next as usize);
                let sent = &steps[from..next.unwrap_or(steps.len())];
                let mut expected = json!({"state": states[from], "steps": sent});
                if let Some(next) = next {
                    expected["next"] = next.into();
                }
                assert_eq!((status, &page), (200, &expected));
                assert!(page.to_string().len() < 38 << 10);
            }
        }
    }
    let whole = server.get(&format!("/api/rooms/{}/replay", table.room)).await.1;
    assert_eq!(whole, json!({"state": states[0], "steps": steps}));
}

#[tokio::test]
async fn a_page_is_of_a_game_that_has_begun_and_a_moment_that_it_has_had() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let invitation = server.create(json!({"name": "Aki"})).await;
    assert_eq!(refusal(page(&server, &invitation.room, 0).await), "409 game_not_started");

    let mut table = Table::new(&server).await;
    table.open().await;
    for from in ["5", "-1", "", "two", "99999999999999999999999"] {
        assert_eq!(refusal(page(&server, &table.room, from).await), "400 bad_request", "{from}");
    }
    let unpaged = format!("/api/rooms/{}/replay?other=1", table.room);
    assert_eq!(refusal(server.get(&unpaged).await), "409 game_not_over");

    table.blue_resigns().await;
    let last = page(&server, &table.room, 4).await.1;
    assert_eq!(last["state"]["result"], Value::Null);
    assert_eq!(last["steps"][0]["events"], json!([{"type": "resigned", "seat": "blue"}]));
}

#[tokio::test]
async fn only_a_waiting_player_who_asked_is_told_what_lies_ahead() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.open().await;
    let mut blue = plan(&server, &table.room, Some(&table.tickets[1].token)).await;
    let mut others = [
        plan(&server, &table.room, Some(&table.tickets[0].token)).await,
        plan(&server, &table.room, None).await,
    ];
    blue.expect("noted").await;
    assert_eq!(blue.expect("ahead").await["areas"]["bank"]["card"][0]["power"], 1);

    table.act(&to_the_bank()).await;
    blue.expect("patch").await;
    let ahead = blue.expect("ahead").await;
    assert_eq!(ahead["seq"], blue.seq);
    assert_eq!(ahead["areas"]["bank"], json!({"why": {"code": "occupied"}}));

    table.blue_resigns().await;
    for other in &mut others {
        for kind in ["noted", "patch", "patch"] {
            other.expect(kind).await;
        }
    }
}

#[tokio::test]
async fn the_cards_noted_are_those_that_the_viewer_was_shown() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let invitation = server.create(json!({"name": "Aki"})).await;
    let mut host = plan(&server, &invitation.room, Some(&invitation.token)).await;
    assert_eq!(
        host.refused(json!({"type": "resign"})).await,
        "game_not_started",
        "nothing is noted yet"
    );

    let mut table = Table::new(&server).await;
    let mut spectator = Client::watch(&server, &table.room).await;
    let mut shown: [[BTreeSet<String>; 2]; 3] = Default::default();
    let ids = |list: &Value| -> Vec<String> {
        list.as_array().unwrap().iter().filter_map(|id| Some(id.as_str()?.to_owned())).collect()
    };
    loop {
        let tokens = [Some(&*table.tickets[0].token), Some(&*table.tickets[1].token), None];
        for (index, viewer) in [&table.red, &table.blue, &spectator].into_iter().enumerate() {
            let ([orders, technologies], state) = (&mut shown[index], &viewer.state);
            let kept = ["red", "blue"].map(|seat| &state["players"][seat]["orders"]);
            orders.extend([&state["drawn"], kept[0], kept[1]].into_iter().flat_map(ids));
            technologies.extend(ids(&state["technologies"]));
            if viewer.seq % 25 == 0 || state["step"]["type"] == "port" || viewer.is_over() {
                let mut fresh = plan(&server, &table.room, tokens[index]).await;
                let expected =
                    json!({"type": "noted", "orders": orders, "technologies": technologies});
                assert_eq!(fresh.expect("noted").await, expected);
                fresh.socket.close(None).await.unwrap();
                fresh.farewell().await;
            }
        }
        if table.play(1).await.is_empty() {
            break;
        }
        spectator.expect("patch").await;
    }
    assert!(shown[0][0] != shown[1][0] && shown[2][0].len() < shown[0][0].len());
}

#[tokio::test]
async fn pages_are_charged_though_each_is_small() {
    let database = Database::sqlite();
    let server = Server::with(&database, &[]);
    let mut table = Table::new(&server).await;
    table.play(80).await;
    // Most of the allowance goes at once, which saves asking for hundreds of pages.
    let check = format!("http://{}/api/sets/check", server.address);
    for _ in 0..12 {
        assert_eq!(answer(server.http.post(&check).body(" ".repeat(1_000_000))).await.0, 200);
    }
    for _ in 0..1000 {
        let answer = page(&server, &table.room, 0).await;
        if answer.0 != 200 {
            assert_eq!(refusal(answer), "429 rate_limited");
            table.play(1).await;
            return;
        }
    }
    panic!("pages have no bound");
}
