//! Flags and device limits, at boot and over OpenFeature's protocol.

use matchlock_api::boot::{GetBoot, GetServices, Tier};
use matchlock_api::flags::{KillFlag, ListFlags, OFREP, ReviveFlag};
use matchlock_backend::Built;
use serde_json::{Value, json};

use crate::rig::{Rig, publish, release};

fn with_flags(flags: Value) -> Built {
    release(|parts| parts.services.flags = serde_json::from_value(flags).unwrap())
}

async fn the_first_rule_that_fits_decides(rig: Rig) {
    let [ada, bob, cy] = rig.players(["Ada", "Bob", "Cy"]).await;
    rig.solo(&bob, "score", 60).await;
    let rules = json!([
        { "players": [ada.id.to_uppercase()], "value": "player" },
        { "leagues": ["iron"], "value": "league" },
        { "platforms": ["ios"], "regions": ["west"], "value": "both" },
        { "max_version": 2, "value": "version" },
    ]);
    rig.publish(&with_flags(json!({ "who": { "value": "anyone", "rules": rules } }))).await;
    let wide = matchlock_api::releases::Publish {
        min_version: Some(1),
        release: cy.boot().await.release.id,
        ..Default::default()
    };
    rig.admin.ok(wide).await;
    let cases = [
        (&ada, "ios", "west", 3, "player"),
        (&bob, "ios", "west", 3, "league"),
        (&cy, "iOS", "west", 2, "both"),
        (&cy, "ios", "east", 2, "version"),
        (&rig.stranger, "web", "west", 3, "anyone"),
    ];
    for (client, platform, region, version, value) in cases {
        let (platform, region) = (Some(platform.into()), Some(region.into()));
        assert_eq!(
            client.ok(GetBoot { platform, region, version: Some(version), ..GetBoot::default() }).await.flags
                ["who"],
            value
        );
    }
    assert!(ada.ok(GetServices {}).await.flags.is_empty());
}

async fn a_kill_is_pushed_with_its_value_and_outlasts_releases_and_restarts(mut rig: Rig) {
    let experiment = json!({ "value": 1, "off": 0, "rules": [{ "variants": { "b": { "value": 2 } } }] });
    rig.publish(&with_flags(json!({ "size": experiment }))).await;
    let ada = rig.player("Ada").await;
    assert_eq!(
        (ada.boot().await.variants["size"].as_str(), &rig.stranger.boot().await.flags["size"]),
        ("b", &json!(1))
    );
    let mut ear = ada.listen().await;
    rig.admin.refused(KillFlag { key: "sise".into() }).await.is(404, "`size`");
    rig.admin.ok(KillFlag { key: "size".into() }).await;
    let killed = loop {
        if let Some(killed) = ear.0.next().await.unwrap().killed {
            break killed;
        }
    };
    assert_eq!((&*killed.game, &*killed.key, killed.value), ("idle", "size", json!(0)));

    rig.publish(&with_flags(json!({ "size": experiment, "other": { "value": true } }))).await;
    rig.restart().await;
    assert_eq!(
        (&ada.boot().await.flags["size"], rig.admin.ok(ListFlags {}).await.killed),
        (&json!(0), vec!["size".into()])
    );
    let mut ear = ada.listen().await;
    rig.admin.ok(ReviveFlag { key: "size".into() }).await;
    ear.topic("boot").await;
    assert_eq!(ada.boot().await.flags["size"], 2);
}

async fn no_switch_is_thrown_without_its_entry_in_the_audit_log(rig: Rig) {
    let flags = ListFlags::default;
    rig.publish(&with_flags(json!({ "shop": { "value": true } }))).await;
    let key = "shop".to_owned();
    let rename = |from: &str, to: &str| rig.scratch.rows(&format!("ALTER TABLE {from} RENAME TO {to}"));
    rename("audit_log", "away");
    rig.admin.refused(KillFlag { key: key.clone() }).await.is(500, "");
    assert!(rig.admin.ok(flags()).await.killed.is_empty());

    rename("away", "audit_log");
    rig.admin.ok(KillFlag { key: key.clone() }).await;
    assert_eq!(rig.scratch.rows("SELECT 1 FROM audit_log WHERE action = 'KillFlag'").len(), 1);
    rename("audit_log", "away");
    rig.admin.refused(ReviveFlag { key: key.clone() }).await.is(500, "");
    assert_eq!(rig.admin.ok(flags()).await.killed, [key]);
}

