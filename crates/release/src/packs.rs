//! The assets in `packs/`.

mod codec;
mod image;
mod plan;

use std::collections::BTreeMap;
use std::io;

use matchlock_api::boot::Tier;
use matchlock_api::releases::{Link, MAX_FILE_BYTES, Packs};
use matchlock_content::{ContentError, Fault};

use crate::Folder;
use crate::folder::File;
use plan::{Layer, Plan, Texture};

/// The platform of a client that has no packs of its own.
pub const ANY: &str = "any";

/// Each has half the width and height of the one before.
const TIERS: [Tier; 3] = [Tier::Hd, Tier::Ld, Tier::Uld];

/// A texture no longer than this has too little to save, and too much to lose.
const TINY: usize = 32;

type Store<'a> = &'a mut dyn FnMut(Vec<u8>) -> io::Result<Link>;

/// By platform, with [`ANY`] for all others. Empty without a `packs/` folder. Paths are in lower case.
///
/// `store` is handed each file's bytes, one at a time.
pub fn build(
    folder: Folder,
    store: &mut dyn FnMut(Vec<u8>) -> io::Result<Link>,
) -> Result<BTreeMap<String, Packs>, ContentError> {
    let files = folder.list("packs")?;
    if files.is_empty() {
        return Ok(BTreeMap::new());
    }
    let plan = Plan::new(files)?;
    let mut any = Packs { main: BTreeMap::new(), tiers: TIERS.map(|tier| (tier, BTreeMap::new())).into() };
    lay(&plan.any, &mut any, store)?;

    let mut platforms = BTreeMap::new();
    for (platform, layer) in plan.platforms {
        let mut packs = any.clone();
        lay(&layer, &mut packs, store)?;
        platforms.insert(platform, packs);
    }
    platforms.insert(ANY.to_owned(), any);
    Ok(platforms)
}

/// Puts a layer's files over what the packs have.
fn lay(layer: &Layer, packs: &mut Packs, store: Store) -> Result<(), Fault> {
    for (path, file) in &layer.main {
        packs.main.insert(path.clone(), keep(file, file.read(MAX_FILE_BYTES)?, store)?);
    }
    for (path, texture) in &layer.textures {
        for (tier, link) in tiers_of(texture, store)? {
            packs.tiers.entry(tier).or_default().insert(path.clone(), link);
        }
    }
    Ok(())
}

/// Each supplied file is its own tier, and the source of those below it down to the next that is supplied.
fn tiers_of(texture: &Texture, store: Store) -> Result<Vec<(Tier, Link)>, Fault> {
    let mut links = Vec::new();
    for (&tier, file) in &texture.supplied {
        let bytes = file.read(MAX_FILE_BYTES)?;
        let (mut image, codec) = codec::decode(&bytes).map_err(|cause| file.fault(cause))?;
        let mut link = keep(file, bytes, store)?;
        links.push((tier, link.clone()));

        let below = TIERS.into_iter().filter(|&lower| lower < tier);
        for lower in below.take_while(|lower| !texture.supplied.contains_key(lower)) {
            if image.width.max(image.height) > TINY && !codec.is_animated() {
                image = image.halved(texture.meaning);
                let bytes = codec.encode(&image, lower).map_err(|cause| file.fault(cause))?;
                link = keep(file, bytes, store)?;
            }
            links.push((lower, link.clone()));
        }
    }
    Ok(links)
}

fn keep(source: &File, bytes: Vec<u8>, store: Store) -> Result<Link, Fault> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(source.fault(format_args!("a lower tier of it is over {} MiB", MAX_FILE_BYTES >> 20)));
    }
    store(bytes).map_err(|cause| source.fault(format_args!("cannot store it: {cause}")))
}
