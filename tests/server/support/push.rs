//! A stand-in for a push service, on loopback. The browser tests have another, which checks the
//! cryptography with independent libraries.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    body::Bytes,
    http::{StatusCode, Uri},
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use p256::{SecretKey, elliptic_curve::sec1::ToEncodedPoint};
use serde_json::{Value, json};
use tokio::{net::TcpListener, sync::mpsc, time::timeout};

use super::{Database, PATIENCE, Server};

const AUTH: [u8; 16] = [2; 16];

pub struct PushService {
    pub origin: String,
    /// The statuses of its next answers. After these it answers 201, but never to a device named `slow…`.
    pub answers: Arc<Mutex<VecDeque<u16>>>,
    pub posts: mpsc::UnboundedReceiver<(String, Value)>,
}

fn browsers_key() -> SecretKey {
    SecretKey::from_slice(&[1; 32]).unwrap()
}

pub fn subscription_at(origin: &str, device: &str) -> Value {
    let p256dh = BASE64.encode(browsers_key().public_key().to_encoded_point(false));
    let keys = json!({"p256dh": p256dh, "auth": BASE64.encode(AUTH)});
    json!({"endpoint": format!("{origin}/{device}"), "expirationTime": null, "keys": keys})
}

impl PushService {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let (answers, (report, posts)) =
            (Arc::<Mutex<VecDeque<_>>>::default(), mpsc::unbounded_channel());
        let planned = answers.clone();
        let take = async move |uri: Uri, body: Bytes| {
            let message = web_push_native::decrypt(body.into(), &browsers_key(), &AUTH.into());
            let message = serde_json::from_slice(&message.unwrap()).unwrap();
            let status = planned.lock().unwrap().pop_front().unwrap_or(201);
            let _ = report.send((uri.path()[1..].to_owned(), message));
            if uri.path().starts_with("/slow") {
                std::future::pending::<()>().await;
            }
            let reason = format!("Not now for {uri}");
            (StatusCode::from_u16(status).unwrap(), [("location", "/elsewhere")], reason)
        };
        tokio::spawn(async { axum::serve(listener, Router::new().fallback(take)).await });
        Self { origin, answers, posts }
    }

    pub fn server(&self, database: &Database) -> Server {
        Server::with(database, &["--no-rate-limits", "--push-origin", &self.origin])
    }

    pub fn subscription(&self, device: &str) -> Value {
        subscription_at(&self.origin, device)
    }

    pub async fn subscribe(&self, server: &Server, player: &str, device: &str) {
        let body =
            json!({"player": player, "subscription": self.subscription(device), "language": "ja"});
        assert_eq!(server.post("/api/push", body).await.0, 204);
    }

    /// The next message, and the device that it is for.
    pub async fn next(&mut self) -> (String, Value) {
        timeout(PATIENCE, self.posts.recv()).await.expect("a push").unwrap()
    }
}
