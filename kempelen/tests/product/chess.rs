//! Chess from the command line: suites, `convert`, openings and outside engines.

use std::fs;

use crate::{json, kempelen, objects, outcome};

const GAMES: &str = "[Event \"1\"]\n\n1. e4 {best by test} e5 (1... c5) *\n\n[Event \"2\"]\n\n1. e4 e4 *\n\n[Event \"3\"]\n\n1. d4 d5 *\n";

/// Runs a command in a folder that holds `files`.
fn with_files(files: &[(&str, &str)], words: &str) -> (tempfile::TempDir, (i32, String, String)) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let outcome = outcome(kempelen(words).current_dir(&folder));
    (folder, outcome)
}

#[test]
fn convert_skips_a_bad_game_and_names_it() {
    let (folder, (status, out, errors)) =
        with_files(&[("a.pgn", GAMES)], "convert a.pgn --json --out b.pgn");
    let games = objects(&out);
    assert_eq!(
        (status, games.len(), &games[1]["number"], &games[1]["game"]),
        (2, 2, &3.into(), &"chess".into())
    );
    assert_eq!(games[0]["moves"], serde_json::json!(["e2e4", "e7e5"]));
    assert_eq!(
        games[1]["position"],
        "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 2"
    );
    assert!(
        errors.contains("a.pgn: game 2, line 7: Black's move 1: `e4` is not legal"),
        "{errors}"
    );
    let written = fs::read_to_string(folder.path().join("b.pgn")).unwrap();
    assert!(written.contains("1. e4 {best by test} 1... e5 (1... c5) *"));
    assert_eq!(
        outcome(kempelen("convert - --to pgn").write_stdin(out)),
        (0, written, String::new())
    );
}

