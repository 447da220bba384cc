//! Clients' errors and logs.

routes! {}
