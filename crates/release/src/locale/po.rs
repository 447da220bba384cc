//! Reads and corrects gettext's `.po` and `.pot`.

use std::fmt::Display;

use matchlock_api::releases::Translation;
use matchlock_content::{Fault, Source};

use super::catalog::{Catalog, Entry};
use super::plural::Rule;
use super::tag;

pub fn read(name: &str, bytes: &[u8]) -> Result<Catalog, Fault> {
    let source = Source::decode(name, bytes).map_err(|mut fault| {
        if let Some(charset) = other_charset(bytes) {
            fault.cause = format!("the file is in {charset}: convert it with `msgconv --to-code=UTF-8`");
        }
        fault
    })?;
    let mut parser = Parser { source: &source, at: 0 };
    let (mut headers, mut entries) = (Vec::new(), Vec::new());
    while let Some(entry) = parser.entry()? {
        if entry.id.is_empty() && entry.context.is_none() { &mut headers } else { &mut entries }.push(entry);
    }
    if let Some(second) = headers.get(1) {
        return Err(source.fault(second.offset, "only the header has an empty `msgid`, and this is a second"));
    }

    let field = |name| field(headers.first()?, name);
    let rule = field("Plural-Forms").map_or_else(|| Ok(Rule::default()), Rule::parse).map_err(|cause| {
        let offset = source.text.find("\"Plural-Forms").unwrap_or(headers[0].offset);
        source.fault(offset, format_args!("`Plural-Forms` is wrong: {cause}"))
    })?;
    let language = field("Language").and_then(tag::parse);
    Ok(Catalog { rule: Some(rule), language, ..Catalog::new(source, entries)? })
}

/// The file with this translation, which is then not fuzzy.
pub fn with(catalog: &Catalog, new: &Entry, translation: &Translation) -> Result<String, Fault> {
    let (source, old) = (&catalog.source, catalog.entries.get(&new.key()));
    let lines = match (translation, &old.unwrap_or(new).plural_id) {
        (Translation::Plain(text), None) => line("msgstr", text),
        (Translation::Forms(forms), Some(_)) if !forms.is_empty() => {
            forms.iter().enumerate().map(|(at, form)| line(&format!("msgstr[{at}]"), form)).collect()
        }
        (_, None) => return Err(catalog.fault("it has no plural, so give one text")),
        (_, Some(_)) => return Err(catalog.fault("it has a plural, so give a list of its forms")),
    };
    let Some(&Entry { offset, .. }) = old else {
        let context = new.context.iter().map(|context| line("msgctxt", context));
        let plural = new.plural_id.iter().map(|id| line("msgid_plural", id));
        let head: String = context.chain([line("msgid", &new.id)]).chain(plural).collect();
        return Ok(format!("{}\n\n{head}{lines}", source.text.trim_end()));
    };
    let [mut head, mut whole] = [(); 2].map(|()| Parser { source, at: offset });
    ["msgctxt", "msgid", "msgid_plural"].into_iter().try_for_each(|keyword| head.field(keyword).map(drop))?;
    whole.entry()?;
    let (text, end) = (&source.text, source.text[..whole.at].trim_end().len());
    Ok([&without_fuzzy(&text[..offset]), &text[offset..head.at], lines.trim_end(), &text[end..]].concat())
}

fn line(keyword: &str, text: &str) -> String {
    let escapes = [('\\', r"\\"), ('"', "\\\""), ('\n', r"\n"), ('\r', r"\r"), ('\t', r"\t")];
    let text =
        escapes.into_iter().fold(text.to_owned(), |text, (letter, escape)| text.replace(letter, escape));
    format!("{keyword} \"{text}\"\n")
}

/// `before` ends with an entry's comments.
fn without_fuzzy(before: &str) -> String {
    let is_own =
        |line: &&str| line.trim().is_empty() || line.trim().starts_with('#') && !line.starts_with("#~");
    let length: usize = before.split_inclusive('\n').rev().take_while(is_own).map(str::len).sum();
    let (earlier, comments) = before.split_at(before.len() - length);
    let mend = |line: &str| {
        let Some(flags) = line.trim().strip_prefix("#,") else { return line.to_owned() };
        let is_kept = |flag: &&str| !flag.is_empty() && !flag.eq_ignore_ascii_case("fuzzy");
        let flags = Vec::from_iter(flags.split([',', ' ', '\t']).filter(is_kept));
        if flags.is_empty() { String::new() } else { format!("#, {}\n", flags.join(", ")) }
    };
    earlier.to_owned() + &String::from_iter(comments.split_inclusive('\n').map(mend))
}

fn field<'a>(header: &'a Entry, name: &str) -> Option<&'a str> {
    let Some(Translation::Plain(text)) = &header.translation else { return None };
    let mut fields = text.lines().filter_map(|line| line.split_once(':'));
    let (_, value) = fields.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?;
    Some(value.trim()).filter(|value| !value.is_empty())
}

fn other_charset(bytes: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(bytes);
    let (_, after) = text.split_once("charset=")?;
    let name =
        after.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter)).next()?;
    let is_other = !["", "utf-8", "utf8", "charset"].contains(&name.to_lowercase().as_str());
    is_other.then(|| format!("{name:.40}"))
}

