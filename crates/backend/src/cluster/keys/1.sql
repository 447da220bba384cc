-- An id is the instant at which the key was made. The one that is not `retired` signs.
CREATE TABLE signing_keys (
    id BIGINT PRIMARY KEY,
    secret BYTEA NOT NULL,
    retired BIGINT
);
