//! Real clients, each on a thread of its own, who write what they see in one journal.

mod chat;
mod fighter;
mod newcomer;

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use matchlock::Game;
use matchlock_api::Call;
use matchlock_session::{Error, Server, Session};
use tokio::time::sleep;

use self::fighter::Fighter;
use super::journal::{Crew, Crossing, Journal, Stint};
use super::site::{APIS, HOSTS, RUNTIME, Site};
use super::truce::{Field, OldTruce, SECOND};
use crate::player::new_device;

pub const CHANNEL: &str = "global";

const PAUSE: Duration = Duration::from_millis(100);

#[derive(Default, Clone)]
pub struct Crowd(Arc<Mutex<Journal>>);

/// Clients who are told what to do together. They vanish when it is dropped.
#[derive(Default)]
pub struct Group {
    orders: Arc<Orders>,
    threads: Vec<JoinHandle<()>>,
}

#[derive(Default)]
struct Orders {
    /// To stay in a match.
    hold: AtomicBool,
    /// To finish what is begun, and begin nothing more.
    retire: AtomicBool,
    vanish: AtomicBool,
}

pub struct Fighters {
    pub crew: Crew,
    pub group: Group,
    crowd: Crowd,
}

impl Crowd {
    pub fn journal(&self) -> MutexGuard<'_, Journal> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// They play one short match after another, and prefer the API nodes by turns.
    pub fn fighters<W: Field>(&self, site: &Site, queue: &'static str, pairs: usize) -> Fighters {
        let (crew, mut group) = (Crew { queue, version: W::VERSION }, Group::default());
        for number in 0..2 * pairs {
            let (server, crowd) = (site.server(&APIS).starting_at(number), self.clone());
            let session = RUNTIME.block_on(sign_in(&server, W::VERSION)).unwrap();
            group.add(move |orders| Fighter { crowd, orders, crew, server, session }.fight::<W>());
        }
        Fighters { crew, group, crowd: self.clone() }
    }

    /// One on each API node, who has no other.
    pub fn listeners(&self, site: &Site, version: u32) -> Group {
        let mut group = Group::default();
        for node in APIS {
            let member = RUNTIME.block_on(chat::join(&site.server(&[node]), version));
            let crowd = self.clone();
            self.journal().heard.insert(node, Vec::new());
            group.add(move |_| chat::listen(crowd, member, node));
        }
        group
    }

    pub fn talkers(&self, site: &Site, version: u32) -> Group {
        let mut group = Group::default();
        for number in 0..APIS.len() {
            let member = RUNTIME.block_on(chat::join(&site.server(&APIS).starting_at(number), version));
            let crowd = self.clone();
            group.add(move |orders| chat::talk(crowd, orders, member));
        }
        group
    }

    /// One new account after another.
    pub fn newcomers(&self, site: &Site, version: u32) -> Group {
        let (mut group, crowd, server) = (Group::default(), self.clone(), site.server(&APIS));
        group.add(move |orders| newcomer::arrive(crowd, orders, server, version));
        group
    }

