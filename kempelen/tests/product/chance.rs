//! Mixed strategies, odds and tests of numbers, from the command line.

use serde_json::json;

use super::{Desk, json};

#[test]
fn a_table_is_solved_from_a_file_and_played() {
    let desk = Desk::with(&[("t.csv", "3,-1\r\n-2,1\r\n"), ("ragged.csv", "1,2\n3\n")]);
    let solved = desk.ask("solve matrix --file t.csv").remove(0);
    assert!((solved["value"].as_f64().unwrap() - 1.0 / 7.0).abs() < 1e-12);
    assert!((solved["strategies"][1][0].as_f64().unwrap() - 2.0 / 7.0).abs() < 1e-12);
    assert!(solved["exploitability"].as_f64().unwrap() < 1e-12 && solved["seconds"].is_number());
    desk.refuses("solve matrix --file ragged.csv", "ragged.csv: the table is ragged: line 2");
    // The record holds the table, so the file is not needed again.
    desk.ask("show matrix --file t.csv --moves 2_1 --out game.kempelen");
    assert_eq!(desk.ask("show matrix --file game.kempelen")[0]["payoffs"], json!([-2.0, 2.0]));
    let played = &desk.ask("match matrix maximin maximin --from 50,60/70,80 --games 40")[0];
    // Its interval allows for this table's stakes, and not for the usual one's.
    assert!(played["agents"][0]["payoff_high"].as_f64().unwrap() > 10.0);
}

#[test]
fn cfr_solves_the_whole_game_and_plots_its_convergence() {
    let desk = Desk::with(&[]);
    let solved = desk.ask("solve kuhn --iterations 500 --moves Q_J_check --out plot.svg").remove(0);
    assert!((solved["value"].as_f64().unwrap() + 1.0 / 18.0).abs() < 1e-4);
    assert_eq!((&solved["iterations"], &solved["best"]), (&json!(500), &json!(["check", "bet"])));
    let curve = solved["convergence"].as_array().unwrap();
    assert_eq!(curve.last().unwrap(), &json!([500, solved["exploitability"]]));
    assert!(desk.read("plot.svg").contains(">0.01</text>"));
    assert!(desk.run("solve kuhn").1.contains("worth -0.055556 to Opener"));
}

#[test]
fn odds_follow_from_the_seed() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| json(&format!("odds bug --trials 500 --seed {seed}")));
    assert!(
        first["comparisons"] == again["comparisons"]
            && first["comparisons"] != other["comparisons"]
    );
    assert_eq!(first["comparisons"][0]["exact"], other["comparisons"][0]["exact"]);
    assert_eq!(
        (&first["comparisons"][0]["name"], &first["trials"]),
        (&json!("Red wins"), &json!(500))
    );
}

#[test]
fn a_maker_takes_a_file() {
    let desk = Desk::with(&[("throws.txt", &"1 2 3 4 5 6\n".repeat(100))]);
    let values = &desk.ask("make dice-test --file throws.txt")[0]["values"];
    assert!(values["frequency_p"] == 1.0 && values["pairs_p"].as_f64().unwrap() < 1e-9);
    desk.refuses("make staking --file throws.txt", "unknown parameter `file`");
    desk.refuses("run roulette --controls red:-5", "step 1: a stake must be a whole number from 1");
}
