-- Players, their lists of games, and alerts. A player is the SHA-256 of a player key.

-- Who holds each seat. A row also carries the room's line in that player's list, so that a list
-- reads no log.
CREATE TABLE seats (
    room       TEXT COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    seat       TEXT COLLATE "C" NOT NULL,
    player     TEXT COLLATE "C" NOT NULL,
    -- The token that the key makes for `token_room`: this room, or the first of a run of rematches.
    token_hash TEXT NOT NULL,
    token_room TEXT NOT NULL,
    since      BIGINT NOT NULL,
    -- 1 once this player has revoked the token that is in the log.
    is_sole    BIGINT NOT NULL,
    -- How many of the rival's chat messages have been read.
    chat_read  BIGINT NOT NULL,
    -- 'current', 'past' or 'hidden'.
    shelf      TEXT NOT NULL,
    -- JSON, made from the first `length` entries of the log.
    listing    TEXT NOT NULL,
    length     BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    PRIMARY KEY (room, seat, player)
);

CREATE INDEX seats_by_player ON seats (player, shelf, changed_at, room, seat);

CREATE TABLE revoked_keys (
    player      TEXT COLLATE "C" PRIMARY KEY,
    replacement TEXT NOT NULL
);

-- Browsers' push subscriptions, as JSON, under the SHA-256 of the endpoint.
CREATE TABLE subscriptions (
    id         TEXT COLLATE "C" PRIMARY KEY,
    player     TEXT COLLATE "C" NOT NULL,
    body       TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE INDEX subscriptions_by_player ON subscriptions (player);

-- Push messages that are yet to be sent. A later one of the same kind takes an earlier one's place.
CREATE TABLE alerts (
    room         TEXT COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    subscription TEXT COLLATE "C" NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
    kind         TEXT NOT NULL,
    -- The number of the entry that caused it.
    cause        BIGINT NOT NULL,
    body         TEXT NOT NULL,
    due_at       BIGINT NOT NULL,
    attempts     BIGINT NOT NULL,
    PRIMARY KEY (room, subscription, kind)
);

CREATE INDEX alerts_by_time ON alerts (due_at);

-- What the server makes once and keeps to itself: its VAPID key.
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
