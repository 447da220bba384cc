//! A host that only takes orders.

use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use matchlock_core::Seat;
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{
    HostError, Hosting, Load, MatchOrder, Metric, Placement, Reply, WebTransportPlace,
};
use tokio::sync::Notify;

#[derive(Default)]
pub struct Host {
    book: Mutex<Book>,
    /// While a test holds it, no reservation is answered.
    pub gate: tokio::sync::Mutex<()>,
    pub is_asked: Notify,
    pub has_expelled: Notify,
    pub has_stopped: Notify,
}

#[derive(Default)]
pub struct Book {
    /// The most matches that it has room for.
    pub capacity: Option<usize>,
    /// Each with the time that is left of it.
    pub reserved: HashMap<MatchId, Duration>,
    pub running: Vec<MatchId>,
    pub orders: Vec<MatchOrder>,
    pub expelled: Vec<(MatchId, Seat)>,
    /// It does as it is told, and no answer arrives.
    pub loses_replies: bool,
    pub refuses_to_open: Option<HostError>,
}

impl Host {
    pub fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap()
    }

    pub fn last_order(&self) -> MatchOrder {
        self.book().orders.last().expect("a match was opened").clone()
    }

    pub fn advance(&self, by: Duration) {
        self.book().reserved.retain(|_, left| {
            *left = left.saturating_sub(by);
            !left.is_zero()
        });
    }

    fn answer<T>(&self, act: impl FnOnce(&mut Book) -> Result<T, HostError>) -> Result<T, HostError> {
        let mut book = self.book();
        let answer = act(&mut book);
        if book.loses_replies { Err(HostError::Unavailable) } else { answer }
    }
}

impl Hosting for Host {
    fn reserve(&self, id: MatchId, lasts: Duration) -> Reply<'_, ()> {
        Box::pin(async move {
            self.is_asked.notify_one();
            let _turn = self.gate.lock().await;
            self.answer(|book| match book.capacity {
                _ if lasts.is_zero() => Ok(_ = book.reserved.remove(&id)),
                Some(most) if book.reserved.len() + book.running.len() >= most => Err(HostError::Full(most)),
                _ => Ok(_ = book.reserved.insert(id, lasts)),
            })
        })
    }

    fn open(&self, order: MatchOrder) -> Reply<'_, Placement> {
        let webtransport = Some(WebTransportPlace {
            address: (Ipv4Addr::UNSPECIFIED, 4001).into(),
            path: "/session".to_owned(),
            certificate_hashes: Vec::new(),
        });
        let (udp, websocket) = ((Ipv4Addr::UNSPECIFIED, 4000).into(), "/socket".to_owned());
        Box::pin(std::future::ready(self.answer(|book| {
            book.reserved.remove(&order.id);
            book.refuses_to_open.clone().map_or(Ok(()), Err)?;
            book.running.push(order.id);
            book.orders.push(order);
            Ok(Placement { udp, websocket, webtransport })
        })))
    }

    fn expel(&self, id: MatchId, seat: Seat) -> Reply<'_, ()> {
        self.book().expelled.push((id, seat));
        self.has_expelled.notify_one();
        Box::pin(async { Ok(()) })
    }

    fn stop(&self, id: MatchId) -> Reply<'_, ()> {
        self.book().running.retain(|&running| running != id);
        self.has_stopped.notify_one();
        Box::pin(async { Ok(()) })
    }

    fn load(&self) -> Reply<'_, Load> {
        Box::pin(async { self.answer(|_| Ok(Load { capacity: 100, busy: 0.25, ..Load::default() })) })
    }

    fn matches(&self) -> Reply<'_, Vec<MatchId>> {
        Box::pin(async { self.answer(|book| Ok(book.running.clone())) })
    }

    fn measure(&self) -> Reply<'_, Vec<Metric>> {
        let metrics =
            vec![Metric::new("ticks_total", "Ticks run.", 7), Metric::new("matches", "Running.", 1)];
        Box::pin(async { self.answer(|_| Ok(metrics)) })
    }
}
