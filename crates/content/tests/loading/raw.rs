use std::fs;

use matchlock_content::{ContentError, Loaded, MAX_FILE_BYTES, load_dir, load_files, load_overridden};
use matchlock_core::RawFile;

use crate::folders::folder;
use crate::game::*;

/// No text, and with line endings that a TOML file would lose.
const MESH: &[u8] = b"\xff\xfe\0glTF\r\n\r";

fn load(files: &[(&str, &[u8])]) -> Result<Loaded<Exported>, ContentError> {
    load_files(&[&[("rules.toml", RULES.as_bytes())], files].concat())
}

#[test]
fn a_file_of_any_kind_is_taken_as_it_is_and_strays_are_passed_over() {
    let folder =
        folder(&[("rules.toml", RULES), ("rules.md", "?"), ("level.glb~", "?"), (".level.glb", "?")]);
    fs::create_dir(folder.path().join("props")).unwrap();
    for name in ["Level.GLB", "props/Crate.v2.obj", "props/.DS_Store"] {
        fs::write(folder.path().join(name), MESH).unwrap();
    }
    let art = load_dir::<Exported>(folder.path()).unwrap().content;
    assert_eq!((&art.level, &art.sky), (&RawFile::new("level.glb", MESH), &None));
    assert_eq!(art.props, [("crate.v2".to_owned(), RawFile::new("crate.v2.obj", MESH))].into());
}

#[test]
fn its_bytes_are_packed_as_they_are() {
    let packed = load(&[("level.glb", MESH), ("sky.png", b"blue")]).unwrap().packed;
    assert!(packed.windows(MESH.len()).any(|bytes| bytes == MESH));
    assert_ne!(packed, load(&[("level.glb", MESH), ("sky.png", b"grey")]).unwrap().packed);
}

#[test]
fn a_games_own_check_names_the_file() {
    assert_eq!(
        refusal(load(&[("level.gltf", b""), ("props/crate.obj", b""), ("props/crates.obj", MESH)])),
        "level.gltf: the file is empty\nprops/crate.obj: `mesh` has no triangles"
    );
}

#[test]
fn a_missing_doubled_or_misplaced_file_is_refused() {
    assert_eq!(refusal(load(&[])), "level.*: the file is missing");
    assert_eq!(
        refusal(load(&[("level.glb", MESH), ("level.gltf", MESH)])),
        "level.gltf: there is also `level.glb`: keep one"
    );
    assert_eq!(
        refusal(load(&[("level.glb", MESH), ("props.toml", b"")])),
        "props.toml: the game reads `props` as it is, and not from here"
    );
}

#[test]
fn a_blender_file_and_what_windows_leaves_are_passed_over() {
    let strays = ["level.glb", "level.blend", "Level.blend1", "props/Thumbs.db"].map(|name| (name, MESH));
    assert_eq!(load(&strays).unwrap().packed, load(&strays[..1]).unwrap().packed);
}

#[test]
fn the_files_have_one_limit_together() {
    let bytes = vec![1; MAX_FILE_BYTES + 1];
    assert!(load(&[("level.glb", &bytes)]).is_ok());

    let files =
        ["level.glb", "props/a.obj", "props/b.obj", "props/c.obj", "sky.png"].map(|it| (it, &bytes[1..]));
    assert!(load(&files[..4]).is_ok());
    assert_eq!(refusal(load(&files)), "the files that are not TOML are over 16 MiB together");
}

#[test]
fn overrides_leave_it_alone() {
    let files = [("rules.toml", RULES.as_bytes()), ("level.glb", MESH)];
    let art = load_overridden::<Exported>(&files, "rules.lives = 5").unwrap().content;
    assert_eq!((art.rules.lives, art.level.bytes()), (5, MESH));
    assert!(refusal(load_overridden::<Exported>(&files, "level.name = 'x'")).contains("no file `level`"));
}
