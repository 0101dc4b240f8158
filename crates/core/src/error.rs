//! The one error type, and the wording that messages share.

use std::any::Any;
use std::sync::Arc;

/// A result with Kempelen's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a request failed, in words for the person who made it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request itself is wrong: an unknown name, an illegal move, a damaged file.
    #[error("{0}")]
    Input(String),
    /// A sound request could not be carried out: a full disk, a spent budget.
    #[error("{0}")]
    Failure(String),
    /// An outside agent broke down or broke the rules. In a match it loses that game.
    #[error("{0}")]
    Forfeit(String),
    /// Code that the caller lent, such as a Python function, failed.
    #[error("{0}")]
    Foreign(String, Cause),
}

/// What lent code failed with, kept so that its owner can have it back. It is equal only to its clones.
#[derive(Clone, Debug)]
pub struct Cause(pub Arc<dyn Any + Send + Sync>);

impl PartialEq for Cause {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Cause {}

impl Error {
    /// An [`Error::Input`].
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    /// An [`Error::Failure`].
    pub fn failure(message: impl Into<String>) -> Self {
        Self::Failure(message.into())
    }

    /// Says that `name` is no known `what`, guesses what was meant, and lists the choices.
    ///
    /// ```
    /// let error = kempelen_core::Error::unknown("entry", "ktro", &["ktor", "kalah"]);
    /// assert!(error.to_string().contains("did you mean `ktor`?"));
    /// ```
    pub fn unknown(what: &str, name: &str, choices: &[impl AsRef<str>]) -> Self {
        let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
        let typed: String = name.to_lowercase().chars().take(QUOTED_CHARACTERS).collect();
        let guess = choices
            .iter()
            .map(|choice| (strsim::damerau_levenshtein(&typed, choice), choice))
            .filter(|(distance, choice)| 3 * distance <= choice.len().max(typed.len()))
            .min_by_key(|(distance, _)| *distance)
            .map_or(String::new(), |(_, choice)| format!(" (did you mean `{choice}`?)"));
        let allowed = match choices.as_slice() {
            [] => "there are none".to_owned(),
            _ => format!("choose from: {}", choices.join(", ")),
        };
        Self::Input(format!("unknown {what} {}{guess}; {allowed}", quoted(name)))
    }

    /// Puts the place of the fault in front of the message.
    #[must_use]
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            Self::Failure(message) => Self::Failure(format!("{place}: {message}")),
            Self::Forfeit(message) => Self::Forfeit(format!("{place}: {message}")),
            Self::Foreign(message, cause) => Self::Foreign(format!("{place}: {message}"), cause),
        }
    }
}

const QUOTED_CHARACTERS: usize = 60;

/// A user's text made safe for a message: in backticks, shortened, with no control characters.
pub fn quoted(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars().take(QUOTED_CHARACTERS) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    let more = if text.chars().nth(QUOTED_CHARACTERS).is_some() { "…" } else { "" };
    format!("`{shown}{more}`")
}

/// Joins the first `most` items with spaces, and counts the rest.
pub fn brief(items: &[String], most: usize) -> String {
    match items.len().saturating_sub(most) {
        0 => items.join(" "),
        rest => format!("{} … and {rest} more", items[..most].join(" ")),
    }
}
