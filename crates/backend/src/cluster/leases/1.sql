-- The processes that use this database. `bids` has the leases that each could hold, and `beat` rises while it lives.
-- `seen` is the time of that beat by its own clock, and is only for people.
CREATE TABLE nodes (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    roles TEXT NOT NULL,
    version TEXT NOT NULL,
    bids TEXT NOT NULL,
    beat BIGINT NOT NULL,
    seen BIGINT NOT NULL,
    sockets BIGINT NOT NULL,
    is_draining BOOLEAN NOT NULL
);

-- `epoch` rises with each new holder. A row is written only then, so checking it meets no other transaction.
CREATE TABLE leases (
    name TEXT PRIMARY KEY,
    holder BIGINT REFERENCES nodes ON DELETE SET NULL,
    epoch BIGINT NOT NULL
);

-- For each kind of id, the lowest that no node has been given.
CREATE TABLE id_blocks (
    kind TEXT PRIMARY KEY,
    free BIGINT NOT NULL
);
