-- Each is in the blob store while its `state` is `stored`. It is `new` before that, and `expired` while it is deleted.
CREATE TABLE files (
    hash TEXT PRIMARY KEY,
    size BIGINT NOT NULL,
    state TEXT NOT NULL,
    touched BIGINT NOT NULL
) /*sqlite WITHOUT ROWID*/;

CREATE TABLE releases (
    id TEXT PRIMARY KEY,
    manifest TEXT NOT NULL,
    touched BIGINT NOT NULL,
    -- A JSON list of the sources that edits have changed since its content came from a folder.
    edited TEXT NOT NULL
);

CREATE TABLE release_files (
    hash TEXT NOT NULL REFERENCES files,
    release TEXT NOT NULL REFERENCES releases ON DELETE CASCADE,
    PRIMARY KEY (hash, release)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX release_files_by_release ON release_files (release);

-- A client has the newest that covers its version and is not rolled back.
CREATE TABLE publications (
    id BIGINT PRIMARY KEY,
    game TEXT NOT NULL,
    is_test BOOLEAN NOT NULL,
    release TEXT NOT NULL REFERENCES releases,
    min_version BIGINT NOT NULL,
    max_version BIGINT NOT NULL,
    note TEXT NOT NULL,
    operator TEXT NOT NULL,
    is_rolled_back BOOLEAN NOT NULL
);
