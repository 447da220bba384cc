-- A `day` counts from the Unix epoch. Only this table knows whose events are whose, and all else hangs from it.
-- Bit N of `returned` is set if they had an event N days after their first. `serial` counts their batches.
CREATE TABLE analytics_pseudonyms (
    id BIGINT PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    first_day BIGINT NOT NULL,
    returned BIGINT NOT NULL,
    serial BIGINT NOT NULL,
    client TEXT NOT NULL,
    spent_day BIGINT NOT NULL,
    spent_bytes BIGINT NOT NULL
) /*sqlite WITHOUT ROWID*/;
CREATE UNIQUE INDEX analytics_pseudonyms_by_player ON analytics_pseudonyms (player, game);
CREATE INDEX analytics_cohorts ON analytics_pseudonyms (game, first_day, id, returned);

-- The numbers that have come of each stream. `day` is that on which the last came.
CREATE TABLE analytics_streams (
    pseudonym BIGINT NOT NULL REFERENCES analytics_pseudonyms ON DELETE CASCADE,
    stream TEXT NOT NULL,
    numbers TEXT NOT NULL,
    day BIGINT NOT NULL,
    PRIMARY KEY (pseudonym, stream)
) /*sqlite WITHOUT ROWID*/;

-- A release together with variants. Its id is a hash of them.
CREATE TABLE analytics_exposures (
    id BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    first_day BIGINT NOT NULL,
    last_day BIGINT NOT NULL
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX analytics_exposures_by_age ON analytics_exposures (last_day);

-- Each variant of an exposure, and its release under a blank `flag`.
CREATE TABLE analytics_labels (
    game TEXT NOT NULL,
    flag TEXT NOT NULL,
    value TEXT NOT NULL,
    exposure BIGINT NOT NULL REFERENCES analytics_exposures ON DELETE CASCADE,
    PRIMARY KEY (game, flag, value, exposure)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX analytics_labels_by_exposure ON analytics_labels (exposure);

-- The events themselves, as a JSON list. No chart reads them.
CREATE TABLE analytics_batches (
    pseudonym BIGINT NOT NULL REFERENCES analytics_pseudonyms ON DELETE CASCADE,
    serial BIGINT NOT NULL,
    game TEXT NOT NULL,
    day BIGINT NOT NULL,
    exposure BIGINT NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (pseudonym, serial)
);
CREATE INDEX analytics_batches_by_day ON analytics_batches (game, day, pseudonym, serial);

-- The rest are what the charts read. Each is in the order of its chart's groups, so that no chart has to sort.
CREATE TABLE analytics_days (
    game TEXT NOT NULL,
    day BIGINT NOT NULL,
    pseudonym BIGINT NOT NULL REFERENCES analytics_pseudonyms ON DELETE CASCADE,
    exposure BIGINT NOT NULL,
    PRIMARY KEY (game, day, pseudonym, exposure)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX analytics_days_by_pseudonym ON analytics_days (pseudonym);

-- `day` is that on which they began it, and `steps` has the name of each number that they have reported.
CREATE TABLE analytics_tutorials (
    game TEXT NOT NULL,
    day BIGINT NOT NULL,
    pseudonym BIGINT NOT NULL REFERENCES analytics_pseudonyms ON DELETE CASCADE,
    steps TEXT NOT NULL,
    PRIMARY KEY (game, day, pseudonym)
) /*sqlite WITHOUT ROWID*/;
CREATE UNIQUE INDEX analytics_tutorials_by_pseudonym ON analytics_tutorials (pseudonym);

-- A `unit` or a `map` is blank where the match had none.
CREATE TABLE analytics_results (
    game TEXT NOT NULL,
    day BIGINT NOT NULL,
    unit TEXT NOT NULL,
    map TEXT NOT NULL,
    mode TEXT NOT NULL,
    exposure BIGINT NOT NULL,
    pseudonym BIGINT NOT NULL REFERENCES analytics_pseudonyms ON DELETE CASCADE,
    matches BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    PRIMARY KEY (game, day, unit, map, mode, exposure, pseudonym)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX analytics_results_by_pseudonym ON analytics_results (pseudonym);

-- `fps` and `delay` are sums.
CREATE TABLE analytics_samples (
    game TEXT NOT NULL,
    day BIGINT NOT NULL,
    device TEXT NOT NULL,
    tier TEXT NOT NULL,
    exposure BIGINT NOT NULL,
    pseudonym BIGINT NOT NULL REFERENCES analytics_pseudonyms ON DELETE CASCADE,
    samples BIGINT NOT NULL,
    fps DOUBLE PRECISION NOT NULL,
    slow BIGINT NOT NULL,
    delay_samples BIGINT NOT NULL,
    delay DOUBLE PRECISION NOT NULL,
    laggy BIGINT NOT NULL,
    PRIMARY KEY (game, day, device, tier, exposure, pseudonym)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX analytics_samples_by_pseudonym ON analytics_samples (pseudonym);
