//! A host's name, address and ports, as its GameServer has them. A flag wins over each but the ports.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZeroUsize;

use super::ROOMS;
use super::sidecar::GameServer;
use crate::server::serve::options::Settings;
use crate::server::values::{self, Offer};

/// The UDP ports are bound under their public numbers, so their policy must be `Passthrough`.
pub fn apply(server: &GameServer, settings: &mut Settings) -> Result<(), String> {
    let status = &server.status;
    let port = |name: &str| status.ports.iter().find(|it| it.name == name).map(|it| it.port);
    let lacks = |name: &str| format!("the GameServer has no port named `{name}`");
    let unfit = |what: &str, cause: String| format!("the GameServer's {what} does not suit: {cause}");

    settings.udp_ports = (0..).map_while(|thread| port(&format!("udp-{thread}"))).collect();
    settings.threads = NonZeroUsize::new(settings.udp_ports.len()).ok_or_else(|| lacks("udp-0"))?;
    settings.webtransport = match port("webtransport") {
        Some(port) if settings.webtransport != Offer::Off => Offer::OnPort(port),
        _ => Offer::Off,
    };

    let host = match settings.front.public_host.take() {
        Some(given) => given,
        None => values::public_host(&status.address).map_err(|cause| unfit("address", cause))?,
    };
    if settings.listen.ip().is_loopback() && !host.address.is_loopback() {
        let anywhere =
            if host.address.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
        let advice = SocketAddr::new(anywhere, settings.listen.port());
        return Err(format!("players cannot reach a GameServer on loopback: add --listen {advice}"));
    }
    if settings.part.public_url.is_none() {
        let scheme = if settings.certificate.is_some() { "https" } else { "http" };
        let port = port("http").ok_or_else(|| lacks("http"))?;
        settings.part.public_url = Some(format!("{scheme}://{}:{port}", host.name));
    }
    settings.front.public_host = Some(host);

    if settings.part.name.is_none() {
        let name = values::node_name(&server.object_meta.name).map_err(|cause| unfit("name", cause))?;
        settings.part.name = Some(name);
    }
    if settings.part.capacity.is_none() {
        // A host that was started again may find the zero that it left while it drained.
        let rooms = status.counters.get(ROOMS).filter(|rooms| rooms.capacity != 0);
        let capacity = rooms.map(|rooms| values::capacity(&rooms.capacity.to_string())).transpose();
        settings.part.capacity = capacity.map_err(|cause| unfit("capacity of rooms", cause))?;
    }
    Ok(())
}
