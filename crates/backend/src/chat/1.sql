-- One that has had a message. `newest` is the number of its last, and `updated` its time until all have expired.
CREATE TABLE channels (
    name TEXT PRIMARY KEY,
    newest BIGINT NOT NULL,
    updated BIGINT
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX channels_by_age ON channels (updated);

-- Someone who has left has a `last`, up to which they can still read.
CREATE TABLE chat_members (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    channel TEXT NOT NULL,
    is_public BOOLEAN NOT NULL,
    read BIGINT NOT NULL,
    last BIGINT,
    PRIMARY KEY (player, channel)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX chat_members_by_channel ON chat_members (channel, last);

-- A deleted one has no `text`. `key` and `request` are those of the idempotency key with which it was sent.
-- One that the word filter changed has an `unfiltered` text, which only a report shows.
CREATE TABLE messages (
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    number BIGINT NOT NULL,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    sent BIGINT NOT NULL,
    text TEXT,
    phrase TEXT,
    key TEXT,
    request BYTEA,
    unfiltered TEXT,
    PRIMARY KEY (channel, number)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX messages_by_age ON messages (sent);
CREATE INDEX messages_by_player ON messages (player, sent);
CREATE UNIQUE INDEX messages_by_key ON messages (player, key) WHERE key IS NOT NULL;

CREATE TABLE blocks (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    other BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    made BIGINT NOT NULL,
    PRIMARY KEY (player, other)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX blocks_by_other ON blocks (other);

CREATE TABLE mutes (
    player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    reason TEXT NOT NULL,
    ends BIGINT
);
