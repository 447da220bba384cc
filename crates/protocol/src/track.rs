//! One entity's recent states. A room and its clients each keep one, and read baselines and in-between moments
//! from it in the same way.

use matchlock_core::Tick;
use matchlock_wire::{Baseline, Layout, Word, prefetch};

use crate::snapshot::BaselineTicks;

#[derive(Debug, Clone, Copy)]
struct Span {
    from: Tick,
    /// The last tick at which this state is known to hold.
    until: Tick,
    present: bool,
}

/// A moment between two states.
#[derive(Debug, Clone, Copy)]
pub struct Between<'a> {
    pub from: &'a [Word],
    pub to: &'a [Word],
    /// Above 1 where it is extrapolated.
    pub share: f64,
}

impl Between<'_> {
    pub fn blend(&self, layout: &Layout, values: &mut [f64]) {
        layout.blend(self.from, self.to, self.share, values);
    }

    /// Rounded to a record.
    pub fn blend_words(&self, layout: &Layout, words: &mut [Word]) {
        layout.blend_words(self.from, self.to, self.share, words);
    }
}

/// Working space for [`Track::rewind`].
#[derive(Debug, Default)]
pub struct Rewound(Vec<Word>);

/// A ring of the last states that differed. An entity that rests keeps its state for as long as it rests.
#[derive(Debug, Clone)]
pub struct Track {
    width: usize,
    depth: usize,
    newest: usize,
    spans: Vec<Span>,
    words: Vec<Word>,
}

impl Track {
    /// How many states a room keeps of each entity: a second's worth or more.
    pub fn room_depth(tick_rate: u32) -> usize {
        tick_rate.max(32) as usize
    }

    pub fn new(width: usize, depth: usize) -> Self {
        Self { width, depth, newest: 0, spans: Vec::new(), words: Vec::new() }
    }

    /// Empties it for another entity, and keeps its memory.
    pub fn clear(&mut self) {
        self.spans.clear();
        self.words.clear();
        self.newest = 0;
    }

    /// For the newest two states, and the place of the next.
    #[inline]
    pub fn prefetch(&self) {
        let (first, end) = (self.newest.saturating_sub(1), self.spans.len().min(self.newest + 2));
        prefetch(&self.spans[first..end]);
        prefetch(&self.words[first * self.width..end * self.width]);
    }

    /// Adds the state from `tick` on, which is later than any before, and returns its words. `None` says that the
    /// entity is gone.
    #[inline]
    pub fn push(&mut self, tick: Tick, state: Option<&[Word]>) -> &mut [Word] {
        let span = Span { from: tick, until: tick, present: state.is_some() };
        if self.spans.len() < self.depth {
            self.lengthen(span);
        } else {
            self.newest = if self.newest + 1 == self.depth { 0 } else { self.newest + 1 };
            self.spans[self.newest] = span;
        }
        let words = &mut self.words[self.newest * self.width..][..self.width];
        state.inspect(|state| words.copy_from_slice(state));
        words
    }

    fn lengthen(&mut self, span: Span) {
        // Most entities are born and go, or else keep changing.
        if self.spans.len() == 2 {
            self.spans.reserve_exact(self.depth - 2);
            self.words.reserve_exact((self.depth - 2) * self.width);
        }
        self.newest = self.spans.len();
        self.spans.push(span);
        self.words.resize(self.words.len() + self.width, 0);
    }

    /// Notes that the newest state holds at least until `tick`.
    #[inline]
    pub fn confirm(&mut self, tick: Tick) {
        if let Some(span) = self.spans.get_mut(self.newest) {
            span.until = span.until.max(tick);
        }
    }

    #[inline]
    pub fn newest(&self) -> Option<&[Word]> {
        self.state(self.newest)
    }

    /// Since when the entity has been gone, if it is.
    #[inline]
    pub fn gone_since(&self) -> Option<Tick> {
        self.spans.get(self.newest).filter(|span| !span.present).map(|span| span.from)
    }

    /// The newest state that began at or before `tick`.
    #[inline]
    pub fn at(&self, tick: Tick) -> Option<&[Word]> {
        self.state(self.index(self.age_at(tick)?))
    }

    /// What a record of tick `now` is coded against, if both states are still here.
    #[inline]
    pub fn baseline(&self, ticks: BaselineTicks, now: Tick) -> Option<Baseline<'_>> {
        let age = self.age_at(ticks.newest)?;
        Some(Baseline {
            words: self.state(self.index(age))?,
            age: now.since(ticks.newest),
            earlier: self.state(self.index(self.age_from(age, ticks.earlier)?))?,
            gap: ticks.newest.since(ticks.earlier),
        })
    }

    /// Whether one state is known to have held from one tick to the other.
    #[inline]
    pub fn rested(&self, from: Tick, to: Tick) -> bool {
        self.age_at(to).is_some_and(|age| self.spans[self.index(age)].from <= from)
    }

    /// The entity at a time in ticks, if it was there. Past the last known state, a moving entity goes on for at
    /// most `extrapolation` ticks.
    pub fn around(&self, time: f64, extrapolation: f64) -> Option<Between<'_>> {
        let age = self.age_at(Tick(time as u32))?;
        let (span, state) = self.entry(age)?;
        let past = time - f64::from(span.until.0);
        let between = if past <= 0.0 {
            None
        } else if age > 0 {
            let next = self.entry(age - 1);
            next.map(|(next, to)| Between {
                from: state,
                to,
                share: past / f64::from(next.from.since(span.until)),
            })
        } else {
            let moving = self.entry(1).filter(|_| span.from == span.until && extrapolation > 0.0);
            moving.map(|(previous, from)| {
                let share = 1.0 + past.min(extrapolation) / f64::from(span.from.since(previous.until));
                Between { from, to: state, share }
            })
        };
        Some(between.unwrap_or(Between { from: state, to: state, share: 0.0 }))
    }

    /// The entity as a screen showed it at a time in ticks, unless it was absent or has jumped since.
    pub fn rewind<'a>(
        &self,
        layout: &Layout,
        time: f64,
        extrapolation: f64,
        space: &'a mut Rewound,
    ) -> Option<&'a [Word]> {
        let newest = self.newest()?;
        let mut since = (0..=self.age_at(Tick(time as u32))?).map(|age| self.entry(age));
        if !since.all(|entry| entry.is_some_and(|(_, state)| !layout.teleported(state, newest))) {
            return None;
        }
        space.0.resize(self.width, 0);
        self.around(time, extrapolation)?.blend_words(layout, &mut space.0);
        Some(&space.0)
    }

    #[inline]
    fn age_at(&self, tick: Tick) -> Option<usize> {
        self.age_from(0, tick)
    }

    #[inline]
    fn age_from(&self, least: usize, tick: Tick) -> Option<usize> {
        (least..self.spans.len()).find(|&age| self.spans[self.index(age)].from <= tick)
    }

    /// The state that is `age` changes old, if the entity was there.
    fn entry(&self, age: usize) -> Option<(Span, &[Word])> {
        let index = (age < self.spans.len()).then(|| self.index(age))?;
        Some((self.spans[index], self.state(index)?))
    }

    #[inline]
    fn index(&self, age: usize) -> usize {
        if age <= self.newest { self.newest - age } else { self.newest + self.spans.len() - age }
    }

    #[inline]
    fn state(&self, index: usize) -> Option<&[Word]> {
        self.spans.get(index)?.present.then(|| &self.words[index * self.width..][..self.width])
    }
}
