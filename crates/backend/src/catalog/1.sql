-- Each content that a match has been made with. `used` is within a day of the last such match.
CREATE TABLE contents (
    id TEXT PRIMARY KEY,
    used BIGINT NOT NULL,
    packed BYTEA NOT NULL
);
