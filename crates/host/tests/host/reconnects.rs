//! The app gets its seat back.

use matchlock_client::Screen;
use matchlock_core::Seat;
use matchlock_protocol::CloseReason;
use matchlock_protocol::admission::Admission;
use matchlock_protocol::hosting::Hosting;

use crate::app::Phone;
use crate::game::Input;
use crate::rig::{Match, Rig, WAYS, Way, until};

fn playing<'a>(rig: &'a Rig, game: &Match, way: Way) -> Phone<'a> {
    let mut phone = Phone::new(rig, game, way);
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
        let mut phone = playing(&rig, &rig.open(), way);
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
        let game = rig.open();
        let mut killed = playing(&rig, &game, way);
        let first = killed.app.platform_mut().admissions[0].clone();
        killed.kill();
        is_back_in_the_seat_of(&first, &mut Phone::new(&rig, &game, way), &rig);
    }
}

#[test]
fn an_app_that_was_killed_goes_to_the_lobby_if_its_match_is_over() {
    let rig = Rig::new();
    let game = rig.open();
    playing(&rig, &game, Way::Udp).kill();
    rig.shut_down();
    until("the receipt", || rig.matches().is_empty());
    let mut restarted = Phone::new(&rig, &game, Way::Udp);
    until("the lobby", || {
        restarted.update(Input::default());
        restarted.app.screen() == Screen::Lobby { problem: None }
    });
    assert!(restarted.app.platform_mut().admissions.is_empty());
}

#[test]
fn an_app_that_is_expelled_says_so_and_does_not_try_to_return() {
    let rig = Rig::new();
    let game = rig.open();
    let mut phone = playing(&rig, &game, Way::WebSocket);
    rig.runtime.block_on(rig.host.expel(game.id, Seat(0))).unwrap();
    until("the lobby", || {
        phone.update(Input::default());
        phone.app.screen() == Screen::Lobby { problem: Some(&CloseReason::Removed.to_string()) }
    });
    assert_eq!(phone.app.platform_mut().admissions.len(), 1);
}
