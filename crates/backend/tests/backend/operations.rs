//! Health, metrics and the description of the routes.

use crate::rig::{ADMIN_TOKEN, Rig};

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

async fn the_server_describes_its_routes(rig: Rig) {
    let mut served = rig.get("/openapi.json", &[]).json();
    served["paths"].as_object_mut().unwrap().retain(|path, _| !path.contains("/studio/"));
    assert_eq!(served, matchlock_api::openapi());
}

on_both_databases!(
    a_server_whose_host_is_stuck_is_alive_but_not_ready,
    metrics_take_the_admin_token_and_are_summed_over_the_hosts,
    the_server_describes_its_routes,
);
