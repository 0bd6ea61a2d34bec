//! What can be done without a socket. It works on the log alone, just as another node would, so no
//! request can keep a room in memory.

use tokio::sync::oneshot;

use super::{
    Rooms,
    entry::{Entry, Player},
    live::Command,
    state::Room,
    text, token,
};
use crate::{
    game::{Game, Seat},
    protocol::{Error, ErrorCode, NewRoom, Summary, Ticket},
    store::{Notice, Presence, RoomId},
};

impl Rooms {
    pub async fn create(&self, wish: NewRoom) -> Result<Ticket, Error> {
        let (room, seat) = (RoomId::random(), wish.seat.unwrap_or(Seat::Red));
        let (host, token) = person(&wish.name)?;
        let level = wish.opponent.and_then(|opponent| opponent.level());
        let rival = level.map(|level| Player::Computer { level });
        let first = wish.first.unwrap_or(if rand::random() { Seat::Red } else { Seat::Blue });
        let rows = self.archive.found(room, (seat, host), rival, first);
        if self.store().append(rows).await.is_err() && self.archive.read(room, 0).await?.is_empty()
        {
            return Err(ErrorCode::StorageUnavailable.into());
        }
        Ok(Ticket { room, seat, token })
    }

    pub async fn join(&self, id: RoomId, name: &str) -> Result<Ticket, Error> {
        let room = self.read(id).await?;
        let seat = room.free_seat().ok_or(ErrorCode::RoomFull)?;
        let (player, token) = person(name)?;
        // Nothing but a join can follow a room's creation, so a lost race means a taken seat.
        let joined = self.archive.commit(&room, Entry::Joined { player }, Vec::new()).await?;
        joined.ok_or(ErrorCode::RoomFull)?;
        self.notify(Notice::Appended(id, room.length));
        Ok(Ticket { room: id, seat, token })
    }

    /// The room as its log has it now.
    pub async fn read(&self, id: RoomId) -> Result<Room, Error> {
        self.archive.load(id).await
    }

    pub async fn ticket(&self, id: RoomId, token: String) -> Result<Ticket, Error> {
        let seat = self.read(id).await?.seat_of(&token::hash(&token))?;
        Ok(Ticket { room: id, seat, token })
    }

    pub async fn summary(&self, id: RoomId) -> Result<Summary, Error> {
        let room = self.read(id).await?;
        let game = room.game();
        Ok(Summary {
            room: room.info(self.presence(id).await),
            round: game.map(|game| game.round),
            active: game.and_then(Game::active),
            result: game.and_then(Game::outcome),
        })
    }

    async fn presence(&self, id: RoomId) -> Presence {
        let (reply, here) = oneshot::channel();
        self.registry.tell(id, Command::Count(reply));
        here.await.unwrap_or_default()
            + self.store().presence_elsewhere(id).await.unwrap_or_default()
    }
}

/// A new player, and the token of their seat.
fn person(name: &str) -> Result<(Player, String), ErrorCode> {
    let token = token::generate();
    Ok((Player::Person { name: text::name(name)?, token_hash: token::hash(&token) }, token))
}
