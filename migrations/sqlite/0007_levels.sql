-- The turns in which a hint was given. They are not in the log, which older nodes could then not read.
CREATE TABLE hints (
    room  TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    round INTEGER NOT NULL,
    turn  INTEGER NOT NULL,
    PRIMARY KEY (room, round, turn)
) STRICT, WITHOUT ROWID;

-- A copy of the `played_like` of a room's review, so that a list of games reads no review.
CREATE TABLE played_like (
    room TEXT PRIMARY KEY REFERENCES rooms (id) ON DELETE CASCADE,
    body TEXT NOT NULL
) STRICT, WITHOUT ROWID;
