//! Alerts by Web Push, against a stand-in service.

use rustix::process::Signal;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpListener,
    time::timeout,
};

use crate::support::*;

on_both_databases!(
    alerts_survive_a_crash_and_spare_whoever_is_looking,
    a_busy_service_is_tried_again_and_a_dead_subscription_goes,
    what_is_no_longer_true_is_not_sent,
    one_row_serves_every_device_and_each_gets_it_once,
    slow_endpoints_hold_up_nobody_else_and_a_stop_repeats_nothing,
    what_release_2_has_queued_is_sent;
    one_alert_is_sent_however_many_nodes_run,
);

/// Kills the server and starts one for which every queued alert is due.
async fn hasten(server: &mut Server, service: &PushService, database: &Database) {
    server.stop(Signal::KILL);
    database.execute("UPDATE seat_alerts SET due_at = 0").await;
    *server = service.server(database);
}

pub async fn assert_no_more(service: &mut PushService, database: &Database) {
    let is_empty = async || {
        database
            .texts("SELECT kind FROM seat_alerts UNION ALL SELECT kind FROM alerts")
            .await
            .is_empty()
    };
    eventually("the queue is empty", is_empty).await;
    assert_eq!(service.posts.try_recv().ok(), None);
}

async fn alerts_survive_a_crash_and_spare_whoever_is_looking(database: Database) {
    let mut service = PushService::start().await;
    let mut server = service.server(&database);
    let key = server.get("/api/push").await.1;
    let (mut watched, mut left) =
        (Table::with_keys(&server, &server).await, Table::with_keys(&server, &server).await);
    service.subscribe(&server, BEN, "phone").await;

    watched.play(2).await;
    watched.red_says("Looking?").await;
    watched.blue.look().await;
    // Blue has a socket here too, but not a page that is showing the room.
    for text in ["One", "Two", "Three"] {
        left.red_says(text).await;
    }
    left.play(2).await;
    hasten(&mut server, &service, &database).await;

    let mut messages = [service.next().await.1, service.next().await.1];
    messages.sort_by_key(|message| message["kind"].to_string());
    let room = &left.room;
    let chat = json!({"room": room, "kind": "chat", "name": "Aki", "your_turn": true,
                      "text": "Three", "language": "ja"});
    let turn =
        json!({"room": room, "kind": "turn", "name": "Aki", "your_turn": true, "language": "ja"});
    assert_eq!(messages, [chat, turn]);
    assert_no_more(&mut service, &database).await;
    assert_eq!(server.get("/api/push").await.1, key);
}

async fn a_busy_service_is_tried_again_and_a_dead_subscription_goes(database: Database) {
    let mut service = PushService::start().await;
    let mut server = service.server(&database);
    let mut table = Table::with_keys(&server, &server).await;
    service.subscribe(&server, BEN, "telephone").await;
    for (answers, subscriptions) in [(&[406, 201][..], 1), (&[307], 1), (&[410], 0)] {
        service.answers.lock().unwrap().extend(answers);
        table.red_says("Hello").await;
        hasten(&mut server, &service, &database).await;
        for _ in answers {
            assert_eq!(service.next().await.0, "telephone");
        }
        assert_no_more(&mut service, &database).await;
        assert_eq!(database.texts("SELECT id FROM subscriptions").await.len(), subscriptions);
        if subscriptions == 1 {
            assert!(server.logged("Not now for /*").await.contains(&answers[0].to_string()));
        }
        assert!(!server.log().contains("telephone"), "{}", server.log());
        let renewal = json!({"player": BEN, "subscription": service.subscription("telephone"), "renew": true});
        assert_eq!(server.ok("/api/push", renewal).await, json!({"renewed": subscriptions == 1}));
        table.reconnect(&server).await;
    }
    assert!(database.texts("SELECT id FROM subscriptions").await.is_empty());
}

async fn what_is_no_longer_true_is_not_sent(database: Database) {
    let mut service = PushService::start().await;
    let mut server = service.server(&database);
    let mut table = Table::with_keys(&server, &server).await;
    service.subscribe(&server, BEN, "phone").await;
    service.answers.lock().unwrap().extend([503; 16]);
    table.play(2).await;
    hasten(&mut server, &service, &database).await;
    assert_eq!(service.next().await.1["kind"], "turn");

    table.reconnect(&server).await;
    table.red.send(json!({"type": "resign"})).await;
    table.both_patched().await;
    for (kind, offers) in [("rematch", json!(["red"])), ("cancel_rematch", json!([]))] {
        table.red.send(json!({"type": kind})).await;
        table.red.until(|red| red.room["rematch"]["offers"] == offers).await;
    }
    server.stop(Signal::KILL);
    service.answers.lock().unwrap().clear();
    while service.posts.try_recv().is_ok() {}
    database.execute("UPDATE seat_alerts SET due_at = 0").await;
    let _server = service.server(&database);
    assert_eq!(service.next().await.1["kind"], "resigned");
    assert_no_more(&mut service, &database).await;
}

