-- The id is the microsecond at which the run was reported. `summary` and `scenarios` are JSON.
CREATE TABLE playtests (
    id BIGINT PRIMARY KEY,
    summary TEXT NOT NULL,
    scenarios TEXT NOT NULL
);

-- A row is made with its run, and has a `size` once its bytes have arrived.
CREATE TABLE playtest_files (
    run BIGINT NOT NULL REFERENCES playtests ON DELETE CASCADE,
    name TEXT NOT NULL,
    size BIGINT,
    bytes BYTEA,
    PRIMARY KEY (run, name)
);
