//! The game's bot at the controls of a real client.

use std::time::Duration;

use matchlock_core::{Game, Image, Schema, Tick};
use matchlock_protocol::Transport;
use matchlock_wire::Audience;

use crate::Client;

/// Plays by what is on the client's screen. It keeps the server-only fields, which are the bot's memory.
pub struct Autopilot<G: Game> {
    world: G::World,
    /// What it sees, and the world as the bot last left it.
    images: Option<(Image, Image)>,
    decided: Option<Tick>,
}

impl<G: Game> Default for Autopilot<G> {
    fn default() -> Self {
        Self { world: Schema::blank(), images: None, decided: None }
    }
}

impl<G: Game> Autopilot<G> {
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the controls once for each tick. Call it just before each update, so that they are fresh.
    pub fn drive<T: Transport>(&mut self, client: &mut Client<G, T>, now: Duration) {
        let taken = client.last_input().map(|(tick, _)| tick);
        let tick = if client.is_input_due(now) { Some(client.next_input_tick(now)) } else { taken };
        if let Some(tick) = tick.filter(|&tick| Some(tick) != self.decided) {
            self.decided = Some(tick);
            self.decide(client, tick, now);
        }
    }

    /// The world that the bot last decided by.
    pub fn world(&self) -> &G::World {
        &self.world
    }

    fn decide<T: Transport>(&mut self, client: &mut Client<G, T>, tick: Tick, now: Duration) -> Option<()> {
        let blank = || Image::new(client.schema());
        let (seen, memory) = self.images.get_or_insert_with(|| (blank(), blank()));
        client.observe(now, seen)?;
        remember(client.schema(), memory, seen);
        seen.restore(&mut self.world);
        client.share_opaque(&mut self.world);

        let (setup, seat) = (client.setup()?, client.welcome()?.seat);
        let input = (tick > setup.start()).then(|| G::bot(&mut self.world, seat, &setup.at(tick))).flatten();
        memory.capture(&self.world);
        client.set_input(input.unwrap_or_else(Schema::blank));
        Some(())
    }
}

/// Copies the server-only fields, which are a bot's memory, into what it sees.
pub(crate) fn remember(schema: &Schema, memory: &Image, seen: &mut Image) {
    for (table, (memory, seen)) in schema.tables.iter().zip(memory.tables.iter().zip(&mut seen.tables)) {
        if table.audience == Audience::Server {
            seen.clone_from(memory);
            continue;
        }
        let columns = table.layout.columns.iter().enumerate();
        let secret =
            columns.filter(|(_, column)| column.audience == Audience::Server).map(|(index, _)| index);
        for row in 0..seen.ids().len() {
            let Some(remembered) = memory.get(seen.ids()[row]) else { continue };
            secret.clone().for_each(|column| seen.row_mut(row)[column] = remembered[column]);
        }
    }
}
