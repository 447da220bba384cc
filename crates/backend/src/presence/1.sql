-- A player's stay on one node. It is `closed` from when their last socket there closed or the node died, until they
-- are seen off or show up again. `is_noted` says that the shorter of their two graces has been acted on.
CREATE TABLE visits (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    node BIGINT NOT NULL,
    closed BIGINT,
    is_noted BOOLEAN NOT NULL,
    PRIMARY KEY (player, node)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX open_visits ON visits (node, player) WHERE closed IS NULL;
CREATE INDEX closed_visits ON visits (is_noted, closed) WHERE closed IS NOT NULL;

-- For each node, since when it has run and had the database with no long break.
CREATE TABLE uptimes (
    node BIGINT PRIMARY KEY,
    is_api BOOLEAN NOT NULL,
    since BIGINT NOT NULL
);
