-- Players, their lists of games, and alerts. A player is the SHA-256 of a player key.

-- Who holds each seat. A row also carries the room's line in that player's list, so that a list
-- reads no log.
CREATE TABLE seats (
    room       TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    seat       TEXT NOT NULL,
    player     TEXT NOT NULL,
    -- The token that the key makes for `token_room`: this room, or the first of a run of rematches.
    token_hash TEXT NOT NULL,
    token_room TEXT NOT NULL,
    since      INTEGER NOT NULL,
    -- 1 once this player has revoked the token that is in the log.
    is_sole    INTEGER NOT NULL,
    -- How many of the rival's chat messages have been read.
    chat_read  INTEGER NOT NULL,
    -- 'current', 'past' or 'hidden'.
    shelf      TEXT NOT NULL,
    -- JSON, made from the first `length` entries of the log.
    listing    TEXT NOT NULL,
    length     INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    PRIMARY KEY (room, seat, player)
) STRICT;

CREATE INDEX seats_by_player ON seats (player, shelf, changed_at, room, seat);

CREATE TABLE revoked_keys (
    player      TEXT PRIMARY KEY,
    replacement TEXT NOT NULL
) STRICT;

-- Browsers' push subscriptions, as JSON, under the SHA-256 of the endpoint.
CREATE TABLE subscriptions (
    id         TEXT PRIMARY KEY,
    player     TEXT NOT NULL,
    body       TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE INDEX subscriptions_by_player ON subscriptions (player);

-- Push messages that are yet to be sent. A later one of the same kind takes an earlier one's place.
CREATE TABLE alerts (
    room         TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    subscription TEXT NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
    kind         TEXT NOT NULL,
    -- The number of the entry that caused it.
    cause        INTEGER NOT NULL,
    body         TEXT NOT NULL,
    due_at       INTEGER NOT NULL,
    attempts     INTEGER NOT NULL,
    PRIMARY KEY (room, subscription, kind)
) STRICT;

CREATE INDEX alerts_by_time ON alerts (due_at);

-- What the server makes once and keeps to itself: its VAPID key.
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
