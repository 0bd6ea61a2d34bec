//! The statements behind each [`Update`]. One statement takes all of a batch's updates of its kind,
//! as a JSON array, and is the same in both dialects but for its first line.

use std::mem::discriminant;

use sqlx::query;

use super::{
    connection::{Connection, to_json},
    notice::LOG_CHANNEL,
    write::Update,
};

struct Statement {
    sqlite: &'static str,
    postgres: &'static str,
}

/// Statements that see the updates as the table `given`, each an object `it`.
macro_rules! statements {
    ($($sql:literal),+ $(,)?) => {
        &[$(Statement {
            sqlite: concat!("WITH given AS (SELECT value AS it FROM jsonb_each($1)) ", $sql),
            postgres: concat!("WITH given (it) AS (SELECT jsonb_array_elements($1::jsonb)) ", $sql),
        }),+]
    };
}

fn statements(update: &Update) -> &'static [Statement] {
    match update {
        Update::Hold { .. } => statements!(
            "INSERT INTO seats (room, seat, player, token_hash, token_room, since, is_sole,
                chat_read, shelf, listing, length, changed_at)
            SELECT it ->> 'room', it ->> 'seat', it ->> 'player', it ->> 'token_hash',
                it ->> 'token_room', CAST(it ->> 'since' AS BIGINT),
                CASE WHEN CAST(it ->> 'revokes_log_token' AS BOOLEAN) THEN 1 ELSE 0 END,
                CAST(it ->> 'chat_read' AS BIGINT), it ->> 'shelf', it ->> 'body',
                CAST(it ->> 'length' AS BIGINT), CAST(it ->> 'changed_at' AS BIGINT)
            FROM given
            WHERE EXISTS (SELECT 1 FROM rooms WHERE id = it ->> 'room')
            AND CAST(it ->> 'most_holders' AS BIGINT) > (
                SELECT count(*) FROM seats WHERE room = it ->> 'room' AND seat = it ->> 'seat')
            ON CONFLICT DO NOTHING"
        ),
        Update::List(_) => statements!(
            "UPDATE seats SET shelf = it ->> 'shelf', listing = it ->> 'body',
                length = CAST(it ->> 'length' AS BIGINT),
                changed_at = CAST(it ->> 'changed_at' AS BIGINT)
            FROM given WHERE room = it ->> 'room'"
        ),
        Update::Shelve { .. } => statements!(
            "UPDATE seats SET shelf = it ->> 'shelf'
            FROM given WHERE room = it ->> 'room' AND player = it ->> 'player'"
        ),
        Update::Seen { .. } => statements!(
            "DELETE FROM alerts WHERE (room, subscription) IN (
                SELECT room, id FROM given
                CROSS JOIN seats CROSS JOIN subscriptions
                WHERE room = it ->> 'room' AND seat = it ->> 'seat'
                AND subscriptions.player = seats.player)",
            "UPDATE seats SET chat_read = CAST(it ->> 'chat_read' AS BIGINT)
            FROM given WHERE room = it ->> 'room' AND seat = it ->> 'seat'
            AND chat_read < CAST(it ->> 'chat_read' AS BIGINT)",
            "UPDATE seats SET shelf = 'past'
            FROM given WHERE room = it ->> 'room' AND seat = it ->> 'seat'
            AND shelf = 'current' AND length <= CAST(it ->> 'settled_at' AS BIGINT)",
        ),
        Update::Rekey { .. } => statements!(
            "DELETE FROM seats WHERE (room, seat, player) IN (
                SELECT later.room, later.seat, later.player
                FROM given CROSS JOIN seats AS mine CROSS JOIN seats AS later
                WHERE mine.room = it ->> 'room' AND mine.seat = it ->> 'seat'
                AND mine.player = it ->> 'player' AND later.room = mine.room
                AND later.seat = mine.seat AND later.player <> mine.player
                AND later.since >= mine.since)",
            "UPDATE seats SET player = it ->> 'replacement', token_hash = it ->> 'token_hash',
                token_room = room,
                is_sole = CASE WHEN EXISTS (
                    SELECT 1 FROM seats AS earlier WHERE earlier.room = seats.room
                    AND earlier.seat = seats.seat AND earlier.since < seats.since
                ) THEN 0 ELSE 1 END
            FROM given
            WHERE room = it ->> 'room' AND seat = it ->> 'seat' AND player = it ->> 'player'",
        ),
        Update::Revoke { .. } => statements!(
            "INSERT INTO revoked_keys (player, replacement)
            SELECT it ->> 'player', it ->> 'replacement' FROM given",
            "DELETE FROM subscriptions WHERE player IN (SELECT it ->> 'player' FROM given)",
        ),
        Update::Subscribe { .. } => statements!(
            "INSERT INTO subscriptions (id, player, body, created_at)
            SELECT it ->> 'id', it ->> 'player', it ->> 'body', CAST(it ->> 'created_at' AS BIGINT)
            FROM given WHERE TRUE
            ON CONFLICT (id) DO UPDATE
            SET player = excluded.player, body = excluded.body, created_at = excluded.created_at",
            "DELETE FROM subscriptions WHERE player IN (SELECT it ->> 'player' FROM given)
            AND id NOT IN (
                SELECT id FROM subscriptions AS own WHERE own.player = subscriptions.player
                ORDER BY created_at DESC
                LIMIT (SELECT max(CAST(it ->> 'most_per_player' AS BIGINT)) FROM given))",
        ),
        Update::Unsubscribe { .. } => statements!(
            "DELETE FROM subscriptions
            WHERE (id, player) IN (SELECT it ->> 'id', it ->> 'player' FROM given)"
        ),
        Update::Alert { .. } => statements!(
            "INSERT INTO alerts (room, subscription, kind, cause, body, due_at, attempts)
            SELECT it ->> 'room', id, it ->> 'kind', CAST(it ->> 'cause' AS BIGINT), it ->> 'body',
                CAST(it ->> 'due_at' AS BIGINT), 0
            FROM given CROSS JOIN subscriptions WHERE player = it ->> 'player'
            ON CONFLICT (room, subscription, kind) DO UPDATE
            SET cause = excluded.cause, body = excluded.body, attempts = 0,
                due_at = CASE WHEN alerts.due_at < excluded.due_at
                    THEN alerts.due_at ELSE excluded.due_at END"
        ),
        Update::PostponeAlert { .. } => statements!(
            "UPDATE alerts SET due_at = CAST(it ->> 'due_at' AS BIGINT)
            FROM given WHERE room = it ->> 'room' AND subscription = it ->> 'subscription'
            AND kind = it ->> 'kind'"
        ),
        Update::DropAlert(_) => statements!(
            "DELETE FROM alerts WHERE (room, subscription, kind, cause) IN (
                SELECT it ->> 'room', it ->> 'subscription', it ->> 'kind',
                    CAST(it ->> 'cause' AS BIGINT)
                FROM given)"
        ),
        Update::UseSet { .. } => statements!(
            "INSERT INTO room_sets (room, card_set)
            SELECT it ->> 'room', id FROM given CROSS JOIN uploads WHERE id = it ->> 'set'"
        ),
        Update::Changed { .. } => &[],
    }
}

/// Runs updates inside the caller's transaction, kind by kind.
pub(super) async fn run(
    connection: &mut Connection,
    mut updates: Vec<&Update>,
) -> sqlx::Result<()> {
    while let Some(&first) = updates.first() {
        let is_alike = |update: &mut &Update| discriminant(*update) == discriminant(first);
        let json = to_json(&updates.extract_if(.., is_alike).collect::<Vec<_>>())?;
        for Statement { sqlite, postgres } in statements(first) {
            match connection {
                Connection::Sqlite(db) => _ = query(*sqlite).bind(&json).execute(&mut **db).await?,
                Connection::Postgres(db) => {
                    query(*postgres).bind(&json).execute(&mut **db).await?;
                }
            }
        }
        if let (Update::Changed { .. }, Connection::Postgres(db)) = (first, &mut *connection) {
            const SQL: &str =
                "SELECT pg_notify($1, it ->> 'room') FROM jsonb_array_elements($2::jsonb) AS it";
            query(SQL).bind(LOG_CHANNEL).bind(&json).execute(&mut **db).await?;
        }
    }
    Ok(())
}
