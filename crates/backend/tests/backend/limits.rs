//! Limits on size, depth and rate.

use matchlock_protocol::admission::TicketRequest;

use crate::rig::Rig;

const PACKED: &[&str] = &["Content-Type: application/msgpack"];

#[test]
fn a_long_body_or_head_is_refused() {
    let rig = Rig::new();
    rig.ask_for_ticket(&" ".repeat(4097)).is_problem(413, "at most 4096 bytes");
    assert_eq!(rig.get("/", &[&format!("Cookie: {}", "a".repeat(80_000))]).status, 431);
}

#[test]
fn a_deep_body_is_refused() {
    let rig = Rig::new();
    let nested = [&b"\x81\xa1x"[..], &[0x91; 4000], &[0]].concat();
    rig.send("POST /v1/tickets", PACKED, &nested).is_problem(400, "depth");
    rig.ask_for_ticket(&format!(r#"{{"x": {}"#, "[".repeat(4000))).is_problem(400, "not the JSON");
}

#[test]
fn a_damaged_body_gets_a_ticket_or_a_problem() {
    let rig = Rig::new();
    let request = TicketRequest { name: Some("Ada".into()), mode: Some("trio".into()), ..Default::default() };
    let forms =
        [(PACKED, rmp_serde::to_vec_named(&request).unwrap()), (&[], serde_json::to_vec(&request).unwrap())];
    let mut random = fastrand::Rng::with_seed(1);
    for (headers, good) in forms.iter().cycle().take(600) {
        let mut body = good.clone();
        body[random.usize(..good.len())] = random.u8(..);
        body.truncate(random.usize(..3 * good.len()));
        let answer = rig.send("POST /v1/tickets", headers, &body);
        if answer.status != 200 {
            assert!(answer.status < 500);
            answer.is_problem(answer.status, "");
        }
    }
}

#[test]
fn one_address_gets_two_thousand_tickets_and_is_then_told_to_wait() {
    let rig = Rig::new();
    // A request that is refused for its own sake counts too, and is quicker.
    let answers = (0..20_000).map(|_| rig.ask_for_ticket(r#"{"game": "chess"}"#));
    let (allowed, refusal) = answers.enumerate().find(|(_, answer)| answer.status != 404).unwrap();
    assert!(allowed >= 2_000);
    refusal.is_problem(429, "50 tickets a second");
    assert_eq!(refusal.header("retry-after"), Some("1"));
}
