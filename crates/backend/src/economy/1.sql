-- A balance is the sum of its entries in the ledger. Only one function writes either, and it writes both.
CREATE TABLE wallets (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    currency TEXT NOT NULL,
    balance BIGINT NOT NULL CHECK (balance >= 0),
    PRIMARY KEY (player, game, currency)
) /*sqlite WITHOUT ROWID*/;

CREATE TABLE ledger (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    number BIGINT NOT NULL,
    at BIGINT NOT NULL,
    currency TEXT NOT NULL,
    amount BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    reason TEXT NOT NULL,
    reference TEXT NOT NULL,
    PRIMARY KEY (player, game, number)
) /*sqlite WITHOUT ROWID*/;

CREATE TABLE inventory (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    item TEXT NOT NULL,
    count BIGINT NOT NULL,
    level BIGINT NOT NULL,
    PRIMARY KEY (player, game, item)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX inventory_by_item ON inventory (game, item);

CREATE TABLE loadouts (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    slot TEXT NOT NULL,
    item TEXT NOT NULL,
    PRIMARY KEY (player, game, slot)
) /*sqlite WITHOUT ROWID*/;

-- The operator's keys for a player are apart from the player's own.
CREATE TABLE idempotency_keys (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    is_admin BOOLEAN NOT NULL,
    key TEXT NOT NULL,
    request BYTEA NOT NULL,
    reply TEXT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (player, is_admin, key)
);
CREATE INDEX idempotency_keys_by_age ON idempotency_keys (at);
