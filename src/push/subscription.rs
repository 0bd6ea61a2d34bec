//! A browser's subscription, as it is stored.

use std::net::IpAddr;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use url::Url;
use web_push_native::WebPushBuilder;

use super::services::Services;
use crate::{
    hash::sha256_hex,
    protocol::{Error, ErrorCode, PushSubscription},
    store::Update,
    time::now,
};

/// Browsers that one player key gets alerts on.
const MOST_PER_PLAYER: u32 = 16;
const LONGEST_ENDPOINT: usize = 2048;
const LONGEST_LANGUAGE: usize = 35;

#[derive(Serialize, Deserialize)]
pub(super) struct Subscription {
    endpoint: String,
    p256dh: String,
    auth: String,
    pub language: Option<String>,
    /// The server's address as the browser knew it, which a service takes for the host's.
    pub site: String,
    /// Stands for the address that subscribed, when taking turns. It is too short to tell which.
    #[serde(default)]
    pub source: u16,
}

impl Subscription {
    /// Where to post, and how to encrypt.
    pub fn open(&self, services: &Services) -> Result<(Url, WebPushBuilder), Error> {
        let bad = |cause| ErrorCode::BadSubscription.because(cause);
        let url =
            Url::parse(&self.endpoint).ok().filter(|_| self.endpoint.len() <= LONGEST_ENDPOINT);
        let endpoint = url.and_then(|url| Some((url.as_str().parse().ok()?, url)));
        let (uri, url) =
            endpoint.ok_or(bad("its `endpoint` is not a URL of at most 2,048 bytes"))?;
        if !services.allow(&url) {
            return Err(bad("its `endpoint` is not at an allowed push service; see --push-origin"));
        }
        let key = decode(&self.p256dh).and_then(|it| p256::PublicKey::from_sec1_bytes(&it).ok());
        let key = key.ok_or(bad("its `p256dh` is not a P-256 key in base64url"))?;
        let auth = decode(&self.auth).and_then(|it| <[u8; 16]>::try_from(it).ok());
        let auth = auth.ok_or(bad("its `auth` is not 16 bytes in base64url"))?;
        Ok((url, WebPushBuilder::new(uri, key, auth.into())))
    }
}

/// Some browsers pad it.
fn decode(base64: &str) -> Option<Vec<u8>> {
    BASE64.decode(base64.trim_end_matches('=')).ok().filter(|_| base64.len() <= 128)
}

/// What to store so that a player's alerts go to this browser, and no longer another player's.
pub fn subscribe(
    services: &Services,
    player: String,
    PushSubscription { endpoint, keys }: PushSubscription,
    language: Option<String>,
    site: String,
    address: IpAddr,
) -> Result<Update, Error> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    if language.as_ref().is_some_and(|it| it.len() > LONGEST_LANGUAGE || !it.bytes().all(is_plain))
    {
        return Err(ErrorCode::BadRequest.because("`language` is a tag such as `ja` or `en-GB`"));
    }
    let (id, hash) = (subscription_id(&endpoint), Sha256::digest(address.to_string()));
    let source = u16::from_be_bytes([hash[0], hash[1]]);
    let subscription =
        Subscription { endpoint, p256dh: keys.p256dh, auth: keys.auth, language, site, source };
    subscription.open(services)?;
    let body = serde_json::to_string(&subscription).expect("subscriptions serialize");
    Ok(Update::Subscribe { id, player, body, created_at: now(), most_per_player: MOST_PER_PLAYER })
}

pub fn unsubscribe(player: String, endpoint: &str) -> Update {
    Update::Unsubscribe { id: subscription_id(endpoint), player }
}

pub fn subscription_id(endpoint: &str) -> String {
    sha256_hex(endpoint.as_bytes())
}
