//! The command line as a surface that scripts and people rely on.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Arg, Command};
use matchlock_backend::NodeRole;

use super::grammar;
use crate::server::completions::choices;
use crate::server::serve::secrets::{ADMIN_VARIABLE, HOST_VARIABLE};
use crate::server::values::CHEATS;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Each command that is not hidden, by the words that call it.
fn commands() -> Vec<(String, Command)> {
    let (mut found, mut waiting) = (Vec::new(), vec![("matchlock".to_owned(), grammar("matchlock"))]);
    while let Some((call, command)) = waiting.pop() {
        let shown = command.get_subcommands().filter(|inner| !inner.is_hide_set());
        waiting.extend(shown.map(|inner| (format!("{call} {}", inner.get_name()), inner.clone())));
        found.push((call, command));
    }
    found
}

fn variable_of(arg: &Arg) -> Option<String> {
    arg.get_env().map(|name| name.to_string_lossy().into_owned())
}

/// The words that an argument names as its values, and that its parser takes.
fn values_of(arg: &Arg) -> Vec<String> {
    let mut values = match arg.get_long() {
        Some("role") => NodeRole::ALL.map(|role| role.to_string()).to_vec(),
        Some("cheat") => CHEATS.map(|kind| format!("{kind}:1")).to_vec(),
        _ => choices(arg),
    };
    values.extend(arg.get_possible_values().iter().map(|value| value.get_name().to_owned()));
    let alone = Command::new("alone").arg(Arg::new("value").value_parser(arg.get_value_parser().clone()));
    values.retain(|value| alone.clone().try_get_matches_from(["alone", value]).is_ok());
    values
}

fn surface() -> BTreeSet<String> {
    let mut lines =
        BTreeSet::from([ADMIN_VARIABLE, HOST_VARIABLE].map(|it| format!("matchlock serve ${it}")));
    for (call, command) in commands() {
        let (mut positions, mut needed) = (0, Vec::new());
        for arg in command.get_arguments() {
            let name = arg.get_long().map(|long| format!("{call} --{long}")).unwrap_or_else(|| {
                positions += 1;
                format!("{call} <argument {positions}>")
            });
            needed.extend(arg.is_required_set().then(|| name[call.len()..].to_owned()));
            lines.extend(variable_of(arg).map(|variable| format!("{call} ${variable}")));
            if arg.get_action().takes_values() {
                lines.extend(values_of(arg).iter().map(|value| format!("{name} = {value}")));
                lines.insert(if arg.is_positional() { name } else { format!("{name} <value>") });
            } else {
                lines.insert(name);
            }
        }
        // In one line, so that to need anything more loses it.
        needed.sort();
        let needs = if needed.is_empty() { " nothing".to_owned() } else { needed.concat() };
        lines.extend([format!("{call} needs{needs}"), call]);
    }
    lines
}

#[test]
fn no_command_flag_variable_or_value_of_the_snapshot_is_gone() {
    crate::server::snapshot::hold("command-line.txt", &surface());
}

#[test]
fn every_command_argument_and_value_has_help() {
    grammar("matchlock").debug_assert();
    // A default in brackets does not say what a thing is.
    let says_nothing = |help: Option<&clap::builder::StyledStr>| {
        !help.is_some_and(|help| help.to_string().starts_with(char::is_alphabetic))
    };
    let mut silent = Vec::new();
    for (call, command) in commands() {
        silent.extend(says_nothing(command.get_about()).then(|| call.clone()));
        for arg in command.get_arguments() {
            silent.extend(says_nothing(arg.get_help()).then(|| format!("{call} {}", arg.get_id())));
            // The names of shells are those of `clap_complete`.
            if arg.get_action().takes_values() && arg.get_id() != "shell" {
                let values = arg.get_possible_values().into_iter().filter(|it| says_nothing(it.get_help()));
                silent.extend(values.map(|value| format!("{call} {} {}", arg.get_id(), value.get_name())));
            }
        }
    }
    assert!(silent.is_empty(), "these have no help: {silent:#?}");
}

#[test]
fn the_manual_names_every_flag_and_variable_of_serve() {
    let manual = fs::read_to_string(in_repository("docs/server.md")).unwrap();
    let section = manual.split("\n## ").find(|section| section.starts_with("`serve`")).unwrap();
    let words: BTreeSet<_> = section.split(|it: char| !it.is_alphanumeric() && !"-_".contains(it)).collect();
    let mut names = vec![ADMIN_VARIABLE.to_owned(), HOST_VARIABLE.to_owned()];
    for arg in grammar("matchlock").find_subcommand("serve").unwrap().get_arguments() {
        names.push(format!("--{}", arg.get_long().unwrap()));
        names.push(variable_of(arg).expect("each flag of `serve` is also a variable"));
    }
    names.retain(|name| !words.contains(name.as_str()));
    assert!(names.is_empty(), "docs/server.md lacks {names:?}");
}
