//! Counts the votes on each shot.
//!
//! The voters are the people who could judge it when it was fired, less those who have gone without voting. A claim
//! stands once most of them have named it within one second, and one of them is not of the shooter's team. It falls once
//! most have voted without it. Silence is neither.

use matchlock_core::math::Vec3;
use matchlock_core::{Claim, Ruling, Seat, Seats, Tick};
use matchlock_protocol::quorum::{Shot, Vote};

use super::evidence::Evidence;

/// How long votes are taken after a shot can last have flown.
const GRACE_SECONDS: u32 = 3;

/// With fewer voters, one liar is not a minority.
const ENOUGH_VOTERS: usize = 3;

struct Ballot {
    shot: Shot,
    cap: u16,
    electorate: Seats,
    /// With the tick on which each came.
    cast: Vec<(Seat, Tick)>,
    claims: Vec<Count>,
    /// Emptied once one has been ruled.
    landings: Vec<(Vec3, Seats)>,
    has_landed: bool,
    blamed: Seats,
    has_news: bool,
}

struct Count {
    claim: Claim,
    named_by: Seats,
    stands: Option<bool>,
}

pub struct Tally {
    /// Those of the shots that are about to be opened.
    pub caps: Vec<u16>,
    pub unwitnessed: u32,
    /// By seat.
    teams: Vec<Seats>,
    tick_rate: u32,
    present: Seats,
    /// In the order of their numbers.
    ballots: Vec<Ballot>,
}

impl Tally {
    pub fn new(teams: Vec<Seats>, tick_rate: u32) -> Self {
        Self { caps: Vec::new(), unwitnessed: 0, teams, tick_rate, present: Seats::NONE, ballots: Vec::new() }
    }

    pub fn open(&mut self, shots: &[Shot], electorate: Seats) {
        self.ballots.extend(shots.iter().zip(self.caps.drain(..)).map(|(shot, cap)| {
            let (cast, claims, landings, has_landed, blamed, has_news) = Default::default();
            Ballot {
                shot: shot.clone(),
                cap,
                electorate,
                cast,
                claims,
                landings,
                has_landed,
                blamed,
                has_news,
            }
        }));
    }

    /// A seat's first vote on a shot counts, and in it the first claim on each target.
    pub fn count(&mut self, seat: Seat, vote: &Vote, now: Tick) {
        let Ok(index) = self.ballots.binary_search_by_key(&vote.shot, |ballot| ballot.shot.number) else {
            return;
        };
        let (ballot, only) = (&mut self.ballots[index], Seats::only(seat));
        if !ballot.electorate.contains(seat) || ballot.cast.iter().any(|&(voter, _)| voter == seat) {
            return;
        }
        ballot.cast.push((seat, now));
        ballot.has_news = true;
        for (place, &claim) in vote.claims.iter().enumerate() {
            if vote.claims[..place].iter().any(|earlier| earlier.target == claim.target) {
                continue;
            }
            match ballot.claims.iter_mut().find(|count| count.claim == claim) {
                Some(count) => count.named_by |= only,
                None => ballot.claims.push(Count { claim, named_by: only, stands: None }),
            }
        }
        if let Some(at) = vote.landed.filter(|_| !ballot.has_landed) {
            match ballot.landings.iter_mut().find(|landing| landing.0 == at) {
                Some((_, seats)) => *seats |= only,
                None => ballot.landings.push((at, only)),
            }
        }
    }

    pub fn decide(
        &mut self,
        now: Tick,
        present: Seats,
        rulings: &mut Vec<(Shot, Ruling)>,
        evidence: &mut Evidence,
    ) {
        let has_changed = std::mem::replace(&mut self.present, present) != present;
        for ballot in self.ballots.iter_mut().filter(|ballot| has_changed || ballot.has_news) {
            ballot.has_news = false;
            let team = self.teams.get(ballot.shot.shooter.index()).copied().unwrap_or_default();
            let voted: Seats = ballot.cast.iter().map(|&(seat, _)| seat).collect();
            let voters = (ballot.electorate & present) | voted;
            let before = rulings.len();
            ballot.rule((voters, voted), team, now - self.tick_rate, rulings);
            ballot.blame(voted, now, evidence);
            let hits = rulings[before..].iter().filter(|(_, ruling)| matches!(ruling, Ruling::Hit(_)));
            self.unwitnessed += if voters.len() < ENOUGH_VOTERS { hits.count() as u32 } else { 0 };
        }
        let grace = GRACE_SECONDS * self.tick_rate;
        self.ballots.retain(|ballot| now.since(ballot.shot.fired) < ballot.shot.ticks.saturating_add(grace));
    }
}

