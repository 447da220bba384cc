//! Health, metrics, the overview, running matches and the description of the routes.

use matchlock_api::economy::SetLoadout;
use matchlock_api::hosts::Heartbeat;
use matchlock_api::operations::{EndMatch, GetOverview, HostState, ListMatches};
use matchlock_api::operators::Role;
use matchlock_api::profile::MatchResult;
use matchlock_core::{Attendance, Outcome, Team};

use crate::operators::hire;
use crate::rig::{ADMIN_TOKEN, Rig, buy, heartbeat, join};

async fn a_server_whose_host_is_stuck_is_alive_but_not_ready(rig: Rig) {
    assert_eq!(rig.get("/readyz", &[]).status, 200);
    rig.host.book().loses_replies = true;
    rig.get("/readyz", &[]).is_problem(503, "not answering");
    assert_eq!(rig.get("/healthz", &[]).status, 200);
}

async fn metrics_take_the_admin_token_and_are_summed_over_the_hosts(rig: Rig) {
    rig.get("/metrics", &[]).is_problem(401, "Authorization: Bearer");
    rig.get("/metrics", &["Authorization: Bearer open"]).is_problem(401, "not the admin token");
    let metrics = rig.get("/metrics", &[&format!("Authorization: bearer {ADMIN_TOKEN}")]);
    let expected = "# HELP ticks_total Ticks run.\n# TYPE ticks_total counter\nticks_total 14\n\
                    # HELP matches Running.\n# TYPE matches gauge\nmatches 2\n";
    assert!(String::from_utf8_lossy(&metrics.body).ends_with(expected));
}

async fn the_overview_and_the_metrics_count_players_queues_and_hosts(rig: Rig) {
    let [ada, bob, cy, dee] = rig.players(["Ada", "Bob", "Cy", "Dee"]).await;
    let mut sockets = Vec::new();
    for player in [&ada, &cy] {
        sockets.push(player.caller.subscribe(None).await.unwrap());
    }
    rig.await_sockets(2).await;
    rig.start("duel", &[&ada, &bob]).await;
    for player in [&cy, &dee] {
        player.ok(join("pairs")).await;
        rig.advance(4);
    }
    let viewer = hire(&rig, Role::Viewer).await;
    let overview = viewer.ok(GetOverview {}).await;
    assert_eq!((overview.players_online, overview.players_seated, overview.matches), (3, 2, 1));
    let busy = overview.queues.iter().filter(|it| it.players > 0);
    let busy = busy.map(|it| (&*it.queue, it.players, it.mean_wait_seconds, it.longest_wait_seconds));
    assert_eq!(Vec::from_iter(busy), [("pairs", 2, 6.0, 8.0)]);
    let hosts = overview.hosts.iter().map(|it| (&*it.id, it.matches, it.players, it.capacity, it.busy));
    assert_eq!(
        Vec::from_iter(hosts),
        [("east", 1, 2, Some(100), Some(0.25)), ("west", 0, 0, Some(100), Some(0.25))]
    );
    assert_eq!(overview.hosts[0].games["idle"], [2, 3]);

    let metrics = String::from_utf8(rig.get("/metrics", &[&viewer.header()]).body).unwrap();
    for line in ["players_online 3", r#"queue_wait_seconds{game="idle",queue="pairs",region="east"} 8"#] {
        assert!(metrics.contains(&format!("\nmatchlock_{line}\n")), "{metrics}");
    }
}

async fn the_overview_shows_hosts_that_drain_or_are_silent(rig: Rig) {
    let [ada, bob] = rig.outside_players(["Ada", "Bob"]).await;
    rig.start_outside([&ada, &bob]).await;
    rig.advance(11);
    rig.fleet.ok(Heartbeat { capacity: 0, ..heartbeat("two", &[]) }).await;
    rig.host.book().loses_replies = true;
    let hosts = rig.admin.ok(GetOverview {}).await.hosts;
    let expected = [
        ("west", HostState::Silent, 0, None),
        ("outside/one", HostState::Silent, 1, Some(2)),
        ("outside/two", HostState::Draining, 0, Some(0)),
    ];
    assert_eq!(
        Vec::from_iter(hosts[1..].iter().map(|it| (&*it.id, it.state, it.matches, it.capacity))),
        expected
    );
    assert_eq!(hosts[2].games["nim"], [2]);
}

