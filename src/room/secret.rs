//! Seat tokens and player keys. Only their hashes are kept.

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;
use subtle::ConstantTimeEq;
use uuid::Uuid;

use crate::{
    game::Seat, hash::sha256_hex, protocol::ErrorCode, room_id::RoomId, store::Holder, time::Millis,
};

/// It has no `PartialEq`, so that the only comparison is the one in constant time.
#[derive(Clone, Serialize, Deserialize)]
pub struct TokenHash(String);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(sha256_hex(token.as_bytes()))
    }

    pub fn matches(&self, hash: &str) -> bool {
        self.0.as_bytes().ct_eq(hash.as_bytes()).into()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// 122 random bits from the operating system.
pub fn random_token() -> String {
    Uuid::new_v4().simple().to_string()
}

/// Whether a client's made-up name for something is safe to keep and repeat.
pub fn is_identifier(text: &str, lengths: std::ops::RangeInclusive<usize>) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    lengths.contains(&text.len()) && text.bytes().all(is_plain)
}

/// A player's secret. Its tokens are derived from it, so they can be handed out again and again
/// though none is stored.
pub struct Key {
    secret: String,
    /// The hash that stands for the player in the database.
    pub player: String,
}

impl Key {
    pub fn parse(secret: String) -> Result<Self, ErrorCode> {
        is_identifier(&secret, 22..=128).then(|| Self::new(secret)).ok_or(ErrorCode::BadKey)
    }

    /// One that nobody knows.
    pub fn random() -> Self {
        Self::new(random_token())
    }

    fn new(secret: String) -> Self {
        Self { player: sha256_hex(secret.as_bytes()), secret }
    }

    pub fn token(&self, room: RoomId, seat: Seat) -> String {
        Uuid::from_bytes(self.derive(&format!("token {room} {seat}"))).simple().to_string()
    }

    /// The room that this request makes, however often it is sent.
    pub fn room_for(&self, request: &str) -> RoomId {
        RoomId::from_random_bytes(self.derive(&format!("room {request}")))
    }

    /// This player as a new holder of a seat.
    pub fn holder(&self, room: RoomId, seat: Seat, now: Millis) -> Holder {
        Holder {
            seat,
            player: self.player.clone(),
            token_hash: TokenHash::of(&self.token(room, seat)).0,
            token_room: room,
            since: now,
            is_sole: false,
            chat_read: 0,
        }
    }

    fn derive(&self, purpose: &str) -> [u8; 16] {
        let mac = Hmac::<Sha256>::new_from_slice(self.secret.as_bytes());
        let digest = mac.expect("HMAC takes any key").chain_update(purpose).finalize().into_bytes();
        std::array::from_fn(|index| digest[index])
    }
}
