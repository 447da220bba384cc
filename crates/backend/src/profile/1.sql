-- `writes` counts the player's writes to storage, and so gives each its version.
CREATE TABLE progress (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    experience BIGINT NOT NULL,
    level BIGINT NOT NULL,
    writes BIGINT NOT NULL,
    PRIMARY KEY (player, game)
) /*sqlite WITHOUT ROWID*/;

CREATE TABLE statistics (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    total BIGINT NOT NULL,
    PRIMARY KEY (player, game, name)
) /*sqlite WITHOUT ROWID*/;

CREATE TABLE achievements (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    id TEXT NOT NULL,
    earned BIGINT NOT NULL,
    PRIMARY KEY (player, game, id)
) /*sqlite WITHOUT ROWID*/;

CREATE TABLE history (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    match_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (player, match_id)
);

CREATE TABLE storage (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    version BIGINT NOT NULL,
    updated BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (player, game, key)
);
