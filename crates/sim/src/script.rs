//! What a seat does in place of its bot, and when.

use std::ops::Range;

use matchlock_wire::Word;

/// Its ticks count from 0, which is the match's first step.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Script {
    /// Whether it stands still between its acts. If not, the game's bot plays then.
    pub is_idle: bool,
    pub acts: Vec<(Range<u32>, Act)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Act {
    /// Sets columns of the input. Those that no act sets are zero meanwhile, and of two acts the later wins.
    Hold(Vec<(usize, Word)>),
    /// Nothing gets through, either way.
    Disconnect,
    /// The app is closed without a word and opened again, on the first of the ticks.
    Restart,
}

impl Script {
    /// An input of so many words, or `None` where the bot plays. A tick of the countdown has no number.
    pub(crate) fn input(&self, tick: Option<u32>, words: usize) -> Option<Vec<Word>> {
        let mut input = self.is_idle.then(|| vec![0; words]);
        for (ticks, act) in &self.acts {
            if let Act::Hold(columns) = act
                && tick.is_some_and(|tick| ticks.contains(&tick))
            {
                let input = input.get_or_insert_with(|| vec![0; words]);
                columns.iter().for_each(|&(column, word)| input[column] = word);
            }
        }
        input
    }

    pub(crate) fn restarts_on(&self, tick: u32) -> bool {
        self.acts.iter().any(|(ticks, act)| *act == Act::Restart && ticks.start == tick)
    }

    pub(crate) fn outages(&self) -> impl Iterator<Item = &Range<u32>> {
        self.acts.iter().filter(|(_, act)| *act == Act::Disconnect).map(|(ticks, _)| ticks)
    }
}
