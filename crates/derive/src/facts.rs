//! Checks the fields: here what can be read off them, and in a constant what needs their types.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DataEnum, Error, Field, Fields, Result};

use crate::attributes::{Settings, is_bare_newtype};
use crate::types;

/// An expression of type `Facts`.
pub fn of_struct(fields: &Fields) -> Result<TokenStream> {
    let gathered = gather(fields.iter(), false)?;
    Ok(match fields.iter().next().filter(|_| is_bare_newtype(fields)) {
        Some(Field { ty, .. }) => quote_spanned!(ty.span()=> <#ty as ml::Replicate>::FACTS),
        None => gathered,
    })
}

pub fn of_enum(data: &DataEnum) -> Result<TokenStream> {
    gather(data.variants.iter().flat_map(|variant| &variant.fields), true)
}

/// The error holds one for each field that is wrong.
fn gather<'a>(fields: impl Iterator<Item = &'a Field>, in_enum: bool) -> Result<TokenStream> {
    let (mut steps, mut errors) = (Vec::new(), None::<Error>);
    let mut collections = Vec::new();
    for field in fields {
        match (types::check(&field.ty, &mut collections).and_then(|()| step(field, in_enum)), &mut errors) {
            (Ok(step), _) => steps.push(step),
            (Err(error), Some(earlier)) => earlier.combine(error),
            (Err(error), None) => errors = Some(error),
        }
    }
    let kind = if in_enum { quote!(Other) } else { quote!(Record) };
    let facts = quote!({
        let facts = ml::Facts::of(ml::Kind::#kind);
        #(let facts = #steps;)*
        facts
    });
    errors.map_or(Ok(facts), Err)
}

/// A call that is placed on the field's type, so that its error is shown there.
fn step(Field { attrs, ident, ty, .. }: &Field, in_enum: bool) -> Result<TokenStream> {
    let declared = Settings::parse(attrs)?.declared(ident.as_ref().is_some_and(|name| name == "id"), in_enum);
    let facts = quote!(facts);
    Ok(quote_spanned!(ty.span()=> ml::Facts::with_field(#facts, <#ty as ml::Replicate>::FACTS, #declared)))
}
