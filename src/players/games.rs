//! A player's list of games, and their tally against each rival.

use std::{cmp::Reverse, collections::HashMap};

use super::{Players, key::Key, seats::EVERY_SHELF};
use crate::{
    cost,
    expiry::INVITATION_LIFE,
    game::BySeat,
    level::Level,
    protocol::{Error, ErrorCode, Games, ListedGame, PlayedLike, Rivals, ShelfName, Tally},
    room::{Line, inherit, list, listing},
    room_id::RoomId,
    store::{Cursor, HeldSeat, Shelf, Update},
    time::{Millis, now},
};

const PAGE: usize = 50;
/// A tally counts this many of a player's latest games, read so many at a time.
const TALLIED: usize = 5000;
const TALLY_PAGE: u32 = 250;
/// Of how many reviewed games it tells the level.
const TREND: usize = 20;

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

        let (lines, now) = (self.lines(&seats).await, now());
        let games: Vec<_> =
            lines.into_iter().map(|(held, line)| self.listed(held, line, now)).collect();
        let has_games = !games.is_empty() || self.store.holds_seats(&key.player).await?;
        Ok(Games { games, next, now, has_games })
    }

    /// Rivals are told apart by name, as the player does. A game at one screen has no rival, and a
    /// game that was taken up again has counted already.
    pub async fn rivals(&self, key: &Key) -> Result<Rivals, Error> {
        let (mut tallies, mut levels, mut after) = (HashMap::new(), Vec::new(), Cursor::START);
        for _ in 0..TALLIED / TALLY_PAGE as usize {
            let seats =
                self.store.held_seats(&key.player, &EVERY_SHELF, &after, TALLY_PAGE).await?;
            let Some(last) = seats.last() else { break };
            after = last.cursor();
            for (held @ &HeldSeat { seat, holds_both, .. }, line) in self.lines(&seats).await {
                if holds_both || line.is_retry() {
                    continue;
                }
                let (Some(result), Some(rival)) =
                    (line.overview.result, &line.overview.players[seat.rival()])
                else {
                    continue;
                };
                let blank = || Tally {
                    rival: rival.clone(),
                    won: 0,
                    lost: 0,
                    drawn: 0,
                    won_with_hints: None,
                };
                let tally = tallies.entry(rival.clone()).or_insert_with(blank);
                match result.winner {
                    Some(winner) if winner == seat => tally.won += 1,
                    Some(_) => tally.lost += 1,
                    None => tally.drawn += 1,
                }
                if held.had_hints && result.winner == Some(seat) {
                    *tally.won_with_hints.get_or_insert(0) += 1;
                }
                levels.extend(played_like(held).map(|like| (line.overview.since, like)));
            }
        }
        let mut rivals: Vec<Tally> = tallies.into_values().collect();
        rivals.sort_by_cached_key(|Tally { rival, won, lost, drawn, .. }| {
            (Reverse(won + lost + drawn), rival.name.clone(), rival.computer.map(Level::number))
        });
        // The seats came in the order of their last entries, which a chat message changes.
        levels.sort_by_key(|&(ended_at, _)| Reverse(ended_at));
        let played_like = levels.into_iter().take(TREND).rev().map(|(_, like)| like).collect();
        Ok(Rivals { rivals, played_like })
    }

    fn listed(&self, held: &HeldSeat, line: Line, now: Millis) -> ListedGame {
        let life =
            if line.overview.round.is_some() { self.retention } else { Some(INVITATION_LIFE) };
        let runs_out_at = line
            .clock
            .as_ref()
            .zip(line.overview.active)
            .map(|(clock, seat)| clock.runs_out_at(seat));
        ListedGame {
            room: held.listing.room,
            seat: held.seat,
            both: held.holds_both,
            retry: line.is_retry(),
            unread: line.chat_sent[held.seat.rival()].saturating_sub(held.chat_read),
            clock: line.clock.map(|clock| clock.state(now)),
            expires_at: life.map(|life| line.last_move.max(runs_out_at.unwrap_or(0)) + life),
            played_like: played_like(held),
            overview: line.overview,
        }
    }

    /// Each seat with its line, which is made again if an older version has left it wanting.
    async fn lines<'a>(&self, seats: &'a [HeldSeat]) -> Vec<(&'a HeldSeat, Line)> {
        cost::read(seats.iter().map(|held| held.listing.body.len()).sum());
        let (mut lines, mut updates) = (Vec::new(), Vec::new());
        for held in seats {
            let mut line = serde_json::from_str::<Line>(&held.listing.body).ok();
            let is_behind = line.as_ref().is_none_or(|line| line.is_behind(held));
            // A room that cannot be read here is still listed, as it last was.
            if (is_behind || !line.as_ref().is_some_and(Line::is_complete))
                && let Ok(room) = Box::pin(self.rooms.load(held.listing.room)).await
            {
                if is_behind {
                    updates.push(list(&room));
                } else {
                    updates.push(Update::Rewrite(listing(&room, held.listing.shelf)));
                }
                // A node of release 1 gives a rematch no holders.
                let listed_rematch = line.and_then(|line| line.overview.rematch.room);
                if let (Some(next), None) = (room.rematch.room, listed_rematch)
                    && let Ok(rematch) = Box::pin(self.rooms.load(next)).await
                {
                    updates.extend([inherit(&rematch, room.id), Update::Changed { room: next }]);
                }
                line = Some(Line::of(&room));
            }
            lines.extend(line.map(|line| (held, line)));
        }
        if !updates.is_empty() {
            // The lines are right whether or not they can be kept.
            let _ = self.store.update(updates).await;
        }
        lines
    }
}

fn played_like(held: &HeldSeat) -> Option<PlayedLike> {
    let levels: BySeat<Option<PlayedLike>> =
        serde_json::from_str(held.played_like.as_ref()?).ok()?;
    levels[held.seat]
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
