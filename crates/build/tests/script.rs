//! A build script, run in a process of its own on a machine with no tools.

use std::process::Command;
use std::{env, fs};

use matchlock_build::{Builder, Game};
use tempfile::TempDir;

/// Set in that process, to the game's name and type.
const GAME: &str = "MATCHLOCK_TEST_GAME";

struct Package(TempDir);

impl Package {
    fn new() -> Self {
        // The process runs the calling test again, which turns into the script here.
        if let Some((name, rules)) = env::var(GAME).ok().as_deref().and_then(|game| game.split_once(' ')) {
            Builder::new().game(Game::new(name, rules, ".")).run();
            std::process::exit(0);
        }
        let package = Self(TempDir::new().unwrap());
        fs::create_dir(package.0.path().join("content")).unwrap();
        for file in ["Cargo.toml", "content/rules.toml", "content/.rules.toml.swp"] {
            fs::write(package.0.path().join(file), "").unwrap();
        }
        package
    }

    /// The assets, or the errors that Cargo shows.
    fn build(&self, game: &str, skip_web: &str) -> Result<String, String> {
        let out = self.0.path().join("out");
        let mut script = Command::new(env::current_exe().unwrap());
        script.args(["--exact", std::thread::current().name().unwrap(), "--nocapture", "--quiet"]);
        script.current_dir(&self.0).env("PATH", self.0.path()).env("OUT_DIR", &out);
        let ran = script.env(GAME, game).env("MATCHLOCK_SKIP_WEB", skip_web).output().unwrap();
        if ran.status.success() {
            return Ok(fs::read_to_string(out.join("matchlock_assets.rs")).unwrap());
        }
        let printed = String::from_utf8(ran.stdout).unwrap();
        Err(printed.lines().filter_map(|line| line.strip_prefix("cargo::error=")).collect())
    }
}

#[test]
fn without_node_the_build_says_what_to_install() {
    let errors = Package::new().build("tag tag::Tag", "").unwrap_err();
    for advice in ["Node.js 20.19 or later", "`node` is not on the path", "MATCHLOCK_SKIP_WEB=1"] {
        assert!(errors.contains(advice), "{errors}");
    }
}

#[test]
fn a_server_without_pages_needs_no_tools_and_embeds_its_content() {
    let assets = Package::new().build("tag tag::Tag", "1").unwrap();
    assert!(assets.contains(r#"name: "tag""#) && assets.contains(r#"path: "rules.toml""#), "{assets}");
    assert!(!assets.contains("swp"), "{assets}");
}

#[test]
fn a_game_that_is_named_wrongly_is_refused_with_the_right_form() {
    let package = Package::new();
    assert!(package.build("Tag tag::Tag", "1").unwrap_err().contains("use lower-case letters"));
    assert!(package.build("tag Tag", "1").unwrap_err().contains("`my_game::Tag`"));
}
