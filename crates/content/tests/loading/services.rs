use std::collections::BTreeMap;

use fastrand::Rng;
use matchlock_content::{ContentError, load_files, load_services};
use serde::Deserialize;

use crate::game::*;
use crate::properties::mangle;

const SHOP: &str = "# Prices\n[prices]\nhat = 10\ncape = 25\n";

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Services {
    shop: Shop,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
struct Shop {
    prices: BTreeMap<String, u32>,
}

fn beside_the_rules<'a>(name: &'a str, text: &'a [u8]) -> [(&'a str, &'a [u8]); 3] {
    [("rules.toml", RULES.as_bytes()), (name, text), ("units.toml", UNITS.as_bytes())]
}

fn services(name: &str, text: impl AsRef<[u8]>) -> Result<Services, ContentError> {
    load_services(&beside_the_rules(name, text.as_ref()), |services: &Services, problems| {
        for (item, &price) in &services.shop.prices {
            problems.require_within(format_args!("shop.prices.{item}"), price, 1..=99);
        }
    })
}

#[test]
fn the_services_and_the_rules_each_read_their_own_files() {
    assert_eq!(services("Services/Shop.toml", SHOP).unwrap().shop.prices["cape"], 25);
    assert_eq!(services("shop.toml", SHOP).unwrap(), Services::default());
    let rules = load_files::<Skirmish>(&beside_the_rules("services/shop.toml", b"broken ="));
    assert_eq!(rules.unwrap().packed, clean().packed);
}

#[test]
fn a_fault_names_the_folder_the_file_and_the_line() {
    for (name, text, place) in [
        ("services/shop.toml", SHOP.replace("25", ""), "services/shop.toml:4:"),
        ("services/shop.toml", SHOP.replace("10", "100"), "services/shop.toml:3:"),
        ("services/shops.toml", SHOP.to_owned(), "services/shops.toml: "),
    ] {
        let said = services(name, text).unwrap_err().to_string();
        assert!(said.starts_with(place), "{said}");
    }
}

#[test]
fn any_damage_passes_the_check_or_is_refused_in_the_damaged_file() {
    for seed in 0..2000 {
        match services("services/shop.toml", mangle(SHOP, &mut Rng::with_seed(seed))) {
            Ok(read) => {
                assert!(read.shop.prices.values().all(|price| (1..=99).contains(price)), "seed {seed}")
            }
            Err(error) => {
                assert!(
                    error.faults().iter().all(|it| it.file.ends_with("services/shop.toml")),
                    "seed {seed}: {error}"
                );
            }
        }
    }
}

#[test]
fn a_table_of_the_services_may_be_a_sheet_beside_their_file() {
    let prices = "Item;Value\nhat;10\ncape;25\n";
    assert_eq!(services("services/shop.prices.csv", prices), services("services/shop.toml", SHOP));
    assert_eq!(
        services("services/shop.prices.csv", prices.replace("25", "250")).unwrap_err().to_string(),
        "services/shop.prices.csv: row 3, column B: `prices.cape` is 250, but must be from 1 to 99"
    );
}

#[test]
fn values_of_any_type_and_the_aliases_of_variants_are_read() {
    #[derive(Debug, PartialEq, Deserialize)]
    enum Tier {
        #[serde(rename = "hd", alias = "HD")]
        High,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    struct Flag {
        value: serde_json::Value,
        tier: Option<Tier>,
    }

    #[derive(Deserialize)]
    struct Flagged {
        flags: BTreeMap<String, Flag>,
    }

    let flags = |name, text: &str| {
        load_services::<Flagged>(&[(name, text.as_bytes())], |_, _| {}).map(|it| it.flags).unwrap()
    };
    let toml = "a = { value = true, tier = 'HD' }\nb.value = '12'\nc.value = { list = [1, 2.5], text = 'x' }";
    let read = flags("services/flags.toml", toml);
    assert_eq!(read["a"], Flag { value: true.into(), tier: Some(Tier::High) });
    assert_eq!(read["c"].value, serde_json::json!({ "list": [1, 2.5], "text": "x" }));
    let csv =
        "flag,tier,value,value.list.0,value.list.1,value.text\na,HD,TRUE\nb,,\"\"\"12\"\"\"\nc,,,1,2.5,x";
    assert_eq!(flags("services/flags.csv", csv), read);
    assert_eq!(flags("services/flags.csv", "flag,value\nb,3")["b"].value, 3);
}
