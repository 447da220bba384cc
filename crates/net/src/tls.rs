//! TLS: a server's certificate from files, and what a native client trusts.

mod files;
mod pem;

use std::sync::{Arc, LazyLock};

use rustls::crypto::CryptoProvider;
use rustls::server::ResolvesServerCert;
use rustls::{ClientConfig, NamedGroup, RootCertStore, ServerConfig};
use tokio::io;
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

pub use self::files::{CertificateError, CertificateFiles};

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but UDP needs it anyway")]
fn ring() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

pub(crate) fn server_config(certificates: Arc<dyn ResolvesServerCert>, protocol: &[u8]) -> ServerConfig {
    // A browser opens with a share for X25519. Rustls would rather have P-384, at the cost of a round trip.
    let mut provider = ring();
    provider.kx_groups.retain(|group| group.name() != NamedGroup::secp384r1);
    let mut config = ServerConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .expect("ring has the default versions")
        .with_no_client_auth()
        .with_cert_resolver(certificates);
    config.alpn_protocols = vec![protocol.to_vec()];
    config
}

/// Trusts the system's authorities, or those in the file that `SSL_CERT_FILE` names.
pub(crate) static CLIENT_CONFIG: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let builder = ClientConfig::builder_with_provider(ring().into())
        .with_safe_default_protocol_versions()
        .expect("ring has the default versions");
    Arc::new(builder.with_root_certificates(roots).with_no_client_auth())
});

/// A client's handshake. `host` is as in a URL.
pub async fn connect(host: &str, stream: TcpStream) -> io::Result<TlsStream<TcpStream>> {
    TlsConnector::from(CLIENT_CONFIG.clone()).connect(server_name(host)?, stream).await
}

pub(crate) fn server_name(host: &str) -> io::Result<rustls::pki_types::ServerName<'static>> {
    host.trim_matches(['[', ']']).to_owned().try_into().map_err(io::Error::other)
}
