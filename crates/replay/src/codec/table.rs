//! The rows of one table, against those of the two ticks before.

use matchlock_core::{Rows, Tick};
use matchlock_wire::{Interpolation, Layout, Malformed, Precision, Scalar, Watch, Word, differ};

use super::number::{Count, Number};
use super::range::{Bit, Coder};

/// What a row costs of a chunk's budget, beside its words.
const ROW_COST: usize = 8;

/// An angle may be forecast by one of so many in its owner's input: a turret points where its player aims.
const MAX_LEADERS: usize = 3;

pub struct Context<'a> {
    pub tick: Tick,
    pub last: &'a Rows,
    pub before: &'a Rows,
    /// The table's layout, which knows each row's owner, and this tick's inputs.
    pub owners: Option<(&'a Layout, &'a Rows)>,
}

/// A column that changes on most ticks. It is coded against whichever forecast has lately been best.
struct Smooth {
    column: usize,
    wrap_shift: u32,
    /// Columns of the input.
    leaders: Vec<usize>,
    /// For standing still, going on, and each leader: the recent lengths of its errors.
    misses: [u32; 2 + MAX_LEADERS],
    /// By the size of the last move.
    errors: [Number; 4],
}

/// A column that is coded only when it changes.
struct Discrete {
    column: usize,
    scalar: Scalar,
    /// For an entity that was there before, and for a birth. Most columns of a wide record never need them.
    models: [Option<Box<Change>>; 2],
    is_zero: Bit,
}

#[derive(Default)]
struct Change {
    value: Number,
    /// How many columns lie between this one and the next that changes.
    skipped: Count,
}

#[derive(Default)]
struct Membership {
    any_gone: Bit,
    /// By whether the row before it has gone.
    gone: [Bit; 2],
    births: Count,
    id: Number,
    newest_id: u32,
}

pub struct TableModel {
    width: usize,
    smooth: Vec<Smooth>,
    has_leaders: bool,
    born: Vec<Number>,
    discrete: Vec<Discrete>,
    /// The columns of `discrete`.
    watch: Watch,
    /// The places in `discrete` of those that an encoder finds changed in a row.
    changes: Vec<usize>,
    first_skipped: [Count; 2],
    /// By whether the row changed on the tick before.
    changed: [Bit; 2],
    membership: Membership,
    /// This tick's ids, each with its place among the last tick's.
    members: Vec<(u32, Option<usize>)>,
    /// For each row of this tick, and of the last: its place on the tick before, if it has changed since.
    moved: [Vec<Option<usize>>; 2],
}

impl TableModel {
    /// Rows have `extra` words after the record.
    pub fn new(layout: &Layout, extra: usize, input: Option<&Layout>) -> Self {
        let (mut smooth, mut discrete) = (Vec::new(), Vec::new());
        for (column, about) in layout.columns.iter().enumerate() {
            let is_stepped = matches!(about.scalar, Scalar::Float(Precision::Step(_) | Precision::Angle(_)));
            if !is_stepped || about.interpolation != Interpolation::Linear || about.tag.is_some() {
                discrete.push((column, about.scalar));
                continue;
            }
            let inputs = input.into_iter().flat_map(|input| input.columns.iter().enumerate());
            let leaders =
                inputs.filter(|(_, leader)| about.scalar.is_angle() && leader.scalar == about.scalar);
            let leaders = leaders.map(|(index, _)| index).take(MAX_LEADERS).collect();
            let (misses, errors) = Default::default();
            smooth.push(Smooth { column, wrap_shift: about.scalar.wrap_shift(), leaders, misses, errors });
        }
        // A segment's position is coded with the help of its velocity, which therefore goes first.
        discrete.sort_by_key(
            |&(column, scalar)| {
                if let Scalar::Segment(0..3) = scalar { (column + 3, 1) } else { (column, 0) }
            },
        );
        discrete.extend((layout.words()..layout.words() + extra).map(|column| (column, Scalar::Id)));
        let watch = discrete.iter().map(|&(column, _)| column).collect();
        let discrete = discrete.into_iter().map(|(column, scalar)| {
            let (models, is_zero) = Default::default();
            Discrete { column, scalar, models, is_zero }
        });
        let (born, (first_skipped, changed, membership, members)) =
            (vec![Number::default(); smooth.len()], Default::default());
        Self {
            width: layout.words() + extra,
            has_leaders: smooth.iter().any(|smooth| !smooth.leaders.is_empty()),
            smooth,
            born,
            discrete: discrete.collect(),
            watch,
            changes: Vec::new(),
            first_skipped,
            changed,
            membership,
            members,
            moved: Default::default(),
        }
    }

