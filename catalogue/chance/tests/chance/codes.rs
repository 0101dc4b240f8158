use std::collections::HashMap;

use kempelen_core::Player;
use kempelen_core::scene::View;
use kempelen_search::Budget;
use kempelen_testkit::{analyse, found, odds, reckon};

use crate::{from, open, play_out, refusal, text};

fn totals(spec: &str, method: &str) -> [f64; 2] {
    let study = reckon(&open(spec, ""), Some(method), &Budget::default());
    ["total", "worst"].map(|name| found(&study, name))
}

#[test]
fn repeated_colours_are_counted_once() {
    for (moves, answer) in
        [("1223 2221", "2,1"), ("1122 2211", "0,4"), ("1111 1234", "1,0"), ("1234 5111", "0,1")]
    {
        assert_eq!(text(&open("mastermind", moves)), format!("{moves}={answer}"));
    }
    assert_eq!(text(&open("word-radar", "crane REACT")), "crane react=1,3");
    assert_eq!(open("mastermind", "1223 2221 1223").outcome().unwrap().payoffs, [9.0, -9.0]);
    assert_eq!(open("mastermind:guesses=1", "1223 2221").outcome().unwrap().payoffs, [-1.0, 1.0]);
}

#[test]
fn knuths_rule_needs_five_at_most_and_5801_in_all() {
    assert_eq!(totals("mastermind", "knuth"), [5801.0, 5.0]);
    assert_eq!(analyse(&open("mastermind", "in-mind"), "knuth").best(), "1122");
}

#[test]
fn the_optimal_strategy_needs_5625() {
    assert_eq!(totals("mastermind", "optimal")[0], 5625.0);
}

/// The fewest guesses in all, by trying everything.
fn fewest(codes: &[Vec<u8>], left: Vec<usize>, known: &mut HashMap<Vec<usize>, usize>) -> usize {
    if let Some(&total) = known.get(&left) {
        return total;
    }
    let mut best = usize::MAX;
    for guess in codes {
        let mut parts = HashMap::<_, Vec<_>>::new();
        for &code in left.iter().filter(|&&code| codes[code] != *guess) {
            let exact = guess.iter().zip(&codes[code]).filter(|(a, b)| a == b).count();
            let count = |code: &[u8], colour| code.iter().filter(|&&peg| peg == colour).count();
            let common: usize =
                (0..9).map(|colour| count(guess, colour).min(count(&codes[code], colour))).sum();
            parts.entry((exact, common)).or_default().push(code);
        }
        if parts.values().all(|part| part.len() < left.len()) {
            best = best.min(
                left.len() + parts.into_values().map(|it| fewest(codes, it, known)).sum::<usize>(),
            );
        }
    }
    known.insert(left, best);
    best
}

#[test]
fn the_search_agrees_with_trying_everything() {
    for (pegs, colours) in [(1, 5), (2, 5), (3, 3), (3, 4), (4, 2), (5, 2)] {
        let code = |number: u32| {
            (0..pegs).map(|at| (number / u32::pow(colours, at) % colours) as u8).collect()
        };
        let codes: Vec<Vec<u8>> = (0..colours.pow(pegs)).map(code).collect();
        let total = fewest(&codes, (0..codes.len()).collect(), &mut HashMap::new());
        assert_eq!(
            totals(&format!("mastermind:pegs={pegs},colours={colours}"), "optimal")[0],
            total as f64
        );
    }
}

#[test]
fn play_needs_what_the_totals_say() {
    odds(&open("mastermind:colours=5", ""), 3000);
}

#[test]
fn a_contradiction_names_the_answers_behind_it() {
    let fault = refusal("mastermind", "in-mind 1122 0,0 3344 1,0 1112 1,0");
    assert!(fault.contains("1112=1,0 contradicts your answer to guess 1 (1122=0,0):"), "{fault}");
    let fault = refusal("mastermind", "in-mind 1122 0,0 3344 0,0 5566 0,0");
    assert!(fault.contains("guess 1 (1122=0,0) and guess 2 (3344=0,0)"), "{fault}");
    assert!(refusal("mastermind", "in-mind 1234 3,1").contains("no code gives 3,1 to 1234"));
    assert!(refusal("word-radar", "in-mind crane 0,0 react 2,0").contains("no word fits"));
    let wrong = open("mastermind", "").set_up(Some("1223 2221=1,1"), 0).err().unwrap();
    assert!(wrong.to_string().contains("word 2: the true answer is 2221=2,1"));
}

#[test]
fn the_codes_left_are_shown() {
    let scene = from("mastermind", "? 1122=0,0 3344=0,0").scene(&View::of(Some(Player(0))));
    assert_eq!((scene.gauges[0].label.as_str(), scene.gauges[0].value), ("codes left", 16.0));
    assert!(format!("{scene:?}").contains("\"6565\""));
}

#[test]
fn an_evasive_maker_gets_the_worst_case_and_large_boards_are_broken() {
    assert_eq!(
        play_out(&open("mastermind", ""), &["knuth", "evasive"], 0).outcome().unwrap().payoffs[0],
        6.0
    );
    for spec in ["mastermind:pegs=6,colours=9", "word-radar"] {
        assert!(
            play_out(&open(spec, ""), &["best", "best"], 1).outcome().unwrap().payoffs[0] > 0.0,
            "{spec}"
        );
    }
}

#[test]
fn words_may_be_in_any_alphabet() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("words.txt");
    let words = "\u{feff}КНИГА\r\n\r\nгнида\r\nko\u{308}rte/AB\r\nkorte\r\nдом\r\ndon't\r\n";
    std::fs::write(&path, words.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    let spec = format!("word-radar:words={}", path.display());
    assert_eq!(text(&open(&spec, "книга ГНИДА")), "книга гнида=3,1");
    assert_eq!(text(&open(&spec, "körte korte")), "körte korte=4,0");
    assert_eq!(open(&spec, "körte").position().choices().0.len(), 4);
    std::fs::write(&path, "\n# none\n").unwrap();
    assert!(refusal(&spec, "").contains("words.txt: the list is empty"));
    assert!(refusal("word-radar:list=cat+dog", "").contains("no word of 5 letters"));
    assert!(refusal("word-radar", "zzzzz").contains("not in the list"));
    assert!(refusal("mastermind", "1237").contains("the colours are 1 2 3 4 5 6"));
    assert!(refusal("mastermind:pegs=9,colours=9", "").contains("limit of 16777216"));
}
