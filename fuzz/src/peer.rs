//! The fuzzer's end of a link. It keeps the numbers, the acknowledgements and the stream in order, so that a changed
//! body or message gets past them.

use std::time::Duration;

use matchlock_protocol::{Channel, MAX_PACKET, Packet};
use matchlock_wire::BitWriter;

/// More than a channel's header takes.
const HEADER_BYTES: usize = 16;

#[derive(Default)]
pub struct Peer {
    channel: Channel,
}

impl Peer {
    /// Takes a packet of the real side's, and gives its body if it is data.
    pub fn hear(&mut self, packet: &[u8], now: Duration) -> Option<Vec<u8>> {
        assert!(packet.len() <= MAX_PACKET, "a packet of {} bytes was sent", packet.len());
        let Ok(Packet::Data(mut input)) = Packet::parse(packet) else { return None };
        let incoming = self.channel.open(&mut input).ok()?;
        self.channel.accept(incoming, now);
        let next_byte = || input.bits(input.bits_left().clamp(1, 8) as u32).ok().map(|byte| byte as u8);
        Some(std::iter::from_fn(next_byte).collect())
    }

    pub fn next_message(&mut self) -> Option<Vec<u8>> {
        let mut message = Vec::new();
        self.channel.pop(&mut message).then_some(message)
    }

    pub fn queue(&mut self, message: &[u8]) {
        // A full stream drops it, as a client's does.
        let _ = self.channel.push(message);
    }

    /// A body does not say how many of its last zeros are padding, and a packet may not end in a byte of that. So this
    /// gives the packet at each length that it may have. They have one number, so only one is used.
    pub fn wrap(&mut self, body: &[u8], now: Duration) -> Vec<Vec<u8>> {
        let mut out = BitWriter::default();
        self.channel.begin(&mut out, now, MAX_PACKET.saturating_sub(HEADER_BYTES + body.len()));
        out.append(body, body.len() * 8);
        let packet = out.finish();
        let zeros = packet.iter().rev().take(2).take_while(|&&byte| byte == 0).count();
        (0..=zeros).rev().map(|cut| packet[..packet.len() - cut].to_vec()).collect()
    }
}
