-- The card sets that players have uploaded. Any other is the host's, and is kept for good.
CREATE TABLE uploads (
    id      TEXT PRIMARY KEY REFERENCES card_sets,
    bytes   INTEGER NOT NULL,
    -- When it was last uploaded or chosen for a room.
    used_at INTEGER NOT NULL
) STRICT;

-- The rooms that are played with an upload, which cannot be deleted before they are.
CREATE TABLE room_sets (
    room     TEXT PRIMARY KEY REFERENCES rooms (id) ON DELETE CASCADE,
    card_set TEXT NOT NULL REFERENCES card_sets
) STRICT;

CREATE INDEX rooms_by_set ON room_sets (card_set);
