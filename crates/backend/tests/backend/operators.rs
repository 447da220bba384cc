//! Named operators, their roles and the audit log.

use matchlock_api::accounts::DeleteAccount;
use matchlock_api::admin::{Credit, InspectPlayer, SetDesigner};
use matchlock_api::inbox::SendLetter;
use matchlock_api::operators::{
    AddOperator, AuditEntry, ChangeOperator, GetMe, ListAudit, ListOperators, RemoveOperator,
    ReplaceOperatorToken, Role,
};
use matchlock_api::releases::{Publish, RollBack};
use matchlock_api::{Access, Call, Route, routes};
use serde_json::{Value, json};

use crate::access;
use crate::rig::{Client, Refusal, Rig, Veteran, letter, release};

/// As [`access::case`].
pub fn case(route: &Route, _: &Veteran) -> Option<(Value, u16)> {
    let is_ours = ["/v1/admin/me", "/v1/admin/operators", "/v1/admin/audit"]
        .iter()
        .any(|it| route.path.starts_with(it));
    is_ours.then(|| (json!({ "name": "Mallory", "role": "admin" }), 401))
}

/// Gives each list at least three entries.
pub async fn fill_lists(rig: &Rig, _: &[Client; 3]) {
    for role in Role::ALL {
        hire(rig, role).await;
    }
}

/// They are named after their role.
pub async fn hire(rig: &Rig, role: Role) -> Client {
    let issued = rig.admin.ok(AddOperator { name: role.as_str().into(), role }).await;
    bearing(rig, &issued.token)
}

fn bearing(rig: &Rig, token: &str) -> Client {
    Client { caller: rig.stranger.caller.with_token(token), id: String::new() }
}

async fn log(rig: &Rig) -> Vec<AuditEntry> {
    rig.admin.ok(ListAudit::default()).await.entries
}

async fn a_viewer_can_change_nothing(rig: Rig) {
    let (veteran, viewer) = (Veteran::new(&rig).await, hire(&rig, Role::Viewer).await);
    let newcomer = rig.player("Gus").await;
    let before = rig.scratch.dump();
    for route in routes().filter(|it| matches!(it.access, Access::Admin | Access::Player | Access::Host)) {
        let answer = viewer.caller.send(*route, access::case(route, &veteran).0, "key").await;
        let status = answer.as_ref().map_or_else(|error| error.status().unwrap(), |_| 200);
        match route.access {
            Access::Admin if route.is_audited() => assert_eq!(status, 403, "{}", route.name),
            Access::Admin => assert!(status < 500, "{}: {answer:?}", route.name),
            _ => assert_eq!(status, 401, "{}", route.name),
        }
    }
    viewer.ok(InspectPlayer { id: newcomer.id }).await;
    let upload = format!("PUT /v1/admin/files/{}", blake3::hash(b"x").to_hex());
    rig.send(&upload, &[&viewer.header()], b"x").is_problem(403, "the role viewer may not");
    let studio = format!("POST /v1/admin/players/{}/studio/any", veteran.ada.id);
    rig.send(&studio, &[&viewer.header()], b"{}").is_problem(403, "the role viewer may not");
    assert_eq!(rig.scratch.dump(), before);
    assert_eq!(viewer.ok(InspectPlayer { id: veteran.ada.id }).await.profile.public.name, "Ada");
    assert_eq!(rig.get("/metrics", &[&viewer.header()]).status, 200);
}

async fn each_role_changes_only_what_is_its_work(rig: Rig) {
    let veteran = Veteran::new(&rig).await;
    let cases: [(Role, &[&str], &[&str]); 2] = [
        (
            Role::Support,
            &["Credit", "MutePlayer", "BanPlayer"],
            &["Publish", "KillFlag", "AddOperator", "ListAudit"],
        ),
        (Role::Designer, &["Publish", "RollBack", "KillFlag"], &["Credit", "BanPlayer", "ChangeOperator"]),
    ];
    for (role, allowed, refused) in cases {
        let operator = hire(&rig, role).await;
        let listed = operator.ok(GetMe {}).await.routes;
        for name in allowed.iter().chain(refused) {
            let route = routes().find(|it| it.name == *name).unwrap();
            let answer = operator.caller.send(*route, access::case(route, &veteran).0, name).await;
            let is_let_in = !answer.is_err_and(|error| matches!(error.status(), Some(401 | 403)));
            let is_listed = listed.contains(&format!("{} {}", route.method.as_str(), route.path));
            assert_eq!([is_let_in, is_listed], [allowed.contains(name); 2], "{role:?} {name}");
        }
    }
}

