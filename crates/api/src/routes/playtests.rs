//! Runs of scenarios.

routes! {}
