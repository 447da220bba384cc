//! Each client is an app with a socket of its own. Renet's stock transport does not tell the size of what it
//! receives, so the datagrams are passed between the socket and netcode here.

use std::io::{BufReader, ErrorKind};
use std::mem;
use std::net::{Ipv4Addr, TcpStream, UdpSocket};
use std::time::Instant;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon_renet::{RenetClient, RepliconRenetClientPlugin};
use fastrand::Rng;
use renetcode::{ClientAuthentication, ConnectToken, NETCODE_MAX_PACKET_BYTES, NetcodeClient};

use crate::protocol::{Input, SEATS};
use crate::totals::{self, Total};
use crate::{app, game};

static STATES_DECODED: Total = Total::new();
static BYTES_RECEIVED: Total = Total::new();

pub fn run(matches: usize, address: &str) -> Result {
    totals::report([&STATES_DECODED, &BYTES_RECEIVED]);

    let mut clients = Vec::new();
    for number in 0..matches {
        let server =
            TcpStream::connect(address).map_err(|error| format!("cannot reach {address}: {error}"))?;
        let mut tokens = BufReader::new(server);
        for _ in 0..SEATS {
            let token = ConnectToken::read(&mut tokens)
                .map_err(|error| format!("no connect token came for match {number}: {error}"))?;
            clients.push(Client::new(token)?);
        }
    }

    let mut random = Rng::with_seed(0);
    app::on_every_tick(|| clients.iter_mut().try_for_each(|client| client.tick(&mut random)))
}

struct Client {
    app: App,
    socket: UdpSocket,
    netcode: NetcodeClient,
    last_tick: Option<Instant>,
}

impl Client {
    fn new(connect_token: ConnectToken) -> Result<Self> {
        let replicon = RepliconPlugins.build().disable::<ServerPlugin>().disable::<ServerMessagePlugin>();
        let mut app = app::new(replicon, RepliconRenetClientPlugin);
        let connection = RenetClient::new(app::connection_config(&app));
        app.insert_resource(connection).init_resource::<ClientReplicationStats>();

        let netcode = NetcodeClient::new(app::unix_time()?, ClientAuthentication::Secure { connect_token })?;
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.connect(netcode.server_addr())?;
        socket.set_nonblocking(true)?;
        Ok(Self { app, socket, netcode, last_tick: None })
    }

    fn tick(&mut self, random: &mut Rng) -> Result {
        self.receive()?;
        if self.netcode.is_connected() {
            self.app.world_mut().write_message(Input([(); 3].map(|()| game::within(1.0, random))));
        }
        self.app.update();
        let stats = mem::take(&mut *self.app.world_mut().resource_mut::<ClientReplicationStats>());
        // Replicon counts a message before it has applied it. Every unit changes on every tick.
        if stats.entities_changed >= SEATS {
            STATES_DECODED.add(stats.messages);
        }
        self.send()
    }

    fn receive(&mut self) -> Result {
        let mut connection = self.app.world_mut().resource_mut::<RenetClient>();
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        loop {
            let length = match self.socket.recv(&mut buffer) {
                Ok(length) => length,
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error.into()),
            };
            BYTES_RECEIVED.add(length);
            if let Some(payload) = self.netcode.process_packet(&mut buffer[..length]) {
                connection.process_packet(payload);
            }
        }
        if let Some(reason) = self.netcode.disconnect_reason() {
            return Err(format!("a client was disconnected: {reason}").into());
        }
        if self.netcode.is_connected() {
            connection.set_connected();
        }
        Ok(())
    }

    fn send(&mut self) -> Result {
        if self.netcode.is_connected() {
            for packet in self.app.world_mut().resource_mut::<RenetClient>().get_packets_to_send() {
                let (_, datagram) = self.netcode.generate_payload_packet(&packet)?;
                self.socket.send(datagram)?;
            }
        }
        let now = Instant::now();
        let elapsed = now - self.last_tick.replace(now).unwrap_or(now);
        if let Some((datagram, _)) = self.netcode.update(elapsed) {
            self.socket.send(datagram)?;
        }
        Ok(())
    }
}
