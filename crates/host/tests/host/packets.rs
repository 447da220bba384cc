//! Bad packets are dropped and counted, and the match goes on.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use fastrand::Rng;
use matchlock_client::Status;
use matchlock_core::{Replicate, Tick};
use matchlock_protocol::inputs::{Batch, ViewLag};
use matchlock_protocol::{Channel, Hello, MAX_PACKET};
use matchlock_wire::{BitWriter, Precision};

use crate::game::Input;
use crate::rig::{Match, Player, Rig, WAYS, Way, schema, until};

fn noise(length: usize, random: &mut Rng) -> Vec<u8> {
    (0..length).map(|_| random.u8(..)).collect()
}

/// Stands between one client and the host, and so can send from the address that the host knows.
struct Tap {
    socket: UdpSocket,
    host: SocketAddr,
    client: Option<SocketAddr>,
    last_from_client: Vec<u8>,
}

impl Tap {
    fn new(game: &Match) -> Self {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        socket.set_nonblocking(true).unwrap();
        Self { socket, host: game.placement.udp, client: None, last_from_client: Vec::new() }
    }

    fn join(&mut self, rig: &Rig, game: &Match) -> Player {
        let mut detour = game.clone();
        detour.placement.udp = self.socket.local_addr().unwrap();
        let mut player = rig.show(&detour, &rig.ticket(game, 0), Way::Udp);
        self.carry(&mut player);
        player
    }

    /// Passes datagrams on until the player has had twenty more snapshots.
    fn carry(&mut self, player: &mut Player) {
        let (goal, mut buffer) = (player.client.statistics().snapshots + 20, [0; 2048]);
        until("snapshots through the tap", || {
            player.update();
            while let Ok((length, sender)) = self.socket.recv_from(&mut buffer) {
                if sender == self.host {
                    self.socket.send_to(&buffer[..length], self.client.unwrap()).unwrap();
                } else {
                    (self.client, self.last_from_client) = (Some(sender), buffer[..length].to_vec());
                    self.send(&buffer[..length]);
                }
            }
            player.client.statistics().snapshots >= goal
        });
    }

    fn send(&self, datagram: &[u8]) {
        self.socket.send_to(datagram, self.host).unwrap();
    }
}

#[test]
fn random_datagrams_from_a_stranger_get_no_answer() {
    let rig = Rig::new();
    let game = rig.open();
    let (mut player, stranger) = (rig.join(&game, 0, Way::Udp), Tap::new(&game));
    let mut random = Rng::with_seed(1);
    for round in 1..=40 {
        for kind in 0..25 {
            let length = random.choice([1, 2, 17, 18, 30, 333, 1078, 1400]).unwrap();
            stranger.send(&[vec![kind * 7], noise(length - 1, &mut random)].concat());
        }
        until("each to be counted", || rig.metric("packets_malformed_total") == round * 25);
    }
    player.plays_on();
    assert!(stranger.socket.recv(&mut [0; 2048]).is_err());
}

#[test]
fn cut_changed_oversized_and_replayed_datagrams_leave_a_link_as_it_was() {
    let rig = Rig::new();
    let game = rig.open();
    let mut tap = Tap::new(&game);
    let mut player = tap.join(&rig, &game);
    let (genuine, before) = (tap.last_from_client.clone(), rig.metric("packets_malformed_total"));

    for place in 0..genuine.len() {
        let mut changed = genuine.clone();
        changed[place] ^= 1;
        tap.send(&changed);
        tap.send(&genuine[..place]);
    }
    tap.send(&[genuine.clone(), vec![0; 8_000]].concat());
    (0..5).for_each(|_| tap.send(&genuine));

    until("the copies to be counted", || rig.metric("packets_replayed_total") >= 5);
    assert_eq!(rig.metric("packets_malformed_total") - before, 2 * genuine.len() as u64 + 1);
    tap.carry(&mut player);
    assert_eq!(player.client.status(), Status::Playing);
}

#[test]
fn a_seated_player_who_sends_noise_disturbs_nobody() {
    for way in WAYS {
        let rig = Rig::new();
        let game = rig.open();
        let (mut noisy, mut other) = (rig.join(&game, 0, way), rig.join(&game, 1, way));
        let mut random = Rng::with_seed(2);
        until("a hundred packets to be dropped", || {
            let length = random.choice([0, 3, 9, 60, MAX_PACKET, MAX_PACKET + 20]).unwrap();
            noisy.client.transport_mut().send(&noise(length, &mut random));
            other.update();
            rig.metric("packets_malformed_total") >= 100
        });
        other.plays_on();
    }
}

#[test]
fn inputs_that_are_nan_or_out_of_range_never_reach_the_rules() {
    for (way, lever) in [(Way::Udp, f32::NAN), (Way::WebSocket, f32::INFINITY), (Way::Udp, 1.5)] {
        let (rig, schema, began) = (Rig::new(), schema(), Instant::now());
        let game = rig.open();
        let mut honest = rig.join(&game, 0, way);
        let mut link = rig.dial(&game, &rig.ticket(&game, 1).sign(&rig.key), way);
        let (mut channel, mut batch, mut out) = (Channel::default(), Batch::default(), BitWriter::default());
        // Storing an input would make it sound.
        let mut words = vec![0; Input::WORDS];
        Input::default().store(Precision::Exact, &mut words);
        words[Input::WORDS - 1] = lever.to_bits().cast_signed();

        until("twenty inputs to be refused", || {
            honest.update();
            link.poll(began.elapsed());
            link.send(&Hello::new(schema.compatibility).to_packet());
            batch.restart(Tick(honest.client.received_tick().0 + 8));
            batch.push(ViewLag::from_ticks(0.0), &words);
            channel.begin(&mut out, Duration::ZERO, 0);
            batch.write(&mut out, &schema.input);
            link.send(out.finish());
            rig.metric("inputs_refused_total") >= 20
        });
        honest.plays_on();
        assert_eq!(rig.metric("match_faults_total"), 0);
    }
}
