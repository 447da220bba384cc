//! Reads `#[replicate(...)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::{Attribute, Expr, ExprRange, Ident, LitInt, LitStr, Path, RangeLimits, Result, Token};

const DEFAULT_ANGLE_STEPS: u32 = 4096;

/// The path of the crate that exports `__derive`.
pub fn crate_path(attributes: &[Attribute]) -> Result<Path> {
    let mut path = syn::parse_quote!(::matchlock);
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("replicate")) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("crate") {
                return Err(meta.error("put this setting on a field; a type takes only `crate = path`"));
            }
            path = meta.value()?.parse()?;
            Ok(())
        })?;
    }
    Ok(path)
}

/// A variant's earlier names.
pub fn variant_aliases(attributes: &[Attribute]) -> Result<Vec<Ident>> {
    let mut aliases = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("replicate")) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("alias") {
                return Err(
                    meta.error("put this setting on one of the variant's fields; it takes only `alias`")
                );
            }
            aliases.push(meta.value()?.parse::<LitStr>()?.parse()?);
            Ok(())
        })?;
    }
    Ok(aliases)
}

/// What a field's attributes say.
#[derive(Default)]
pub struct Settings {
    /// An expression of type `Precision`.
    pub precision: Option<TokenStream>,
    /// Statements that change a `Field` named `field`.
    pub assignments: Vec<TokenStream>,
    interpolated_as_angle: bool,
    is_angle: bool,
}

impl Settings {
    pub fn parse(attributes: &[Attribute]) -> Result<Self> {
        let mut settings = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("replicate")) {
            attribute.parse_nested_meta(|meta| settings.take(&meta))?;
            if settings.interpolated_as_angle && !settings.is_angle && settings.precision.is_some() {
                let advice = "give an angle's precision in steps a turn: `angle = 4096`";
                return Err(syn::Error::new_spanned(attribute, advice));
            }
        }
        if settings.interpolated_as_angle && !settings.is_angle {
            settings.precision = Some(quote!(ml::Precision::Angle(#DEFAULT_ANGLE_STEPS)));
        }
        Ok(settings)
    }

    fn take(&mut self, meta: &ParseNestedMeta) -> Result<()> {
        let key = meta.path.get_ident().map(Ident::to_string).unwrap_or_default();
        let assignment = match key.as_str() {
            "precision" | "angle" => return self.take_precision(meta, key == "angle"),
            "interpolate" => {
                let choice = choose(meta, &["Linear", "Angle", "Step"])?;
                if choice == "Angle" {
                    self.interpolated_as_angle = true;
                    quote!(field.interpolation = Some(ml::Interpolation::Linear);)
                } else {
                    quote!(field.interpolation = Some(ml::Interpolation::#choice);)
                }
            }
            "audience" => {
                let choice = choose(meta, &["All", "Team", "Owner", "Server"])?;
                quote!(field.audience = ml::Audience::#choice;)
            }
            "predict" => {
                let choice = choose(meta, &["Owner", "All"])?;
                quote!(field.predict = Some(ml::Predict::#choice);)
            }
            "owner" => quote!(field.role = Some(ml::Role::Owner);),
            "teleports" => quote!(field.role = Some(ml::Role::Teleports);),
            "alias" => {
                let alias: LitStr = meta.value()?.parse()?;
                quote!(field.aliases.push(#alias.into());)
            }
            "noisy" => quote!(field.noisy = true;),
            "range" => match meta.value()?.parse()? {
                Expr::Range(ExprRange {
                    start: Some(low),
                    end: Some(high),
                    limits: RangeLimits::Closed(_),
                    ..
                }) => {
                    quote!(field.range = Some((f64::from(#low), f64::from(#high)));)
                }
                other => return Err(syn::Error::new_spanned(other, "write both ends: `range = -1.0..=1.0`")),
            },
            _ => {
                return Err(meta.error(
                    "unknown setting; write one of `precision`, `angle`, `interpolate`, `audience`, `owner`, \
                     `predict`, `teleports`, `range`, `noisy` or `alias`",
                ));
            }
        };
        self.assignments.push(assignment);
        Ok(())
    }

    fn take_precision(&mut self, meta: &ParseNestedMeta, is_angle: bool) -> Result<()> {
        if self.precision.is_some() {
            return Err(meta.error("a field takes one `precision` or one `angle`"));
        }
        let has_value = meta.input.peek(Token![=]);
        self.is_angle = is_angle;
        self.precision = Some(match (is_angle, has_value) {
            (true, false) => quote!(ml::Precision::Angle(#DEFAULT_ANGLE_STEPS)),
            (true, true) => {
                let literal: LitInt = meta.value()?.parse()?;
                let steps: u32 = literal.base10_parse()?;
                if !steps.is_power_of_two() || !(4..=1 << 20).contains(&steps) {
                    let advice = "the steps in a turn must be a power of two from 4 to 1048576, such as 4096";
                    return Err(syn::Error::new_spanned(literal, advice));
                }
                quote!(ml::Precision::Angle(#steps))
            }
            (false, true) => {
                let step: Expr = meta.value()?.parse()?;
                quote!(ml::Precision::Step(f64::from(#step)))
            }
            (false, false) => return Err(meta.error("give the step to round to: `precision = 0.01`")),
        });
        Ok(())
    }
}

/// Reads `= word`, where the word is one of `variants` in lower case, and returns that variant.
fn choose(meta: &ParseNestedMeta, variants: &[&str]) -> Result<Ident> {
    let listed: Vec<_> = variants.iter().map(|variant| format!("`{}`", variant.to_lowercase())).collect();
    let advice = format!("write `=` and one of {}, without quotes", listed.join(", "));
    let word: Ident = meta.value().and_then(|value| value.parse()).map_err(|_| meta.error(&advice))?;
    let variant = variants.iter().find(|variant| word == variant.to_lowercase());
    variant
        .map(|variant| Ident::new(variant, word.span()))
        .ok_or_else(|| syn::Error::new(word.span(), advice))
}
