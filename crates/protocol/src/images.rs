//! A whole world, by itself or against that of the tick before.
//!
//! ```text
//! for each table   for each entity:  1 | id | changed?, if it was there before | record;  then 0
//! if it is packed  for each opaque field:  its length | the length of its LZ4 block | the block
//! ```

use matchlock_core::{Image, MAX_OPAQUE_BYTES, Schema, Tick};
use matchlock_wire::{Audience, Baseline, BitReader, BitWriter, Malformed};

/// A few bits can claim a wide record.
const MAX_WORDS: usize = 1 << 20;

const LENGTH_BITS: u32 = 24;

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

/// For an image that was saved.
pub fn pack(schema: &Schema, tick: Tick, image: &Image) -> Vec<u8> {
    let mut out = BitWriter::default();
    write(&mut out, schema, tick, image, None);
    for bytes in &image.opaque {
        let block = lz4_flex::compress(bytes);
        [bytes, &block].iter().for_each(|it| out.bits(it.len() as u32, LENGTH_BITS));
        out.append(&block, block.len() * 8);
    }
    out.finish().to_vec()
}

pub fn unpack(schema: &Schema, tick: Tick, packed: &[u8]) -> Result<Image, Malformed> {
    let (mut input, mut image) = (BitReader::new(packed), Image::new(schema));
    read(&mut input, schema, tick, &mut image, None)?;
    let mut budget = MAX_OPAQUE_BYTES;
    for _ in &schema.opaque {
        image.opaque.push(read_opaque(&mut input, &mut budget)?);
    }
    input.finish().map(|()| image)
}

fn read_opaque(input: &mut BitReader, budget: &mut usize) -> Result<Vec<u8>, Malformed> {
    let (length, block_length) = (input.bits(LENGTH_BITS)? as usize, input.bits(LENGTH_BITS)?);
    *budget = budget.checked_sub(length).ok_or(Malformed("a world's opaque state is too large"))?;
    let block: Vec<u8> = (0..block_length).map(|_| Ok(input.bits(8)? as u8)).collect::<Result<_, _>>()?;
    let bytes = lz4_flex::decompress(&block, length).ok().filter(|bytes| bytes.len() == length);
    bytes.ok_or(Malformed("a world's opaque state is damaged"))
}

/// Writes or reads one list of ascending ids, each followed by whatever belongs to it.
#[derive(Debug, Default)]
struct IdList {
    previous: Option<u32>,
}

impl IdList {
    fn write(&mut self, out: &mut BitWriter, id: u32) {
        out.flag(true);
        match self.previous.replace(id) {
            None => out.large(id),
            Some(previous) => out.small(id - previous - 1, 0),
        }
    }

    fn end(self, out: &mut BitWriter) {
        out.flag(false);
    }

    fn read(&mut self, input: &mut BitReader) -> Result<Option<u32>, Malformed> {
        if !input.flag()? {
            return Ok(None);
        }
        let id = match self.previous {
            None => Some(input.large()?),
            Some(previous) => previous.checked_add(input.small(0)?).and_then(|id| id.checked_add(1)),
        };
        self.previous = Some(id.ok_or(Malformed("an id is too large"))?);
        Ok(self.previous)
    }
}
