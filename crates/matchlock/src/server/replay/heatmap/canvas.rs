//! Pixels, with the few shapes that a heatmap needs.

use matchlock_core::math::{Vec2, Vec3, vec2};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

/// Red, green and blue, from 0 to 255.
pub type Colour = Vec3;

pub const SMALL: RasterHeight = RasterHeight::Size20;
pub const LARGE: RasterHeight = RasterHeight::Size32;

pub struct Canvas {
    width: usize,
    pixels: Vec<Colour>,
}

impl Canvas {
    pub fn new(size: Vec2, colour: Colour) -> Self {
        Self { width: size.x as usize, pixels: vec![colour; size.x as usize * size.y as usize] }
    }

    /// Outside the canvas it does nothing.
    pub fn blend(&mut self, at: Vec2, colour: Colour, opacity: f32) {
        let is_inside = at.min_element() >= 0.0 && (at.x as usize) < self.width;
        if is_inside && let Some(pixel) = self.pixels.get_mut(at.y as usize * self.width + at.x as usize) {
            *pixel = pixel.lerp(colour, opacity.clamp(0.0, 1.0));
        }
    }

    pub fn fill(&mut self, corner: Vec2, size: Vec2, colour: Colour, opacity: f32) {
        grid(size).for_each(|offset| self.blend(corner + offset, colour, opacity));
    }

    pub fn outline(&mut self, corner: Vec2, size: Vec2, colour: Colour, opacity: f32) {
        for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
            for side in [corner, corner + (size - 1.0) * across] {
                self.fill(side, size * along + across, colour, opacity);
            }
        }
    }

    pub fn cross(&mut self, middle: Vec2, arm: f32, thickness: f32, colour: Colour) {
        let reach = (arm + thickness).ceil();
        for offset in grid(Vec2::splat(2.0 * reach + 1.0)).map(|offset| offset - reach) {
            let folded = offset.abs();
            let distance = folded.distance(Vec2::splat((folded.element_sum() / 2.0).min(arm)));
            self.blend(middle + offset, colour, thickness + 0.5 - distance);
        }
    }

    /// A letter that the font lacks becomes a question mark.
    pub fn text(&mut self, mut corner: Vec2, text: &str, size: RasterHeight, colour: Colour) {
        let raster = |letter| get_raster(letter, FontWeight::Regular, size);
        for glyph in text.chars().filter_map(|letter| raster(letter).or_else(|| raster('?'))) {
            let offsets = grid(vec2(glyph.width() as f32, glyph.height() as f32));
            for (offset, &ink) in offsets.zip(glyph.pixels()) {
                self.blend(corner + offset, colour, f32::from(ink) / 230.0);
            }
            corner.x += glyph.width() as f32;
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let (mut file, height) = (Vec::new(), self.pixels.len() / self.width);
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let channels = self.pixels.iter().flat_map(|pixel| pixel.round().to_array());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&channels.map(|channel| channel as u8).collect::<Vec<_>>())?;
        writer.finish()?;
        Ok(file)
    }
}

pub fn text_size(text: &str, size: RasterHeight) -> Vec2 {
    vec2((text.chars().count() * get_raster_width(FontWeight::Regular, size)) as f32, size.val() as f32)
}

/// Every pixel of a rectangle, row by row.
pub fn grid(size: Vec2) -> impl Iterator<Item = Vec2> {
    (0..size.y as u32).flat_map(move |y| (0..size.x as u32).map(move |x| vec2(x as f32, y as f32)))
}
