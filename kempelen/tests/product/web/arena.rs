//! Events, guests and reviews.

use kempelen::web::{Options, Server};
use serde_json::{Value, json};

use super::Site;
use crate::{Desk, eventually};

fn site(change: impl FnOnce(&mut Options)) -> kempelen::core::Result<Site> {
    let (mut options, data) = (Options::default(), tempfile::tempdir().unwrap());
    (options.port, options.data) = (Some(0), Some(data.path().into()));
    change(&mut options);
    Server::bind(kempelen::registry(), &options).map(|server| Site::serving(server, data))
}

fn start(site: &Site, plan: Value) -> String {
    format!("events/{}", site.ask("POST events", plan)["id"].as_str().unwrap())
}

#[test]
fn an_event_is_played_as_the_command_line_plays_it() {
    let site = Site::new();
    let event = start(
        &site,
        json!({ "game": "tictactoe", "agents": ["greedy", "random:name=<i>", "random"], "games": 120 }),
    );
    eventually(|| site.get(&event)["running"] == false);
    let (shown, expected) =
        (site.get(&event), crate::json("match tictactoe greedy random random --games 120"));
    assert_eq!(shown["results"]["agents"][1]["versus"], expected["agents"][1]["versus"]);
    assert!(
        shown["panels"]
            .as_str()
            .is_some_and(|html| html.contains("&lt;i&gt;") && !html.contains("<i>"))
    );
    let [all, some] = ["?after=100", "?agent=1&other=2"]
        .map(|query| site.get(&format!("{event}/games{query}"))["games"].clone());
    assert_eq!((&all[0]["number"], some.as_array().unwrap().len()), (&json!(101), 40));
    let game = site.ask(&format!("POST {event}/games/101"), Value::Null);
    assert_eq!(
        (&game["payoffs"], &game["seats"][0]["player"]),
        (&all[0]["payoffs"], &all[0]["players"][0])
    );
    assert_eq!(site.text(&format!("GET {event}/export/csv"), &Value::Null).1.lines().count(), 121);
    site.ask(&format!("DELETE {event}"), Value::Null);
    assert_eq!(site.get("events")["events"], json!([]));
}

#[test]
fn an_event_stops_and_goes_on_and_only_one_is_played() {
    let (site, plan) = (
        Site::new(),
        json!({ "game": "kalah", "agents": ["mcts:sims=300", "random"], "games": 1_000_000 }),
    );
    let event = start(&site, plan.clone());
    eventually(|| {
        site.get(&event)["glimpse"]["scene"]["picture"].is_string()
            && site.get(&event)["played"] != 0
    });
    site.refuses("POST events", plan, 409, "stop it first");
    site.ask(&format!("POST {event}/stop"), Value::Null);
    let stopped = site.get(&event);
    assert_eq!(stopped["running"], false);
    site.ask(&format!("POST {event}/resume"), Value::Null);
    eventually(|| site.get(&event)["played"].as_u64() > stopped["played"].as_u64());
    site.ask(&format!("DELETE {event}"), Value::Null);
}

#[test]
fn no_request_names_a_program_or_a_file() {
    let site = Site::new();
    for (plan, reason) in [
        (
            json!({ "game": "kalah", "agents": ["random", "exec:cmd=true"] }),
            "only the command line",
        ),
        (json!({ "game": "kalah", "agents": ["random", "exec"] }), "on the command line"),
        (
            json!({ "game": "chess", "agents": ["random", "best:book=a.bin"] }),
            "only the command line",
        ),
        (
            json!({ "game": "kalah", "agents": ["random", "random"], "openings": "a.txt" }),
            "only the command line",
        ),
        (
            json!({ "game": "kalah", "agents": ["random", "random"], "folder": "a" }),
            "unknown field",
        ),
    ] {
        site.refuses("POST events", plan, 400, reason);
    }
    site.refuses("GET events/..%2Fgames", Value::Null, 404, "no such event");
    site.refuses("POST events/import", json!("some text that is not a store"), 400, "not a store");
    assert_eq!(site.get("events")["events"], json!([]));
}

