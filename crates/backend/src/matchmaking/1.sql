-- One for a player or a party. It has a `match_id` from when it is matched until that match opens or is given up.
-- `region` is its nearest. One with no `delays` plays nowhere else.
CREATE TABLE tickets (
    id BIGINT PRIMARY KEY,
    game TEXT NOT NULL,
    queue TEXT NOT NULL,
    region TEXT NOT NULL,
    version BIGINT NOT NULL,
    size BIGINT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    queued BIGINT NOT NULL,
    match_id BIGINT,
    delays TEXT
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX tickets_by_match ON tickets (match_id) WHERE match_id IS NOT NULL;
-- A query for one ticket does not say `match_id IS NULL`. PostgreSQL would read all of this index while it thinks it
-- small, and so conflict with everyone who queues.
CREATE INDEX tickets_waiting ON tickets (game, queue, queued) WHERE match_id IS NULL;

CREATE TABLE ticket_holders (
    player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    ticket BIGINT NOT NULL REFERENCES tickets ON DELETE CASCADE
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX ticket_holders_by_ticket ON ticket_holders (ticket);

-- What the last pass found, from which waiting players are told why.
CREATE TABLE findings (
    game TEXT NOT NULL,
    queue TEXT NOT NULL,
    version BIGINT NOT NULL,
    region TEXT NOT NULL,
    finding TEXT NOT NULL,
    PRIMARY KEY (game, queue, version, region)
);

-- What a player last measured to each region.
CREATE TABLE delays (
    player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    delays TEXT NOT NULL,
    ends BIGINT NOT NULL
);
CREATE INDEX delays_by_age ON delays (ends);

CREATE TABLE ratings (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    skill DOUBLE PRECISION NOT NULL,
    uncertainty DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player, game)
) /*sqlite WITHOUT ROWID*/;

CREATE TABLE bars (
    player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    ends BIGINT NOT NULL
);

-- Why a player's ticket was cancelled, for as long as they are told.
CREATE TABLE dismissals (
    player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    reason TEXT NOT NULL,
    ends BIGINT NOT NULL
);
