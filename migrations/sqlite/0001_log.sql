-- Times are in milliseconds since 1970.

-- Every card set that the server has been started with, as JSON, under its SHA-256.
CREATE TABLE card_sets (
    id   TEXT PRIMARY KEY,
    body TEXT NOT NULL
) STRICT;

CREATE TABLE rooms (
    id         TEXT PRIMARY KEY,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Each room's log, numbered from 0. The primary key decides every race.
CREATE TABLE entries (
    room    TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    is_move INTEGER NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (room, number)
) STRICT, WITHOUT ROWID;

-- With this, a whole batch is one statement, and so needs no transaction around it.
CREATE TRIGGER first_entry_makes_room BEFORE INSERT ON entries WHEN NEW.number = 0
BEGIN
    INSERT INTO rooms (id, created_at) VALUES (NEW.room, NEW.at) ON CONFLICT DO NOTHING;
END;
