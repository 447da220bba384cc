//! Runs of scenarios.
