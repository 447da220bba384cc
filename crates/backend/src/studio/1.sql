-- What a studio's own logic keeps for a player. No route of Matchlock's writes it.
CREATE TABLE studio_data (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (player, game, key)
);
