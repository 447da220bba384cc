//! This program in another role, pinned to a core.

use std::io::{BufRead, BufReader, Write};
use std::ops::RangeInclusive;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, setrlimit};
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

use crate::Result;

#[derive(Clone, Copy)]
pub struct Cores {
    pub server: usize,
    pub clients: usize,
}

impl Cores {
    /// The first two that this process may use.
    pub fn find() -> Result<Self> {
        let allowed = sched_getaffinity(None)?;
        let mut cores = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
        let (server, clients) = cores.next().zip(cores.next()).ok_or("the benchmark needs two cores")?;
        Ok(Self { server, clients })
    }
}

/// Keeps this thread, and all that it starts from now on, to one core.
pub fn pin(core: usize) -> Result {
    let mut cores = CpuSet::new();
    cores.set(core);
    Ok(sched_setaffinity(None, &cores)?)
}

/// It is killed when it is dropped.
pub struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    /// `call` is the arguments with spaces between them.
    pub fn start(core: usize, call: &str, variables: &[(&str, &str)]) -> Result<Self> {
        // A child inherits this, and the limit on files.
        pin(core)?;
        Self::start_anywhere(call, variables)
    }

    /// On any core that this thread may use.
    pub fn start_anywhere(call: &str, variables: &[(&str, &str)]) -> Result<Self> {
        let maximum = getrlimit(Resource::Nofile).maximum;
        setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum })?;

        let mut command = Command::new(env::current_exe()?);
        command.args(call.split(' ')).env_clear().envs(variables.iter().copied());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let output = BufReader::new(child.stdout.take().ok_or("a child has no output")?);
        Ok(Self { child, output })
    }

    pub fn read_line(&mut self) -> Result<String> {
        Ok((&mut self.output).lines().next().ok_or("the server has stopped")??)
    }

    /// Sends an empty line, and returns the answer.
    pub fn ask(&mut self) -> Result<String> {
        writeln!(self.child.stdin.as_mut().ok_or("a child has no input")?)?;
        self.read_line()
    }

    pub fn kill(&mut self) -> Result {
        Ok(self.child.kill()?)
    }

    /// Sends SIGTERM.
    pub fn terminate(&self) -> Result {
        Ok(kill_process(Pid::from_child(&self.child), Signal::TERM)?)
    }

    /// User and system time, over all threads.
    pub fn cpu_time(&self) -> Result<Duration> {
        cpu_time(self.child.id(), 14..=15)
    }

    pub fn resident_bytes(&self) -> Result<f64> {
        Ok(statistic(self.child.id(), 24)? * rustix::param::page_size() as f64)
    }
}

/// Of a process, its parent, and all the other children that its parent has had.
pub fn cpu_time_of_family(member: u32) -> Result<Duration> {
    let parent = statistic(member, 4)?;
    let all = fs::read_dir("/proc")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let children = all.filter(|&id| statistic(id, 4).is_ok_and(|its| its == parent));
    Ok(children.filter_map(|id| cpu_time(id, 14..=15).ok()).sum::<Duration>()
        + cpu_time(parent as u32, 14..=17)?)
}

fn cpu_time(process: u32, fields: RangeInclusive<usize>) -> Result<Duration> {
    let ticks = fields.map(|field| statistic(process, field)).sum::<Result<f64>>()?;
    Ok(Duration::from_secs_f64(ticks / rustix::param::clock_ticks_per_second() as f64))
}

/// A field by its number in `proc_pid_stat(5)`. The second is the name, which may hold spaces.
fn statistic(process: u32, number: usize) -> Result<f64> {
    let line = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let field = line.rsplit_once(") ").and_then(|(_, rest)| rest.split(' ').nth(number - 3));
    Ok(field.ok_or("a process's statistics are cut short")?.parse()?)
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if it has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
