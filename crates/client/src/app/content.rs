//! A game's content in both its forms.

use std::sync::Arc;

use matchlock_core::Game;
use matchlock_protocol::admission::ContentId;

pub struct Content<G: Game> {
    pub id: ContentId,
    /// MessagePack with field names.
    pub packed: Vec<u8>,
    pub value: Arc<G::Content>,
}

impl<G: Game> Content<G> {
    pub fn pack(value: Arc<G::Content>) -> Result<Self, String> {
        let packed = rmp_serde::to_vec_named(&*value)
            .map_err(|cause| format!("the game's content cannot be packed: {cause}"))?;
        Ok(Self { id: ContentId::of(&packed), packed, value })
    }

    pub fn unpack(packed: Vec<u8>, id: &ContentId) -> Result<Self, String> {
        if ContentId::of(&packed) != *id {
            return Err("the game's content was damaged on the way".to_owned());
        }
        let value = rmp_serde::from_slice(&packed)
            .map_err(|cause| format!("the server's content is for another version of the game: {cause}"))?;
        Ok(Self { id: id.clone(), packed, value: Arc::new(value) })
    }
}
