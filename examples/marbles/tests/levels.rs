use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use marbles::Marbles;
use marbles::level::{Level, Scene};
use matchlock::content::load_files;
use matchlock::math::vec3;

const COURSE: &[u8] = include_bytes!("../content/level.glb");
const RULES: &[u8] = include_bytes!("../content/rules.toml");

/// One mesh of two primitives, one indexed and one not, in a mirrored node inside a moved one.
fn embedded() -> String {
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes).concat();
    let buffer = BASE64_STANDARD.encode([&corners[..], &[2, 0, 1]].concat());
    r#"{
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"name": "hall", "translation": [10, 0, 0], "children": [1, 2]},
            {"name": "wall", "scale": [-2, 1, 1], "mesh": 0},
            {"name": "gate.001", "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1]}
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}, {"indices": 1, "attributes": {"POSITION": 0}}]}],
        "accessors": [
            {"bufferView": 0, "count": 3, "componentType": 5126, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
            {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 3}
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": 3}],
        "buffers": [{"byteLength": 39, "uri": "data:application/octet-stream;base64,BUFFER"}]
    }"#
    .replace("BUFFER", &buffer)
}

fn refusal(file: &[u8]) -> String {
    let loaded = load_files::<Marbles>(&[("rules.toml", RULES), ("level.gltf", file)]);
    loaded.err().expect("it is refused").to_string()
}

#[test]
fn the_course_has_its_marks() {
    let level = Level::read(COURSE).unwrap();
    assert_eq!([level.gates.len(), level.starts.len(), level.crates.len()], [16, 4, 18]);
}

#[test]
fn nodes_are_placed_by_their_parents_and_a_mirror_keeps_the_outside_out() {
    let scene = Scene::read(embedded().as_bytes()).unwrap();
    let corners = scene.triangles.iter().map(|triangle| triangle.map(|index| scene.vertices[index as usize]));
    let [a, b, c] = [vec3(10.0, 0.0, 0.0), vec3(8.0, 0.0, 0.0), vec3(10.0, 1.0, 0.0)];
    assert_eq!(corners.collect::<Vec<_>>(), [[a, c, b], [c, b, a]]);
    assert_eq!(scene.places("gate").collect::<Vec<_>>(), [vec3(10.0, 5.0, 0.0)]);
}

#[test]
fn a_fault_names_the_file_and_the_cause() {
    assert_eq!(
        refusal(embedded().as_bytes()),
        "level.gltf: the file has 1 nodes named `gate` or like `gate.001`, but needs from 2 to 256"
    );
    let edits = [
        (r#""asset""#, "asset", "is not valid glTF 2.0: key must be a string at line 2"),
        ("data:application/octet-stream;base64,", "level.bin?", "export it as one .glb"),
        (r#""scenes""#, r#""extensionsRequired": ["KHR_draco_mesh_compression"], "scenes""#, "KHR_draco"),
        (r#""mesh": 0"#, r#""children": [0]"#, "node `hall` that is inside itself"),
        (r#""indices": 1"#, r#""mode": 1"#, "node `wall` whose mesh is made of Lines"),
        (r#""indices": 1"#, r#""indices": 0"#, "holds the wrong kind of number"),
        (r#""POSITION": 0"#, r#""POSITION": 7"#, "names an accessor that is not there"),
        (r#""count": 3,"#, r#""count": 4,"#, "does not fit its buffer view"),
        (r#""count": 3}"#, r#""count": 2}"#, "no whole number of triangles"),
        (r#""byteOffset": 36"#, r#""byteOffset": 13"#, "names a vertex that it does not have"),
        (r#""byteOffset": 36"#, r#""byteOffset": 99"#, "lies outside its buffer"),
        ("[-2, 1, 1]", "[1e9, 1, 1]", "lies over 10000 m out"),
    ];
    for (old, new, cause) in edits {
        let message = refusal(embedded().replacen(old, new, 1).as_bytes());
        assert!(message.starts_with("level.gltf: the file ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_damaged_file_is_read_or_refused_without_a_panic() {
    let small = embedded().into_bytes();
    let digits = small.iter().enumerate().filter(|(_, byte)| byte.is_ascii_digit());
    let refused =
        digits.flat_map(|(at, _)| ["0", "1", "7", "4294967295", "18446744073709551615"].map(|it| (at, it)));
    let refused = refused.filter(|&(at, number)| {
        Scene::read(&[&small[..at], number.as_bytes(), &small[at + 1..]].concat()).is_err()
    });
    assert!(refused.count() > 100);

    assert!((0..64).chain([COURSE.len() - 1]).all(|length| Level::read(&COURSE[..length]).is_err()));
    let zeroed = |at: usize| [&COURSE[..at], &[0; 4], &COURSE[at + 4..]].concat();
    assert!((0..20).step_by(4).all(|at| Level::read(&zeroed(at)).is_err()));
}
