//! `train`, its files, and the networks that are shipped.

use serde_json::Value;

use crate::{Desk, eventually, json, kempelen, objects, outcome};

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    std::fs::read(desk.path(name)).unwrap()
}

#[test]
fn every_open_game_of_two_trains_and_plays_by_the_result() {
    let (registry, desk, mut trained) = (kempelen::registry(), Desk::with(&[]), Vec::new());
    let smaller = ["ktor:size=6", "go:size=5", "wander:players=2,men=1", "gomoku:size=7"];
    for entry in registry.entries().iter().filter(|it| it.kind() == kempelen::session::Kind::Game) {
        let is_its = |spec: &&str| spec.split(':').next() == Some(entry.name);
        let spec = smaller.into_iter().find(is_its).unwrap_or(entry.name);
        let session = registry.open(spec, 0).unwrap();
        let (offer, name) = (session.position().offer(), entry.name);
        let words = format!("train {spec} --out {name} --games 1 --agent best:nodes=20");
        if offer.seats.len() != 2 || offer.hidden || offer.house {
            desk.refuses(&words, "a game of two with nothing hidden");
            continue;
        }
        let result = desk.ask(&words).remove(0);
        assert_eq!(
            (&result["games"], result["rounds"].as_array().unwrap().len()),
            (&1.into(), 1),
            "{spec}"
        );
        let played = desk.ask(&format!(
            "match {spec} best:nodes=20,weights={name} random --games 2 --adjudicate actions=40"
        ));
        assert_eq!(played[0]["agents"][0]["forfeits"], 0, "{spec}");
        trained.push(name);
    }
    assert!(trained.len() >= 20 && trained.contains(&"drunken-golf"), "{trained:?}");
}

#[test]
fn from_nothing_both_learners_find_out_what_matters() {
    let desk = Desk::with(&[]);
    let kalah = desk
        .ask("train kalah --out k --games 1500 --start zero --learner terms --agent best:depth=3");
    let (weights, gain) = (&kalah[0]["rounds"][2]["weights"], &kalah[0]["gain_low"]);
    assert!(
        (50.0..200.0).contains(&weights[1].as_f64().unwrap()) && gain.as_f64() > Some(0.0),
        "{}",
        kalah[0]
    );

    desk.ask("train ktor:size=6 --out n --games 400 --start zero");
    // One network serves every size.
    let result = desk.ask(
        "match ktor:size=8 best:turns=1,width=4,weights=n greedy --games 20 --random-opening 6",
    );
    assert!(result[0]["agents"][0]["score"].as_f64() >= Some(0.8), "{}", result[0]);
}

#[test]
fn threads_and_a_kill_change_nothing() {
    let (desk, words) = (Desk::with(&[]), "train kalah --games 1200 --agent best:depth=2 --seed 3");
    let whole = desk.ask(&format!("{words} --out a --threads 1")).remove(0);
    let mut victim = desk.start(&format!("{words} --out b --threads 2"));
    eventually(|| desk.path("b.training/round-1").exists());
    victim.kill().unwrap();
    assert!(!victim.wait().unwrap().success(), "it ended before it was killed");
    let resumed = desk.ask(&format!("{words} --out b --threads 3")).remove(0);
    assert_eq!((&resumed["games"], &resumed["rounds"]), (&1200.into(), &whole["rounds"]));
    assert!(whole["champion"].as_u64() > Some(0));
    assert_eq!(bytes(&desk, "a"), bytes(&desk, "b"));
    desk.refuses("train kalah --agent best:depth=2 --out a", "whose seed is `3`, not `0`");
}

#[test]
fn a_second_training_keeps_out_and_an_older_file_outlasts_a_kill() {
    let (desk, words) = (Desk::with(&[("w", "older")]), "train go:size=19 --out w");
    let mut first = desk.start(words);
    eventually(|| desk.path("w.training/course").exists());
    desk.refuses(words, "another training is using it");
    first.kill().and_then(|()| first.wait()).unwrap();
    assert_eq!(desk.read("w"), "older");
}

#[test]
fn a_game_with_no_evaluation_is_learnt_from_its_tensor() {
    let result =
        Desk::with(&[]).ask("train nim:heaps=3+4+5 --out w --games 1000 --agent best:depth=1");
    assert!(result[0]["gain_low"].as_f64() > Some(25.0), "{}", result[0]);
}

