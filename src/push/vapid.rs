//! The signature by which a push service knows this server (RFC 8292).

use std::collections::HashMap;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use p256::ecdsa::{Signature, SigningKey, signature::Signer};
use parking_lot::Mutex;
use serde_json::json;
use url::Url;

use crate::time::{Millis, SECOND};

/// Services take a token that is good for at most a day, and Apple's wants none renewed within an hour.
const LIFE: Millis = 12 * 60 * 60 * SECOND;
const MOST_TOKENS: usize = 256;
/// Endings of names that mean something only on their own network.
const PRIVATE: [&str; 13] = [
    "arpa",
    "corp",
    "example",
    "home",
    "internal",
    "intranet",
    "invalid",
    "lan",
    "local",
    "localdomain",
    "localhost",
    "private",
    "test",
];
/// At a domain that exists and is nobody's.
const NOBODY: &str = "mailto:yokohama-duel@example.com";

/// Whom a service may contact about the server at `site`. Apple's refuses a token that names nobody,
/// and one with a name such as `localhost`.
pub fn subject(site: &str) -> &str {
    let is_public = |name: &str| {
        let ending = name.trim_end_matches('.').rsplit_once('.');
        ending.is_some_and(|(_, ending)| !PRIVATE.contains(&ending))
    };
    if Url::parse(site).is_ok_and(|url| url.domain().is_some_and(is_public)) {
        site
    } else {
        NOBODY
    }
}

pub struct Vapid {
    key: SigningKey,
    /// In base64url, as a browser is given it.
    pub public_key: String,
    /// By audience and subject, each with the time when it was signed.
    tokens: Mutex<HashMap<(String, String), (Millis, String)>>,
}

impl Vapid {
    /// A new private key, as it is stored.
    pub fn generate() -> String {
        let is_key = |bytes: &[u8; 32]| SigningKey::from_slice(bytes).is_ok();
        BASE64.encode(std::iter::repeat_with(rand::random).find(is_key).unwrap_or_default())
    }

    pub fn parse(secret: &str) -> Option<Self> {
        let key = SigningKey::from_slice(&BASE64.decode(secret).ok()?).ok()?;
        let public_key = BASE64.encode(key.verifying_key().to_encoded_point(false));
        Some(Self { key, public_key, tokens: Mutex::default() })
    }

    /// The `Authorization` header for the service at the origin `audience`. `subject` tells the
    /// service whose server this is.
    pub fn authorization(&self, audience: &str, subject: &str, now: Millis) -> String {
        let mut tokens = self.tokens.lock();
        tokens.retain(|_, (signed_at, _)| (0..LIFE / 2).contains(&(now - *signed_at)));
        if tokens.len() == MOST_TOKENS {
            tokens.clear();
        }
        let token = tokens.entry((audience.to_owned(), subject.to_owned()));
        let (_, token) = token.or_insert_with(|| (now, self.sign(audience, subject, now)));
        format!("vapid t={token}, k={}", self.public_key)
    }

    fn sign(&self, audience: &str, subject: &str, now: Millis) -> String {
        let header = json!({"typ": "JWT", "alg": "ES256"});
        let claims = json!({"aud": audience, "sub": subject, "exp": (now + LIFE) / SECOND});
        let signed = [header, claims].map(|part| BASE64.encode(part.to_string())).join(".");
        let signature: Signature = self.key.sign(signed.as_bytes());
        format!("{signed}.{}", BASE64.encode(signature.to_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_public_name_is_a_subject() {
        for site in ["https://games.example.org", "https://pi.tail1234.ts.net:8443"] {
            assert_eq!(subject(site), site);
        }
        for host in ["localhost:8080", "a.localhost", "pi", "pi.local.", "192.168.1.2", "[::1]"] {
            assert_eq!(subject(&format!("https://{host}")), NOBODY, "{host}");
        }
    }

    #[test]
    fn a_token_is_used_again_until_half_its_life_is_over() {
        let vapid = Vapid::parse(&Vapid::generate()).unwrap();
        let at = |audience, now| vapid.authorization(audience, "https://example.com", now);
        let first = at("https://a.example", 0);
        assert_eq!(at("https://a.example", LIFE / 2 - 1), first);
        assert_ne!(at("https://b.example", 0), first);
        assert_ne!(at("https://a.example", LIFE / 2), first);
    }
}
