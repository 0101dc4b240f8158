//! PDN, examples, the solvers' output and the Gomocup brain.

use serde_json::json;

use crate::files::savings;
use crate::{Desk, json, kempelen, objects, outcome};

const PDN: &str = "[Event \"Café\"]\n[Result \"1-0\"]\n\n1. 11-15 {Single Corner} 22-18 2. 15x22! 25x18 (2... 26x17) 1-0\n\n\
                   [FEN \"B:W6,14,32:B2\"]\n\n1. 2x18 *\n";

#[test]
fn pdn_reads_however_it_was_saved() {
    for bytes in savings(PDN) {
        let (status, out, errors) = outcome(kempelen("convert - --to json").write_stdin(bytes));
        let games = objects(&out);
        assert_eq!((status, errors.as_str(), games.len()), (0, "", 2));
        assert_eq!(games[0]["tags"][0], json!(["Event", "Café"]));
        assert_eq!(games[0]["moves"], json!(["11-15", "22-18", "15x22", "25x18"]));
        assert_eq!(
            (&games[1]["moves"], &games[1]["position"]),
            (&json!(["2x9x18"]), &json!("W:W32:B18"))
        );
    }
}

#[test]
fn pdn_that_is_written_reads_back_the_same() {
    let desk = Desk::with(&[("in.pdn", PDN)]);
    assert_eq!(desk.run("convert in.pdn --out out.pdn").0, 0);
    let texts = |name: &str| -> Vec<_> {
        desk.ask(&format!("convert {name}")).iter().map(|game| game["text"].clone()).collect()
    };
    assert_eq!(texts("out.pdn"), texts("in.pdn"));
    assert!(desk.read("out.pdn").contains("(2... 26x17)"), "{}", desk.read("out.pdn"));
}

#[test]
fn a_bad_game_is_named_with_its_move_and_the_rest_are_kept() {
    let text = format!("1. 11-15 22-18 2. 9-13 *\n\n[GameType \"20\"]\n1. 32-28 *\n\n{PDN}");
    let (status, out, errors) = Desk::with(&[("in.pdn", &text)]).run("convert in.pdn --to json");
    assert_eq!((status, objects(&out).len()), (2, 2));
    for part in ["game 1", "9-13", "a capture must be made", "game 2", "only English draughts"] {
        assert!(errors.contains(part), "{errors}");
    }
}

#[test]
fn an_example_is_played_and_exported() {
    let desk = Desk::with(&[]);
    desk.ask("show checkers --example samuel --out samuel.kempelen");
    let (_, pdn, _) = desk.run("convert samuel.kempelen --to pdn");
    assert!(pdn.contains("[GameType \"21\"]") && pdn.contains("1x10x19x26"), "{pdn}");
    desk.refuses("show checkers --example samual", "did you mean `samuel`?");
}

#[test]
fn a_game_is_solved_by_the_method_that_is_named() {
    let found = json("solve hexapawn --method retrograde");
    assert_eq!((&found["value"], &found["ends_in"]), (&json!(-1.0), &json!(6)));
    Desk::with(&[]).refuses("solve hexapawn --method astar", "retrograde");
    Desk::with(&[]).refuses("solve checkers", "the tables go up to 5 pieces");
}

fn brain(commands: &str) -> Vec<String> {
    let (status, out, errors) = outcome(kempelen("engine gomocup").write_stdin(commands));
    assert_eq!((status, errors.as_str()), (0, ""));
    out.lines().filter(|line| !line.starts_with("MESSAGE")).map(str::to_owned).collect()
}

#[test]
fn the_brain_wins_blocks_and_follows_the_rule() {
    let four = |field: u8| (1..5).map(|x| format!("{x},3,{field}\r\n")).collect::<String>();
    let start = "START 20\r\nINFO timeout_turn 100\r\n";
    assert_eq!(
        brain(&format!("{start}BOARD\r\n{}0,3,2\r\nDONE\r\nEND\r\n", four(1))),
        ["OK", "5,3"]
    );
    assert_eq!(brain(&format!("{start}BOARD\r\n{}5,3,1\r\nDONE\r\n", four(2))), ["OK", "0,3"]);
    // Filling the gap would make six.
    let gap = format!("BOARD\n{}6,3,1\nDONE\n", four(1));
    assert_eq!(brain(&format!("{start}INFO rule 1\n{gap}")), ["OK", "0,3"]);
}

#[test]
fn the_brain_survives_mistakes() {
    let replies = brain(
        "BEGIN\nSTART 3\nstart 15\nINFO timeout_turn 0\nINFO folder x\nBEGIN\nTURN 7,7\nTURN 15,0\nFLY\nTAKEBACK 7,7\nRESTART\nABOUT\n",
    );
    let words: Vec<_> =
        replies.iter().map(|reply| reply.split([' ', '=']).next().unwrap()).collect();
    assert_eq!(
        words,
        ["ERROR", "ERROR", "OK", "7,7", "ERROR", "ERROR", "UNKNOWN", "OK", "OK", "name"]
    );
}

#[test]
#[cfg(unix)]
fn the_brain_plays_a_match_in_the_arena() {
    let mut command = kempelen("match gomoku:size=9 --games 2 --time 100ms --json");
    let brain = format!("gomocup:cmd='{}' engine gomocup", env!("CARGO_BIN_EXE_kempelen"));
    let results = objects(&outcome(command.args([&brain, "random"])).1).remove(0);
    assert_eq!((&results["agents"][0]["wins"], &results["faults"]), (&json!(2), &json!([])));
}

#[test]
fn the_overlay_of_nim_lights_the_winning_moves_and_shows_the_sum() {
    assert_eq!(
        json("show nim:heaps=4+5+6 --overlay sums")["overlay"],
        serde_json::json!(["1:1", "2:3", "3:5"])
    );
    let (_, out, _) = crate::outcome(&mut crate::kempelen("show nim:heaps=4+5+6 --overlay sums"));
    assert!(out.contains("111  sum without carries"), "{out}");
}

#[test]
fn number_squares_show_the_sums_of_their_lines() {
    for (words, row, columns) in [
        ("show thirty-four", "42", "28 32 36 40"),
        ("show magic-duel --moves 1,9_2,4", "13", "9 4 0"),
    ] {
        let (_, out, _) = crate::outcome(&mut crate::kempelen(words));
        let words = out.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains(columns) && words.contains(row), "{out}");
    }
}
