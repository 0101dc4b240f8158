//! Reading and writing files of patterns.

use std::io::Write;

use kempelen_core::scene::View;

use crate::{after, cells, open, population, read, refusal, shape, written};

const GLIDERS: [&str; 9] = [
    "#N Glider\n#C A comment\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\nAnything may follow.",
    "X=3,Y=3,RULE=23/3\nbo$2b\no$3O",
    "bo$2bo$3o!",
    "x = 5, y = 3, rule = LifeHistory\n.A2B$BDC$2AEB!",
    "!Name: Glider\n!\n.O\n..O\nOOO\n",
    "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n#P -1 0\n..*\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$.*$..*$\n***$\n4 0 1 0 2\n",
    "[M2]\n#R LifeHistory\n1 2 1 0 4\n1 0 0 3 0\n1 1 5 0 0\n1 1 0 0 0\n2 1 2 3 4\n",
];

fn zipped(text: &str) -> Vec<u8> {
    let mut zip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zip.write_all(text.as_bytes()).unwrap();
    zip.finish().unwrap()
}

fn fault(file: impl AsRef<[u8]>) -> String {
    read("life", file).err().expect("it is refused").to_string()
}

#[test]
fn a_glider_is_a_glider_in_every_format_however_it_was_saved() {
    let wanted = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into();
    for text in GLIDERS {
        let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows = format!("\u{feff}\r\n{}\r\n\r\n", text.replace('\n', " \r\n")).into_bytes();
        for bytes in [text.into(), zipped(text), windows, wide, text.replace('\n', "\r").into()] {
            let position = read("life", bytes).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(shape(&*position), wanted, "{text}");
        }
    }
}

#[test]
fn what_is_written_reads_back_with_its_place_rule_and_generation() {
    for rule in ["B3/S23", "B36/S23:T31,20", "B2/S:P9,0", "B3/S23:K30*+1,21", "B3/S23:S25"] {
        for (size, steps) in [(1, 1), (9, 0), (150, 33)] {
            let start = open(&format!("life:pattern=soup,size={size},rule={rule}"));
            let end = after(start.position(), steps);
            let rle = written(&*end, "rle");
            assert!(rle.contains(&format!("rule = {rule}\n")), "{rle}");
            assert!(rle.lines().all(|line| line.len() <= 70));
            for text in [rle.clone(), written(&*end, "mc"), end.text(&View::default())] {
                let again = read("life", &text).unwrap();
                assert!(written(&*again, "rle") == rle && cells(&*again) == cells(&*end), "{text}");
            }
        }
    }
}

#[test]
fn the_files_are_as_their_specifications_have_them() {
    let glider = after(open("life:pattern=glider").position(), 4);
    let rle = "#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    assert_eq!(written(&*glider, "rle"), rle);
    let macrocell = "[M2] (kempelen)\n#R B3/S23\n#G 4\n..*$...*$.***$\n4 1 0 0 0\n5 0 0 0 2\n";
    assert_eq!(written(&*glider, "mc"), macrocell);
}

#[test]
fn a_files_rule_holds_unless_another_is_given() {
    for text in ["x=2,y=1,rule=b2/s\n2o!", "#Life 1.05\n#R /2\n**", "[M2]\n#R B2/S\n**$\n"] {
        assert_eq!(population(&*after(&*read("life", text).unwrap(), 1)), "4", "{text}");
        assert_eq!(population(&*after(&*read("life:rule=Life", text).unwrap(), 1)), "0");
    }
}

#[test]
fn an_unsupported_rule_is_refused_by_name() {
    for rule in ["WireWorld", "B0/S8", "B2/S34H", "B2-a/S12", "345/2/4", "B9/S", "B3/S23:X4,4"] {
        for said in [
            fault(format!("x = 2, y = 1, rule = {rule}\nAB!")),
            fault(format!("[M2]\n#R {rule}\n*$\n")),
            refusal(&format!("life:rule={rule}")),
        ] {
            assert!(said.contains(&format!("`{rule}` is not supported")), "{said}");
        }
    }
}

#[test]
fn a_claimed_size_and_a_long_gap_cost_nothing() {
    let claim = "x = 99999999999999999999999, y = 4000000000\no2000000000bo2000000000$o!";
    assert_eq!(population(&*read("life:memory=1", claim).unwrap()), "3");
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_place() {
    for (file, said) in [
        ("", "no pattern"),
        ("x = 1, y = 1\n99999999999999999999o!", "line 2, column 10: a run may be at most"),
        ("x = 1, y = 1\n2000000000o!", "at most 16777216 live cells"),
        ("x = 3, y = 3\nbo$2b", "breaks off in its row 2"),
        ("x = three\no!", "line 1: `x = three` is not a header"),
        ("x = 1, y = 1\n\no?o!", "line 3, column 2: `?`"),
        ("x = 2, y = 1, rule = LifeHistory\nAF!", "state F"),
        ("x = 9, y = 1, rule = B3/S23:T4,4\n9o!", "9×1, and does not fit"),
        ("!Name\n.O\n.Q\n", "line 3, column 2: `Q`"),
        ("#Life 1.06\n0 0\n1\n", "line 3"),
        ("#Life 1.07\n", "1.07"),
        ("[M2]\n*$\n4 1 2 0 0\n", "line 3: square 2 has not been given"),
        ("[M2]\n*$\n9 1 0 0 0\n", "line 3: square 1 has level 3"),
        ("[M2]\n*********$\n", "line 2"),
        ("[M2]\n4000 0 0 0 0\n", "a level is from 1 to 500"),
    ] {
        assert!(fault(file).contains(said), "{file}: {}", fault(file));
    }
    assert!(fault(&zipped(GLIDERS[0])[..30]).contains("damaged gzip"));
}

#[test]
fn no_damage_to_a_file_makes_a_panic() {
    let (mut rng, mut refused) = (kempelen_core::Rng::new(3), 0);
    for round in 0..3000 {
        let mut bytes = GLIDERS[round % GLIDERS.len()].as_bytes().to_vec();
        for _ in 0..1 + rng.below(3) {
            let (at, signs) = (rng.below(bytes.len()), b"0129$!o.*#-:, \nTK\xff");
            bytes.splice(at..at + rng.below(2), [signs[rng.below(signs.len())]]);
        }
        refused += read("life", bytes).map(|it| after(&*it, 3)).map_or(1, |_| 0);
    }
    assert!((500..2900).contains(&refused), "{refused}");
}
