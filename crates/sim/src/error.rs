//! Why a match could not be simulated, or failed.

use matchlock_core::ModeError;
use matchlock_wire::SchemaError;

/// Why a simulation gave no report.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    #[error(transparent)]
    Schema(#[from] SchemaError),
    #[error(transparent)]
    Mode(#[from] ModeError),
    /// A setting is out of range, or the content cannot be packed.
    #[error("{0}")]
    Setting(String),
    /// The match broke a promise of the engine's, or its rules are not deterministic.
    #[error("with seed {seed}, on tick {tick}: {cause}")]
    Failed { seed: u64, tick: u32, cause: String },
}