    /// Pays for one row.
    #[inline]
    pub fn spend(&self, budget: &mut usize) -> Result<(), Malformed> {
        *budget = budget.checked_sub(self.width + ROW_COST).ok_or(Malformed("it holds an absurd amount"))?;
        Ok(())
    }

    /// Fills the empty `out`, in both directions.
    pub fn code(
        &mut self,
        coder: &mut impl Coder,
        context: &Context,
        source: Option<&Rows>,
        out: &mut Rows,
        budget: &mut usize,
    ) -> Result<(), Malformed> {
        self.code_members(coder, context.last.ids(), source.map_or(&[], Rows::ids), budget)?;
        self.moved.swap(0, 1);
        self.moved[0].clear();
        for index in 0..self.members.len() {
            let ((id, place), source) = (self.members[index], source.map(|rows| rows.row(index)));
            let Some(place) = place else {
                self.moved[0].push(None);
                self.code_birth(coder, context.tick, source, out.push(id))?;
                continue;
            };
            let (last, earlier) = (context.last.row(place), self.moved[1][place]);
            let row = out.push_copy(id, last);
            let differs = source.is_some_and(|source| differ(last, source));
            let has_changed = coder.bit(&mut self.changed[usize::from(earlier.is_some())], differs);
            self.moved[0].push(has_changed.then_some(place));
            if has_changed {
                let before = earlier.map_or(last, |place| context.before.row(place));
                let input = context
                    .owners
                    .filter(|_| self.has_leaders)
                    .and_then(|(layout, inputs)| inputs.get(layout.owner(last)?.into()));
                self.smooth.iter_mut().for_each(|smooth| smooth.code(coder, source, before, input, row));
                self.code_discrete(coder, context.tick, source, row, false)?;
            }
        }
        Ok(())
    }

    /// `row` is all zeros.
    pub fn code_birth(
        &mut self,
        coder: &mut impl Coder,
        tick: Tick,
        source: Option<&[Word]>,
        row: &mut [Word],
    ) -> Result<(), Malformed> {
        for (smooth, model) in self.smooth.iter().zip(&mut self.born) {
            row[smooth.column] = model.code(coder, source.map_or(0, |source| source[smooth.column]));
        }
        self.code_discrete(coder, tick, source, row, true)
    }

    fn code_members(
        &mut self,
        coder: &mut impl Coder,
        last: &[u32],
        now: &[u32],
        budget: &mut usize,
    ) -> Result<(), Malformed> {
        let Membership { any_gone, gone, births, id, newest_id } = &mut self.membership;
        let (any_gone, mut was_gone) = (coder.bit(any_gone, !now.starts_with(last)), false);
        let mut present = now.iter().peekable();
        self.members.clear();
        for (place, member) in last.iter().enumerate() {
            if any_gone {
                while present.next_if(|&id| id < member).is_some() {}
                was_gone = coder.bit(&mut gone[usize::from(was_gone)], present.next_if_eq(&member).is_none());
            }
            self.members.extend((!was_gone).then_some((*member, Some(place))));
        }

        let (kept, cost) = (self.members.len(), self.width + ROW_COST);
        let count = births.code(coder, now.len().saturating_sub(kept) as u32) as usize;
        let cost = count.checked_add(kept).and_then(|rows| rows.checked_mul(cost));
        *budget =
            cost.and_then(|cost| budget.checked_sub(cost)).ok_or(Malformed("it holds an absurd amount"))?;
        // Births nearly always come after all that are kept.
        let follow = count == 0 || now.get(kept).is_none_or(|first| last.last() < Some(first));
        let mut born =
            now.iter().skip(if follow { kept } else { 0 }).filter(|id| last.binary_search(id).is_err());
        for _ in 0..count {
            let gap = born.next().map_or(0, |member| member.wrapping_sub(*newest_id));
            *newest_id = newest_id.wrapping_add_signed(id.code(coder, gap as i32));
            self.members.push((*newest_id, None));
        }
        if count > 0 {
            self.members.sort_unstable();
        }
        let is_sound = self.members.is_sorted_by(|a, b| a.0 < b.0);
        if is_sound { Ok(()) } else { Err(Malformed("it names an entity twice")) }
    }