async fn ofrep_gives_values_tags_and_errors_in_its_own_form(rig: Rig) {
    let rules = json!([{ "leagues": ["iron"], "min_version": 3, "value": true }]);
    rig.publish(&with_flags(json!({ "shop": { "value": false, "rules": rules } }))).await;
    let ask = |path: &str, headers: &[&str], body: &str| {
        rig.send(&format!("POST {OFREP}{path}"), headers, body.as_bytes())
    };
    let context = r#"{ "context": { "targetingKey": "x", "league": "iron", "version": "3", "more": [1] } }"#;
    let evaluation = json!({ "key": "shop", "value": true, "reason": "TARGETING_MATCH" });
    let all = ask("", &[], context);
    assert_eq!(
        (ask("/shop", &[], context).json(), all.json()),
        (evaluation.clone(), json!({ "flags": [evaluation] }))
    );
    let tag = format!("If-None-Match: {}", all.header("etag").unwrap());
    assert_eq!([ask("", &[&tag], context).status, ask("", &[&tag], "{}").status], [304, 200]);
    assert_eq!(
        ask("/shop", &[&rig.player("Ada").await.header()], context).json()["value"],
        false,
        "her league is her own"
    );

    let wrong = [
        ("/shop", "[", 400, "PARSE_ERROR"),
        ("", r#"{"context": {"version": 1.5}}"#, 400, "INVALID_CONTEXT"),
        ("/none", "", 404, "FLAG_NOT_FOUND"),
    ];
    for (path, body, status, code) in wrong {
        let answer = ask(path, &[], body);
        assert_eq!((answer.status, &answer.json()["errorCode"]), (status, &json!(code)));
    }
    assert_eq!(ask("", &["Authorization: Bearer forged"], context).status, 401);
}

async fn a_wrong_flag_is_refused_with_its_place(rig: Rig) {
    let cases = [
        (json!({ "value": "1" }), "rules[0].value` must have the type"),
        (json!({ "value": 1.5 }), "rules[0].value` must have the type"),
        (json!({ "percent": 10 }), "either a `value`"),
        (json!({ "percent": 110, "value": 2 }), "percent"),
        (json!({ "leagues": ["irn"], "value": 2 }), "`iron`"),
        (json!({ "players": ["Ada"], "value": 2 }), "a player's id"),
    ];
    for (rule, cause) in cases {
        let built = with_flags(json!({ "size": { "value": 1, "rules": [rule] } }));
        rig.upload(&built).await;
        rig.admin.refused(publish(&built)).await.is(422, cause);
    }
}

async fn a_published_rule_limits_a_device_at_its_next_boot(rig: Rig) {
    let (model, gpu) = (Some("iPhone14,2".into()), Some("Apple GPU".into()));
    let limit = async || {
        rig.stranger
            .ok(GetBoot { model: model.clone(), gpu: gpu.clone(), ..GetBoot::default() })
            .await
            .quality
    };
    assert_eq!(limit().await.tier, Tier::Hd);
    let devices = json!({ "rules": [{ "models": ["iPhone14,2"], "tier": "ld", "off": ["shadows"] }] });
    rig.publish(&release(|parts| parts.services.devices = serde_json::from_value(devices).unwrap())).await;
    assert_eq!((limit().await.tier, limit().await.off), (Tier::Ld, vec!["shadows".to_owned()]));
}

on_both_databases!(
    no_switch_is_thrown_without_its_entry_in_the_audit_log,
    the_first_rule_that_fits_decides,
    a_kill_is_pushed_with_its_value_and_outlasts_releases_and_restarts,
    ofrep_gives_values_tags_and_errors_in_its_own_form,
    a_wrong_flag_is_refused_with_its_place,
    a_published_rule_limits_a_device_at_its_next_boot,
);
