//! A node's way to NATS, which a test can cut.

use std::net::{Ipv4Addr, SocketAddr};

use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

/// It stays cut until it is mended, and ends when it is dropped.
pub struct Relay {
    is_cut: watch::Sender<bool>,
}

impl Default for Relay {
    fn default() -> Self {
        Self { is_cut: watch::Sender::new(false) }
    }
}

impl Relay {
    /// Returns the address that leads to `server`, and the work of passing bytes on.
    pub fn lead_to(&self, server: String) -> (SocketAddr, impl Future<Output = ()> + use<>) {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        listener.set_nonblocking(true).unwrap();
        let (address, is_cut) = (listener.local_addr().unwrap(), self.is_cut.subscribe());
        let work = async move {
            let listener = TcpListener::from_std(listener).unwrap();
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(pass(client, server.clone(), is_cut.clone()));
            }
        };
        (address, work)
    }

    pub fn cut(&self) {
        self.is_cut.send_replace(true);
    }

    pub fn mend(&self) {
        self.is_cut.send_replace(false);
    }
}

async fn pass(mut client: TcpStream, server: String, mut is_cut: watch::Receiver<bool>) {
    let copy = async {
        let mut server = TcpStream::connect(server).await?;
        client.set_nodelay(true).and(server.set_nodelay(true))?;
        copy_bidirectional(&mut client, &mut server).await
    };
    tokio::select! {
        biased;
        _ = is_cut.wait_for(|&is_cut| is_cut) => {}
        _ = copy => {}
    }
}
