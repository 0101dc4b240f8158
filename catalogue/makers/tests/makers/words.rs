use std::collections::BTreeSet;

use crate::{made_from, make, number, refuses, text_file};

fn grammar(shape: &str, classes: &str) -> String {
    format!("[[sentence]]\nshape = \"{shape}\"\n[classes]\n{classes}")
}

#[test]
fn a_report_has_its_paragraphs_its_opening_and_its_plea() {
    for (name, time, plea) in [
        ("english", "time", "money."),
        ("hungarian", "idő", "szíveskedjék."),
        ("love-letter", "time", "you do."),
    ] {
        let work = make(&format!("report:grammar={name},pages=40,to=Zed"), 1);
        let (text, file) = (work.text(), text_file(&*work, "toml"));
        let paragraphs: Vec<&str> = text.lines().filter(|line| line.ends_with('.')).collect();
        let lengths: BTreeSet<_> = paragraphs.iter().map(|it| it.matches('.').count()).collect();
        assert_eq!(
            (paragraphs.len(), text.matches('\x0c').count(), lengths),
            (120, 39, (3..=6).collect())
        );
        assert!(
            paragraphs[119].ends_with(plea)
                && paragraphs[119].contains("Zed")
                && !text.contains("  ")
        );

        #[derive(serde::Deserialize)]
        struct File {
            sentence: Vec<serde::de::IgnoredAny>,
            classes: std::collections::BTreeMap<String, Vec<String>>,
        }
        let File { sentence, classes } = toml::from_str(&file).unwrap();
        assert_eq!((classes.len(), sentence.len(), work.pages().count()), (6, 2, 40));
        assert!(
            classes[time]
                .iter()
                .any(|it| paragraphs[0].to_lowercase().starts_with(&it.to_lowercase()))
        );
    }
}

#[test]
fn phrases_are_dealt_out_and_the_users_words_are_not_read_again() {
    let work =
        made_from("report:file=f,pages=9,to={x}", grammar("{x} {to}.", r#"x = ["ßa", "b", "c"]"#));
    let text = work.text();
    let words: Vec<&str> = text.split_whitespace().step_by(2).collect();
    assert!(
        words
            .chunks_exact(3)
            .all(|deal| deal.iter().copied().collect::<BTreeSet<_>>() == ["B", "C", "SSa"].into())
    );
    assert!(words.windows(2).all(|pair| pair[0] != pair[1]) && text.contains("B {x}."));
    assert!((0..work.stages()).all(|stage| work.scene(stage).parts.len() == 1));
}

#[test]
fn a_grammar_that_could_not_end_is_refused() {
    let refused =
        |shape, classes: &str, reason| refuses("report:file=f", grammar(shape, classes), reason);
    refused(
        "{a}",
        "a = [\"x\", \"{b}\"]\nb = [\"{c}\"]\nc = [\"{b}\"]",
        "loops: `b` names `c` names `b`",
    );
    refused("{a}", "a = [\"x\"]\nunused = [\"{unused}\"]", "loops");
    refused(
        "{noun}",
        "noun = [\n\"x\",\n\"{nuon}\"]",
        "line 6: unknown class `nuon` (did you mean `noun`?)",
    );
    refused("{a", "a = [\"x\"]", "line 2: a `{` is not closed");
    refused("{a}", "a = []", "has no phrase");
    let chain = |length: usize, phrase: &str| {
        let links = (0..length).map(|at| {
            format!("c{at} = [\"{}\"]\n", phrase.replace('N', &format!("{{c{}}}", at + 1)))
        });
        links.collect::<String>() + &format!("c{length} = [\"\"]")
    };
    refused("{c0}", &chain(30, "NN"), "could grow beyond");
    refused("{c0}", &chain(20_000, "N"), "nest 32 deep");
    assert!(
        made_from("report:file=f", grammar("{c0}", &chain(31, "aN"))).text().starts_with("Aaa")
    );
    let name = "x".repeat(201);
    refuses(
        "report:file=f",
        format!("to = '{name}'\n{}", grammar("{to}", "")),
        "to may have at most 200",
    );
    refuses(&format!("report:from={name}"), "", "from may have at most 200");
    refuses("report:file=f", "version = 2", "version 2");
}

#[test]
fn variations_keep_each_word_in_its_class() {
    let work = make(
        "poem:stanzas=60,theme={n:Apples} and {n:pears} {v:fall} / on a {j:big} {n:lawn} with an {j:odd} sound.",
        4,
    );
    let text = work.text();
    let stanzas: Vec<Vec<&str>> =
        text.split("\n\n").map(|it| it.split_whitespace().collect()).collect();
    assert!(
        text.starts_with("Apples and pears fall\non a big lawn with an odd sound.\n\n")
            && stanzas.len() == 61
    );
    for words in &stanzas {
        let nouns: BTreeSet<_> =
            [&words[0].to_lowercase(), words[2], words[7]].map(String::from).into();
        assert_eq!(nouns, ["apples", "lawn", "pears"].map(String::from).into());
        assert!(words[0].starts_with(char::is_uppercase) && words[3] == "fall");
        assert!(
            [["a", "big"], ["an", "odd"]]
                .iter()
                .all(|it| words[5..7] == *it || words[9..11] == *it)
        );
    }
    assert_eq!(stanzas.iter().collect::<BTreeSet<_>>().len(), 12);
    assert!(
        make("poem:stanzas=1,theme=Az {f:alma} és a {f:körte}", 0)
            .text()
            .ends_with("A körte és az alma\n")
    );
}

#[test]
fn a_plain_theme_is_classed_by_its_small_words() {
    let text = make(
        "poem:stanzas=50,theme=The tired postman whistles in the empty street, and the dog barks.",
        0,
    )
    .text();
    let at = |place| {
        text.split("\n\n")
            .map(|it| it.split([' ', ',', '.']).nth(place).unwrap())
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(
        [at(1), at(2), at(3)],
        [
            ["empty", "tired"].into(),
            ["dog", "postman", "street"].into(),
            ["barks", "whistles"].into()
        ]
    );
    refuses("poem:theme=Hello", "", "no two of its words");
    refuses("poem:theme={moon} {sea}", "", "needs a class");
}

#[test]
fn verse_follows_its_text_and_rhymes() {
    let source =
        "a cat sat on a mat\na dog lay in a bog\nmy frog sat in my hat\nmy rat lay on my log\n";
    let work = made_from("poem:file=f,rhyme=abab,stanzas=20", source);
    let text = work.text().to_lowercase().replace([',', '.'], "");
    let lines: Vec<Vec<&str>> =
        text.lines().filter(|it| !it.is_empty()).map(|it| it.split(' ').collect()).collect();
    assert!(
        lines.len() == 80
            && lines
                .iter()
                .all(|line| line.windows(2).all(|pair| source.contains(&pair.join(" "))))
    );
    let ending = |line: &[&str]| line.concat().chars().rev().take(2).collect::<String>();
    assert!(
        lines
            .chunks(4)
            .all(|it| ending(&it[0]) == ending(&it[2]) && ending(&it[1]) == ending(&it[3]))
    );
    assert!(
        lines.iter().filter(|line| line.len() == 6).count() > 60
            && number(&*work, "quoted_lines") < 8.0
    );
    assert_eq!(
        made_from("poem:file=f", "a ko\u{308}rte ".repeat(10)).text(),
        made_from("poem:file=f", "a körte ".repeat(10)).text()
    );
    refuses("poem:file=f", "too few words", "at least 20");
}
