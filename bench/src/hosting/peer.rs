//! Another project's server and clients, through the scripts of its folder in `peers/`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use super::Result;

#[derive(Clone, Copy)]
pub struct Peer {
    pub name: &'static str,
    folder: &'static str,
}

impl Peer {
    pub const COLYSEUS: Self = Self { name: "Colyseus", folder: "colyseus" };
    pub const REPLICON: Self = Self { name: "bevy_replicon", folder: "replicon" };

    /// Fetches and builds it, unless that has been done.
    pub fn install(self) -> Result {
        let script = self.script("install");
        let status = Command::new(&script).stdin(Stdio::null()).stdout(io::stderr()).status();
        if !status.map_err(|cause| format!("cannot run {}: {cause}", script.display()))?.success() {
            return Err(format!("{} could not be installed", self.name).into());
        }
        Ok(())
    }

    /// `role` is `server` or `clients`.
    pub fn command(self, role: &str, matches: usize) -> Command {
        let mut command = Command::new(self.script(role));
        let kept = env::vars_os().filter(|(name, _)| name == "PATH" || name == "HOME");
        command.arg(matches.to_string()).env_clear().envs(kept);
        command
    }

    fn script(self, name: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("peers").join(self.folder).join(name)
    }
}
