//! The statements behind each [`Update`]. One statement takes all of a batch's updates of its kind,
//! as a JSON array, and is the same in both dialects but for its first line.

use std::mem::discriminant;

use sqlx::{PgConnection, query};

use super::{connection::to_json, notice::LOG_CHANNEL, script::Script, write::Update};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Statement {
    sqlite: &'static str,
    postgres: &'static str,
}

/// Statements that see the updates as the table `given`, each an object `it`.
macro_rules! statements {
    ($($sql:expr),+ $(,)?) => {
        &[$(Statement {
            sqlite: concat!("WITH given AS (SELECT value AS it FROM jsonb_each(?)) ", $sql),
            postgres: concat!("WITH given (it) AS (SELECT jsonb_array_elements($1::jsonb)) ", $sql),
        }),+]
    };
}

/// Queues the alerts that are the objects `it` of a table.
macro_rules! queue_alerts {
    ($table:literal) => {
        concat!(
            "INSERT INTO seat_alerts (room, seat, kind, cause, due_at, attempts, sent_to)
            SELECT it ->> 'room', it ->> 'seat', it ->> 'kind', CAST(it ->> 'cause' AS BIGINT),
                CAST(it ->> 'due_at' AS BIGINT), 0, ''
            FROM ",
            $table,
            " WHERE EXISTS (
                SELECT 1 FROM seats JOIN subscriptions USING (player)
                WHERE room = it ->> 'room' AND seat = it ->> 'seat')
            ON CONFLICT (room, seat, kind) DO UPDATE
            SET cause = excluded.cause, attempts = 0, sent_to = '',
                due_at = CASE WHEN seat_alerts.due_at < excluded.due_at
                    THEN seat_alerts.due_at ELSE excluded.due_at END
            WHERE seat_alerts.cause <> excluded.cause"
        )
    };
}