async fn a_match_that_is_ended_is_void_whatever_its_host_reports_later(rig: Rig) {
    let [ada, bob] = rig.players(["Ada", "Bob"]).await;
    let id = rig.start("duel", &[&ada, &bob]).await;
    let on = async |host: &str| {
        rig.admin.ok(ListMatches { host: Some(host.into()), ..ListMatches::default() }).await
    };
    let running = on("east").await.matches.remove(0);
    assert_eq!((running.players.len(), running.open, on("west").await.matches), (2, true, vec![]));

    rig.admin.ok(EndMatch { id: running.id.clone() }).await;
    rig.host.has_stopped.notified().await;
    assert_eq!((on("east").await.matches, rig.host.book().running.clone()), (vec![], vec![]));
    let mut outcome = Outcome::win(Team(0));
    outcome.attendance = vec![Attendance::new(100, 100, 0); 2];
    rig.finish(id, outcome).await;
    for player in [&ada, &bob] {
        assert_eq!(
            (player.record(id).await.result, player.balance("silver").await),
            (MatchResult::Void, 500)
        );
    }
    rig.admin.refused(EndMatch { id: running.id }).await.is(404, "not running");
    assert_ne!(rig.start("duel", &[&ada, &bob]).await, id);
}

async fn a_match_that_is_ended_during_its_picks_never_opens(rig: Rig) {
    let ada = rig.player("Ada").await;
    ada.ok(buy("tank", 300)).await;
    let loadout =
        [("first", "scout"), ("second", "tank")].map(|(slot, item)| (slot.into(), item.into())).into();
    ada.ok(SetLoadout { loadout }).await;
    let id = rig.start("solo", &[&ada]).await;
    rig.admin.ok(EndMatch { id: id.to_string() }).await;
    rig.host.has_stopped.notified().await;
    assert!(rig.host.book().reserved.is_empty());
    let activity = ada.activity().await;
    assert!(activity.seat.is_none() && activity.dismissal.unwrap().contains("ended by an operator"));
    rig.advance(50);
    rig.backend.make_matches().await;
    assert_eq!(rig.host.book().orders, []);
}

async fn an_outside_host_is_told_to_stop_a_match_that_was_ended(rig: Rig) {
    let [ada, bob] = rig.outside_players(["Ada", "Bob"]).await;
    let id = rig.start_outside([&ada, &bob]).await;
    rig.admin.ok(EndMatch { id: id.to_string() }).await;
    assert_eq!(rig.beat("one", &[id]).await.stop, [id.to_string()]);
    assert!(bob.activity().await.dismissal.unwrap().contains("ended by an operator"));
}

async fn the_server_describes_its_routes(rig: Rig) {
    let mut served = rig.get("/openapi.json", &[]).json();
    served["paths"].as_object_mut().unwrap().retain(|path, _| !path.contains("/studio/"));
    assert_eq!(served, matchlock_api::openapi());
}

on_both_databases!(
    a_server_whose_host_is_stuck_is_alive_but_not_ready,
    metrics_take_the_admin_token_and_are_summed_over_the_hosts,
    the_overview_and_the_metrics_count_players_queues_and_hosts,
    the_overview_shows_hosts_that_drain_or_are_silent,
    a_match_that_is_ended_is_void_whatever_its_host_reports_later,
    a_match_that_is_ended_during_its_picks_never_opens,
    an_outside_host_is_told_to_stop_a_match_that_was_ended,
    the_server_describes_its_routes,
);
