-- It has its one row while the queues are closed.
CREATE TABLE maintenance (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    message TEXT NOT NULL,
    since BIGINT NOT NULL
);
