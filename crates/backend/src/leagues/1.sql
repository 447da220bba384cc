-- `earliness` is minus the time at which the score was reached, so that a board falls in all three columns.
CREATE TABLE scores (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    board TEXT NOT NULL,
    score BIGINT NOT NULL,
    earliness BIGINT NOT NULL,
    PRIMARY KEY (player, board)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX scores_in_order ON scores (board, score, earliness, player);

-- How many scores on a board are equal to `bucket` once `shift` bits are dropped.
CREATE TABLE score_counts (
    board TEXT NOT NULL,
    shift BIGINT NOT NULL,
    bucket BIGINT NOT NULL,
    count BIGINT NOT NULL,
    PRIMARY KEY (board, shift, bucket)
) /*sqlite WITHOUT ROWID*/;

-- Scores that have come (1) or gone (-1), and that `score_counts` has yet to take in.
CREATE TABLE score_changes (
    board TEXT NOT NULL,
    score BIGINT NOT NULL,
    change BIGINT NOT NULL
);
CREATE INDEX score_changes_in_order ON score_changes (board, score);

-- `paid_to` is the last entry of the season's board that has been seen to.
CREATE TABLE seasons (
    game TEXT NOT NULL,
    number BIGINT NOT NULL,
    ends BIGINT NOT NULL,
    paid_to TEXT,
    is_paid BOOLEAN NOT NULL,
    PRIMARY KEY (game, number)
);

-- One for each season in which a player has played. `best` is the most points that they have had in it.
CREATE TABLE standings (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    season BIGINT NOT NULL,
    best BIGINT NOT NULL,
    result TEXT,
    PRIMARY KEY (player, game, season)
) /*sqlite WITHOUT ROWID*/;
