use std::io;

use matchlock_release::Folder;
use matchlock_release::packs::{self, ANY};
use png::ColorType::Grayscale;

use crate::harness::*;

fn grey(side: u32, value: u8) -> Vec<u8> {
    picture((side, side), Grayscale, &[value])
}

/// Each tier's width and shade.
fn looks(tiers: [&[u8]; 3]) -> [(u32, u8); 3] {
    tiers.map(pixels).map(|(info, samples)| (info.width, samples[0]))
}

#[test]
fn game_needs_no_packs() {
    assert!(build(&[("rules.toml", b"")]).unwrap().platforms.is_empty());
}

#[test]
fn textures_get_tiers_and_the_rest_is_in_the_main_pack() {
    let rock = grey(256, 9);
    let built = build(&[
        ("Packs/Ground/Rock.PNG", &rock),
        ("packs/shot.ogg", b"bang"),
        ("packs/lut.full.png", &rock),
    ])
    .unwrap();
    assert_eq!(looks(built.tiers(ANY, "ground/rock.png")), [(256, 9), (128, 9), (64, 9)]);
    assert_eq!(built.tiers(ANY, "ground/rock.png")[0], rock);
    assert_eq!(built.main(ANY, "shot.ogg"), b"bang");
    assert_eq!(built.main(ANY, "lut.full.png"), rock);
}

#[test]
fn artist_s_own_tier_stands_for_itself_and_those_below() {
    let (hd, own) = (grey(256, 1), grey(100, 2));
    let files =
        [("packs/a.png", &hd), ("packs/a.ld.png", &own), ("packs/b.png", &hd), ("packs/b.uld.png", &own)];
    let built = build(&files.map(|(name, bytes)| (name, bytes.as_slice()))).unwrap();
    assert_eq!(looks(built.tiers(ANY, "a.png")), [(256, 1), (100, 2), (50, 2)]);
    assert_eq!(looks(built.tiers(ANY, "b.png")), [(256, 1), (128, 1), (100, 2)]);
    assert_eq!(built.stored.len(), 6);
}

#[test]
fn platform_adds_and_replaces_for_itself_alone() {
    let built = build(&[
        ("packs/rock.png", &grey(256, 1)),
        ("packs/shot.ogg", b"all"),
        ("packs/platforms/iOS/rock.png", &grey(128, 2)),
        ("packs/platforms/iOS/shot.m4a", b"apple"),
        ("packs/platforms/web/rock.uld.png", &grey(8, 3)),
        ("packs/platforms/web/shot.ogg", b"web"),
    ]);
    let built = built.unwrap();
    assert_eq!(looks(built.tiers(ANY, "rock.png")), [(256, 1), (128, 1), (64, 1)]);
    assert_eq!(looks(built.tiers("ios", "rock.png")), [(128, 2), (64, 2), (32, 2)]);
    assert_eq!(looks(built.tiers("web", "rock.png")), [(256, 1), (128, 1), (8, 3)]);
    assert_eq!(
        [ANY, "ios", "web"].map(|platform| built.main(platform, "shot.ogg")),
        [b"all", b"all", b"web"]
    );
    assert_eq!([ANY, "ios", "web"].map(|platform| built.platforms[platform].main.len()), [1, 2, 1]);
}

#[test]
fn misplaced_files_are_refused() {
    for (name, cause) in [
        ("packs/rock.uld.png", "it is a lower tier of the texture `rock.png`, and there is none"),
        ("packs/platforms/a.ogg", "it is of no platform: move it to a folder such as `platforms/ios`"),
        ("packs/platforms/any/a.ogg", "what is for any platform goes in `packs` itself"),
        (
            "packs/platforms/i os/a.ogg",
            "`i os` cannot name a platform: use up to 32 letters, digits, `-` and `_`",
        ),
    ] {
        assert_eq!(build(&[(name, b"")]).unwrap_err().to_string(), format!("{name}: {cause}"));
    }
}

#[test]
fn store_that_fails_stops_the_build() {
    let built =
        packs::build(Folder::Embedded(&[("packs/a.ogg", b"")]), &mut |_| Err(io::Error::other("full")));
    assert_eq!(built.unwrap_err().to_string(), "packs/a.ogg: cannot store it: full");
}
