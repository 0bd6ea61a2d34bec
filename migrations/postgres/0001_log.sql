-- Times are in milliseconds since 1970.

-- Every card set that a node has been started with, as JSON, under its SHA-256.
CREATE TABLE card_sets (
    id   TEXT PRIMARY KEY,
    body TEXT NOT NULL
);

CREATE TABLE rooms (
    id         TEXT COLLATE "C" PRIMARY KEY,
    created_at BIGINT NOT NULL
);

-- Each room's log, numbered from 0. The primary key decides every race.
CREATE TABLE entries (
    room    TEXT COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    at      BIGINT NOT NULL,
    is_move BOOLEAN NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (room, number)
);

-- The sockets that each node holds. A row counts for as long as a session holds the advisory lock
-- whose key is `node`.
CREATE UNLOGGED TABLE presence (
    room       TEXT COLLATE "C" NOT NULL,
    node       BIGINT NOT NULL,
    red        INTEGER NOT NULL,
    blue       INTEGER NOT NULL,
    spectators INTEGER NOT NULL,
    PRIMARY KEY (room, node)
);

-- The page's files of the last few versions, as three arrays in step. During a deploy a page from
-- one version asks nodes of the other for its files.
CREATE TABLE client_files (
    version    TEXT PRIMARY KEY,
    started_at BIGINT NOT NULL,
    names      TEXT[] NOT NULL,
    kinds      TEXT[] NOT NULL,
    bodies     BYTEA[] NOT NULL
);
