-- One with no `player` is for everyone whom its `game`, `tier` and `platform` fit. `is_announced` is set once it has
-- started and been pushed. `key` and `request` are those of the idempotency key with which it was sent.
CREATE TABLE letters (
    id BIGINT PRIMARY KEY,
    player BIGINT REFERENCES players ON DELETE CASCADE,
    game TEXT,
    tier TEXT,
    platform TEXT,
    starts BIGINT NOT NULL,
    ends BIGINT,
    has_rewards BOOLEAN NOT NULL,
    is_announced BOOLEAN NOT NULL,
    key TEXT UNIQUE,
    request BYTEA,
    contents TEXT NOT NULL,
    series TEXT,
    is_for_existing BOOLEAN NOT NULL
);
CREATE INDEX letters_by_player ON letters (player, starts, id);
CREATE INDEX letters_by_end ON letters (ends);
CREATE INDEX letters_unannounced ON letters (starts) WHERE NOT is_announced;

-- A player has one only for a letter that they have read, claimed or dismissed. `paid` is what the claim gave.
CREATE TABLE receipts (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    letter BIGINT NOT NULL REFERENCES letters ON DELETE CASCADE,
    is_dismissed BOOLEAN NOT NULL,
    paid TEXT,
    claim_key TEXT,
    PRIMARY KEY (player, letter)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX receipts_by_letter ON receipts (letter);
