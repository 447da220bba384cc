-- Those that call the backend: ours, which have a `secret`, and a studio's own. A heartbeat that tells of no change
-- writes to `host_beats` alone, which no transaction of a player or a matchmaker reads.
CREATE TABLE hosts (
    name TEXT PRIMARY KEY,
    secret TEXT,
    entry TEXT NOT NULL,
    must_drain BOOLEAN NOT NULL
);

-- The last heartbeat of each.
CREATE TABLE host_beats (
    host TEXT PRIMARY KEY REFERENCES hosts ON DELETE CASCADE,
    serial BIGINT NOT NULL,
    seen BIGINT NOT NULL,
    capacity BIGINT NOT NULL,
    matches BIGINT NOT NULL,
    players BIGINT NOT NULL,
    busy DOUBLE PRECISION NOT NULL
);

-- A host that drains is not open. `ping` is empty if it has none.
CREATE TABLE host_games (
    host TEXT NOT NULL REFERENCES hosts ON DELETE CASCADE,
    game TEXT NOT NULL,
    version BIGINT NOT NULL,
    region TEXT NOT NULL,
    is_open BOOLEAN NOT NULL,
    ping TEXT NOT NULL,
    PRIMARY KEY (host, game, version)
);
CREATE INDEX host_games_by_pool ON host_games (game, version, region, is_open, ping);

-- What `host_games` comes to, in few enough rows for every ticket to read. One is `vacated` when its last open host goes.
CREATE TABLE host_pools (
    game TEXT NOT NULL,
    version BIGINT NOT NULL,
    region TEXT NOT NULL,
    ping TEXT NOT NULL,
    vacated BIGINT,
    PRIMARY KEY (game, version, region)
);
