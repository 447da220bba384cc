//! Who plays with whom. It reads no clock and no database.
//!
//! Tickets stand in a row by rating. The one that has waited longest looks left and right, as far as its wait lets it,
//! and takes the nearest that fill the teams. So a long wait reaches a newcomer, whose own search is still narrow.

use matchlock_api::services::Queue;

use super::{is_free_for_all, teams};

/// A ticket looks at so many others for each seat. It keeps a pass linear.
const NEIGHBOURS_A_SEAT: usize = 4;

/// A player, or a party.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Candidate {
    pub size: u8,
    /// The mean of its players'.
    pub rating: f64,
    /// In seconds.
    pub waited: f64,
}

/// One match.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup {
    /// Each team's candidates, by index. Where everyone plays alone there is one list.
    pub teams: Vec<Vec<usize>>,
}

/// How far from its own rating a ticket looks.
pub fn reach(queue: &Queue, waited: f64) -> f64 {
    queue.spread + queue.widening * waited
}

/// `teams` gives the seats of each. The matches of those who have waited longest come first.
pub fn find_matches(candidates: &[Candidate], teams: &[u8], queue: &Queue) -> Vec<Lineup> {
    let all_in_one = [teams.len() as u8];
    let teams = if is_free_for_all(teams) { &all_in_one } else { teams };
    let seats: usize = teams.iter().copied().map(usize::from).sum();
    let mut row = Row::new(candidates);
    let mut by_wait: Vec<_> = (0..candidates.len()).collect();
    by_wait.sort_by(|&a, &b| candidates[b].waited.total_cmp(&candidates[a].waited));

    let mut lineups = Vec::new();
    for first in by_wait {
        if row.is_taken[first] {
            continue;
        }
        // Any person is better company than a bot.
        let takes_bots = queue.bots && candidates[first].waited >= queue.bots_after;
        let reach = if takes_bots { f64::INFINITY } else { reach(queue, candidates[first].waited) };
        let near = row.nearest(first, reach).take(seats * NEIGHBOURS_A_SEAT).collect();
        if let Some(packed) = teams::pack(candidates, first, near, teams, takes_bots) {
            packed.iter().flatten().for_each(|&index| row.take(index));
            lineups.push(Lineup { teams: teams::balance(candidates, packed, teams) });
        }
    }
    lineups
}

/// The candidates that are still free, each linked to the next lower and higher rating.
struct Row<'a> {
    candidates: &'a [Candidate],
    lower: Vec<Option<usize>>,
    higher: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Row<'a> {
    /// Among equal ratings they stand by wait, so the oldest is beside the next oldest.
    fn new(candidates: &'a [Candidate]) -> Self {
        let mut order: Vec<_> = (0..candidates.len()).collect();
        order.sort_by(|&a, &b| {
            let (a, b) = (&candidates[a], &candidates[b]);
            a.rating.total_cmp(&b.rating).then(b.waited.total_cmp(&a.waited))
        });
        let (mut lower, mut higher) = (vec![None; order.len()], vec![None; order.len()]);
        for &[left, right] in order.array_windows() {
            (higher[left], lower[right]) = (Some(right), Some(left));
        }
        Self { candidates, lower, higher, is_taken: vec![false; order.len()] }
    }

    fn nearest(&self, centre: usize, reach: f64) -> impl Iterator<Item = usize> {
        let distance = move |index: Option<usize>| {
            Some((self.candidates[index?].rating - self.candidates[centre].rating).abs())
                .filter(|&it| it <= reach)
        };
        let (mut left, mut right) = (self.lower[centre], self.higher[centre]);
        std::iter::from_fn(move || match (distance(left), distance(right)) {
            (Some(down), up) if up.is_none_or(|up| down <= up) => {
                left.inspect(|&index| left = self.lower[index])
            }
            (_, Some(_)) => right.inspect(|&index| right = self.higher[index]),
            _ => None,
        })
    }

    fn take(&mut self, index: usize) {
        let (left, right) = (self.lower[index], self.higher[index]);
        left.into_iter().for_each(|left| self.higher[left] = right);
        right.into_iter().for_each(|right| self.lower[right] = left);
        self.is_taken[index] = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn people_only() -> Queue {
        Queue { bots: false, ..Queue::default() }
    }

    fn parties(sizes: &[u8]) -> Vec<Candidate> {
        (0..)
            .zip(sizes)
            .map(|(age, &size)| Candidate { size, rating: 1000.0, waited: 60.0 - f64::from(age) })
            .collect()
    }

    fn solo(rating: f64, waited: f64) -> Candidate {
        Candidate { size: 1, rating, waited }
    }

    #[test]
    fn the_search_widens_with_the_longer_wait() {
        let matches =
            |waited| find_matches(&[solo(1000.0, waited), solo(1500.0, 0.0)], &[1, 1], &people_only()).len();
        assert_eq!([matches(0.0), matches(19.0), matches(20.0)], [0, 0, 1]);
    }

    #[test]
    fn one_who_fits_nowhere_holds_up_nobody() {
        let lineups = find_matches(&parties(&[1, 3, 3, 3, 3]), &[6, 6], &people_only());
        let mut seated = lineups[0].teams.concat();
        seated.sort_unstable();
        assert_eq!(seated, [1, 2, 3, 4]);
    }

    #[test]
    fn teams_are_as_even_as_their_ratings_allow() {
        let players = [1000.0, 1010.0, 1040.0, 1050.0, 1060.0, 1080.0].map(|rating| solo(rating, 0.0));
        let teams = &find_matches(&players, &[3, 3], &people_only())[0].teams;
        let sums = teams.iter().map(|team| team.iter().map(|&index| players[index].rating).sum::<f64>());
        assert_eq!(sums.collect::<Vec<_>>(), [3120.0, 3120.0]);
    }

    #[test]
    fn with_bots_people_face_each_other_and_a_party_stays_whole() {
        let teams = &find_matches(&parties(&[1, 2, 1]), &[6, 6], &Queue::default())[0].teams;
        assert_eq!(teams, &[vec![1], vec![0, 2]]);
    }

    #[test]
    fn any_crowd_gives_whole_teams_and_nobody_twice() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let teams: Vec<_> = (0..random.usize(1..4)).map(|_| random.u8(2..8)).collect();
            let queue = Queue { bots: random.bool(), ..Queue::default() };
            let crowd: Vec<_> = (0..random.usize(..150))
                .map(|_| Candidate {
                    size: random.u8(1..9),
                    ..solo(random.f64() * 2000.0, random.f64() * 12.0)
                })
                .collect();
            let mut seen = vec![false; crowd.len()];
            for lineup in find_matches(&crowd, &teams, &queue) {
                let takes_bots =
                    queue.bots && lineup.teams.concat().iter().any(|&index| crowd[index].waited >= 10.0);
                for (team, &seats) in lineup.teams.iter().zip(&teams) {
                    let people: u8 = team.iter().map(|&index| crowd[index].size).sum();
                    assert!(people == seats || (takes_bots && people < seats));
                    assert!(team.iter().all(|&index| !std::mem::replace(&mut seen[index], true)));
                }
            }
            let is_overdue =
                |it: &Candidate| queue.bots && it.waited >= 10.0 && Some(&it.size) <= teams.iter().max();
            assert!(crowd.iter().zip(seen).all(|(candidate, is_seated)| is_seated || !is_overdue(candidate)));
        }
    }
}
