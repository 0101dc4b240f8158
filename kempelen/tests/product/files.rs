use std::path::Path;

use kempelen::session::files::read_text;
use serde_json::Value;

use crate::{Desk, kempelen, objects, outcome};

/// The ways in which people's editors save the same text.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let wide = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{windows}").encode_utf16().flat_map(bytes).collect()
    };
    let narrow = [
        text.to_owned(),
        format!("\u{feff}{windows}"),
        text.replace('\n', "\r"),
        format!("\n{text}\n\n"),
        text.trim_end().to_owned(),
    ];
    let latin = text.chars().map(|character| character as u8).collect();
    let others = [
        latin,
        wide("\u{feff}", u16::to_le_bytes),
        wide("\u{feff}", u16::to_be_bytes),
        wide("", u16::to_le_bytes),
    ];
    narrow.map(String::into_bytes).into_iter().chain(others).collect()
}

#[test]
fn a_file_of_positions_reads_however_it_was_saved_and_a_bad_line_is_skipped() {
    for bytes in savings("# débuts\nX../.../...\nxx./.../...\n\n  xo./.x./...  \n") {
        let (status, out, errors) =
            outcome(kempelen("solve tictactoe --file - --json").write_stdin(bytes));
        assert_eq!(
            objects(&out)
                .iter()
                .map(|result| result["value"].as_f64().unwrap())
                .collect::<Vec<_>>(),
            [0.0, -1.0]
        );
        assert!(
            status == 2 && errors.contains(", line ") && errors.contains("1 of 3 positions"),
            "{errors}"
        );
    }
}

#[test]
fn a_run_is_written_in_the_format_of_its_extension() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str| {
        kempelen("run populations:system=exponential,dt=1,method=euler --steps 2 --out")
            .arg(name)
            .current_dir(&folder)
            .assert()
            .success();
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    };
    assert_eq!(
        written("run.CSV"),
        "step,time,population\r\n0,0.0,10.0\r\n1,1.0,15.0\r\n2,2.0,22.5\r\n"
    );
    assert!(
        written("run.svg").contains("<polyline")
            && written("run.txt").contains("Exponential growth")
    );
    assert_eq!(objects(&written("run.json"))[0]["steps"], 2);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 4, "a temporary file was left behind");
}

#[test]
fn a_trace_keeps_the_form_of_version_one() {
    let folder = tempfile::tempdir().unwrap();
    kempelen(
        "analyse tictactoe --moves 1_5_9_2_8 --agent textbook-alphabeta:depth=2 --trace t.json",
    )
    .current_dir(&folder)
    .assert()
    .success();
    let written: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("t.json")).unwrap()).unwrap();
    assert_eq!(
        written,
        serde_json::from_str::<Value>(include_str!("../fixtures/trace-v1.json")).unwrap()
    );
}

#[test]
#[ignore = "needs public data: run by `cargo xtask conformance DIR`"]
fn every_public_file_decodes_with_its_lines_intact() {
    fn check(path: &Path) -> usize {
        if path.is_dir() {
            return path.read_dir().unwrap().map(|entry| check(&entry.unwrap().path())).sum();
        }
        let (bytes, text) = (std::fs::read(path).unwrap(), read_text(path).unwrap());
        let line_ends = bytes
            .iter()
            .zip([&0].into_iter().chain(&bytes))
            .filter(|&(&byte, &before)| byte == b'\r' || byte == b'\n' && before != b'\r');
        assert!(!text.contains('\r') && !text.starts_with('\u{feff}'), "{}", path.display());
        assert_eq!(text.matches('\n').count(), line_ends.count(), "{}", path.display());
        1
    }
    assert!(
        check(Path::new(
            &std::env::var_os("KEMPELEN_DATA").expect("KEMPELEN_DATA names the folder")
        )) > 0
    );
}

#[test]
fn titles_spreadsheet_numbers_and_stray_spaces_change_nothing() {
    let throws = "1\n5\n3\n6\n2\n4\n".repeat(20);
    for (words, clean, saved) in [
        ("show flowers", "9 8\n7 6\n", "sep=;\nMeadow;\n# by hand\n;\n9;8.0\n7E+00;6\n"),
        ("show maze", "+-+ +\n|   |\n+ +-+\n", "+-+ +  \n|   | \n+ +-+   \n"),
        (
            "make dice-test",
            &throws,
            &format!("Our dice\n\nthrow\n{}", throws.replace('5', "5E+00")),
        ),
        ("show matrix", ",a,b\nx_y,1,2\nz,3,4\n", ",a,b\nx;y,1,2\nz,3,4\n"),
        (
            "show chess",
            "4k3/8/8/8/8/8/4P3/4K3 w - - bm e4;",
            "4k3/8/8/8/8/8/4P3/4K3\u{a0}w\u{a0}- - bm\u{a0}e4;",
        ),
    ] {
        let desk = Desk::with(&[("clean", clean), ("saved", saved)]);
        let [clean, saved] = ["clean", "saved"].map(|name| {
            let result = desk.ask(&format!("{words} --file {name}")).remove(0);
            [result["position"].clone(), result["values"].clone()]
        });
        assert_eq!(clean, saved, "{words}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let record =
        r#"{"format":"kempelen-record","version":1,"entry":"nim","seed":0,"seats":[],"actions":["#;
    let names: String = (0..300).map(|number| format!("N{number}[]")).collect();
    for (words, text, reason) in [
        ("show sliding --file", "1 ".repeat(13 << 20), "at most 24 MB"),
        (
            "show nim --file",
            format!("{record}{}\"\"]}}", "\"\",".repeat(1 << 22)),
            "at most 4194304 actions",
        ),
        ("show flowers --file", "1 ".repeat(1_100_000), "flower 1048577"),
        ("show matrix --file", "1,".repeat(1002), "1000 columns"),
        ("convert", format!("(;SZ[9]C{})", "[]".repeat(1 << 21)), "at most 2097152 values"),
        (
            "convert",
            format!("(;SZ[9]{names}C[)\\])])(;SZ[9])"),
            "256 properties\nerror: 1 of 2 games",
        ),
    ] {
        Desk::with(&[("large", &text)]).refuses(&format!("{words} large"), reason);
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly_but_not_before_its_file_is_whole() {
    let desk = Desk::with(&[("games.pgn", &"1. e4 e5 *\n\n".repeat(3000))]);
    for words in ["convert games.pgn --json", "convert games.pgn --json --out all.jsonl"] {
        let mut child = desk.start(words);
        drop(child.stdout.take());
        assert!(child.wait().unwrap().success(), "{words}");
    }
    assert_eq!(objects(&desk.read("all.jsonl")).len(), 3000);
    assert_eq!(desk.path("").read_dir().unwrap().count(), 2);
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_whole_lines_and_no_scrap() {
    use std::io::Read;
    let desk = Desk::with(&[("many.fen", &"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\n".repeat(50_000))]);
    let mut child = desk.start("show chess --file many.fen --out some.jsonl");
    // It cannot finish while its output is unread.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let signal = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
    assert!((1..50_000).contains(&objects(&desk.read("some.jsonl")).len()));
    assert_eq!(desk.path("").read_dir().unwrap().count(), 2);
}
