//! Making and joining a room, without a socket. It works on the log alone, just as another
//! node would, so no request can keep a room in memory.

use rand::RngExt;

use super::{
    Players,
    key::{Key, random_token},
    seats::tickets,
};
use crate::{
    game::Seat,
    protocol::{Error, ErrorCode, Join, Moment, NewRoom, Ticket},
    random,
    room::{Command, Player, Setup, Start, TokenHash, text},
    room_id::RoomId,
    store::Holder,
    time::now,
};

/// A person who is taking a seat.
struct Newcomer {
    player: Player,
    holder: Option<Holder>,
    ticket: Ticket,
}

impl Newcomer {
    fn new(name: &str, key: Option<&Key>, room: RoomId, seat: Seat) -> Result<Self, ErrorCode> {
        let token = key.map_or_else(random_token, |key| key.token(room, seat));
        Ok(Self {
            player: Player::Person { name: text::name(name)?, token_hash: TokenHash::of(&token) },
            holder: key.map(|key| key.holder(room, seat, now())),
            ticket: Ticket { room, seat, token },
        })
    }
}

impl Players {
    pub async fn create_room(&self, wish: NewRoom) -> Result<Ticket, Error> {
        let key = self.optional_key(wish.player).await?;
        let id = match (&key, &wish.request) {
            (_, Some(request)) if !text::is_identifier(request, 1..=64) => {
                let cause = "a `request` is 1 to 64 of A-Z, a-z, 0-9, _ and -";
                return Err(ErrorCode::BadRequest.because(cause));
            }
            (Some(key), Some(request)) => key.room_for(request),
            _ => RoomId::random(),
        };
        let seat = wish.seat.unwrap_or(Seat::Red);
        let Newcomer { player, holder, ticket } =
            Newcomer::new(&wish.name, key.as_ref(), id, seat)?;
        let mut rng = random::for_deal();
        let first = wish.first.unwrap_or(if rng.random() { Seat::Red } else { Seat::Blue });
        let level = wish.opponent.and_then(|opponent| opponent.level());
        let start = match wish.from {
            None => {
                let set = self.sets.choose(wish.set.as_deref()).await?;
                Start::shuffled(set, first, &mut rng)
            }
            Some(_) if level.is_none() || wish.first.is_some() || wish.set.is_some() => {
                let cause =
                    "`from` needs the computer as `opponent`, and takes no `first` or `set`";
                return Err(ErrorCode::BadRequest.because(cause));
            }
            Some(Moment { room, actions, turn }) => {
                let room = self.rooms.load_for_analysis(room).await?;
                Start::resumed(&room, actions, turn, seat, &mut rng)?
            }
        };
        let setup = Setup {
            id,
            start,
            clock: wish.clock,
            seat,
            host: player,
            rival: level.map(|level| Player::Computer { level }),
            holders: holder.into_iter().collect(),
        };
        if self.rooms.create(setup).await? {
            return Ok(ticket);
        }
        // The same request may have made the room before.
        let room = self.rooms.load_with_holders(id).await.ok();
        let key = key.as_ref();
        let earlier = room.zip(key).and_then(|(room, key)| tickets(&room, key).into_iter().next());
        self.explain(earlier.ok_or(ErrorCode::StorageUnavailable.into()), key).await
    }

    pub async fn join(
        &self,
        id: RoomId,
        Join { name, player, both }: Join,
    ) -> Result<Ticket, Error> {
        let key = self.optional_key(player).await?;
        loop {
            let mut room = self.rooms.load_with_holders(id).await?;
            let mut held = key.as_ref().map(|key| tickets(&room, key)).unwrap_or_default();
            let free = room.free_seat().filter(|_| both || held.is_empty());
            let Some(seat) = free else { return held.pop().ok_or(ErrorCode::RoomFull.into()) };
            let Newcomer { player, holder, ticket } = Newcomer::new(&name, key.as_ref(), id, seat)?;
            let join = Command::Join { player, holder };
            match self.rooms.execute(&mut room, &join, &mut |_, _, _| {}).await {
                // Whoever came first may have been this same player, pressing twice.
                Err(error) if error.code == ErrorCode::RoomFull => {}
                outcome => return self.explain(outcome, key.as_ref()).await.map(|_| ticket),
            }
        }
    }
}
