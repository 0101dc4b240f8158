//! The bodies and queries of requests, to a server in this process.

use std::sync::LazyLock;
use std::time::Duration;

use kempelen::core::{Error, Result};
use kempelen::web::{Options, Server};
use serde_json::{Value, json};

use crate::{Reader, text};

/// Each is the entry of the game that `ID` stands for, a route, and a body.
const POSTS: [(&str, &str, &str); 12] = [
    (
        "nim",
        "games",
        r#"{"entry":"kalah","seed":"1","actions":["1"],"seats":["human","club"],"clock":"60+1"}"#,
    ),
    ("nim", "games", r#"{"entry":"sliding:width=3","difficulty":1}"#),
    ("nim", "trees", r#"{"tree":"((3 12 8) (2 -4 6.5) 14)","prune":true}"#),
    ("nim", "import?entry=chess", "1. e4 e5 *"),
    ("kalah", "games/ID/commands", r#"{"command":"explore","actions":["1","2"]}"#),
    ("kalah", "games/ID/commands", r#"{"command":"seat","seat":1,"agent":"matchbox"}"#),
    ("chess", "games/ID/sketch", r#"{"strokes":[{"brush":"clear","spot":3}]}"#),
    ("kalah", "games/ID/analysis", r#"{"agent":"best:depth=2,memory=1","lines":2}"#),
    ("knights", "games/ID/traces", r#"{"search":"astar","keep":50}"#),
    ("beads", "games/ID/runs", r#"{"runs":2}"#),
    ("bug", "games/ID/odds", r#"{"trials":10,"seed":1}"#),
    ("kalah", "games/ID/review", r#"{"agent":"best:depth=1,memory=1"}"#),
];
/// The same with a query.
const GETS: [(&str, &str, &str); 4] = [
    ("ktor:size=5", "games/ID", "line=0&ply=0&seat=1&flip=true&pan_x=-2&pan_y=3"),
    ("kuhn", "games/ID/export/svg", "ply=0&seat=0"),
    ("nim", "games", "skip=1&most=5"),
    ("nim", "work", "spec=magic-square:order=4&seed=1&stage=2"),
];

struct Site {
    api: String,
    client: ureq::Agent,
    _data: tempfile::TempDir,
}

static SITE: LazyLock<Site> = LazyLock::new(|| {
    let (data, mut options) =
        (tempfile::tempdir().expect("a folder can be made"), Options::default());
    (options.port, options.data) = (Some(0), Some(data.path().into()));
    let server = Server::bind(kempelen::registry(), &options).expect("a port is free");
    let api = format!("{}/api/", server.address());
    std::thread::spawn(|| server.run());
    // Hanging up stops a long search.
    let patience = Duration::from_secs(if cfg!(feature = "libfuzzer") { 1 } else { 60 });
    let config = ureq::Agent::config_builder().proxy(None).timeout_global(Some(patience));
    Site { api, client: config.build().new_agent(), _data: data }
});

fn failed(error: impl ToString) -> Error {
    Error::input(error.to_string())
}

/// Posts `body`, or without one gets the route.
fn ask(route: &str, body: Option<&[u8]>) -> Result<String> {
    let url = format!("{}{route}", SITE.api);
    let reply = match body {
        Some(body) => SITE.client.post(url).send(body),
        None => SITE.client.get(url).call(),
    };
    reply.and_then(|mut reply| reply.body_mut().read_to_string()).map_err(failed)
}

fn in_game(entry: &str, route: &str, body: Option<&[u8]>) -> Result<String> {
    if !route.contains("ID") {
        return ask(route, body);
    }
    let game = ask("games", Some(json!({ "entry": entry }).to_string().as_bytes()))?;
    let game: Value = serde_json::from_str(&game).map_err(failed)?;
    ask(&route.replace("ID", game["id"].as_str().unwrap_or_default()), body)
}

pub(crate) fn readers() -> Vec<Reader> {
    let posts = POSTS.map(|(entry, route, sample)| {
        Reader::new(("http", route), [sample], |body| in_game(entry, route, Some(body)))
    });
    let gets = GETS.map(|(entry, route, sample)| {
        Reader::new(("http", route), [sample], move |query| {
            in_game(entry, &format!("{route}?{}", text(query)?), None)
        })
    });
    posts.into_iter().chain(gets).collect()
}
