//! `match`, `report` and `merge`.

use std::time::{Duration, Instant};

use kempelen::arena::{Played, Store};
use kempelen::core::Rng;
use serde_json::{Value, json};

use crate::{Desk, eventually};

fn games(desk: &Desk, name: &str) -> Vec<Played> {
    let mut games = Store::open(&desk.path(name)).unwrap().games(0, usize::MAX).unwrap();
    games.iter_mut().for_each(|game| game.seconds.clear());
    games
}

fn stored(desk: &Desk, name: &str) -> u64 {
    Store::open(&desk.path(name)).and_then(|store| store.count()).unwrap_or(0)
}

fn table(result: &Value) -> Value {
    let keys = ["name", "wins", "draws", "losses", "elo", "elo_low", "elo_high"];
    result["agents"]
        .as_array()
        .unwrap()
        .iter()
        .map(|agent| json!(keys.map(|key| &agent[key])))
        .collect()
}

#[test]
fn a_match_killed_at_twenty_random_moments_ends_as_an_unbroken_one() {
    let (desk, mut rng) = (Desk::with(&[]), Rng::new(20));
    let words =
        |db| format!("match kalah mcts:sims=60 greedy random --games 3000 --threads 2 --db {db}");
    let started = Instant::now();
    let unbroken = desk.ask(&words("whole.db")).remove(0);
    let (length, mut counts) = (started.elapsed(), Vec::new());
    for kill in 0..20 {
        let (before, mut child) = (stored(&desk, "broken.db"), desk.start(&words("broken.db")));
        // Some die as they start, and the others once they are storing games.
        if kill % 4 > 0 {
            eventually(|| stored(&desk, "broken.db") > before || before == 3000);
        }
        std::thread::sleep(
            if kill % 4 > 0 { length / 100 } else { Duration::from_millis(15) }.mul_f64(rng.unit()),
        );
        child.kill().and_then(|()| child.wait()).unwrap();
        counts.push(stored(&desk, "broken.db"));
    }
    assert!(counts.is_sorted() && counts[1] > 0 && counts[9] < 3000, "{counts:?}");
    assert_eq!(table(&desk.ask(&words("broken.db"))[0]), table(&unbroken));
    assert!(
        games(&desk, "broken.db") == games(&desk, "whole.db") && stored(&desk, "whole.db") == 3000
    );
}

#[cfg(unix)]
#[test]
fn an_interrupt_reports_just_the_games_that_are_stored() {
    let desk = Desk::with(&[]);
    let child = desk.start("match kalah mcts:sims=200 random --games 1000000 --db a.db --json");
    eventually(|| stored(&desk, "a.db") > 0);
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), result["games"].as_u64()),
        (Some(1), Some(stored(&desk, "a.db")))
    );
}

#[cfg(unix)]
#[test]
fn a_disk_with_no_room_is_a_clear_error_and_loses_nothing() {
    let (desk, words) = (Desk::with(&[]), "match tictactoe random random --games 40000 --db a.db");
    let script = format!("trap '' XFSZ; ulimit -f 2000; exec \"$0\" {words}");
    let mut shell = assert_cmd::Command::new("sh");
    let (status, _, errors) = crate::outcome(
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_kempelen")]).current_dir(&desk.0),
    );
    assert!(status == 1 && errors.contains("a.db") && errors.contains("full"), "{errors}");
    assert!((1..40_000).contains(&stored(&desk, "a.db")));
    assert_eq!(table(&desk.ask(words)[0]), table(&desk.ask(&words.replace("a.db", "b.db"))[0]));
}

#[test]
fn shards_are_merged_and_other_settings_refused() {
    let (desk, words) = (Desk::with(&[]), "match tictactoe random greedy --games 50");
    let whole = desk.ask(words).remove(0);
    let parts = [1, 2].map(|part| {
        desk.ask(&format!("{words} --shard {part}/2 --db {part}.db"))[0]["games"].clone()
    });
    assert_eq!(parts, [26, 24]);
    assert_eq!(table(&desk.ask("merge 1.db 2.db 1.db --db all.db")[0]), table(&whole));
    assert_eq!(table(&desk.ask("report all.db")[0]), table(&whole));
    desk.refuses(&format!("{words} --db 1.db --clock 5"), "clock is not set there");
    desk.refuses(&format!("{words} --shard 3/2"), "not a shard");
    desk.refuses("report none.db", "none.db");
    desk.refuses("report all.db --game 51", "no game 51");
    desk.refuses("report all.db --out all.pgn", ".html, .csv");
}

