//! Accepted claims in a replay, and tracing them again. They are one more collection of the recorded world, whose
//! entities last for one tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use matchlock_core::{Authority, Claim, Difference, Game, Phases, Schema, Seat, Seats, Setup, Tick, outcome};
use matchlock_protocol::inputs::ViewLag;
use matchlock_protocol::quorum::{Docket, Shot, Witness};
use matchlock_replay::{Mark, Plan, Replay, ReplayError, Sample};
use matchlock_wire::{Audience, Field, Scalar, Shape, Word};

use super::Referee;
use crate::Verdict;
use crate::server::compare_result;

const COLLECTION: &str = "accepted_claims";

const COUNT: Scalar = Scalar::Int(0, u32::MAX as i64);

/// The shot's record follows them.
const COLUMNS: [(&str, Scalar); 7] = [
    ("number", COUNT),
    ("shooter", Scalar::Seat),
    ("fired", Scalar::Tick),
    ("lag", COUNT),
    ("ticks", COUNT),
    ("target", Scalar::Id),
    ("amount", COUNT),
];

/// The schema of a replay under this authority.
pub fn recorded_schema<G: Game>(schema: &Arc<Schema>, authority: Authority) -> Arc<Schema> {
    let extended = G::phases().filter(|_| authority == Authority::Quorum).and_then(|phases| {
        let ([_, shot], mut shapes) = (phases.shapes(), schema.shapes.clone());
        let columns = COLUMNS.into_iter().map(|(name, scalar)| Field::new(name, Shape::Scalar(scalar)));
        let fields = columns.chain([Field::new("shot", shot)]).collect();
        let table = Shape::Table(Box::new(Shape::Struct { name: "AcceptedClaim".to_owned(), fields }));
        let Shape::Struct { fields, .. } = &mut shapes.world else { return None };
        fields.push(Field { audience: Audience::Server, ..Field::new(COLLECTION, table) });
        Schema::stored(G::NAME, G::VERSION, G::TICK_RATE, shapes).ok()
    });
    extended.map_or_else(|| schema.clone(), Arc::new)
}

impl<G: Game> Referee<G> {
    pub fn record(&mut self, plan: &Plan, sample: &mut Sample, marks: &mut Vec<Mark>) {
        let (table, mut id) = (self.schema.tables.len(), self.recorded);
        for (shot, claim) in self.accepted().filter(|_| plan.schema.tables.len() > table) {
            id += 1;
            let (own, record) = plan.add_entity(sample, table, id, Seats::NONE).split_at_mut(COLUMNS.len());
            let Shot { number, shooter, fired, lag, ticks, .. } = *shot;
            let numbers = [
                number,
                shooter.0.into(),
                fired.0,
                lag.parts().into(),
                ticks,
                claim.target,
                claim.amount.into(),
            ];
            own.copy_from_slice(&numbers.map(|number| number as Word));
            record.copy_from_slice(&shot.words);
        }
        self.recorded = id;
        let evidence = &mut self.court.evidence;
        marks.extend(evidence.flags[evidence.recorded..].iter().map(Mark::from));
        evidence.recorded = evidence.flags.len();
    }
}

fn read(row: &[Word]) -> Option<(Shot, Claim)> {
    let (own, words) = row.split_first_chunk::<{ COLUMNS.len() }>()?;
    let [number, shooter, fired, lag, ticks, target, amount] = own.map(|word| word as u32);
    let (shooter, fired, lag) = (Seat(shooter as u8), Tick(fired), ViewLag::from_parts(lag as u16));
    Some((
        Shot { number, shooter, fired, lag, ticks, words: words.to_vec() },
        Claim { target, amount: amount as u16 },
    ))
}

/// Traces the shot of each accepted claim with the map, on the recorded worlds, as an honest witness did.
pub fn verify<G: Game>(
    schema: Arc<Schema>,
    phases: Phases<G>,
    setup: &Setup<G>,
    replay: &mut Replay,
) -> Result<Verdict, ReplayError> {
    let (plan, first) = (replay.plan().clone(), setup.start().max(Tick(1)));
    let (mut shots, mut claims, mut last) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new(), first);
    loop {
        let sample = replay.sample(last)?;
        let rows =
            (schema.tables.len()..plan.schema.tables.len()).flat_map(|table| plan.entities(sample, table));
        for (shot, claim) in rows.filter_map(|(_, row, _)| read(row)) {
            claims.entry(shot.number).or_default().push((last, shot.shooter, claim));
            shots.insert((shot.fired, shot.number), shot);
        }
        if replay.next_tick(last + 1) != Some(last + 1) || replay.sample(last + 1).is_err() {
            break;
        }
        last = last + 1;
    }

    let (mut witness, mut docket) = (Witness::new(schema.clone(), phases), Docket::new(&schema));
    let mut world = Schema::blank::<G::World>();
    // A rewind can reach into the countdown, in which the world stood.
    for tick in ((first - G::TICK_RATE).0.max(1)..=last.0).map(Tick) {
        let sample = replay.sample(tick.max(first))?;
        for (table, rows) in docket.world.tables.iter_mut().enumerate() {
            let width = schema.tables[table].layout.words();
            rows.clear();
            for (id, record, _) in plan.entities(sample, table) {
                rows.push_copy(id, &record[..width]);
            }
        }
        if tick == last {
            docket.world.restore(&mut world);
        }
        docket.world.make_public(&schema);
        docket.tick = tick;
        docket.shots = shots.range((tick, 0)..=(tick, u32::MAX)).map(|(_, shot)| shot.clone()).collect();
        witness.observe(&docket, setup, |shot, vote| {
            let is_true = |claim: Claim| {
                vote.claims.iter().any(|it| it.target == claim.target && it.amount >= claim.amount)
            };
            claims.entry(shot.number).or_default().retain(|&(.., claim)| !is_true(claim));
        });
    }
    Ok(match claims.into_values().flatten().min_by_key(|&(tick, ..)| tick) {
        None => compare_result(replay, last, outcome(&world, setup.at(last)))?,
        Some((tick, shooter, Claim { target, amount })) => {
            let path = format!("the hit on #{target} by seat {shooter}");
            Verdict::Differs(
                tick,
                Difference { path, left: amount.to_string(), right: "less, or a miss,".to_owned() },
            )
        }
    })
}
