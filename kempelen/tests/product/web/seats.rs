//! Seats' links, on a second address of loopback.

use kempelen::web::{Options, Server};
use serde_json::{Value, json};

use super::Site;

const DEAL: &str = "N:AKQ2.K32.Q32.432 J43.QJT9.KJ4.K65 T98.A54.AT98.AQJ 765.876.765.T987";

/// A server that listens, and its address for seats.
fn listening() -> (Site, String) {
    let (data, mut options) = (tempfile::tempdir().unwrap(), Options::default());
    (options.port, options.data, options.listen) =
        (Some(0), Some(data.path().into()), "127.0.0.1:0".parse().ok());
    let server = Server::bind(kempelen::registry(), &options).unwrap();
    let address = server.seats_address().unwrap();
    (Site::serving(server, data), address)
}

/// The status and the text of the reply to a method and a route under `url`.
fn call(url: &str, line: &str, body: Value) -> (u16, String) {
    let site = Site { address: url.into(), _data: tempfile::tempdir().unwrap() };
    let mut response =
        site.send(line, &[], &if body.is_null() { String::new() } else { body.to_string() });
    (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
}

fn seen(link: &str) -> Value {
    serde_json::from_str(&call(link, "GET game", Value::Null).1).unwrap()
}

fn act(link: &str, action: &str) -> (u16, String) {
    call(link, "POST game/commands", json!({ "command": "play", "actions": [action] }))
}

fn links(site: &Site, game: &str) -> Vec<String> {
    let links = site.ask(&format!("POST {game}/links"), Value::Null);
    links["links"]
        .as_array()
        .unwrap()
        .iter()
        .map(|link| link["url"].as_str().unwrap().to_owned())
        .collect()
}

/// The reply of every route that a link has, but for what depends on the clock or on a new game's luck.
fn everything(link: &str) -> Vec<(u16, String)> {
    let plies = seen(link)["ply"].as_u64().unwrap();
    let looks = (0..=plies + 1)
        .map(|ply| format!("GET game?ply={ply}"))
        .chain((0..7).map(|seat| format!("GET game?seat={seat}")));
    let others = [
        "GET ",
        "GET entry",
        "GET pulse",
        "GET game?line=1",
        "GET game?overlay=x",
        "GET game?flip=true",
        "POST game/analysis?seat=1",
    ];
    let mut replies: Vec<_> =
        looks.chain(others.map(String::from)).map(|line| call(link, &line, Value::Null)).collect();
    replies.extend(
        ["?", "HA", "CK", "S4", "draw:KsKh", "draw:Qs", "Ks"].map(|action| act(link, action)),
    );
    replies
}

#[test]
fn no_hidden_card_reaches_another_seat_by_any_route() {
    let (site, _) = listening();
    let bridge =
        |deal: &str| format!("{} 1NT pass 3NT pass pass pass HQ H4 H6 HK", deal.replace(' ', "/"));
    let swapped = DEAL
        .replace("J43.QJT9.KJ4.K65", "765.QJT9.KJ4.T98")
        .replace("765.876.765.T987", "J43.876.765.K765");
    let poker = |[a, b, c]: [&str; 3], end: &str| {
        format!(
            "ante ante As {a} Ah {b} 9d {c} 5c 4c 2s 3s check check draw:9d 7s draw:{c} Jd {end}"
        )
    };
    let [kings, queens] = [["Ks", "Kh", "8d"], ["Qs", "Qh", "6d"]];
    for (entry, seats, worlds) in [
        ("bridge", 4, [bridge(DEAL), bridge(&swapped)]),
        ("draw-poker", 2, [poker(kings, "bet"), poker(queens, "bet")]),
        // Cards that were folded stay hidden when the game is over.
        ("draw-poker:hands=1", 2, [poker(kings, "bet fold"), poker(queens, "bet fold")]),
        (
            "blackjack:players=2",
            2,
            ["10 10 Ts 9s Kh 6d 9d 7c", "10 10 Ts 9s Kh 6d 9d 2h"].map(String::from),
        ),
    ] {
        let [first, second] = [0, 1].map(|world| {
            let actions: Vec<_> = worlds[world].split(' ').collect();
            let game = site.game(json!({ "entry": entry, "seed": world, "actions": actions, "seats": vec!["human"; seats] }));
            let link = &links(&site, &game)[0];
            let playing = everything(link);
            call(link, "POST game/commands", json!({ "command": "resign" }));
            [playing, everything(link)].concat()
        });
        first
            .iter()
            .zip(&second)
            .for_each(|(one, other)| assert!(one == other, "{entry}:\n{one:?}\n{other:?}"));
        assert!(
            first.iter().filter(|(status, text)| *status == 200 && text.contains("<svg")).count()
                > 10
        );
    }
}

#[test]
fn a_hint_by_link_depends_only_on_what_the_seat_sees() {
    let (site, _) = listening();
    let [first, second] = ["Ks Ah Kh 9d 8d", "Qs Ah Qh 9d 6d"].map(|cards| {
        let actions = format!("ante ante As {cards} 5c 4c 2s 3s");
        let game = site.game(json!({ "entry": "draw-poker", "actions": actions.split(' ').collect::<Vec<_>>(), "seats": ["human", "human"] }));
        let links = links(&site, &game);
        assert_eq!(call(&links[1], "POST game/analysis", Value::Null).0, 400);
        let hint: Value = serde_json::from_str(&call(&links[0], "POST game/analysis", Value::Null).1).unwrap();
        (hint["result"]["lines"].clone(), hint["result"]["reasons"].clone())
    });
    assert!(first == second && first.0[0]["value"].is_number(), "{first:?}");
}

#[test]
fn a_link_opens_nothing_else_and_locks_the_game_on_the_host() {
    let (site, address) = listening();
    let game = site.game(
        json!({ "entry": "bridge", "from": DEAL, "seats": ["human", "novice", "human", "novice"] }),
    );
    let [north, south] = &links(&site, &game)[..] else { panic!("two people have links") };
    assert_eq!(&links(&site, &game)[0], north);
    assert!(north.len() >= address.len() + "/seat//".len() + 24 && north != south);
    let wrong = format!("{}A/", &north[..north.len() - 1]);
    for (url, route) in [
        (&address, "/"),
        (&address, "/api/games"),
        (&address, &format!("/api/{game}")),
        (&address, "/js/main.js"),
        (&wrong, "game"),
        (north, "api/games"),
        (north, "game/export/kempelen"),
        (north, "game/links"),
        (north, "app/%2e%2e/Cargo.toml"),
    ] {
        assert_eq!(call(url, &format!("GET {route}"), Value::Null).0, 404, "{url}{route}");
    }
    for command in [
        json!({ "command": "undo" }),
        json!({ "command": "seat", "seat": 1, "agent": "human" }),
        json!({ "command": "play", "actions": ["1C", "pass"] }),
    ] {
        assert_eq!(call(north, "POST game/commands", command).0, 400);
    }
    for route in [
        "GET ",
        "GET /export/svg",
        "GET /prelude",
        "POST /analysis",
        "POST /odds",
        "POST /post-mortem",
        "POST /sketch",
        "POST /think",
    ] {
        site.refuses(&route.replace(' ', &format!(" {game}")), Value::Null, 423, "links");
    }
    assert_eq!([act(south, "1C").0, act(north, "1C").0], [400, 200]);
    assert!(call(south, "POST game/think", Value::Null).1.contains("\"played\":true"));
    let view = seen(south);
    assert!(
        view["shown"]["position"].as_str().unwrap().starts_with("N:- - T98.A54.AT98.AQJ - ")
            && view["turn"] == 2
    );
    assert_eq!([&view["id"], &view["seed"], &view["from"]], [&Value::Null; 3]);

    assert_eq!(call(north, "POST game/rematch", Value::Null).0, 400);
    call(south, "POST game/commands", json!({ "command": "resign" }));
    assert!(
        site.ask(&format!("POST {game}/post-mortem"), Value::Null)["remarks"][0]
            .as_str()
            .unwrap()
            .contains("Par is")
    );
    assert_eq!(call(north, "POST game/rematch", Value::Null).0, 200);
    assert_eq!([&seen(north)["viewer"], &seen(south)["viewer"], &seen(south)["ply"]], [1, 3, 1]);
}

#[test]
fn links_are_off_by_default_and_can_be_withdrawn() {
    let site = Site::new();
    let game = site.game(json!({ "entry": "bridge" }));
    site.refuses(&format!("POST {game}/links"), Value::Null, 400, "--listen");
    site.refuses(&format!("POST {game}/post-mortem"), Value::Null, 400, "hidden");

    let (site, _) = listening();
    let [game, other] = [0, 1].map(|_| site.game(json!({ "entry": "bridge" })));
    assert_ne!(site.get(&game)["shown"]["position"], site.get(&other)["shown"]["position"]);
    let link = &links(&site, &game)[0];
    site.ask(&format!("DELETE {game}/links"), Value::Null);
    assert_eq!((call(link, "GET game", Value::Null).0, &site.get(&game)["ply"]), (404, &json!(1)));
}
