use fastrand::Rng;
use matchlock_core::Tick;
use matchlock_protocol::snapshot::{BaselineTicks, Basis, Entries, Header};
use matchlock_wire::{Audience, BitReader, BitWriter};

const TABLES: usize = 4;

fn baseline(random: &mut Rng, now: Tick) -> BaselineTicks {
    let newest = now - random.u32(1..128);
    BaselineTicks { newest, earlier: newest - random.u32(..3) }
}

fn entries(random: &mut Rng, header: &Header) -> Vec<(usize, u32, Basis)> {
    let mut entries = Vec::new();
    for table in 0..TABLES {
        let mut next = u32::from(table > 0);
        for _ in 0..random.usize(..6) {
            let id = next + [0, 0, 1, random.u32(..1 << 28)][random.usize(..4)];
            let own = baseline(random, header.tick);
            let whole = Basis::Whole(Audience::EVERY[random.usize(..3)]);
            let bases = [Basis::Delta(header.usual.unwrap_or(own)), Basis::Delta(own), whole, Basis::Gone];
            entries.push((table, id, bases[random.usize(..4)]));
            next = id + 1;
        }
    }
    entries
}

#[test]
fn header_and_entries_read_back_for_any_client_that_has_the_usual_baseline() {
    let mut random = Rng::with_seed(1);
    for _ in 0..5_000 {
        let tick = Tick(random.u32(200..1 << 24));
        let usual = random.bool().then(|| baseline(&mut random, tick));
        let header = Header { tick, report: None, complete: random.bool(), usual };
        let sent = entries(&mut random, &header);
        let (mut out, mut writer) = (BitWriter::default(), Entries::default());
        header.write(&mut out);
        for &(table, id, basis) in &sent {
            writer.end_tables(&mut out, table);
            writer.write(&mut out, &header, id, basis);
        }
        writer.end_tables(&mut out, TABLES);

        let last = Tick(random.u32(usual.map_or(0, |usual| usual.newest.0)..tick.0));
        let (mut input, mut reader, mut read) =
            (BitReader::new(out.finish()), Entries::default(), Vec::new());
        assert_eq!(Header::read(&mut input, last), Ok(header));
        for table in 0..TABLES {
            while let Some((id, basis)) = reader.read(&mut input, &header).unwrap() {
                read.push((table, id, basis));
            }
        }
        assert_eq!((read, input.finish()), (sent, Ok(())));
    }
}
