//! The business game, and the instructor's files.

use kempelen_core::Result;
use kempelen_search::Budget;
use kempelen_session::Findings;

use crate::{after, assert_near, open, refusal, registry, value};

const CLASS: &str = "company:people=2,rivals=steady";
const SHEET: &str = "round,firm,price,output,hiring,investment,advertising
1,A,28.5,1000,5,4000,2500
1,B,33,900,0,2000,3000
2,A,29,1000,0,2000,2500
2,B,34,800,-2,0,3000
";

fn tool(name: &str, arguments: &[&str]) -> Result<Findings> {
    let session = open(CLASS, 7);
    let tool = session.position().offer().tools.iter().find(|it| it.name == name).unwrap();
    let arguments: Vec<_> = arguments.iter().map(|it| it.to_string()).collect();
    tool.run(session.position(), &arguments, &Budget::default())
}

fn reports(sheet: impl AsRef<[u8]>) -> Result<Findings> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, sheet).unwrap();
    tool("reports", &[file.path().to_str().unwrap()])
}

#[test]
fn the_firms_share_their_markets() {
    let [calm, cut, hired] = ["30,1000,0,2000,2000", "22,1000,0,2000,2000", "30,1000,30,2000,2000"]
        .map(|second| after(CLASS, 0, &format!("next {second} next next")));
    assert!(value(&cut, "sold_a") < 0.8 * value(&calm, "sold_a"));
    assert!(
        value(&hired, "wage") > value(&calm, "wage")
            && value(&hired, "gain_a") < value(&calm, "gain_a")
    );
}

#[test]
fn a_quarters_profit_follows_the_rules_page() {
    let round = after("company:people=2,rivals=none", 0, "next next");
    let (sold, costs) = (value(&round, "sold_a"), 8000.0 + 50.0 * 200.0 + 2000.0 + 2000.0);
    let stock = 1100.0 - sold;
    assert_near(
        value(&round, "score"),
        30.0 * sold + 200.0 - costs - stock + 8.0 * (stock - 100.0),
        1e-6,
    );
}

#[test]
fn a_decision_stays_sealed_until_the_round_is_played() {
    let [one, other] = ["12,0,0,0,0", "90,1000,30,9000,9000"].map(|first| after(CLASS, 0, first));
    assert_eq!(
        one.position().scene(&Default::default()),
        other.position().scene(&Default::default())
    );
    assert_eq!(kempelen_testkit::analyse(&one, "best"), kempelen_testkit::analyse(&other, "best"));
    assert!(refusal(&one, "30,1001,0,0,0").contains("from 0 to 1000"));
}

#[test]
fn a_bankrupt_firm_is_passed_over_and_the_rest_go_on() {
    let ruin = "10,1000,0,0,50000 next";
    let mut session = after(CLASS, 0, &format!("{ruin} next next"));
    assert!(value(&session, "gain_a") < -60_800.0);
    session.play("next").unwrap();
    assert_eq!([value(&session, "round"), value(&session, "sold_a")], [3.0, 0.0]);
    assert!(registry().open("company:people=1,rivals=none", 0).is_err());
}

#[test]
fn a_file_of_decisions_gives_what_play_gives() {
    let played =
        after(CLASS, 7, &SHEET.lines().skip(1).map(|row| &row[4..]).collect::<Vec<_>>().join(" "));
    let found = reports(SHEET).unwrap();
    assert_eq!(found[3].1["B"], value(&played, "gain_b").round());
    assert!(found[0].1.as_str().unwrap().contains("Firm B, after round 2 of 12"));
    assert!(found[1].1.as_str().unwrap().contains("\n3,B,34,800,0,"));
    assert_eq!(reports(tool("form", &[]).unwrap()[0].1.as_str().unwrap()).unwrap()[2].1, 1);
}

#[test]
fn each_firm_gets_a_page_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let [sheet, out] = ["d.csv", "pages"].map(|name| folder.path().join(name));
    std::fs::write(&sheet, SHEET).unwrap();
    tool("reports", &[sheet.to_str().unwrap(), out.to_str().unwrap()]).unwrap();
    let page = std::fs::read_to_string(out.join("round-2-firm-A.txt")).unwrap();
    assert!(page.contains("55 workers") && !page.contains("48 workers"));
}

#[test]
fn a_sheet_reads_alike_as_people_save_it() {
    let clean = reports(SHEET).unwrap();
    let european = format!(
        "\u{feff}Class 7, spring\r\n\r\n{};;\r\n",
        SHEET.replace(',', ";").replace('.', ",").replace('\n', "\r\n")
    );
    let shuffled = "Note,Firm,Round,Price,Output,Hiring,Investment,Advertising\n\"a, b\",2,2,34,800,-2,0,\n,b,1,33,900,,,3000\n,a,1,28.5,,5,4000,2500\n,1,2,29,,,2000,\n";
    let wide: Vec<u8> = SHEET.to_uppercase().encode_utf16().flat_map(u16::to_le_bytes).collect();
    for sheet in [european.into_bytes(), shuffled.into(), wide] {
        assert_eq!(reports(sheet).unwrap(), clean);
    }
}

#[test]
fn a_bad_sheet_is_refused_with_its_place() {
    let cases = [
        ("1,B,33,900", "1,B,33,9000", "line 3: output must be a whole number from 0 to 1,000"),
        ("1,B,33", "1,B,cheap", "line 3: price: `cheap` is not a number"),
        ("1,B,33", "1,A,33", "line 3: line 2 has the same round and firm"),
        ("1,B,33", "1,C,33", "line 3: with people=2 a firm is A to B"),
        ("1,B,33", "3,B,33", "round 1 has no row for firm B"),
        ("1,A,28.5", "1,A,28,5", "line 2: it has 8 cells"),
        ("2,A", "13,A", "line 4: round must be from 1 to 12"),
        ("hiring,", "staff,", "line 1: the heading has no column `hiring`"),
    ];
    for (good, bad, message) in cases {
        let error = reports(SHEET.replace(good, bad)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
