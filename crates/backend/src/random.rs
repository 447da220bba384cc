//! Secrets, and codes that people type.

use crate::problem::{Problem, Result};

/// Crockford's, which has no two letters that look alike.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

pub fn bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(Problem::internal)?;
    Ok(bytes)
}

pub fn number() -> Result<u64> {
    bytes().map(u64::from_le_bytes)
}

/// Five bits a letter.
pub fn code<const N: usize>() -> Result<String> {
    Ok(bytes::<N>()?.iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect())
}

/// In groups of four, for reading aloud.
pub fn spell(code: &str) -> String {
    code.as_bytes().chunks(4).map(String::from_utf8_lossy).collect::<Vec<_>>().join("-")
}

/// A code as it was made, from the way that somebody typed or pasted it.
pub fn read_code(typed: &str) -> String {
    let letter = |typed: char| match typed.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    typed.chars().filter(char::is_ascii_alphanumeric).map(letter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_back_however_it_is_typed() {
        for _ in 0..1_000 {
            let made = code::<12>().unwrap();
            let typed =
                format!(" {}\u{a0}\n", spell(&made).to_lowercase().replace('0', "O").replace('1', "l"));
            assert_eq!(read_code(&typed), made);
        }
    }
}
