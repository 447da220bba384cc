-- The last change of each topic. A player's sequence numbers rise across all their topics.
CREATE TABLE pushes (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    topic TEXT NOT NULL,
    sequence BIGINT NOT NULL,
    PRIMARY KEY (player, topic)
) /*sqlite WITHOUT ROWID*/;
