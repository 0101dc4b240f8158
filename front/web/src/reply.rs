//! Reading requests and writing replies. Every refusal is JSON with an `error`.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use kempelen_core::Error;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

/// The largest request body. The record of half an hour in real time is under a quarter of this.
pub const MOST_BYTES: usize = 8 << 20;

pub struct Refusal(pub StatusCode, pub String);

pub type Answer<T> = Result<T, Refusal>;
pub type Reply = Answer<Response>;

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self(status, message.into())
    }

    pub fn missing(what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("there is no such {what}"))
    }

    pub fn to_json(&self) -> Value {
        json!({ "error": self.1 })
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let is_input = matches!(error, Error::Input(_));
        Self(
            if is_input { StatusCode::BAD_REQUEST } else { StatusCode::INTERNAL_SERVER_ERROR },
            error.to_string(),
        )
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, json(&self.to_json())).into_response()
    }
}

pub fn json(value: &Value) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response()
}

pub fn media_type(extension: &str) -> &'static str {
    match extension {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "csv" => "text/csv; charset=utf-8",
        "json" | "kempelen" => "application/json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "gif" => "image/gif",
        "mid" => "audio/midi",
        "wav" => "audio/wav",
        _ => "application/octet-stream",
    }
}

/// A file to be saved as `name.format`.
pub fn download(name: &str, format: &str, bytes: Vec<u8>) -> Response {
    let name =
        format!("{name}.{format}").replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
    let disposition = format!("attachment; filename=\"{name}\"");
    (
        [(header::CONTENT_TYPE, media_type(format)), (header::CONTENT_DISPOSITION, &disposition)],
        bytes,
    )
        .into_response()
}

fn unreadable(what: &str, cause: impl std::fmt::Display) -> Refusal {
    let cause: String = cause.to_string().chars().take(300).collect();
    Refusal::new(StatusCode::BAD_REQUEST, format!("cannot read the {what}: {cause}"))
}

/// The query of a request.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answer<Self> {
        let query = serde_urlencoded::from_str(parts.uri.query().unwrap_or_default());
        query.map(Self).map_err(|cause| unreadable("query", cause))
    }
}

/// The body of a request.
pub struct Upload(pub Bytes);

impl<S: Sync> FromRequest<S> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Answer<Self> {
        axum::body::to_bytes(request.into_body(), MOST_BYTES).await.map(Self).map_err(|_| {
            let limit = format!("a request may have at most {} MB", MOST_BYTES >> 20);
            Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, limit)
        })
    }
}

/// The JSON body of a request. An empty one counts as `{}`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Answer<Self> {
        let Upload(bytes) = Upload::from_request(request, state).await?;
        let body = serde_json::from_slice(if bytes.is_empty() { b"{}" } else { &bytes });
        body.map(Self).map_err(|cause| unreadable("body", cause))
    }
}

/// A seed, given as a number or, because JavaScript rounds large ones, as digits in a string.
#[derive(Clone, Copy, Default)]
pub struct Seed(pub u64);

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(from)?;
        let seed = value.as_u64().or_else(|| value.as_str()?.trim().parse().ok());
        seed.map(Self).ok_or_else(|| {
            serde::de::Error::custom(format!("a seed is a whole number from 0 to {}", u64::MAX))
        })
    }
}
