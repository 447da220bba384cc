use matchlock_protocol::CloseReason;
use matchlock_protocol::admission::{Admission, ContentId, MatchId};

use super::mailbox::answer;
use super::protocol::{Call, Errand, News, Reply, Screen};
use super::{Player, Service};
use crate::{Game, Mode, Moment, Outcome, Seat, Setup, Step};

/// `()` as MessagePack.
const CONTENT: [u8; 1] = [0xc0];

struct Idle;

impl Game for Idle {
    const NAME: &'static str = "idle";

    type Content = ();
    type World = ();
    type Input = ();
    type Event = ();

    fn modes((): &()) -> Vec<Mode> {
        vec![Mode::new("alone", [1])]
    }

    fn start(_: &Setup<Self>) {}

    fn step((): &mut (), _: &mut Step<Self>) {}

    fn outcome((): &(), _: &Moment<Self>) -> Option<Outcome> {
        None
    }
}

struct Host(Player<Idle>);

impl Host {
    fn new() -> Self {
        Self(Player::start().unwrap())
    }

    fn call(&mut self, call: Call) -> Reply {
        self.0.answer((0.0, call)).unwrap()
    }

    /// Asks for a seat and grants every request. Returns the last reply.
    fn join(&mut self) -> Reply {
        let admission = Admission {
            match_id: MatchId(1),
            seat: Seat(0),
            content: ContentId::of(&CONTENT),
            ticket: "ticket".to_owned(),
            websocket: "/v1/link".to_owned(),
            udp_token: String::new(),
            webtransport: None,
        };
        let mut reply = self.call(Call::Enter("pass".to_owned()));
        while let Some(Errand::Request { body, .. }) = reply.errands.last() {
            let body =
                if body.is_some() { rmp_serde::to_vec_named(&admission).unwrap() } else { CONTENT.into() };
            reply = self.call(Call::Response { status: 200, body: body.into() });
        }
        reply
    }
}

fn lobby(problem: &str) -> [News; 1] {
    [News::Screen(Screen::Lobby { problem: Some(problem.to_owned()) })]
}

#[test]
fn a_ticket_leads_to_a_socket_and_leaving_says_goodbye_before_closing_it() {
    let mut host = Host::new();
    let (ticket, websocket) = ("ticket".to_owned(), "/v1/link".to_owned());
    let connect = Errand::Connect { link: 1, ticket, websocket, webtransport: None };
    assert_eq!(host.join().errands, [connect]);
    host.call(Call::Opened(1));

    let reply = host.call(Call::Leave);
    assert_eq!(reply.errands, [Errand::Send(1, CloseReason::Left.to_packet().into()), Errand::Close(1)]);
    assert_eq!(reply.wake, None);
}

#[test]
fn the_end_of_an_earlier_socket_does_not_end_the_next() {
    let mut host = Host::new();
    host.join();
    host.join();
    assert_eq!(host.call(Call::Closed(1, "late".to_owned())).errands, []);
    assert!(matches!(host.call(Call::Opened(2)).errands[..], [Errand::Send(2, _)]));
}

#[test]
fn entering_a_match_that_is_over_ends_in_the_lobby_with_no_complaint() {
    let mut host = Host::new();
    host.call(Call::Enter("pass".to_owned()));
    let reply = host.call(Call::Response { status: 410, body: Vec::new().into() });
    assert_eq!(reply.news, [News::Screen(Screen::Lobby { problem: None })]);
}

#[test]
fn a_local_match_begins_with_no_errand() {
    let mut host = Host::new();
    host.call(Call::Preload { id: ContentId::of(&CONTENT), packed: CONTENT.to_vec().into() });
    host.call(Call::PlayLocally { mode: "alone".to_owned(), name: "Ada".to_owned(), seed: 1 });
    let replies: Vec<_> = (0..500).map(|time| host.0.answer((time.into(), Call::Update)).unwrap()).collect();
    assert!(replies.iter().all(|reply| reply.errands.is_empty()));
    let news: Vec<_> = replies.into_iter().flat_map(|reply| reply.news).collect();
    assert!(matches!(news[0], News::Briefing { local: true, enemies: None, .. }));
    assert_eq!(news.last(), Some(&News::Screen(Screen::Match { cut_off: false, catching_up: None })));
}

#[test]
fn a_request_that_fails_is_tried_four_times_and_then_told_once() {
    let (mut host, mut news) = (Host::new(), Vec::new());
    for second in 0..4 {
        let call = if second == 0 { Call::Enter("pass".to_owned()) } else { Call::Update };
        let now = f64::from(second) * 1000.0;
        assert!(matches!(host.0.answer((now, call)).unwrap().errands[..], [Errand::Request { .. }]));
        news.extend(host.0.answer((now, Call::RequestFailed("offline".to_owned()))).unwrap().news);
    }
    assert_eq!(news, lobby("offline"));
    assert_eq!(host.call(Call::Update).news, []);
}

#[test]
fn a_time_that_is_not_one_is_refused() {
    for time in [f64::NAN, -1.0, f64::INFINITY] {
        let cause = Host::new().0.answer((time, Call::Update)).err();
        assert_eq!(cause, Some(format!("{time} is not a time in milliseconds")));
    }
}

#[test]
fn a_damaged_call_is_answered_or_refused_and_the_player_goes_on() {
    let calls = [
        serde_json::json!([1.5, { "enter": "pass" }]),
        serde_json::json!([2, { "input": [1, 0.5] }]),
        serde_json::json!([3, { "response": { "status": 200, "body": [192] } }]),
        serde_json::json!([4, { "packet": [1, [2, 0, 0]] }]),
        serde_json::json!([5, { "frame": 4.5 }]),
        serde_json::json!([6, { "impair": { "roundTripMs": 300, "lossPercent": 5 } }]),
        serde_json::json!([7, { "bookmark": "here" }]),
    ];
    let (mut player, mut random) = (None::<Player<Idle>>, fastrand::Rng::with_seed(2));
    for call in calls.iter().cycle().take(5000) {
        let mut call = rmp_serde::to_vec(call).unwrap();
        assert_eq!(answer(&mut player, &call, &mut Vec::new()), Ok(()));
        let at = random.usize(..call.len());
        call[at] = random.u8(..);
        if let Err(cause) = answer(&mut player, &call, &mut Vec::new()) {
            assert!(cause.contains("is not"), "{cause}");
        }
    }
}