#[test]
fn a_dry_run_checks_the_settings_and_begins_an_empty_store() {
    let (desk, words) = (Desk::with(&[]), "match tictactoe random greedy --games 6 --db cup.db");
    desk.refuses("match tictactoe random greedee --dry-run", "greedee");
    desk.ask(&format!("{words} --dry-run"));
    assert!(games(&desk, "cup.db").is_empty());
    desk.refuses(&format!("{words} --clock 5"), "clock is not set there");
    assert_eq!(desk.ask(words)[0]["games"], 6);
}

#[test]
fn unpaired_games_have_openings_of_their_own() {
    let desk = Desk::with(&[]);
    let pairs_alike = |store: &str, flag: &str| {
        desk.ask(&format!(
            "match gomoku random random --games 8 --random-opening 3 --db {store}{flag}"
        ));
        let games = games(&desk, store);
        let opening = |game: &Played| game.actions.lines().take(3).collect::<Vec<_>>().join(" ");
        games.chunks(2).filter(|pair| opening(&pair[0]) == opening(&pair[1])).count()
    };
    assert_eq!((pairs_alike("paired.db", ""), pairs_alike("single.db", " --unpaired")), (4, 0));
}

#[test]
fn a_file_describes_an_event_and_flags_override_it() {
    let text = "\u{feff}game = 'kalah'\r\nagents = ['greedy', 'random', 'alphabeta']\r\ndepth = 2\r\nrounds = 2\r\nclock = 60\r\n";
    let desk = Desk::with(&[("cup.toml", text), ("bad.toml", "game = 'kalah'\n\nround = 2")]);
    let by_flags =
        desk.ask("match kalah greedy random alphabeta --depth 2 --rounds 2 --clock 60").remove(0);
    assert_eq!(
        (table(&desk.ask("match cup.toml")[0]), &by_flags["games"]),
        (table(&by_flags), &json!(12))
    );
    assert_eq!(desk.ask("match cup.toml minimax --gauntlet --rounds 1")[0]["games"], 6);
    desk.refuses("match bad.toml", "bad.toml: line 3: unknown field `round`");
}

#[test]
fn exports_hold_every_game_and_keep_names_as_text() {
    let (desk, name) = (Desk::with(&[]), "=<b>\"x\"</b>");
    desk.ask(&format!("match chess random:name={name} greedy --games 4 --adjudicate actions=30 --db a.db --out a.pgn"));
    ["a.csv", "a.html"]
        .iter()
        .for_each(|file| drop(desk.ask(&format!("report a.db --out {file}"))));
    let (read, played) = (desk.ask("convert a.pgn"), games(&desk, "a.db"));
    assert!(
        read.len() == 4
            && read
                .iter()
                .zip(&played)
                .all(|(read, played)| read["moves"]
                    == json!(played.actions.lines().collect::<Vec<_>>()))
    );
    assert_eq!(
        json!([&read[1]["tags"][3], &read[1]["tags"][5]]),
        json!([["Round", "2"], ["Black", name]])
    );
    let (csv, html) = (desk.read("a.csv"), desk.read("a.html"));
    assert!(csv.lines().count() == 5 && csv.contains("\r\n1,1,\"'=<b>\"\"x\"\"</b>\","), "{csv}");
    assert!(html.contains("=&lt;b&gt;") && !html.contains("<b>\"x") && !html.contains("<script"));
    assert_eq!(html.matches("<details>").count(), 4);
    desk.ask("report a.db --game 3 --out three.kempelen");
    assert_eq!(desk.ask("show chess --file three.kempelen")[0]["position"], read[2]["position"]);
}

#[test]
fn the_table_says_which_elo_a_test_uses() {
    let desk = Desk::with(&[]);
    for model in ["normalised", "logistic"] {
        let (_, text, _) =
            desk.run(&format!("match tictactoe greedy random --sprt 0,30,model={model}"));
        assert!(
            text.contains(&format!("in {model} Elo")) && text.contains("H1 accepted"),
            "{text}"
        );
    }
}

#[test]
fn a_store_of_version_1_opens_and_goes_on() {
    let desk = Desk::with(&[]);
    std::fs::write(desk.path("old.db"), include_bytes!("../fixtures/event-v1.sqlite")).unwrap();
    let old = desk.ask("report old.db").remove(0);
    assert_eq!(
        (&old["games"], &old["planned"], &old["agents"][1]["name"]),
        (&json!(6), &json!(12), &json!("lazy"))
    );
    assert_eq!(desk.ask("report old.db --game 1")[0]["adjudicated"], json!({ "winner": null }));
    let words = "match kalah random greedy:name=lazy --games 12 --seed 7 --adjudicate actions=20 --db old.db";
    assert_eq!(desk.ask(words)[0]["games"], 12);
}