fn statements(update: &Update) -> &'static [Statement] {
    match update {
        // A revoked key's seat goes to a room that cannot exist, and so breaks the foreign key. A holder
        // is later than all before it, whatever the nodes' clocks say.
        Update::Hold { .. } => statements!(
            "INSERT INTO seats (room, seat, player, token_hash, token_room, since, is_sole,
                chat_read, shelf, listing, length, changed_at)
            SELECT CASE WHEN EXISTS (SELECT 1 FROM revoked_keys WHERE player = it ->> 'player')
                    THEN '' ELSE it ->> 'room' END,
                it ->> 'seat', it ->> 'player', it ->> 'token_hash', it ->> 'token_room',
                coalesce((
                    SELECT max(since) + 1 FROM seats WHERE room = it ->> 'room'
                    AND since >= CAST(it ->> 'since' AS BIGINT)
                ), CAST(it ->> 'since' AS BIGINT)),
                0, CAST(it ->> 'chat_read' AS BIGINT), it ->> 'shelf', it ->> 'body',
                CAST(it ->> 'length' AS BIGINT), CAST(it ->> 'changed_at' AS BIGINT)
            FROM given
            WHERE EXISTS (SELECT 1 FROM rooms WHERE id = it ->> 'room')
            AND (
                SELECT count(*) < CAST(it ->> 'most_holders' AS BIGINT) AND CASE
                    WHEN it ->> 'through' IS NULL THEN count(*) FILTER (WHERE is_sole = 1) = 0
                    ELSE count(*) FILTER (WHERE player = it ->> 'through') = 1 END
                FROM seats WHERE room = it ->> 'room' AND seat = it ->> 'seat')
            ON CONFLICT DO NOTHING"
        ),
        Update::Inherit { .. } => statements!(
            "INSERT INTO seats (room, seat, player, token_hash, token_room, since, is_sole,
                chat_read, shelf, listing, length, changed_at)
            SELECT it ->> 'room', seat, player, token_hash, token_room, since, is_sole,
                0, it ->> 'shelf', it ->> 'body',
                CAST(it ->> 'length' AS BIGINT), CAST(it ->> 'changed_at' AS BIGINT)
            FROM given CROSS JOIN seats
            WHERE room = it ->> 'from' AND EXISTS (SELECT 1 FROM rooms WHERE id = it ->> 'room')
            ON CONFLICT DO NOTHING"
        ),
        Update::List { .. } => statements!(
            "UPDATE seats SET listing = it ->> 'body', length = CAST(it ->> 'length' AS BIGINT),
                changed_at = CAST(it ->> 'changed_at' AS BIGINT),
                shelf = CASE
                    WHEN chat_read < CAST(it -> 'to_read' ->> seat AS BIGINT)
                        OR CAST(it ->> 'is_offered' AS BOOLEAN)
                    THEN 'current'
                    WHEN shelf = 'hidden' OR was_hidden = 1 THEN 'hidden'
                    ELSE it ->> 'shelf' END,
                was_hidden = CASE shelf WHEN 'hidden' THEN 1 ELSE was_hidden END
            FROM given WHERE room = it ->> 'room'"
        ),
        Update::Rewrite(_) => statements!(
            "UPDATE seats SET listing = it ->> 'body', length = CAST(it ->> 'length' AS BIGINT)
            FROM given WHERE room = it ->> 'room' AND length <= CAST(it ->> 'length' AS BIGINT)"
        ),
        Update::Shelve { .. } => statements!(
            "UPDATE seats SET shelf = it ->> 'shelf', was_hidden = 0,
                chat_read = CAST(it -> 'to_read' ->> seat AS BIGINT)
            FROM given WHERE room = it ->> 'room' AND player = it ->> 'player'"
        ),
        Update::Seen { .. } => statements!(
            "DELETE FROM seat_alerts
            WHERE (room, seat) IN (SELECT it ->> 'room', it ->> 'seat' FROM given)",
            // Those that a node of version 0.2 has queued.
            "DELETE FROM alerts WHERE (room, subscription) IN (
                SELECT room, id FROM given
                CROSS JOIN seats CROSS JOIN subscriptions
                WHERE room = it ->> 'room' AND seat = it ->> 'seat'
                AND subscriptions.player = seats.player)",
            "UPDATE seats SET chat_read = CAST(it ->> 'chat_read' AS BIGINT)
            FROM given WHERE room = it ->> 'room' AND seat = it ->> 'seat'
            AND chat_read < CAST(it ->> 'chat_read' AS BIGINT)",
            "UPDATE seats SET shelf = CASE was_hidden WHEN 1 THEN 'hidden' ELSE 'past' END
            FROM given WHERE room = it ->> 'room' AND seat = it ->> 'seat'
            AND shelf = 'current' AND length <= CAST(it ->> 'settled_at' AS BIGINT)",
        ),
        Update::Rekey { .. } => statements!(
            "DELETE FROM seats WHERE (room, seat, player) IN (
                SELECT later.room, later.seat, later.player
                FROM given CROSS JOIN seats AS mine CROSS JOIN seats AS later
                WHERE mine.room = it ->> 'room' AND mine.seat = it ->> 'seat'
                AND mine.player = it ->> 'player' AND later.room = mine.room
                AND later.seat = mine.seat AND later.since >= mine.since
                AND later.player NOT IN (mine.player, it ->> 'replacement'))",
            "INSERT INTO seats (room, seat, player, token_hash, token_room, since, is_sole,
                chat_read, shelf, was_hidden, listing, length, changed_at)
            SELECT room, seat, it ->> 'replacement', it ->> 'token_hash', room, since,
                CASE WHEN EXISTS (
                    SELECT 1 FROM seats AS earlier WHERE earlier.room = mine.room
                    AND earlier.seat = mine.seat AND earlier.since < mine.since
                ) THEN 0 ELSE 1 END,
                chat_read, shelf, was_hidden, listing, length, changed_at
            FROM given CROSS JOIN seats AS mine
            WHERE room = it ->> 'room' AND seat = it ->> 'seat' AND player = it ->> 'player'
            ON CONFLICT (room, seat, player) DO UPDATE
            SET since = excluded.since, is_sole = excluded.is_sole WHERE excluded.since <= seats.since",
            "DELETE FROM seats WHERE (room, seat, player) IN (
                SELECT it ->> 'room', it ->> 'seat', it ->> 'player' FROM given)",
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
        Update::Alert(_) => statements!(queue_alerts!("given")),
        Update::PostponeAlert { .. } => statements!(
            "UPDATE seat_alerts
            SET due_at = CAST(it ->> 'due_at' AS BIGINT), sent_to = it ->> 'sent_to'
            FROM given WHERE room = it ->> 'room' AND seat = it ->> 'seat'
            AND kind = it ->> 'kind' AND cause = CAST(it ->> 'cause' AS BIGINT)"
        ),
        Update::DropAlert(_) => statements!(
            "DELETE FROM seat_alerts WHERE (room, seat, kind, cause) IN (
                SELECT it ->> 'room', it ->> 'seat', it ->> 'kind', CAST(it ->> 'cause' AS BIGINT)
                FROM given)"
        ),
        // There, a device that has had its message has no row.
        Update::AdoptAlerts { .. } => statements!(
            "INSERT INTO seat_alerts (room, seat, kind, cause, due_at, attempts, sent_to)
            SELECT room, seat, CASE kind WHEN 'RematchBegan' THEN 'rematch_began' ELSE lower(kind) END,
                max(cause), min(due_at), 0, coalesce(
                    string_agg(substr(id, 1, 8) || ' ', '') FILTER (WHERE cause IS NULL), '')
            FROM (
                SELECT DISTINCT room, kind FROM given CROSS JOIN alerts
                WHERE due_at <= CAST(it ->> 'due_by' AS BIGINT)
            ) AS late
            JOIN seats USING (room) JOIN subscriptions USING (player)
            LEFT JOIN (SELECT room, kind, subscription AS id, cause, due_at FROM alerts) AS queued
                USING (room, kind, id)
            GROUP BY room, seat, kind HAVING count(cause) > 0
            ON CONFLICT DO NOTHING",
            "DELETE FROM alerts WHERE (room, kind) IN (
                SELECT room, kind FROM given CROSS JOIN alerts
                WHERE due_at <= CAST(it ->> 'due_by' AS BIGINT))",
        ),
        Update::WatchClock { .. } => statements!(
            "INSERT INTO clock_checks (room, due_at)
            SELECT it ->> 'room', CAST(it ->> 'due_at' AS BIGINT) FROM given WHERE TRUE
            ON CONFLICT (room) DO UPDATE SET due_at = excluded.due_at"
        ),
        Update::ClockChecked { .. } => statements!(
            queue_alerts!(
                "(SELECT it -> 'alert' AS it FROM given CROSS JOIN clock_checks
                WHERE room = it ->> 'room' AND due_at = CAST(it ->> 'due_at' AS BIGINT)) AS due"
            ),
            "UPDATE clock_checks SET due_at = CAST(it ->> 'next_at' AS BIGINT)
            FROM given WHERE room = it ->> 'room' AND due_at = CAST(it ->> 'due_at' AS BIGINT)
            AND it ->> 'next_at' IS NOT NULL",
            "DELETE FROM clock_checks WHERE (room, due_at) IN (
                SELECT it ->> 'room', CAST(it ->> 'due_at' AS BIGINT) FROM given)",
        ),
        Update::UseSet { .. } => statements!(
            "INSERT INTO room_sets (room, card_set)
            SELECT it ->> 'room', id FROM given CROSS JOIN uploads WHERE id = it ->> 'set'"
        ),
        Update::DeleteRoom { .. } => {
            statements!("DELETE FROM rooms WHERE id IN (SELECT it ->> 'room' FROM given)")
        }
        Update::Changed { .. } => &[],
    }
}

