//! The trait that flattens values into words, and its implementations for standard types.

use std::any::TypeId;

use glam::{Quat, Vec2, Vec3};

use crate::{Blob, Facts, Field, Kind, Precision, Scalar, Shape, Word};

/// State that Matchlock can send, store, interpolate and roll back. Derive it; do not implement it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be replicated",
    label = "if this type is your own, put `#[derive(Replicate)]` on it",
    note = "use `[T; N]` or `Entities<T>` in place of a `Vec` or a map, `f32` for `f64`, and `u32` for `usize`",
    note = "the world can hold another library's state in an `Opaque<T>`"
)]
pub trait Replicate: Sized + 'static {
    #[doc(hidden)]
    const WORDS: usize;

    #[doc(hidden)]
    const FACTS: Facts = Facts::of(Kind::Other);

    #[doc(hidden)]
    fn shape(precision: Precision) -> Shape;

    /// Fills exactly `WORDS` words.
    #[doc(hidden)]
    fn store(&self, precision: Precision, words: &mut [Word]);

    /// Accepts any words. All zeros give the value that a hidden field has.
    #[doc(hidden)]
    fn read(precision: Precision, words: &[Word]) -> Self;

    /// Like `read`, but leaves the entities of collections alone.
    #[doc(hidden)]
    #[inline]
    fn load(&mut self, precision: Precision, words: &[Word]) {
        *self = Self::read(precision, words);
    }

    /// Rounds every float to what `store` and `read` would make of it.
    #[doc(hidden)]
    #[inline]
    fn quantise(&mut self, _precision: Precision) {}

    /// Visits the entity collections in the order of the shape.
    #[doc(hidden)]
    #[inline]
    fn tables(&self, _visit: &mut dyn FnMut(&dyn Table)) {}

    #[doc(hidden)]
    #[inline]
    fn tables_mut(&mut self, _visit: &mut dyn FnMut(&mut dyn Table)) {}

    /// Visits the opaque fields in the order of the shape.
    #[doc(hidden)]
    #[inline]
    fn blobs(&self, _visit: &mut dyn FnMut(&dyn Blob)) {}

    #[doc(hidden)]
    #[inline]
    fn blobs_mut(&mut self, _visit: &mut dyn FnMut(&mut dyn Blob)) {}
}

/// An entity collection, seen as rows of words in the order of their ids.
pub trait Table {
    fn entity_type(&self) -> TypeId;
    fn ids(&self) -> &[u32];
    fn store_row(&self, row: usize, words: &mut [Word]);
    fn prefetch(&self);
    fn clear(&mut self);
    /// Adds an entity whose id is above all others.
    fn push_row(&mut self, id: u32, words: &[Word]);
    /// Makes the next spawn take this id, or the lowest free one above it.
    fn spawn_from(&mut self, id: u32);
}

macro_rules! replicate_integers {
    ($($integer:ty),*) => {$(
        impl Replicate for $integer {
            const WORDS: usize = 1;
            const FACTS: Facts = Facts::of(Kind::Integer);

            fn shape(_: Precision) -> Shape {
                Shape::Scalar(Scalar::Int(Self::MIN.into(), Self::MAX.into()))
            }

            #[inline]
            fn store(&self, _: Precision, words: &mut [Word]) {
                words[0] = *self as Word;
            }

            #[inline]
            fn read(_: Precision, words: &[Word]) -> Self {
                words[0] as Self
            }
        }
    )*};
}

replicate_integers!(u8, u16, u32, i8, i16, i32);

impl Replicate for u64 {
    const WORDS: usize = 2;

    fn shape(precision: Precision) -> Shape {
        uniform_struct::<u32>("U64", &["low", "high"], precision)
    }

    #[inline]
    fn store(&self, _: Precision, words: &mut [Word]) {
        words[0] = *self as Word;
        words[1] = (*self >> 32) as Word;
    }

    #[inline]
    fn read(_: Precision, words: &[Word]) -> Self {
        u64::from(words[0] as u32) | u64::from(words[1] as u32) << 32
    }
}

impl Replicate for () {
    const WORDS: usize = 0;

    fn shape(_: Precision) -> Shape {
        Shape::Struct { name: "Nothing".to_owned(), fields: Vec::new() }
    }

