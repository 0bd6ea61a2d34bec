//! What a player key does with seats: holds, adopts, shares and revokes them.

use super::{Players, key::Key};
use crate::{
    cost::{Payer, SEAT_BYTES},
    game::Seat,
    protocol::{Error, ErrorCode, Seats, Ticket, bounds::KEYS_PER_SEAT},
    room::{Room, RoomStore, TokenHash, refuse_if},
    room_id::RoomId,
    store::{self, Cursor, HeldSeat, Holder, Shelf, Update},
    time::now,
};

pub(super) const EVERY_SHELF: [Shelf; 3] = [Shelf::Current, Shelf::Past, Shelf::Hidden];
/// A revocation takes two, or three if the key came by a seat meanwhile.
const MOST_PASSES: usize = 20;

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

fn rekey(held: &HeldSeat, key: &Key, replacement: &Key) -> [Update; 2] {
    let (room, seat, player) = (held.listing.room, held.seat, key.player.clone());
    let Holder { token_hash, player: replacement, .. } = replacement.holder(room, seat, now());
    [Update::Rekey { room, seat, player, replacement, token_hash }, Update::Changed { room }]
}

/// One more token for a person's seat, for a host who helps them back into it.
pub async fn new_token(rooms: &RoomStore, id: RoomId, seat: Seat) -> Result<String, Error> {
    let mut room = rooms.load_with_holders(id).await?;
    if room.players[seat].is_none() || room.computer(seat).is_some() {
        return Err(ErrorCode::BadRequest.because(format_args!("no person has the {seat} seat")));
    }
    let key = Key::random();
    let first = room.holders_of(seat).next().map(|holder| holder.player.clone());
    let is_held = rooms.add_holder(&mut room, key.holder(id, seat, now()), first).await?;
    refuse_if(!is_held, ErrorCode::TooManyKeys)?;
    Ok(key.token(id, seat))
}

impl Players {
    /// A key that is well formed and has not been revoked.
    pub async fn key(&self, secret: String) -> Result<Key, Error> {
        let key = Key::parse(secret)?;
        self.check(&key).await?;
        Ok(key)
    }

    async fn check(&self, key: &Key) -> Result<(), Error> {
        let replacement = self.store.replacement_of(&key.player).await?;
        Ok(refuse_if(replacement.is_some(), ErrorCode::KeyRevoked)?)
    }

    /// The database refuses to seat a key that has been revoked since it was checked, without saying why.
    pub(super) async fn explain<T>(
        &self,
        outcome: Result<T, Error>,
        key: Option<&Key>,
    ) -> Result<T, Error> {
        if let (Err(Error { code: ErrorCode::StorageUnavailable, .. }), Some(key)) = (&outcome, key)
        {
            self.check(key).await?;
        }
        outcome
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
            let token = TokenHash::of(token);
            let seat = room.seat_of(&token)?;
            let owner = room.holders_of(seat).find(|holder| token.matches(&holder.token_hash));
            let through = owner.map(|holder| holder.player.clone());
            let added =
                self.rooms.add_holder(&mut room, key.holder(id, seat, now()), through).await;
            if !self.explain(added, Some(key)).await? {
                // The token may have been revoked meanwhile.
                room.seat_of(&token)?;
                return Err(ErrorCode::TooManyKeys.into());
            }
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
        let room = self.held_room(id, key).await?;
        room.finished()?;
        let (player, shelf) =
            (key.player.clone(), if is_hidden { Shelf::Hidden } else { room.shelf() });
        let shelve = Update::Shelve { room: id, player, shelf, to_read: room.to_read() };
        Ok(self.store.update(vec![shelve]).await?)
    }

    /// Lets `key` hold every seat that `from` does.
    pub async fn merge(&self, key: &Key, from: &Key, payer: &Payer) -> Result<(), Error> {
        let check_capacity = async || -> Result<(), Error> {
            let is_full = self.store.lacks_a_full_seat(&key.player, &from.player, KEYS_PER_SEAT);
            Ok(refuse_if(is_full.await?, ErrorCode::TooManyKeys)?)
        };
        check_capacity().await?;
        let seats = self.all_seats(from).await?;
        payer.prepay(seats.len() * SEAT_BYTES)?;
        let share = |HeldSeat { seat, chat_read, listing, .. }| {
            let (room, through) = (listing.room, Some(from.player.clone()));
            let holder = Holder { chat_read, ..key.holder(room, seat, now()) };
            [
                Update::Hold { holder, through, listing, most_holders: KEYS_PER_SEAT },
                Update::Changed { room },
            ]
        };
        // A few at a time, so that no move waits long behind them. A merge can be repeated.
        let updates: Vec<_> = seats.into_iter().flat_map(share).collect();
        for some in updates.chunks(200) {
            let outcome = self.store.update(some.to_vec()).await.map_err(Error::from);
            self.explain(outcome, Some(key)).await?;
        }
        // Either may have changed meanwhile, and then seats were passed over.
        self.check(from).await?;
        check_capacity().await
    }

    /// Hands a key's seats to another, which must be new unless `merge`. The old key opens nothing
    /// afterwards, nor does any token or key that got a seat after it did.
    pub async fn revoke(
        &self,
        key: &Key,
        replacement: &Key,
        merge: bool,
        payer: &Payer,
    ) -> Result<(), Error> {
        let (player, new) = (&key.player, &replacement.player);
        // The first commit ends the key, which may have come by seats since they were read. It can
        // take no more, so the next finds them.
        for _ in 0..MOST_PASSES {
            let earlier = self.store.replacement_of(player).await?;
            refuse_if(earlier.as_ref().is_some_and(|it| it != new), ErrorCode::KeyRevoked)?;
            let (seats, mut updates) = (self.all_seats(key).await?, Vec::new());
            if earlier.is_none() {
                if player == new || !merge && self.store.holds_seats(new).await? {
                    return Err(
                        ErrorCode::BadRequest.because("the `replacement` must be a new key")
                    );
                }
                payer.prepay((1 + seats.len()) * SEAT_BYTES)?;
                updates.push(Update::Revoke { player: player.clone(), replacement: new.clone() });
            } else if seats.is_empty() {
                return Ok(());
            }
            updates.extend(seats.iter().flat_map(|held| rekey(held, key, replacement)));
            match self.store.update(updates).await {
                // Another revocation came first, or a room expired.
                Ok(()) | Err(store::Error::Conflict | store::Error::Gone) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Err(ErrorCode::StorageUnavailable.into())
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
