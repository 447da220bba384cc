//! State that has no shape, as the engine handles it.

use std::any::Any;

/// What an `Opaque` field holds, apart from its type.
pub trait Blob: Any {
    /// Adds its bytes, which are the same on every machine. The error is the type's own.
    fn save(&self, bytes: &mut Vec<u8>) -> Result<(), String>;

    /// Accepts any bytes. After an error it is as it was.
    fn load(&mut self, bytes: &[u8]) -> Result<(), String>;

    /// Becomes a clone of the same field of another world.
    fn copy_from(&mut self, other: &dyn Blob);
}
