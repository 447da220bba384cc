//! Prints the medians as a Markdown table.

use super::run::Figures;

pub fn print(matches: usize, floor: &[Figures], matchlock: &[Figures], unrecorded: &[Figures]) {
    let cost = |runs| median(runs, |run| run.microseconds);
    let bytes = |runs| median(runs, |run| run.bytes);
    println!("| Server | Matches | µs a match-tick | Bytes/s a client | Baseline age | Memory a match |");
    println!("|---|---|---|---|---|---|");
    println!("| floor | {matches} | {:.0} | {:.0} | | |", cost(floor), bytes(floor));
    for (name, runs) in [("Matchlock", matchlock), ("with `--record off`", unrecorded)] {
        let (cost, bytes, age) = (cost(runs), bytes(runs), median(runs, |run| run.baseline_age));
        let memory = median(runs, |run| run.memory) / f64::from(1 << 20);
        println!("| {name} | {matches} | {cost:.0} | {bytes:.0} | {age:.1} ticks | {memory:.2} MiB |");
    }
    println!("\nMatchlock costs {:.2} times the floor.", cost(matchlock) / cost(floor));
    println!("Recording adds {:.1}%.", (cost(matchlock) / cost(unrecorded) - 1.0) * 100.0);
}

fn median(runs: &[Figures], figure: fn(&Figures) -> f64) -> f64 {
    let mut values: Vec<_> = runs.iter().map(figure).collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
