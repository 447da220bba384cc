-- One cause. `game` is never a test realm's name. `fingerprint` is a hash of what stays the same between releases.
CREATE TABLE error_groups (
    id BIGINT PRIMARY KEY,
    game TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    place TEXT NOT NULL,
    state TEXT NOT NULL,
    total BIGINT NOT NULL,
    players BIGINT NOT NULL,
    earliest BIGINT NOT NULL,
    latest BIGINT NOT NULL,
    UNIQUE (game, fingerprint)
);

-- `is_excused` marks those that had the error when it was resolved, and so do not bring it back.
CREATE TABLE error_releases (
    cause BIGINT NOT NULL REFERENCES error_groups ON DELETE CASCADE,
    release TEXT NOT NULL,
    description TEXT NOT NULL,
    is_excused BOOLEAN NOT NULL,
    total BIGINT NOT NULL,
    players BIGINT NOT NULL,
    earliest BIGINT NOT NULL,
    latest BIGINT NOT NULL,
    PRIMARY KEY (cause, release)
);

CREATE TABLE error_players (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    cause BIGINT NOT NULL,
    release TEXT NOT NULL,
    PRIMARY KEY (player, cause, release),
    FOREIGN KEY (cause, release) REFERENCES error_releases ON DELETE CASCADE
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX error_players_by_cause ON error_players (cause, release);

CREATE TABLE error_samples (
    id BIGINT PRIMARY KEY,
    cause BIGINT NOT NULL,
    release TEXT NOT NULL,
    player BIGINT REFERENCES players ON DELETE CASCADE,
    has_replay BOOLEAN NOT NULL,
    scene TEXT NOT NULL,
    message TEXT NOT NULL,
    stack TEXT NOT NULL,
    FOREIGN KEY (cause, release) REFERENCES error_releases ON DELETE CASCADE
);
CREATE INDEX error_samples_by_cause ON error_samples (cause, release);
CREATE INDEX error_samples_by_player ON error_samples (player);

-- The reports that have been counted lately.
CREATE TABLE error_receipts (
    id TEXT PRIMARY KEY,
    made BIGINT NOT NULL
) /*sqlite WITHOUT ROWID*/;

CREATE TABLE logs (
    id BIGINT PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    is_test BOOLEAN NOT NULL,
    size BIGINT NOT NULL,
    scene TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX logs_by_game ON logs (game, is_test, id);
CREATE INDEX logs_by_player ON logs (player, id);
