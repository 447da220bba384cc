//! A whole cluster of real processes, on a PostgreSQL, a NATS and an S3 of its own.
//!
//! `MATCHLOCK_TEST_CHAOS=SEED` asks for the long form, in which the seed picks the order and timing of the faults.

mod checker;
mod crowd;
mod faults;
mod journal;
mod misconfigured;
mod process;
mod release;
mod rolling;
mod service;
mod site;
mod together;
mod truce;
