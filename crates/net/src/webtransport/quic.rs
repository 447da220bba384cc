//! QUIC's settings: what one connection may hold, and how it sends.

use std::any::Any;
use std::sync::Arc;
use std::time::Instant;

use matchlock_protocol::{LINK_TIMEOUT, MAX_PACKET};
use wtransport::quinn::congestion::{Controller, ControllerFactory};
use wtransport::quinn::{TransportConfig, VarInt};

use crate::relay::QUEUE;

/// What every IPv6 path carries. From QUIC's own least, 1,200, a full packet would not fit until a probe had passed.
const UDP_PAYLOAD: u16 = 1232;

/// Streams carry HTTP/3's settings, one request and one ticket.
const STREAM_BYTES: u32 = 16 << 10;

pub fn limits() -> TransportConfig {
    let mut limits = TransportConfig::default();
    limits
        .max_idle_timeout(LINK_TIMEOUT.try_into().ok())
        .initial_mtu(UDP_PAYLOAD)
        .min_mtu(UDP_PAYLOAD)
        .mtu_discovery_config(None)
        .max_concurrent_bidi_streams(VarInt::from_u32(2))
        .max_concurrent_uni_streams(VarInt::from_u32(8))
        .stream_receive_window(STREAM_BYTES.into())
        .receive_window(STREAM_BYTES.into())
        .datagram_receive_buffer_size(Some(QUEUE * MAX_PACKET))
        .datagram_send_buffer_size(QUEUE * MAX_PACKET)
        .congestion_controller_factory(Arc::new(FixedWindow));
    limits
}

/// A room sends at most a packet a tick, and backs off by itself when a link stalls. A window that shrank with each
/// loss on a radio would only make snapshots wait.
struct FixedWindow;

impl Controller for FixedWindow {
    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, _: u64) {}

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        64 << 10
    }

    fn initial_window(&self) -> u64 {
        self.window()
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self)
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

impl ControllerFactory for FixedWindow {
    fn build(self: Arc<Self>, _: Instant, _: u16) -> Box<dyn Controller> {
        self.clone_box()
    }
}