impl Ballot {
    fn rule(
        &mut self,
        (voters, voted): (Seats, Seats),
        team: Seats,
        since: Tick,
        rulings: &mut Vec<(Shot, Ruling)>,
    ) {
        let is_majority = |seats: Seats| seats.len() * 2 > voters.len();
        if let Some(&(at, _)) = self.landings.iter().find(|&&(_, seats)| is_majority(seats)) {
            rulings.push((self.shot.clone(), Ruling::Landed(at)));
            self.has_landed = true;
            self.landings.clear();
        }
        // The second runs back from now, so a minority cannot close it by voting early.
        let recent: Seats =
            self.cast.iter().filter(|&&(_, tick)| tick >= since).map(|&(seat, _)| seat).collect();
        let outsiders = voters.without(team);
        for index in 0..self.claims.len() {
            let Count { claim, named_by, stands: None } = self.claims[index] else { continue };
            let ayes = named_by & recent;
            let is_confirmed = outsiders.is_empty() || !(ayes & outsiders).is_empty();
            // The voters can shrink, so two amounts could each have a majority in turn.
            let is_struck =
                self.claims.iter().any(|it| it.claim.target == claim.target && it.stands == Some(true));
            if is_majority(ayes) && is_confirmed && !is_struck {
                self.claims[index].stands = Some(true);
                rulings.push((
                    self.shot.clone(),
                    Ruling::Hit(Claim { amount: claim.amount.min(self.cap), ..claim }),
                ));
            } else if is_majority(voted.without(named_by)) {
                self.claims[index].stands = Some(false);
            }
        }
    }

    /// A seat dissents at most once on a shot.
    fn blame(&mut self, voted: Seats, now: Tick, evidence: &mut Evidence) {
        for &Count { claim: Claim { target, amount }, named_by, stands } in &self.claims {
            let Some(stands) = stands else { continue };
            let (dissenters, verb) =
                if stands { (voted.without(named_by), "denied") } else { (named_by, "named") };
            for seat in dissenters.without(self.blamed).iter() {
                let Shot { shooter, fired, .. } = self.shot;
                evidence.note_dissent(seat, now, || {
                    let shot = format!("seat {shooter}'s shot of tick {fired}");
                    format!("against the majority it {verb} a hit of {amount} on #{target}, by {shot}")
                });
            }
            self.blamed |= dissenters;
        }
    }
}

#[cfg(test)]
mod tests {
    use matchlock_protocol::inputs::ViewLag;

    use super::*;

    const HIT: Claim = Claim { target: 2, amount: 30 };

    /// Twelve seats in two teams, and one shot of seat 0 on tick 100.
    struct Court(Tally, Evidence, Seats);

    impl Court {
        fn new() -> Self {
            let team = |seat: u8| (seat % 2..12).step_by(2).map(Seat).collect();
            let (mut tally, all) = (Tally::new((0..12).map(team).collect(), 30), team(0) | team(1));
            tally.caps.push(40);
            let (shooter, fired, lag) = (Seat(0), Tick(100), ViewLag::default());
            tally.open(&[Shot { number: 1, shooter, fired, lag, ticks: 60, words: Vec::new() }], all);
            Self(tally, Evidence::new(12, 1), all)
        }

        fn vote(&mut self, seats: impl IntoIterator<Item = u8>, claims: &[Claim], tick: u32) -> Vec<Ruling> {
            let (vote, mut rulings) = (Vote { shot: 1, claims: claims.to_vec(), landed: None }, Vec::new());
            seats.into_iter().for_each(|seat| self.0.count(Seat(seat), &vote, Tick(tick)));
            self.0.decide(Tick(tick), self.2, &mut rulings, &mut self.1);
            rulings.into_iter().map(|(_, ruling)| ruling).collect()
        }
    }

    #[test]
    fn the_seventh_vote_applies_a_hit_once_and_a_repeated_one_is_not_counted() {
        let mut court = Court::new();
        assert_eq!(court.vote([0, 1, 2, 3, 4, 5, 5, 5], &[HIT, HIT], 105), []);
        assert_eq!(court.vote([6], &[HIT], 106), [Ruling::Hit(HIT)]);
        assert_eq!(court.vote(7..11, &[HIT], 107), []);
        assert_eq!(court.1.flags, [], "silence abstains");
        court.vote([11], &[], 140);
        assert_eq!(court.1.flags[0].seat, Seat(11));
    }

    #[test]
    fn votes_must_name_the_same_amount_within_a_second() {
        let mut court = Court::new();
        court.vote(0..6, &[HIT], 105);
        assert_eq!(court.vote([6], &[Claim { amount: 31, ..HIT }], 106), []);
        assert_eq!(court.vote([7], &[HIT], 136), []);
    }

    #[test]
    fn early_votes_do_not_close_the_second_and_the_weapon_caps_the_amount() {
        let mut court = Court::new();
        court.vote(0..5, &[], 101);
        assert_eq!(
            court.vote(5..12, &[Claim { amount: 999, ..HIT }], 160),
            [Ruling::Hit(Claim { amount: 40, ..HIT })]
        );
    }

    #[test]
    fn the_majority_is_of_those_who_are_connected() {
        let mut court = Court::new();
        assert_eq!(court.vote(0..4, &[HIT], 105), []);
        court.2 = (0..7).map(Seat).collect();
        assert_eq!(court.vote([], &[], 106), [Ruling::Hit(HIT)]);
    }
}
