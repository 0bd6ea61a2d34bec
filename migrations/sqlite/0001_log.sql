-- Times are in milliseconds since 1970.

-- Every card set that the server has been started with, as JSON, under its SHA-256.
CREATE TABLE card_sets (
    id   TEXT PRIMARY KEY,
    body TEXT NOT NULL
) STRICT;

CREATE TABLE rooms (
    serial     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL
) STRICT;

-- Each room's log, numbered from 0. The key decides every race.
--
-- SQLite writes whole pages. Keyed by serial number, the rooms in play lie side by side and a batch
-- touches few pages; keyed by their random ids, each entry would rewrite a page of its own.
CREATE TABLE log (
    room    INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    is_move INTEGER NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (room, number)
) STRICT;

-- The log by room id, as PostgreSQL has it, so that statements can serve both.
CREATE VIEW entries (room, number, at, is_move, body) AS
SELECT id, number, at, is_move, body FROM rooms JOIN log ON log.room = serial;

CREATE TRIGGER append INSTEAD OF INSERT ON entries
BEGIN
    INSERT INTO rooms (id, created_at) SELECT NEW.room, NEW.at WHERE NEW.number = 0
    ON CONFLICT DO NOTHING;
    -- No room has serial number 0, so an entry of a deleted room breaks the foreign key.
    INSERT INTO log (room, number, at, is_move, body) VALUES (
        coalesce((SELECT serial FROM rooms WHERE id = NEW.room), 0),
        NEW.number, NEW.at, NEW.is_move, NEW.body
    );
END;
