//! What a shot meets.

use std::borrow::Borrow;

use matchlock::Id;
use matchlock::math::Vec3;

use crate::{Content, Mech};

#[derive(Debug, Clone, Copy)]
pub struct Contact {
    pub at: Vec3,
    /// None where it is the map.
    pub mech: Option<Id<Mech>>,
}

/// The first thing on a line: the map, or one of `targets`, in whatever poses the caller has for them.
pub fn trace(
    content: &Content,
    from: Vec3,
    to: Vec3,
    targets: impl Iterator<Item = (Id<Mech>, impl Borrow<Mech>)>,
) -> Option<Contact> {
    let mechs = targets.filter_map(|(id, mech)| {
        let mech = mech.borrow();
        Some((content.body(mech.class).ray(mech.position, from, to)?, Some(id)))
    });
    let map = content.terrain().ray(from, to).map(|share| (share, None));
    let (share, mech) = map.into_iter().chain(mechs).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Contact { at: from.lerp(to, share), mech })
}
