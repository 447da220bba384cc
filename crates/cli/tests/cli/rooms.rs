//! A designer's overrides, from a private room to its match.

use matchlock_api::admin::SetDesigner;
use matchlock_api::play::{CreateRoom, GetActivity, LeaveRoom, SetOverrides, StartRoom};
use matchlock_replay::Replay;
use serde_json::Value;

use crate::player::Player;
use crate::terminal::{SERVE, Server, Terminal};

const OVERRIDES: &str = "weapons.beam.damage = 300";

fn designer_in_a_tuned_room(server: &Server) -> Player {
    let designer = Player::new(server);
    Player::admin(server).call(&SetDesigner { id: designer.id.clone(), designer: true });
    designer.call(&CreateRoom { overrides: Some(OVERRIDES.to_owned()), ..CreateRoom::default() });
    designer
}

fn content_of_match(player: &Player, id: &str) -> Value {
    rmp_serde::from_slice(&Replay::from_bytes(player.stored_replay(id)).unwrap().header().content).unwrap()
}

#[test]
fn overrides_change_their_own_match_and_no_other() {
    let terminal = Terminal::for_skirmishes();
    let server = terminal.serve(&format!("{SERVE} --countdown 2"));
    let designer = designer_in_a_tuned_room(&server);
    designer.call(&StartRoom {});
    let (private, _) = designer.fight(&designer.seat()).unwrap();
    designer.call(&LeaveRoom {});
    let public = designer.fight_until_paid();

    let [tuned, mut plain] = [&private, &public].map(|record| content_of_match(&designer, &record.id));
    let damage = std::mem::replace(&mut plain["weapons"]["beam"]["damage"], 300.into());
    assert!(damage.is_number() && damage != 300);
    assert_eq!(tuned, plain);
    assert!(private.rewards.is_empty());
}

#[test]
fn bad_overrides_get_their_cause_and_leave_the_room_as_it_was() {
    let terminal = Terminal::for_skirmishes();
    let server = terminal.serve(SERVE);
    let designer = designer_in_a_tuned_room(&server);
    for (overrides, cause) in [
        ("\nweapons.beam.damage =", "overrides:2:"),
        ("wepons.beam.damage = 1", "did you mean `weapons`"),
        ("weapons.beam.damag = 1", "did you mean `damage`"),
        ("weapons.beam.damage = 'much'", "much"),
        ("rules.team_size = 0", "team_size"),
        ("services.economy.starter.gold = 1000", "there is no file `services`"),
    ] {
        let refusal = designer.try_call(&SetOverrides { overrides: overrides.to_owned() }).unwrap_err();
        assert!(refusal.status() == Some(422) && refusal.to_string().contains(cause), "{refusal:?}");
    }
    assert_eq!(designer.call(&GetActivity {}).room.unwrap().overrides.as_deref(), Some(OVERRIDES));
}