#[test]
fn a_time_limit_ends_it_with_a_file_that_plays() {
    let desk = Desk::with(&[]);
    let result = desk.ask("train go:size=19 --out w --time 300ms").remove(0);
    assert_eq!((&result["games"], &result["gain_games"]), (&0.into(), &0.into()));
    desk.ask("analyse go --agent best:sims=10,weights=w");
}

#[test]
fn wrong_and_damaged_weights_are_refused() {
    let desk = Desk::with(&[("empty", "")]);
    desk.ask("train kalah --out w --games 2 --agent best:depth=1");
    let whole = bytes(&desk, "w.training/round-1");
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    let label = kempelen::learn::Label { kind: "weights", game: "chess" };
    let preface = |features: &str, terms: u64| {
        label.pack(
            format!(r#"{{"features":"{features}","terms":{terms},"network":null,"recipe":0}}"#)
                .as_bytes(),
        )
    };
    let files = [
        ("flipped", flipped),
        ("short", whole[..whole.len() - 9].to_vec()),
        ("newer", preface("chess 99", 0)),
        ("few", preface("chess 1", 0)),
        ("many", preface("chess 1", u64::MAX)),
    ];
    files.iter().for_each(|(name, bytes)| std::fs::write(desk.path(name), bytes).unwrap());
    for (game, file, reason) in [
        ("kalah", "flipped", "flipped: it is damaged"),
        ("kalah", "short", "short: it is damaged"),
        ("kalah", "empty", "its first line"),
        ("kalah", "missing", "cannot read missing"),
        ("kalah:seeds=5", "w", "it is for `kalah:"),
        ("chess", "w", "not for `chess`"),
        ("chess", "newer", "its features are `chess 99`, not `chess 1`"),
        ("chess", "few", "do not fit"),
        ("chess", "many", "do not fit"),
    ] {
        desk.refuses(&format!("analyse {game} --agent best:weights={file}"), reason);
    }
    desk.refuses("analyse kalah --agent mcts:weights=w", "weights");
}

#[test]
fn what_cannot_be_trained_is_refused_and_leaves_nothing() {
    let desk = Desk::with(&[]);
    for (words, reason) in [
        ("kalah", "--out FILE"),
        ("kalah --out no/w", "there is no folder"),
        ("hanoi --out w", "only games are trained"),
        ("ktor:blind=true --out w", "nothing hidden"),
        ("kalah kalah:seeds=5 --out w", "cannot share weights"),
        ("go --out w --learner network", "learner is patterns"),
        ("kalah --out w --learner nets", "learner"),
        ("kalah --out w --start missing", "start: cannot read missing"),
        ("kalah --out w --agent mcts", "weights"),
        ("kalah --out w --agent best:weights=none", "gives the agent its weights"),
    ] {
        desk.refuses(&format!("train {words}"), reason);
    }
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 0);
}