    /// `row` holds the old values.
    #[inline]
    fn code_discrete(
        &mut self,
        coder: &mut impl Coder,
        tick: Tick,
        source: Option<&[Word]>,
        row: &mut [Word],
        is_birth: bool,
    ) -> Result<(), Malformed> {
        let (age, mut next, mut turned) = (usize::from(is_birth), 0, (usize::MAX, 0));
        self.changes.clear();
        source.inspect(|source| self.watch.for_each_change(row, source, |index, _| self.changes.push(index)));
        let mut changes = self.changes.iter();
        let mut skips = &mut self.first_skipped[age];
        loop {
            let skipped = changes.next().map_or(0, |index| (index - next) as u32 + 1);
            let Some(skipped) = skips.code(coder, skipped).checked_sub(1) else { return Ok(()) };
            next = next.saturating_add(skipped as usize);
            let field =
                self.discrete.get_mut(next).ok_or(Malformed("it names a field that does not exist"))?;
            let (old, new) = (row[field.column], source.map_or(0, |source| source[field.column]));
            let expected = match field.scalar {
                Scalar::Tick if !is_birth && coder.bit(&mut field.is_zero, new == 0) => 0,
                Scalar::Tick => tick.0 as Word,
                // The flight turned about its present position, and its words are those of tick zero.
                Scalar::Segment(0..3) if turned.0 == field.column + 3 => {
                    old.wrapping_sub(Word::wrapping_mul(turned.1, tick.0 as Word))
                }
                _ => old,
            };
            let model = field.models[age].get_or_insert_default();
            row[field.column] = expected.wrapping_add(model.value.code(coder, new.wrapping_sub(expected)));
            skips = &mut model.skipped;
            (next, turned) = (next + 1, (field.column, row[field.column].wrapping_sub(old)));
        }
    }
}

impl Smooth {
    /// `row` holds the last tick's values.
    #[inline]
    fn code(
        &mut self,
        coder: &mut impl Coder,
        source: Option<&[Word]>,
        before: &[Word],
        input: Option<&[Word]>,
        row: &mut [Word],
    ) {
        let (last, shift) = (row[self.column], self.wrap_shift);
        let wrap = |word: Word| word << shift >> shift;
        let moved = wrap(last.wrapping_sub(before[self.column]));
        let (mut best, mut least) = (last, self.misses[0]);
        self.for_each_other_forecast(last, moved, input, |misses, forecast| {
            (best, least) = if *misses < least { (forecast, *misses) } else { (best, least) };
        });

        let (size, sign) = (length(moved).div_ceil(2).min(3), moved >> 31 | 1);
        let error = source.map_or(0, |source| wrap(source[self.column].wrapping_sub(best)));
        let error = self.errors[size as usize].code(coder, error.wrapping_mul(sign)).wrapping_mul(sign);
        let value = wrap(best.wrapping_add(error));
        row[self.column] = value;
        let learn = |misses: &mut u32, forecast: Word| {
            *misses = *misses - (*misses >> 6) + (length(wrap(value.wrapping_sub(forecast))) << 6);
        };
        learn(&mut self.misses[0], last);
        self.for_each_other_forecast(last, moved, input, learn);
    }

    /// Those beside standing still, each with its misses.
    #[inline(always)]
    fn for_each_other_forecast(
        &mut self,
        last: Word,
        moved: Word,
        input: Option<&[Word]>,
        mut visit: impl FnMut(&mut u32, Word),
    ) {
        visit(&mut self.misses[1], last.wrapping_add(moved));
        for (misses, &leader) in self.misses[2..].iter_mut().zip(&self.leaders) {
            visit(misses, input.map_or(last, |input| input[leader]));
        }
    }
}

#[inline]
fn length(number: Word) -> u32 {
    Word::BITS - number.unsigned_abs().leading_zeros()
}
