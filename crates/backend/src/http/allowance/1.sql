-- When each asker will have a whole allowance again. `asker` is a hash of the limit, and of an address or an account.
CREATE TABLE allowances (
    asker BYTEA PRIMARY KEY,
    rested BIGINT NOT NULL
) /*sqlite WITHOUT ROWID*/;
