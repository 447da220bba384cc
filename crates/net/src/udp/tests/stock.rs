//! Each of our sides against `renetcode`'s other side.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use renetcode::{
    ClientAuthentication, ConnectToken, NetcodeClient, NetcodeServer, ServerAuthentication, ServerConfig,
    ServerResult,
};

use super::*;
use crate::udp::PROTOCOL_ID;

/// Enough for sequence numbers of more than one byte.
const PACKETS: u16 = 300;

#[test]
fn a_stock_client_is_served_with_our_token() {
    let connect_token = ConnectToken::read(&mut &BASE64_STANDARD.decode(token()).unwrap()[..]).unwrap();
    let mut client =
        NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token }).unwrap();
    let mut rig = Rig::new();
    for _ in 0..2 {
        let (datagram, host) = client.update(Duration::ZERO).unwrap();
        assert_eq!(host, address(HOST));
        for mut answer in rig.deliver(address(PLAYER), datagram) {
            client.process_packet(&mut answer);
        }
    }

    for packet in (0..PACKETS).map(u16::to_le_bytes) {
        rig.deliver(address(PLAYER), client.generate_payload_packet(&packet).unwrap().1);
        assert_eq!(rig.packets.pop().unwrap(), packet);
        rig.server.send(rig.links[0], &packet);
        assert_eq!(client.process_packet(&mut rig.sent()[0]), Some(&packet[..]));
    }
    rig.deliver(address(PLAYER), client.disconnect().unwrap().1);
    assert_eq!((rig.departures, rig.server.counters().dropped()), (1, 0));
}

#[test]
fn our_client_is_served_by_a_stock_server() {
    let mut server = NetcodeServer::new(ServerConfig {
        current_time: UNIX_TIME,
        max_clients: 1,
        protocol_id: PROTOCOL_ID,
        public_addresses: vec![address(HOST)],
        authentication: ServerAuthentication::Secure { private_key: key().for_udp_tokens() },
    });
    let (mut client, from) = (client(), address(PLAYER));
    let mut request = polled(&mut client, Duration::ZERO);
    let ServerResult::PacketToSend { payload, .. } = server.process_packet(from, &mut request) else {
        panic!("the request was refused");
    };
    client.receive(payload);
    let mut response = polled(&mut client, Duration::ZERO);
    let ServerResult::ClientConnected { client_id, user_data, payload, .. } =
        server.process_packet(from, &mut response)
    else {
        panic!("the response was refused");
    };
    assert!(user_data.starts_with(TICKET.as_bytes()));
    client.receive(payload);

    for packet in (0..PACKETS).map(u16::to_le_bytes) {
        let mut datagram = sealed(&mut client, &packet);
        assert_eq!(
            server.process_packet(from, &mut datagram),
            ServerResult::Payload { client_id, payload: &packet }
        );
        let (_, answer) = server.generate_payload_packet(client_id, &packet).unwrap();
        assert_eq!(client.receive(answer), Some(&packet[..]));
    }
    client.close(|datagram| drop(server.process_packet(from, &mut datagram.to_vec())));
    assert_eq!(server.connected_clients(), 0);
}
