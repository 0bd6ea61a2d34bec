-- One alert for a seat in place of a message for each device, and clocks that are watched.

-- Seats that should look at their room. The words are made when it is sent. `alerts` stays for the
-- nodes of version 0.2, and what they leave there is moved here.
CREATE TABLE seat_alerts (
    room     TEXT COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    seat     TEXT COLLATE "C" NOT NULL,
    kind     TEXT COLLATE "C" NOT NULL,
    -- The number of the entry that caused it.
    cause    BIGINT NOT NULL,
    due_at   BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    -- The subscriptions that have had it: the first 8 characters of each id, with spaces between.
    sent_to  TEXT NOT NULL,
    PRIMARY KEY (room, seat, kind)
);

CREATE INDEX seat_alerts_by_time ON seat_alerts (due_at);

-- When a running clock is next to be looked at. A row that is long overdue shows that no node was
-- serving.
CREATE TABLE clock_checks (
    room   TEXT COLLATE "C" PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    due_at BIGINT NOT NULL
);

CREATE INDEX clock_checks_by_time ON clock_checks (due_at);

-- The clocks that are running already are looked at once the server starts.
INSERT INTO clock_checks (room, due_at)
SELECT DISTINCT room, 0 FROM seats WHERE listing LIKE '%"running":"%';
