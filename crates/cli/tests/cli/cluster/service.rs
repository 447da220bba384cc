//! PostgreSQL, NATS or S3, which comes back on the same port with the same data.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use super::process::{Process, free_port};

pub struct Service {
    kind: &'static str,
    folder: PathBuf,
    life: Option<Life>,
}

struct Life {
    server: Process,
    /// It ends once the server can be used.
    probe: Process,
    usable_since: Option<Instant>,
}

impl Service {
    pub fn new(kind: &'static str, folder: &Path) -> Self {
        fs::create_dir(folder.join(kind)).unwrap();
        let ports = [(); 8].map(|()| free_port().to_string());
        fs::write(folder.join(kind).join("ports"), ports.join(" ") + "\n").unwrap();
        let mut service = Self { kind, folder: folder.to_owned(), life: None };
        service.start();
        service
    }

    pub fn start(&mut self) {
        let run = |arguments: &[&str], name: &str| {
            let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/service"));
            command.args([self.kind, self.kind]).args(arguments);
            Process::start(command, &self.folder, name)
        };
        let (server, probe) = (run(&[], self.kind), run(&["wait"], &format!("{}-probe", self.kind)));
        self.life = Some(Life { server, probe, usable_since: None });
    }

    pub fn kill(&mut self) {
        self.life = None;
    }

    /// When it was first seen to be usable, in this life.
    pub fn usable_since(&mut self) -> Option<Instant> {
        let life = self.life.as_mut()?;
        if life.usable_since.is_none() && life.server.exit().is_some() {
            // PostgreSQL does not start until the last of its former processes has gone.
            self.kill();
            self.start();
            return None;
        }
        assert!(life.probe.exit()?.success(), "{} did not start", self.kind);
        Some(*life.usable_since.get_or_insert_with(Instant::now))
    }

    pub fn url(&self) -> String {
        fs::read_to_string(self.folder.join(self.kind).join("url")).unwrap().trim().to_owned()
    }
}
