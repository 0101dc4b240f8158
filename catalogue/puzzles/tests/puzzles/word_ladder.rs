//! Word ladders, in English and in other alphabets.

use crate::{agreed_cost, cost, dealt, open, refusal, registry, solve};

#[test]
fn it_conforms() {
    for spec in ["word-ladder", "word-ladder:letters=7", "word-ladder:list=кот+кит+кол+пол"]
    {
        kempelen_testkit::conform(&registry(), spec, 3, 5);
    }
}

#[test]
fn english_ladders_are_as_short_as_can_be() {
    assert_eq!(agreed_cost(&open("word-ladder", ""), &[]), Some(5.0));
    assert_eq!(cost(&open("word-ladder", "Cold, WARM"), ""), Some(4.0));
    assert_eq!(agreed_cost(&open("word-ladder", "cold ugly"), &[]), None);
    assert!(
        (1..=5)
            .all(|level| cost(&dealt("word-ladder", level, 1), "") == Some(f64::from(level + 2)))
    );
    assert!(refusal("word-ladder", "cold wqrm").contains("`wqrm` is not in the word list"));
    assert!(refusal("word-ladder", "cold hot").contains("`hot` has 3"));
    assert!(
        open("word-ladder", "").play("tail").unwrap_err().to_string().contains("just one letter")
    );
}

#[test]
fn a_users_list_may_have_any_alphabet_case_and_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("words.dic");
    // The first accent is a separate character, and each Hindi letter carries its vowel sign.
    let text = "6\r\nKe\u{301}z/AB\r\nkéz\r\n\r\nMÉZ\r\nmáz, ház\r\nपानी रानी राजा रामी\r\n";
    std::fs::write(
        &path,
        [0xfeff]
            .into_iter()
            .chain(text.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    )
    .unwrap();
    let spec = format!("word-ladder:words={}", path.display());
    assert_eq!(solve(&open(&spec, "KÉZ ha\u{301}z"), "").actions, ["méz", "máz", "ház"]);
    assert_eq!(solve(&open(&spec, "पानी राजा"), "").actions, ["रानी", "राजा"]);
    assert!(refusal("word-ladder:list=1+2", "").contains("the list is empty"));
    assert!(!solve(&open("word-ladder:list=one+two", ""), "").solvable);
}
