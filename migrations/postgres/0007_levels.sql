-- The turns in which a hint was given. They are not in the log, which older nodes could then not read.
CREATE TABLE hints (
    room  TEXT COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    round BIGINT NOT NULL,
    turn  BIGINT NOT NULL,
    PRIMARY KEY (room, round, turn)
);

-- A copy of the `played_like` of a room's review, so that a list of games reads no review.
CREATE TABLE played_like (
    room TEXT COLLATE "C" PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    body TEXT NOT NULL
);