#[test]
fn convert_loses_nothing_of_a_file_that_it_replaces() {
    let (folder, (status, ..)) = with_files(&[("a.pgn", GAMES)], "convert a.pgn --out a.pgn");
    assert_eq!(
        (status, fs::read_to_string(folder.path().join("a.pgn")).unwrap()),
        (2, GAMES.into())
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn convert_takes_an_encoding_and_refuses_what_is_no_game() {
    let (_, out, _) = outcome(
        kempelen("convert - --encoding windows-1251")
            .write_stdin(b"[White \"\xd2\xe0\xeb\xfc\"] *".to_vec()),
    );
    assert!(out.starts_with("[White \"Таль\"]"), "{out}");
    for (text, words, cause) in [
        ("hello", "convert a.txt", "not a file of games"),
        ("", "convert a.txt --to docx", "unknown format"),
        ("1. e4 * 1. d4 *", "convert a.txt --to kempelen", "holds one game"),
    ] {
        let (_, (status, _, errors)) = with_files(&[("a.txt", text)], words);
        assert!(status == 2 && errors.contains(cause), "{words}: {errors}");
    }
}

#[test]
fn stored_chess_files_of_version_1_still_open() {
    let fixtures = |words: &str| {
        let (status, out, errors) = outcome(
            kempelen(words).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")),
        );
        assert_eq!((status, errors.as_str()), (0, ""), "{words}");
        out
    };
    assert!(
        fixtures("convert transcript-v1.jsonl")
            .ends_with("1. e4 $1 {best by test} 1... e5 (1... c5) 1-0\n\n")
    );
    assert!(fixtures("tool chess probe biases-v1.bin").contains("e4          2 Nf5=25 pc5=-15"));
}

#[test]
fn a_suite_is_scored() {
    let suite =
        "7k/8/6K1/8/8/8/8/R7 w - - bm Ra8; id \"mate\";\n7k/8/6K1/8/8/8/8/R7 w - - bm Ra7;\n";
    let (_, (status, out, _)) =
        with_files(&[("a.epd", suite)], "analyse chess --file a.epd --agent best:depth=2");
    assert!(
        status == 0 && out.contains("MISSED Ra7") && out.ends_with("Solved 1 of 2.\n"),
        "{out}"
    );
    let (_, (_, out, _)) =
        with_files(&[("a.epd", suite)], "analyse chess --file a.epd --agent best:depth=2 --json");
    let solved: Vec<_> =
        objects(&out).iter().map(|line| line["solved"].as_bool().unwrap()).collect();
    assert_eq!(solved, [true, false]);
}

#[test]
fn each_opening_is_played_with_both_seatings() {
    let openings = "7k/8/6K1/8/8/8/8/R7 w - -\n8/8/8/8/8/6k1/r7/7K b - -\n";
    let (_, (status, out, _)) = with_files(
        &[("a.epd", openings)],
        "match chess greedy best:depth=1 --games 4 --openings a.epd --json",
    );
    let first = &objects(&out)[0]["agents"][0];
    assert_eq!((status, &first["wins"], &first["losses"]), (0, &2.into(), &2.into()));
    let (_, (status, out, errors)) = with_files(
        &[("a.pgn", GAMES)],
        "match chess random random --games 4 --openings a.pgn --json",
    );
    assert!(status == 2 && objects(&out)[0]["games"] == 4 && errors.contains("game 2"), "{errors}");
}

#[test]
fn our_own_engine_plays_as_an_outside_one() {
    let engine = format!("uci:nodes=3000,option.Hash=1,cmd={}", env!("CARGO_BIN_EXE_kempelen-uci"));
    let (status, out, errors) =
        outcome(kempelen("match chess:variant=960 novice --games 2 --json").arg(&engine));
    assert_eq!(
        (status, errors.as_str(), &objects(&out)[0]["agents"][1]["wins"]),
        (0, "", &2.into())
    );
    let (_, out, _) =
        outcome(kempelen("analyse chess --moves f3_e5_g4 --json --agent").arg(&engine));
    assert_eq!(
        (&objects(&out)[0]["best"], &objects(&out)[0]["lines"][0]["ends_in"]),
        (&"d8h4".into(), &1.into())
    );
    let (status, _, errors) =
        outcome(kempelen("analyse chess --agent").arg(engine.replace("Hash", "Hsah")));
    assert!(status == 2 && errors.contains("unknown option of the engine"), "{errors}");
    assert_eq!(outcome(&mut kempelen("match chess random uci:cmd=no-such-engine")).0, 2);
}

#[cfg(unix)]
#[test]
fn a_faulty_engine_forfeits_and_the_match_goes_on() {
    let script = |on_go: &str| {
        format!(
            "while read word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) {on_go};; esac; done"
        )
    };
    for (on_go, cause) in [
        ("exit 3", "the program ended"),
        ("echo bestmove a1a8", "`a1a8` is not legal"),
        ("sleep 60", "out of time"),
    ] {
        let words = "match chess random uci:cmd=sh_engine.sh --games 2 --clock 0.5 --json";
        let (_, (status, out, _)) = with_files(&[("engine.sh", &script(on_go))], words);
        let result = &objects(&out)[0];
        assert_eq!(
            (status, &result["agents"][1]["forfeits"], &result["agents"][0]["wins"]),
            (0, &2.into(), &2.into())
        );
        assert!(result["faults"][0].as_str().unwrap().contains(cause), "{result}");
    }
}

#[test]
fn people_see_san_and_programs_coordinates() {
    let (_, out, _) =
        outcome(kempelen("play chess --vs human").write_stdin("e4 c5\ng1f3\noverlay centre\n"));
    assert!(out.contains("White: Nf3") && out.contains("# overlay"), "{out}");
    let shown = json("show chess --moves e4_c5 --overlay centre_&_pawns");
    assert_eq!(
        (&shown["opening"], &shown["overlay"][0]),
        (&"B20 Sicilian Defence".into(), &"e4".into())
    );
    assert!(shown["actions"].as_array().unwrap().contains(&"g1f3".into()));
}
