//! From a private room to a match.

use std::sync::Arc;
use std::time::Duration;

use matchlock_api::play::{Activity, StartRoom};
use matchlock_api::services::Queue;

use super::{Group, Kind, room};
use crate::context::Tx;
use crate::http::{Ask, Entrant, Player};
use crate::matches::{self, Plan};
use crate::problem::Result;
use crate::{activity, hosts};

pub async fn start(ask: Arc<Ask>, _: StartRoom) -> Result<Activity> {
    let (context, asker) = (ask.context.clone(), ask.clone());
    let look = move |tx: &Tx| {
        let group = Group::led(tx, asker.who::<Player>(tx)?.id, Kind::Room)?;
        // Checked before a host is asked too, so that pressing twice holds no second place there.
        group.members.iter().try_for_each(|member| matches::check_free(tx, member.player))?;
        room::read(tx, &group)
    };
    let room = context.read(look).await?;
    let game = context.catalog.find(Some(&room.game))?;
    let balance = room::tune(&context, &game, room.overrides.clone()).await?;
    let mode = balance.hosted_mode(Some(&room.mode))?.clone();
    let queue = game.services.matchmaking.queues.iter().find(|queue| queue.mode == mode.name);
    let pick_time =
        Duration::from_secs_f64(queue.map_or(Queue::default().pick_time, |queue| queue.pick_time));

    let id = matches::new_id(&context);
    let host =
        hosts::reserve(&context, id, (&game, game.compatibility.version), &room.region, pick_time).await?;
    let plan = Plan { id, host: host.clone(), game, balance, mode, queue: None, pick_time };
    let work = move |tx: &Tx| {
        let me = ask.who::<Player>(tx)?.id;
        let group = room::still_led(tx, me, &room)?;
        let seated = room::reseat(&plan.mode.teams, &group.members)?;
        let players = seated.iter().map(|member| Entrant::enrol(tx, member.player, &plan.game));
        matches::check_loadouts(tx, me, &players.collect::<Result<Vec<_>>>()?, &plan.mode.name, None)?;
        matches::form(
            tx,
            &plan,
            &seated.iter().map(|member| (member.player, member.team)).collect::<Vec<_>>(),
        )?;
        group.touch(tx)?;
        activity::of(tx, me)
    };
    let formed = context.write(work).await;
    if formed.is_err() {
        context.settings.release(&host, id).await;
    }
    formed
}
