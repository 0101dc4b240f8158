//! Reading text as people really save it, and writing files whole or not at all.

mod atomic;
mod cache;
pub mod csv;
mod document;
mod stream;

use std::io::Read;
use std::path::Path;

pub use atomic::{AtomicFile, write_atomically};
pub use cache::Cached;
pub use document::{line_at, toml, versioned_toml};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use kempelen_core::{Enclosure, Error, Result, Values};
pub use stream::TextStream;

/// The largest file that is read into memory.
pub const MOST_BYTES: u64 = 128 << 20;

/// [`read`]s a file, and [`decode`]s it.
pub fn read_text(path: &Path) -> Result<String> {
    read(path).map(|bytes| decode(&bytes))
}

/// What `parse` makes of the [`decode`]d document that the parameter `name` gives, if it gives one.
/// An error names the file.
pub fn document<T>(
    values: &Values,
    name: &str,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<Option<T>> {
    let read = |file: Enclosure| parse(&decode(&file.bytes)).map_err(|error| error.at(file.name));
    values.optional(name).map(read).transpose()
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read, size: u64| {
        // Room that is doubled as it fills could be twice what is needed.
        bytes.reserve_exact(size.min(MOST_BYTES) as usize + 1);
        source.take(MOST_BYTES + 1).read_to_end(&mut bytes)
    };
    let outcome = if path == Path::new("-") {
        read(&mut std::io::stdin(), 0)
    } else {
        std::fs::File::open(path).and_then(|file| read(&mut &file, file.metadata()?.len()))
    };
    match outcome {
        Err(error) => Err(Error::input(format!("cannot read {}: {error}", path.display()))),
        Ok(size) if size as u64 > MOST_BYTES => Err(Error::input(format!(
            "{} is larger than the limit of {} MB",
            path.display(),
            MOST_BYTES >> 20
        ))),
        Ok(_) => Ok(bytes),
    }
}

/// UTF-16, where a text's mark or its first character shows it.
fn wide_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Decodes UTF-8, UTF-16 or else Windows-1252, drops a byte-order mark and a closing Ctrl-Z, and
/// turns every line end into `\n`.
///
/// ```
/// assert_eq!(kempelen_session::files::decode(b"\xff\xfea\0\r\0\n\0"), "a\n");
/// ```
pub fn decode(bytes: &[u8]) -> String {
    let narrow = || if std::str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let encoding = wide_encoding(bytes).unwrap_or_else(narrow);
    let mut text = encoding.decode(bytes).0.into_owned();
    text.truncate(text.trim_end_matches('\u{1a}').len());
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if !text.contains('\r') {
        return text;
    }
    // It is changed in place, since it may be large.
    let (mut bytes, mut last) = (text.into_bytes(), 0);
    bytes.retain_mut(|byte| {
        let is_rest_of_end = std::mem::replace(&mut last, *byte) == b'\r' && *byte == b'\n';
        *byte = if *byte == b'\r' { b'\n' } else { *byte };
        !is_rest_of_end
    });
    String::from_utf8(bytes).expect("only line ends were changed")
}

/// Whether a line is a comment. That begins with `#`, but is not what a spreadsheet writes for a failed cell.
fn is_comment(line: &str) -> bool {
    const FAILURES: [&str; 7] = ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    let rest = line.trim_start().strip_prefix('#');
    rest.is_some_and(|rest| !FAILURES.iter().any(|failure| rest.starts_with(failure)))
}

/// Whether a line is a comment, or Excel's note of what parts the cells.
pub fn is_aside(line: &str) -> bool {
    is_comment(line) || line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="))
}

/// The lines of a list that are neither empty nor comments, each with its number.
pub fn items(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !is_comment(line))
}
