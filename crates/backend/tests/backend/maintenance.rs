//! Closing the queues with a message.

use matchlock_api::boot::GetBoot;
use matchlock_api::cluster::{EndMaintenance, StartMaintenance};
use matchlock_api::play::{CreateRoom, StartRoom};
use matchlock_api::profile::MatchResult;
use matchlock_core::{Outcome, Team};

use crate::rig::{BEGINNING, Rig, join};

const MESSAGE: &str = "Back at 14:00 <b>UTC</b>";

fn close(message: &str) -> StartMaintenance {
    StartMaintenance { message: message.into() }
}

async fn maintenance_cancels_tickets_and_refuses_new_matches_while_running_ones_are_paid(mut rig: Rig) {
    let [ada, bob, cy, di] = rig.players(["Ada", "Bob", "Cy", "Di"]).await;
    let id = rig.start("duel", &[&ada, &bob]).await;
    cy.ok(join("duel")).await;
    di.ok(CreateRoom::default()).await;
    rig.admin.ok(close(MESSAGE)).await;
    rig.backend.make_matches().await;
    let told = cy.activity().await;
    assert_eq!((told.ticket, told.dismissal.as_deref()), (None, Some(MESSAGE)));

    rig.restart().await;
    for words in ["maintenance", MESSAGE] {
        cy.refused(join("duel")).await.is(409, words);
        di.refused(StartRoom {}).await.is(409, words);
    }
    rig.finish(id, Outcome::win(Team(ada.seat().await.team))).await;
    assert_eq!(ada.record(id).await.result, MatchResult::Win);

    rig.admin.ok(EndMaintenance {}).await;
    assert_eq!(cy.ok(join("duel")).await.dismissal, None);
    di.ok(StartRoom {}).await;
}

async fn no_match_is_formed_from_tickets_that_were_read_before_it_began(rig: Rig) {
    let ada = rig.player("Ada").await;
    ada.ok(join("solo")).await;
    let gate = rig.host.gate.lock().await;
    let begin = async {
        rig.host.is_asked.notified().await;
        rig.admin.ok(close(MESSAGE)).await;
        drop(gate);
    };
    tokio::join!(rig.backend.make_matches(), begin);
    assert_eq!(ada.activity().await.seat, None);
    assert!(rig.host.book().reserved.is_empty());
}

async fn every_node_boots_with_the_message_and_tells_its_clients(rig: Rig) {
    let (other, ada) = (rig.another_node().await, rig.player("Ada").await);
    let ada = other.reach(&ada);
    let mut pushes = ada.caller.subscribe(None).await.unwrap();
    assert_eq!(pushes.next().await.unwrap().topic, "ready");
    rig.admin.ok(close("Soon")).await;
    rig.advance(60);
    let closed = rig.admin.ok(close(MESSAGE)).await;
    assert_eq!((&*closed.message, closed.since), (MESSAGE, BEGINNING));

    other.backend.follow().await;
    while pushes.next().await.unwrap().topic != "boot" {}
    assert_eq!(ada.ok(GetBoot::default()).await.maintenance, Some(closed));
    rig.admin.ok(EndMaintenance {}).await;
    assert_eq!(rig.stranger.ok(GetBoot::default()).await.maintenance, None);
}

async fn a_message_that_is_blank_or_too_long_closes_nothing(rig: Rig) {
    rig.admin.refused(close(" \n")).await.is(422, "the message");
    rig.admin.refused(close(&"x".repeat(501))).await.is(422, "500");
    rig.player("Ada").await.ok(join("duel")).await;
}

on_both_databases!(
    maintenance_cancels_tickets_and_refuses_new_matches_while_running_ones_are_paid,
    no_match_is_formed_from_tickets_that_were_read_before_it_began,
    every_node_boots_with_the_message_and_tells_its_clients,
    a_message_that_is_blank_or_too_long_closes_nothing,
);
