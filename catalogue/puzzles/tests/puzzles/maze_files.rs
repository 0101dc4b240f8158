//! Mazes as text, pictures, maps and scenarios.

use kempelen_core::Value;
use kempelen_session::{Session, Stroke};

use crate::{cost, open, refusal, registry};

fn load(bytes: &[u8]) -> Result<Session, String> {
    open("maze", "").load(bytes).unwrap().map_err(|error| error.to_string())
}

#[test]
fn text_is_read_as_people_write_it() {
    let forms = [
        "S.#\n.4C\n",
        "\u{feff}s.x\r\n\r\n.4c  \r\n",
        "112\n143",
        "1 1 2\n1 4 3\n",
        "1;1;2\n1;4;3\n",
        "\"1\", \"1\", 2\n,,\n1, 4, 3\n",
        "M #\n 4G",
        "S.#/.4C\n",
    ];
    for form in forms {
        assert_eq!(load(form.as_bytes()).unwrap().from().unwrap(), "S.#/.4C", "{form:?}");
    }
    for (from, reason) in [
        ("...\n\n..\n..C", "line 3 has 2 cells"),
        ("#../..C", "x=0 y=0, is inside a wall"),
        ("S../.?C", "row 2, column 2: `?`"),
        ("010/011", "use . or 1 for floor"),
        ("S.S", "second start"),
        ("..C start=7,0", "outside"),
        ("/", "empty"),
    ] {
        assert!(refusal("maze", from).contains(reason), "{}", refusal("maze", from));
    }
}

#[test]
fn what_is_written_reads_back() {
    for (from, formats) in [
        ("#.9/S#C/4.C", &["txt", "png"][..]),
        ("S.#/#../#.C diagonal", &["txt", "map"]),
        ("7.C start=0,0", &["txt"]),
    ] {
        for format in formats {
            let file = open("maze", from).position().file(format).unwrap().unwrap();
            assert_eq!(load(&file).unwrap().from().unwrap(), from, "{format}");
        }
    }
    assert!(open("maze", "S9C").position().file("map").unwrap().is_err());
    let picture = open("maze", "").position().file("png").unwrap().unwrap();
    assert!(load(&picture[..200]).err().unwrap().contains("not a whole PNG"));
    assert!(load(b"\xff\xd8\xff\xe0").err().unwrap().contains("only PNG"));
}

#[test]
fn a_labyrinth_opens_with_its_doors_and_its_one_way_through() {
    for (seed, style) in (0..9).zip(["lines", "ascii", "blocks"].into_iter().cycle()) {
        let work = registry()
            .make(&format!("labyrinth:style={style},solution={}", seed > 4), seed, &|_| Ok(()))
            .unwrap();
        let Some((_, Value::Integer(cells))) = work.values().pop() else {
            panic!("it ends with the solution's cells")
        };
        assert_eq!(
            cost(&load(&work.file("map").unwrap()).unwrap(), "jps"),
            Some(2.0 * cells as f64)
        );
        assert!(
            cost(&load(work.text().as_bytes()).unwrap(), "") >= Some(2.0 * cells as f64 - 2.0),
            "{}",
            work.text()
        );
    }
}

#[test]
fn a_map_and_its_problems_are_checked() {
    let heading = "type octile\nheight 2\nwidth 3\nmap\n";
    let map = load(format!("{heading}...\n@..\n").as_bytes()).unwrap();
    let problem = |fields: &str| {
        map.problem(&format!("0\tmy maps/a.map\t{fields}\t1")).map_err(|error| error.to_string())
    };
    assert!(map.problem("version 1").unwrap().is_none());
    assert_eq!(cost(&problem("3 2 0 0 1 1").unwrap().unwrap(), ""), Some(2.0));
    assert_eq!(cost(&problem("3 2 1 1 1 1").unwrap().unwrap(), "jps"), Some(0.0));
    for (fields, reason) in [
        ("3 2 0 1 2 1", "the start, x=0 y=1, is inside a wall"),
        ("3 2 0 0 3 0", "outside"),
        ("4 2 0 0 1 1", "4 by 2"),
        ("3 2 0 0 1 x", "`x`"),
    ] {
        assert!(problem(fields).err().unwrap().contains(reason), "{fields}");
    }
    for (rows, reason) in [
        ("...\n@.\n", "line 6 has 2 cells"),
        ("...\n", "1 rows"),
        ("...\n.é\n", "line 6, column 2"),
    ] {
        assert!(
            load(format!("{heading}{rows}").as_bytes()).err().unwrap().contains(reason),
            "{rows}"
        );
    }
    assert!(
        load(b"type octile\nheight 99999999999\nwidth 99999999999\nmap\n")
            .err()
            .unwrap()
            .contains("may have")
    );
}

#[test]
fn the_editor_paints_and_resizes() {
    let strokes = [
        ("wider", None),
        ("wall", Some(1)),
        ("wall", Some(0)),
        ("rough 5", Some(3)),
        ("cheese", Some(2)),
        ("shorter", None),
    ];
    let strokes = strokes.map(|(brush, spot)| Stroke {
        brush: brush.into(),
        spot: spot.map(kempelen_core::scene::Spot),
    });
    let text = |count| open("maze", "S./.C").position().sketch(&strokes[..count]).unwrap().text;
    assert_eq!([text(5), text(6)], ["S#C/5C.", "SCC"]);
    let dotted = open("maze:width=200,height=200", "");
    assert!(dotted.position().sketch(&strokes[1..2]).unwrap().text.starts_with("S#"));
}
