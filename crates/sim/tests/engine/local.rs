use std::sync::Arc;
use std::time::Duration;

use matchlock_client::{Client, Content, Impaired, Impairment, Status};
use matchlock_core::Schema;
use matchlock_local::LocalMatch;

use crate::rig::{order, walk};
use crate::yard::{Order, Rules, Yard};

struct Solo {
    client: Client<Yard, Impaired<LocalMatch>>,
    now: Duration,
}

impl Solo {
    fn new() -> Self {
        let schema = Arc::new(Schema::of::<Yard>().unwrap());
        let content = Content::<Yard>::pack(Arc::new(Rules::default())).unwrap();
        let local = LocalMatch::new(schema.clone(), &content, "yard", "Ada", 1).unwrap();
        let mut client = Client::new(schema, content.value, Impaired::new(local, Impairment::default()));
        client.set_input(walk(1.0));
        Self { client, now: Duration::from_secs(77) }
    }

    /// The client is updated only when it asks to be.
    fn run(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while self.now < end {
            self.client.update(self.now);
            self.now = self.client.next_update();
        }
    }
}

#[test]
fn match_inside_the_client_is_played_to_its_result() {
    let mut solo = Solo::new();
    solo.run(5);
    let roster = &solo.client.welcome().unwrap().roster;
    assert!(roster[0].name == "Ada" && roster[1].bot);
    assert!(solo.client.statistics().round_trip_ms < Some(2.0));

    solo.client.set_input(order(Order::End));
    solo.run(1);
    assert!(matches!(solo.client.status(), Status::Finished(_)));
}

#[test]
fn local_match_waits_while_the_device_sleeps() {
    let mut solo = Solo::new();
    solo.run(5);
    solo.now += Duration::from_secs(3600);
    solo.run(5);
    assert_eq!(solo.client.status(), Status::Playing);
    assert!(solo.client.received_tick().0 < 320);
    assert!((0..200).contains(&solo.client.statistics().input_lead_ms));
}

#[test]
fn added_delay_and_loss_show_in_the_statistics() {
    let mut solo = Solo::new();
    solo.run(2);
    solo.client.transport_mut().impairment = Impairment { round_trip: Duration::from_millis(200), loss: 0.2 };
    solo.run(10);
    let statistics = solo.client.statistics();
    assert!((195.0..210.0).contains(&statistics.round_trip_ms.unwrap()), "{statistics:?}");
    assert!([statistics.loss_down, statistics.loss_up].iter().all(|loss| (0.1..0.3).contains(loss)));
}
