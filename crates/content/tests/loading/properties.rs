use fastrand::Rng;

use crate::game::*;

const PIECES: [&str; 20] = [
    "[",
    "]",
    "[[",
    "{",
    "}",
    "\"",
    "'''",
    "=",
    ".",
    ",",
    "\n",
    "\r",
    "#",
    "é",
    "\u{feff}",
    "\\u",
    "-",
    "1e999",
    "1979-05-27",
    "99999999999999999999",
];

pub fn mangle(text: &str, random: &mut Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=bytes.len());
        let end = (start + random.usize(..4)).min(bytes.len());
        let piece = match random.u8(..5) {
            0 => vec![random.u8(..)],
            1 => Vec::new(),
            2 => text.lines().nth(random.usize(..3)).unwrap().into(),
            _ => random.choice(PIECES).unwrap().into(),
        };
        bytes.splice(start..end, piece);
    }
    bytes
}

#[test]
fn any_damage_is_accepted_or_refused_with_a_place_in_the_damaged_file() {
    let mut refused = 0;
    for seed in 0..5000 {
        let units = mangle(UNITS, &mut Rng::with_seed(seed));
        let Err(error) = load(RULES, &units) else { continue };
        let lines = units.split(|&byte| byte == b'\n' || byte == b'\r').count();
        assert_eq!(error.to_string().lines().count(), error.faults().len(), "seed {seed}");
        for fault in error.faults() {
            let placed = fault.position.is_some_and(|(line, _)| (1..=lines).contains(&line));
            assert!(placed && fault.file.ends_with("units.toml"), "seed {seed}: {fault}");
        }
        refused += 1;
    }
    assert!(refused > 2500);
}

#[test]
fn any_values_read_back_as_they_were_written() {
    for seed in 0..1000 {
        let mut random = Rng::with_seed(seed);
        let title: String = (0..random.usize(..12)).map(|_| random.char(..)).collect();
        let gravity =
            Some(f32::from_bits(random.u32(..))).filter(|number| number.abs() < 1e38).unwrap_or(0.0);
        let lives = random.u8(1..=9);
        let escaped: String = title.chars().map(|letter| format!("\\U{:08x}", u32::from(letter))).collect();
        let mut lines = [
            format!("title = \"{escaped}\""),
            format!("lives = {lives:#x}"),
            format!("gravity = {gravity:e}"),
        ];
        random.shuffle(&mut lines);
        let loaded = load(lines.join(random.choice(["\n", "\r\n", " # note\n\n"]).unwrap()), UNITS).unwrap();
        assert_eq!(loaded.content.rules, Rules { title, lives, gravity }, "seed {seed}");
    }
}
