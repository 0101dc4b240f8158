//! A seat receives only what it may know.

use serde_json::{Value, json};

use super::Site;

/// A reply without what differs by chance between two requests.
fn steady(mut value: Value) -> Value {
    value
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !["id", "seconds", "finding"].contains(&key.as_str()));
    value
}

#[test]
fn worlds_that_a_seat_cannot_tell_apart_give_the_same_replies() {
    let site = Site::new();
    for (entry, worlds) in [
        ("kuhn", ["Q J", "Q K"]),
        ("matrix", ["1", "2"]),
        ("pennies", ["heads tails heads", "heads tails tails"]),
        ("mastermind:pegs=3", ["123 111", "145 111"]),
        ("ktor:size=9,blind=true", ["a1 end e5 e6 end", "a1 end e5 f6 end"]),
    ] {
        let [first, second] = worlds.map(|actions| {
            let actions: Vec<&str> = actions.split(' ').collect();
            let is_second = ["matrix", "pennies"].contains(&entry);
            let seats = if is_second { ["best", "human"] } else { ["human", "best"] };
            let game =
                site.game(json!({ "entry": entry, "seed": 1, "actions": actions, "seats": seats }));
            let odds =
                site.text(&format!("POST {game}/odds"), &json!({ "trials": 10, "seed": "7" }));
            let trace =
                site.ask(&format!("POST {game}/traces"), json!({ "search": "ismcts:sims=20" }));
            let node =
                |node| site.get(&format!("traces/{}/nodes/{node}", trace["id"].as_str().unwrap()));
            let nodes = [node(0), node(1), node(2)];
            assert!(nodes.iter().all(|node| node["pictures"][0].is_string()));
            let analysis =
                site.ask(&format!("POST {game}/analysis"), json!({ "agent": "best:nodes=50" }));
            let picture = site.text(&format!("GET {game}/export/svg"), &Value::Null);
            let views = [site.get(&game), site.get(&format!("{game}?ply={}", actions.len() - 1))];
            (views.map(steady), steady(trace), nodes, steady(analysis), picture, odds)
        });
        assert!(first == second, "{entry}:\n{first:?}\n{second:?}");
        assert_eq!(first.0[0]["seed"], Value::Null);
    }
}

#[test]
fn secrets_stay_in_until_the_game_is_over() {
    let site = Site::new();
    let game = site.game(json!({ "entry": "kuhn", "actions": ["Q", "K", "bet"] }));
    let commands = format!("POST {game}/commands");
    site.refuses(&format!("GET {game}?seat=1"), Value::Null, 400, "hidden");
    site.refuses(&format!("GET {game}/export/kempelen"), Value::Null, 400, "hidden");
    site.refuses(&format!("POST {game}/analysis"), Value::Null, 400, "hidden");
    site.refuses(&format!("POST {game}/sketch"), Value::Null, 400, "hidden");
    site.refuses(&commands, json!({ "command": "explore", "actions": ["call"] }), 400, "hidden");
    site.refuses(
        &commands,
        json!({ "command": "seat", "seat": 1, "agent": "human" }),
        400,
        "hidden",
    );
    site.refuses(
        &commands,
        json!({ "command": "seat", "seat": 0, "agent": "best" }),
        400,
        "hidden",
    );
    assert_eq!(site.get(&game)["shown"]["choices"], json!([]));

    let thought = site.text(&format!("POST {game}/think"), &Value::Null).1;
    assert_eq!(thought, "{\"result\":{\"played\":true,\"search\":null}}\n");
    assert!(site.get(&game)["seed"].is_string());
    assert_eq!(site.get(&format!("{game}?ply=2"))["shown"]["position"], "Q K");
    site.refuses(&commands, json!({ "command": "undo" }), 400, "secrets are out");
}
