//! Reads and corrects POEditor's two kinds of JSON: a list of terms, and keys with values.

use std::collections::BTreeMap;
use std::fmt;

use matchlock_api::releases::Translation;
use matchlock_content::{Fault, Source};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::json;
use serde_json::value::RawValue;

use super::catalog::{Catalog, Entry, unless_empty};

const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
const MAX_DEPTH: usize = 8;

pub fn read(source: Source) -> Result<Catalog, Fault> {
    let mut reader = Reader { source: &source, entries: Vec::new() };
    let root: &RawValue = serde_json::from_str(&source.text).map_err(|cause| malformed(&source, &cause))?;
    if root.get().starts_with('[') {
        for term in reader.parse::<Vec<&RawValue>>(root, "a list")? {
            reader.term(term)?;
        }
    } else {
        reader.group(root, &[])?;
    }
    let entries = reader.entries;
    Catalog::new(source, entries)
}

/// The file with this translation, which is then not fuzzy.
pub fn with(catalog: &Catalog, new: &Entry, translation: &Translation) -> Result<String, Fault> {
    if matches!(translation, Translation::Forms(_)) {
        return Err(catalog.fault("give its forms by their categories, such as `one` and `other`"));
    }
    let (source, value) = (&catalog.source, json!(translation).to_string());
    let (mut text, is_list) = (source.text.clone(), source.text.trim_start().starts_with('['));
    let Some(old) = catalog.entries.get(&new.key()) else {
        let member = match (is_list, &new.context) {
            (true, None) => format!(r#"{{ "term": {}, "definition": {value} }}"#, json!(new.id)),
            (true, Some(context)) => {
                format!(
                    r#"{{ "term": {}, "context": {}, "definition": {value} }}"#,
                    json!(new.id),
                    json!(context)
                )
            }
            (false, _) => format!("{}: {value}", json!(new.key())),
        };
        let (before, bracket) = text.split_at(text.trim_end().len() - 1);
        let comma = if before.trim().len() > 1 { "," } else { "" };
        return Ok(format!("{}{comma}\n  {member}\n{bracket}", before.trim_end()));
    };
    let mut rest = serde_json::Deserializer::from_str(&source.text[old.offset..]);
    let old = <&RawValue>::deserialize(&mut rest).map_err(|cause| malformed(source, &cause))?;
    let (reader, mut replaced) = (Reader { source, entries: Vec::new() }, vec![(old, &*value)]);
    if is_list {
        let fields = reader.fields(old, "a term")?;
        let wanted = [("definition", &*value), ("fuzzy", "0")].into_iter();
        replaced = wanted.filter_map(|(name, new)| Some((*fields.get(name)?, new))).collect();
    }
    replaced.sort_by_key(|(old, _)| reader.offset(old));
    for (old, new) in replaced.into_iter().rev() {
        text.replace_range(reader.offset(old)..reader.offset(old) + old.get().len(), new);
    }
    Ok(text)
}

fn malformed(source: &Source, cause: &serde_json::Error) -> Fault {
    let before = source.text.split_inclusive('\n').take(cause.line().saturating_sub(1));
    let offset = before.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
    let cause = cause.to_string();
    source.fault(offset, format_args!("this is not JSON: {}", cause.split(" at line ").next().unwrap_or("")))
}

/// Values stay as slices of the source until they are needed, and so tell where they are.
struct Reader<'a> {
    source: &'a Source,
    entries: Vec<Entry>,
}

impl<'a> Reader<'a> {
    fn term(&mut self, term: &'a RawValue) -> Result<(), Fault> {
        let fields = self.fields(term, "an object with a `term` and a `definition`")?;
        let field = |name: &str| fields.get(name).copied();
        let text = |name: &str| field(name).map_or(Ok(None), |value| self.text(value));
        let lacks = |name| self.source.fault(self.offset(term), format_args!("this entry has no `{name}`"));

        let id = text("term")?.ok_or_else(|| lacks("term"))?;
        let translation = self.translation(field("definition").ok_or_else(|| lacks("definition"))?)?;
        let context = text("context")?.map(unquoted);
        let is_fuzzy = field("fuzzy").map_or(Ok(false), |flag| self.flag(flag))?;
        let plural_id = text("term_plural")?;
        self.entries.push(Entry { offset: self.offset(term), context, id, plural_id, translation, is_fuzzy });
        Ok(())
    }

