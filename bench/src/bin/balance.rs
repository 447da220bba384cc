//! What a large balance costs to deliver and to decode, beside its size as XML.

use std::collections::BTreeMap;
use std::fs;
use std::hint::black_box;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use matchlock::content::load_dir;
use matchlock::{Game, Mode, Moment, Outcome, Setup, Step};
use serde::{Deserialize, Serialize};
use serde_json::Value;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// 2.2 MiB, which is the larger reading of 2.2 MB.
const XML_BYTES: usize = 2_306_868;
const LEVELS: u32 = 25;
const RUNS: usize = 201;

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Balance {
    robots: BTreeMap<String, Unit>,
    weapons: BTreeMap<String, Unit>,
    robot_levels: BTreeMap<String, Vec<RobotLevel>>,
    weapon_levels: BTreeMap<String, Vec<WeaponLevel>>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Unit {
    name: String,
    prefab: String,
    class: Class,
    tier: u8,
    unlock_level: u8,
    for_sale: bool,
    price: Price,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Class {
    Light,
    Medium,
    Heavy,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Price {
    silver: u32,
    gold: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct RobotLevel {
    level: u32,
    health: u32,
    shield: u32,
    speed: f32,
    turn_rate: f32,
    cooldown: f32,
    repair_cost: u32,
    upgrade_time: u32,
    price: Price,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct WeaponLevel {
    level: u32,
    damage: u32,
    range: u32,
    ammo: u32,
    interval: f32,
    reload_time: f32,
    spread: f32,
    upgrade_time: u32,
    price: Price,
}

struct Robots;

impl Game for Robots {
    const NAME: &'static str = "robots";

    type Content = Balance;
    type World = ();
    type Input = ();
    type Event = ();

    fn modes(_: &Balance) -> Vec<Mode> {
        vec![Mode::new("solo", [1])]
    }

    fn start(_: &Setup<Self>) {}

    fn step(_: &mut (), _: &mut Step<Self>) {}

    fn outcome(_: &(), _: &Moment<Self>) -> Option<Outcome> {
        None
    }
}

/// A number that changes with each level, at a rate of its own and never evenly, as if each were tuned by hand.
struct Curve {
    value: f64,
    growth: f64,
    random: Rng,
}

impl Curve {
    fn new(random: &mut Rng, typical: f64, growth: f64) -> Self {
        Self { value: typical * (0.4 + 1.2 * random.f64()), growth, random: random.fork() }
    }

    fn advance(&mut self) -> f64 {
        self.value *= 1.0 + self.growth * (0.5 + self.random.f64());
        self.value
    }

    fn whole(&mut self) -> u32 {
        self.advance() as u32
    }

    fn hundredths(&mut self) -> f32 {
        ((self.advance() * 100.0).round() / 100.0) as f32
    }
}

impl Balance {
    fn add_robot(&mut self, random: &mut Rng) {
        let mut curve = |typical, growth| Curve::new(random, typical, growth);
        let (mut health, mut shield) = (curve(90_000.0, 0.06), curve(30_000.0, 0.05));
        let (mut speed, mut turn_rate, mut cooldown) =
            (curve(42.0, 0.01), curve(90.0, 0.01), curve(18.0, -0.01));
        let (mut repair, mut time) = (curve(4000.0, 0.1), curve(600.0, 0.3));
        let (mut silver, mut gold) = (curve(40_000.0, 0.3), curve(20.0, 0.2));
        let levels = (1..=LEVELS).map(|level| RobotLevel {
            level,
            health: health.whole(),
            shield: shield.whole(),
            speed: speed.hundredths(),
            turn_rate: turn_rate.hundredths(),
            cooldown: cooldown.hundredths(),
            repair_cost: repair.whole(),
            upgrade_time: time.whole(),
            price: Price { silver: silver.whole(), gold: gold.whole() },
        });
        let (id, robot) = unit(random, self.robots.len());
        self.robot_levels.insert(id.clone(), levels.collect());
        self.robots.insert(id, robot);
    }

    fn add_weapon(&mut self, random: &mut Rng) {
        let mut curve = |typical, growth| Curve::new(random, typical, growth);
        let (mut damage, mut range, mut ammo) = (curve(1500.0, 0.09), curve(550.0, 0.005), curve(40.0, 0.02));
        let (mut interval, mut reload, mut spread) =
            (curve(0.9, -0.01), curve(9.0, -0.01), curve(3.0, -0.02));
        let (mut time, mut silver, mut gold) = (curve(400.0, 0.3), curve(20_000.0, 0.3), curve(10.0, 0.2));
        let levels = (1..=LEVELS).map(|level| WeaponLevel {
            level,
            damage: damage.whole(),
            range: range.whole(),
            ammo: ammo.whole(),
            interval: interval.hundredths(),
            reload_time: reload.hundredths(),
            spread: spread.hundredths(),
            upgrade_time: time.whole(),
            price: Price { silver: silver.whole(), gold: gold.whole() },
        });
        let (id, weapon) = unit(random, self.weapons.len());
        self.weapon_levels.insert(id.clone(), levels.collect());
        self.weapons.insert(id, weapon);
    }
}

fn unit(random: &mut Rng, index: usize) -> (String, Unit) {
    let name: String = (0..random.usize(4..10)).map(|_| random.lowercase()).collect();
    let id = format!("{name}_{index}");
    let unit = Unit {
        name: name.to_uppercase(),
        prefab: format!("prefabs/{id}_{:08x}", random.u32(..)),
        class: [Class::Light, Class::Medium, Class::Heavy][random.usize(..3)],
        tier: random.u8(1..=4),
        unlock_level: random.u8(1..=30),
        for_sale: random.bool(),
        price: Price { silver: random.u32(75..9000) * 1000, gold: random.u32(..1500) * 5 },
    };
    (id, unit)
}

/// By way of text, so that an `f32` keeps its short form.
fn tree(value: &impl Serialize) -> Result<Value> {
    Ok(serde_json::from_slice(&serde_json::to_vec(value)?)?)
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Xml {
    /// `<health>100</health>`
    Elements,
    /// `health="100"`, which fits more of a balance in the same size.
    Attributes,
}

impl Xml {
    /// With no space between tags.
    fn element(self, name: &str, value: &Value) -> String {
        let (mut attributes, mut inner) = (String::new(), String::new());
        match value {
            Value::Array(items) => inner.extend(items.iter().map(|item| self.element("item", item))),
            Value::Object(fields) => {
                for (key, field) in fields {
                    if self == Self::Attributes && !field.is_object() && !field.is_array() {
                        attributes += &format!(" {key}=\"{}\"", plain(field));
                    } else {
                        inner += &self.element(key, field);
                    }
                }
            }
            value => inner = plain(value),
        }
        if inner.is_empty() {
            format!("<{name}{attributes}/>")
        } else {
            format!("<{name}{attributes}>{inner}</{name}>")
        }
    }

    /// The smallest balance that is large enough, with its XML.
    fn fill(self) -> Result<(Balance, String)> {
        let (mut balance, mut random) = (Balance::default(), Rng::with_seed(1));
        loop {
            for _ in 0..4 {
                balance.add_robot(&mut random);
                balance.add_weapon(&mut random);
            }
            let xml = self.element("balance", &tree(&balance)?);
            if xml.len() >= XML_BYTES {
                return Ok((balance, xml));
            }
        }
    }
}

/// Each cell of a row, with its dotted header.
fn cells(header: &str, value: &Value) -> Vec<(String, String)> {
    let dot = if header.is_empty() { "" } else { "." };
    let inner = |key: &str, value| cells(&format!("{header}{dot}{key}"), value);
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(key, field)| inner(key, field)).collect(),
        Value::Array(items) => {
            items.iter().zip(0..).flat_map(|(item, at)| inner(&at.to_string(), item)).collect()
        }
        value => vec![(header.to_owned(), plain(value))],
    }
}

/// A sheet for each field, with a row for each unit.
fn write_content(folder: &Path, balance: &Balance) -> Result {
    let tables: BTreeMap<String, BTreeMap<String, Value>> = serde_json::from_value(tree(balance)?)?;
    for (field, rows) in tables {
        let mut lines = Vec::new();
        for (id, row) in rows {
            let (header, cells): (Vec<_>, Vec<_>) = cells("", &row).into_iter().unzip();
            if lines.is_empty() {
                lines.push(format!("id,{}", header.join(",")));
            }
            lines.push(format!("{id},{}", cells.join(",")));
        }
        fs::write(folder.join(format!("{field}.csv")), lines.join("\n"))?;
    }
    Ok(())
}

fn inflate(delivered: &[u8]) -> Result<Vec<u8>> {
    // Gzip ends with the size of what it holds.
    let size = delivered.last_chunk().map_or(0, |&size| u32::from_le_bytes(size));
    let mut packed = Vec::with_capacity(size as usize);
    GzDecoder::new(delivered).read_to_end(&mut packed)?;
    Ok(packed)
}

fn decode(delivered: &[u8]) -> Result<Balance> {
    Ok(rmp_serde::from_slice(&inflate(delivered)?)?)
}

fn median<T>(work: impl Fn() -> Result<T>) -> Result<Duration> {
    let time = |_| {
        let began = Instant::now();
        black_box(work()).map(|_result| began.elapsed())
    };
    let mut times = (0..RUNS).map(time).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(times[RUNS / 2])
}

fn measure(style: Xml) -> Result {
    let ((balance, xml), folder) = (style.fill()?, tempfile::tempdir()?);
    let xml_file = folder.path().join("balance.xml");
    fs::write(&xml_file, xml)?;
    write_content(folder.path(), &balance)?;

    let began = Instant::now();
    let packed = load_dir::<Robots>(folder.path())?.packed;
    let loading = began.elapsed();
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&packed)?;
    let delivered = encoder.finish()?;
    if decode(&delivered)? != balance {
        return Err("what was delivered is not the balance that was written".into());
    }

    let sizes = [fs::metadata(xml_file)?.len() as usize, packed.len(), delivered.len()];
    let [xml, packed, gzipped] = sizes.map(|bytes| format!("{:.3}", bytes as f64 / 1e6));
    let times = [median(|| decode(&delivered))?, median(|| inflate(&delivered))?, loading];
    let [decoding, inflating, loading] = times.map(|time| format!("{:.2}", time.as_secs_f64() * 1e3));
    let units = balance.robots.len() + balance.weapons.len();
    println!("| {style:?} | {units} | {xml} | {packed} | {gzipped} | {decoding} | {inflating} | {loading} |");
    Ok(())
}

fn main() -> Result {
    println!(
        "| XML of | Units of {LEVELS} levels | XML, MB | MessagePack, MB | Delivered, MB | Decode, ms \
         | Of that to inflate, ms | Load from CSV, ms |\n|---|---|---|---|---|---|---|---|"
    );
    [Xml::Elements, Xml::Attributes].into_iter().try_for_each(measure)
}
