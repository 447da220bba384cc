-- An id is above all that were stored before it, so a node need only remember the last that it has read.
CREATE TABLE bulletins (
    id BIGINT PRIMARY KEY,
    news BYTEA NOT NULL
);
