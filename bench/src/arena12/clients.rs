//! Matchlock's real clients. `bots` would also build each one's picture for its bot, and 600 of those fill a core.

use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use fastrand::Rng;
use futures_util::future::try_join_all;
use hyper::Request;
use matchlock::{Game, Schema};
use matchlock_api::accounts::SignInByDevice;
use matchlock_bench::run;
use matchlock_client::Client;
use matchlock_net::udp::UdpTransport;
use matchlock_protocol::admission::{Admission, TICKETS_PATH, TicketRequest};
use matchlock_session::{Server, Session};

use super::Result;
use super::game::Input;

/// Clients that are due within this long of each other share a wake-up.
const STEP: Duration = Duration::from_millis(1);

pub fn play<G: Game<Content = (), Input = Input>>(count: usize, server: SocketAddr) -> Result {
    let schema = Arc::new(Schema::of::<G>()?);
    let server = Server::parse(&server.to_string())?;
    // The runtime ends here, so the services cost the clients nothing while they play.
    let admissions = run(try_join_all((0..count).map(|number| admit::<G>(&server, number))))?;
    let join = |admission: Admission| {
        let transport = UdpTransport::connect(&admission.udp_token)?;
        Ok((Duration::ZERO, Client::<G, _>::new(schema.clone(), Arc::new(()), transport)))
    };
    let mut clients = admissions.into_iter().map(join).collect::<Result<Vec<_>>>()?;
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

/// Signs in, queues, and trades the pass for a ticket.
async fn admit<G: Game>(server: &Server, number: usize) -> Result<Admission> {
    let device = SignInByDevice { device_id: format!("client {number}"), ..SignInByDevice::default() };
    let mut session = Session::start(server.clone(), G::NAME, G::VERSION, &device).await?;
    let pass = session.play(None, |_| None).await?.pass.ok_or("a seat has no pass")?;
    let body = serde_json::to_vec(&TicketRequest { pass, client: None })?;
    Ok(serde_json::from_slice(&server.fetch(Request::post(TICKETS_PATH), body).await?.into_body()?)?)
}
