//! Several nodes on one PostgreSQL database.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{computer::play_on, support::*};

on_postgres!(
    everything_works_with_the_players_on_different_nodes,
    of_two_conflicting_moves_on_two_nodes_exactly_one_counts,
    of_two_joins_on_two_nodes_one_gets_the_seat,
    the_computer_moves_once_however_many_nodes_hold_its_room,
    nodes_that_start_together_migrate_safely,
    a_killed_nodes_players_go_offline_and_carry_on_elsewhere,
    a_node_that_was_cut_off_catches_up,
    a_commit_whose_answer_is_lost_is_settled_by_the_log,
    a_node_serves_the_files_of_another_versions_page,
);

fn two_nodes(database: &Database) -> (Server, Server) {
    (Server::start(database), Server::start(database))
}

fn blue_is(online: bool) -> impl Fn(&Client) -> bool {
    move |client| client.room["players"]["blue"]["online"] == online
}

async fn everything_works_with_the_players_on_different_nodes(database: Database) {
    let (one, two) = two_nodes(&database);
    let red = one.create(json!({"name": "Aki", "first": "red"})).await;
    let mut waiting = Client::sit(&one, &red).await;
    let blue = two.join(&red.room, "Ben").await;
    waiting.expect("snapshot").await;

    let mut table = Table::resume(&one, &two, [red, blue]).await;
    let mut spectator = Client::watch(&two, &table.room).await;
    table.red.until(|red| blue_is(true)(red) && red.room["spectators"] == 1).await;
    table.blue.until(|blue| blue.room["players"]["red"]["online"] == true).await;
    table.open().await;
    table.act(&to_the_bank()).await;
    table.undo().await;
    table.red_says("Across the sea").await;
    table.finish().await;
    spectator.until(Client::is_over).await;
    spectator.assert_same_as(&Client::watch(&one, &table.room).await);

    // Both ask at once, and there is one rematch.
    let (rematch, is_agreed) =
        (json!({"type": "rematch"}), |it: &Client| it.room["rematch"]["room"].is_string());
    tokio::join!(table.red.send(rematch.clone()), table.blue.send(rematch));
    tokio::join!(table.red.until(is_agreed), table.blue.until(is_agreed));
    assert_eq!(table.red.room["rematch"], table.blue.room["rematch"]);
    assert_eq!(database.texts("SELECT id FROM rooms").await.len(), 2);

    drop(table.blue);
    table.red.until(blue_is(false)).await;
}

async fn of_two_conflicting_moves_on_two_nodes_exactly_one_counts(database: Database) {
    let (one, two) = two_nodes(&database);
    let mut table = Table::new(&one).await;
    table.open().await;
    let mut other_tab = Client::sit(&two, &table.tickets[0]).await;
    let to_the_sea = json!({"type": "place", "area": "fishery", "boost": false});
    for _ in 0..30 {
        let bank = to_the_bank();
        tokio::join!(table.red.act(&bank), other_tab.act(&to_the_sea));
        let seq = table.red.seq + 1;
        table.red.until(|red| red.seq == seq).await;
        other_tab.until(|tab| tab.seq == seq).await;
        other_tab.assert_same_as(&table.red);
        let bank_won = table.red.state["players"]["red"]["power_cards"][0]["area"] == "bank";
        let loser = if bank_won { &mut other_tab } else { &mut table.red };
        assert_eq!(loser.expect("error").await["code"], "stale");

        table.blue.expect("patch").await;
        table.undo().await;
        other_tab.expect("patch").await;
    }
    assert_eq!(database.log_of(&table.room).await.len(), 2 + 4 + 30 * 2);
}

async fn of_two_joins_on_two_nodes_one_gets_the_seat(database: Database) {
    let (one, two) = two_nodes(&database);
    for _ in 0..10 {
        let path = format!("/api/rooms/{}/join", one.create(json!({"name": "Aki"})).await.room);
        let guest = json!({"name": "Ben"});
        let (first, second) = tokio::join!(one.post(&path, guest.clone()), two.post(&path, guest));
        assert_eq!([first.0.min(second.0), first.0.max(second.0)], [200, 409]);
    }
}

