-- One for a player or a party. It has a `match_id` from when it is matched until that match opens or is given up.
CREATE TABLE tickets (
    id BIGINT PRIMARY KEY,
    game TEXT NOT NULL,
    queue TEXT NOT NULL,
    region TEXT NOT NULL,
    version BIGINT NOT NULL,
    size BIGINT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    queued BIGINT NOT NULL,
    match_id BIGINT
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX tickets_by_match ON tickets (match_id) WHERE match_id IS NOT NULL;

CREATE TABLE ticket_holders (
    player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    ticket BIGINT NOT NULL REFERENCES tickets ON DELETE CASCADE
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX ticket_holders_by_ticket ON ticket_holders (ticket);

-- What the last pass found, from which waiting players are told why.
CREATE TABLE pools (
    game TEXT NOT NULL,
    queue TEXT NOT NULL,
    region TEXT NOT NULL,
    version BIGINT NOT NULL,
    players BIGINT NOT NULL,
    lacks_host BOOLEAN NOT NULL,
    PRIMARY KEY (game, queue, region, version)
);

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
