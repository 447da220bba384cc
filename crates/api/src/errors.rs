//! Clients' errors and logs.