async fn one_row_serves_every_device_and_each_gets_it_once(database: Database) {
    let mut service = PushService::start().await;
    let mut server = service.server(&database);
    let mut table = Table::with_keys(&server, &server).await;
    table.red_says("Nobody has subscribed").await;
    assert_no_more(&mut service, &database).await;

    let other_key = BEN.replace("ben", "two");
    let adoption = json!({"player": other_key, "token": table.tickets[1].token});
    server.ok(&format!("/api/rooms/{}/seats", table.room), adoption).await;
    for (key, device) in [(BEN, "a"), (BEN, "b"), (&other_key, "c")] {
        service.subscribe(&server, key, device).await;
    }
    table.red_says("Hello").await;
    assert_eq!(database.texts("SELECT kind FROM seat_alerts").await, ["chat"]);

    service.answers.lock().unwrap().push_back(503);
    hasten(&mut server, &service, &database).await;
    let mut devices = Vec::new();
    for _ in 0..4 {
        devices.push(service.next().await.0);
    }
    assert_eq!(devices.pop().as_ref(), devices.first());
    devices.sort();
    assert_eq!(devices, ["a", "b", "c"]);
    assert_no_more(&mut service, &database).await;
}

async fn slow_endpoints_hold_up_nobody_else_and_a_stop_repeats_nothing(database: Database) {
    let mut service = PushService::start().await;
    let mut server = service.server(&database);
    let mut tables = Vec::new();
    for _ in 0..8 {
        tables.push(Table::with_keys(&server, &server).await);
    }
    for device in 0..16 {
        service.subscribe(&server, BEN, &format!("slow{device}")).await;
    }
    service.subscribe(&server, AKI, "phone").await;
    for table in &mut tables {
        table.red_says("Hello").await;
    }
    tables[0].blue_resigns().await;
    server.stop(Signal::KILL);
    database
        .execute("UPDATE seat_alerts SET due_at = CASE kind WHEN 'chat' THEN 0 ELSE 1 END")
        .await;
    server = service.server(&database);

    let mut posts = Vec::new();
    while !posts.iter().any(|(device, _)| device == "phone") || posts.len() < 5 {
        posts.push(service.next().await);
    }
    assert_eq!(posts.len(), 5, "four of the slow, and the other player's");

    // Those four have reached the service, and have had no answer.
    assert!(server.stop(Signal::TERM).success());
    database.execute("UPDATE seat_alerts SET due_at = 0").await;
    let sent = database.texts("SELECT sent_to FROM seat_alerts").await.concat();
    assert_eq!(sent.split_whitespace().count(), 4);
    let _server = service.server(&database);
    for _ in 0..4 {
        let post = service.next().await;
        assert!(!posts.contains(&post), "{post:?}");
    }
}

