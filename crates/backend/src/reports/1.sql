-- `subject` names the reason, and the match or message, or else the day, so that one reporter counts once for it.
CREATE TABLE reports (
    id BIGINT PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    reporter BIGINT REFERENCES players ON DELETE SET NULL,
    subject TEXT NOT NULL,
    made BIGINT NOT NULL,
    is_open BOOLEAN NOT NULL,
    resolution TEXT,
    charge TEXT NOT NULL,
    is_flag BOOLEAN NOT NULL,
    UNIQUE (reporter, player, subject)
);
CREATE INDEX reports_by_player ON reports (player, id);
CREATE INDEX reports_by_state ON reports (is_open, id);
