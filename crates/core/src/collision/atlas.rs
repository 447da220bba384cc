//! The broad phase: which things may lie near a place or a line, seen from above.
//!
//! Each axis is cut into bands, and a band has a bit for each thing. So a rectangle's neighbours are four sets and'ed
//! together, with no branch to mispredict.

use crate::math::{Vec2, min};

/// Along each axis of a sheet. The first and the last lie outside its things.
const BANDS: usize = 64;

/// A slanting line is looked up in pieces that are about this many bands wide.
const PIECE: f32 = 4.0;
const MOST_PIECES: f32 = 8.0;

/// In bands. It covers the rounding of a piece's ends.
const MARGIN: f32 = 1.0 / 64.0;

/// A bit for each thing on a sheet.
type Set = u128;

/// Things that never move, each with a rectangle in `x` and `z`.
///
/// A search gives every thing that it touches and a few that are near, each once and always in the same order.
#[derive(Debug, Clone)]
pub struct Atlas<T>(Vec<Sheet<T>>);

impl<T: Clone> Atlas<T> {
    /// `outline` gives a thing's least and greatest corner. A search is quickest if neighbours lie together in `things`.
    pub fn new(things: &[T], outline: impl Fn(&T) -> (Vec2, Vec2)) -> Self {
        Self(things.chunks(Set::BITS as usize).map(|things| Sheet::new(things, &outline)).collect())
    }

    /// What may touch the rectangle between a least and a greatest corner.
    #[inline]
    pub fn within(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = &T> {
        self.search(move |sheet| sheet.within(sheet.place(low), sheet.place(high)))
    }

    /// What may touch a line.
    #[inline]
    pub fn along(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = &T> {
        self.search(move |sheet| sheet.along(sheet.place(from), sheet.place(to)))
    }

    #[inline]
    fn search(&self, find: impl Fn(&Sheet<T>) -> Set) -> impl Iterator<Item = &T> {
        let (mut sheets, mut things, mut found) = (self.0.iter(), &[][..], 0);
        std::iter::from_fn(move || {
            while found == 0 {
                let sheet = sheets.next()?;
                (things, found) = (&sheet.things, find(sheet));
            }
            let lowest = found.trailing_zeros() as usize;
            found &= found - 1;
            things.get(lowest)
        })
    }
}

#[derive(Debug, Clone)]
struct Sheet<T> {
    things: Vec<T>,
    corner: Vec2,
    bands_a_metre: Vec2,
    axes: [[Band; BANDS]; 2],
}

#[derive(Debug, Default, Clone, Copy)]
struct Band {
    /// The things that begin in it or before it.
    begun: Set,
    /// The things that end in it or after it.
    unfinished: Set,
}

impl<T: Clone> Sheet<T> {
    fn new(things: &[T], outline: impl Fn(&T) -> (Vec2, Vec2)) -> Self {
        let bounds = things.iter().map(&outline).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
        let (low, high) = bounds.unwrap_or_default();
        let width = (high - low).max(Vec2::ONE) / (BANDS - 3) as f32;
        let axes = [[Band::default(); BANDS]; 2];
        let mut sheet =
            Self { things: things.to_vec(), corner: low - 1.5 * width, bands_a_metre: width.recip(), axes };
        for (index, (low, high)) in things.iter().map(outline).enumerate() {
            let (low, high) = (sheet.place(low), sheet.place(high));
            for (axis, bands) in sheet.axes.iter_mut().enumerate() {
                bands[band(low[axis])..].iter_mut().for_each(|band| band.begun |= 1 << index);
                bands[..=band(high[axis])].iter_mut().for_each(|band| band.unfinished |= 1 << index);
            }
        }
        sheet
    }

    /// From metres to bands.
    #[inline]
    fn place(&self, point: Vec2) -> Vec2 {
        (point - self.corner) * self.bands_a_metre
    }

    #[inline]
    fn within(&self, low: Vec2, high: Vec2) -> Set {
        let across = |axis: usize| {
            self.axes[axis][band(high[axis])].begun & self.axes[axis][band(low[axis])].unfinished
        };
        across(0) & across(1)
    }

    #[inline]
    fn along(&self, mut from: Vec2, to: Vec2) -> Set {
        let around = |a: Vec2, b: Vec2| self.within(a.min(b) - MARGIN, a.max(b) + MARGIN);
        let cuts = min(MOST_PIECES - 1.0, (to - from).abs().min_element() / PIECE) as u8;
        let (piece, mut found) = ((to - from) / f32::from(cuts + 1), 0);
        for _ in 0..cuts {
            found |= around(from, from + piece);
            from += piece;
        }
        found | around(from, to)
    }
}

/// A place beyond either end counts as in the last band on that side.
#[inline]
fn band(place: f32) -> usize {
    usize::from(place as u8).min(BANDS - 1)
}
