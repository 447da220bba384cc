//! Each match is an app with a UDP socket of its own. The address that is printed is a TCP one, where a
//! connection opens a match and is given the connect tokens of its seats.

use std::io::{ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener, UdpSocket};

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon::shared::backend::channels::ServerChannel;
use bevy_replicon_renet::netcode::{
    ConnectToken, NetcodeServerTransport, ServerAuthentication, ServerConfig, generate_random_bytes,
};
use bevy_replicon_renet::{RenetServer, RepliconRenetServerPlugin};

use crate::protocol::{Input, SEATS};
use crate::totals::{self, Total};
use crate::{app, game};

const PROTOCOL: u64 = 12;
const TOKEN_SECONDS: u64 = 300;
const TIMEOUT_SECONDS: i32 = 15;

static CLIENTS_CONNECTED: Total = Total::new();
static MATCH_TICKS: Total = Total::new();
static INPUTS_RECEIVED: Total = Total::new();
static STATES_SENT: Total = Total::new();

pub fn run(most_matches: usize) -> Result {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    listener.set_nonblocking(true)?;
    println!("{}", listener.local_addr()?);
    totals::report([&CLIENTS_CONNECTED, &MATCH_TICKS, &INPUTS_RECEIVED, &STATES_SENT]);

    let mut matches = Vec::new();
    app::on_every_tick(|| {
        if matches.len() < most_matches {
            match listener.accept() {
                Ok((mut players, _)) => matches.push(open_match(matches.len(), &mut players)?),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error.into()),
            }
        }
        matches.iter_mut().for_each(App::update);
        MATCH_TICKS.add(matches.len());
        Ok(())
    })
}

fn open_match(number: usize, players: &mut impl Write) -> Result<App> {
    let replicon = RepliconPlugins
        .set(ServerPlugin::new(PostUpdate))
        .disable::<ClientPlugin>()
        .disable::<ClientMessagePlugin>();
    let mut app = app::new(replicon, RepliconRenetServerPlugin);
    game::start(app.world_mut(), number);

    let server = RenetServer::new(app::connection_config(&app));
    app.insert_resource(server)
        .insert_resource(listen(players)?)
        .add_observer(|_: On<Add, AuthorizedClient>| CLIENTS_CONNECTED.add(1))
        .add_observer(|_: On<Remove, AuthorizedClient>| CLIENTS_CONNECTED.subtract(1))
        .add_systems(PreUpdate, (count_inputs, game::step).chain().after(ServerSystems::Receive))
        .add_systems(PostUpdate, count_states.after(ServerSystems::Send).before(ServerSystems::SendPackets));
    Ok(app)
}

/// Binds a match's socket, and writes a token for each seat.
fn listen(players: &mut impl Write) -> Result<NetcodeServerTransport> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    let addresses = vec![socket.local_addr()?];
    let private_key = generate_random_bytes();
    let now = app::unix_time()?;

    let mut tokens = Vec::new();
    for seat in 0..SEATS as u64 {
        let token = ConnectToken::generate(
            now,
            PROTOCOL,
            TOKEN_SECONDS,
            seat,
            TIMEOUT_SECONDS,
            addresses.clone(),
            None,
            &private_key,
        )?;
        token.write(&mut tokens)?;
    }
    players.write_all(&tokens)?;

    let config = ServerConfig {
        current_time: now,
        max_clients: SEATS,
        protocol_id: PROTOCOL,
        public_addresses: addresses,
        authentication: ServerAuthentication::Secure { private_key },
    };
    Ok(NetcodeServerTransport::new(config, socket)?)
}

fn count_inputs(mut inputs: MessageReader<FromClient<Input>>) {
    INPUTS_RECEIVED.add(inputs.read().count());
}

/// All that changes in a tick fits one message.
fn count_states(messages: Res<ServerMessages>) {
    let mutations = usize::from(ServerChannel::Mutations);
    STATES_SENT.add(messages.iter_sent().filter(|&(_, channel, _)| channel == mutations).count());
}
