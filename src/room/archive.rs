//! Rooms on their way to the store and back.

use std::{collections::HashMap, fmt::Display, sync::Arc};

use parking_lot::Mutex;

use super::{
    entry::{Dated, Entry, Founding, Player, RULES_VERSION, Unreadable},
    state::{Change, Room},
};
use crate::{
    game::{CardSet, Deal, Seat},
    protocol::{Error, ErrorCode},
    store::{self, RoomId, Row, Store},
};

pub struct Archive {
    pub store: Store,
    /// The set of new games, and its id in the store.
    current: (Arc<CardSet>, String),
    /// Every set met so far, so that rooms share them.
    sets: Mutex<HashMap<String, Arc<CardSet>>>,
}

impl Archive {
    pub async fn new(store: Store, set: Arc<CardSet>) -> Result<Self, store::Error> {
        let json = serde_json::to_string(&set).expect("sets serialize");
        let id = store.keep_card_set(&json).await?;
        let sets = Mutex::new(HashMap::from([(id.clone(), set.clone())]));
        Ok(Self { store, current: (set, id), sets })
    }

    pub fn current_set(&self) -> &CardSet {
        &self.current.0
    }

    /// The first entries of a new room. This is where the cards are shuffled, once.
    pub fn found(
        &self,
        id: RoomId,
        (seat, player): (Seat, Player),
        rival: Option<Player>,
        first: Seat,
    ) -> Vec<Row> {
        let (set, set_id) = &self.current;
        let deal = Deal::shuffled(set, first, &mut rand::rng()).named(set);
        let founding = Founding { rules: RULES_VERSION, set: set_id.clone(), deal, seat, player };
        let joined = rival.map(|player| Entry::Joined { player });
        let entries = [Entry::Created(Box::new(founding))].into_iter().chain(joined);
        let at = store::now();
        entries.zip(0..).map(|(entry, number)| Dated { entry, at }.to_row(id, number)).collect()
    }

    pub async fn load(&self, id: RoomId) -> Result<Room, Error> {
        let rows = self.read(id, 0).await?;
        let (first, rest) = rows.split_first().ok_or(ErrorCode::RoomNotFound)?;
        let Entry::Created(founding) = decode(first, 0)?.entry else {
            return Err(damaged(id, "entry 0 does not create the room"));
        };
        let set = self.card_set(id, &founding.set).await?;
        let mut room = Room::new(id, *founding, set)
            .map_err(|fault| damaged(id, format_args!("entry 0 {fault}")))?;
        for row in rest {
            room.follow(row)?;
        }
        Ok(room)
    }

    pub async fn read(&self, id: RoomId, first: u32) -> Result<Vec<Row>, Error> {
        self.store.read(id, first).await.map_err(|error| unreadable(id, error))
    }

    /// Makes an entry durable as the room's next, together with `others`, which are rows of another
    /// room. Returns `None` if another writer got there first.
    pub async fn commit(
        &self,
        room: &Room,
        entry: Entry,
        mut others: Vec<Row>,
    ) -> Result<Option<Dated>, Error> {
        room.admit(&entry)?;
        let dated = Dated { entry, at: store::now() };
        others.push(dated.to_row(room.id, room.length));
        match self.store.append(others).await {
            Ok(()) => Ok(Some(dated)),
            Err(store::Error::Gone) => Err(ErrorCode::RoomNotFound.into()),
            // A commit can succeed and its answer be lost, so the log has the last word.
            Err(_) => match self.read(room.id, room.length).await?.first() {
                Some(row) => Ok((*row == dated.to_row(room.id, room.length)).then_some(dated)),
                None => Err(ErrorCode::StorageUnavailable.into()),
            },
        }
    }

    async fn card_set(&self, room: RoomId, id: &str) -> Result<Arc<CardSet>, Error> {
        if let Some(set) = self.sets.lock().get(id) {
            return Ok(set.clone());
        }
        let json = self.store.card_set(id).await.map_err(|error| unreadable(room, error))?;
        let set = json
            .and_then(|json| CardSet::from_json(&serde_json::from_str(&json).ok()?).ok())
            .ok_or_else(|| damaged(room, "its card set is missing or not valid"))?;
        Ok(self.sets.lock().entry(id.to_owned()).or_insert_with(|| Arc::new(set)).clone())
    }
}

impl Room {
    /// Applies the next row of its log.
    pub(super) fn follow(&mut self, row: &Row) -> Result<Change, Error> {
        self.apply(decode(row, self.length)?).map_err(|refusal| {
            damaged(row.room, format_args!("entry {} is impossible: {}", row.number, refusal.code))
        })
    }
}

fn decode(row: &Row, expected: u32) -> Result<Dated, Error> {
    let (room, is_next) = (row.room, row.number == expected);
    let dated = if is_next { Dated::from_row(row) } else { Err(Unreadable::Damaged("is missing")) };
    dated.map_err(|fault| match fault {
        Unreadable::Damaged(how) => damaged(room, format_args!("entry {expected} {how}")),
        Unreadable::Newer => {
            tracing::warn!(%room, "a newer version has written to a room, which this one cannot serve");
            ErrorCode::ServerOutdated.into()
        }
    })
}

fn unreadable(room: RoomId, error: store::Error) -> Error {
    if let store::Error::Damaged(_) = error {
        return damaged(room, error);
    }
    tracing::warn!(%room, %error, "cannot read from the database");
    ErrorCode::StorageUnavailable.into()
}

fn damaged(room: RoomId, cause: impl Display) -> Error {
    tracing::error!(%room, %cause, "a room is damaged, and is left as it is");
    ErrorCode::RoomDamaged.into()
}
