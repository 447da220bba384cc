//! An image with its world's opaque state.

use super::{Difference, Image, StateHash};
use crate::{MAX_OPAQUE_BYTES, OpaqueError, Replicate, Schema, Tick, copy_opaque};

impl Image {
    /// Like [`capture`](Self::capture), with the opaque fields.
    pub fn save<World: Replicate>(&mut self, schema: &Schema, world: &World) -> Result<(), OpaqueError> {
        self.capture(world);
        self.opaque.resize_with(schema.opaque.len(), Vec::new);
        let (mut fields, mut total, mut result) = (schema.opaque.iter().zip(&mut self.opaque), 0, Ok(()));
        world.blobs(&mut |blob| {
            let Some((path, bytes)) = fields.next().filter(|_| result.is_ok()) else { return };
            result = blob.save(bytes).map_err(|cause| OpaqueError::Unsaved { path: path.clone(), cause });
            total += bytes.len();
            if total > MAX_OPAQUE_BYTES {
                result = Err(OpaqueError::TooLarge { path: path.clone(), bytes: total });
            }
        });
        result
    }

    /// What a lockstep frame's checksum covers. Saving opaque fields costs more than several steps, so it is done
    /// once a second, which takes in every checkpoint. On the other ticks they have no bytes.
    pub fn save_frame<World: Replicate>(
        &mut self,
        schema: &Schema,
        tick: Tick,
        world: &World,
    ) -> Result<(), OpaqueError> {
        if tick.0.is_multiple_of(schema.tick_rate) {
            return self.save(schema, world);
        }
        self.capture(world);
        self.opaque.resize_with(schema.opaque.len(), Vec::new);
        Ok(())
    }

    /// The world of [a frame](Self::save_frame). If that has no opaque state, it takes that of `present`.
    pub fn load_frame<World: Replicate>(
        &self,
        schema: &Schema,
        present: &World,
    ) -> Result<World, OpaqueError> {
        if self.opaque.iter().any(|bytes| !bytes.is_empty()) {
            return self.load(schema);
        }
        Ok(self.with_opaque_of(present))
    }

    /// This image's records, with a clone of another world's opaque state.
    pub fn with_opaque_of<World: Replicate>(&self, other: &World) -> World {
        let mut world = Schema::blank();
        self.restore(&mut world);
        copy_opaque(other, &mut world);
        world
    }

    /// Like [`restore`](Self::restore), for an image that was [saved](Self::save).
    pub fn load<World: Replicate>(&self, schema: &Schema) -> Result<World, OpaqueError> {
        let (mut world, mut result) = (Schema::blank::<World>(), Ok(()));
        self.restore(&mut world);
        let mut fields = schema.opaque.iter().enumerate();
        world.blobs_mut(&mut |blob| {
            let Some((index, path)) = fields.next().filter(|_| result.is_ok()) else { return };
            let loaded = blob.load(self.opaque.get(index).map_or(&[], Vec::as_slice));
            result = loaded.map_err(|cause| OpaqueError::Unread { path: path.clone(), cause });
        });
        result.map(|()| world)
    }

    /// Covers as much of the opaque state as can be saved.
    pub fn hash_of<World: Replicate>(schema: &Schema, world: &World) -> StateHash {
        let mut image = Self::new(schema);
        let _ = image.save(schema, world);
        image.hash()
    }

    /// The first byte in which two saved images differ.
    pub(super) fn opaque_difference(&self, other: &Self, schema: &Schema) -> Option<Difference> {
        let mut fields = schema.opaque.iter().zip(self.opaque.iter().zip(&other.opaque));
        let (path, (left, right)) = fields.find(|(_, (left, right))| left != right)?;
        let at = left.iter().zip(right).take_while(|(left, right)| left == right).count();
        let shown = |bytes: &[u8]| match bytes.get(at) {
            Some(byte) => format!("{} bytes with {byte:#04x} at {at}", bytes.len()),
            None => format!("{} bytes", bytes.len()),
        };
        Some(Difference { path: format!("world.{path}"), left: shown(left), right: shown(right) })
    }
}
