//! Reading who holds a seat, and which seats a player holds.

use sqlx::{query_as, query_scalar};

use super::{
    Store,
    connection::pooled,
    error::Error,
    write::{Holder, Listing, Shelf},
};
use crate::{game::Seat, room_id::RoomId, time::Millis};

/// It names the other seat: with `<>`, SQLite goes through all the player's seats for each row.
const SHELF_PAGE: &str = "
    SELECT room, seat, chat_read, listing, length, changed_at, (
        SELECT body FROM entries WHERE entries.room = seats.room AND number >= length
        ORDER BY number DESC LIMIT 1
    ), EXISTS (
        SELECT 1 FROM seats AS other
        WHERE other.room = seats.room AND other.player = $1
        AND other.seat = CASE seats.seat WHEN 'red' THEN 'blue' ELSE 'red' END
    ), (
        SELECT body FROM played_like WHERE played_like.room = seats.room
    ), EXISTS (SELECT 1 FROM hints WHERE hints.room = seats.room)
    FROM seats
    WHERE player = $1 AND shelf = $2 AND (changed_at, room, seat) < ($3, $4, $5)
    ORDER BY changed_at DESC, room DESC, seat DESC LIMIT $6";

/// A seat in a player's list.
pub struct HeldSeat {
    pub seat: Seat,
    /// Whether the player holds the other seat too.
    pub holds_both: bool,
    pub chat_read: u32,
    pub listing: Listing,
    /// The body of the log's last entry, if the listing does not take that into account.
    pub unlisted: Option<String>,
    /// That part of the room's review, if it has one.
    pub played_like: Option<String>,
    pub had_hints: bool,
}

/// A place in a player's list, which runs from the greatest down.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub changed_at: Millis,
    pub room: String,
    pub seat: String,
}

impl Cursor {
    pub const START: Self =
        Self { changed_at: Millis::MAX, room: String::new(), seat: String::new() };
}

impl HeldSeat {
    pub fn cursor(&self) -> Cursor {
        let Listing { room, changed_at, .. } = self.listing;
        Cursor { changed_at, room: room.to_string(), seat: self.seat.to_string() }
    }
}

impl Store {
    /// The players who hold a room's seats, earliest first.
    pub async fn holders(&self, room: RoomId) -> Result<Vec<Holder>, Error> {
        const SQL: &str = "
            SELECT seat, player, token_hash, token_room, since, is_sole, chat_read
            FROM seats WHERE room = $1 ORDER BY since";
        let rows: Vec<(String, String, String, String, i64, i64, i64)> =
            pooled!(self, db => query_as(SQL).bind(room.to_string()).fetch_all(db).await)?;
        let holders = rows.into_iter().map(|row| {
            let (seat, player, token_hash, token_room, since, revokes, chat_read) = row;
            Ok(Holder {
                seat: parse_seat(&seat),
                player,
                token_hash,
                token_room: parse_room(&token_room)?,
                since,
                revokes_log_token: revokes != 0,
                chat_read: chat_read as u32,
            })
        });
        holders.collect()
    }

    /// The first `most` seats after a place in a player's list, from any of these shelves.
    pub async fn held_seats(
        &self,
        player: &str,
        shelves: &[Shelf],
        after: &Cursor,
        most: u32,
    ) -> Result<Vec<HeldSeat>, Error> {
        let mut seats = Vec::new();
        for &shelf in shelves {
            seats.extend(self.seats_on_shelf(player, shelf, after, most).await?);
        }
        seats.sort_by_cached_key(|seat| std::cmp::Reverse(seat.cursor()));
        seats.truncate(most as usize);
        Ok(seats)
    }

