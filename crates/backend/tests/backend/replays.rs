use std::fs::{self, File};
use std::sync::Arc;

use matchlock_core::{Game, Highlight, Outcome, Schema, Seats, Tick};
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{Ending, MatchEnded};
use matchlock_replay::{Header, Mark, MarkKind, Plan, Replay, Writer};
use serde_json::json;

use crate::rig::{Idle, Rig};

const SECRET: u64 = 0x5ec2_e75e_c2e7_5ec2;

/// Writes a match's file as a host would, with a highlight in each second.
struct Recording {
    id: MatchId,
    writer: Writer<File>,
    next: Tick,
}

impl Recording {
    /// Fills a match's seats, so that the next ticket opens another.
    fn begin(rig: &Rig, game: &str) -> Self {
        let [id, ..] = [(); 3].map(|()| rig.admission("{}").match_id);
        let mut terms = rig.host.orders.lock().unwrap().last().unwrap().terms.clone();
        (terms.secret, terms.start) = (SECRET, Tick(0));
        let schema = Arc::new(Schema::of::<Idle>().unwrap());
        let (header, plan) = (Header::new(game, &schema, terms, Vec::new()), Plan::new(schema, 3));
        let file = File::create(rig.folder.path().join(id.replay_file())).unwrap();
        Self { id, writer: Writer::new(file, &header, plan).unwrap(), next: Tick(0) }
    }

    fn play(&mut self, seconds: u32) {
        let (plan, mut sample) = (self.writer.plan().clone(), self.writer.plan().sample());
        for _ in 0..seconds * Idle::TICK_RATE {
            sample.restart(self.next);
            plan.add_entity(&mut sample, 0, 0, Seats::ALL);
            self.writer.push(&sample).unwrap();
            if self.next.0.is_multiple_of(Idle::TICK_RATE) {
                self.writer.mark(Mark::new(self.next, MarkKind::Highlight(Highlight::new("goal")))).unwrap();
            }
            self.next = self.next + 1;
        }
    }
}

fn download(rig: &Rig, id: MatchId, range: &str) -> Vec<u8> {
    let answer = rig.get(&format!("/v1/replays/{id}/file"), &[&format!("Range: bytes={range}")]);
    assert_eq!(answer.status, 206);
    answer.body
}

#[test]
fn a_running_match_is_served_no_newer_than_the_delay_and_without_its_secret() {
    let rig = Rig::new();
    let mut recording = Recording::begin(&rig, "idle");
    let (id, path) = (recording.id, format!("/v1/replays/{}", recording.id));
    recording.play(30);
    let mut stream = download(&rig, id, "0-");
    assert_eq!(Replay::from_bytes(stream.clone()).unwrap().ticks(), None);
    rig.get(&format!("{path}/file"), &[&format!("Range: bytes={}-", stream.len())]).is_problem(416, "bytes");

    recording.play(14);
    stream.extend(download(&rig, id, &format!("{}-", stream.len())));
    let seen = Replay::from_bytes(stream.clone()).unwrap();
    assert_eq!((seen.ticks(), seen.marks().len()), (Some(Tick(0)..=Tick(359)), 12));
    assert_eq!(seen.header().terms.secret, 0);
    let summary = rig.get(&path, &[]).json();
    assert_eq!(
        [&summary["live"], &summary["highlights"], &summary["bytes"]],
        [&json!(true), &json!(12), &json!(stream.len())]
    );
    // No way of asking reaches further, or shows the secret.
    assert_eq!(rig.get(&format!("{path}/file"), &[]).body, stream);
    assert_eq!(download(&rig, id, "-40"), stream[stream.len() - 40..]);
    let pieces = (0..stream.len()).step_by(5).flat_map(|at| download(&rig, id, &format!("{at}-{}", at + 4)));
    assert_eq!(pieces.collect::<Vec<_>>(), stream);

    recording.writer.close(Some(Outcome::draw())).unwrap();
    stream.extend(download(&rig, id, &format!("{}-", stream.len())));
    let mut followed = Replay::from_bytes(stream).unwrap();
    assert_eq!((followed.check().unwrap(), followed.outcome()), (Vec::new(), Some(&Outcome::draw())));
    assert_eq!(Replay::from_bytes(download(&rig, id, "0-")).unwrap().header().terms.secret, SECRET);
}

#[test]
fn a_file_that_was_never_closed_is_served_whole_once_its_match_is_gone() {
    let rig = Rig::new();
    let [faulty, crashed] = [(); 2].map(|()| {
        let mut recording = Recording::begin(&rig, "idle");
        recording.play(8);
        recording.id
    });
    let ticks = |rig: &Rig, id| Replay::from_bytes(download(rig, id, "0-")).unwrap().ticks();
    assert_eq!([ticks(&rig, faulty), ticks(&rig, crashed)], [None, None]);
    rig.end(MatchEnded { id: faulty, ending: Ending::Abandoned });
    assert_eq!([ticks(&rig, faulty), ticks(&rig, crashed)], [Some(Tick(0)..=Tick(239)), None]);
    assert_eq!(ticks(&rig.restart(), crashed), Some(Tick(0)..=Tick(239)));
}

#[test]
fn the_list_is_newest_first_in_pages_and_passes_over_what_cannot_be_read() {
    let rig = Rig::new();
    let ids = ["idle", "other", "idle", "idle", "idle"].map(|game| Recording::begin(&rig, game).id);
    fs::write(rig.folder.path().join(ids[3].replay_file()), "not a replay").unwrap();
    let page = |query: &str| {
        let page = rig.get(&format!("/v1/replays?{query}"), &[]).json();
        let ids =
            page["replays"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap().parse().unwrap());
        (ids.map(MatchId).collect::<Vec<_>>(), page["next_cursor"].as_str().map(str::to_owned))
    };
    assert_eq!(page(""), (vec![ids[4], ids[2], ids[1], ids[0]], None));
    let (first, cursor) = page("game=IDLE&limit=2");
    assert_eq!(first, [ids[4], ids[2]]);
    assert_eq!(page(&format!("game=idle&limit=2&cursor={}", cursor.unwrap())), (vec![ids[0]], None));

    rig.get("/v1/replays?limit=101", &[]).is_problem(400, "from 1 to 100");
    rig.get("/v1/replays?cursor=x", &[]).is_problem(400, "cursor");
    rig.get(&format!("/v1/replays/{}", ids[3]), &[]).is_problem(404, "cannot be read");
    rig.get("/v1/replays/7/file", &[]).is_problem(404, "no replay");
    rig.get("/v1/replays/..%2Fadmin-token/file", &[]).is_problem(404, "a number");
}

#[test]
fn a_file_that_any_host_still_holds_stays_delayed() {
    let rig = Rig::new();
    let mut recording = Recording::begin(&rig, "idle");
    recording.play(8);
    let lock = File::create(rig.folder.path().join(recording.id.lock_file())).unwrap();
    lock.lock().unwrap();
    let neighbour = rig.restart();
    let seen = || Replay::from_bytes(download(&neighbour, recording.id, "0-")).unwrap();
    assert_eq!((seen().ticks(), seen().header().terms.secret), (None, 0));
    drop(lock);
    assert_eq!(seen().ticks(), Some(Tick(0)..=Tick(239)));
}