async fn a_new_role_a_new_token_and_a_removal_bind_at_once(rig: Rig) {
    let (old, name) = (hire(&rig, Role::Admin).await, || "ADMIN".to_owned());
    assert!(!rig.scratch.dump().concat().contains(old.token()));
    old.ok(ListOperators::default()).await;
    rig.admin.ok(ChangeOperator { name: name(), role: Role::Support }).await;
    old.refused(ListOperators::default()).await.is(403, "it takes the role admin");

    let new = bearing(&rig, &rig.admin.ok(ReplaceOperatorToken { name: name() }).await.token);
    old.refused(GetMe {}).await.is(401, "not the admin token, or an operator's");
    assert_eq!(new.ok(GetMe {}).await.role, Role::Support);
    rig.admin.ok(RemoveOperator { name: name() }).await;
    new.refused(GetMe {}).await.is(401, "not the admin token, or an operator's");
    rig.admin.refused(RemoveOperator { name: name() }).await.is(404, "no operator `ADMIN`");
}

async fn an_operators_name_is_unique_and_can_stand_in_a_path(rig: Rig) {
    let add = |name: &str| AddOperator { name: name.into(), role: Role::Viewer };
    rig.admin.ok(add("QA/Ops 100%?")).await;
    rig.admin.refused(add(" qa/ops  100%? ")).await.is(409, "has that name");
    rig.admin.refused(add("admin TOKEN")).await.is(409, "has that name");
    rig.admin.refused(add("..")).await.is(422, "a letter or a digit");
    rig.admin.refused(add(&"a".repeat(65))).await.is(422, "at most 64");
    rig.admin.ok(RemoveOperator { name: "QA/Ops 100%?".into() }).await;
}

async fn the_log_has_each_change_once_and_nothing_that_was_refused(rig: Rig) {
    let (ada, support) = (rig.player("Ada").await, hire(&rig, Role::Support).await);
    let grant = |amount| json!({ "id": ada.id, "currency": "silver", "amount": amount });
    for _ in 0..2 {
        support.caller.send(Credit::ROUTE, grant(5), "one").await.unwrap();
        let news = letter("News");
        support.caller.send(SendLetter::ROUTE, serde_json::to_value(news).unwrap(), "two").await.unwrap();
    }
    Refusal(support.caller.send(Credit::ROUTE, grant(-5), "three").await.unwrap_err()).is(422, "");
    support.refused(SetDesigner { id: ada.id.clone(), designer: true }).await.is(403, "role");
    rig.admin.ok(RemoveOperator { name: "support".into() }).await;

    let entries = log(&rig).await;
    let deeds: Vec<_> = entries.iter().map(|it| format!("{}: {}", it.operator, it.action)).collect();
    assert_eq!(
        deeds,
        ["Admin token: RemoveOperator", "support: SendLetter", "support: Credit", "Admin token: AddOperator"]
    );
    let credit = &entries[2];
    assert_eq!((credit.role, credit.player_id.as_ref()), (Role::Support, Some(&ada.id)));
    assert_eq!((&credit.request["amount"], credit.game.is_some()), (&json!(5), true));
    let only = async |filter: ListAudit| rig.admin.ok(filter).await.entries;
    assert_eq!(
        only(ListAudit { player_id: Some(ada.id.clone()), ..ListAudit::default() }).await,
        entries[2..3]
    );
    assert_eq!(
        only(ListAudit { operator: Some("SUPPORT".into()), ..ListAudit::default() }).await,
        entries[1..3]
    );

    ada.ok(DeleteAccount {}).await;
    assert_eq!(log(&rig).await[2], AuditEntry { player_id: None, ..credit.clone() });
}

async fn fields_that_a_route_ignores_hide_nothing_from_the_log(rig: Rig) {
    let ada = rig.player("Ada").await;
    let mut padded = json!({ "id": ada.id, "designer": true, "dry_run": true });
    (0..40).for_each(|index| padded[format!("a{index}")] = index.into());
    rig.admin.caller.send(SetDesigner::ROUTE, padded, "").await.unwrap();
    let entry = log(&rig).await.remove(0);
    assert_eq!((entry.player_id, entry.request.into()), (Some(ada.id), json!({ "designer": true })));
}

async fn publishing_is_logged_and_a_dry_run_is_not(rig: Rig) {
    let publication = rig.publish(&release(|parts| parts.balance = "new".into())).await.publication.unwrap();
    rig.admin.ok(Publish { release: publication.release, dry_run: true, ..Publish::default() }).await;
    rig.admin.ok(RollBack { id: publication.id }).await;
    assert_eq!(log(&rig).await.iter().map(|it| &it.action).collect::<Vec<_>>(), ["RollBack", "Publish"]);
}

on_both_databases!(
    a_viewer_can_change_nothing,
    each_role_changes_only_what_is_its_work,
    a_new_role_a_new_token_and_a_removal_bind_at_once,
    an_operators_name_is_unique_and_can_stand_in_a_path,
    the_log_has_each_change_once_and_nothing_that_was_refused,
    fields_that_a_route_ignores_hide_nothing_from_the_log,
    publishing_is_logged_and_a_dry_run_is_not,
);
