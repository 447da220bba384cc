//! Short matches of Mechs, from their start to their result, under each authority.

use std::thread::sleep;
use std::time::{Duration, Instant};

use matchlock::Authority;

use crate::hosting::contender::Contender;
use crate::hosting::figures::with_second_try;
use crate::hosting::load::{FIGHT_BEGINS, Load, Play};
use crate::hosting::run::Run;
use crate::hosting::table::{self, grouped};
use crate::hosting::{Method, Result};

/// From the end of the measured time to the time limit. Matches do not all begin at once.
const MARGIN: Duration = Duration::from_secs(4);

/// How long after that every match must have ended.
const ENDING_TIME: Duration = Duration::from_secs(30);

const LOOK_INTERVAL: Duration = Duration::from_millis(500);

/// The host's thread that runs lockstep's logs.
const JUDGE: &str = "judge";

pub fn measure(matches: usize, method: Method) -> Result {
    let time_limit = FIGHT_BEGINS + method.time + MARGIN;
    table::head(&format!(
        "Authority | Matches | µs a match-tick in the fight | Bytes/s a client | Memory a match \
         | Damage a match-minute | CPU for a whole match of {time_limit:?} | Of that to run its log"
    ));
    for authority in [Authority::Server, Authority::Lockstep, Authority::Quorum] {
        let load = Load { time_limit, ..Load::new(Play::MechsUnder(authority)) };
        println!("| {authority} | {matches} | {} |", with_second_try(|| play(load, matches, method))?);
    }
    Ok(())
}

/// Returns the cells of its figures.
fn play(load: Load, matches: usize, method: Method) -> Result<String> {
    let mechs = Contender::Matchlock(load);
    let mut run = Run::start(mechs, matches, method.cores)?;
    run.await_clients()?;
    let joined = run.read()?;
    sleep(mechs.warm_up());
    let fight = run.watch(method.time)?.checked()?;
    if fight.damage() == 0.0 {
        return Err("the clients dealt no damage".into());
    }
    let is_lockstep = load.play == Play::MechsUnder(Authority::Lockstep);
    if is_lockstep != (fight.metric("checksums_agreed_total")? > 0.0) {
        return Err("the matches ran under another authority".into());
    }

    let deadline = Instant::now() + MARGIN + ENDING_TIME;
    while run.read()?.metrics.value("matches_ended_total")? < matches as f64 {
        if Instant::now() > deadline {
            return Err("the matches did not end at their time limit".into());
        }
        sleep(LOOK_INTERVAL);
    }
    let whole = run.since(joined)?.gain(|it| it.server.cpu.as_secs_f64());
    let judging = run.server.cpu_time_of_threads(JUDGE)?.as_secs_f64();
    let [whole, judging] = [whole, judging].map(|seconds| seconds * 1000.0 / matches as f64);
    Ok(format!(
        "{:.0} | {} | {:.2} MiB | {} | {whole:.0} ms | {judging:.0} ms",
        fight.microseconds(),
        grouped(fight.bytes()),
        fight.memory(),
        grouped(fight.damage()),
    ))
}
