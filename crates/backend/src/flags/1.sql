CREATE TABLE killed_flags (
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (game, key)
);
