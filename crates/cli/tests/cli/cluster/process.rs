//! A process that cannot outlive its test.

use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU16, Ordering};

use rustix::process::{Pid, Signal, kill_process};

/// It is killed when it is dropped, as by `kill -9`, with all that it has started.
pub struct Process {
    child: Child,
    /// Leads the process group, and kills it when its input closes, as it does however the test ends.
    keeper: Child,
    output: PathBuf,
}

impl Process {
    /// Its log is added to `NAME.log`.
    pub fn start(mut command: Command, folder: &Path, name: &str) -> Self {
        let mut keeper = Command::new("sh");
        keeper.args(["-c", "read -r nothing; kill -9 0"]).process_group(0);
        let keeper =
            keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

        let output = folder.join(format!("{name}.out"));
        let log = File::options().create(true).append(true).open(output.with_extension("log")).unwrap();
        command.stdin(Stdio::null()).stdout(File::create(&output).unwrap()).stderr(log);
        let child = command.current_dir(folder).process_group(keeper.id() as i32).spawn().unwrap();
        Self { child, keeper, output }
    }

    pub fn output(&self) -> String {
        fs::read_to_string(&self.output).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn exit(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each fails only if the process has already ended. Waiting for the keeper closes its input.
        let _ = self.child.kill();
        let _ = self.keeper.wait();
        let _ = self.child.wait();
    }
}

/// Below those that the system gives to outgoing connections, so that nothing takes it while its process is down.
pub fn free_port() -> u16 {
    static NEXT: LazyLock<AtomicU16> = LazyLock::new(|| fastrand::u16(2000..9000).into());
    let ports = std::iter::repeat_with(|| NEXT.fetch_add(1, Ordering::Relaxed));
    ports.take(1000).find(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok()).unwrap()
}
