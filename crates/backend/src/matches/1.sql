-- Those that have no result yet. One has a `placement` once its host has opened it.
-- One on an outside host is void after its `outside_deadline`.
CREATE TABLE matches (
    id BIGINT PRIMARY KEY,
    host TEXT NOT NULL,
    picks_end BIGINT NOT NULL,
    placement TEXT,
    charter TEXT NOT NULL,
    outside_deadline BIGINT,
    is_registered BOOLEAN NOT NULL
);
CREATE INDEX matches_by_host ON matches (host);
CREATE INDEX matches_built_in ON matches (id) WHERE NOT is_registered;
CREATE INDEX matches_outside ON matches (outside_deadline) WHERE outside_deadline IS NOT NULL;
CREATE INDEX matches_unopened ON matches (picks_end) WHERE placement IS NULL;

-- A seat that was given up stays until the result, by which its player is judged. `serial` counts its tickets.
CREATE TABLE seats (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    is_held BOOLEAN NOT NULL,
    is_ready BOOLEAN NOT NULL,
    serial BIGINT NOT NULL,
    loadout TEXT NOT NULL,
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX seats_by_player ON seats (player);
CREATE UNIQUE INDEX nobody_is_in_two_matches ON seats (player) WHERE is_held;

-- What registered hosts are told of seats that were given up. A deleted account's own row is gone by then.
CREATE TABLE expulsions (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    PRIMARY KEY (match_id, seat)
);
