//! Two releases of a studio's server, to update between. This executable runs itself as either, which spares a build.

use std::process::{self, Command, ExitCode};
use std::{env, thread};

use matchlock::server::{Assets, Cli, File, GameAssets};
use matchlock::{Game, Schema};

use super::truce::{NewTruce, OldTruce};

/// Whether the release is the new one, and its arguments, as JSON.
const VARIABLE: &str = "TRUCE_RELEASE";

/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// It takes a lock on a table that every match writes.
const MIGRATION: &str = "
    ALTER TABLE seats ADD COLUMN latency BIGINT;
    CREATE TABLE seat_surveys (player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE, score BIGINT NOT NULL);
";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Release {
    Old,
    New,
}

macro_rules! assets {
    ($version:literal) => {
        Assets {
            pages: &[File { path: "index.html", bytes: concat!("truce ", $version).as_bytes(), gzip: false }],
            games: &[GameAssets {
                name: OldTruce::NAME,
                bundle: &[File {
                    path: "game.wasm",
                    bytes: concat!("rules ", $version).as_bytes(),
                    gzip: false,
                }],
                content: &[],
            }],
        }
    };
}

impl Release {
    /// Its output begins with two lines of the test harness.
    pub fn command(self, arguments: &[&str]) -> Command {
        let module = module_path!().split_once("::").unwrap().1;
        let mut command = Command::new(env::current_exe().unwrap());
        command.args([
            &format!("{module}::the_releases_have_other_schemas"),
            "--exact",
            "--nocapture",
            "--quiet",
        ]);
        command.env(VARIABLE, serde_json::to_string(&(self == Self::New, arguments)).unwrap());
        command
    }

    fn cli(self) -> Cli {
        match self {
            Self::Old => Cli::new(const { assets!(1) }).game::<OldTruce>(),
            Self::New => Cli::new(const { assets!(2) }).game::<NewTruce>().migrations("next", &[MIGRATION]),
        }
    }
}

/// In a process that [`Release::command`] has started, it is that release's `main`.
#[test]
fn the_releases_have_other_schemas() {
    if let Ok(call) = env::var(VARIABLE) {
        let (is_new, arguments): (bool, Vec<String>) = serde_json::from_str(&call).unwrap();
        let arguments = ["truce".to_owned()].into_iter().chain(arguments).map(Into::into).collect();
        let main = move || if is_new { Release::New } else { Release::Old }.cli().run_with(arguments);
        let code = thread::Builder::new().stack_size(STACK_BYTES).spawn(main).unwrap().join().unwrap();
        process::exit((0..=2).find(|&status| ExitCode::from(status) == code).unwrap().into());
    }
    let (old, new) = (Schema::of::<OldTruce>().unwrap(), Schema::of::<NewTruce>().unwrap());
    assert!(old.compatibility.version < new.compatibility.version);
    assert_ne!(old.compatibility.schema, new.compatibility.schema);
}