    async fn seats_on_shelf(
        &self,
        player: &str,
        shelf: Shelf,
        after: &Cursor,
        most: u32,
    ) -> Result<Vec<HeldSeat>, Error> {
        let shelf_name = match shelf {
            Shelf::Current => "current",
            Shelf::Past => "past",
            Shelf::Hidden => "hidden",
        };
        type Columns =
            (String, String, i64, String, i64, i64, Option<String>, bool, Option<String>, bool);
        let rows: Vec<Columns> = pooled!(self, db => {
            let list = query_as(SHELF_PAGE).bind(player).bind(shelf_name);
            let page = list.bind(after.changed_at).bind(&after.room).bind(&after.seat);
            page.bind(i64::from(most)).fetch_all(db).await
        })?;
        let seats = rows.into_iter().map(|row| {
            let (
                room,
                seat,
                chat_read,
                body,
                length,
                changed_at,
                unlisted,
                holds_both,
                played_like,
                had_hints,
            ) = row;
            let (room, length) = (parse_room(&room)?, length as u32);
            let listing = Listing { room, shelf, body, length, changed_at };
            let (seat, chat_read) = (parse_seat(&seat), chat_read as u32);
            Ok(HeldSeat { seat, holds_both, chat_read, listing, unlisted, played_like, had_hints })
        });
        seats.collect()
    }

    pub async fn holds_seats(&self, player: &str) -> Result<bool, Error> {
        const SQL: &str = "SELECT EXISTS (SELECT 1 FROM seats WHERE player = $1)";
        pooled!(self, db => query_scalar(SQL).bind(player).fetch_one(db).await)
    }

    /// Whether `from` holds a seat that `player` does not, and that has `most_holders` already.
    pub async fn lacks_a_full_seat(
        &self,
        player: &str,
        from: &str,
        most_holders: u32,
    ) -> Result<bool, Error> {
        const SQL: &str = "
            SELECT EXISTS (SELECT 1 FROM seats AS wanted WHERE player = $2 AND (
                SELECT count(*) >= $3 AND count(*) FILTER (WHERE player = $1) = 0
                FROM seats WHERE room = wanted.room AND seat = wanted.seat))";
        pooled!(self, db => {
            let ask = query_scalar(SQL).bind(player).bind(from).bind(i64::from(most_holders));
            ask.fetch_one(db).await
        })
    }

    /// The player who took this one's place, if this one's key has been revoked.
    pub async fn replacement_of(&self, player: &str) -> Result<Option<String>, Error> {
        const SQL: &str = "SELECT replacement FROM revoked_keys WHERE player = $1";
        pooled!(self, db => query_scalar(SQL).bind(player).fetch_optional(db).await)
    }
}

fn parse_seat(text: &str) -> Seat {
    if text == "red" { Seat::Red } else { Seat::Blue }
}

fn parse_room(text: &str) -> sqlx::Result<RoomId> {
    let damage =
        |error| sqlx::Error::ColumnDecode { index: "room".into(), source: Box::new(error) };
    text.parse().map_err(damage)
}

#[cfg(test)]
mod tests {
    use sqlx::AssertSqlSafe;

    use super::*;
    use crate::store::{
        Location,
        connection::{Connection, either},
        database::Database,
        migrations::LATEST,
    };

    #[tokio::test]
    async fn a_page_of_a_list_looks_up_everything_about_a_game_by_its_room() {
        let folder = tempfile::tempdir().unwrap();
        let location = Location::Sqlite(folder.path().join("games.db"));
        let database = Database::open_to_write(&location).await.unwrap();
        database.migrate(&location, LATEST).await.unwrap();
        let explain = AssertSqlSafe(format!("EXPLAIN QUERY PLAN {SHELF_PAGE}"));
        let plan: Vec<(i64, i64, i64, String)> = either!(
            &mut database.connection().await.unwrap(),
            db => query_as(explain).fetch_all(db).await.unwrap()
        );
        let in_subqueries: Vec<_> = plan.iter().filter(|(_, parent, ..)| *parent != 0).collect();
        assert!(in_subqueries.len() >= 4, "{plan:#?}");
        for (.., step) in in_subqueries {
            assert!(step.contains("(room=?") || step.contains("(id=?"), "{step}");
        }
    }
}
