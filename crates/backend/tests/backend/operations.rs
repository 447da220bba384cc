//! Health and metrics.

use matchlock_protocol::hosting::HostError;

use crate::rig::{ADMIN_TOKEN, Rig};

#[test]
fn a_server_whose_host_is_stuck_is_alive_but_not_ready() {
    let rig = Rig::new();
    assert_eq!(rig.get("/readyz", &[]).status, 200);
    *rig.host.trouble.lock().unwrap() = Some(HostError::Unavailable);
    rig.get("/readyz", &[]).is_problem(503, "not answering");
    assert_eq!(rig.get("/healthz", &[]).status, 200);
}

#[test]
fn metrics_take_the_admin_token() {
    let rig = Rig::new();
    rig.get("/metrics", &[]).is_problem(401, "Authorization: Bearer");
    rig.get("/metrics", &["Authorization: Bearer open"]).is_problem(401, "not the admin token");
    let metrics = rig.get("/metrics", &[&format!("Authorization: bearer {ADMIN_TOKEN}")]);
    let expected = "# HELP ticks_total Ticks run.\n# TYPE ticks_total counter\nticks_total 7\n\
                    # HELP matches Running.\n# TYPE matches gauge\nmatches 1\n";
    assert_eq!(String::from_utf8_lossy(&metrics.body), expected);
}
