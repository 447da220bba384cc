use std::fs;

use matchlock_content::{load_dir, load_overridden};

use super::*;
use crate::folders::folder;

const RULES_SHEET: &str = "Setting,Value\nTitle,Café\nlives,3\ngravity,9.8\n";
const KINDS: &str = "speed,size.0,size.1,attack,attack.ranged.reach,flies\n4,1,2,melee,,\n2.5,3,4,,30,TRUE\n";
const SHEETS: [(&str, &[u8]); 3] = [
    ("rules.csv", RULES_SHEET.as_bytes()),
    ("units.kinds.csv", KINDS.as_bytes()),
    ("units.prices.tsv", b"unit\tvalue\nscout\t10\n"),
];

#[test]
fn rows_are_the_entries_of_a_map() {
    let heavy = Mech {
        name: "Bastion, the old".to_owned(),
        health: 16200,
        top_speed: -7.25,
        flies: None,
        ammo: Ammo { count: 4 },
        weapons: vec!["cannon".to_owned()],
    };
    assert_eq!(mechs(MECHS).unwrap().content.mechs["heavy"], heavy);
}

#[test]
fn sheets_of_a_struct_a_list_and_single_values_pack_as_toml_does() {
    assert_eq!(load_files::<Skirmish>(&SHEETS).unwrap().packed, clean().packed);
    let beside = [SHEETS[0], SHEETS[1], ("units.toml", b"prices.scout = 10")];
    assert_eq!(load_files::<Skirmish>(&beside).unwrap().packed, clean().packed);
}

#[test]
fn the_keys_of_a_structs_sheet_may_be_dotted() {
    let units = "key,value\nkinds,[]\nprices.Big Tank,7\norders,\n";
    let loaded = load_files::<Skirmish>(&[SHEETS[0], ("units.csv", units.as_bytes())]).unwrap();
    let expected = Units { kinds: Vec::new(), prices: [("Big Tank".to_owned(), 7)].into(), orders: None };
    assert_eq!(loaded.content.units, expected);
}

#[test]
fn a_folder_takes_sheets_and_those_of_other_folders_are_passed_over() {
    let folder = folder(&[("~$modes.csv", "\0")]);
    for (name, text) in
        [("modes/Easy.CSV", RULES_SHEET), ("modes/hard.toml", RULES), ("locales/de.csv", "\"")]
    {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let modes = &load_dir::<Varied>(folder.path()).unwrap().content.modes;
    assert_eq!(modes["easy"], modes["hard"]);
}

#[test]
fn what_two_files_give_is_refused() {
    let with = |file| refusal(load_files::<Skirmish>(&[&SHEETS[..], &[file]].concat()));
    assert_eq!(with(("rules.toml", RULES.as_bytes())), "rules.toml: there is also `rules.csv`: keep one");
    assert_eq!(
        with(("units.toml", b"kinds = []")),
        "units.kinds.csv: `kinds` is also given by `units.toml`: keep one"
    );
    assert!(with(("units.order.csv", b"value\n1")).contains("did you mean `orders`?"));
}

#[test]
fn overrides_change_sheets_as_they_change_toml() {
    let toml = [("rules.toml", RULES.as_bytes()), ("units.toml", UNITS.as_bytes())];
    for overrides in [
        "rules.title = '1.10'",
        "units.kinds.1.attack.ranged.reach = 7",
        "units.kinds.1.attack = 'melee'",
        "units.kinds.0.attack.ranged.reach = 1",
        "units.kinds.0.size.1 = 9",
        "units.kinds.0 = { size = [5, 6], flies = false, speed = 1.125 }",
        "units.prices.tank = 50",
    ] {
        let packed = |files| load_overridden::<Skirmish>(files, overrides).map(|loaded| loaded.packed);
        assert_eq!(packed(&SHEETS).unwrap(), packed(&toml).unwrap(), "{overrides}");
    }
    assert_eq!(
        refusal(load_overridden::<Skirmish>(&SHEETS, "units.kinds.2.speed = 1")),
        "units.kinds.csv: `2` is no entry of a list of 2, which counts from 0"
    );
}
