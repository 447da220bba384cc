//! From a loadout, through the pick, to the host's order.

use matchlock_api::economy::{SetLoadout, Upgrade};
use matchlock_api::play::{LeaveMatch, Pick};
use matchlock_core::Loadout;

use crate::rig::{Client, Rig, buy, goods};

async fn with_two_mechs(rig: &Rig, name: &str) -> Client {
    let player = rig.player(name).await;
    player.ok(buy("tank", 300)).await;
    player.ok(Upgrade { item: "scout".into(), level: 2, price: goods([("silver", 150)]) }).await;
    player
        .ok(SetLoadout {
            loadout: [("first".into(), "tank".into()), ("second".into(), "scout".into())].into(),
        })
        .await;
    player
}

fn pick(slot: &str) -> Pick {
    Pick { slot: slot.into() }
}

async fn the_host_gets_each_seats_loadout_and_pick_once_all_have_picked(rig: Rig) {
    let (ada, bob) = (with_two_mechs(&rig, "Ada").await, rig.player("Bob").await);
    rig.start("duel", &[&ada, &bob]).await;
    let (hers, his) = (ada.seat().await, bob.seat().await);
    assert_eq!((hers.pick_seconds, hers.pass, hers.choices.len()), (Some(8.0), None, 2));
    ada.refused(pick("third")).await.is(404, "no choice");
    assert_eq!(ada.ok(pick("second")).await.seat.unwrap().pick.as_deref(), Some("second"));
    let seen = bob.seat().await.players.remove(hers.seat.into());
    assert_eq!((seen.has_picked, seen.item), (true, None), "an enemy's pick is secret");

    rig.backend.make_matches().await;
    let loadouts = rig.host.last_order().terms.loadouts;
    let expected = Loadout::new().with("first", "tank", 1).with("second", "scout", 2).picking("second");
    assert_eq!(loadouts[usize::from(hers.seat)], expected);
    assert_eq!(loadouts[usize::from(his.seat)], Loadout::new().with("first", "scout", 1).picking("first"));
    assert!(ada.seat().await.pass.is_some());
}

async fn a_player_who_does_not_pick_in_time_begins_with_their_first(mut rig: Rig) {
    let ada = with_two_mechs(&rig, "Ada").await;
    rig.start("solo", &[&ada]).await;
    rig.restart().await;
    rig.advance(7);
    rig.backend.make_matches().await;
    assert_eq!(ada.seat().await.pick_seconds, Some(1.0));
    rig.advance(1);
    ada.refused(pick("second")).await.is(409, "over");
    rig.backend.make_matches().await;
    assert_eq!(rig.host.last_order().terms.loadouts[0].pick(), Some("first"));
}

async fn a_match_that_everyone_leaves_during_the_picks_never_opens(rig: Rig) {
    let ada = with_two_mechs(&rig, "Ada").await;
    rig.start("solo", &[&ada]).await;
    ada.ok(LeaveMatch {}).await;
    rig.backend.make_matches().await;
    assert_eq!((ada.activity().await, rig.host.book().orders.len()), (Default::default(), 0));
    assert_eq!(rig.scratch.rows("SELECT count(*) FROM matches"), [["0"]]);
    assert!(rig.host.book().reserved.is_empty(), "or one account could keep a host full");
}

on_both_databases!(
    the_host_gets_each_seats_loadout_and_pick_once_all_have_picked,
    a_player_who_does_not_pick_in_time_begins_with_their_first,
    a_match_that_everyone_leaves_during_the_picks_never_opens,
);
