//! TOML files that people write.

use kempelen_core::{Error, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

const MOST_BYTES: usize = 1 << 20;

/// Reads at most 1 MB of TOML. An error names its line.
pub fn toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    if text.len() > MOST_BYTES {
        return Err(Error::input("it is larger than the limit of 1 MB"));
    }
    toml::from_str(text).map_err(|error| {
        let cause = error.message().trim().replace(char::is_control, " ");
        Error::input(cause.chars().take(400).collect::<String>())
            .at(line_at(text, error.span().map_or(0, |span| span.start)))
    })
}

/// The same for a format with a `version`, which is looked at first. A file without one is of version 1.
pub fn versioned_toml<T: DeserializeOwned>(text: &str, known: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Heading {
        version: Option<u32>,
    }
    match toml::<Heading>(text)?.version.unwrap_or(1) {
        version if version == known => toml(text),
        version => Err(Error::input(format!(
            "it is of version {version}, and this program reads version {known}"
        ))),
    }
}

/// The place of a byte in `text`, as `line 3`.
pub fn line_at(text: &str, byte: usize) -> String {
    format!("line {}", 1 + text.bytes().take(byte).filter(|&it| it == b'\n').count())
}