    /// Of a stint that is under way.
    pub fn host_of(&self, site: &mut Site, place: usize) -> &'static str {
        let id = self.journal().stints[place].match_id.clone();
        let host: Vec<String> = site.select("SELECT host FROM matches WHERE id::text = $1", &[&id]);
        HOSTS.into_iter().find(|name| host == [*name]).unwrap()
    }

    /// Waits for something to be in the journal.
    #[track_caller]
    pub fn until<T>(&self, site: &mut Site, what: &str, mut look: impl FnMut(&Journal) -> Option<T>) -> T {
        site.until(what, |_| {
            let journal = self.journal();
            assert_eq!(journal.complaints, [""; 0]);
            look(&journal)
        })
    }

    /// Waits until each of these stints has been shown another second of its match, unless that is doomed.
    pub fn await_ticks(&self, site: &mut Site, outage: &str, places: &[usize]) {
        let before = self.journal().clone();
        let living =
            places.iter().filter(|&&place| !before.doomed.contains_key(&before.stints[place].match_id));
        for &place in living {
            let Stint { match_id, tick: from, .. } = before.stints[place].clone();
            let tick = self.until(site, &format!("{match_id} went on when {outage}"), |journal| {
                Some(journal.stints[place].tick).filter(|&tick| tick >= from + SECOND)
            });
            self.journal().crossings.push(Crossing { outage: outage.to_owned(), match_id, tick });
        }
    }

    /// Waits for what has yet to begin: a paid match of each crew, a sign-in, and a message heard on so many nodes.
    pub fn await_business(&self, site: &mut Site, playing: &[&Fighters], nodes: usize) {
        let before = self.journal().clone();
        for Fighters { crew, .. } in playing {
            self.until(site, &format!("{crew:?} were paid for a new match"), |journal| {
                let is_new = |stint: &Stint| before.stints.iter().all(|it| it.match_id != stint.match_id);
                journal.stints.iter().any(|it| it.crew == *crew && it.is_paid() && is_new(it)).then_some(())
            });
        }
        // Each talker, and a newcomer, may have had one under way.
        let old = before.said.keys().max().map_or(0, |newest| newest + APIS.len() as u64);
        self.until(site, &format!("a new message was heard on {nodes} nodes"), |journal| {
            let has_news = |heard: &&Vec<(u64, _)>| heard.last().is_some_and(|(number, _)| *number > old);
            (journal.heard.values().filter(has_news).count() >= nodes).then_some(())
        });
        self.until(site, "a newcomer signed in", |journal| {
            (journal.newcomers.len() > before.newcomers.len() + 1).then_some(())
        });
    }

    /// Tries until the services answer.
    async fn insist<C: Call>(&self, session: &mut Session, call: &C) -> Result<C::Reply, Error> {
        loop {
            match session.call(call).await {
                Err(error) if error.is_passing() => sleep(PAUSE).await,
                answer => return answer,
            }
        }
    }

    /// Notes an error, unless it is of a kind that passes.
    async fn bear(&self, doing: &str, error: &Error) {
        if !error.is_passing() {
            self.journal().complaints.push(format!("{doing}: {error:?}"));
        }
        sleep(PAUSE).await;
    }
}

impl Group {
    fn add<F: Future<Output = ()>>(&mut self, client: impl FnOnce(Arc<Orders>) -> F + Send + 'static) {
        let orders = self.orders.clone();
        self.threads.push(thread::spawn(move || {
            RUNTIME.block_on(async {
                tokio::select! {
                    () = client(orders.clone()) => {}
                    () = given(&orders.vanish) => {}
                }
            });
        }));
    }

    /// Waits until each has finished what it had begun.
    pub fn retire(mut self, site: &mut Site) {
        self.orders.retire.store(true, SeqCst);
        site.until("the clients retired", |_| self.threads.iter().all(JoinHandle::is_finished).then_some(()));
        self.threads.drain(..).for_each(|thread| thread.join().unwrap());
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.orders.vanish.store(true, SeqCst);
    }
}

impl Fighters {
    /// Waits until all are in matches that will last until `release`. Returns their places in the journal.
    pub fn hold(&self, site: &mut Site) -> Vec<usize> {
        self.group.orders.hold.store(true, SeqCst);
        self.crowd.until(site, &format!("{:?} were all playing", self.crew), |Journal { stints, .. }| {
            let goes_on = |id| stints.iter().any(|it| it.match_id == id && !it.has_had_enough);
            let is_held =
                |it: &Stint| it.crew == self.crew && it.is_playing() && goes_on(it.match_id.clone());
            let held = Vec::from_iter((0..stints.len()).filter(|&place| is_held(&stints[place])));
            (held.len() == self.group.threads.len()).then_some(held)
        })
    }

    pub fn release(&self) {
        self.group.orders.hold.store(false, SeqCst);
    }

    pub fn retire(self, site: &mut Site) {
        self.release();
        self.group.retire(site);
    }
}

async fn given(order: &AtomicBool) {
    while !order.load(SeqCst) {
        sleep(PAUSE).await;
    }
}

/// With a new account.
pub async fn sign_in(server: &Server, version: u32) -> Result<Session, Error> {
    Session::start(server.clone(), OldTruce::NAME, version, &new_device()).await
}