async fn the_computer_moves_once_however_many_nodes_hold_its_room(database: Database) {
    let (one, two) = two_nodes(&database);
    let ticket = one.create(json!({"name": "Aki", "opponent": "easy"})).await;
    let mut spectator = Client::watch(&two, &ticket.room).await;
    let mut person = Client::sit(&one, &ticket).await;
    play_on(&mut person, Client::is_over).await;
    spectator.until(Client::is_over).await;
    assert_eq!(spectator.log, person.log);
    let events = person.log.iter().flat_map(|events| events.as_array().unwrap());
    let is_its_card = |event: &&Value| {
        event["type"] == "placed" && event["seat"] == "blue" && event["agent"] != true
    };
    assert_eq!(events.filter(is_its_card).count(), 16);
    assert_eq!(database.log_of(&ticket.room).await.len() as u64, 2 + person.seq);
}

async fn nodes_that_start_together_migrate_safely(database: Database) {
    let start = |_| {
        let mut command = Server::command(&database.location);
        std::thread::spawn(move || Server::spawn(&mut command))
    };
    let nodes = [(); 5].map(start).map(|starting| starting.join().unwrap());
    for node in &nodes {
        assert_eq!(node.get("/healthz").await.0, 200);
    }
}

async fn a_killed_nodes_players_go_offline_and_carry_on_elsewhere(database: Database) {
    let (one, mut two) = two_nodes(&database);
    let mut table = Table::across(&one, &two).await;
    table.play(20).await;
    table.red.until(blue_is(true)).await;
    two.stop(Signal::KILL);
    table.red.until(blue_is(false)).await;
    table.reconnect(&one).await;
    table.finish().await;
}

async fn a_node_that_was_cut_off_catches_up(database: Database) {
    let relay = Relay::to(&database);
    let (one, two) =
        (Server::start(&database), Server::spawn(&mut Server::command(&relay.location)));
    let mut table = Table::across(&one, &two).await;
    table.red.until(blue_is(true)).await;

    relay.cut(true);
    table.red.until(blue_is(false)).await;
    for _ in 0..2 {
        table.red.act(&table.red.legal()[0].clone()).await;
        table.red.expect("patch").await;
    }
    let act = json!({"type": "act", "seq": 2, "action": {"type": "pass"}});
    assert_eq!(table.blue.refused(act).await, "storage_unavailable");

    relay.cut(false);
    table.blue.until(|blue| blue.seq == 2).await;
    table.red.until(blue_is(true)).await;
    table.finish().await;
}

async fn a_commit_whose_answer_is_lost_is_settled_by_the_log(database: Database) {
    let relay = Relay::to(&database);
    let server = Server::spawn(&mut Server::command(&relay.location));
    relay.lose_the_answer_to("\"created\"");
    let red = server.create(json!({"name": "Aki"})).await;
    assert!(relay.has_lost_it());
    relay.lose_the_answer_to("\"joined\"");
    let blue = server.join(&red.room, "Ben").await;
    assert!(relay.has_lost_it());

    let mut table = Table::resume(&server, &server, [red, blue]).await;
    relay.lose_the_answer_to("keep_order");
    table.play(1).await;
    assert!(relay.has_lost_it());
    relay.lose_the_answer_to("Only once");
    table.red_says("Only once").await;
    assert!(relay.has_lost_it());
    table.play(1).await;
    assert_eq!(database.log_of(&table.room).await.len(), 5);
}

async fn a_node_serves_the_files_of_another_versions_page(database: Database) {
    let old = Server::start(&database);
    let version = Table::new(&old).await.red.heard[0]["version"].as_str().unwrap().to_owned();
    let script = old.get(&format!("/assets/{version}/js/main.js")).await;
    database.execute("UPDATE client_files SET version = 'older'").await;

    let new = Server::start(&database);
    let response = new.http.get(new.url("/assets/older/js/main.js")).send().await.unwrap();
    assert_eq!(response.headers()["content-type"], "text/javascript");
    assert_eq!((200, response.text().await.unwrap().into()), script);
    for missing in ["/assets/older/js/none.js", "/assets/oldest/js/main.js", "/assets/%00/%00"] {
        assert_eq!(refusal(new.get(missing).await), "404 not_found");
    }
}
