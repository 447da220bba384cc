//! Types that people often reach for, and what to write in their place.

use quote::ToTokens;
use syn::{Error, GenericArgument, PathArguments, PathSegment, Result, Type};

/// Refuses a type that is known not to be replicable, in an array or an option too. `collections` are the types of
/// the earlier fields that are collections.
pub fn check(part: &Type, collections: &mut Vec<String>) -> Result<()> {
    if let Some(advice) = advice(part) {
        return Err(Error::new_spanned(part, advice));
    }
    if let Type::Array(array) = part {
        return check(&array.elem, collections);
    }
    if let Some(entity) = argument(part, "Entities").map(|entity| entity.to_token_stream().to_string()) {
        if collections.contains(&entity) {
            let advice = format!("an earlier collection holds `{entity}` too: give each a type of its own");
            return Err(Error::new_spanned(part, advice));
        }
        collections.push(entity);
    }
    argument(part, "Option").map_or(Ok(()), |value| check(value, collections))
}

/// The `T` of `wrapper<T>`.
fn argument<'a>(part: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let segment = standard_name(part).filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(list) = &segment.arguments else { return None };
    if let GenericArgument::Type(inside) = list.args.first()? { Some(inside) } else { None }
}

/// A path such as `crate::Duration` names a type of the game's own.
fn standard_name(part: &Type) -> Option<&PathSegment> {
    let Type::Path(path) = part else { return None };
    let (segments, first) = (&path.path.segments, &path.path.segments.first()?.ident);
    segments.last().filter(|_| segments.len() == 1 || first == "std" || first == "core")
}

fn advice(part: &Type) -> Option<String> {
    match part {
        Type::Tuple(tuple) if !tuple.elems.is_empty() => {
            return Some("a tuple cannot be replicated: write a struct that derives `Replicate`".into());
        }
        Type::Reference(_) => {
            return Some("a reference cannot be replicated: hold the value, or its `Id`".into());
        }
        _ => {}
    }
    let PathSegment { ident: name, arguments } = standard_name(part)?;
    let instead = match &*name.to_string() {
        "f64" => "write `f32`",
        "usize" | "u128" => "write `u32`, or a smaller integer",
        "isize" | "i64" | "i128" => "write `i32`, or a smaller integer",
        "Vec" | "VecDeque" | "HashMap" | "HashSet" | "BTreeMap" | "BTreeSet" => {
            "write an array such as `[T; 8]`, or keep things that come and go in the world's `Entities<T>`"
        }
        "String" | "char" => "write an enum, or an integer that picks a text in the content",
        "Duration" | "Instant" | "SystemTime" => {
            "keep the `Tick` at which it begins or ends, or for a type of your own write `self::` first"
        }
        "Box" | "Rc" | "Arc" if !arguments.is_none() => "hold the value, or its `Id`",
        _ => return None,
    };
    Some(format!("`{name}` cannot be replicated: {instead}"))
}
