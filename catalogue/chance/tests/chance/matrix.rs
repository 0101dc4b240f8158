use kempelen_core::{Result, Rng};
use kempelen_search::Budget;
use kempelen_session::{Session, Study};
use kempelen_testkit::{found, odds, reckon};
use serde_json::{Value, json};

use crate::{from, mean_payoff, open, refusal, text};

fn solved(table: &str) -> Study {
    reckon(&from("matrix", table), None, &Budget::default())
}

fn finding(study: &Study, name: &str) -> Value {
    study.findings.iter().find(|(key, _)| *key == name).unwrap().1.clone()
}

fn strategies(study: &Study) -> [Vec<f64>; 2] {
    serde_json::from_value(finding(study, "strategies")).unwrap()
}

fn read(file: &[u8]) -> Result<Session> {
    open("matrix", "").read(file)
}

#[test]
fn a_table_without_a_saddle_point_is_mixed() {
    let study = solved("3,-1/-2,1");
    assert!((found(&study, "value") - 1.0 / 7.0).abs() < 1e-12);
    for (own, exact) in strategies(&study).concat().into_iter().zip([3.0, 4.0, 2.0, 5.0]) {
        assert!((own - exact / 7.0).abs() < 1e-12);
    }
    let facts = ["maximin", "minimax", "saddle_points"].map(|name| finding(&study, name));
    assert_eq!(facts, [json!(-1.0), json!(1.0), json!([])]);
}

#[test]
fn saddle_points_and_dominance_are_found() {
    let study = solved("4,2,2/1,0,5/3,2,2");
    assert_eq!(finding(&study, "saddle_points"), json!([["1", "2"], ["3", "2"]]));
    assert_eq!(
        (found(&study, "value"), strategies(&study)),
        (2.0, [vec![1.0, 0.0, 0.0], vec![0.0, 1.0, 0.0]])
    );
    // Row 2 falls only once the third column has.
    let struck = |seat, action, by, strict| json!({ "seat": seat, "action": action, "by": by, "strict": strict });
    let order = [
        struck(0, "3", "1", false),
        struck(1, "3", "2", false),
        struck(1, "1", "2", true),
        struck(0, "2", "1", true),
    ];
    assert_eq!(finding(&study, "dominated"), json!(order));
}

#[test]
fn no_reply_gains_against_the_strategies_of_random_tables() {
    let mut rng = Rng::new(1);
    for (rows, columns, spread) in
        [(200, 200, 1000), (60, 90, 2), (1, 7, 9), (40, 3, 3), (25, 25, 1)]
    {
        let table: Vec<Vec<f64>> = (0..rows)
            .map(|_| (0..columns).map(|_| rng.below(spread) as f64 - 1.0).collect())
            .collect();
        let study = solved(&format!("{table:?}"));
        let ([own, other], value) = (strategies(&study), found(&study, "value"));
        for mix in [&own, &other] {
            assert!(
                (mix.iter().sum::<f64>() - 1.0).abs() < 1e-9
                    && mix.iter().all(|&share| share >= 0.0)
            );
        }
        assert!(
            table
                .iter()
                .all(|row| row.iter().zip(&other).map(|(a, b)| a * b).sum::<f64>() < value + 1e-7)
        );
        assert!(
            (0..columns).all(|at| table
                .iter()
                .zip(&own)
                .map(|(row, it)| row[at] * it)
                .sum::<f64>()
                > value - 1e-7)
        );
    }
}

#[test]
fn cfr_and_play_agree_with_the_simplex_method() {
    let session = from("matrix", "30,-10,5/-20,10,8");
    let value = found(&reckon(&session, None, &Budget::default()), "value");
    assert!(
        (found(&reckon(&session, Some("cfr"), &Budget::default()), "value") - value).abs() < 1e-3
    );
    odds(&session, 100_000);
    assert_eq!(session.position().offer().stake, Some(30.0));
    // The safest row is always answered by the second column.
    assert_eq!(mean_payoff(&session, &["maximin", "maximin"], 5), 5.0);
    assert!((mean_payoff(&session, &["best", "best"], 4000) - value).abs() < 1.2);
}

#[test]
fn tables_are_read_as_people_save_them() {
    let plain = "1.5,-2/0,3";
    for file in [
        "1.5,-2\n0,3\n",
        "\u{feff}# odds\r\n 1.5 , -2 ,\r\n\r\n0,3,\r\n,,\r\n",
        "sep=;\n1,5;−2\n0;3",
        "\"1,5\",\"-2\"\n0,3",
        "1.5\t-2\n0\t3",
        "3/2  -2e0\n-0 +3",
        ",0,1\n0,1.5,-2\n1,0,3",
    ] {
        assert_eq!(text(&read(file.as_bytes()).unwrap()), plain, "{file}");
    }
    for typed in ["1.5 -2; 0 3", "[[1.5, -2], [0, 3]]", "3/2,-2;0,3"] {
        assert_eq!(text(&from("matrix", typed)), plain, "{typed}");
    }
    let mut named = read(b"us/them,\"go, left\",R\xe9\nup,0.1,2\ndown,3,4").unwrap();
    named.play_all(["UP", "go__left"]).unwrap();
    assert_eq!(text(&named), ",go__left,Ré/up,0.1,2/down,3,4 @1,1");
    assert_eq!(named.outcome().unwrap().payoffs, [0.1, -0.1]);
    assert_eq!(text(&read(b"a,b\n1,2").unwrap()), "a,b/1,2");
    assert_eq!(text(&read(b"a,1\nb,2").unwrap()), "a,1/b,2");
    assert_eq!(text(&read(b"My game,\n\n\"1,200.5\",2").unwrap()), "1200.5,2");
    assert_eq!(text(&read(b"1.200,5;2").unwrap()), "1200.5,2");
}

#[test]
fn bad_tables_are_refused_with_their_place() {
    for (file, fault) in [
        ("1,2\n\n3\n", "ragged: line 3 has 1 payoff, and line 1 has 2"),
        ("a,b,c\n1,2", "ragged: line 1 has 3 names, for 2 columns"),
        ("1,x,3\n4,5,6", "line 1, cell 2: `x` is not a number"),
        (",2,3\n4,5,6", "line 1, cell 1: the cell is empty"),
        ("nan,inf\n1,2", "`nan` is not a number"),
        ("1/0,2", "`1/0` is not a number"),
        ("\"1,000\",2", "thousands or decimals"),
        ("1,\"2", "line 1: a quotation mark is not closed"),
        ("\n# nothing\n", "the table is empty"),
        ("1,2\n#N/A,4\n5,6", "line 2, cell 1: `#N/A` is not a number"),
        (",a,b\nx,1,2\ny,3,4\nTotal,4,6", "line 4: `Total` looks like a sum"),
        (",a,b,Sum\nx,1,2,3", "line 1: `Sum` looks like a sum"),
        ("a\nb", "has no payoffs"),
        (&"1\n".repeat(1001), "at most 1000 rows"),
    ] {
        let error = read(file.as_bytes()).err().unwrap().to_string();
        assert!(error.contains(fault), "{file}: {error}");
    }
    assert!(refusal("matrix:table=1,2/3", "").contains("ragged: row 2"));
    assert!(refusal("matrix", "5").contains("they are 1 to 4"));
}
