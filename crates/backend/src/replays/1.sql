-- The id is the match's, and so the microsecond at which it was formed. `footage` describes the file once it is stored.
-- `is_kept` is the operator's pin, and `is_expired` marks one whose files are being deleted. A report
-- keeps one until `held_until`. Only its `host` may upload it. One that `is_salvaged` was joined from what a lost host
-- had uploaded.
CREATE TABLE replays (
    id BIGINT PRIMARY KEY,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    map TEXT,
    seats BIGINT NOT NULL,
    is_private BOOLEAN NOT NULL,
    is_kept BOOLEAN NOT NULL,
    is_expired BOOLEAN NOT NULL,
    footage TEXT,
    held_until BIGINT NOT NULL,
    release TEXT NOT NULL,
    host TEXT NOT NULL,
    is_salvaged BOOLEAN NOT NULL
);
CREATE INDEX replays_by_release ON replays (release);
CREATE INDEX replays_kept ON replays (is_kept, id);
CREATE INDEX replays_by_game ON replays (game, id);
CREATE INDEX replays_by_mode ON replays (lower(mode), id);
CREATE INDEX replays_by_map ON replays (lower(map), id);

CREATE TABLE replay_players (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    replay BIGINT NOT NULL REFERENCES replays ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    team BIGINT NOT NULL,
    is_pinned BOOLEAN NOT NULL,
    PRIMARY KEY (player, replay)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX replay_players_by_replay ON replay_players (replay);

CREATE TABLE replay_highlights (
    replay BIGINT NOT NULL REFERENCES replays ON DELETE CASCADE,
    kind TEXT NOT NULL,
    PRIMARY KEY (replay, kind)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX replay_highlights_by_kind ON replay_highlights (lower(kind), replay);

-- A blob with what was new of one host's matches.
CREATE TABLE replay_parcels (
    name TEXT PRIMARY KEY,
    received BIGINT NOT NULL
);
CREATE INDEX replay_parcels_by_age ON replay_parcels (received);

-- The bytes of a file from `start`, which are at `place` in a parcel. Checking a foreign key would make uploads
-- conflict with the forming of matches, so there is none.
CREATE TABLE replay_pieces (
    replay BIGINT NOT NULL,
    is_log BOOLEAN NOT NULL,
    start BIGINT NOT NULL,
    length BIGINT NOT NULL,
    parcel TEXT NOT NULL,
    place BIGINT NOT NULL,
    received BIGINT NOT NULL,
    PRIMARY KEY (replay, is_log, start, length)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX replay_pieces_by_parcel ON replay_pieces (parcel);
