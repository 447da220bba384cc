//! Running other programs.

use std::env;
use std::ffi::OsString;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

/// How much of a failed program's output an error repeats.
const SHOWN_LINES: usize = 80;

/// The program that a variable such as `CARGO` names, or else the one on the path.
pub(crate) fn program(variable: &str, default: &str) -> OsString {
    env::var_os(variable).unwrap_or_else(|| default.into())
}

/// Runs a command to its end, and returns its standard output. `purpose` completes "could not ...".
pub(crate) fn run(command: &mut Command, purpose: &str) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|cause| Error::new(format!("could not {purpose}: `{name}`: {cause}")))?;
    let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if output.status.success() {
        return Ok(printed.into_owned());
    }
    // Cargo's standard output is JSON, while some tools report their errors nowhere else.
    let lines: Vec<_> = printed.lines().filter(|line| !line.starts_with('{')).chain(errors.lines()).collect();
    let last = lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n");
    Err(Error::new(format!("could not {purpose}: `{name}` ended with {}\n{last}", output.status)))
}

/// A program that runs beside the build, and is ended when dropped.
pub(crate) struct Background(Child);

impl Background {
    pub fn start(command: &mut Command) -> Option<Self> {
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok().map(Self)
    }

    /// How it ended, if it does so in time.
    pub fn wait(&mut self, limit: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + limit;
        loop {
            match self.0.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(100)),
                ended => return ended.ok().flatten(),
            }
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
