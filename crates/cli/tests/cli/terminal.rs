//! Runs the binary in an empty folder.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const ADMIN_TOKEN: &str = "secret";

/// Serves with no wait for other players or for picks.
pub const SERVE: &str = "serve --listen 127.0.0.1:0 --bots-after 0 --pick-time 0";

/// The silver that [`Terminal::for_skirmishes`] pays for any result.
pub const PRIZE: i64 = 100;

const PATIENCE: Duration = Duration::from_secs(60);

/// Asks again and again, for what another process does in its own time.
#[track_caller]
pub fn until<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "it never happened that {what}");
        std::thread::park_timeout(Duration::from_millis(10));
    }
}

pub struct Terminal {
    folder: TempDir,
    variables: Vec<(&'static str, String)>,
}

impl Terminal {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), variables: Vec::new() }
    }

    /// Its server's matches are two against two, last a second, and punish nobody.
    pub fn for_skirmishes() -> Self {
        let terminal = Self::new();
        terminal.copy_content("skirmish", |rules| rules.replace("team_size = 6", "team_size = 2"));
        let prizes =
            ["win", "draw", "loss"].map(|result| format!("{result}.gives.silver = {PRIZE}\n")).concat();
        let queue = format!("[[queues]]\nid = 'duel'\nname = 'Duel'\nmode = 'beacons'\n{prizes}");
        terminal.write("skirmish/services/matchmaking.toml", &queue);
        terminal
            .with("MATCHLOCK_CONTENT", "skirmish")
            .with("MATCHLOCK_COUNTDOWN", "0.8")
            .with("MATCHLOCK_TIME_LIMIT", "0.2")
            .with("MATCHLOCK_ADMIN_TOKEN", ADMIN_TOKEN)
    }

    pub fn with(mut self, variable: &'static str, value: &str) -> Self {
        self.variables.push((variable, value.to_owned()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Copies the content of Mechs to `folder`, with `edit` applied to `rules.toml`.
    pub fn copy_content(&self, folder: &str, edit: impl Fn(String) -> String) {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games/mechs/content");
        let entries = ["", "abilities", "services"].map(|folder| source.join(folder).read_dir().unwrap());
        let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.is_file()) {
            let name = path.strip_prefix(&source).unwrap().display();
            let text = fs::read_to_string(&path).unwrap();
            self.write(
                &format!("{folder}/{name}"),
                &if path.ends_with("rules.toml") { edit(text) } else { text },
            );
        }
    }

    /// `call` is the arguments with spaces between them.
    pub fn start(&self, call: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_matchlock"));
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("MATCHLOCK_"))
        {
            command.env_remove(name);
        }
        command.args(call.split_whitespace()).envs(self.variables.clone()).current_dir(&self.folder);
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, call: &str) -> Finished {
        self.start(call).into()
    }

    pub fn serve(&self, call: &str) -> Server {
        let (mut child, mut line) = (self.start(call), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        match line.trim_end().strip_prefix("ready ").and_then(|url| url.split_once("://")) {
            Some((scheme, address)) => {
                Server { scheme: scheme.to_owned(), address: address.to_owned(), child }
            }
            None => panic!("the server did not start: {}", Finished::from(child).errors),
        }
    }
}

pub struct Finished {
    pub status: Option<i32>,
    pub output: String,
    pub errors: String,
}

impl From<Child> for Finished {
    fn from(child: Child) -> Self {
        let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
        let [output, errors] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), output, errors }
    }
}

impl Finished {
    #[track_caller]
    pub fn succeeded(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.errors);
        self.output
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeded()).unwrap()
    }

    #[track_caller]
    pub fn failed(&self, status: i32, words: &str) {
        assert_eq!(self.status, Some(status), "{}", self.errors);
        assert!(self.errors.contains(words), "{}", self.errors);
    }
}

/// It is killed when it is dropped, as by `kill -9`.
pub struct Server {
    pub scheme: String,
    pub address: String,
    pub child: Child,
}

impl Server {
    /// Reads its log up to a line with these words.
    pub fn await_log(&mut self, words: &str) {
        let log = BufReader::with_capacity(1, self.child.stderr.as_mut().unwrap());
        assert!(log.lines().any(|line| line.unwrap().contains(words)), "it ended without logging {words}");
    }

    /// The status and the body.
    pub fn get(&self, path: &str, token: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\nAuthorization: Bearer {token}\r\n\r\n").unwrap();
        let mut bytes = Vec::new();
        io::copy(&mut stream, &mut bytes).unwrap();
        let response = String::from_utf8_lossy(&bytes);
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn metric(&self, name: &str, token: &str) -> u64 {
        let (prefix, (_, text)) = (format!("matchlock_{name} "), self.get("/metrics", token));
        text.lines().find_map(|line| line.strip_prefix(&prefix)?.parse().ok()).expect(name)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Either fails only if it has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
