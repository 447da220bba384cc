use std::path::Path;

use matchlock_api::{openapi, routes};
use serde_json::Value;

fn references<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
    match value {
        Value::Object(fields) => {
            found.extend(fields.get("$ref").and_then(Value::as_str));
            fields.values().for_each(|field| references(field, found));
        }
        Value::Array(items) => items.iter().for_each(|item| references(item, found)),
        _ => {}
    }
}

#[test]
fn every_reference_leads_somewhere() {
    let (document, mut found) = (openapi(), Vec::new());
    references(&document, &mut found);
    assert!(found.len() > routes().count());
    for reference in found {
        assert!(document.pointer(&reference[1..]).is_some(), "{reference}");
    }
}

#[test]
fn every_route_has_a_summary_and_a_field_for_each_part_of_its_path() {
    let document = openapi();
    for route in routes() {
        let operation = &document["paths"][route.path][route.method.as_str().to_lowercase()];
        assert_eq!(operation["operationId"], route.name);
        assert!(operation["summary"].is_string(), "{}", route.name);
        let parameters = operation["parameters"].as_array().unwrap();
        assert!(parameters.iter().all(|parameter| parameter["schema"].is_object()), "{}", route.name);
    }
}

/// The TypeScript SDK's types are made from this file.
#[test]
fn the_document_in_the_manual_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/openapi.json");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(&path, format!("{:#}\n", openapi())).unwrap();
    }
    let stored: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(stored == openapi(), "run this test with UPDATE_SCHEMA=1");
}
