//! The student, the football match and the talk at the bus stop.

use kempelen_core::Result;
use kempelen_session::Session;
use kempelen_testkit::analyse;

use crate::{after, assert_near, ends, mean, open, refusal, registry, report, value};

#[test]
fn dynamic_programming_foretells_what_play_gives() {
    let session = open("diploma", 0);
    let (score, error) = mean(&ends(&session, "best", "score", 1500));
    assert_near(score, analyse(&session, "best").value(), 4.0 * error);

    // The forecast depends on the kick-off and the visitors' first tactic, so it too is averaged.
    let start = open("football:home=60+75+80", 0);
    let forecasts: Vec<_> =
        (0..1500).map(|seed| analyse(&start.set_up(None, seed).unwrap(), "best").value()).collect();
    let (points, error) = mean(&ends(&start, "best", "score", 1500));
    assert_near(points, mean(&forecasts).0, 4.0 * error);
}

#[test]
fn a_student_has_only_so_much_energy_and_cannot_only_study() {
    assert!(refusal(&open("diploma", 0), "5,3,2").contains("from 0 to 9, not 10"));
    assert!(crate::fly("diploma", "6,0,0").run.reason.contains("drop out"));
    assert_eq!(value(&after("diploma", 0, "3,3,3"), "fitness"), 4.0);
}

#[test]
fn the_stronger_team_wins_more_and_the_goals_are_told() {
    let points = |spec| mean(&ends(&open(spec, 0), "pass", "score", 200)).0;
    assert!(
        points("football:home=90") > points("football") + 0.4
            && points("football") > points("football:away=90") + 0.4
    );
    let scored = (0..)
        .map(|seed| after("football", seed, "attack"))
        .find(|it| value(it, "home_goals") > 0.0)
        .unwrap();
    let told = format!("{:?}", scored.position().prelude());
    assert!(told.contains("GOAL!") && told.contains("0-0"), "the match is seen before its result");
    assert!(registry().open("football:home=1+2", 0).is_err());
}

fn scripted(script: impl AsRef<[u8]>) -> Result<Session> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, script).unwrap();
    registry().open(&format!("small-talk:script={}", file.path().display()), 0)
}

const HUNGARIAN: &str = r#"version = 1
opening = "Szép napot!"
otherwise = ["Hát igen.", "Bizony."]
[swaps]
"Én" = "ön"
[[topic]]
name = "eső"
keywords = ["eső*"]
replies = ["Az {word}? Tehát {rest}."]
"#;

#[test]
fn keywords_find_their_topics_and_remarks_come_back_turned_round() {
    let mut talk = open("small-talk", 0);
    for remark in
        ["Well, it's RAINING again!", "A training day.", "I think my roses", "I think I am late"]
    {
        talk.play(remark).unwrap();
    }
    let told = report(&talk);
    assert!(told.contains("So you are late"), "{told}");
    assert_eq!(value(&talk, "score"), 3.0);
    talk.play("I must go.").unwrap();
    assert!(talk.outcome().unwrap().reason.contains("leave"));
    assert!(refusal(&open("small-talk", 0), &"so ".repeat(200)).contains("300 characters"));
}

#[test]
fn a_script_in_another_language_replaces_ours() {
    let mut talk = scripted(format!("\u{feff}{}", HUNGARIAN.replace('\n', "\r\n"))).unwrap();
    ["ESŐBEN én {word}", "eső", "semmi"].iter().for_each(|remark| talk.play(remark).unwrap());
    let told = report(&talk);
    assert!(told.contains("Az esőben? Tehát ön word.") && told.contains("Bizony."), "{told}");
}

#[test]
fn a_bad_script_is_refused_with_its_place() {
    let cases = [
        ("version = 1", "version = 2", "version 2"),
        ("{word}", "{wrod}", "the topic `eső`"),
        ("{rest}", "{rest", "not closed"),
        ("keywords", "keyword", "line 8"),
        (r#"["eső*"]"#, r#"["*"]"#, "has no word"),
        (r#"["Hát igen.", "Bizony."]"#, "[]", "`otherwise` is empty"),
    ];
    for (good, bad, message) in cases {
        let error = scripted(HUNGARIAN.replace(good, bad)).err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}
