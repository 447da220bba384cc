//! A batch of news on the bus: a header, and then each item, all as MessagePack values back to back.

use serde::{Deserialize, Serialize};

use super::News;

/// Of what a later release may send.
const DEEPEST: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub node: i64,
    /// A node's batches count from 0, whether or not they could be sent.
    pub number: u64,
    pub is_last: bool,
}

pub fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    rmp_serde::encode::write_named(bytes, value).expect("news is plain data");
}

/// It skips the items that it does not know.
pub fn read_batch(mut bytes: &[u8]) -> Option<(Header, Vec<News>)> {
    let mut values = std::iter::from_fn(|| {
        let rest = bytes;
        rmpv::decode::read_value_ref_with_max_depth(&mut bytes, DEEPEST).ok()?;
        Some(&rest[..rest.len() - bytes.len()])
    });
    Some((rmp_serde::from_slice(values.next()?).ok()?, values.filter_map(read_item).collect()))
}

pub fn read_item(bytes: &[u8]) -> Option<News> {
    rmp_serde::from_slice(bytes).ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::chat::Name;

    const HEADER: Header = Header { node: 7, number: 3, is_last: false };

    #[test]
    fn what_a_later_release_has_added_is_skipped() {
        let mut bytes = Vec::new();
        for value in [
            json!({ "node": 7, "number": 3, "is_last": false, "mood": "good" }),
            json!("Weather"),
            json!({ "Wake": 5 }),
            json!({ "Tournament": { "rounds": [[1], [2]] } }),
            json!({ "MessageDeleted": { "channel": "clan.1", "number": 2, "by": "Ada" } }),
            json!("Follow"),
        ] {
            append(&mut bytes, &value);
        }
        let deleted = News::MessageDeleted { channel: Name::clan(1), number: 2 };
        assert_eq!(read_batch(&bytes), Some((HEADER, vec![News::Wake(5), deleted, News::Follow])));
    }

    #[test]
    fn a_batch_that_is_cut_gives_its_beginning_and_a_damaged_one_no_more_than_it_holds() {
        let message = News::Message { channel: Name::clan(1), number: 2, members: Some(vec![u64::MAX]) };
        let news = [message, News::Everyone("a".into()), News::Presence(vec![1, 2]), News::Untold];
        let (mut whole, mut random) = (Vec::new(), fastrand::Rng::with_seed(1));
        append(&mut whole, &HEADER);
        news.iter().for_each(|item| append(&mut whole, item));
        assert_eq!(read_batch(&whole), Some((HEADER, news.to_vec())));
        for _ in 0..5_000 {
            let mut bytes = whole[..random.usize(1..=whole.len())].to_vec();
            assert!(read_batch(&bytes).is_none_or(|(_, read)| news.starts_with(&read)));
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
            assert!(read_batch(&bytes).is_none_or(|(_, read)| read.len() <= news.len()));
        }
    }
}
