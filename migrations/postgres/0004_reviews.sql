-- The review of a finished game, as the JSON that is served. A build whose reviews are of a later
-- `version` works it out again.
CREATE TABLE reviews (
    room    TEXT COLLATE "C" PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    version BIGINT NOT NULL,
    body    TEXT NOT NULL
);