/// A batch's updates kind by kind: the first of each, and all of them as JSON.
///
/// The kinds come in one order, whichever writes they came from, so that SQLite meets few different
/// scripts. Alerts are last, since they look at the seats and subscriptions that the others leave.
/// The rest go by their SQL's text, so a write must not depend on their order.
fn by_kind(mut updates: Vec<&Update>) -> sqlx::Result<Vec<(&Update, String)>> {
    let mut kinds = Vec::new();
    while let Some(&first) = updates.first() {
        let is_alike = |update: &mut &Update| discriminant(*update) == discriminant(first);
        kinds.push((first, to_json(&updates.extract_if(.., is_alike).collect::<Vec<_>>())?));
    }
    kinds.sort_by_key(|(first, _)| {
        (matches!(first, Update::Alert(_) | Update::ClockChecked { .. }), statements(first))
    });
    Ok(kinds)
}

pub(super) fn run_in_sqlite(script: &mut Script, updates: Vec<&Update>) -> sqlx::Result<()> {
    for (first, json) in by_kind(updates)? {
        for statement in statements(first) {
            script.push(statement.sqlite).bind(&json)?;
        }
    }
    Ok(())
}

/// Inside the caller's transaction.
pub(super) async fn run_in_postgres(
    db: &mut PgConnection,
    updates: Vec<&Update>,
) -> sqlx::Result<()> {
    for (first, json) in by_kind(updates)? {
        for statement in statements(first) {
            query(statement.postgres).bind(&json).execute(&mut *db).await?;
        }
        if let Update::Changed { .. } = first {
            const SQL: &str =
                "SELECT pg_notify($1, it ->> 'room') FROM jsonb_array_elements($2::jsonb) AS it";
            query(SQL).bind(LOG_CHANNEL).bind(&json).execute(&mut *db).await?;
        }
    }
    Ok(())
}
