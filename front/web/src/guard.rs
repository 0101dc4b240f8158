//! What the server will not do, whoever asks.

use std::sync::Arc;

use axum::extract::{FromRequest, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use kempelen_core::{Error, FromValue, Param, ParamKind, Result, Spec};
use kempelen_session::{Guests, Recruit, Registry, Session, Table};

use crate::App;
use crate::reply::{Refusal, Reply, Upload};
use crate::workers::cores;

const MOST_MEGABYTES: usize = 1024;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Turns away other sites. The Host check stops a name that was pointed at loopback, and the others
/// stop a page elsewhere from using the API. A link from elsewhere may still open the app.
pub async fn check(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let (is_own_host, is_own_page) = {
        let header = |name: &str| Some(request.headers().get(name)?.to_str().unwrap_or_default());
        let host = header(header::HOST.as_str()).unwrap_or_default().to_ascii_lowercase();
        let (name, port) = host.split_once(':').unwrap_or((&host, "80"));
        let is_own_origin = |origin: &str| origin.strip_prefix("http://") == Some(&host);
        let is_own_site =
            |site| ["same-origin", "none"].contains(&site) || request.uri().path() == "/";
        (
            ["127.0.0.1", "localhost"].contains(&name) && port == app.port.to_string(),
            header("origin").is_none_or(is_own_origin)
                && header("sec-fetch-site").is_none_or(is_own_site),
        )
    };
    let forbid = |message: String| Refusal(StatusCode::FORBIDDEN, message).into_response();
    hardened(match (is_own_host, is_own_page) {
        (false, _) => forbid(format!("the Host must be 127.0.0.1:{0} or localhost:{0}", app.port)),
        (_, false) => forbid("requests from other sites are refused".into()),
        _ => with_whole_body(request, next).await.into_response(),
    })
}

/// Adds the headers that every reply has.
pub fn hardened(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A body that its route left unread would cost the client its connection.
pub async fn with_whole_body(request: Request, next: Next) -> Reply {
    let (head, body) = request.into_parts();
    let Upload(bytes) = Upload::from_request(Request::new(body), &()).await?;
    Ok(next.run(Request::from_parts(head, bytes.into())).await)
}

fn refuse_paths(spec: &str, params: &[Param]) -> Result<()> {
    let spec: Spec = spec.parse()?;
    let is_path = |param: &&Param| spec.get(&param.name).is_some_and(|value| param.is_path(value));
    match params.iter().find(is_path) {
        Some(Param { name, .. }) => Err(Error::input(format!(
            "{name} names a file or a program, which only the command line may do"
        ))),
        None => Ok(()),
    }
}

/// Checks an entry's spec that came from a request, before anything is built from it.
pub fn entry(registry: &Registry, spec: &str) -> Result<()> {
    let params = &registry.entry(spec)?.params;
    refuse_paths(spec, params)?;
    let spec: Spec = spec.parse()?;
    let is_greedy = |param: &&Param| {
        let given = spec.get(&param.name).filter(|_| param.kind == ParamKind::Megabytes);
        given.and_then(|text| usize::from_value(&param.parse(text).ok()?)) > Some(MOST_MEGABYTES)
    };
    match params.iter().find(is_greedy) {
        Some(param) => {
            Err(Error::input(format!("here {} may be at most {MOST_MEGABYTES}", param.name)))
        }
        None => Ok(()),
    }
}

/// The agent that a request names, if the server will run it.
pub fn agent(session: &Session, spec: &str) -> Result<Recruit> {
    let roster = &session.position().offer().roster;
    let kind = roster.kind(spec)?;
    refuse_paths(spec, &kind.params)?;
    if kind.is_outside {
        return Err(Error::input(
            "an outside program is named on the command line, with web --agent",
        ));
    }
    let recruit = roster.recruit(spec)?;
    if recruit.threads() > cores() || recruit.megabytes() > MOST_MEGABYTES {
        return Err(Error::input(format!(
            "here an agent may have at most threads={} and memory={MOST_MEGABYTES}",
            cores()
        )));
    }
    Ok(recruit)
}

/// Checks a person, a guest or an agent for a seat.
pub fn seat(session: &Session, guests: &Guests, spec: &str) -> Result<()> {
    if spec.trim().eq_ignore_ascii_case(Table::HUMAN) {
        Ok(())
    } else if Guests::is_meant(spec) {
        let unknown = || {
            Error::unknown("guest", spec, &guests.iter().map(|(name, _)| name).collect::<Vec<_>>())
        };
        guests.recruit(&session.position().offer().roster, spec).ok_or_else(unknown)?.map(drop)
    } else {
        agent(session, spec).map(drop)
    }
}
