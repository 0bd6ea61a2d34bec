-- The review of a finished game, as the JSON that is served. A build whose reviews are of a later
-- `version` works it out again.
CREATE TABLE reviews (
    room    TEXT PRIMARY KEY REFERENCES rooms (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    body    TEXT NOT NULL
) STRICT;
