-- That a player wants another as a friend. A request is one row, and a friendship two, both `is_mutual`.
CREATE TABLE friends (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    other BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    is_mutual BOOLEAN NOT NULL,
    made BIGINT NOT NULL,
    PRIMARY KEY (player, other)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX friends_by_other ON friends (other, is_mutual, made);
