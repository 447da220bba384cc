//! What a replay of Mechs costs: in bytes, in the time of a jump and of decoding, and in memory.

use std::error::Error;
use std::fs::{self, File};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Parser;
use matchlock::content::load_dir;
use matchlock::test::{Network, Simulation};
use matchlock::{Game, Schema, Tick};
use matchlock_replay::{Mark, Playback, Replay, Viewpoint, Writer};
use mechs::{Content, Event, Mechs};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Times the shipped health, so that no team runs out of mechs.
const TOUGHNESS: u16 = 10;

/// The long file holds the match this many times over, so that a jump meets the same fights in both.
const REPEATS: u32 = 6;

/// In each minute of a real fight.
const LEAST_HITS: u32 = 300;

const JUMPS: usize = 1000;

#[derive(Parser)]
struct Options {
    /// The length of the match
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=10))]
    minutes: u32,

    /// Leave `match.replay` and `long.replay` in this folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

fn main() -> Result {
    let (options, scratch) = (Options::parse(), tempfile::tempdir()?);
    let folder = options.keep.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(folder)?;
    let (original, long) = (folder.join("match.replay"), folder.join("long.replay"));
    fs::write(&original, fight(options.minutes)?)?;
    println!("{}\n", describe(&original)?);

    println!(
        "| File | kB a minute | Opening, ms | Median jump, ms | Worst jump, ms | Decoding, times real time \
         | Writer's peak, kB | Reader's peak, kB |\n|---|---|---|---|---|---|---|---|"
    );
    for (file, repeats) in [(scratch.path().join("copy.replay"), 1), (long, REPEATS)] {
        let minutes = f64::from(options.minutes * repeats);
        let (header, writer) = rewrite(&original, &file, repeats)?;
        let rate = (file.metadata()?.len() - header) as f64 / 1000.0 / minutes;
        let (opening, mut jumps) = (opening(&file)?, jumps(&file)?);
        jumps.sort();
        let [opening, median, worst] =
            [opening, jumps[JUMPS / 2], jumps[JUMPS - 1]].map(|time| time.as_secs_f64() * 1000.0);
        let speed = minutes * 60.0 / decoding(&file)?.as_secs_f64();
        let (_, reader) = peak_memory(|| decoding(&file).and_then(|_| self::jumps(&file)))?;
        println!(
            "| {minutes} min | {rate:.0} | {opening:.2} | {median:.2} | {worst:.2} | {speed:.0} | {} | {} |",
            writer / 1000,
            reader / 1000
        );
    }
    Ok(())
}

/// Twelve clients on a poor network, whose match only the time limit ends.
fn fight(minutes: u32) -> Result<Vec<u8>> {
    let network =
        Network::new().round_trip(Duration::from_millis(100)).jitter(Duration::from_millis(10)).loss(0.01);
    let length = Duration::from_secs(60) * minutes;
    let (report, file) = Simulation::<Mechs>::new(endless_content()?.into())
        .seed(1)
        .network(network)
        .time_limit(length)
        .record()?;
    if report.ticks < minutes * 60 * Mechs::TICK_RATE {
        return Err(format!("the match ended after {} ticks, before its time limit", report.ticks).into());
    }
    Ok(file)
}

/// The shipped content, but the bars last, mechs are tougher, and every beacon is in the middle. Bots that are hurt
/// would otherwise each guard a beacon of their own, and stop fighting.
fn endless_content() -> Result<Content> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../games/mechs/content");
    // A fresh copy, whose routes are not yet derived from the map.
    let mut content: Content = rmp_serde::from_slice(&load_dir::<Mechs>(&folder)?.packed)?;
    content.rules.drain_time = 36_000.0;
    for chassis in [&mut content.mechs.light, &mut content.mechs.medium, &mut content.mechs.heavy] {
        chassis.health *= TOUGHNESS;
    }
    let middle =
        content.map.beacons[content.map.beacon_named("C").ok_or("the map has no beacon C")?].position;
    content.map.beacons.iter_mut().for_each(|beacon| beacon.position = middle);
    content.map.lookouts.clear();
    Ok(content)
}

