//! Each queue and job has one owner, and a former owner changes nothing.

use std::collections::BTreeSet;
use std::time::Duration;

use matchlock_api::cluster::GetCluster;
use matchlock_api::play::LeaveMatch;
use matchlock_backend::{Backend, Clock, NodeRole};
use matchlock_core::Outcome;

use crate::rig::{BEGINNING, DAY, Node, Rig, join};

const DUELS: &str = "queue/idle/duel";

/// After so many looks, a node that has shown no sign of life is taken for dead.
const LOOKS: usize = 7;

async fn node(rig: &Rig, name: &str, roles: &[NodeRole]) -> Node {
    rig.another_node_with(|settings| settings.node = matchlock_backend::Node::new(name, roles)).await
}

async fn look(backends: &[&Backend], rounds: usize) {
    for backend in backends.iter().cycle().take(rounds * backends.len()) {
        backend.take_leases().await;
    }
}

/// The name of each node whose leases begin so, once for each of them.
async fn owners(rig: &Rig, prefix: &str) -> Vec<String> {
    let nodes = rig.admin.ok(GetCluster {}).await.nodes;
    let each = nodes.iter().flat_map(|node| node.leases.iter().map(move |lease| (node, lease)));
    each.filter(|(_, lease)| lease.starts_with(prefix)).map(|(node, _)| node.name.clone()).collect()
}

async fn queues_spread_over_the_matchmakers_and_only_the_owner_works_one(rig: Rig) {
    let other = node(&rig, "other", &[NodeRole::Matchmaker]).await;
    look(&[&rig.backend, &other.backend], 2 * LOOKS).await;
    let all = owners(&rig, "queue/").await;
    assert_eq!([all.iter().filter(|it| *it == "other").count(), all.len()], [4, 9]);

    let [ada, bob] = rig.players(["Ada", "Bob"]).await;
    ada.ok(join("duel")).await;
    bob.ok(join("duel")).await;
    assert_eq!(owners(&rig, DUELS).await, ["local"]);
    other.backend.work_leases().await;
    assert_eq!(ada.activity().await.seat, None);
    rig.backend.work_leases().await;
    assert_eq!(ada.match_id().await, bob.match_id().await);
}

async fn a_matchmaker_that_is_frozen_and_resumed_changes_nothing(rig: Rig) {
    let other = node(&rig, "other", &[NodeRole::Matchmaker]).await;
    let [ada, bob] = rig.players(["Ada", "Bob"]).await;
    ada.ok(join("duel")).await;
    bob.ok(join("duel")).await;

    // It has read the tickets, and is held up before it seats them.
    let gate = rig.host.gate.lock().await;
    let take_over = async {
        rig.host.is_asked.notified().await;
        look(&[&other.backend], LOOKS).await;
        assert_eq!(owners(&rig, DUELS).await, ["other"]);
        let before = rig.scratch.dump();
        drop(gate);
        before
    };
    let ((), before) = tokio::join!(rig.backend.work_leases(), take_over);
    assert_eq!(rig.scratch.dump(), before);
    assert!(rig.host.book().reserved.is_empty());

    other.backend.work_leases().await;
    assert!(ada.seat().await.pass.is_some());
    look(&[&rig.backend], 1).await;
    assert_eq!(owners(&rig, DUELS).await, ["local"]);
}

async fn a_job_whose_lease_was_taken_writes_nothing(rig: Rig) {
    let ada = rig.player("Ada").await;
    rig.start("solo", &[&ada]).await;
    let other = node(&rig, "other", &NodeRole::ALL).await;
    look(&[&other.backend], LOOKS).await;
    rig.host.book().running.clear();
    rig.backend.work_leases().await;
    assert!(ada.activity().await.seat.is_some());
    other.backend.work_leases().await;
    assert_eq!(ada.activity().await.seat, None);
}

async fn a_node_that_stops_hands_over_at_the_next_look_and_takes_nothing_back(rig: Rig) {
    let other = node(&rig, "other", &NodeRole::ALL).await;
    rig.backend.leave().await;
    look(&[&other.backend, &rig.backend], 1).await;
    assert_eq!(BTreeSet::from_iter(owners(&rig, "").await), ["other".to_owned()].into());
    assert_eq!(rig.scratch.rows("SELECT count(*) FROM leases WHERE holder IS NULL"), [["0"]]);
}

async fn a_restarted_process_does_not_wait_for_its_former_self(mut rig: Rig) {
    rig.restart().await;
    let ada = rig.player("Ada").await;
    ada.ok(join("solo")).await;
    rig.backend.work_leases().await;
    assert!(ada.seat().await.pass.is_some());
    assert_eq!(rig.admin.ok(GetCluster {}).await.nodes.len(), 1);
}

async fn social_jobs_go_to_a_social_node_and_to_another_when_there_is_none(mut rig: Rig) {
    rig.restart_with(|settings| settings.node.roles = vec![NodeRole::Api]).await;
    assert_eq!([owners(&rig, "job/letters").await.len(), owners(&rig, "job/seasons").await.len()], [1, 0]);
    let social = node(&rig, "social", &[NodeRole::Social]).await;
    look(&[&rig.backend, &social.backend], 1).await;
    assert_eq!(owners(&rig, "job/letters").await, ["social"]);
    drop(social);
    look(&[&rig.backend], LOOKS).await;
    assert_eq!(owners(&rig, "job/letters").await, ["local"]);
}

async fn clocks_that_disagree_cost_no_lease_and_repeat_no_match_id(rig: Rig) {
    let behind = Clock::stopped(Duration::from_secs(BEGINNING as u64 - DAY));
    let other = rig.another_node_with(|settings| settings.clock = behind).await;
    look(&[&rig.backend, &other.backend], 1).await;
    let leases = || rig.scratch.rows("SELECT name, holder, epoch FROM leases ORDER BY name");
    let before = leases();
    look(&[&rig.backend, &other.backend], 2 * LOOKS).await;
    assert_eq!(leases(), before);

    let twin = rig.another_node().await;
    let (ada, mut ids) = (rig.player("Ada").await, BTreeSet::new());
    for backend in [&rig.backend, &twin.backend, &other.backend, &rig.backend, &twin.backend] {
        ada.ok(join("solo")).await;
        backend.make_matches().await;
        let id = ada.match_id().await;
        assert!(ids.insert(id));
        ada.ok(LeaveMatch {}).await;
        rig.finish(id, Outcome::draw()).await;
    }
}

async fn a_large_table_is_swept_in_batches_to_its_end(rig: Rig) {
    let numbers =
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1200)";
    rig.scratch.rows(&format!("{numbers} INSERT INTO players SELECT n, 'A', 0, FALSE, 'a' FROM numbers"));
    rig.scratch
        .rows(&format!("INSERT INTO dismissals SELECT id, 'closed', {BEGINNING}000 - id + 1 FROM players"));
    rig.backend.sweep().await;
    assert_eq!(rig.scratch.rows("SELECT player FROM dismissals"), [["1"]]);
}

on_both_databases!(
    a_large_table_is_swept_in_batches_to_its_end,
    queues_spread_over_the_matchmakers_and_only_the_owner_works_one,
    a_matchmaker_that_is_frozen_and_resumed_changes_nothing,
    a_job_whose_lease_was_taken_writes_nothing,
    a_node_that_stops_hands_over_at_the_next_look_and_takes_nothing_back,
    a_restarted_process_does_not_wait_for_its_former_self,
    social_jobs_go_to_a_social_node_and_to_another_when_there_is_none,
    clocks_that_disagree_cost_no_lease_and_repeat_no_match_id,
);
