use fastrand::Rng;
use matchlock_release::packs::ANY;
use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
use png::{BitDepth, ColorType, Info};

use crate::harness::*;

const SIZE: (u32, u32) = (64, 64);

fn ld(name: &str, hd: &[u8]) -> Vec<u8> {
    build(&[(&format!("packs/{name}"), hd)]).unwrap().tiers(ANY, name)[1].to_vec()
}

/// The kind and the first pixel of LD.
fn halved(name: &str, hd: &[u8]) -> (ColorType, Vec<u8>) {
    let (info, samples) = pixels(&ld(name, hd));
    assert_eq!(info.bit_depth, BitDepth::Eight);
    (info.color_type, samples[..info.color_type.samples()].to_vec())
}

fn jpeg(width: u16, height: u16) -> Vec<u8> {
    let mut bytes = Vec::new();
    let samples = [200, 100, 50].repeat(usize::from(width * height));
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 95);
    encoder.add_exif_metadata(b"which way is up").unwrap();
    encoder.encode(&samples, width, height, jpeg_encoder::ColorType::Rgb).unwrap();
    bytes
}

#[test]
fn stripes_keep_their_brightness_and_data_its_mean() {
    let stripes = picture(SIZE, Grayscale, &[0, 254]);
    assert_eq!(halved("stripes.png", &stripes), (Grayscale, vec![187]));
    assert_eq!(halved("stripes_normal.png", &stripes), (Grayscale, vec![127]));
}

#[test]
fn hidden_colour_does_not_bleed_and_is_not_lost() {
    let edge = picture(SIZE, Rgba, &[255, 0, 0, 255, 0, 255, 0, 0]);
    assert_eq!(halved("edge.png", &edge), (Rgba, vec![255, 0, 0, 128]));
    assert_eq!(halved("edge.data.png", &edge), (Rgba, vec![128, 128, 0, 128]));
    assert_eq!(halved("clear.png", &picture(SIZE, GrayscaleAlpha, &[90, 0])), (GrayscaleAlpha, vec![90, 0]));
}

#[test]
fn channels_that_say_nothing_are_dropped() {
    assert_eq!(halved("a.png", &picture(SIZE, Rgba, &[1, 2, 3, 255])), (Rgb, vec![1, 2, 3]));
    assert_eq!(halved("a.png", &picture(SIZE, Rgba, &[7, 7, 7, 255])), (Grayscale, vec![7]));
}

#[test]
fn palettes_and_other_depths_are_read() {
    let mut info = Info::with_size(64, 64);
    info.bit_depth = BitDepth::Sixteen;
    assert_eq!(halved("a.png", &picture_with(info.clone(), &[90, 90])), (Grayscale, vec![90]));
    info.bit_depth = BitDepth::One;
    assert_eq!(halved("a.png", &picture_with(info.clone(), &[0b0101_0101])), (Grayscale, vec![188]));
    (info.color_type, info.palette, info.trns) =
        (Indexed, Some(vec![9, 9, 9, 10, 20, 30].into()), Some(vec![0].into()));
    assert_eq!(halved("a.png", &picture_with(info, &[0b0101_0101])), (Rgba, vec![10, 20, 30, 128]));
}

#[test]
fn colour_profile_is_kept() {
    let mut info = Info::with_size(64, 64);
    (info.color_type, info.icc_profile) = (Rgb, Some(b"wide".as_slice().into()));
    let (derived, _) = pixels(&ld("a.png", &picture_with(info.clone(), &[5])));
    assert_eq!((derived.color_type, derived.icc_profile), (Rgb, info.icc_profile));
}

#[test]
fn tiny_texture_is_one_file() {
    let built = build(&[("packs/a.png", &picture((32, 20), Rgb, &[1, 2]))]).unwrap();
    assert_eq!(built.tiers(ANY, "a.png"), [built.stored[0].as_slice(); 3]);
    assert_eq!(built.stored.len(), 1);
}

#[test]
fn any_size_keeps_a_flat_shade_and_the_mean_of_data() {
    let mean = |samples: &[u8]| samples.iter().map(|&it| f64::from(it)).sum::<f64>() / samples.len() as f64;
    for shade in 0..=255 {
        let mut rng = Rng::with_seed(shade.into());
        let (width, height) = (rng.u32(33..70), rng.u32(1..9));
        let (info, flat) = pixels(&ld("a.png", &picture((width, height), Grayscale, &[shade])));
        assert_eq!(info.size(), (width.div_ceil(2), height.div_ceil(2)));
        assert!(flat.iter().all(|&it| it == shade), "{shade}");

        let noise: Vec<_> = (0..width * height).map(|_| rng.u8(..)).collect();
        let (_, half) = pixels(&ld("a_height.png", &picture((width, height), Grayscale, &noise)));
        assert!((mean(&half) - mean(&noise)).abs() <= 0.5, "{shade}");
    }
}

#[test]
fn jpeg_stays_a_jpeg() {
    let half = ld("a.jpg", &jpeg(101, 60));
    let mut decoder = jpeg_decoder::Decoder::new(half.as_slice());
    let samples = decoder.decode().unwrap();
    assert_eq!(decoder.info().map(|info| (info.width, info.height)), Some((51, 30)));
    assert!(samples.iter().zip([200, 100, 50]).all(|(got, wanted)| got.abs_diff(wanted) <= 3));
    assert_eq!(decoder.exif_data().unwrap(), b"which way is up");
}

#[test]
fn what_is_no_texture_or_too_large_is_refused() {
    for (bytes, cause) in [
        (&picture((8193, 1), Grayscale, &[0])[..], "it is 8193 by 1 pixels, and the most is 8192 each way"),
        (b"GIF89a", "it is neither a PNG nor a JPEG"),
        (b"version https://git-lfs.github.com/spec/v1", "it is only a Git LFS pointer: run `git lfs pull`"),
    ] {
        let error = build(&[("packs/a.png", bytes)]).unwrap_err();
        assert_eq!(error.to_string(), format!("packs/a.png: cannot read the texture: {cause}"));
    }
}

#[test]
fn damage_is_refused_by_name_or_does_no_harm() {
    for sample in [picture((40, 3), Rgba, &[1, 2, 3]), jpeg(40, 9)] {
        for seed in 0..300 {
            if let Err(error) = build(&[("packs/a.png", &damaged(&sample, seed))]) {
                assert!(error.to_string().starts_with("packs/a.png: "), "seed {seed}");
            }
        }
    }
}
