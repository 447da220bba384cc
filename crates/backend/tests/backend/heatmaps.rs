//! Heatmaps of the stored replays.

use std::fs::File;
use std::sync::Arc;

use matchlock_api::replays::{GetHeatmap, Heatmap, Landmark};
use matchlock_core::math::vec3;
use matchlock_core::{Game, Highlight, Mode, Moment, Outcome, Replicate, Schema, Seats, Setup, Step, Tick};
use matchlock_protocol::admission::MatchId;
use matchlock_replay::{Header, Mark, MarkKind, Plan, Writer};
use serde_json::{Value, json};

use crate::rig::Rig;

struct Sentry;

#[derive(Clone, Replicate)]
#[replicate(crate = matchlock_core)]
struct Post {
    x: u8,
    y: u8,
}

impl Game for Sentry {
    const NAME: &'static str = "idle";
    type Content = ();
    type World = Post;
    type Input = ();
    type Event = ();

    fn modes(_: &()) -> Vec<Mode> {
        Vec::new()
    }

    fn start(_: &Setup<Self>) -> Post {
        Post { x: 0, y: 0 }
    }

    fn step(_: &mut Post, _: &mut Step<Self>) {}

    fn outcome(_: &Post, _: &Moment<Self>) -> Option<Outcome> {
        None
    }
}

/// On a map of 128 by 64, the sentry stands at one place for ten ticks and dies there.
async fn film(rig: &Rig, id: MatchId, [x, y]: [u8; 2]) {
    let terms = rig.host.book().orders.iter().find(|order| order.id == id).unwrap().terms.clone();
    let content = json!([{ "min": [0, 0], "max": [128, 64] }, { "name": "Gate", "position": [3, 4] }]);
    let schema = Arc::new(Schema::of::<Sentry>().unwrap());
    let header = Header::new(Sentry::NAME, &schema, terms, rmp_serde::to_vec_named(&content).unwrap());
    let (plan, file) = (Plan::new(schema, 2), File::create(rig.spool().join(id.replay_file())).unwrap());
    let (mut sample, mut writer) = (plan.sample(), Writer::new(file, &header, plan.clone()).unwrap());
    for tick in 0..10 {
        sample.restart(Tick(tick));
        plan.add_entity(&mut sample, 0, 0, Seats::ALL)[..2].copy_from_slice(&[x.into(), y.into()]);
        writer.push(&sample).unwrap();
    }
    let death = Highlight::new("kill").at(vec3(x.into(), y.into(), 0.0));
    writer.mark(Mark::new(Tick(9), MarkKind::Highlight(death))).unwrap();
    writer.close(Some(Outcome::draw())).unwrap();
    rig.deliver(id).await;
}

fn asking(filters: Value) -> GetHeatmap {
    serde_json::from_value(filters).unwrap()
}

/// Each cell that has any: its column, its row, its ticks and its deaths.
fn cells(heatmap: Heatmap) -> Vec<(usize, usize, u64, u64)> {
    let Some(grid) = heatmap.grid else { return Vec::new() };
    let counts = grid.presence.into_iter().zip(grid.deaths).enumerate();
    let cells = counts.map(|(index, (ticks, deaths))| (index % 128, index / 128, ticks, deaths));
    cells.filter(|&(.., ticks, deaths)| ticks + deaths > 0).collect()
}

async fn a_heatmap_adds_up_the_newest_matches_of_one_map(rig: Rig) {
    let [ada, bob] = rig.players(["Ada", "Bob"]).await;
    assert_eq!(rig.admin.ok(asking(json!({}))).await, Heatmap::default());
    film(&rig, rig.solo(&ada, "score", 1).await, [1, 2]).await;
    for (index, place) in [[10, 20], [100, 50], [100, 50]].into_iter().enumerate() {
        let [one, other] = rig.players([&format!("East {index}"), &format!("West {index}")]).await;
        film(&rig, rig.duel(&one, &other).await, place).await;
    }
    film(&rig, rig.solo(&bob.in_game("other"), "score", 1).await, [7, 7]).await;

    let whole = rig.admin.ok(asking(json!({}))).await;
    let grid = whole.grid.as_ref().unwrap();
    assert_eq!((whole.map.as_deref(), whole.matches, whole.cut_short), (Some("Yard"), 3, false));
    assert_eq!((grid.columns, grid.rows, grid.cell, grid.boxes.len()), (128, 64, 1.0, 1));
    assert_eq!(grid.landmarks, [Landmark { name: "Gate".into(), left: 3.0, top: 4.0 }]);

    let release = rig.stranger.ok(matchlock_api::boot::GetBoot::default()).await.release.id;
    let duels = vec![(10, 20, 10, 1), (100, 50, 20, 2)];
    let cases = [
        (json!({ "map": "yard", "release": release }), duels),
        (json!({ "matches": 1 }), vec![(100, 50, 10, 1)]),
        (json!({ "mode": "Solo" }), vec![(1, 2, 10, 1)]),
        (json!({ "release": "another" }), vec![]),
        (json!({ "map": "%' OR 1=1 --" }), vec![]),
        (json!({ "team": 5 }), vec![]),
    ];
    for (filters, expected) in cases {
        assert_eq!(cells(rig.admin.ok(asking(filters.clone())).await), expected, "{filters}");
    }
    rig.admin.refused(asking(json!({ "matches": 201 }))).await.is(422, "from 1 to 200");
}

async fn a_replay_with_no_places_is_named_and_the_rest_are_drawn(rig: Rig) {
    let ada = rig.player("Ada").await;
    film(&rig, rig.solo(&ada, "score", 1).await, [1, 2]).await;
    let placeless = rig.solo(&ada, "score", 1).await;
    rig.film(placeless, "goal").await;

    let heatmap = rig.admin.ok(asking(json!({}))).await;
    assert_eq!(
        heatmap.left_out,
        [format!("match {placeless}: its world has no field with an `x` and a `y`")]
    );
    assert_eq!(cells(heatmap), [(1, 2, 10, 1)]);
}

on_both_databases!(
    a_heatmap_adds_up_the_newest_matches_of_one_map,
    a_replay_with_no_places_is_named_and_the_rest_are_drawn,
);
