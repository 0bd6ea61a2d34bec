//! What a player key does with seats: holds, adopts, shares and revokes them.

use super::{Players, key::Key};
use crate::{
    game::Seat,
    protocol::{Error, ErrorCode, Seats, Ticket},
    room::{KEYS_PER_SEAT, Room, RoomStore, TokenHash, refuse_if},
    room_id::RoomId,
    store::{Cursor, HeldSeat, Holder, Shelf, Update},
    time::now,
};

pub(super) const EVERY_SHELF: [Shelf; 3] = [Shelf::Current, Shelf::Past, Shelf::Hidden];

/// For the seats that a key holds, in the order in which it came by them.
pub(super) fn tickets(room: &Room, key: &Key) -> Vec<Ticket> {
    let own = room.holders.iter().filter(|holder| holder.player == key.player);
    let ticket = |&Holder { seat, token_room, .. }: &Holder| Ticket {
        room: room.id,
        seat,
        token: key.token(token_room, seat),
    };
    own.map(ticket).collect()
}

/// One more token for a person's seat, for a host who helps them back into it.
pub async fn new_token(rooms: &RoomStore, id: RoomId, seat: Seat) -> Result<String, Error> {
    let mut room = rooms.load_with_holders(id).await?;
    if room.players[seat].is_none() || room.computer(seat).is_some() {
        return Err(ErrorCode::BadRequest.because(format_args!("no person has the {seat} seat")));
    }
    let key = Key::random();
    rooms.add_holder(&mut room, key.holder(id, seat, now())).await?;
    Ok(key.token(id, seat))
}

impl Players {
    /// A key that is well formed and has not been revoked.
    pub async fn key(&self, secret: String) -> Result<Key, Error> {
        let key = Key::parse(secret)?;
        let replacement = self.store.replacement_of(&key.player).await?;
        refuse_if(replacement.is_some(), ErrorCode::KeyRevoked)?;
        Ok(key)
    }

    pub(super) async fn optional_key(&self, secret: Option<String>) -> Result<Option<Key>, Error> {
        let Some(secret) = secret else { return Ok(None) };
        self.key(secret).await.map(Some)
    }

    pub async fn ticket(&self, id: RoomId, token: String) -> Result<Ticket, Error> {
        let seat = self.rooms.load_with_holders(id).await?.seat_of(&TokenHash::of(&token))?;
        Ok(Ticket { room: id, seat, token })
    }

    /// The seats that a key holds in a room, once it has adopted the token's.
    pub async fn seats(&self, id: RoomId, key: &Key, token: Option<&str>) -> Result<Seats, Error> {
        let mut room = self.rooms.load_with_holders(id).await?;
        if let Some(token) = token {
            let seat = room.seat_of(&TokenHash::of(token))?;
            self.rooms.add_holder(&mut room, key.holder(id, seat, now())).await?;
        }
        Ok(Seats { tickets: tickets(&room, key), rematch: room.rematch.room })
    }

    /// Deletes an invitation that nobody has taken up.
    pub async fn cancel(&self, id: RoomId, key: &Key) -> Result<(), Error> {
        self.held_room(id, key).await?;
        let is_deleted = self.store.delete_invitation(id).await?;
        Ok(refuse_if(!is_deleted, ErrorCode::RoomFull)?)
    }

    pub async fn hide(&self, id: RoomId, key: &Key, is_hidden: bool) -> Result<(), Error> {
        self.held_room(id, key).await?.finished()?;
        let shelf = if is_hidden { Shelf::Hidden } else { Shelf::Past };
        let shelve = Update::Shelve { room: id, player: key.player.clone(), shelf };
        Ok(self.store.update(vec![shelve]).await?)
    }

    /// Lets `key` hold every seat that `from` does. `charge` may refuse that many.
    pub async fn merge(
        &self,
        key: &Key,
        from: &Key,
        charge: impl FnOnce(usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let seats = self.all_seats(from).await?;
        charge(seats.len())?;
        let share = |HeldSeat { seat, chat_read, listing, .. }| {
            let room = listing.room;
            let holder = Holder { chat_read, ..key.holder(room, seat, now()) };
            [
                Update::Hold { holder, listing, most_holders: KEYS_PER_SEAT },
                Update::Changed { room },
            ]
        };
        // A few at a time, so that no move waits long behind them. A merge can be repeated.
        let updates: Vec<_> = seats.into_iter().flat_map(share).collect();
        for some in updates.chunks(200) {
            self.store.update(some.to_vec()).await?;
        }
        Ok(())
    }

    /// Hands a key's seats to a new one. The old key opens nothing afterwards, nor does any token or
    /// key that got a seat after it did. `charge` may refuse that many seats.
    pub async fn revoke(
        &self,
        secret: String,
        replacement: &Key,
        charge: impl FnOnce(usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let key = Key::parse(secret)?;
        let (player, new) = (&key.player, &replacement.player);
        if let Some(earlier) = self.store.replacement_of(player).await? {
            return Ok(refuse_if(earlier != *new, ErrorCode::KeyRevoked)?);
        }
        if player == new || self.store.holds_seats(new).await? {
            return Err(ErrorCode::BadRequest.because("the `replacement` must be a new key"));
        }
        let seats = self.all_seats(&key).await?;
        charge(seats.len())?;
        let mut updates = vec![Update::Revoke { player: player.clone(), replacement: new.clone() }];
        for HeldSeat { seat, listing, .. } in seats {
            let room = listing.room;
            let Holder { token_hash, player: replacement, .. } =
                replacement.holder(room, seat, now());
            updates.push(Update::Rekey {
                room,
                seat,
                player: player.clone(),
                replacement,
                token_hash,
            });
            updates.push(Update::Changed { room });
        }
        Ok(self.store.update(updates).await?)
    }

    async fn held_room(&self, id: RoomId, key: &Key) -> Result<Room, Error> {
        let room = self.rooms.load_with_holders(id).await?;
        refuse_if(tickets(&room, key).is_empty(), ErrorCode::NotAPlayer)?;
        Ok(room)
    }

    async fn all_seats(&self, key: &Key) -> Result<Vec<HeldSeat>, Error> {
        Ok(self.store.held_seats(&key.player, &EVERY_SHELF, &Cursor::START, u32::MAX).await?)
    }
}
