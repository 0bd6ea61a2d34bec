//! Player keys, and the seat tokens that they make. Only hashes of either are kept.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use uuid::Uuid;

use crate::{
    game::Seat,
    hash::sha256_hex,
    protocol::{
        ErrorCode,
        bounds::{LONGEST_KEY, SHORTEST_KEY},
    },
    room::{TokenHash, text::is_identifier},
    room_id::RoomId,
    store::Holder,
    time::Millis,
};

/// 122 random bits from the operating system.
pub fn random_token() -> String {
    Uuid::new_v4().simple().to_string()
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
        let is_valid = is_identifier(&secret, SHORTEST_KEY..=LONGEST_KEY);
        is_valid.then(|| Self::new(secret)).ok_or(ErrorCode::BadKey)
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
            token_hash: TokenHash::of(&self.token(room, seat)).as_str().to_owned(),
            token_room: room,
            since: now,
            revokes_log_token: false,
            chat_read: 0,
        }
    }

    fn derive(&self, purpose: &str) -> [u8; 16] {
        let mac = Hmac::<Sha256>::new_from_slice(self.secret.as_bytes());
        let digest = mac.expect("HMAC takes any key").chain_update(purpose).finalize().into_bytes();
        std::array::from_fn(|index| digest[index])
    }
}
