//! The app's files, which are built into the binary.

use axum::http::{Uri, header};
use axum::response::IntoResponse;

use crate::reply::{Refusal, Reply, media_type};

/// A debug build reads them from the source folder instead, so that a change needs no build.
#[derive(rust_embed::Embed)]
#[folder = "app"]
struct Assets;

/// The file with this name. Only listed names are looked up, so no request can name a path.
pub fn text(name: &str) -> Option<String> {
    let file = Assets::get(&Assets::iter().find(|listed| listed == name)?)?;
    Some(String::from_utf8_lossy(&file.data).into_owned())
}

/// A file that the code itself names.
pub fn own(name: &str) -> String {
    text(name).unwrap_or_else(|| panic!("the app has no {name}"))
}

pub async fn serve(uri: Uri) -> Reply {
    reply(if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') })
}

pub fn reply(name: &str) -> Reply {
    let text = text(name).ok_or_else(|| Refusal::missing("page"))?;
    Ok(([(header::CONTENT_TYPE, media_type(name.rsplit('.').next().unwrap_or_default()))], text)
        .into_response())
}
