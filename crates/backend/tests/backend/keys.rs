//! Rotating the keys that sign passes, and the operator's tokens.

use matchlock_api::accounts::GetAccount;
use matchlock_api::keys::{ListKeys, RotateKey};
use matchlock_protocol::admission::PlayerId;
use matchlock_protocol::hosting::Ending;
use matchlock_protocol::ticket::{Ticket, TicketKey};
use serde_json::json;

use crate::rig::{ADMIN_TOKEN, Client, Rig};

async fn retired(rig: &Rig) -> Vec<bool> {
    rig.admin.ok(ListKeys {}).await.keys.iter().map(|key| key.retired_at.is_some()).collect()
}

async fn pass_for_a_new_match(rig: &Rig, player: &Client) -> String {
    rig.start("solo", &[player]).await;
    player.seat().await.pass.unwrap()
}

async fn a_pass_outlasts_rotations_for_as_long_as_its_match_runs(rig: Rig) {
    let (ada, other) = (rig.player("Ada").await, rig.another_node().await);
    let old = pass_for_a_new_match(&rig, &ada).await;
    other.reach(&rig.admin).ok(RotateKey {}).await;
    rig.advance(1_000);
    rig.backend.sweep().await;

    let new = other.reach(&ada).seat().await.pass.unwrap();
    assert_ne!(new, old);
    assert_eq!([&old, &new].map(|pass| rig.ask_for_ticket(pass, &[]).status), [200, 200]);
    assert_eq!(retired(&rig).await, [false, true]);

    rig.end(ada.match_id().await, Ending::Abandoned).await;
    rig.backend.sweep().await;
    assert_eq!(retired(&rig).await, [false]);
    assert_eq!(rig.scratch.rows("SELECT count(*) FROM signing_keys"), [["1"]]);
    ada.ok(GetAccount {}).await;
}

async fn a_retired_key_is_of_no_use_for_a_later_match(rig: Rig) {
    let ([ada, bob], leaked) = (rig.players(["Ada", "Bob"]).await, TicketKey::new([b'k'; 32]));
    let bytes = if rig.scratch.schema.is_some() { "BYTEA" } else { "BLOB" };
    rig.scratch.rows(&format!("UPDATE signing_keys SET secret = CAST('{}' AS {bytes})", "k".repeat(32)));
    let hers = Ticket::read(pass_for_a_new_match(&rig, &ada).await.as_bytes(), &leaked).unwrap();
    rig.admin.ok(RotateKey {}).await;
    rig.advance(61);

    pass_for_a_new_match(&rig, &bob).await;
    let player = PlayerId(u64::from_str_radix(&bob.id, 16).unwrap());
    let his = Ticket { match_id: bob.match_id().await, player, ..hers.clone() };
    assert_eq!([hers, his].map(|pass| rig.ask_for_ticket(&pass.sign(&leaked), &[]).status), [200, 410]);
}

async fn the_ring_holds_sixteen_keys_and_shows_no_secret(rig: Rig) {
    for _ in 1..16 {
        rig.admin.ok(RotateKey {}).await;
    }
    rig.admin.refused(RotateKey {}).await.is(409, "16 keys are still in use");
    rig.advance(61);
    assert_eq!(rig.admin.ok(RotateKey {}).await.keys.len(), 2);
    let (newest, now) =
        (&rig.get("/v1/admin/keys", &[&rig.admin.header()]).json()["keys"][0], rig.clock.seconds());
    assert_eq!(
        *newest,
        json!({ "id": (now * 1_000_000).to_string(), "created_at": now, "retired_at": null })
    );
}

async fn the_admin_token_is_replaced_in_two_restarts(mut rig: Rig) {
    let statuses = |rig: &Rig| {
        [ADMIN_TOKEN, "new"]
            .map(|token| rig.get("/v1/admin/me", &[&format!("Authorization: Bearer {token}")]).status)
    };
    rig.restart_with(|settings| settings.admin_token = format!("{ADMIN_TOKEN},new").parse().unwrap()).await;
    assert_eq!(statuses(&rig), [200, 200]);
    rig.restart_with(|settings| settings.admin_token = "new".parse().unwrap()).await;
    assert_eq!(statuses(&rig), [401, 200]);
}

on_both_databases!(
    a_pass_outlasts_rotations_for_as_long_as_its_match_runs,
    a_retired_key_is_of_no_use_for_a_later_match,
    the_ring_holds_sixteen_keys_and_shows_no_secret,
    the_admin_token_is_replaced_in_two_restarts,
);