/// Its statements go on working beside this version's, and it may be stopped with alerts in its table.
async fn what_release_2_has_queued_is_sent(database: Database) {
    let mut service = PushService::start().await;
    let mut server = service.server(&database);
    let mut table = Table::with_keys(&server, &server).await;
    table.play(2).await;
    for device in ["laptop", "phone"] {
        service.subscribe(&server, BEN, device).await;
    }
    server.stop(Signal::KILL);
    // The laptop has had its own.
    let queue = "
        INSERT INTO alerts (room, subscription, kind, cause, body, due_at, attempts)
        SELECT rooms.id, subscriptions.id, kind, 3, '{}', 0, 1
        FROM rooms, subscriptions, (SELECT 'Turn' AS kind UNION SELECT 'RematchBegan') AS kinds
        WHERE body LIKE '%/phone%'";
    database.execute(queue).await;
    let _server = service.server(&database);
    let describe = |(device, message): (String, Value)| format!("{device} {}", message["kind"]);
    let mut posts = [service.next().await, service.next().await].map(describe);
    posts.sort();
    assert_eq!(posts, [r#"phone "rematch_began""#, r#"phone "turn""#]);
    assert_no_more(&mut service, &database).await;
}

async fn one_alert_is_sent_however_many_nodes_run(database: Database) {
    let mut service = PushService::start().await;
    let mut nodes = [(); 3].map(|()| service.server(&database));
    assert_eq!(nodes[0].get("/api/push").await, nodes[2].get("/api/push").await);
    let mut table = Table::with_keys(&nodes[0], &nodes[1]).await;
    for device in ["laptop", "phone"] {
        service.subscribe(&nodes[1], BEN, device).await;
    }
    table.play(2).await;
    // The node that queued it does not live to send it.
    nodes[0].stop(Signal::KILL);
    let mut devices = [service.next().await.0, service.next().await.0];
    devices.sort();
    assert_eq!(devices, ["laptop", "phone"]);
    assert_no_more(&mut service, &database).await;
}

#[tokio::test]
async fn a_subscription_is_checked_and_can_be_taken_back() {
    let (database, service) = (Database::sqlite(), PushService::start().await);
    let server = service.server(&database);
    let stranger = PushService::start().await;
    for (part, value, cause) in [
        ("/endpoint", format!("{}/a", stranger.origin), "not at an allowed push service"),
        ("/endpoint", format!("{}/{}", service.origin, "a".repeat(2048)), "2,048 bytes"),
        ("/keys/p256dh", "AAAA".into(), "`p256dh`"),
        ("/keys/auth", "AAAA".into(), "`auth`"),
    ] {
        let mut subscription = service.subscription("phone");
        *subscription.pointer_mut(part).unwrap() = value.into();
        let answer =
            server.post("/api/push", json!({"player": AKI, "subscription": subscription})).await;
        assert!(answer.1["message"].as_str().unwrap().contains(cause), "{answer:?}");
        assert_eq!(refusal(answer), "400 bad_subscription");
    }

    let count = async || database.texts("SELECT id FROM subscriptions").await.len();
    for device in 0..20 {
        service.subscribe(&server, AKI, &device.to_string()).await;
    }
    assert_eq!(count().await, 16);
    let endpoint = service.subscription("19")["endpoint"].take();
    for (player, left) in [(BEN, 16), (AKI, 15)] {
        server.ok("/api/push/remove", json!({"player": player, "endpoint": endpoint})).await;
        assert_eq!(count().await, left);
    }

    drop(server);
    let server = Server::with(&database, &["--no-push"]);
    assert_eq!(refusal(server.get("/api/push").await), "404 push_disabled");
}

/// Neither stand-in has a certificate, so this goes as far as the first byte of TLS.
#[tokio::test]
async fn a_service_is_reached_through_the_hosts_proxy() {
    const TLS_HANDSHAKE: u8 = 22;
    let listen = async || TcpListener::bind("127.0.0.1:0").await.unwrap();
    let accept = async |listener: &TcpListener| {
        BufReader::new(timeout(PATIENCE, listener.accept()).await.unwrap().unwrap().0)
    };
    for (scheme, exceptions, is_used, said) in [
        ("http", "example.com", true, "through a proxy"),
        ("http", "example.com, 127.0.0.1", false, "through a proxy"),
        ("socks5", "", false, "sent directly"),
    ] {
        let (database, proxy, service) = (Database::sqlite(), listen().await, listen().await);
        let address = service.local_addr().unwrap();
        let origin = format!("https://{address}");
        let mut command = Server::command(&database.location);
        let url = format!("{scheme}://aki:hunter2@{}", proxy.local_addr().unwrap());
        command
            .args(["--push-origin", &origin])
            .env("HTTPS_PROXY", url)
            .env("no_proxy", exceptions);

        let mut server = Server::spawn(&mut command);
        let mut table = Table::with_keys(&server, &server).await;
        let subscribe = async |origin: &str| {
            let body = json!({"player": BEN, "subscription": subscription_at(origin, "phone")});
            server.post("/api/push", body).await.0
        };
        let not_allowed = format!("https://{}", proxy.local_addr().unwrap());
        assert_eq!([subscribe(&not_allowed).await, subscribe(&origin).await], [400, 204]);
        table.red_says("Hello").await;
        server.stop(Signal::KILL);
        database.execute("UPDATE seat_alerts SET due_at = 0").await;
        let server = Server::spawn(&mut command);

        let mut connection = accept(if is_used { &proxy } else { &service }).await;
        if is_used {
            let mut head = String::new();
            while connection.read_line(&mut head).await.unwrap() > 2 {}
            assert!(head.starts_with(&format!("CONNECT {address} ")), "{head}");
            assert!(head.contains("Basic YWtpOmh1bnRlcjI="), "{head}");
            connection.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await.unwrap();
        }
        assert_eq!(connection.read_u8().await.unwrap(), TLS_HANDSHAKE);
        assert!(server.logged(said).await.contains("HTTPS_PROXY"));
        assert!(!server.log().contains("hunter2"));
    }
}
