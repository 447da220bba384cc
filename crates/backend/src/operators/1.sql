-- `folded` is the name with no regard to letter case, and `token` a hash.
CREATE TABLE operators (
    folded TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    token BYTEA NOT NULL UNIQUE,
    added BIGINT NOT NULL
);

-- Rows are only ever added. `repeat` is the same for a request and its repeats, if it had an idempotency key.
CREATE TABLE audit_log (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    folded TEXT NOT NULL,
    operator TEXT NOT NULL,
    role TEXT NOT NULL,
    action TEXT NOT NULL,
    game TEXT,
    player BIGINT REFERENCES players ON DELETE SET NULL,
    request TEXT NOT NULL,
    repeat BYTEA UNIQUE
);
CREATE INDEX audit_log_by_operator ON audit_log (folded, id);
CREATE INDEX audit_log_by_player ON audit_log (player, id);