#[test]
fn a_store_that_the_host_names_is_only_read() {
    let desk = Desk::with(&[]);
    desk.ask("match tictactoe greedy random --games 8 --shard 1/2 --db a.db");
    let site = site(|options| options.stores.push(desk.path("a.db"))).unwrap();
    assert_eq!(site.get("events/file1")["played"], 4);
    ["DELETE events/file1", "POST events/file1/resume"]
        .iter()
        .for_each(|line| site.refuses(line, Value::Null, 400, "only to be read"));
    desk.ask("match tictactoe greedy random --games 8 --db a.db");
    assert_eq!(site.get("events/file1")["played"], 8);
}

#[cfg(unix)]
#[test]
fn people_play_the_guests_that_the_host_names() {
    let desk = Desk::with(&[(
        "bot.sh",
        r#"while read -r line; do case $line in *'"act"'*) echo '{"action":"9"}';; esac; done"#,
    )]);
    let guests =
        [format!("nine=exec:cmd=sh '{}'", desk.path("bot.sh").display()), "wide=shannon-b".into()];
    let site =
        site(|options| guests.iter().for_each(|guest| options.guests.add(guest).unwrap())).unwrap();
    assert_eq!(site.get("entry?spec=tictactoe")["offer"]["guests"], json!(["@nine"]));
    let game =
        site.game(json!({ "entry": "tictactoe", "seats": ["human", "@nine"], "actions": ["1"] }));
    site.ask(&format!("POST {game}/think"), Value::Null);
    let played =
        site.ask(&format!("POST {game}/commands"), json!({ "command": "play", "actions": ["2"] }));
    assert!(
        played["lines"][0]["actions"] == json!(["1", "9", "2"])
            && !played.to_string().contains("bot.sh")
    );
    assert!(site.text(&format!("POST {game}/think"), &Value::Null).1.contains("played illegally"));
    assert_eq!(site.get(&game)["payoffs"], json!([1.0, -1.0]));
    site.refuses(
        "POST games",
        json!({ "entry": "kuhn", "seats": ["human", "@nein"] }),
        400,
        "@nine",
    );
    let error = self::site(|options| options.guests.add("lost=exec:cmd=no-such-bot").unwrap())
        .err()
        .unwrap();
    assert!(error.to_string().contains("cannot find the program"), "{error}");
}

#[test]
fn a_review_marks_the_game_but_waits_for_secrets_to_be_out() {
    let site = Site::new();
    let game = site.game(
        json!({ "entry": "tictactoe", "seats": ["human", "human"], "actions": ["5", "2", "1"] }),
    );
    assert_eq!(
        site.ask(&format!("POST {game}/review"), Value::Null)["actions"][1]["verdict"],
        "blunder"
    );
    site.ask(&format!("POST {game}/close"), Value::Null);
    let marked = site.get(&game);
    assert_eq!(
        (&marked["comments"][0]["after"], &marked["lines"][1]["after"]),
        (&json!(2), &json!(1))
    );
    site.refuses(
        &format!("POST {game}/review"),
        json!({ "agent": "exec:cmd=true" }),
        400,
        "only the command line",
    );
    let cards = site.game(json!({ "entry": "kuhn" }));
    site.refuses(&format!("POST {cards}/review"), Value::Null, 400, "hidden");
}

#[test]
fn only_named_trainings_are_shown_and_no_request_names_weights() {
    let desk = Desk::with(&[]);
    desk.ask("train tictactoe --out w --games 4 --agent best:depth=1");
    assert!(site(|options| options.trainings.push(desk.path("other"))).is_err());
    let site = site(|options| options.trainings.push(desk.path("w"))).unwrap();
    assert_eq!(site.get("trainings")["trainings"][0]["file"], "w");
    assert_eq!(site.get("trainings/1")["course"]["games"], 4);
    for id in ["0", "2", "w"] {
        site.refuses(&format!("GET trainings/{id}"), Value::Null, 404, "training");
    }
    let seats = |entry, weights: &str| json!({ "entry": entry, "seats": ["human", format!("best:weights={weights}")] });
    for entry in ["tictactoe", "gomoku"] {
        site.game(seats(entry, "terms"));
        let order = seats(entry, &desk.path("w").display().to_string());
        site.refuses("POST games", order, 400, "only the command line");
    }
}
