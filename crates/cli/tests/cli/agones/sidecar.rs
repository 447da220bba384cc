//! A stand-in for Agones' sidecar, after its `sdk.swagger.json` and `beta.swagger.json`.
//!
//! Like the real one, it answers a change of state before it makes it, and forgets such a change if it restarts.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use serde_json::{Value, json};

use crate::terminal::until;

pub struct Sidecar {
    pub port: u16,
    pod: Arc<Mutex<Pod>>,
}

#[derive(Default)]
pub struct Pod {
    pub game_server: Value,
    /// While it is, every connection is closed unanswered.
    pub is_down: bool,
    /// While it is, a change of state waits in `queued`.
    pub is_slow: bool,
    pub queued: Option<&'static str>,
    pub unanswered: usize,
    pub looks: usize,
    pub health_pings: usize,
    /// The requests that the published API does not allow.
    pub refused: Vec<String>,
}

impl Sidecar {
    pub fn start(game_server: Value) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = listener.local_addr().unwrap().port();
        let pod = Arc::new(Mutex::new(Pod { game_server, ..Pod::default() }));
        let shared = pod.clone();
        thread::spawn(move || listener.incoming().flatten().for_each(|stream| _ = answer(stream, &shared)));
        Self { port, pod }
    }

    pub fn pod(&self) -> MutexGuard<'_, Pod> {
        self.pod.lock().unwrap()
    }

    #[track_caller]
    pub fn until(&self, what: &str, is_so: impl Fn(&Pod) -> bool) {
        until(what, || is_so(&self.pod()).then_some(()));
    }

    #[track_caller]
    pub fn until_shows(&self, state: &str, count: u32, capacity: u32) {
        let rooms = json!({ "count": count.to_string(), "capacity": capacity.to_string() });
        self.until(&format!("it was {state} with {rooms}"), |pod| {
            pod.state() == state && pod.game_server["status"]["counters"]["rooms"] == rooms
        });
    }
}

impl Pod {
    pub fn state(&self) -> &str {
        self.game_server["status"]["state"].as_str().unwrap()
    }

    /// What the sidecar's queue and Agones' controller do between two requests.
    fn catch_up(&mut self) {
        let next = match self.state() {
            "Shutdown" => None,
            "RequestReady" => self.queued.or(Some("Ready")),
            _ => self.queued,
        };
        if let Some(state) = next.filter(|_| !self.is_slow) {
            (self.game_server["status"]["state"], self.queued) = (state.into(), None);
        }
    }

    fn serve(&mut self, route: &str, body: &[u8]) -> Option<Value> {
        if route == "GET /gameserver" {
            self.looks += 1;
            self.catch_up();
            return Some(self.game_server.clone());
        }
        let body: serde_json::Map<_, _> = serde_json::from_slice(body).ok()?;
        match route {
            "POST /health" => self.health_pings += 1,
            "POST /ready" => self.queued = Some("RequestReady"),
            "POST /allocate" => self.queued = Some("Allocated"),
            "POST /shutdown" => self.queued = Some("Shutdown"),
            _ => return self.update_counter(route.strip_prefix("PATCH /v1beta1/counters/")?, &body),
        }
        body.is_empty().then(|| json!({}))
    }

    fn update_counter(&mut self, name: &str, update: &serde_json::Map<String, Value>) -> Option<Value> {
        let number = |value: &Value| value.as_str()?.parse::<u64>().ok();
        let counter = self.game_server["status"]["counters"].get_mut(name)?;
        let (count, capacity) = (number(&counter["count"])?, number(&counter["capacity"])?);
        let (field, value) = update.iter().next().filter(|_| update.len() == 1)?;
        let (count, capacity) = match (&**field, number(value)?) {
            ("count", count) if count <= capacity => (count, capacity),
            ("capacity", capacity) => (count.min(capacity), capacity),
            _ => return None,
        };
        *counter = json!({ "count": count.to_string(), "capacity": capacity.to_string() });
        Some(json!({ "name": name, "count": counter["count"], "capacity": counter["capacity"] }))
    }
}

fn answer(stream: TcpStream, pod: &Mutex<Pod>) -> io::Result<()> {
    let mut reader = BufReader::new(&stream);
    let head: Vec<_> = (&mut reader).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
    let length =
        head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let Some(route) = head.first().and_then(|line| line.strip_suffix(" HTTP/1.1")) else { return Ok(()) };

    let mut pod = pod.lock().unwrap();
    if pod.is_down {
        (pod.unanswered, pod.queued) = (pod.unanswered + 1, None);
        return Ok(());
    }
    let (status, reply) = match pod.serve(route, &body) {
        Some(reply) => ("200 OK", reply.to_string()),
        None => {
            pod.refused.push(format!("{route} {}", String::from_utf8_lossy(&body)));
            ("400 Bad Request", json!({ "code": 3, "message": "invalid argument" }).to_string())
        }
    };
    let length = reply.len();
    write!(&stream, "HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{reply}")
}
