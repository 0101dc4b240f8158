//! Reading text of any length in constant memory.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use kempelen_core::{Error, Result, quoted};

/// A longer line comes in several pieces.
const PIECE: usize = 1 << 16;
/// The longest line of a list.
const LONGEST_ITEM: usize = 64 << 20;
const OPENING: u64 = 4096;

/// Text that is read as [`decode`](super::decode) reads it, a line at a time. Each line is UTF-8 if
/// it can be, so a file that was joined from several reads right.
pub struct TextStream {
    name: String,
    opening: String,
    source: BufReader<Box<dyn Read + Send>>,
    bytes: Vec<u8>,
    line: usize,
    is_at_line_start: bool,
    is_after_return: bool,
    /// Whether the encoding was named, or is plain to see.
    is_decoded: bool,
}

impl TextStream {
    /// Opens a file, or standard input for `-`. `encoding` is a label such as `windows-1251`.
    pub fn open(path: &Path, encoding: Option<&str>) -> Result<Self> {
        let name = path.display().to_string();
        if path == Path::new("-") {
            return Self::new(name, Box::new(std::io::stdin()), encoding);
        }
        let file = std::fs::File::open(path).map_err(|error| unreadable(&name, &error))?;
        Self::new(name, Box::new(file), encoding)
    }

    /// Reads what is in memory.
    pub fn of_bytes(bytes: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self::new(String::new(), Box::new(Cursor::new(bytes)), None).expect("memory can be read")
    }

    fn new(name: String, mut source: Box<dyn Read + Send>, encoding: Option<&str>) -> Result<Self> {
        let named = |label: &str| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                Error::input(format!(
                    "{} is no encoding, such as windows-1251 or gbk",
                    quoted(label)
                ))
            })
        };
        let (encoding, mut start) = (encoding.map(named).transpose()?, Vec::new());
        let read = source.by_ref().take(OPENING).read_to_end(&mut start);
        read.map_err(|error| unreadable(&name, &error))?;
        let (opening, wide) = (super::decode(&start), super::wide_encoding(&start));
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(wide.or(encoding))
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(start).chain(source));
        Ok(Self {
            name,
            opening,
            source: BufReader::with_capacity(PIECE, Box::new(decoded)),
            bytes: Vec::new(),
            line: 0,
            is_at_line_start: true,
            is_after_return: false,
            is_decoded: wide.or(encoding).is_some(),
        })
    }

    /// The first few thousand characters, by which a format can be told.
    pub fn opening(&self) -> &str {
        &self.opening
    }

    /// The number of the line that the last piece was from.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Appends the rest of the line with its `\n`, or a piece of a very long one. False at the end.
    pub fn read_piece(&mut self, text: &mut String) -> Result<bool> {
        self.bytes.clear();
        while self.bytes.last() != Some(&b'\n') {
            let ready = self.source.fill_buf().map_err(|error| unreadable(&self.name, &error))?;
            let Some(&first) = ready.first() else { break };
            // A long line is cut between characters.
            let is_full = self.bytes.len() >= PIECE;
            if is_full && (first & 0xc0 != 0x80 || self.bytes.len() >= 3 * PIECE) {
                break;
            }
            let ready = &ready[..if is_full { 1 } else { ready.len() }];
            let end = ready.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let is_rest_of_end = std::mem::take(&mut self.is_after_return) && first == b'\n';
            self.bytes.extend(&ready[..end.unwrap_or(ready.len())]);
            if let Some(end) = end.filter(|_| !is_rest_of_end) {
                self.bytes.push(b'\n');
                self.is_after_return = ready[end] == b'\r';
            }
            let used = end.map_or(ready.len(), |end| end + 1);
            self.source.consume(used);
        }
        if self.bytes.is_empty() {
            return Ok(false);
        }
        self.line += usize::from(self.is_at_line_start);
        self.is_at_line_start = self.bytes.ends_with(b"\n");
        match std::str::from_utf8(&self.bytes) {
            Ok(piece) => {
                text.push_str(piece.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'))
            }
            Err(_) => text.push_str(&WINDOWS_1252.decode_without_bom_handling(&self.bytes).0),
        }
        Ok(true)
    }

    /// All of a text whose format may name its own encoding, which `declared` finds. Text that is not
    /// UTF-8 and names no other encoding is guessed at.
    pub fn read_whole(self, declared: fn(&[u8]) -> Option<&[u8]>) -> Result<String> {
        let mut bytes = Vec::new();
        let read = self.source.take(super::MOST_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|error| unreadable(&self.name, &error))? as u64 > super::MOST_BYTES {
            return Err(Error::input(format!("it is larger than {} MB", super::MOST_BYTES >> 20)));
        } else if self.is_decoded || std::str::from_utf8(&bytes).is_ok() {
            return Ok(super::decode(&bytes));
        }
        let named = declared(&bytes).and_then(Encoding::for_label_no_replacement);
        let encoding =
            named.filter(|named| named.output_encoding() != UTF_8).unwrap_or_else(|| {
                let mut detector = chardetng::EncodingDetector::new();
                detector.feed(&bytes, true);
                detector.guess(None, false)
            });
        Ok(super::decode(encoding.decode(&bytes).0.as_bytes()))
    }

    /// The next of the text's [`items`](super::items).
    pub(crate) fn next_item(&mut self) -> Result<Option<(usize, String)>> {
        loop {
            let mut line = String::new();
            while !line.ends_with('\n') && self.read_piece(&mut line)? {
                if line.len() > LONGEST_ITEM {
                    let (name, line, most) = (&self.name, self.line, LONGEST_ITEM >> 20);
                    return Err(Error::input(format!(
                        "{name}, line {line}: it is longer than {most} MB"
                    )));
                }
            }
            if let Some((_, item)) = super::items(&line).next() {
                return Ok(Some((self.line, item.to_owned())));
            } else if line.is_empty() {
                return Ok(None);
            }
        }
    }
}

fn unreadable(name: &str, error: &std::io::Error) -> Error {
    Error::input(format!("cannot read {name}: {error}"))
}
