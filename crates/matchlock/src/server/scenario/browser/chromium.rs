//! Headless Chromium, over the DevTools protocol. It is spoken on pipes, so that no port is open to others, and so
//! that the browser ends when this process does.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::{Value, json};

use crate::server::failure::{Failure, Result};

const PROGRAMS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const ON_MACOS: &str = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/// Chromium reads on the file descriptor 3, and writes on 4.
const PLUMBING: &str = r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#;

/// It opens only its own server's pages, and a container has no sandbox to give it.
const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    "--no-sandbox",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--enable-unsafe-swiftshader",
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
    "--lang=en",
    "--accept-lang=en",
];

const ANSWER_TIME: Duration = Duration::from_secs(120);
const CLOSING_TIME: Duration = Duration::from_secs(10);

pub struct Chromium {
    child: Child,
    messages: Receiver<Vec<u8>>,
    log: PathBuf,
    calls: u64,
    /// The tab that calls go to.
    pub session: Option<Value>,
    /// The first that no script caught.
    pub exception: Option<String>,
}

impl Chromium {
    /// Its profile and its log go in `scratch`.
    pub fn start(scratch: &Path, gpu: bool) -> Result<Self> {
        let (program, log) = (find()?, scratch.join("chromium.log"));
        let mut command = Command::new("/bin/sh");
        command.args(["-c", PLUMBING]).arg(&program).args(FLAGS);
        command.arg(if gpu { "--enable-gpu" } else { "--disable-gpu" });
        command.arg(format!("--user-data-dir={}", scratch.join("profile").display())).arg("about:blank");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(File::create(&log)?);
        let cannot = |cause| Failure::refused(format!("cannot start {}: {cause}", program.display()));
        let mut child = command.spawn().map_err(cannot)?;
        let (output, (sender, messages)) = (child.stdout.take(), mpsc::channel());
        thread::spawn(move || {
            let mut each = output.into_iter().flat_map(|output| BufReader::new(output).split(0));
            each.try_for_each(|message| sender.send(message.ok()?).ok())
        });
        Ok(Self { child, messages, log, calls: 0, session: None, exception: None })
    }

    /// The inner error is Chromium's refusal, as for a node that has gone.
    pub fn attempt(&mut self, method: &str, params: Value) -> Result<std::result::Result<Value, String>> {
        let (id, give_up) = (self.send(method, params), Instant::now() + ANSWER_TIME);
        loop {
            let message = match self.messages.recv_timeout(give_up.saturating_duration_since(Instant::now()))
            {
                Ok(message) => message,
                Err(RecvTimeoutError::Timeout) => {
                    return Err(Failure::refused(format!("the page hung for {} s", ANSWER_TIME.as_secs())));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let log = fs::read_to_string(&self.log).unwrap_or_default();
                    let words = log.lines().last().unwrap_or("it gave no reason");
                    return Err(Failure::refused(format!("Chromium has ended: {words}")));
                }
            };
            // A page's text may hold half a surrogate pair, which cannot be read.
            let mut message: Value = serde_json::from_slice(&message).unwrap_or_default();
            match message["method"].as_str() {
                Some("Runtime.exceptionThrown") => self.note(&message["params"]["exceptionDetails"]),
                Some("Inspector.targetCrashed") => return Err(Failure::refused("the page has crashed")),
                _ if message.is_null() => return Ok(Err("its answer cannot be read".to_owned())),
                _ if message["id"] != id => {}
                _ if let Some(refusal) = message["error"]["message"].as_str() => {
                    return Ok(Err(refusal.to_owned()));
                }
                _ => return Ok(Ok(message["result"].take())),
            }
        }
    }

    pub fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        let answer = self.attempt(method, params)?;
        answer.map_err(|cause| Failure::refused(format!("Chromium refused {method}: {cause}")))
    }

    fn send(&mut self, method: &str, params: Value) -> u64 {
        self.calls += 1;
        let mut message = json!({ "id": self.calls, "method": method, "params": params });
        self.session.iter().for_each(|session| message["sessionId"] = session.clone());
        // If the pipe is closed, so is that of the answers.
        let _ = self.child.stdin.as_mut().map(|pipe| pipe.write_all(format!("{message}\0").as_bytes()));
        self.calls
    }

    fn note(&mut self, details: &Value) {
        let words = details["exception"]["description"].as_str().or(details["text"].as_str());
        self.exception.get_or_insert_with(|| words.unwrap_or_default().to_owned());
    }
}

impl Drop for Chromium {
    /// It is asked first, so that none of its processes is still writing when its profile is deleted.
    fn drop(&mut self) {
        self.session = None;
        self.send("Browser.close", json!({}));
        let give_up = Instant::now() + CLOSING_TIME;
        while self.child.try_wait().is_ok_and(|status| status.is_none()) && Instant::now() < give_up {
            thread::sleep(Duration::from_millis(20));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn find() -> Result<PathBuf> {
    if !cfg!(unix) {
        return Err(Failure::refused(
            "a browser scenario needs Linux or macOS: leave it out with `--only simulated`",
        ));
    }
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let on_path = |name: &Path| folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file());
    if let Some(named) = env::var_os("CHROMIUM").filter(|name| !name.is_empty()).map(PathBuf::from) {
        let absent =
            Failure::refused(format!("CHROMIUM is {}, and there is no such program", named.display()));
        return Some(named.clone()).filter(|path| path.is_file()).or_else(|| on_path(&named)).ok_or(absent);
    }
    let advice = "Chromium is missing: install it, set CHROMIUM to its path, or use `--only simulated`";
    let found = PROGRAMS.iter().find_map(|name| on_path(Path::new(name)));
    found.or(Some(PathBuf::from(ON_MACOS)).filter(|path| path.is_file())).ok_or(Failure::refused(advice))
}
