//! Runs the binary in an empty folder.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Terminal {
    folder: TempDir,
    variables: Vec<(&'static str, String)>,
}

impl Terminal {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), variables: Vec::new() }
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
        let entries = [source.clone(), source.join("abilities")].map(|folder| folder.read_dir().unwrap());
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

/// It is killed when it is dropped.
pub struct Server {
    pub scheme: String,
    pub address: String,
    pub child: Child,
}

impl Server {
    /// The status and the body.
    pub fn get(&self, path: &str, token: &str) -> (u16, String) {
        self.send(&format!("GET {path}"), token)
    }

    /// Reads its log up to a line with these words.
    pub fn await_log(&mut self, words: &str) {
        let log = BufReader::with_capacity(1, self.child.stderr.as_mut().unwrap());
        assert!(log.lines().any(|line| line.unwrap().contains(words)), "it ended without logging {words}");
    }

    pub fn ticket(&self) -> Value {
        serde_json::from_str(&self.send("POST /v1/tickets", "").1).unwrap()
    }

    fn send(&self, target: &str, token: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "{target} HTTP/1.0\r\nAuthorization: Bearer {token}\r\n\r\n").unwrap();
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
