//! A whole world, by itself or against that of the tick before.
//!
//! ```text
//! for each table   for each entity:  1 | id | changed?, if it was there before | record;  then 0
//! ```

use matchlock_core::{Image, Schema, Tick};
use matchlock_wire::{Audience, Baseline, BitReader, BitWriter, Malformed};

use crate::snapshot::IdList;

/// A few bits can claim a wide record.
const MAX_WORDS: usize = 1 << 20;

pub fn write(out: &mut BitWriter, schema: &Schema, tick: Tick, image: &Image, before: Option<&Image>) {
    for (index, (table, rows)) in schema.tables.iter().zip(&image.tables).enumerate() {
        let mut ids = IdList::default();
        for (id, words) in rows.iter() {
            ids.write(out, id);
            let old = before.and_then(|before| before.tables[index].get(id));
            old.inspect(|&old| out.flag(old != words));
            if old != Some(words) {
                table.layout.codec(Audience::Server).write(out, tick.0, words, old.map(Baseline::previous));
            }
        }
        ids.end(out);
    }
}

pub fn read(
    input: &mut BitReader,
    schema: &Schema,
    tick: Tick,
    image: &mut Image,
    before: Option<&Image>,
) -> Result<(), Malformed> {
    image.clear();
    let mut budget = MAX_WORDS;
    for (index, (table, rows)) in schema.tables.iter().zip(&mut image.tables).enumerate() {
        let (mut ids, codec) = (IdList::default(), table.layout.codec(Audience::Server));
        while let Some(id) = ids.read(input)? {
            budget = budget.checked_sub(table.layout.words() + 1).ok_or(Malformed("a world is too large"))?;
            match before.and_then(|before| before.tables[index].get(id)) {
                Some(old) if !input.flag()? => rows.push(id).copy_from_slice(old),
                old => codec.read(input, tick.0, rows.push(id), old.map(Baseline::previous))?,
            }
        }
    }
    Ok(())
}

pub fn pack(schema: &Schema, tick: Tick, image: &Image) -> Vec<u8> {
    let mut out = BitWriter::default();
    write(&mut out, schema, tick, image, None);
    out.finish().to_vec()
}

pub fn unpack(schema: &Schema, tick: Tick, packed: &[u8]) -> Result<Image, Malformed> {
    let (mut input, mut image) = (BitReader::new(packed), Image::new(schema));
    read(&mut input, schema, tick, &mut image, None)?;
    input.finish().map(|()| image)
}
