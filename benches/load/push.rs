//! A push service that takes everything, on loopback.

use anyhow::Result;
use axum::{Router, body::Bytes, http::StatusCode};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use p256::{SecretKey, elliptic_curve::sec1::ToEncodedPoint};
use serde_json::{Value, json};
use tokio::net::TcpListener;

#[derive(Clone)]
pub struct PushService {
    pub origin: String,
    keys: Value,
}

impl PushService {
    pub async fn start() -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let origin = format!("http://{}", listener.local_addr()?);
        let take = async |_: Bytes| StatusCode::CREATED;
        tokio::spawn(async move { axum::serve(listener, Router::new().fallback(take)).await });
        let p256dh = SecretKey::from_slice(&[1; 32])?.public_key().to_encoded_point(false);
        Ok(Self {
            origin,
            keys: json!({"p256dh": BASE64.encode(p256dh), "auth": BASE64.encode([2; 16])}),
        })
    }

    pub fn subscription(&self) -> Value {
        json!({"endpoint": format!("{}/{}", self.origin, rand::random::<u64>()), "keys": self.keys})
    }
}
