//! A game as a wasm module. It has a plain C interface and imports nothing, so any host can run it.
//!
//! ```text
//! matchlock_interface() -> u32         the version of this interface
//! matchlock_inbox(length) -> address   room for the next call, as MessagePack
//! matchlock_call() -> u32              0: the outbox holds the reply, as MessagePack
//!                                      1, or a trap: it holds the cause, as text
//! matchlock_watch() -> u32             likewise, for a call to the replay viewer
//! matchlock_outbox() -> address
//! matchlock_outbox_length() -> u32
//! ```

mod abridger;
mod browser;
mod editor;
mod link;
mod mailbox;
mod player;
mod protocol;
mod simulator;
mod tape;
#[cfg(test)]
mod tests;
mod viewer;

pub use editor::{Editor, WithoutAbilities};
pub use mailbox::{Service, call, inbox, outbox, outbox_length};
pub use player::Player;
pub use simulator::Simulator;
pub use viewer::Viewer;

/// Raised when pages can no longer run the modules that came before.
pub const INTERFACE: u32 = 1;

/// Whether a build script names a game as the game names itself.
pub const fn is_named<G: crate::Game>(name: &str) -> bool {
    G::NAME.eq_ignore_ascii_case(name)
}

/// Exports the client and the replay viewer that the pages run.
#[doc(hidden)]
#[macro_export]
macro_rules! export_player {
    ($name:literal, $game:ty) => {
        $crate::export_mailbox!($name, $game);
        $crate::export_entry!(matchlock_call, $crate::wasm::Player<$game>);
        $crate::export_entry!(matchlock_watch, $crate::wasm::Viewer<$game>);
    };
}

/// Exports the simulator, in a module of its own so that players do not download it.
#[doc(hidden)]
#[macro_export]
macro_rules! export_simulator {
    ($name:literal, $game:ty) => {
        $crate::export_mailbox!($name, $game);
        $crate::export_entry!(matchlock_call, $crate::wasm::Simulator<$game>);
    };
}

/// Exports the tools of the ability editor, in a module that only the console loads.
#[doc(hidden)]
#[macro_export]
macro_rules! export_editor {
    ($name:literal, $game:ty) => {
        $crate::export_mailbox!($name, $game);

        #[unsafe(no_mangle)]
        extern "C" fn matchlock_call() -> u32 {
            #[allow(unused_imports)]
            use $crate::wasm::WithoutAbilities as _;
            $crate::wasm::Editor::<$game>::enter()
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! export_entry {
    ($function:ident, $service:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn $function() -> u32 {
            thread_local!(static SERVICE: std::cell::RefCell<Option<$service>> = Default::default());
            SERVICE.with_borrow_mut($crate::wasm::call)
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! export_mailbox {
    ($name:literal, $game:ty) => {
        const _: () = assert!(
            $crate::wasm::is_named::<$game>($name),
            concat!("the build script calls this game `", $name, "`, which is not its `Game::NAME`")
        );

        #[unsafe(no_mangle)]
        extern "C" fn matchlock_interface() -> u32 {
            $crate::wasm::INTERFACE
        }

        #[unsafe(no_mangle)]
        extern "C" fn matchlock_inbox(length: usize) -> *mut u8 {
            $crate::wasm::inbox(length)
        }

        #[unsafe(no_mangle)]
        extern "C" fn matchlock_outbox() -> *const u8 {
            $crate::wasm::outbox()
        }

        #[unsafe(no_mangle)]
        extern "C" fn matchlock_outbox_length() -> usize {
            $crate::wasm::outbox_length()
        }
    };
}