#[test]
fn version_1_of_weights_and_of_a_checkpoint_still_open() {
    let (desk, fixtures) =
        (Desk::with(&[]), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"));
    std::fs::create_dir(desk.path("w.training")).unwrap();
    for file in std::fs::read_dir(format!("{fixtures}/training-v1")).unwrap().flatten() {
        std::fs::copy(file.path(), desk.path("w.training").join(file.file_name())).unwrap();
    }
    let analysis = desk.ask("analyse kalah:pits=3 --agent best:depth=1,weights=w.training/round-1");
    assert_eq!(analysis[0]["value"], 180.0 / 124.0);
    let result = desk.ask("train kalah:pits=3 --out w --games 50 --agent best:depth=2").remove(0);
    let rounds: Vec<_> =
        result["rounds"].as_array().unwrap().iter().map(|it| it["games"].clone()).collect();
    assert_eq!(rounds, [40, 50]);
}

/// The first player's and the second's, in one table.
fn worths(words: &str) -> serde_json::Map<String, Value> {
    let found = json(words);
    ["first", "second"]
        .into_iter()
        .flat_map(|side| found[side].as_object().unwrap().clone())
        .collect()
}

/// Taking two pieces off costs the same in either order, which it would not if a network kept anything of the positions
/// that it saw on the way.
#[test]
fn a_piece_is_worth_what_is_lost_without_it() {
    for (game, [both, no_first, no_second], [first, second]) in [
        (
            "chess",
            [
                "r3k3/pp6/8/8/8/2N5/PP6/R3K3_w_-_-",
                "r3k3/pp6/8/8/8/8/PP6/R3K3_w_-_-",
                "r3k3/pp6/8/8/8/2N5/1P6/R3K3_w_-_-",
            ],
            ["c3", "a2"],
        ),
        (
            "checkers",
            ["B:W21,25,30:B1,6,10,K18", "B:W21,25,30:B1,6,10", "B:W21,25,30:B1,10,K18"],
            ["18", "6"],
        ),
        (
            "ktor:size=7",
            [
                "7/1oo4/1oxx3/2xxo2/7/7/7_x_turns=4",
                "7/1oo4/1o1x3/2xxo2/7/7/7_x_turns=4",
                "7/1oo4/1oxx3/2x1o2/7/7/7_x_turns=4",
            ],
            ["c5", "d4"],
        ),
    ] {
        let worth = |position, piece: &str| {
            worths(&format!("tool {game} worth --from {position}"))[piece].as_f64().unwrap()
        };
        let (one_way, other_way) = (
            worth(both, first) + worth(no_first, second),
            worth(both, second) + worth(no_second, first),
        );
        assert!(
            worth(both, first) > 0.5 && (one_way - other_way).abs() < 0.021,
            "{game}: {one_way} {other_way}"
        );
    }
    let stones = |agent| worths(&format!("tool gomoku worth {agent} --moves h8_a1_j8_a15"));
    assert!(stones("trained")["H8"].as_f64() > stones("trained")["A1"].as_f64());
    assert_ne!(stones("trained"), stones("terms"));
    let (_, picture, _) = outcome(&mut kempelen("show chess --overlay worth"));
    assert!(picture.contains("worths are in tenths") && picture.contains("Q99"), "{picture}");
}

#[test]
fn shipped_networks_search_alike_with_and_without_vector_instructions() {
    for game in
        ["chess --moves a3_h6", "checkers", "gomoku --moves h8_h9", "ktor:size=9 --moves a1_end"]
    {
        let search = |weights: &str, portable: &str| {
            let mut command = kempelen(&format!(
                "analyse {game} --agent best:nodes=400,weights={weights} --json"
            ));
            let found = objects(&outcome(command.env("KEMPELEN_PORTABLE", portable)).1).remove(0);
            (found["line"].clone(), found["value"].clone())
        };
        assert_eq!(search("trained", ""), search("trained", "1"), "{game}");
        assert_ne!(search("trained", ""), search("terms", ""), "{game}");
    }
}

#[test]
fn an_unknown_overlay_is_told_of_worth() {
    for game in ["ktor", "checkers", "gomoku"] {
        let (_, _, errors) = outcome(&mut kempelen(&format!("show {game} --overlay wort")));
        assert!(errors.contains("unknown overlay") && errors.contains("worth"), "{errors}");
    }
}

#[test]
fn every_protocol_plays_by_the_weights_that_it_is_given() {
    let signature = |weights| {
        let command = format!("engine uci --weights {weights}");
        let (_, out, _) =
            outcome(kempelen(&command).write_stdin("position startpos\ngo depth 6\n"));
        let last = out.lines().rfind(|line| line.contains(" nodes ")).unwrap();
        last.split(' ').skip_while(|&word| word != "nodes").nth(1).unwrap().to_owned()
    };
    assert_eq!(signature("none"), signature("NONE"));
    assert_ne!(signature("none"), signature("trained"));
    let foreign = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/training-v1/round-1");
    for protocol in ["uci", "gtp", "gomocup"] {
        let (_, out, errors) = outcome(kempelen("engine").args([protocol, "--weights", foreign]));
        assert!(
            out.is_empty() && errors.contains("round-1") && errors.contains("kalah"),
            "{errors}"
        );
    }
}

#[test]
fn noise_shifts_ktors_values_by_the_seed_and_within_its_bound() {
    let values = |noise| {
        let command = format!(
            "analyse ktor:size=8 --moves a1_end --agent best:turns=1,width=1,noise={noise}"
        );
        [1, 2, 3, 4]
            .map(|seed| json(&format!("{command} --seed {seed}"))["value"].as_f64().unwrap())
    };
    let (plain, noisy) = (values(0.0), values(0.5));
    assert_eq!(plain, [plain[0]; 4]);
    assert!(noisy.iter().all(|value| (value - plain[0]).abs() < 0.501), "{noisy:?}");
    assert_ne!(noisy, [noisy[0]; 4]);
}