    fn store(&self, _: Precision, _: &mut [Word]) {}

    fn read(_: Precision, _: &[Word]) -> Self {}
}

impl Replicate for bool {
    const WORDS: usize = 1;

    fn shape(_: Precision) -> Shape {
        Shape::Scalar(Scalar::Bool)
    }

    #[inline]
    fn store(&self, _: Precision, words: &mut [Word]) {
        words[0] = (*self).into();
    }

    #[inline]
    fn read(_: Precision, words: &[Word]) -> Self {
        words[0] != 0
    }
}

impl Replicate for f32 {
    const WORDS: usize = 1;
    const FACTS: Facts = Facts::FLOAT;

    fn shape(precision: Precision) -> Shape {
        Shape::Scalar(Scalar::Float(precision))
    }

    #[inline]
    fn store(&self, precision: Precision, words: &mut [Word]) {
        words[0] = precision.to_word(*self);
    }

    #[inline]
    fn read(precision: Precision, words: &[Word]) -> Self {
        precision.to_float(words[0])
    }

    #[inline]
    fn quantise(&mut self, precision: Precision) {
        *self = precision.to_float(precision.to_word(*self));
    }
}

fn uniform_struct<T: Replicate>(name: &str, fields: &[&str], precision: Precision) -> Shape {
    let fields = fields.iter().map(|name| Field::new(name, T::shape(precision))).collect();
    Shape::Struct { name: name.to_owned(), fields }
}

macro_rules! replicate_vector {
    ($vector:ident, $($axis:ident),*) => {
        impl Replicate for $vector {
            const WORDS: usize = [$(stringify!($axis)),*].len();
            const FACTS: Facts = Facts::FLOAT;

            fn shape(precision: Precision) -> Shape {
                uniform_struct::<f32>(stringify!($vector), &[$(stringify!($axis)),*], precision)
            }

            #[inline]
            fn store(&self, precision: Precision, words: &mut [Word]) {
                self.to_array().store(precision, words);
            }

            #[inline]
            fn read(precision: Precision, words: &[Word]) -> Self {
                Self::from_array(Replicate::read(precision, words))
            }

            #[inline]
            fn quantise(&mut self, precision: Precision) {
                $(self.$axis.quantise(precision);)*
            }
        }
    };
}

replicate_vector!(Vec2, x, y);
replicate_vector!(Vec3, x, y, z);
replicate_vector!(Quat, x, y, z, w);

impl<T: Replicate> Replicate for Option<T> {
    const WORDS: usize = 1 + T::WORDS;
    const FACTS: Facts = T::FACTS.in_option();

    fn shape(precision: Precision) -> Shape {
        Shape::Option(Box::new(T::shape(precision)))
    }

    #[inline]
    fn store(&self, precision: Precision, words: &mut [Word]) {
        words[0] = self.is_some().into();
        match self {
            Some(value) => value.store(precision, &mut words[1..]),
            None => words[1..Self::WORDS].fill(0),
        }
    }

    #[inline]
    fn read(precision: Precision, words: &[Word]) -> Self {
        (words[0] != 0).then(|| T::read(precision, &words[1..]))
    }

    #[inline]
    fn quantise(&mut self, precision: Precision) {
        if let Some(value) = self {
            value.quantise(precision);
        }
    }
}

impl<T: Replicate, const N: usize> Replicate for [T; N] {
    const WORDS: usize = N * T::WORDS;
    const FACTS: Facts = T::FACTS.in_array();

    fn shape(precision: Precision) -> Shape {
        Shape::Array { len: N, item: Box::new(T::shape(precision)) }
    }

    #[inline]
    fn store(&self, precision: Precision, words: &mut [Word]) {
        for (index, item) in self.iter().enumerate() {
            item.store(precision, &mut words[index * T::WORDS..]);
        }
    }

    #[inline]
    fn read(precision: Precision, words: &[Word]) -> Self {
        std::array::from_fn(|index| T::read(precision, &words[index * T::WORDS..]))
    }

    #[inline]
    fn quantise(&mut self, precision: Precision) {
        for item in self {
            item.quantise(precision);
        }
    }
}
