//! The HTTP API, on servers that the tests start. `front/web/browser-tests` covers the pages.

mod arena;
mod games;
mod guards;
mod lessons;
mod seats;
mod secrets;
mod uploads;

use std::path::Path;

use kempelen::session::Registry;
use kempelen::web::{Options, Server};
use serde_json::Value;
use tempfile::TempDir;
use ureq::http::{Request, Response};

struct Site {
    address: String,
    _data: TempDir,
}

fn bind(registry: Registry, data: &Path) -> kempelen::core::Result<Server> {
    let mut options = Options::default();
    (options.port, options.data) = (Some(0), Some(data.into()));
    Server::bind(registry, &options)
}

#[test]
fn the_requests_in_the_docs_are_answered() {
    let (site, mut id) = (Site::new(), String::new());
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/http-api.md"))
        .unwrap();
    for line in page.lines().filter(|line| line.starts_with("curl ")) {
        let route =
            line.split_once(":1770/api/").unwrap().1.split(' ').next().unwrap().replace("ID", &id);
        let body =
            line.split('\'').nth(1).map_or(Value::Null, |it| serde_json::from_str(it).unwrap());
        id = site.ask(&format!("POST {route}"), body)["id"].as_str().map_or(id, String::from);
    }
    assert_eq!(site.get(&format!("games/{id}"))["ply"], 2);
}

impl Site {
    fn new() -> Self {
        Self::with(kempelen::registry(), tempfile::tempdir().unwrap())
    }

    fn with(registry: Registry, data: TempDir) -> Self {
        Self::serving(bind(registry, data.path()).unwrap(), data)
    }

    fn serving(server: Server, data: TempDir) -> Self {
        let address = server.address();
        std::thread::spawn(|| server.run());
        Self { address, _data: data }
    }

    /// `line` is a method and a path.
    fn send(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Response<ureq::Body> {
        let (method, path) = line.split_once(' ').unwrap();
        let request = Request::builder().method(method).uri(format!("{}{path}", self.address));
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        config.build().new_agent().run(request.body(body).unwrap()).unwrap()
    }

    /// The status and the text of the reply to a method and a route under `/api`.
    fn text(&self, line: &str, body: &Value) -> (u16, String) {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let mut response = self.send(&line.replacen(' ', " /api/", 1), &[], &body);
        (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
    }

    /// A reply that must succeed; of a stream, its result.
    fn ask(&self, line: &str, body: Value) -> Value {
        let (status, text) = self.text(line, &body);
        let last: Value = serde_json::from_str(text.lines().last().unwrap()).unwrap();
        assert!(status == 200 && last.get("error").is_none(), "{line}: {text}");
        last.get("result").cloned().unwrap_or(last)
    }

    fn get(&self, route: &str) -> Value {
        self.ask(&format!("GET {route}"), Value::Null)
    }

    #[track_caller]
    fn refuses(&self, line: &str, body: Value, status: u16, reason: &str) {
        let reply = self.text(line, &body);
        assert!(
            reply.0 == status && reply.1.contains("\"error\"") && reply.1.contains(reason),
            "{line}: {reply:?}"
        );
    }

    /// The route of a new game.
    fn game(&self, order: Value) -> String {
        format!("games/{}", self.ask("POST games", order)["id"].as_str().unwrap())
    }

    fn wait_for_searches(&self, count: u64) {
        crate::eventually(|| self.get("status")["searches"] == count);
    }
}
