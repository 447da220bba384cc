//! Content that is kept in spreadsheets.

mod faults;
mod saving;
mod shapes;

use std::collections::BTreeMap;

use matchlock_content::{ContentError, Loaded, load_files};
use matchlock_core::Problems;
use serde::{Deserialize, Serialize};

use crate::game::*;

const MECHS: &str = "\
id,name,health,top_speed,flies,ammo.count,weapons.0,weapons.1
light,Kestrel,2800,13.5,true,12,beam,rockets
heavy,\"Bastion, the old\",16200,-7.25,,4,cannon,
";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Hangar {
    mechs: BTreeMap<String, Mech>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Mech {
    name: String,
    health: u64,
    top_speed: f64,
    flies: Option<bool>,
    ammo: Ammo,
    weapons: Vec<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Ammo {
    count: u8,
}

game!(
    Garage,
    Hangar,
    fn check(hangar: &Hangar, problems: &mut Problems) {
        for (id, mech) in &hangar.mechs {
            for (index, weapon) in mech.weapons.iter().enumerate() {
                if !["beam", "rockets", "cannon"].contains(&weapon.as_str()) {
                    problems.add(format_args!("mechs.{id}.weapons[{index}]"), "is no weapon");
                }
            }
        }
    }
);

fn mechs(bytes: impl AsRef<[u8]>) -> Result<Loaded<Garage>, ContentError> {
    load_files(&[("mechs.csv", bytes.as_ref())])
}