/// Fails unless the fight goes on to the end.
fn describe(file: &Path) -> Result<String> {
    let mut replay = Replay::open(file)?;
    let (first, last) = span(&replay)?;
    let minute = 60 * replay.tick_rate();
    let (mut alive, mut kills, mut hits) = (0, 0, vec![0; ((last - first) / minute) as usize]);
    for tick in first + 1..=last {
        alive += replay.world::<Mechs>(Tick(tick))?.mechs.len();
        for event in replay.events::<Mechs>(Tick(tick))? {
            kills += u32::from(matches!(event, Event::Kill { .. }));
            hits[((tick - first - 1) / minute) as usize] += u32::from(matches!(event, Event::Hit { .. }));
        }
    }
    if hits.iter().any(|&count| count < LEAST_HITS) {
        return Err(format!("the fight dies down: its hits in each minute are {hits:?}").into());
    }
    let (seats, alive) = (replay.players().len(), alive as f64 / f64::from(last - first));
    Ok(format!(
        "{seats} seats, {alive:.1} mechs alive on average, {kills} kills. Hits in each minute: {hits:?}"
    ))
}

/// Writes a match again, with its marks. Returns the header's size and the writer's peak memory, in bytes.
fn rewrite(original: &Path, copy: &Path, repeats: u32) -> Result<(u64, u64)> {
    let mut replay = Replay::open(original)?;
    let ((first, last), mut header) = (span(&replay)?, replay.header().clone());
    let (plan, marks, outcome) = (replay.plan().clone(), replay.marks().to_vec(), replay.outcome().cloned());
    header.terms.deadline = Tick(first + (last - first) * repeats);
    // Decoded beforehand, so that only the writer allocates.
    let samples = (first..=last).map(|tick| replay.sample(Tick(tick)).cloned());
    let mut samples = samples.collect::<std::result::Result<Vec<_>, _>>()?;
    peak_memory(|| {
        let mut writer = Writer::new(File::create(copy)?, &header, plan)?;
        let (header_size, _) = writer.progress();
        for shift in (0..repeats).map(|repeat| repeat * (last - first)) {
            let mut marks = marks.iter().peekable();
            for (tick, sample) in (first..).zip(&mut samples).skip(usize::from(shift > 0)) {
                sample.tick = Tick(tick + shift);
                writer.push(sample)?;
                while let Some(mark) = marks.next_if(|mark| mark.tick.0 <= tick) {
                    writer.mark(Mark::new(mark.tick + shift, mark.kind.clone()))?;
                }
            }
        }
        writer.close(outcome)?;
        Ok(header_size)
    })
}

fn opening(file: &Path) -> Result<Duration> {
    let began = Instant::now();
    black_box(Replay::open(file)?);
    Ok(began.elapsed())
}

/// Each is the viewer's whole frame, with its eight seconds of events, at a random moment between two ticks.
fn jumps(file: &Path) -> Result<Vec<Duration>> {
    let mut playback = Playback::new(Replay::open(file)?, Schema::of::<Mechs>()?.into());
    let ((first, last), mut random) = (span(&playback.replay)?, fastrand::Rng::with_seed(1));
    let jump = |_| {
        let (moment, began) = (f64::from(random.u32(first..last)) + 0.5, Instant::now());
        let reached = black_box(playback.frame(moment, Viewpoint::Onlooker)?).tick;
        if reached == moment { Ok(began.elapsed()) } else { Err(format!("tick {moment} is missing").into()) }
    };
    (0..JUMPS).map(jump).collect()
}

/// Of every tick's states, inputs and events.
fn decoding(file: &Path) -> Result<Duration> {
    let mut replay = Replay::open(file)?;
    let ((first, last), began) = (span(&replay)?, Instant::now());
    for tick in first..=last {
        black_box(replay.sample(Tick(tick))?);
    }
    Ok(began.elapsed())
}

fn span(replay: &Replay) -> Result<(u32, u32)> {
    let ticks = replay.ticks().ok_or("the replay has no ticks")?;
    Ok((ticks.start().0, ticks.end().0))
}

/// The most bytes that `work` held on the heap at once.
fn peak_memory<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, u64)> {
    let mut answer = None;
    let allocations = allocation_counter::measure(|| answer = Some(work()));
    Ok((answer.expect("it has just run")?, allocations.bytes_max))
}
