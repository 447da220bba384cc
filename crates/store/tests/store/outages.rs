//! PostgreSQL when a process freezes, or a connection ends at a bad moment.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use futures_util::future::join_all;
use matchlock_store::{Database, Error, Location, Migrations, PostgresServer, Transaction};
use postgres::config::{Config, Host};

use crate::scratch::Scratch;
use crate::{NOTES, open};

/// It stands between a database and its server.
#[derive(Default)]
struct Relay {
    /// How many more connections it ends at once, as a server that is starting does.
    refusals: AtomicU32,
    loses_next_commit_reply: AtomicBool,
}

impl Relay {
    async fn open(scratch: &Scratch, pool_size: usize) -> (Arc<Self>, Database) {
        let Location::Postgres(server) = &scratch.location else { panic!() };
        let (real, mut config) = (&server.config, Config::new());
        let Host::Tcp(host) = real.get_hosts()[0].clone() else { panic!("PostgreSQL must be on TCP") };
        let relay = Arc::<Self>::default();
        let address = relay.clone().listen((host, real.get_ports().first().copied().unwrap_or(5432)));
        config.host("127.0.0.1").port(address.port()).user(real.get_user().unwrap());
        config.password(real.get_password().unwrap_or_default()).dbname(real.get_dbname().unwrap());
        config.options(real.get_options().unwrap());
        let location = Location::Postgres(Box::new(PostgresServer { config, pool_size }));
        (
            relay,
            Database::open(&location, vec![Migrations { service: "notes", scripts: &[NOTES] }])
                .await
                .unwrap(),
        )
    }

    fn listen(self: Arc<Self>, server: (String, u16)) -> SocketAddr {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        thread::spawn(move || {
            for client in listener.incoming().map(Result::unwrap) {
                if self.refusals.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1)).is_err() {
                    let server = TcpStream::connect(&server).unwrap();
                    self.clone().pass(client.try_clone().unwrap(), server.try_clone().unwrap());
                    self.clone().pass(server, client);
                }
            }
        });
        address
    }

    fn pass(self: Arc<Self>, mut from: TcpStream, mut to: TcpStream) {
        thread::spawn(move || {
            let (mut buffer, _) = ([0; 4096], to.set_nodelay(true));
            while let Ok(count @ 1..) = from.read(&mut buffer) {
                let is_commit_reply = buffer.starts_with(b"C\0\0\0\x0bCOMMIT");
                let is_lost = is_commit_reply && self.loses_next_commit_reply.swap(false, SeqCst);
                if is_lost || to.write_all(&buffer[..count]).is_err() {
                    break;
                }
            }
            let _ = to.shutdown(Shutdown::Both);
        });
    }
}

fn append(tx: &Transaction) -> Result<u64, Error> {
    tx.run("INSERT INTO notes SELECT count(*), 'a' FROM notes", &[])
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_transaction_rides_out_a_restart_in_its_middle_and_counts_once() {
    crate::run(Scratch::postgres(), async |scratch| {
        let ((relay, database), is_first) = (Relay::open(scratch, 1).await, AtomicBool::new(true));
        relay.refusals.store(2, SeqCst);
        let interrupted = move |tx: &Transaction| {
            append(tx)?;
            tx.exists(
                "SELECT pg_terminate_backend(pg_backend_pid()) WHERE ?1",
                &[&is_first.swap(false, SeqCst)],
            )
        };
        assert_eq!(database.write(interrupted).await, Ok(false));
        assert_eq!((relay.refusals.load(SeqCst), scratch.rows("SELECT id FROM notes").len()), (0, 1));
    });
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_write_whose_commit_goes_unanswered_is_not_run_again() {
    crate::run(Scratch::postgres(), async |scratch| {
        let (relay, database) = Relay::open(scratch, 1).await;
        relay.loses_next_commit_reply.store(true, SeqCst);
        assert!(matches!(database.write(append).await, Err(Error::Unavailable(_))));
        relay.loses_next_commit_reply.store(true, SeqCst);
        assert_eq!(database.read(|tx| tx.one("SELECT count(*) FROM notes", &[])).await, Ok(1_i64));
    });
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_frozen_process_loses_its_locks_and_its_write_comes_once_after_the_thaw() {
    const ADD: &str = "UPDATE notes SET note = note || ?1";
    crate::run(Scratch::postgres(), async |scratch| {
        let [frozen, other] =
            [open(scratch, &[NOTES]).await.unwrap(), open(scratch, &[NOTES]).await.unwrap()];
        other.write(append).await.unwrap();
        let ((locked, is_locked), (thaw, thawed)) = (mpsc::channel(), mpsc::channel::<()>());
        let thawed = Mutex::new(thawed);
        let freezing = frozen.write(move |tx| {
            tx.run(ADD, &[&"-frozen"]).inspect(|_| _ = (locked.send(()), thawed.lock().unwrap().recv()))
        });
        let meanwhile = async move {
            is_locked.recv().unwrap();
            other.write(|tx| tx.run(ADD, &[&"-other"])).await.unwrap();
            drop(thaw);
        };
        let expected = match tokio::join!(biased; freezing, meanwhile).0 {
            Ok(_) => "a-other-frozen",
            // The connection's end may overtake the server's word on why.
            Err(_) => "a-other",
        };
        assert_eq!(scratch.rows("SELECT note FROM notes"), [[expected]]);
    });
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_pool_opens_no_more_connections_than_its_size() {
    crate::run(Scratch::postgres(), async |scratch| {
        let (_, database) = Relay::open(scratch, 2).await;
        let ask = |_| database.read(|tx| tx.one::<i64>("SELECT pg_backend_pid() FROM pg_sleep(0.01)", &[]));
        let processes = join_all((0..20).map(ask)).await.into_iter().map(Result::unwrap);
        assert!(std::collections::BTreeSet::from_iter(processes).len() <= 2);
    });
}
