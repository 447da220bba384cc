//! Prints the medians as a Markdown table.

use super::run::Figures;

pub fn print(matches: usize, floor: &[Figures], matchlock: &[Figures]) {
    let cost = |runs| median(runs, |run| run.microseconds);
    let bytes = |runs| median(runs, |run| run.bytes);
    let age = median(matchlock, |run| run.baseline_age);
    let memory = median(matchlock, |run| run.memory) / f64::from(1 << 20);
    println!("| Server | Matches | µs a match-tick | Bytes/s a client | Baseline age | Memory a match |");
    println!("|---|---|---|---|---|---|");
    println!("| floor | {matches} | {:.0} | {:.0} | | |", cost(floor), bytes(floor));
    println!(
        "| Matchlock | {matches} | {:.0} | {:.0} | {age:.1} ticks | {memory:.2} MiB |",
        cost(matchlock),
        bytes(matchlock),
    );
    println!("\nMatchlock costs {:.2} times the floor.", cost(matchlock) / cost(floor));
}

fn median(runs: &[Figures], figure: fn(&Figures) -> f64) -> f64 {
    let mut values: Vec<_> = runs.iter().map(figure).collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
