//! Pixels, and how they are halved. The sums are whole numbers, so every machine gets the same.

use std::array;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// sRGB, and any alpha is how much of it shows.
    Color,
    /// Each channel is a number of its own.
    Data,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channels {
    Grey,
    GreyAlpha,
    Rgb,
    Rgba,
}

/// Rows from the top, with a byte for each channel.
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub channels: Channels,
    pub samples: Vec<u8>,
}

/// The light of each sRGB value, out of 65,535.
static LIGHT: LazyLock<[u16; 256]> = LazyLock::new(|| array::from_fn(|value| light_of(value as f64)));

/// The nearest sRGB value to each amount of light.
static SRGB: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut values = Vec::new();
    for value in 0..u8::MAX {
        values.resize(light_of(f64::from(value) + 0.5).into(), value);
    }
    values.resize(1 << 16, u8::MAX);
    values
});

fn light_of(value: f64) -> u16 {
    let share = value / 255.0;
    let light = if share <= 0.04045 { share / 12.92 } else { libm::pow((share + 0.055) / 1.055, 2.4) };
    (light * 65_535.0).round() as u16
}

impl Image {
    /// Each new pixel is the mean of the area that it covers, so an odd size loses no edge and shifts nothing.
    pub fn halved(&self, meaning: Meaning) -> Self {
        let samples = match self.channels {
            Channels::Grey => self.means::<1>(meaning),
            Channels::GreyAlpha => self.means::<2>(meaning),
            Channels::Rgb => self.means::<3>(meaning),
            Channels::Rgba => self.means::<4>(meaning),
        };
        Self { width: self.width.div_ceil(2), height: self.height.div_ceil(2), samples, ..*self }
    }

    fn means<const N: usize>(&self, meaning: Meaning) -> Vec<u8> {
        let (light, srgb) = (&*LIGHT, SRGB.as_slice());
        let (pixels, _) = self.samples.as_chunks::<N>();
        let has_alpha = N.is_multiple_of(2);
        let colors = if meaning == Meaning::Color { N - usize::from(has_alpha) } else { 0 };
        let area = (self.width * self.height) as u64;

        let (rows, columns) = (covered(self.height), covered(self.width));
        let mut samples = Vec::with_capacity(rows.len() * columns.len() * N);
        for rows in &rows {
            for columns in &columns {
                let (mut sums, mut shown) = ([0; N], 0);
                for &(y, height) in rows {
                    for &(x, width) in columns {
                        let (pixel, share) = (&pixels[y * self.width + x], width * height);
                        // A clear pixel counts a little, so that a clear area keeps its colour for the GPU's filter.
                        let weight = share * if has_alpha { u64::from(pixel[N - 1]) * 256 + 1 } else { 1 };
                        shown += weight;
                        for channel in 0..N {
                            sums[channel] += if channel < colors {
                                weight * u64::from(light[usize::from(pixel[channel])])
                            } else {
                                share * u64::from(pixel[channel])
                            };
                        }
                    }
                }
                for (channel, sum) in sums.into_iter().enumerate() {
                    samples.push(if channel < colors {
                        srgb[((sum + shown / 2) / shown) as usize]
                    } else {
                        ((sum + area / 2) / area) as u8
                    });
                }
            }
        }
        samples
    }

    /// The same picture without an alpha that hides nothing and, if it may be grey, without three equal colours.
    pub fn narrowed(&self, may_be_grey: bool) -> Self {
        let (count, is_grey, has_alpha) = match self.channels {
            Channels::Grey => (1, true, false),
            Channels::GreyAlpha => (2, true, true),
            Channels::Rgb => (3, false, false),
            Channels::Rgba => (4, false, true),
        };
        let pixels = || self.samples.chunks_exact(count);
        let is_grey = is_grey || may_be_grey && pixels().all(|it| it[0] == it[1] && it[1] == it[2]);
        let has_alpha = has_alpha && pixels().any(|pixel| pixel[count - 1] != u8::MAX);
        let (channels, kept): (_, &[usize]) = match (is_grey, has_alpha) {
            (true, false) => (Channels::Grey, &[0]),
            (true, true) => (Channels::GreyAlpha, &[0, count - 1]),
            (false, false) => (Channels::Rgb, &[0, 1, 2]),
            (false, true) => (Channels::Rgba, &[0, 1, 2, 3]),
        };
        let mut samples = Vec::with_capacity(self.width * self.height * kept.len());
        for pixel in pixels() {
            for &channel in kept {
                samples.push(pixel[channel]);
            }
        }
        Self { channels, samples, ..*self }
    }
}

/// For each pixel of half a line, the old pixels under it and their shares, which add up to the line's length.
fn covered(length: usize) -> Vec<Vec<(usize, u64)>> {
    let half = length.div_ceil(2);
    let under = |new: usize| {
        let (start, end) = (new * length, (new + 1) * length);
        let share = |old: usize| end.min((old + 1) * half) - start.max(old * half);
        (start / half..end.div_ceil(half)).map(|old| (old, share(old) as u64)).collect()
    };
    (0..half).map(under).collect()
}
