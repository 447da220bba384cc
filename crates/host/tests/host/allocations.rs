//! A tick thread does not allocate while its matches run.

#![expect(unsafe_code, reason = "only an allocator can count allocations")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::rig::{Rig, WAYS, until};

thread_local! {
    static COUNT: Cell<u32> = const { Cell::new(0) };
}

pub fn on_this_thread() -> u32 {
    COUNT.get()
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNT.set(COUNT.get().wrapping_add(1));
        // SAFETY: the caller makes the same promises to both.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller makes the same promises to both.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn a_warm_tick_thread_allocates_nothing_for_any_transport() {
    let rig = Rig::new();
    let mut players = WAYS.map(|way| rig.join(&rig.open(), 0, way));
    let mut quiet_since = players[0].world();
    assert!(quiet_since.allocations > 0, "the count must be the tick thread's");
    until("200 ticks in a row without an allocation", || {
        players.iter_mut().for_each(|player| player.update());
        let world = players[0].world();
        let quiet = world.allocations == quiet_since.allocations;
        let long_enough = quiet && world.steps >= quiet_since.steps + 200;
        if !quiet {
            quiet_since = world;
        }
        long_enough
    });
}
