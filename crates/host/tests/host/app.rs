//! The real app, on a device whose network a test can take away.

use std::cell::Cell;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::rc::Rc;
use std::time::{Duration, Instant};

use matchlock_client::{App, Platform, Request, Response};
use matchlock_core::{Image, Schema};
use matchlock_net::udp::UdpTransport;
use matchlock_net::websocket::WebSocketTransport;
use matchlock_protocol::admission::Admission;
use matchlock_protocol::{Transport, TransportState};

use crate::browser::Browser;
use crate::game::{Buttons, Input, World};
use crate::rig::{Rig, Way, until};

pub struct Device<'a> {
    rig: &'a Rig,
    way: Way,
    response: Option<Response>,
    /// Whether the newest link is cut.
    cut: Rc<Cell<bool>>,
    pub admissions: Vec<Admission>,
    pub remembered: Option<String>,
}

impl Platform for Device<'_> {
    type Transport = Link;

    fn request(&mut self, Request { path, body }: Request) {
        let (method, body) = (if body.is_some() { "POST" } else { "GET" }, body.unwrap_or_default());
        let headers = format!("Content-Type: application/msgpack\r\nContent-Length: {}", body.len());
        let head = format!("{method} {path} HTTP/1.0\r\n{headers}\r\n\r\n");
        let (mut stream, mut bytes) = (TcpStream::connect(self.rig.http).unwrap(), Vec::new());
        stream.write_all(&[head.as_bytes(), &body].concat()).unwrap();
        stream.read_to_end(&mut bytes).unwrap();
        let status = str::from_utf8(&bytes[9..12]).unwrap().parse().unwrap();
        let end = bytes.windows(4).position(|window| window == b"\r\n\r\n").unwrap();
        self.response = Some(Response { status, body: bytes.split_off(end + 4) });
    }

    fn response(&mut self) -> Option<Result<Response, String>> {
        self.response.take().map(Ok)
    }

    /// Each link has a new socket, and so comes from a new address.
    fn connect(&mut self, admission: &Admission) -> Result<Link, String> {
        let (Rig { http, runtime, .. }, ticket) = (self.rig, &admission.ticket);
        let url = format!("ws://{http}{}", admission.websocket);
        let transport: Box<dyn Transport> = match self.way {
            Way::Udp => Box::new(UdpTransport::connect(&admission.udp_token).unwrap()),
            Way::WebSocket => Box::new(WebSocketTransport::connect(&url, *http, ticket).unwrap()),
            Way::WebTransport => {
                Box::new(Browser::connect(runtime, admission.webtransport.as_ref().unwrap(), ticket))
            }
        };
        self.admissions.push(admission.clone());
        self.cut = Rc::default();
        Ok(Link { transport: Some(transport), cut: self.cut.clone() })
    }

    fn remember(&mut self, ticket: Option<&str>) {
        self.remembered = ticket.map(str::to_owned);
    }
}

/// Once it is cut nothing passes, not even its closing, so the server takes it for alive.
pub struct Link {
    transport: Option<Box<dyn Transport>>,
    cut: Rc<Cell<bool>>,
}

impl Link {
    fn live(&mut self) -> Option<&mut Box<dyn Transport>> {
        self.transport.as_mut().filter(|_| !self.cut.get())
    }
}

impl Transport for Link {
    fn poll(&mut self, now: Duration) -> TransportState {
        self.live().map_or(TransportState::Open, |it| it.poll(now))
    }

    fn send(&mut self, packet: &[u8]) {
        self.live().into_iter().for_each(|it| it.send(packet));
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        self.live().is_some_and(|it| it.receive(packet))
    }

    fn close(&mut self) {
        self.live().into_iter().for_each(|it| it.close());
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if self.cut.get() {
            std::mem::forget(self.transport.take());
        }
    }
}

pub struct Phone<'a> {
    pub app: App<Buttons, Device<'a>>,
    began: Instant,
}

impl<'a> Phone<'a> {
    pub fn new(rig: &'a Rig, way: Way) -> Self {
        let (response, cut, admissions, remembered) = Default::default();
        let app = App::new(Device { rig, way, response, cut, admissions, remembered }).unwrap();
        Self { app, began: Instant::now() }
    }

    pub fn lose_the_network(&mut self) {
        self.app.platform_mut().cut.set(true);
    }

    /// Ends the app without a word to the server. Returns the ticket that it had stored.
    pub fn kill(mut self) -> String {
        self.lose_the_network();
        self.app.platform_mut().remembered.take().unwrap()
    }

    pub fn update(&mut self, input: Input) {
        self.app.client_mut().into_iter().for_each(|client| client.set_input(input.clone()));
        self.app.update(self.began.elapsed());
    }

    /// Waits until the server's world shows the lever at that end.
    #[track_caller]
    pub fn moves_the_lever_to(&mut self, lever: f32) {
        until("the lever to move", || {
            self.update(Input { lever, ..Input::default() });
            self.world().is_some_and(|world| world.lever * lever > 0.9)
        });
    }

    fn world(&self) -> Option<World> {
        let client = self.app.client().filter(|client| client.statistics().snapshots > 0)?;
        let (mut image, mut world) = (Image::new(client.schema()), Schema::blank());
        client.received(&mut image);
        image.restore(&mut world);
        Some(world)
    }
}
