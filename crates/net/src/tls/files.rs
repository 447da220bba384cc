//! A certificate and its key, from files that may be renewed while the server runs.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use rustls::crypto::ring::sign::any_supported_type;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio::io;
use tokio::net::TcpStream;
use tokio::task::spawn_blocking;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

use super::{pem, server_config};

const MAX_BYTES: usize = 256 << 10;

const RENEWAL_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct CertificateError {
    path: PathBuf,
    cause: String,
}

#[derive(Clone)]
pub struct CertificateFiles {
    chain: PathBuf,
    key: PathBuf,
    shown: Arc<Shown>,
    acceptor: TlsAcceptor,
}

#[derive(Debug)]
struct Shown(RwLock<Arc<CertifiedKey>>);

impl CertificateFiles {
    /// Both may be one file.
    pub fn open(chain: &Path, key: &Path) -> Result<Self, CertificateError> {
        let shown = Arc::new(Shown(RwLock::new(Arc::new(load(chain, key)?))));
        let acceptor = Arc::new(server_config(shown.clone(), b"http/1.1")).into();
        Ok(Self { chain: chain.to_owned(), key: key.to_owned(), shown, acceptor })
    }

    pub async fn accept(&self, stream: TcpStream) -> io::Result<TlsStream<TcpStream>> {
        self.acceptor.accept(stream).await
    }

    /// Takes up each good pair that the files come to hold, and never returns. A fault is logged once.
    pub async fn follow_renewals(self) {
        let mut last_fault = None;
        loop {
            tokio::time::sleep(RENEWAL_INTERVAL).await;
            let files = self.clone();
            let fault = spawn_blocking(move || files.renew()).await.ok().and_then(Result::err);
            if let Some(cause) = fault.as_ref().filter(|_| fault != last_fault) {
                tracing::warn!(%cause, "keeping the certificate that is in use");
            }
            last_fault = fault;
        }
    }

    fn renew(&self) -> Result<(), CertificateError> {
        let found = Arc::new(load(&self.chain, &self.key)?);
        let mut shown = self.shown.0.write().unwrap_or_else(PoisonError::into_inner);
        if shown.cert != found.cert {
            *shown = found;
            tracing::info!("certificate renewed");
        }
        Ok(())
    }
}

impl ResolvesServerCert for Shown {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        Some(self.0.read().unwrap_or_else(PoisonError::into_inner).clone())
    }
}

fn load(chain_path: &Path, key_path: &Path) -> Result<CertifiedKey, CertificateError> {
    let at = |path: &Path, cause| CertificateError { path: path.to_owned(), cause };
    let chain = read(chain_path).and_then(|bytes| pem::chain(&bytes)).map_err(|it| at(chain_path, it))?;
    let key = read(key_path).and_then(|bytes| pem::key(&bytes)).map_err(|it| at(key_path, it))?;
    let advice = "the key is damaged, or is not P-256, P-384, Ed25519, or RSA of 2,048 to 4,096 bits";
    let signer = any_supported_type(&key).map_err(|_| at(key_path, advice.to_owned()))?;
    let pair = CertifiedKey::new(chain, signer);
    match pair.keys_match() {
        Ok(()) => Ok(pair),
        Err(rustls::Error::InconsistentKeys(_)) => {
            let cause = format!("this is not the key of the first certificate in {}", chain_path.display());
            Err(at(key_path, cause))
        }
        Err(cause) => Err(at(chain_path, format!("the certificate is not a valid X.509 version 3: {cause}"))),
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|cause| format!("cannot read the file: {cause}"))?;
    if bytes.len() > MAX_BYTES { Err(format!("the file is over {} KiB", MAX_BYTES >> 10)) } else { Ok(bytes) }
}
