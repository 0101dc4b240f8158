use kempelen::web::{Options, Server};
use serde_json::{Value, json};

use super::Site;
use crate::Desk;
use crate::files::savings;

const FIXTURE: &str = include_str!("../../fixtures/lesson-v1.toml");

fn teaching(desk: &Desk) -> kempelen::core::Result<Site> {
    let (data, mut options) = (tempfile::tempdir().unwrap(), Options::default());
    (options.port, options.data, options.lessons) =
        (Some(0), Some(data.path().into()), vec![desk.path("")]);
    Ok(Site::serving(Server::bind(kempelen::registry(), &options)?, data))
}

fn tour(site: &Site) -> Vec<Value> {
    site.get("lessons")["lessons"].as_array().unwrap().clone()
}

#[test]
fn the_ten_lessons_are_sound_and_each_step_has_a_thing_to_try() {
    let lessons = tour(&Site::new());
    assert_eq!(lessons.len(), 10);
    for lesson in lessons {
        let steps = lesson["steps"].as_array().unwrap_or_else(|| panic!("{lesson}"));
        assert!(
            steps.iter().all(|step| step["try"].is_string() && step["answer"].is_string()),
            "{lesson}"
        );
    }
}

#[test]
fn a_teachers_lessons_join_the_tour_and_follow_their_files() {
    let own = "title = 'Mine'\n[[step]]\nentry = 'nim'\ntext = '<img src=x> été'\n";
    let desk = Desk::with(&[
        ("corners.TOML", FIXTURE),
        ("nim.toml", own),
        ("._nim.toml", "?"),
        ("notes.txt", "?"),
    ]);
    let site = teaching(&desk).unwrap();
    let lessons = tour(&site);
    assert_eq!(
        (lessons.len(), &lessons[5]["title"], &lessons[10]["name"]),
        (11, &json!("Mine"), &json!("corners"))
    );
    assert_eq!(lessons[10]["steps"][0]["text"], "<p>X has taken a <strong>corner</strong>.</p>\n");
    assert_eq!(lessons[10]["steps"][1]["rival"], "textbook-alphabeta:depth=4");
    for bytes in savings(own) {
        std::fs::write(desk.path("nim.toml"), bytes).unwrap();
        assert_eq!(tour(&site)[5]["steps"][0]["text"], "<p>&lt;img src=x&gt; été</p>\n");
    }
    std::fs::write(desk.path("nim.toml"), own.replace("'nim'", "'nin'")).unwrap();
    let lessons = tour(&site);
    assert!(
        lessons[5]["error"].as_str().unwrap().contains("step 1") && lessons[10]["error"].is_null()
    );
}

#[test]
fn a_bad_lesson_is_refused_with_its_place() {
    for (right, wrong, reason) in [
        ("version = 1", "version = 2", "version 2"),
        ("moves = \"1\"", "moves = \"1 1\"", "step 1: move 2"),
        ("\ntry =", "\ntri =", "line 10"),
        ("\"best\", ", "\"exec:cmd=ls\", ", "only the command line"),
        ("minimax:depth=4", "club", "not a search that can be watched"),
        ("\"doors\"", "\"door\"", "step 2: unknown tab"),
        ("(0 9))", "(0 9)", "step 3: tree"),
        ("tree =", "entry = 'nim'\ntree =", "either an `entry` or a `tree`"),
    ] {
        let desk = Desk::with(&[("bad.toml", &FIXTURE.replace(right, wrong))]);
        let error =
            teaching(&desk).err().unwrap_or_else(|| panic!("{wrong} is accepted")).to_string();
        assert!(error.contains("bad.toml") && error.contains(reason), "{error}");
    }
}
