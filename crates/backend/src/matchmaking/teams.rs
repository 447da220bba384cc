//! Fits parties into teams, and evens the teams out.

use std::cmp::Reverse;

use super::Candidate;

/// Each team's candidates, by index.
type Teams = Vec<Vec<usize>>;

/// The numbers of seats that some of a set of parties fill exactly. Bit `n` stands for `n + 1`.
#[derive(Clone, Copy)]
struct Sums(u128);

impl Sums {
    fn with(self, size: u8) -> Self {
        Self(self.0 | self.0 << size | 1 << (size - 1))
    }

    fn has(self, sum: u8) -> bool {
        sum == 0 || self.0 >> (sum - 1) & 1 == 1
    }
}

/// Fills each team in turn from `near`, the earliest that will do, around `first`. With bots, seats may stay empty.
pub fn pack(
    all: &[Candidate],
    first: usize,
    mut near: Vec<usize>,
    seats: &[u8],
    takes_bots: bool,
) -> Option<Teams> {
    let home = seats.iter().position(|&seats| seats >= all[first].size)?;
    let mut teams = vec![Vec::new(); seats.len()];
    teams[home].push(first);
    for team in (home..seats.len()).chain(0..home) {
        // What the candidates from each place on can fill.
        let mut sums = vec![Sums(0); near.len() + 1];
        for (place, &index) in near.iter().enumerate().rev() {
            sums[place] = sums[place + 1].with(all[index].size);
        }
        let free = seats[team] - people(all, &teams[team]);
        let mut left =
            (0..=free).rev().find(|&sum| sums[0].has(sum)).filter(|&sum| sum == free || takes_bots)?;
        let mut later = sums[1..].iter();
        teams[team].extend(near.extract_if(.., |&mut index| {
            let rest =
                later.next().and_then(|later| left.checked_sub(all[index].size).filter(|&it| later.has(it)));
            left = rest.unwrap_or(left);
            rest.is_some()
        }));
    }
    Some(teams)
}

/// Spreads the people over the teams, and then swaps parties of one size for as long as that narrows the gap.
pub fn balance(all: &[Candidate], packed: Teams, seats: &[u8]) -> Teams {
    let mut teams = spread(all, &packed, seats).unwrap_or(packed);
    let weight = |index: usize| f64::from(all[index].size) * all[index].rating;
    let everyone = teams.concat();
    let mean = everyone.iter().map(|&index| weight(index)).sum::<f64>() / f64::from(people(all, &everyone));
    for _ in 0..everyone.len() {
        // A bot counts as the mean.
        let strength = |team: usize| {
            let excess = teams[team].iter().map(|&index| weight(index) - mean * f64::from(all[index].size));
            excess.sum::<f64>() / f64::from(seats[team])
        };
        let by_strength = |&a: &usize, &b: &usize| strength(a).total_cmp(&strength(b));
        let (Some(strong), Some(weak)) =
            ((0..teams.len()).max_by(by_strength), (0..teams.len()).min_by(by_strength))
        else {
            break;
        };
        let (gap, leverage) = (
            strength(strong) - strength(weak),
            1.0 / f64::from(seats[strong]) + 1.0 / f64::from(seats[weak]),
        );
        let pairs = (0..teams[strong].len()).flat_map(|a| (0..teams[weak].len()).map(move |b| (a, b)));
        let swaps =
            pairs.filter(|&(a, b)| all[teams[strong][a]].size == all[teams[weak][b]].size).map(|(a, b)| {
                ((gap - leverage * (weight(teams[strong][a]) - weight(teams[weak][b]))).abs(), a, b)
            });
        match swaps.min_by(|x, y| x.0.total_cmp(&y.0)) {
            Some((narrower, a, b)) if narrower < gap - 0.01 => {
                (teams[strong][a], teams[weak][b]) = (teams[weak][b], teams[strong][a]);
            }
            _ => break,
        }
    }
    teams
}

/// The largest party first, each to the team with the most room. It fails where only another order fits.
fn spread(all: &[Candidate], packed: &Teams, seats: &[u8]) -> Option<Teams> {
    let (mut parties, mut teams) = (packed.concat(), vec![Vec::new(); seats.len()]);
    parties.sort_by_key(|&index| Reverse(all[index].size));
    let mut free = seats.to_vec();
    for index in parties {
        let team = (0..seats.len()).min_by_key(|&team| Reverse(free[team]))?;
        free[team] = free[team].checked_sub(all[index].size)?;
        teams[team].push(index);
    }
    Some(teams)
}

fn people(all: &[Candidate], team: &[usize]) -> u8 {
    team.iter().map(|&index| all[index].size).sum()
}
