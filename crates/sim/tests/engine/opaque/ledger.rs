//! A game whose state is a map that grows, beside one ordinary number that follows from all of it.

use std::collections::BTreeMap;

use matchlock_core::{Authority, Game, Mode, Moment, Opaque, Outcome, Replicate, Seat, Setup, Step};
use serde::{Deserialize, Serialize};

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
pub struct World {
    pub office: Office,
    pub balance: u32,
    /// Nothing reads it, so a fault in it shows nowhere else.
    pub archive: Opaque<String>,
}

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Office {
    pub book: Opaque<Book>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Book {
    pub accounts: BTreeMap<u8, u32>,
    #[serde(skip)]
    unsaved_entries: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Habit {
    Tidy,
    /// Its balance depends on something that it does not save.
    Forgetful,
    /// Its archive is too large.
    Hoarding,
}

pub struct Ledger;

impl Game for Ledger {
    const NAME: &'static str = "ledger";
    type Content = Habit;
    type World = World;
    /// The account to pay into.
    type Input = u8;
    type Event = ();

    fn modes(_: &Habit) -> Vec<Mode> {
        vec![Mode::new("three", [1; 3]).with_authority(Authority::Lockstep)]
    }

    fn start(setup: &Setup<Self>) -> World {
        let book = Opaque::new(Book { accounts: [(0, 1)].into(), unsaved_entries: 0 });
        let archive = "7".repeat(if *setup.content() == Habit::Hoarding { 1 << 20 } else { 10 });
        World { office: Office { book }, balance: 1, archive: Opaque::new(archive) }
    }

    fn step(world: &mut World, step: &mut Step<Self>) {
        if !step.decides() {
            return;
        }
        let book = &mut *world.office.book;
        assert_eq!(book.accounts.values().sum::<u32>(), world.balance, "the book is of another tick");
        for (_, &account) in step.inputs() {
            book.unsaved_entries += u32::from(*step.content() == Habit::Forgetful);
            *book.accounts.entry(account).or_default() += 1 + u32::from(account) + book.unsaved_entries;
        }
        world.balance = book.accounts.values().sum();
    }

    fn outcome(_: &World, _: &Moment<Self>) -> Option<Outcome> {
        None
    }

    /// It picks one of the accounts that it finds, or the next.
    fn bot(world: &mut World, seat: Seat, moment: &Moment<Self>) -> Option<u8> {
        let known = world.office.book.accounts.len();
        assert!(known > 0 || moment.setup().authority() == Authority::Server, "a bot lacks the book");
        Some(moment.random(seat, "account").between(0.0..known as f32 + 1.0) as u8)
    }
}
