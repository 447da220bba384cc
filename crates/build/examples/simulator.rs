//! Builds a game's simulator as wasm, and prints the module's path.
//!
//! ```text
//! cargo run -p matchlock-build --example simulator -- mechs mechs::Mechs games/mechs target
//! ```

use std::process::ExitCode;

use matchlock_build::Game;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, rules, folder, target] = &arguments[..] else {
        eprintln!("usage: simulator NAME CRATE::TYPE GAME_FOLDER TARGET_FOLDER");
        return ExitCode::from(2);
    };
    match Game::new(name, rules, folder).build_simulator(target.as_ref()) {
        Ok(module) => {
            println!("{}", module.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
