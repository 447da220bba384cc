//! The Rust client's events, from a tracker to the server.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use axum::http::Request;
use matchlock_api::analytics::EXPORT;
use matchlock_api::boot::GetBoot;
use matchlock_session::{Session, Tracker};
use serde_json::{Value, json};

use crate::rig::{ADMIN_TOKEN, HOUR, Rig, device};

async fn attached(rig: &Rig, name: &str, tracker: &Tracker) -> Session {
    let mut session = Session::start(rig.server(), "idle", 3, &device(name)).await.unwrap();
    session.attach(tracker, GetBoot::default()).await.unwrap();
    session
}

/// The `lap` events that the server has, by their number.
async fn laps(rig: &Rig) -> Vec<Value> {
    let request = Request::get(format!("{EXPORT}?name=lap&format=jsonl"));
    let request = request.header("authorization", format!("Bearer {ADMIN_TOKEN}"));
    let file = rig.server().fetch(request, Vec::new()).await.unwrap().into_body().unwrap();
    let events = serde_json::Deserializer::from_slice(&file).into_iter::<Value>();
    let mut events: Vec<_> = events.map(Result::unwrap).collect();
    events.sort_by_key(|event| event["data"]["number"].as_u64());
    events
}

async fn numbers(rig: &Rig) -> Vec<u64> {
    laps(rig).await.iter().map(|event| event["data"]["number"].as_u64().unwrap()).collect()
}

fn run_laps(tracker: &Tracker, numbers: impl IntoIterator<Item = u64>) {
    numbers.into_iter().for_each(|number| tracker.track("lap", json!({ "number": number })).unwrap());
}

fn batch_files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let batches = paths.filter(|path| path.extension().is_some_and(|extension| extension == "events"));
    batches.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

async fn events_from_an_offline_run_arrive_once_though_they_are_sent_twice(rig: Rig) {
    let folder = tempfile::tempdir().unwrap();
    run_laps(&Tracker::open(&folder).unwrap(), 0..250);
    let files = batch_files(folder.path());
    assert_eq!(files.len(), 3);

    // The second run is that of a program that was killed before it had heard the replies.
    for _ in 0..2 {
        files.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
        let tracker = Tracker::open(&folder).unwrap();
        assert_eq!(tracker.waiting(), 250);
        attached(&rig, "Ada", &tracker).await.flush().await.unwrap();
        assert_eq!((numbers(&rig).await, batch_files(folder.path())), (Vec::from_iter(0..250), Vec::new()));
        // A session's task lets go of the folder a moment after the session.
        drop(tracker);
        while Tracker::open(&folder).is_err() {
            tokio::task::yield_now().await;
        }
    }
}

async fn events_go_by_themselves_with_the_release_and_outlast_a_token(rig: Rig) {
    let tracker = Tracker::default();
    let mut ada = attached(&rig, "Ada", &tracker).await;
    rig.advance(HOUR);
    run_laps(&tracker, [0]);
    ada.flush().await.unwrap();
    run_laps(&tracker, [1]);
    while tracker.waiting() > 0 {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    let release = json!(rig.stranger.ok(GetBoot::default()).await.release.id);
    assert_eq!(Vec::from_iter(laps(&rig).await.iter().map(|event| &event["release"])), [&release; 2]);
}

async fn one_players_events_are_never_sent_as_anothers(rig: Rig) {
    let tracker = Tracker::default();
    drop(attached(&rig, "Ada", &tracker).await);
    run_laps(&tracker, [0]);
    let mut bob = attached(&rig, "Bob", &tracker).await;
    run_laps(&tracker, [1]);
    bob.flush().await.unwrap();
    assert_eq!((numbers(&rig).await, tracker.waiting()), (vec![1], 1));

    attached(&rig, "Ada", &tracker).await.flush().await.unwrap();
    let [hers, his] = laps(&rig).await.try_into().unwrap();
    assert_ne!(hers["pseudonym"], his["pseudonym"]);
}

async fn a_deleted_account_leaves_no_events_on_the_device(rig: Rig) {
    let folder = tempfile::tempdir().unwrap();
    let tracker = Tracker::open(&folder).unwrap();
    drop(attached(&rig, "Bob", &tracker).await);
    run_laps(&tracker, [0]);
    let mut ada = attached(&rig, "Ada", &tracker).await;
    run_laps(&tracker, [1, 2]);
    ada.delete_account().await.unwrap();
    assert_eq!((tracker.waiting(), batch_files(folder.path()).len()), (1, 1));
}

async fn the_oldest_events_give_way_and_a_refused_one_is_named(rig: Rig) {
    let tracker = Tracker::default();
    run_laps(&tracker, 0..5000);
    let kept = tracker.waiting() as u64;
    assert!((3000..5000).contains(&kept), "{kept}");
    let mut ada = attached(&rig, "Ada", &tracker).await;
    ada.flush().await.unwrap();
    assert_eq!(numbers(&rig).await, Vec::from_iter(5000 - kept..5000));

    ada.attach(&tracker, GetBoot::default()).await.unwrap();
    tracker.track("purchase", ()).unwrap();
    assert!(ada.flush().await.unwrap().refused[0].cause.contains("only the server"));
    assert_eq!(tracker.waiting(), 0);
}

#[test]
fn a_bad_event_is_refused_with_its_cause() {
    let many = Value::from_iter((0..17).map(|index| (format!("field{index}"), index)));
    let cases = [
        ("Lap", json!(null), "\"Lap\" is not 1 to 32"),
        ("lap", json!({ "=1+1": 2 }), "\"=1+1\" is not 1 to 32"),
        ("lap", json!({ "times": [1] }), "\"times\" is not a number"),
        ("lap", json!(7), "a struct or map"),
        ("lap", many, "up to 16 fields"),
    ];
    let tracker = Tracker::default();
    for (name, data, cause) in cases {
        assert!(tracker.track(name, data).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(tracker.waiting(), 0);
}

#[test]
fn a_folder_has_one_tracker_and_a_damaged_file_costs_only_its_own_events() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let first = Tracker::open(&folder).unwrap();
    run_laps(&first, 0..101);
    assert!(Tracker::open(&folder).err().unwrap().to_string().contains("another tracker"));
    drop(first);

    let (path, sound) = batch_files(folder.path()).into_iter().min_by_key(|(_, bytes)| bytes.len()).unwrap();
    for _ in 0..50 {
        let mut damaged = sound[..random.usize(1..sound.len())].to_vec();
        damaged.insert(random.usize(..damaged.len()), random.u8(..));
        fs::write(&path, damaged).unwrap();
        assert_eq!(Tracker::open(&folder).unwrap().waiting(), 100);
    }
}

on_both_databases!(
    events_from_an_offline_run_arrive_once_though_they_are_sent_twice,
    events_go_by_themselves_with_the_release_and_outlast_a_token,
    one_players_events_are_never_sent_as_anothers,
    a_deleted_account_leaves_no_events_on_the_device,
    the_oldest_events_give_way_and_a_refused_one_is_named,
);
