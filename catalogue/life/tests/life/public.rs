//! The published patterns. The populations are those of Golly's `bgolly`, or of the files' own comments.

use kempelen_session::Position;

use crate::fate::fate;
use crate::{after, population, read, shape};

fn pattern(spec: &str, name: &str) -> Box<dyn Position> {
    let folder = std::path::PathBuf::from(std::env::var_os("KEMPELEN_DATA").unwrap()).join("life");
    read(spec, std::fs::read(folder.join(name)).unwrap()).unwrap()
}

#[test]
#[ignore = "needs the public files: run by `cargo xtask conformance`"]
fn every_engine_has_gollys_population_at_generation_777() {
    for (name, wanted) in [
        ("Day-and-Night-gun-and-antigun.rle", 3382),
        ("agar-p3.rle", 1296),
        ("blom.rle", 357),
        ("breeder.lif", 5196),
        ("die658.rle", 0),
        ("diehard.rle", 0),
        ("gosperglidergun.cells", 172),
        ("gosperglidergun.rle", 172),
        ("gosperglidergun_105.lif", 172),
        ("gosperglidergun_106.lif", 172),
        ("gotts-dots.mc", 1683),
        ("lwss.cells", 12),
        ("lwss_106.lif", 12),
        ("metacatacryst.mc", 2218),
        ("persian-rugs.lif", 441_892),
        ("pulsar.cells", 48),
        ("pulsars-in-tube.rle", 7108),
        ("rabbits.lif", 325),
        ("replicator.rle", 34),
        ("rpentomino_106.lif", 215),
        ("wedge-grow.mc", 1011),
    ] {
        for engine in ["tiles", "hashlife", "auto"] {
            let end = after(&*pattern(&format!("life:engine={engine}"), name), 777);
            assert_eq!(population(&*end), wanted.to_string(), "{name} by {engine}");
        }
    }
}

#[test]
#[ignore = "needs the public files: run by `cargo xtask conformance`"]
fn the_published_facts_hold() {
    let gun = shape(&*pattern("life", "gosperglidergun.rle"));
    for name in ["gosperglidergun.cells", "gosperglidergun_105.lif", "gosperglidergun_106.lif"] {
        assert_eq!(shape(&*pattern("life", name)), gun, "{name}");
    }
    for (name, generation) in [("die658.rle", 658), ("rabbits.lif", 17_331), ("blom.rle", 23_314)] {
        assert_eq!(fate(&*pattern("life", name))["generation"], generation, "{name}");
    }
    assert_eq!(population(&*after(&*pattern("life", "torus.rle"), 777)), "5", "its one glider");
    let dots = pattern("life", "gotts-dots.mc");
    assert_eq!(population(&*after(&*dots, 215_643)), "316387");
    assert_eq!(population(&*after(&*dots, 3_662_092_278_363)), "5742718768151");
}
