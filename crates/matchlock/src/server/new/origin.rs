//! Works out where Cargo got this crate. The build script does that, since Cargo later cleans its caches.

use std::fs;
use std::path::Path;

/// As `new --from` takes it: a version, a git URL and revision, or a folder. `folder` holds this crate.
pub fn of(folder: &Path) -> String {
    // Only a packaged crate has it.
    if folder.join("Cargo.toml.orig").is_file() {
        return env!("CARGO_PKG_VERSION").to_owned();
    }
    let root = folder.ancestors().nth(2).unwrap_or(folder);
    git(root).unwrap_or_else(|| root.display().to_string())
}

/// Cargo checks a revision out to `git/checkouts/NAME/REVISION`, from a clone in `git/db/NAME`. That clone has no
/// remote, but each line of its `FETCH_HEAD` ends with the URL.
fn git(checkout: &Path) -> Option<String> {
    let (revision, name) = (checkout.file_name()?.to_str()?, checkout.parent()?.file_name()?);
    let fetched =
        fs::read_to_string(checkout.ancestors().nth(3)?.join("db").join(name).join("FETCH_HEAD")).ok()?;
    let url = fetched.lines().next()?.split_whitespace().last()?;
    // Git leaves the user out, and on every large forge that is `git`.
    let url = if url.contains('@') { url.to_owned() } else { url.replacen("ssh://", "ssh://git@", 1) };
    let whole = fetched.split_whitespace().find(|word| word.starts_with(revision));
    Some(format!("{url}#{}", whole.unwrap_or(revision)))
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    fn package(folder: &Path, name: &str, rest: &str) {
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("src/lib.rs"), "").unwrap();
        let manifest = format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'\n{rest}");
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    }

    fn run(folder: &Path, program: &str, arguments: &str) -> String {
        let mut command = Command::new(program);
        command.current_dir(folder).args(arguments.split(' ')).env("CARGO_HOME", folder.join("home"));
        let output = command.env_remove("CARGO_NET_OFFLINE").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[test]
    fn a_crate_that_cargo_has_checked_out_names_its_repository_and_revision() {
        let scratch = tempfile::tempdir().unwrap();
        let [repository, game] = ["engine", "game"].map(|name| scratch.path().join(name));
        package(&repository.join("crates/matchlock"), "matchlock", "");
        for arguments in ["init", "add .", "-c user.name=Test -c user.email=test@example.com commit -m First"]
        {
            run(&repository, "git", arguments);
        }
        let (url, revision) =
            (format!("file://{}", repository.display()), run(&repository, "git", "rev-parse HEAD"));

        for with_git_itself in [false, true] {
            let game = game.join(with_git_itself.to_string());
            package(&game, "game", &format!("[workspace]\n[dependencies]\nmatchlock.git = '{url}'"));
            let ask =
                format!("metadata --format-version 1 --config net.git-fetch-with-cli={with_git_itself}");
            let found: serde_json::Value = serde_json::from_str(&run(&game, env!("CARGO"), &ask)).unwrap();
            let manifest = Path::new(found["packages"][1]["manifest_path"].as_str().unwrap());
            assert_eq!(of(manifest.parent().unwrap()), format!("{url}#{}", revision.trim()));
        }
        assert_eq!(of(&repository.join("crates/matchlock")), repository.display().to_string());
    }

    #[test]
    fn an_ssh_url_gets_its_user_back() {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir_all(home.path().join("db/engine")).unwrap();
        fs::write(home.path().join("db/engine/FETCH_HEAD"), "1a2b3c\t\tssh://example.com/engine\n").unwrap();
        assert_eq!(
            git(&home.path().join("checkouts/engine/1a2b")).unwrap(),
            "ssh://git@example.com/engine#1a2b3c"
        );
    }

    #[test]
    fn a_crate_that_cargo_has_packaged_names_its_version() {
        let scratch = tempfile::tempdir().unwrap();
        package(scratch.path(), "matchlock", "[workspace]");
        run(scratch.path(), env!("CARGO"), "package --no-verify --no-metadata --target-dir .out");
        run(scratch.path(), "tar", "-xzf .out/package/matchlock-0.1.0.crate");
        assert_eq!(of(&scratch.path().join("matchlock-0.1.0")), env!("CARGO_PKG_VERSION"));
    }
}
