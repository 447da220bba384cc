//! An input is a row of pieces, such as packets or files. A mark sets them apart, and not a length, so that a mutation
//! which adds or drops bytes changes one piece and leaves those after it whole.
//!
//! ```text
//! tag: u8 | bytes | mark | tag: u8 | bytes | mark | …
//! ```

const MARK: &[u8] = b"\xf5||\xf5";

/// Each piece's tag, which says what it is, and its bytes.
pub fn split(input: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let mut start = 0;
    memchr::memmem::find_iter(input, MARK).chain([input.len()]).filter_map(move |end| {
        let piece = &input[start..end];
        start = end + MARK.len();
        piece.split_first().map(|(&tag, bytes)| (tag, bytes))
    })
}

pub fn join(pieces: impl IntoIterator<Item = (u8, impl AsRef<[u8]>)>) -> Vec<u8> {
    pieces.into_iter().flat_map(|(tag, bytes)| [&[tag], bytes.as_ref(), MARK].concat()).collect()
}

/// The option that any byte stands for.
pub fn pick<T>(options: &[T], byte: u8) -> &T {
    &options[usize::from(byte) % options.len()]
}
