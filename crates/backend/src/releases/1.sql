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

-- The versions whose own code has refused a publication that covers them.
CREATE TABLE misfits (
    publication BIGINT NOT NULL REFERENCES publications ON DELETE CASCADE,
    version BIGINT NOT NULL,
    PRIMARY KEY (publication, version)
);

-- Of those with one game and version, all have one schema, and the one with the highest `offered` serves.
-- `held` is when a process last said that it has it.
CREATE TABLE builds (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    version BIGINT NOT NULL,
    schema_hash BIGINT NOT NULL,
    release TEXT NOT NULL REFERENCES releases,
    manifest TEXT NOT NULL,
    offered BIGINT NOT NULL,
    held BIGINT NOT NULL,
    needed BIGINT NOT NULL
);

-- Those of its bundle and pages.
CREATE TABLE build_files (
    hash TEXT NOT NULL REFERENCES files,
    build TEXT NOT NULL REFERENCES builds ON DELETE CASCADE,
    PRIMARY KEY (hash, build)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX build_files_by_build ON build_files (build);

-- Each version that has had a registered host. It outlasts its builds, so that its clients are still told to update.
CREATE TABLE hosted_versions (
    game TEXT NOT NULL,
    version BIGINT NOT NULL,
    state TEXT NOT NULL,
    since BIGINT NOT NULL,
    PRIMARY KEY (game, version)
);