struct Parser<'a> {
    source: &'a Source,
    at: usize,
}

impl<'a> Parser<'a> {
    fn entry(&mut self) -> Result<Option<Entry>, Fault> {
        let is_fuzzy = self.comments();
        if self.rest().is_empty() {
            return Ok(None);
        }
        let offset = self.at;
        let context = self.field("msgctxt")?;
        let id = self.required("msgid")?;
        let plural_id = self.field("msgid_plural")?;
        let mut forms = vec![self.required(if plural_id.is_some() { "msgstr[0]" } else { "msgstr" })?];
        while plural_id.is_some() && self.rest().starts_with("msgstr") {
            forms.push(self.required(&format!("msgstr[{}]", forms.len()))?);
        }
        // `msgfmt` too goes by the first form alone.
        let translation = (!forms[0].is_empty()).then(|| match plural_id {
            Some(_) => Translation::Forms(forms),
            None => Translation::Plain(forms.remove(0)),
        });
        Ok(Some(Entry { offset, context, id, plural_id, translation, is_fuzzy }))
    }

    /// Passes them over, and tells whether they mark the next entry as fuzzy.
    fn comments(&mut self) -> bool {
        let mut is_fuzzy = false;
        self.skip_space();
        while self.rest().starts_with('#') {
            let line = self.rest().lines().next().unwrap_or_default();
            if let Some(flags) = line.strip_prefix("#,") {
                is_fuzzy |= flags.split([',', ' ', '\t']).any(|flag| flag.eq_ignore_ascii_case("fuzzy"));
            } else if line.starts_with("#~") && !line.starts_with("#~|") {
                // The flags so far were those of this obsolete entry.
                is_fuzzy = false;
            }
            self.at += line.len();
            self.skip_space();
        }
        is_fuzzy
    }

    fn required(&mut self, keyword: &str) -> Result<String, Fault> {
        self.field(keyword)?.ok_or_else(|| self.expected(format_args!("`{keyword}`")))
    }

    /// The strings after a keyword, joined, if that keyword is next.
    fn field(&mut self, keyword: &str) -> Result<Option<String>, Fault> {
        let ends_it = |letter: char| letter == '"' || letter.is_whitespace();
        if !self.rest().strip_prefix(keyword).is_some_and(|after| after.starts_with(ends_it)) {
            return Ok(None);
        }
        let start = self.at;
        self.at += keyword.len();
        self.skip_space();
        if !self.rest().starts_with('"') {
            return Err(self.expected("a text in straight double quotes"));
        }
        let mut bytes = Vec::new();
        while self.rest().starts_with('"') {
            self.string(&mut bytes)?;
            self.skip_space();
        }
        let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        text.map(Some).ok_or_else(|| self.source.fault(start, "its escapes do not spell UTF-8 text"))
    }

    fn string(&mut self, bytes: &mut Vec<u8>) -> Result<(), Fault> {
        let start = self.at;
        self.at += 1;
        loop {
            match self.byte() {
                Some(b'"') => return Ok(()),
                Some(b'\\') => bytes.extend(self.escape()?),
                Some(b'\n') | None => {
                    return Err(self.source.fault(start, "this quote is not closed on its line"));
                }
                Some(byte) => bytes.push(byte),
            }
        }
    }

    fn escape(&mut self) -> Result<Option<u8>, Fault> {
        let start = self.at - 1;
        let byte = match self.byte() {
            Some(b'\n') => return Ok(None),
            Some(b'n') => Some(b'\n'),
            Some(b't') => Some(b'\t'),
            Some(b'r') => Some(b'\r'),
            Some(b'a') => Some(0x07),
            Some(b'b') => Some(0x08),
            Some(b'v') => Some(0x0b),
            Some(b'f') => Some(0x0c),
            Some(byte @ (b'"' | b'\\' | b'\'' | b'?')) => Some(byte),
            Some(b'x') => self.number(16, 2),
            Some(b'0'..=b'7') => {
                self.at -= 1;
                self.number(8, 3)
            }
            _ => None,
        };
        byte.map(Some)
            .ok_or_else(|| self.source.fault(start, r"this is no escape: write a backslash as `\\`"))
    }

    fn number(&mut self, radix: u32, most_digits: usize) -> Option<u8> {
        let rest = self.rest();
        let length = rest.chars().take(most_digits).take_while(|letter| letter.is_digit(radix)).count();
        self.at += length;
        u8::from_str_radix(&rest[..length], radix).ok()
    }

    fn byte(&mut self) -> Option<u8> {
        self.at += 1;
        self.source.text.as_bytes().get(self.at - 1).copied()
    }

    fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    fn skip_space(&mut self) {
        self.at = self.source.text.len() - self.rest().trim_start().len();
    }

    fn expected(&self, what: impl Display) -> Fault {
        let found = self.rest().split_whitespace().next();
        let found = found.map_or("the end of the file".to_owned(), |word| format!("`{word:.20}`"));
        self.source.fault(self.at, format_args!("expected {what}, and found {found}"))
    }
}
