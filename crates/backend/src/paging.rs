//! Lists that come a page at a time. A cursor names the last entry that was given, so none is skipped or repeated
//! when others are added in between.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::problem::{Problem, Result};

const PAGE: u32 = 20;
const LARGEST_PAGE: u32 = 100;

pub struct Page<Key> {
    limit: u32,
    /// That of the last entry of the page before.
    pub after: Option<Key>,
}

impl<Key: Serialize + DeserializeOwned> Page<Key> {
    pub fn new(limit: Option<u32>, cursor: &Option<String>) -> Result<Self> {
        let limit = limit.unwrap_or(PAGE);
        if !(1..=LARGEST_PAGE).contains(&limit) {
            return Err(Problem::malformed(format!("give a `limit` from 1 to {LARGEST_PAGE}")));
        }
        let read = |cursor: &String| {
            let key =
                BASE64_URL_SAFE_NO_PAD.decode(cursor).ok().and_then(|it| serde_json::from_slice(&it).ok());
            key.ok_or_else(|| Problem::malformed("the `cursor` is not a `next_cursor` of this list"))
        };
        Ok(Self { limit, after: cursor.as_ref().map(read).transpose()? })
    }

    /// How many rows to ask for. One more than a page tells whether there is another.
    pub fn rows(&self) -> u32 {
        self.limit + 1
    }

    /// Cuts the rows to a page, and returns the cursor of the next.
    pub fn cut<Row>(&self, rows: &mut Vec<Row>, key: impl Fn(&Row) -> Key) -> Option<String> {
        let has_more = rows.len() > self.limit as usize;
        rows.truncate(self.limit as usize);
        cursor(&key(rows.last().filter(|_| has_more)?))
    }
}

/// That of the page which follows this key.
pub fn cursor(key: &impl Serialize) -> Option<String> {
    Some(BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(key).ok()?))
}

impl Page<i64> {
    /// For a list that falls: what every key on this page is below.
    pub fn below(&self) -> i64 {
        self.after.unwrap_or(i64::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_leads_to_the_next_page_and_a_damaged_one_is_read_or_refused() {
        let mut rows = vec![9, 7, 5];
        let cursor = Page::<i64>::new(Some(2), &None).unwrap().cut(&mut rows, |&row| row);
        assert_eq!((rows, Page::new(None, &cursor).unwrap().below()), (vec![9, 7], 7));
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let text = (0..random.usize(..12)).map(|_| random.char(' '..='\u{80}')).collect();
            if let Err(problem) = Page::<i64>::new(None, &Some(text)) {
                assert!(problem.detail.contains("cursor"));
            }
        }
    }
}
