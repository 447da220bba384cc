//! The two formats, and requests that are too large, too deep or simply wrong.

use matchlock_api::{Access, openapi, routes};
use serde_json::{Value, json};

use crate::access::{case, outsider};
use crate::rig::{Rig, Veteran, device};

const SIGN_IN: &str = "POST /v1/auth/device";
const PACKED: &[&str] = &["Content-Type: application/msgpack"];

async fn a_reply_is_in_the_format_that_accept_asks_for(rig: Rig) {
    let token = rig.player("Ada").await.header();
    let plain = rig.get("/v1/profile", &[&token]);
    let packed = rig.get("/v1/profile", &[&token, "Accept: application/msgpack"]);
    let types = [&plain, &packed].map(|answer| answer.header("content-type").unwrap());
    assert_eq!(types, ["application/json", "application/msgpack"]);
    assert_eq!(rmp_serde::from_slice::<Value>(&packed.body).unwrap(), plain.json());

    let body = rmp_serde::to_vec_named(&device("Ada")).unwrap();
    let tokens = rig.send(SIGN_IN, &[PACKED[0], "Accept: application/json"], &body).json();
    assert_eq!(tokens["player_id"], plain.json()["player_id"]);
}

async fn a_long_body_or_head_is_refused(rig: Rig) {
    rig.ask_for_ticket(&" ".repeat(4097), &[]).is_problem(413, "at most 4096 bytes");
    rig.send(SIGN_IN, &[], &[b' '; 16_385]).is_problem(413, "at most 16384 bytes");
    assert_eq!(rig.get("/", &[&format!("Cookie: {}", "a".repeat(80_000))]).status, 431);
}

async fn a_deep_or_wrong_body_is_refused_with_its_fault(rig: Rig) {
    rig.send(SIGN_IN, PACKED, &[&b"\x81\xa1x"[..], &[0x91; 4000], &[0]].concat()).is_problem(400, "depth");
    rig.send(SIGN_IN, &[], &[&b"{\"x\":"[..], &[b'['; 4000]].concat()).is_problem(400, "recursion");
    rig.send(SIGN_IN, &[], b"device_id=a").is_problem(400, "not a JSON object");
    rig.send(SIGN_IN, &[], br#"{"device_id": "a", "name": 5}"#).is_problem(400, "name: invalid type");
    rig.get("/v1/replays?since=soon", &[]).is_problem(400, "since");
    rig.get("/v1/replays?map=%00", &[]).is_problem(422, "U+0000");
}

async fn a_damaged_body_gets_a_reply_or_a_problem(rig: Rig) {
    let call = device("Ada");
    let forms =
        [(PACKED, rmp_serde::to_vec_named(&call).unwrap()), (&[], serde_json::to_vec(&call).unwrap())];
    let mut random = fastrand::Rng::with_seed(1);
    for (headers, good) in forms.iter().cycle().take(200) {
        let mut body = good.clone();
        body[random.usize(..good.len())] = random.u8(..);
        body.truncate(random.usize(..3 * good.len()));
        let answer = rig.send(SIGN_IN, headers, &body);
        if answer.status != 200 {
            assert!(answer.status < 500);
            answer.is_problem(answer.status, "");
        }
    }
}

/// Those of the path, the query and the body, each with whether it is meant to be text.
fn fields_of(operation: &Value) -> Vec<(&str, bool)> {
    let parameters = operation["parameters"].as_array().unwrap().iter().filter(|it| it["in"] != "header");
    let body = operation["requestBody"]["content"]["application/json"]["schema"]["properties"].as_object();
    let fields = parameters.map(|it| (it["name"].as_str().unwrap(), &it["schema"]));
    let fields = fields.chain(body.into_iter().flatten().map(|(name, schema)| (name.as_str(), schema)));
    fields.map(|(name, schema)| (name, schema["type"].to_string().contains("string"))).collect()
}

async fn no_value_in_any_field_of_any_route_is_the_servers_fault(rig: Rig) {
    let texts = json!([
        "",
        "\0",
        "a\0b",
        "'; --",
        "?1 $1 %",
        "🦀\u{202e}",
        "é".repeat(2_000),
        "-1",
        "18446744073709551615"
    ]);
    let others = json!([
        null, true, 0, -1, 255, u32::MAX, i64::MAX, i64::MIN, u64::MAX, 1e308, [[]], { "\0": i64::MIN },
    ]);
    let (veteran, document, mut random) = (Veteran::new(&rig).await, openapi(), fastrand::Rng::with_seed(1));
    rig.offer_outside();
    for route in routes() {
        let client = match route.access {
            Access::Admin => rig.admin.clone(),
            Access::Host => rig.fleet.clone(),
            _ => outsider(&rig, route).await,
        };
        for (name, is_text) in fields_of(&document["paths"][route.path][route.method.as_str().to_lowercase()])
        {
            let (fitting, unfit) = if is_text { (&texts, &others) } else { (&others, &texts) };
            let [fitting, unfit] = [fitting, unfit].map(|values| values.as_array().unwrap());
            // Hashing a password is slow, so its routes get a sample.
            let is_slow = case(route, &veteran).0.get("password").is_some();
            let values = random.choose_multiple(fitting, if is_slow { 3 } else { fitting.len() });
            for value in values.into_iter().chain(random.choice(unfit)) {
                let mut fields = case(route, &veteran).0;
                fields[name] = value.clone();
                if let Err(error) = client.caller.send(*route, fields, &random.u64(..).to_string()).await {
                    assert!(
                        matches!(error.status(), Some(400..500)),
                        "{} {name}={value}: {error:?}",
                        route.name
                    );
                }
            }
        }
    }
}

on_both_databases!(
    a_reply_is_in_the_format_that_accept_asks_for,
    a_long_body_or_head_is_refused,
    a_deep_or_wrong_body_is_refused_with_its_fault,
    a_damaged_body_gets_a_reply_or_a_problem,
    no_value_in_any_field_of_any_route_is_the_servers_fault,
);
