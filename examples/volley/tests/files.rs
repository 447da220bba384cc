use std::process::Command;

use volley::Volley;

/// What the server's binary prints.
fn output_of(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_volley")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn content_and_services_are_sound() {
    assert!(output_of(&["content", "check", "content"]).contains("sound content"));
}

#[test]
fn view_has_the_types_of_the_rules() {
    assert!(
        output_of(&["types"]) == include_str!("../view/schema.ts"),
        "write `volley types` to view/schema.ts"
    );
}

#[test]
fn ability_cannot_name_what_the_rules_ignore() {
    let dive = include_str!("../content/abilities/dive.toml").replace("impulse", "heal");
    let files = [("balance.toml", include_str!("../content/balance.toml")), ("abilities/dive.toml", &dive)];
    let error = matchlock::content::load_files::<Volley>(&files.map(|(path, text)| (path, text.as_bytes())));
    assert!(error.err().unwrap().to_string().contains("unknown kind \"heal\""));
}
