//! Life and the bead games on the command line.

use serde_json::json;

use crate::{Desk, json, kempelen, outcome};

const FIXTURE: &str = include_str!("../fixtures/record-v1-life.json");

#[test]
fn a_run_reads_a_file_and_writes_one_that_goes_on_from_there() {
    let desk = Desk::with(&[("r.cells", "!R\n.OO\nOO\n.O\n")]);
    for name in ["half.rle", "half.mc"] {
        desk.ask(&format!("run life --file r.cells --steps 600 --out {name}"));
        let end = desk.ask(&format!("run life --file {name} --steps 503"));
        assert_eq!(end[0]["values"], json!({ "generation": 1103, "population": 116 }));
    }
    assert_eq!(desk.ask("tool life fate --file half.mc")[0]["census"]["glider"], 6);
    for (name, begins) in [("a.png", &b"\x89PNG"[..]), ("a.gif", b"GIF89a"), ("a.csv", b"step,gen")]
    {
        desk.ask(&format!("run life --file r.cells --steps 12 --out {name}"));
        assert!(std::fs::read(desk.path(name)).unwrap().starts_with(begins), "{name}");
    }
    assert!(desk.read("a.csv").ends_with("\r\n12,12.0,13.0\r\n"));
}

#[test]
fn a_population_has_all_its_digits() {
    let levels = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let desk = Desk::with(&[("b.mc", &format!("[M2]\n$.**$.**$\n{}", levels.collect::<String>()))]);
    let (_, out, _) = desk.run("run life --file b.mc --steps 2^63 --json");
    assert!(out.contains(r#":9223372036854775808,"population":75557863725914323419136}"#), "{out}");
    desk.refuses("run life --file b.mc --steps 0 --out b.rle", "write it as .mc");
}

#[test]
fn bad_files_and_steps_are_refused() {
    let desk = Desk::with(&[("w.rle", "x = 1, y = 1, rule = WireWorld\nC!")]);
    desk.refuses("run life --file w.rle", "w.rle: line 1: the rule `WireWorld` is not supported");
    desk.refuses("run life --steps 2^64", "from 0 to 2^63");
    desk.refuses("run life --steps -1", "from 0 to 2^63");
    desk.refuses("run beads --steps 2^30", "at most --steps 1000000");
}

#[test]
fn the_portable_kernels_agree_with_the_wide_ones() {
    for settings in ["engine=tiles", "engine=hashlife", "rule=B368/S245:T100,70"] {
        let words = format!("run life:pattern=soup,size=150,{settings} --steps 200 --json");
        let portable = outcome(kempelen(&words).env("KEMPELEN_PORTABLE", "1")).1;
        let wide = json(words.trim_end_matches(" --json"));
        assert_eq!(crate::objects(&portable)[0]["values"], wide["values"]);
    }
}

#[test]
fn a_stored_plane_opens_at_its_generation() {
    let end = Desk::with(&[("gun.json", FIXTURE)]).ask("run life --file gun.json --steps 30");
    assert_eq!(end[0]["values"], json!({ "generation": 90, "population": 51 }));
}

#[test]
fn many_runs_make_the_same_histogram_on_any_threads() {
    let on = |threads| json(&format!("run beads --runs 300 --seed 2 --threads {threads}"));
    let found = on(1);
    assert_eq!(found["histograms"], on(3)["histograms"]);
    let counts = found["histograms"]["steps"]["counts"].as_array().unwrap();
    assert_eq!(counts.iter().map(|pair| pair[1].as_u64().unwrap()).sum::<u64>(), 300);
    let (_, out, _) = outcome(&mut kempelen("run beads:rule=equilibrium --runs 50"));
    assert!(out.contains("theory: mean 32, variance 16"), "{out}");
}
