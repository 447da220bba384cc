-- An id comes round again once its group has ended, so its `channel` is named at random.
CREATE TABLE groups (
    id BIGINT PRIMARY KEY,
    kind TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    touched BIGINT NOT NULL,
    channel TEXT NOT NULL
);

-- Whoever has the lowest `place` leads, so a group is never without a leader.
-- `game` and `version` are those of the member's client, if it has named them.
CREATE TABLE members (
    player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    group_id BIGINT NOT NULL REFERENCES groups ON DELETE CASCADE,
    place BIGINT NOT NULL,
    team BIGINT NOT NULL,
    game TEXT,
    version BIGINT
);
CREATE INDEX members_by_group ON members (group_id, place);

CREATE TABLE rooms (
    group_id BIGINT PRIMARY KEY REFERENCES groups ON DELETE CASCADE,
    game TEXT NOT NULL,
    is_listed BOOLEAN NOT NULL,
    name TEXT NOT NULL,
    mode TEXT NOT NULL,
    region TEXT NOT NULL,
    teams TEXT NOT NULL,
    overrides TEXT
);
CREATE INDEX rooms_listed ON rooms (game, is_listed, group_id);

-- A new code does not keep them out of a listed room, since the list shows it.
CREATE TABLE kicks (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    group_id BIGINT NOT NULL REFERENCES groups ON DELETE CASCADE,
    PRIMARY KEY (player, group_id)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX kicks_by_group ON kicks (group_id);

-- To whichever party the inviter is in. It is deleted when they leave that.
CREATE TABLE party_invitations (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    inviter BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    ends BIGINT NOT NULL,
    PRIMARY KEY (player, inviter)
) /*sqlite WITHOUT ROWID*/;
CREATE INDEX party_invitations_by_inviter ON party_invitations (inviter);
