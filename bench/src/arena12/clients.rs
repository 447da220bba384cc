//! Matchlock's real clients. `bots` would also build each one's picture for its bot, and 600 of those fill a core.

use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use fastrand::Rng;
use matchlock::{Game, Schema};
use matchlock_client::Client;
use matchlock_net::udp::UdpTransport;
use matchlock_protocol::admission::{Admission, TICKETS_PATH};

use super::Result;
use super::game::Input;
use super::host::request;

/// Clients that are due within this long of each other share a wake-up.
const STEP: Duration = Duration::from_millis(1);

pub fn play<G: Game<Content = (), Input = Input>>(count: usize, server: SocketAddr) -> Result {
    let schema = Arc::new(Schema::of::<G>()?);
    let body = serde_json::json!({ "game": G::NAME }).to_string();
    let join = |_| {
        let admission: Admission = serde_json::from_str(&request(server, "POST", TICKETS_PATH, &body)?)?;
        let transport = UdpTransport::connect(&admission.udp_token)?;
        Ok((Duration::ZERO, Client::<G, _>::new(schema.clone(), Arc::new(()), transport)))
    };
    let mut clients = (0..count).map(join).collect::<Result<Vec<_>>>()?;
    let (began, mut random) = (Instant::now(), Rng::with_seed(0));
    loop {
        let now = began.elapsed();
        for (due, client) in clients.iter_mut().filter(|(due, _)| *due <= now) {
            client.set_input(Input::random(&mut random));
            client.update(began.elapsed());
            if client.is_closed() {
                return Err("a link has closed".into());
            }
            *due = client.next_update();
        }
        sleep((now + STEP).saturating_sub(began.elapsed()));
    }
}
