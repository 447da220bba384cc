//! Writes the `Replicate` implementation.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DataEnum, DeriveInput, Error, Fields, Ident, Member, Result};

use crate::attributes::{Settings, crate_path, is_bare_newtype};
use crate::facts;

pub fn replicate(input: &DeriveInput) -> TokenStream {
    let name = &input.ident;
    let (path, body) = match crate_path(&input.attrs) {
        Ok(path) => (path, body(input).unwrap_or_else(failed)),
        Err(error) => (syn::parse_quote!(::matchlock), failed(error)),
    };
    let mut generics = input.generics.clone();
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(syn::parse_quote!(ml::Replicate));
    }
    let (parameters, arguments, conditions) = generics.split_for_impl();
    // A generic type is checked where it is the type of a field.
    let check =
        generics.params.is_empty().then(|| quote!(const _: ml::Facts = <#name as ml::Replicate>::FACTS;));
    quote! {
        const _: () = {
            use #path::__derive as ml;

            #[automatically_derived]
            #[allow(unused_variables, unused_mut, clippy::all)]
            impl #parameters ml::Replicate for #name #arguments #conditions { #body }

            #check
        };
    }
}

fn body(DeriveInput { ident: name, data, .. }: &DeriveInput) -> Result<TokenStream> {
    let (facts, rest) = match data {
        Data::Struct(data) => (facts::of_struct(&data.fields)?, for_struct(name, &data.fields)?),
        Data::Enum(data) if !data.variants.is_empty() => (facts::of_enum(data)?, for_enum(name, data)?),
        _ => {
            return Err(Error::new_spanned(
                name,
                "derive `Replicate` on a struct, or an enum with a variant",
            ));
        }
    };
    Ok(quote!(const FACTS: ml::Facts = #facts; #rest))
}

/// An implementation that holds the errors, so that no more follow wherever the type is used.
fn failed(error: Error) -> TokenStream {
    let errors = error.into_compile_error();
    quote! {
        const WORDS: usize = 0;
        const FACTS: ml::Facts = { #errors };
        fn shape(_: ml::Precision) -> ml::Shape { ::std::unreachable!() }
        fn store(&self, _: ml::Precision, _: &mut [ml::Word]) {}
        fn read(_: ml::Precision, _: &[ml::Word]) -> Self { ::std::unreachable!() }
    }
}

/// One field, with the pieces of code that every method needs.
struct Part {
    member: Member,
    /// The variable that a pattern binds it to.
    binding: Ident,
    /// `<Type as Replicate>`, placed so that errors point at the field.
    replicate: TokenStream,
    precision: TokenStream,
    offset: TokenStream,
    /// An expression of type `Field`.
    description: TokenStream,
}

/// The fields of a struct or a variant.
struct Parts(Vec<Part>);

impl Parts {
    /// `offset` is where the first field's words begin. It is left just past the last field's.
    fn new(fields: &Fields, offset: &mut TokenStream) -> Result<Self> {
        let mut parts = Vec::new();
        for (index, (field, member)) in fields.iter().zip(fields.members()).enumerate() {
            let Settings { precision, assignments, .. } = Settings::parse(&field.attrs)?;
            let precision = precision.unwrap_or_else(|| quote!(precision));
            let field_type = &field.ty;
            let replicate = quote_spanned!(field_type.span()=> <#field_type as ml::Replicate>);
            let name = match &field.ident {
                Some(ident) => ident.unraw().to_string(),
                None if fields.len() == 1 => "value".to_owned(),
                None => index.to_string(),
            };
            let description = quote!({
                let mut field = ml::Field::new(#name, #replicate::shape(#precision));
                #(#assignments)*
                field
            });
            let start = offset.clone();
            offset.extend(quote!(+ #replicate::WORDS));
            let binding = format_ident!("field_{index}");
            parts.push(Part { member, binding, replicate, precision, offset: start, description });
        }
        Ok(Self(parts))
    }

    fn each(&self, code: impl Fn(&Part) -> TokenStream) -> TokenStream {
        self.0.iter().map(code).collect()
    }

    fn pattern(&self) -> TokenStream {
        let bindings = self.each(|Part { member, binding, .. }| quote!(#member: #binding,));
        quote!({ #bindings })
    }

    fn descriptions(&self) -> TokenStream {
        let descriptions = self.each(|Part { description, .. }| quote!(#description,));
        quote!(::std::vec![#descriptions])
    }

    fn store(&self) -> TokenStream {
        self.each(|Part { replicate, binding, precision, offset, .. }| {
            quote!(#replicate::store(#binding, #precision, &mut words[#offset..]);)
        })
    }

    fn read(&self) -> TokenStream {
        let values = self.each(|Part { member, replicate, precision, offset, .. }| {
            quote!(#member: #replicate::read(#precision, &words[#offset..]),)
        });
        quote!({ #values })
    }

    fn quantise(&self) -> TokenStream {
        self.each(
            |Part { replicate, binding, precision, .. }| quote!(#replicate::quantise(#binding, #precision);),
        )
    }
}

fn for_struct(name: &Ident, fields: &Fields) -> Result<TokenStream> {
    let mut words = quote!(0);
    let parts = Parts::new(fields, &mut words)?;
    let (pattern, store, read, quantise) = (parts.pattern(), parts.store(), parts.read(), parts.quantise());
    let load = parts.each(|Part { replicate, binding, precision, offset, .. }| {
        quote!(#replicate::load(#binding, #precision, &words[#offset..]);)
    });
    let tables = parts.each(|Part { replicate, binding, .. }| quote!(#replicate::tables(#binding, visit);));
    let tables_mut =
        parts.each(|Part { replicate, binding, .. }| quote!(#replicate::tables_mut(#binding, visit);));
    let blobs = parts.each(|Part { replicate, binding, .. }| quote!(#replicate::blobs(#binding, visit);));
    let blobs_mut =
        parts.each(|Part { replicate, binding, .. }| quote!(#replicate::blobs_mut(#binding, visit);));

    let shape = match parts.0.as_slice() {
        [Part { replicate, .. }] if is_bare_newtype(fields) => {
            quote!(#replicate::shape(precision))
        }
        _ => {
            let (name, fields) = (name.unraw().to_string(), parts.descriptions());
            quote!(ml::Shape::Struct { name: #name.into(), fields: #fields })
        }
    };
    Ok(quote! {
        const WORDS: usize = #words;

        fn shape(precision: ml::Precision) -> ml::Shape { #shape }

        #[inline]
        fn store(&self, precision: ml::Precision, words: &mut [ml::Word]) {
            let words = &mut words[..Self::WORDS];
            let Self #pattern = self;
            #store
        }

        #[inline]
        fn read(precision: ml::Precision, words: &[ml::Word]) -> Self {
            let words = &words[..Self::WORDS];
            Self #read
        }

        #[inline]
        fn load(&mut self, precision: ml::Precision, words: &[ml::Word]) {
            let Self #pattern = self;
            #load
        }

        #[inline]
        fn quantise(&mut self, precision: ml::Precision) {
            let Self #pattern = self;
            #quantise
        }

        #[inline]
        fn tables(&self, visit: &mut dyn FnMut(&dyn ml::Table)) {
            let Self #pattern = self;
            #tables
        }

        #[inline]
        fn tables_mut(&mut self, visit: &mut dyn FnMut(&mut dyn ml::Table)) {
            let Self #pattern = self;
            #tables_mut
        }

        #[inline]
        fn blobs(&self, visit: &mut dyn FnMut(&dyn ml::Blob)) {
            let Self #pattern = self;
            #blobs
        }

        #[inline]
        fn blobs_mut(&mut self, visit: &mut dyn FnMut(&mut dyn ml::Blob)) {
            let Self #pattern = self;
            #blobs_mut
        }
    })
}

fn for_enum(name: &Ident, data: &DataEnum) -> Result<TokenStream> {
    let mut words = quote!(1);
    let (mut shapes, mut stores, mut reads, mut quantises) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (tag, variant) in (0_i32..).zip(&data.variants) {
        let aliases = crate::attributes::variant_aliases(&variant.attrs)?;
        let aliases = aliases.iter().map(snake_case);
        let parts = Parts::new(&variant.fields, &mut words)?;
        let (pattern, store, read, quantise) =
            (parts.pattern(), parts.store(), parts.read(), parts.quantise());
        let (ident, name, fields) = (&variant.ident, snake_case(&variant.ident), parts.descriptions());
        shapes.push(quote!(ml::Variant { name: #name.into(), aliases: ::std::vec![#(#aliases.into()),*], fields: #fields }));
        stores.push(quote!(Self::#ident #pattern => { words[0] = #tag; #store }));
        quantises.push(quote!(Self::#ident #pattern => { #quantise }));
        // The first variant also stands for any tag that is out of range, so its arm goes last.
        let tags = if tag == 0 { quote!(_) } else { quote!(#tag) };
        reads.insert(0, quote!(#tags => Self::#ident #read,));
    }
    let name = name.unraw().to_string();
    Ok(quote! {
        const WORDS: usize = #words;

        fn shape(precision: ml::Precision) -> ml::Shape {
            ml::Shape::Enum { name: #name.into(), variants: ::std::vec![#(#shapes),*] }
        }

        #[inline]
        fn store(&self, precision: ml::Precision, words: &mut [ml::Word]) {
            let words = &mut words[..<Self as ml::Replicate>::WORDS];
            words.fill(0);
            match self { #(#stores)* }
        }

        #[inline]
        fn read(precision: ml::Precision, words: &[ml::Word]) -> Self {
            match words[0] { #(#reads)* }
        }

        #[inline]
        fn quantise(&mut self, precision: ml::Precision) {
            match self { #(#quantises)* }
        }
    })
}

fn snake_case(ident: &Ident) -> String {
    let mut name = String::new();
    for letter in ident.unraw().to_string().chars() {
        if letter.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.extend(letter.to_lowercase());
    }
    name
}
