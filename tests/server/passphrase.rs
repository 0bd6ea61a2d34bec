//! Keeping a server to friends.

use rustix::process::Signal;
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn making_a_room_needs_it_and_an_invitation_does_not() {
    let database = Database::sqlite();
    let mut server = Server::with(&database, &["--passphrase", "横浜 sesame"]);
    for guess in [json!(null), json!(""), json!("横浜"), json!("横浜 Sesame")] {
        let answer = server.post("/api/rooms", json!({"name": "Aki", "passphrase": guess})).await;
        assert_eq!(refusal(answer), "403 passphrase_needed");
    }
    let request = server.http.post(server.url("/api/rooms")).json(&json!({"name": "Aki"}));
    assert_eq!(answer(request.header("x-passphrase", "%E6%A8%AA%E6%B5%9C%20sesame")).await.0, 201);

    let red = server.create(json!({"name": "Aki", "passphrase": " 横浜 sesame "})).await;
    let blue = server.join(&red.room, "Ben").await;
    Table::resume(&server, &server, [red, blue]).await.play(4).await;

    server.stop(Signal::TERM);
    let help = succeeds(binary().arg("--help").env("YOKOHAMA_PASSPHRASE", "sesame"));
    for text in [server.log(), database.contents().await.concat(), help] {
        assert!(!text.to_lowercase().contains("sesame"), "{text}");
    }
}

#[tokio::test]
async fn only_wrong_guesses_are_limited() {
    let database = Database::sqlite();
    let server = Server::with(&database, &["--passphrase", "sesame"]);
    let create = async |guess: Option<&str>| {
        server.post("/api/rooms", json!({"name": "Aki", "passphrase": guess})).await.0
    };
    for _ in 0..20 {
        assert_eq!([create(None).await, create(Some("sesame")).await], [403, 201]);
    }
    let mut guesses = 0;
    while create(Some("barley")).await == 403 {
        guesses += 1;
        assert!(guesses < 15);
    }
    assert!(guesses >= 10);
}

#[test]
fn a_blank_flag_does_not_leave_the_server_open() {
    let database = Database::sqlite();
    fails(Server::command(&database.location).args(["--passphrase", " "]), &["1 to 200"]);
}
