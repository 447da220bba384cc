//! Backends as processes, and several of them on one database and one bus.

use std::net::{Ipv4Addr, TcpListener};
use std::{env, thread};

use axum::Router;
use matchlock_backend::{Backend, NodeRole, Settings};
use matchlock_session::Server;
use matchlock_store::Bus;
use tokio::runtime::{Builder, Runtime};

use super::relay::Relay;
use super::{Client, Rig, listings, services, settings};

const VARIABLE: &str = "MATCHLOCK_TEST_NATS";

/// Another backend on the same database. Dropping it kills it.
pub struct Node {
    pub backend: Backend,
    pub server: Server,
    process: Process,
    pub relay: Relay,
}

/// All of a backend's tasks and connections, which end together.
pub struct Process(Option<Runtime>);

impl Process {
    pub fn new() -> Self {
        Self(Some(Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap()))
    }

    pub async fn start(
        &self,
        listener: &TcpListener,
        mut settings: Settings,
        bus: Option<String>,
    ) -> Backend {
        let listener = listener.try_clone().unwrap();
        let started = self.runtime().spawn(async move {
            if let Some(url) = bus {
                settings.bus = Some(Bus::connect(&url.parse().unwrap()).await.unwrap());
            }
            let backend = Backend::open(settings, listings(services())).await.unwrap();
            let listener = tokio::net::TcpListener::from_std(listener).unwrap();
            tokio::spawn(backend.serve(listener, Router::new(), None));
            backend
        });
        started.await.unwrap()
    }

    fn run(&self, backend: &Backend) {
        let backend = backend.clone();
        self.runtime().spawn(async move { backend.run().await });
    }

    fn runtime(&self) -> &Runtime {
        self.0.as_ref().unwrap()
    }
}

impl Drop for Process {
    /// A runtime cannot be waited for from inside another.
    fn drop(&mut self) {
        let runtime = self.0.take();
        thread::spawn(|| drop(runtime)).join().unwrap();
    }
}

impl Node {
    /// The same player or operator, through this node.
    pub fn reach(&self, client: &Client) -> Client {
        let mut client = client.clone();
        client.caller.server = self.server.clone();
        client
    }

    /// From now on it does its background work by itself, under leases, as a real node does.
    pub fn run(&self) {
        self.process.run(&self.backend);
    }
}

impl Rig {
    /// Restarts it on NATS, under a prefix of its own. Every later node joins it there.
    pub async fn join_bus(&mut self) {
        let url = env::var(VARIABLE).unwrap_or_else(|_| panic!("set {VARIABLE} to the URL of a NATS server"));
        self.bus = Some(format!("{url}?prefix=test-{:x}", fastrand::u64(..)));
        self.restart().await;
    }

    pub async fn another_node(&self) -> Node {
        self.another_node_with(|_| {}).await
    }

    /// It has every role, and a name of its own.
    pub async fn another_node_with(&self, change: impl FnOnce(&mut Settings)) -> Node {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        listener.set_nonblocking(true).unwrap();
        let address = listener.local_addr().unwrap();
        let mut settings = settings(&self.scratch, &self.host, &self.clock);
        settings.node = matchlock_backend::Node::new(&format!("node-{}", address.port()), &NodeRole::ALL);
        change(&mut settings);

        let (process, relay) = (Process::new(), Relay::default());
        let bus = self.bus.as_ref().map(|url| {
            let nats =
                url.split('?').next().unwrap().trim_end_matches('/').rsplit(['/', '@']).next().unwrap();
            let (address, work) = relay.lead_to(nats.to_owned());
            process.runtime().spawn(work);
            url.replace(nats, &address.to_string())
        });
        let backend = process.start(&listener, settings, bus).await;
        Node { backend, server: Server::parse(&format!("http://{address}")).unwrap(), process, relay }
    }
}
