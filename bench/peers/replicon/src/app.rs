//! The least Bevy app that Replicon runs in, and the pace at which such apps are updated.

use std::thread;
use std::time::{Duration, Instant, SystemTime};

use bevy::app::{MainScheduleOrder, PluginGroupBuilder};
use bevy::ecs::message::{MessageRegistry, ShouldUpdateMessages};
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimePlugin;
use bevy_replicon::prelude::*;
use bevy_replicon_renet::RenetChannelsExt;
use bevy_replicon_renet::renet::ConnectionConfig;

use crate::protocol::{self, TICK_RATE};

/// An update is a tick, so the fixed loop is left out, with the schedules that have nothing to do.
pub fn new(replicon: PluginGroupBuilder, backend: impl Plugin) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, StatesPlugin, replicon, backend, protocol::register));
    app.world_mut().resource_mut::<MainScheduleOrder>().labels =
        vec![First.intern(), PreUpdate.intern(), StateTransition.intern(), PostUpdate.intern()];
    // Old messages would otherwise be kept until the fixed loop had run.
    app.world_mut().resource_mut::<MessageRegistry>().should_update = ShouldUpdateMessages::Always;
    app.finish();
    app.cleanup();
    app
}

pub fn connection_config(app: &App) -> ConnectionConfig {
    let channels = app.world().resource::<RepliconChannels>();
    ConnectionConfig {
        server_channels_config: channels.server_configs(),
        client_channels_config: channels.client_configs(),
        ..default()
    }
}

pub fn unix_time() -> Result<Duration> {
    Ok(SystemTime::UNIX_EPOCH.elapsed()?)
}

/// Runs until `tick` fails.
pub fn on_every_tick(mut tick: impl FnMut() -> Result) -> Result {
    let mut due = Instant::now();
    loop {
        tick()?;
        due += Duration::from_secs(1) / TICK_RATE;
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}
