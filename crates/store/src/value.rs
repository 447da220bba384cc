//! What goes into a statement, and what comes out of a row.

use std::borrow::Cow;

use matchlock_protocol::admission::{MatchId, PlayerId};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;

/// An argument. A null has a type too, since PostgreSQL must know it.
pub enum Value<'a> {
    Bool(Option<bool>),
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<Cow<'a, str>>),
    Bytes(Option<&'a [u8]>),
}

/// One column of one row. SQLite gives a boolean as an integer.
#[derive(Debug)]
pub enum Cell {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Bytes(Vec<u8>),
}

pub trait Bind {
    fn bind(&self) -> Value<'_>;

    fn null() -> Value<'static>
    where
        Self: Sized;
}

pub trait Column: Sized {
    /// `None` if the cell is of another type, or out of range.
    fn read(cell: Cell) -> Option<Self>;
}

/// One column, or a tuple of them.
pub trait Row: Sized {
    fn read(cells: Vec<Cell>) -> Result<Self, Error>;
}

/// Plain data, kept as text.
pub struct Json<T>(pub T);

macro_rules! bind {
    ($($type:ty => $variant:ident, |$this:ident| $value:expr;)*) => {$(
        impl Bind for $type {
            fn bind(&self) -> Value<'_> {
                let $this = self;
                Value::$variant(Some($value))
            }

            fn null() -> Value<'static> {
                Value::$variant(None)
            }
        }
    )*};
}

bind! {
    bool => Bool, |it| *it;
    i64 => Integer, |it| *it;
    u32 => Integer, |it| (*it).into();
    u8 => Integer, |it| (*it).into();
    f64 => Real, |it| *it;
    &str => Text, |it| (*it).into();
    String => Text, |it| it.into();
    &[u8] => Bytes, |it| it;
    Vec<u8> => Bytes, |it| it;
    [u8; 32] => Bytes, |it| it;
    PlayerId => Integer, |it| it.0.cast_signed();
    MatchId => Integer, |it| it.0.cast_signed();
}

impl<T: Bind> Bind for Option<T> {
    fn bind(&self) -> Value<'_> {
        self.as_ref().map_or(T::null(), T::bind)
    }

    fn null() -> Value<'static> {
        T::null()
    }
}

impl<T: Serialize> Bind for Json<T> {
    fn bind(&self) -> Value<'_> {
        Value::Text(Some(serde_json::to_string(&self.0).expect("plain data has text for its keys").into()))
    }

    fn null() -> Value<'static> {
        Value::Text(None)
    }
}

macro_rules! column {
    ($($type:ty => $variant:ident($inner:ident) => $value:expr;)*) => {$(
        impl Column for $type {
            fn read(cell: Cell) -> Option<Self> {
                if let Cell::$variant($inner) = cell { $value } else { None }
            }
        }
    )*};
}

column! {
    bool => Integer(number) => Some(number != 0);
    i64 => Integer(number) => Some(number);
    u32 => Integer(number) => number.try_into().ok();
    u8 => Integer(number) => number.try_into().ok();
    f64 => Real(number) => Some(number);
    String => Text(text) => Some(text);
    Vec<u8> => Bytes(bytes) => Some(bytes);
    [u8; 32] => Bytes(bytes) => bytes.try_into().ok();
    PlayerId => Integer(number) => Some(PlayerId(number.cast_unsigned()));
    MatchId => Integer(number) => Some(MatchId(number.cast_unsigned()));
}

impl<T: Column> Column for Option<T> {
    fn read(cell: Cell) -> Option<Self> {
        if let Cell::Null = cell { Some(None) } else { T::read(cell).map(Some) }
    }
}

impl<T: DeserializeOwned> Column for Json<T> {
    fn read(cell: Cell) -> Option<Self> {
        serde_json::from_str(&<String as Column>::read(cell)?).ok().map(Json)
    }
}

fn next<T: Column>(cells: &mut std::vec::IntoIter<Cell>) -> Result<T, Error> {
    let wrong = || Error::Fault(format!("a column does not hold a {}", std::any::type_name::<T>()));
    cells.next().and_then(T::read).ok_or_else(wrong)
}

impl<T: Column> Row for T {
    fn read(cells: Vec<Cell>) -> Result<Self, Error> {
        next(&mut cells.into_iter())
    }
}

macro_rules! rows {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: Column, $($rest: Column),+> Row for ($first, $($rest),+) {
            fn read(cells: Vec<Cell>) -> Result<Self, Error> {
                let cells = &mut cells.into_iter();
                Ok((next(cells)?, $(next::<$rest>(cells)?),+))
            }
        }

        rows!($($rest)+);
    };
}

rows!(A B C D E F G H I J);
