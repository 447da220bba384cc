//! Reads a texture, and writes its lower tiers in the same format.

use std::error::Error;
use std::io::Cursor;

use jpeg_decoder::PixelFormat;
use jpeg_encoder::SamplingFactor;
use matchlock_api::boot::Tier;
use png::{BitDepth, ColorType, DeflateCompression, Transformations};

use super::image::{Channels, Image};

const MAX_SIDE: usize = 8192;
const JPEG_QUALITY: u8 = 85;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A file's format, with what decides how its pixels are shown.
pub enum Codec {
    Png(Box<png::Info<'static>>),
    Jpeg { profile: Option<Vec<u8>>, exif: Option<Vec<u8>> },
}

/// Goes by the first bytes and not by the name, as browsers do.
pub fn decode(bytes: &[u8]) -> Result<(Image, Codec)> {
    let decoded = match bytes {
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes),
        [0xff, 0xd8, ..] => decode_jpeg(bytes),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            Err("it is only a Git LFS pointer: run `git lfs pull`".into())
        }
        _ => Err("it is neither a PNG nor a JPEG".into()),
    };
    decoded.map_err(|cause| format!("cannot read the texture: {cause}").into())
}

fn decode_png(bytes: &[u8]) -> Result<(Image, Codec)> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    let header = decoder.read_header_info()?;
    let (width, height) = (header.width as usize, header.height as usize);
    check_size(width, height)?;

    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("it does not fit in memory")?];
    let channels = match reader.next_frame(&mut samples)?.color_type {
        ColorType::Grayscale => Channels::Grey,
        ColorType::GrayscaleAlpha => Channels::GreyAlpha,
        ColorType::Rgb | ColorType::Indexed => Channels::Rgb,
        ColorType::Rgba => Channels::Rgba,
    };
    Ok((Image { width, height, channels, samples }, Codec::Png(Box::new(reader.info().clone()))))
}

fn decode_jpeg(bytes: &[u8]) -> Result<(Image, Codec)> {
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    decoder.read_info()?;
    let header = decoder.info().ok_or("it has no picture")?;
    let (width, height) = (usize::from(header.width), usize::from(header.height));
    check_size(width, height)?;

    let (channels, count) = match header.pixel_format {
        PixelFormat::L8 => (Channels::Grey, 1),
        PixelFormat::RGB24 => (Channels::Rgb, 3),
        PixelFormat::L16 | PixelFormat::CMYK32 => return Err("it is CMYK or 16-bit: save it as RGB".into()),
    };
    let samples = decoder.decode()?;
    if samples.len() != width * height * count {
        return Err("it does not have 8 bits a channel".into());
    }
    let codec = Codec::Jpeg { profile: decoder.icc_profile(), exif: decoder.exif_data().map(<[u8]>::to_vec) };
    Ok((Image { width, height, channels, samples }, codec))
}

fn check_size(width: usize, height: usize) -> Result<()> {
    if width.max(height) > MAX_SIDE {
        return Err(format!("it is {width} by {height} pixels, and the most is {MAX_SIDE} each way").into());
    }
    Ok(())
}

impl Codec {
    pub fn is_animated(&self) -> bool {
        matches!(self, Self::Png(info) if info.is_animated())
    }

    pub fn encode(&self, image: &Image, tier: Tier) -> Result<Vec<u8>> {
        match self {
            Self::Png(source) => encode_png(image, source, tier),
            Self::Jpeg { profile, exif } => encode_jpeg(image, profile.as_deref(), exif.as_deref()),
        }
    }
}

fn encode_png(image: &Image, source: &png::Info<'static>, tier: Tier) -> Result<Vec<u8>> {
    // A profile for three colours is not valid on a grey picture.
    let image = image.narrowed(source.icc_profile.is_none());
    let mut info = png::Info::with_size(image.width.try_into()?, image.height.try_into()?);
    info.bit_depth = BitDepth::Eight;
    info.color_type = match image.channels {
        Channels::Grey => ColorType::Grayscale,
        Channels::GreyAlpha => ColorType::GrayscaleAlpha,
        Channels::Rgb => ColorType::Rgb,
        Channels::Rgba => ColorType::Rgba,
    };
    info.srgb = source.srgb;
    info.source_gamma = source.gama_chunk;
    info.source_chromaticities = source.chrm_chunk;
    info.icc_profile.clone_from(&source.icc_profile);

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::with_info(&mut bytes, info)?;
    // The first load waits for ULD, which has the fewest pixels to work on.
    encoder.set_deflate_compression(DeflateCompression::Level(if tier == Tier::Uld { 9 } else { 6 }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&image.samples)?;
    writer.finish()?;
    Ok(bytes)
}

fn encode_jpeg(image: &Image, profile: Option<&[u8]>, exif: Option<&[u8]>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, JPEG_QUALITY);
    // Its colours have been halved once already, and a normal map's are not colours.
    encoder.set_sampling_factor(SamplingFactor::R_4_4_4);
    encoder.set_optimized_huffman_tables(true);
    // Exif says which way is up.
    if let Some(exif) = exif {
        encoder.add_exif_metadata(exif)?;
    }
    if let Some(profile) = profile {
        encoder.add_icc_profile(profile)?;
    }
    let color = match image.channels {
        Channels::Grey => jpeg_encoder::ColorType::Luma,
        _ => jpeg_encoder::ColorType::Rgb,
    };
    encoder.encode(&image.samples, image.width.try_into()?, image.height.try_into()?, color)?;
    Ok(bytes)
}
