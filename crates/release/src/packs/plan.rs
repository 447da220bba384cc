//! What each file is, by its name.

use std::collections::BTreeMap;

use matchlock_api::boot::Tier;
use matchlock_content::{ContentError, Fault};

use super::ANY;
use super::image::Meaning;
use crate::folder::File;

const MAX_PLATFORMS: usize = 32;
const MAX_PLATFORM_NAME: usize = 32;

/// The last words of the names of textures that hold no colours.
const DATA: [&str; 8] = ["normal", "roughness", "metallic", "orm", "ao", "height", "mask", "data"];

#[derive(Default)]
pub struct Plan<'a> {
    pub any: Layer<'a>,
    pub platforms: BTreeMap<String, Layer<'a>>,
}

/// Files by the path that a client asks for.
#[derive(Default)]
pub struct Layer<'a> {
    pub main: BTreeMap<String, File<'a>>,
    pub textures: BTreeMap<String, Texture<'a>>,
}

pub struct Texture<'a> {
    pub meaning: Meaning,
    pub supplied: BTreeMap<Tier, File<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(files: Vec<File<'a>>) -> Result<Self, ContentError> {
        let mut plan = Self::default();
        let mut faults: Vec<_> = files.into_iter().filter_map(|file| plan.add(file).err()).collect();
        for layer in plan.platforms.values().chain([&plan.any]) {
            for (path, texture) in &layer.textures {
                if !layer.has_hd(path) && !plan.any.has_hd(path) {
                    let cause = format!("it is a lower tier of the texture `{path}`, and there is none");
                    faults.extend(texture.supplied.values().map(|file| file.fault(&cause)));
                }
            }
        }
        ContentError::unless_empty(faults).map(|()| plan)
    }

    fn add(&mut self, file: File<'a>) -> Result<(), Fault> {
        let path = file.path.clone();
        let Some(inside) = path.strip_prefix("platforms/") else {
            self.any.add(&path, file);
            return Ok(());
        };
        let Some((platform, path)) = inside.split_once('/') else {
            return Err(file.fault("it is of no platform: move it to a folder such as `platforms/ios`"));
        };
        let is_plain = platform.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        if !is_plain || platform.len() > MAX_PLATFORM_NAME {
            let rule = format!("up to {MAX_PLATFORM_NAME} letters, digits, `-` and `_`");
            return Err(file.fault(format_args!("`{platform}` cannot name a platform: use {rule}")));
        }
        if platform == ANY {
            return Err(file.fault("what is for any platform goes in `packs` itself"));
        }
        if self.platforms.len() == MAX_PLATFORMS && !self.platforms.contains_key(platform) {
            return Err(file.fault(format_args!("there are more than {MAX_PLATFORMS} platforms")));
        }
        self.platforms.entry(platform.to_owned()).or_default().add(path, file);
        Ok(())
    }
}

impl<'a> Layer<'a> {
    fn add(&mut self, path: &str, file: File<'a>) {
        match path.rsplit_once('.') {
            Some((stem, ending @ ("png" | "jpg" | "jpeg"))) if !stem.ends_with(".full") => {
                let (stem, tier) = match stem.rsplit_once('.') {
                    Some((stem, "ld")) => (stem, Tier::Ld),
                    Some((stem, "uld")) => (stem, Tier::Uld),
                    _ => (stem, Tier::Hd),
                };
                let new = Texture { meaning: meaning_of(stem), supplied: BTreeMap::new() };
                self.textures.entry(format!("{stem}.{ending}")).or_insert(new).supplied.insert(tier, file);
            }
            _ => {
                self.main.insert(path.to_owned(), file);
            }
        }
    }

    fn has_hd(&self, path: &str) -> bool {
        self.textures.get(path).is_some_and(|texture| texture.supplied.contains_key(&Tier::Hd))
    }
}

fn meaning_of(stem: &str) -> Meaning {
    match stem.rsplit(['/', '.', '_', '-']).next() {
        Some(word) if DATA.contains(&word) => Meaning::Data,
        _ => Meaning::Color,
    }
}
