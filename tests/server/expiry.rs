//! Rooms leave memory when idle, and the database when expired.

use rustix::process::Signal;
use serde_json::json;

use crate::support::*;

on_both_databases!(
    an_idle_room_leaves_memory_and_comes_back,
    invitations_expire_and_games_only_with_a_retention,
);

async fn an_idle_room_leaves_memory_and_comes_back(database: Database) {
    let server = Server::with(&database, &["--metrics-listen", "127.0.0.1:0"]);
    let mut table = Table::new(&server).await;
    table.play(10).await;
    assert_eq!(server.metric("yokohama_rooms").await, 1.0);
    for client in [&mut table.red, &mut table.blue] {
        client.socket.close(None).await.unwrap();
    }
    eventually("it has left", async || server.metric("yokohama_rooms").await == 0.0).await;
    table.reconnect(&server).await;
    table.play(10).await;
}

async fn invitations_expire_and_games_only_with_a_retention(database: Database) {
    let mut server = Server::start(&database);
    let age = async |room: &str, days: i64| {
        let millis = days * 24 * 60 * 60 * 1000;
        let sql =
            format!("UPDATE rooms SET created_at = created_at - {millis} WHERE id = '{room}'");
        database.execute(&sql).await;
        for number in 0..3 {
            database.tamper(room, number, &format!("UPDATE entries SET at = at - {millis}")).await;
        }
        room.to_owned()
    };
    let invitation =
        async |days| age(&server.create(json!({"name": "Aki"})).await.room, days).await;
    let (recent_invitation, old_invitation) = (invitation(29).await, invitation(31).await);
    let (mut moved, mut chatted) = (Table::new(&server).await, Table::new(&server).await);
    age(&moved.room, 400).await;
    moved.reconnect(&server).await;
    moved.play(1).await;
    age(&moved.room, 9).await;
    age(&chatted.room, 40).await;
    chatted.reconnect(&server).await;
    chatted.red_says("Still there?").await;

    let mut remaining =
        vec![recent_invitation, old_invitation.clone(), moved.room, chatted.room.clone()];
    remaining.sort();
    for (flags, expired) in [(&[][..], old_invitation), (&["--retention-days", "10"], chatted.room)]
    {
        server.stop(Signal::TERM);
        server = Server::with(&database, flags);
        server.logged("deleted expired rooms").await;
        remaining.retain(|room| *room != expired);
        assert_eq!(database.texts("SELECT id FROM rooms ORDER BY id").await, remaining);
        assert!(database.log_of(&expired).await.is_empty());
        assert_eq!(
            refusal(server.get(&format!("/api/rooms/{expired}")).await),
            "404 room_not_found"
        );
    }
}
