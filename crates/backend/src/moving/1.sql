-- Results that waited in the spool when the installation was moved. The first node to start applies them.
CREATE TABLE moved_results (
    id BIGINT PRIMARY KEY,
    result BYTEA NOT NULL
);
