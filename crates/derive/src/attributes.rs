//! Reads `#[replicate(...)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::{
    Attribute, Expr, ExprRange, Fields, Ident, Lit, LitInt, LitStr, Path, RangeLimits, Result, Token, UnOp,
};

const DEFAULT_ANGLE_STEPS: u32 = 4096;
const PRECISION_ADVICE: &str = "give the step to round to, as a number above zero: `precision = 0.01`";

const KEYS: [&str; 10] = [
    "precision",
    "angle",
    "interpolate",
    "audience",
    "owner",
    "predict",
    "teleports",
    "range",
    "noisy",
    "alias",
];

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
            aliases.push(alias(&meta)?.parse()?);
            Ok(())
        })?;
    }
    Ok(aliases)
}

/// A newtype without settings of its own looks like what it wraps.
pub fn is_bare_newtype(fields: &Fields) -> bool {
    let mut attributes = fields.iter().flat_map(|field| &field.attrs);
    matches!(fields, Fields::Unnamed(_))
        && fields.len() == 1
        && !attributes.any(|it| it.path().is_ident("replicate"))
}

/// What a field's attributes say.
#[derive(Default)]
pub struct Settings {
    /// An expression of type `Precision`.
    pub precision: Option<TokenStream>,
    /// Statements that change a `Field` named `field`.
    pub assignments: Vec<TokenStream>,
    /// Variants of `Audience`, `Predict` and `Role`.
    audience: Option<Ident>,
    predict: Option<Ident>,
    role: Option<TokenStream>,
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

    /// An expression of type `Declared`.
    pub fn declared(&self, is_id: bool, in_enum: bool) -> TokenStream {
        let has_precision = self.precision.is_some();
        let audience = self.audience.as_ref().map_or(quote!(All), |choice| quote!(#choice));
        let predict =
            self.predict.as_ref().map_or(quote!(ml::None), |choice| quote!(ml::Some(ml::Predict::#choice)));
        let role = self.role.as_ref().map_or(quote!(ml::None), |choice| quote!(ml::Some(ml::Role::#choice)));
        quote!(ml::Declared {
            is_id: #is_id,
            in_enum: #in_enum,
            has_precision: #has_precision,
            audience: ml::Audience::#audience,
            predict: #predict,
            role: #role,
        })
    }

    fn take(&mut self, meta: &ParseNestedMeta) -> Result<()> {
        let key = meta.path.get_ident().map(Ident::to_string).unwrap_or_default();
        if matches!(&*key, "owner" | "teleports" | "noisy") && meta.input.peek(Token![=]) {
            return Err(meta.error(format!("this setting takes no value: write `{key}` alone")));
        }
        let assignment = match key.as_str() {
            "precision" | "angle" => return self.take_precision(meta, key == "angle"),
            "interpolate" => {
                let choice = choose(meta, &["Linear", "Angle", "Step"])?;
                if choice == "Angle" {
                    self.interpolated_as_angle = true;
                    quote!(field.interpolation = ml::Some(ml::Interpolation::Linear);)
                } else {
                    quote!(field.interpolation = ml::Some(ml::Interpolation::#choice);)
                }
            }
            "audience" => {
                let choice = self.audience.insert(choose(meta, &["All", "Team", "Owner", "Server"])?);
                quote!(field.audience = ml::Audience::#choice;)
            }
            "predict" => {
                let choice = self.predict.insert(choose(meta, &["Owner", "All"])?);
                quote!(field.predict = ml::Some(ml::Predict::#choice);)
            }
            "owner" | "teleports" => {
                let role = self.role.insert(if key == "owner" { quote!(Owner) } else { quote!(Teleports) });
                quote!(field.role = ml::Some(ml::Role::#role);)
            }
            "alias" => {
                let alias = alias(meta)?;
                quote!(field.aliases.push(#alias.into());)
            }
            "noisy" => quote!(field.noisy = true;),
            "range" => {
                let (low, high) = range(meta)?;
                quote!(field.range = ml::Some((f64::from(#low), f64::from(#high)));)
            }
            _ => return Err(meta.error(unknown(&key))),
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
                if number(&step).map_or(matches!(step, Expr::Lit(_)), |step| step <= 0.0) {
                    return Err(syn::Error::new_spanned(step, PRECISION_ADVICE));
                }
                quote!(ml::Precision::Step(f64::from(#step)))
            }
            (false, false) => return Err(meta.error(PRECISION_ADVICE)),
        });
        Ok(())
    }
}

fn unknown(key: &str) -> String {
    match KEYS.iter().find(|known| strsim::osa_distance(&key.to_lowercase(), known) <= 2) {
        Some(near) => format!("there is no such setting: did you mean `{near}`?"),
        None => format!("there is no such setting: write one of `{}`", KEYS.join("`, `")),
    }
}

fn alias(meta: &ParseNestedMeta) -> Result<LitStr> {
    let advice = "give the earlier name in quotes: `alias = \"old_name\"`";
    meta.value().and_then(|value| value.parse()).map_err(|_| meta.error(advice))
}

fn range(meta: &ParseNestedMeta) -> Result<(Box<Expr>, Box<Expr>)> {
    let Ok(Expr::Range(ExprRange {
        start: Some(low), end: Some(high), limits: RangeLimits::Closed(_), ..
    })) = meta.value().and_then(|value| value.parse())
    else {
        return Err(meta.error("write both ends, with `..=` between them: `range = -1.0..=1.0`"));
    };
    if number(&low).zip(number(&high)).is_some_and(|(low, high)| low > high) {
        return Err(meta.error("write the lower end first: `range = -1.0..=1.0`"));
    }
    Ok((low, high))
}

/// The value of a literal. That of a constant is checked when the server starts.
fn number(expression: &Expr) -> Option<f64> {
    match expression {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => number(&unary.expr).map(|value| -value),
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(value) => value.base10_parse().ok(),
            Lit::Float(value) => value.base10_parse().ok(),
            _ => None,
        },
        _ => None,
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
