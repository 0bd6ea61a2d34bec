//! A player's list of games, and their tally against each rival.

use std::{cmp::Reverse, collections::HashMap};

use super::{Players, key::Key, seats::EVERY_SHELF};
use crate::{
    expiry::INVITATION_LIFE,
    protocol::{Error, ErrorCode, Games, ListedGame, Rivals, ShelfName, Tally},
    room::{Line, hold, listing, rematch_holders},
    room_id::RoomId,
    store::{Cursor, HeldSeat, Shelf, Update},
    time::{Millis, now},
};

const PAGE: usize = 50;
/// A tally counts this many of a player's latest games, read so many at a time.
const TALLIED: usize = 5000;
const TALLY_PAGE: u32 = 250;

impl Players {
    pub async fn games(
        &self,
        key: &Key,
        shelf: Option<ShelfName>,
        after: Option<&str>,
    ) -> Result<Games, Error> {
        let shelves: &[Shelf] = match shelf {
            None => &[Shelf::Current, Shelf::Past],
            Some(ShelfName::Current) => &[Shelf::Current],
            Some(ShelfName::Past) => &[Shelf::Past],
            Some(ShelfName::Hidden) => &[Shelf::Hidden],
        };
        let after = after.map_or(Some(Cursor::START), parse_cursor);
        let after = after.ok_or(ErrorCode::BadRequest.because("`after` is not a page's `next`"))?;
        let mut seats =
            self.store.held_seats(&key.player, shelves, &after, PAGE as u32 + 1).await?;
        let next = (seats.len() > PAGE).then(|| format_cursor(seats[PAGE - 1].cursor()));
        seats.truncate(PAGE);

        let (now, mut games) = (now(), Vec::new());
        for held in &seats {
            let line = match Line::if_current(held) {
                Some(line) => Some(line),
                // A room that cannot be read here is still listed, as it last was.
                None => match Box::pin(self.relist(held.listing.room)).await {
                    Ok(line) => Some(line),
                    Err(_) => serde_json::from_str(&held.listing.body).ok(),
                },
            };
            games.extend(line.map(|line| self.listed(held, line, now)));
        }
        let has_games = !games.is_empty() || self.store.holds_seats(&key.player).await?;
        Ok(Games { games, next, now, has_games })
    }

    /// Rivals are told apart by name, as the player does.
    pub async fn rivals(&self, key: &Key) -> Result<Rivals, Error> {
        let (mut tallies, mut after) = (HashMap::new(), Cursor::START);
        for _ in 0..TALLIED / TALLY_PAGE as usize {
            let seats =
                self.store.held_seats(&key.player, &EVERY_SHELF, &after, TALLY_PAGE).await?;
            let Some(last) = seats.last() else { break };
            after = last.cursor();
            for HeldSeat { seat, listing, .. } in seats {
                let Ok(Line { overview, .. }) = serde_json::from_str(&listing.body) else {
                    continue;
                };
                let (Some(result), Some(rival)) =
                    (overview.result, &overview.players[seat.rival()])
                else {
                    continue;
                };
                let blank = || Tally { rival: rival.clone(), won: 0, lost: 0, drawn: 0 };
                let tally = tallies.entry(rival.clone()).or_insert_with(blank);
                match result.winner {
                    Some(winner) if winner == seat => tally.won += 1,
                    Some(_) => tally.lost += 1,
                    None => tally.drawn += 1,
                }
            }
        }
        let mut rivals: Vec<Tally> = tallies.into_values().collect();
        rivals
            .sort_by_cached_key(|it| (Reverse(it.won + it.lost + it.drawn), it.rival.name.clone()));
        Ok(Rivals { rivals })
    }

    fn listed(&self, held: &HeldSeat, line: Line, now: Millis) -> ListedGame {
        let life =
            if line.overview.round.is_some() { self.retention } else { Some(INVITATION_LIFE) };
        ListedGame {
            room: held.listing.room,
            seat: held.seat,
            unread: line.chat_sent[held.seat.rival()].saturating_sub(held.chat_read),
            clock: line.clock.map(|clock| clock.state(now)),
            expires_at: life.map(|life| line.last_move + life),
            overview: line.overview,
        }
    }

    /// Writes what an older node has left out: a room's line, and the holders of its rematch.
    async fn relist(&self, id: RoomId) -> Result<Line, Error> {
        let room = self.rooms.load_with_holders(id).await?;
        let mut updates = vec![Update::List(listing(&room, Shelf::Current))];
        if let Some(next) = room.rematch.room
            && let Ok(rematch) = self.rooms.load_with_holders(next).await
        {
            updates.extend(rematch_holders(&room).into_iter().map(|holder| hold(&rematch, holder)));
            updates.push(Update::Changed { room: next });
        }
        // The line is right whether or not it can be kept.
        let _ = self.store.update(updates).await;
        Ok(Line::of(&room))
    }
}

fn format_cursor(Cursor { changed_at, room, seat }: Cursor) -> String {
    format!("{changed_at}.{room}.{seat}")
}

fn parse_cursor(text: &str) -> Option<Cursor> {
    let [changed_at, room, seat @ ("red" | "blue")] = text.split('.').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let room = room.parse::<RoomId>().ok()?.to_string();
    Some(Cursor { changed_at: changed_at.parse().ok()?, room, seat: seat.to_owned() })
}