    /// The keys that lead to a group are the context of its terms.
    fn group(&mut self, group: &'a RawValue, path: &[&str]) -> Result<(), Fault> {
        if path.len() > MAX_DEPTH {
            let cause = format!("this is nested more than {MAX_DEPTH} deep");
            return Err(self.source.fault(self.offset(group), cause));
        }
        for (key, value) in self.parse::<Members>(group, "a list of terms, or an object of keys and texts")?.0
        {
            if value.get().starts_with('{') && !is_plural(value) {
                self.group(value, &[path, &[&key]].concat())?;
            } else {
                let context = unless_empty(path.join("."));
                self.entries.push(Entry::new(self.offset(value), context, key, self.translation(value)?));
            }
        }
        Ok(())
    }

    fn translation(&self, value: &'a RawValue) -> Result<Option<Translation>, Fault> {
        if !value.get().starts_with('{') {
            return Ok(self.text(value)?.map(Translation::Plain));
        }
        let mut forms = BTreeMap::new();
        for (category, form) in self.fields(value, "plural forms")? {
            if !CATEGORIES.contains(&category.as_str()) {
                let cause = format!("`{category:.20}` is no plural category: use {}", CATEGORIES.join(", "));
                return Err(self.source.fault(self.offset(form), cause));
            }
            forms.insert(category, self.text(form)?.unwrap_or_default());
        }
        Ok(forms.values().any(|form| !form.is_empty()).then_some(Translation::Categories(forms)))
    }

    /// By their names, in lower case.
    fn fields(&self, object: &'a RawValue, what: &str) -> Result<BTreeMap<String, &'a RawValue>, Fault> {
        let mut fields = BTreeMap::new();
        for (name, value) in self.parse::<Members>(object, what)?.0 {
            if fields.insert(name.to_lowercase(), value).is_some() {
                return Err(self
                    .source
                    .fault(self.offset(value), format_args!("`{name:.20}` is here twice")));
            }
        }
        Ok(fields)
    }

    fn flag(&self, value: &'a RawValue) -> Result<bool, Fault> {
        match value.get().trim_matches('"') {
            "1" | "true" => Ok(true),
            "0" | "false" | "null" | "" => Ok(false),
            _ => Err(self.source.fault(self.offset(value), "expected 0 or 1")),
        }
    }

    fn text(&self, value: &'a RawValue) -> Result<Option<String>, Fault> {
        match self.parse::<Option<String>>(value, "a text in quotes")? {
            Some(text) if text.contains('\0') => {
                Err(self.source.fault(self.offset(value), "a text cannot hold U+0000"))
            }
            text => Ok(text.and_then(unless_empty)),
        }
    }

    fn parse<T: Deserialize<'a>>(&self, value: &'a RawValue, what: &str) -> Result<T, Fault> {
        serde_json::from_str(value.get())
            .map_err(|_| self.source.fault(self.offset(value), format_args!("expected {what}")))
    }

    fn offset(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr() - self.source.text.as_ptr().addr()
    }
}

fn is_plural(object: &RawValue) -> bool {
    serde_json::from_str::<BTreeMap<String, Option<String>>>(object.get()).is_ok_and(|forms| {
        let names: Vec<_> = forms.keys().map(|name| name.to_lowercase()).collect();
        names.iter().any(|name| name == "other")
            && names.iter().all(|name| CATEGORIES.contains(&name.as_str()))
    })
}

/// A context that came from nested keys is spelled `"shop"."cart"`.
fn unquoted(context: String) -> String {
    let inner = context.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map(|inner| inner.replace("\".\"", ".")).unwrap_or(context)
}

/// An object's, with any that a map would lose for having the same key.
#[derive(Default)]
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
