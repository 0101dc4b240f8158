use serde_json::{Value, json};

use crate::{json, kempelen, objects, outcome};

fn pick(object: &Value, keys: &str) -> Value {
    keys.split(' ')
        .map(|key| object.get(key).unwrap_or_else(|| panic!("no {key} in {object}")).clone())
        .collect()
}

#[test]
fn every_entry_is_listed_has_rules_and_can_be_shown_and_completed() {
    let entries = objects(&outcome(&mut kempelen("list --json")).1);
    assert_eq!(pick(&entries[0], "name kind family"), json!(["ktor", "game", "ktor"]));
    let script = outcome(&mut kempelen("completions bash")).1;
    for entry in &entries {
        let name = entry["name"].as_str().unwrap();
        let (verb, heading, lines) = if entry["kind"] == "maker" {
            ("make", "## Parameters", 1)
        } else {
            ("show", "## Agents", 5)
        };
        assert!(outcome(&mut kempelen(&format!("rules {name}"))).1.contains(heading));
        let (status, picture, _) = outcome(&mut kempelen(&format!("{verb} {name}")));
        assert!(
            status == 0 && picture.lines().count() > lines && !picture.contains('\x1b'),
            "{picture}"
        );
        assert!(script.contains(name));
    }
}

#[test]
fn show_gives_the_position_the_turn_and_the_result() {
    let keys = "position turn actions over payoffs";
    assert_eq!(
        pick(&json("show kuhn --moves K"), keys),
        json!(["K -", "chance", ["J", "Q"], false, null])
    );
    assert_eq!(
        pick(&json("show kuhn --from K_J --moves bet --seat 1"), keys),
        json!(["? J bet", 1, ["fold", "call"], false, null])
    );
    assert_eq!(
        pick(&json("show tictactoe --moves 1_4_2_5_3"), keys),
        json!(["xxx/oo./...", null, [], true, [1.0, -1.0]])
    );
    assert_eq!(json("show populations:system=species")["actions_truncated"], true);
    // What chance may deal next would give away the card already dealt.
    assert_eq!(json("show kuhn --moves K --seat 1")["actions"], json!([]));
}

#[test]
fn each_command_gives_its_keys() {
    assert_eq!(
        pick(&json("analyse tictactoe --agent minimax:depth=2"), "best value line nodes"),
        json!(["5", 1.0, ["5", "1"], 82])
    );
    assert_eq!(pick(&json("solve kalah:pits=2,seeds=1"), "value margin"), json!([1.0, 2]));
    assert_eq!(
        pick(&json("solve hanoi:discs=2 --method bfs"), "solvable cost actions generated"),
        json!([true, 3, ["1-2", "1-3", "2-3"], 7])
    );
    assert_eq!(
        json("solve populations:system=species,time=1")["controls"].as_array().unwrap().len(),
        4
    );
    assert_eq!(json("perft kuhn 4")["nodes"], 24);
    assert_eq!(
        pick(&json("playouts tictactoe:size=2 --games 1001"), "playouts actions"),
        json!([1001, 3003])
    );
    assert!(json("playouts kalah --seconds 0.05")["seconds"].as_f64().unwrap() >= 0.05);
    assert_eq!(
        pick(
            &json("run populations:system=exponential,dt=1 --steps 2 --runs 3")["values"],
            "time population_euler"
        ),
        json!([2.0, 22.5])
    );
    assert_eq!(json("tool hanoi:discs=64 move 18446744073709551615")["action"], "2-3");
    let result = json("match tictactoe best:name=ours random --games 40 --clock 60+1");
    assert_eq!(pick(&result["agents"][0], "name losses forfeits"), json!(["ours", 0, 0]));
    let [low, elo, high] =
        ["elo_low", "elo", "elo_high"].map(|key| result["agents"][0][key].as_f64().unwrap());
    assert!(result["games"] == 40 && 0.0 < low && low < elo && elo <= high, "{result}");
}

/// Any change to what a search does shows here. If it was meant, and matches show that it is no
/// weaker, put in the new counts.
#[test]
fn node_count_signature() {
    let searches = [
        "analyse kalah --agent alphabeta:depth=12",
        "analyse kalah --agent alphabeta:depth=12,width=4+3+2,lines=2",
        "analyse kalah --agent textbook-alphabeta:depth=8",
        "analyse tictactoe:size=4,dimensions=3 --agent alphabeta:depth=4",
        "analyse tictactoe --moves 1_2 --agent mcts:sims=100000",
        "analyse tictactoe --moves 1_2 --agent mcts:sims=100000,rave=100,priors=true",
        "analyse ktor:size=9,level=5 --agent best:turns=3,weights=none",
        "solve kalah:pits=4,seeds=3",
    ];
    assert_eq!(
        searches.map(|words| json(words)["nodes"].as_u64().unwrap()),
        [59809, 2764, 25546, 16538, 172, 91, 438, 33705]
    );
}

#[test]
fn a_seed_repeats_a_run_and_another_changes_it() {
    let line = |seed| {
        pick(
            &json(&format!("analyse ktor:size=7,level=5 --agent mcts:sims=300 --seed {seed}")),
            "position line value",
        )
    };
    assert_eq!(line(1), line(1));
    assert_ne!(line(1), line(2));
}

#[test]
fn vector_and_portable_code_agree() {
    let variants = ["level=1", "level=5,blind=true", "cascade=true,threshold=4"];
    for (size, variant) in
        (5..=19).zip(variants.iter().cycle()).chain([(16, &"level=5"), (19, &"level=5")])
    {
        let game = format!("ktor:size={size},{variant}");
        let edge = format!("--moves a1_end_b{size}_e1_end_a{size}_b1_end");
        let edge = if variant.contains("level=5") { "--seed 1" } else { &edge };
        for (words, keys) in [
            (format!("playouts {game} --games 4 --threads 1"), "actions"),
            (format!("perft {game} 2 {edge}"), "nodes"),
            (
                format!("analyse {game} --agent best:turns=6,width=4+2 {edge}"),
                "line value nodes terms",
            ),
        ] {
            let portable =
                objects(&outcome(kempelen(&words).arg("--json").env("KEMPELEN_PORTABLE", "1")).1);
            assert_eq!(pick(&portable[0], keys), pick(&json(&words), keys), "{words}");
        }
    }
}
