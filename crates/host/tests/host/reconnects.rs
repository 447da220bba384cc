//! The app gets its seat back, through the backend and the host.

use matchlock_client::Screen;
use matchlock_protocol::admission::{Admission, TicketRequest};

use crate::app::Phone;
use crate::game::Input;
use crate::rig::{Rig, WAYS, Way, until};

fn playing(rig: &Rig, way: Way) -> Phone<'_> {
    let mut phone = Phone::new(rig, way);
    phone.app.play(TicketRequest::default());
    phone.moves_the_lever_to(1.0);
    phone
}

#[track_caller]
fn is_back_in_the_seat_of(first: &Admission, phone: &mut Phone, rig: &Rig) {
    phone.moves_the_lever_to(-1.0);
    let last = phone.app.platform_mut().admissions.last().unwrap();
    assert_eq!((last.match_id, last.seat), (first.match_id, first.seat));
    assert_ne!(last.ticket, first.ticket);
    assert_eq!((rig.metric("matches"), rig.metric("players")), (1, 1));
}

#[test]
fn an_app_returns_from_a_new_address_while_its_old_link_is_not_dead() {
    for way in WAYS {
        let rig = Rig::new();
        let mut phone = playing(&rig, way);
        let first = phone.app.platform_mut().admissions[0].clone();
        phone.lose_the_network();
        until("the app to notice", || {
            phone.update(Input::default());
            phone.app.is_cut_off()
        });
        assert_eq!(rig.metric("players"), 1);
        is_back_in_the_seat_of(&first, &mut phone, &rig);
    }
}

#[test]
fn an_app_that_was_killed_returns_to_its_match() {
    for way in WAYS {
        let rig = Rig::new();
        let (mut killed, mut restarted) = (playing(&rig, way), Phone::new(&rig, way));
        let first = killed.app.platform_mut().admissions[0].clone();
        restarted.app.resume(killed.kill());
        is_back_in_the_seat_of(&first, &mut restarted, &rig);
    }
}

#[test]
fn an_app_that_was_killed_goes_to_the_lobby_if_its_match_is_over() {
    let mut rig = Rig::new();
    let ticket = playing(&rig, Way::Udp).kill();
    rig.shut_down();
    rig.next_ending();
    let mut restarted = Phone::new(&rig, Way::Udp);
    restarted.app.resume(ticket);
    until("the lobby", || {
        restarted.update(Input::default());
        restarted.app.screen() == Screen::Lobby { problem: None }
    });
    assert!(restarted.app.platform_mut().admissions.is_empty());
}
