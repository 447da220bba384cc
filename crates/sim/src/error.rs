//! Why a match could not be set up.

use matchlock_core::ModeError;
use matchlock_wire::SchemaError;

/// Why a match could not be simulated.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    #[error(transparent)]
    Schema(#[from] SchemaError),
    #[error(transparent)]
    Mode(#[from] ModeError),
    #[error("{0}")]
    Network(String),
}
