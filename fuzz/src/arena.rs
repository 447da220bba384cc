//! Small matches of the real games, under each authority.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use brawl::Brawl;
use matchlock_client::Client;
use matchlock_content::{Loaded, borrow, load_overridden, read_dir};
use matchlock_core::{Authority, Game, Schema, Setup, Terms};
use matchlock_protocol::MemoryTransport;
use matchlock_protocol::admission::ContentId;
use matchlock_room::Room;
use mechs::Mechs;

use crate::seeds::content_folder;

/// Of the four seats. A bot has the last.
pub const PLAYERS: u8 = 3;

const COUNTDOWN: Duration = Duration::from_millis(200);
const SHORT: Duration = Duration::from_secs(2);

/// It reaches a checkpoint.
const LONG: Duration = Duration::from_secs(12);

pub static ARENAS: LazyLock<[Box<dyn Arena>; 5]> = LazyLock::new(|| {
    let (mechs, brawl) = (load::<Mechs>("rules.team_size = 2"), load::<Brawl>("rules.players = 4"));
    [
        Fixture::boxed(&mechs, Authority::Server, SHORT),
        Fixture::boxed(&mechs, Authority::Quorum, SHORT),
        Fixture::boxed(&brawl, Authority::Server, SHORT),
        Fixture::boxed(&brawl, Authority::Lockstep, SHORT),
        Fixture::boxed(&brawl, Authority::Lockstep, LONG),
    ]
});

/// The same match each time.
pub trait Arena: Send + Sync {
    fn room(&self) -> Box<dyn Room>;
    fn player(&self, link: MemoryTransport) -> Box<dyn Player>;
    fn terms(&self) -> &Terms;
    fn schema(&self) -> &Arc<Schema>;
    fn packed_content(&self) -> &[u8];
}

/// A client of any game, with every control held down.
pub trait Player {
    /// Takes in what has arrived, answers, and draws a frame. It says whether there was one.
    fn play(&mut self, now: Duration) -> bool;
    fn relink(&mut self, link: MemoryTransport);
    fn leave(&mut self);
    fn bookmark(&mut self);
    fn start_recording(&mut self);
    fn save_recording(&mut self) -> Option<Vec<u8>>;
}

fn load<G: Game>(overrides: &str) -> Arc<Loaded<G>> {
    let files = read_dir::<G>(&content_folder(G::NAME)).expect("the game's content can be read");
    Arc::new(load_overridden(&borrow(&files), overrides).expect("the game's content is sound"))
}

struct Fixture<G: Game> {
    loaded: Arc<Loaded<G>>,
    content: ContentId,
    schema: Arc<Schema>,
    terms: Terms,
}

impl<G: Game> Fixture<G> {
    fn boxed(loaded: &Arc<Loaded<G>>, authority: Authority, time_limit: Duration) -> Box<dyn Arena> {
        let mode = G::modes(&loaded.content).remove(0).with_authority(authority).with_time_limit(time_limit);
        Box::new(Self {
            loaded: loaded.clone(),
            content: ContentId::of(&loaded.packed),
            schema: Arc::new(Schema::of::<G>().expect("the game's types are sound")),
            terms: Terms::new(&mode, G::TICK_RATE, 1, COUNTDOWN).expect("the game's mode is sound"),
        })
    }
}

impl<G: Game> Arena for Fixture<G> {
    fn room(&self) -> Box<dyn Room> {
        let setup = Setup::<G>::new(self.loaded.content.clone(), self.terms.clone());
        matchlock_room::open(self.schema.clone(), setup, self.content.clone(), Duration::ZERO)
    }

    fn player(&self, link: MemoryTransport) -> Box<dyn Player> {
        Box::new(Client::<G, _>::new(self.schema.clone(), self.loaded.content.clone(), link))
    }

    fn terms(&self) -> &Terms {
        &self.terms
    }

    fn schema(&self) -> &Arc<Schema> {
        &self.schema
    }

    fn packed_content(&self) -> &[u8] {
        &self.loaded.packed
    }
}

impl<G: Game> Player for Client<G, MemoryTransport> {
    fn play(&mut self, now: Duration) -> bool {
        self.set_input_values(&vec![1.0; self.schema().input.words()]);
        self.update(now);
        std::hint::black_box((self.next_update(), self.statistics(), self.catching_up()));
        self.frame(now).is_some()
    }

    fn relink(&mut self, link: MemoryTransport) {
        Client::relink(self, link);
    }

    fn leave(&mut self) {
        Client::leave(self);
    }

    fn bookmark(&mut self) {
        Client::bookmark(self, "here");
    }

    fn start_recording(&mut self) {
        Client::start_recording(self, &[]);
    }

    fn save_recording(&mut self) -> Option<Vec<u8>> {
        Client::save_recording(self)
    }
}
