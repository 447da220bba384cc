use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;
use matchlock_api::boot::Tier;
use matchlock_api::releases::{Link, Packs, Translation};
use matchlock_content::ContentError;
use matchlock_release::locale::{self, Locales};
use matchlock_release::{Folder, packs};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Of files in `locales/`.
pub fn locales(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Locales, ContentError> {
    let named: Vec<_> =
        files.iter().map(|(name, bytes)| (format!("locales/{name}"), bytes.as_ref())).collect();
    let files: Vec<_> = named.iter().map(|(name, bytes)| (name.as_str(), *bytes)).collect();
    locale::load(Folder::Embedded(&files))
}

/// What players get of one file.
pub fn texts(name: &str, file: impl AsRef<[u8]>) -> Value {
    json!(locales(&[(name, file)]).unwrap().languages[0].texts)
}

pub fn refusal(name: &str, file: impl AsRef<[u8]>) -> String {
    locales(&[(name, file)]).unwrap_err().to_string()
}

pub fn on_disk(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Keys with contexts and translations, full of what each format must escape.
pub fn awkward_texts(seed: u64) -> BTreeMap<String, String> {
    let mut rng = Rng::with_seed(seed);
    let letters = ['a', 'n', ' ', '"', '\'', ',', ';', '|', '\t', '\n', '#', '[', 'é', 'ع', '😀'];
    let mut text = || (0..rng.usize(..8)).map(|_| rng.choice(letters).unwrap()).collect::<String>();
    (0..8)
        .map(|row| (format!("c{}c\u{4}{} {row}", text(), text()), format!("{}x{}", text(), text())))
        .collect()
}

pub fn damaged(sample: &[u8], seed: u64) -> Vec<u8> {
    let (mut rng, mut bytes) = (Rng::with_seed(seed), sample.to_vec());
    for _ in 0..rng.usize(1..4) {
        let (at, other) = (rng.usize(..bytes.len()), sample[rng.usize(..sample.len())]);
        match rng.u8(..8) {
            0 => bytes.truncate(at + 1),
            1 => bytes[at] = rng.u8(..),
            2..5 => bytes[at] = other,
            _ => bytes.insert(at, other),
        }
    }
    bytes
}

pub fn assert_damage_is_refused_by_line_or_shows_no_blank(name: &str, sample: &str) {
    for seed in 0..2000 {
        match locales(&[(name, damaged(sample.as_bytes(), seed))]) {
            Err(error) => assert!(error.faults()[0].position.is_some(), "seed {seed}: {error}"),
            Ok(locales) => {
                for translation in locales.languages[0].texts.values() {
                    let forms = match translation.clone() {
                        Translation::Plain(text) => vec![text],
                        Translation::Forms(forms) => forms,
                        Translation::Categories(forms) => forms.into_values().collect(),
                    };
                    assert!(forms.iter().all(|form| !form.trim().is_empty()), "seed {seed}");
                }
            }
        }
    }
}

/// A file's hash is its place among those that were stored.
#[derive(Debug, PartialEq)]
pub struct Built {
    pub platforms: BTreeMap<String, Packs>,
    pub stored: Vec<Vec<u8>>,
}

impl Built {
    pub fn of(folder: Folder) -> Result<Self, ContentError> {
        let mut stored = Vec::new();
        let platforms = packs::build(folder, &mut |bytes| {
            let link = Link { hash: stored.len().to_string(), size: bytes.len() as u64 };
            stored.push(bytes);
            Ok(link)
        })?;
        Ok(Self { platforms, stored })
    }

    pub fn main(&self, platform: &str, path: &str) -> &[u8] {
        self.file(&self.platforms[platform].main[path])
    }

    /// From HD down.
    pub fn tiers(&self, platform: &str, path: &str) -> [&[u8]; 3] {
        [Tier::Hd, Tier::Ld, Tier::Uld].map(|tier| self.file(&self.platforms[platform].tiers[&tier][path]))
    }

    fn file(&self, link: &Link) -> &[u8] {
        &self.stored[link.hash.parse::<usize>().unwrap()]
    }
}

pub fn build(files: &[(&str, &[u8])]) -> Result<Built, ContentError> {
    Built::of(Folder::Embedded(files))
}

/// A PNG whose bytes repeat a pattern.
pub fn picture(size: (u32, u32), color: png::ColorType, pattern: &[u8]) -> Vec<u8> {
    let mut info = png::Info::with_size(size.0, size.1);
    info.color_type = color;
    picture_with(info, pattern)
}

pub fn picture_with(info: png::Info, pattern: &[u8]) -> Vec<u8> {
    let length = (info.raw_row_length() - 1) * info.height as usize;
    let samples: Vec<_> = pattern.iter().copied().cycle().take(length).collect();
    let mut bytes = Vec::new();
    let encoder = png::Encoder::with_info(&mut bytes, info).unwrap();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

pub fn pixels(bytes: &[u8]) -> (png::Info<'static>, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut samples).unwrap();
    (reader.info().clone(), samples)
}
