//! Variations on a theme, and verse in another's manner.

mod manner;
mod sounds;
mod theme;
mod variations;
mod verse;

use kempelen_core::ParamKind::{Choice, Document, Integer, Text};
use kempelen_core::scene::{Line, Page, Part, Typeface};
use kempelen_core::{Enclosure, Error, Maker, Param, Result, Values};
use kempelen_session::{Build, Entry, files};
use manner::Manner;
use theme::Theme;
use unicode_normalization::UnicodeNormalization;
use variations::Variations;
use verse::Poet;

const THEME: &str = "The {adjective:old} {noun:kettle} {verb:sings} in the {adjective:blue} {noun:kitchen}, / \
    a {adjective:sleepy} {noun:cat} {verb:waits} by the {noun:door}, / \
    and over the {adjective:wet} {noun:garden} the {noun:moon} {verb:rises}.";
const VERSES: &str = include_str!("verses.txt");
/// The lines that are shown at once, and those on a sheet of paper.
const SHOWN_LINES: usize = 30;
const PRINTED_LINES: usize = 34;
const WIDTH: usize = 58;

pub fn entry() -> Entry {
    Entry {
        name: "poem",
        family: crate::FAMILY,
        summary: "Variations that shuffle the words of a theme, and verse in the manner of any text",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new(
                "form",
                Choice(&["variations", "verse"]),
                "with a file it is verse, unless you say",
            ),
            Param::new("stanzas", Integer(1, 100_000), "the variations, or the stanzas of verse")
                .or(5),
            Param::new(
                "theme",
                Text,
                "the words to vary, with / between lines; mark a class as {noun:moon}",
            ),
            Param::new("file", Document(VERSES), "the text to imitate, or a longer theme"),
            Param::new("rhyme", Text, "for verse: a letter for each line, alike where they rhyme")
                .or("abcb"),
            Param::new(
                "syllables",
                Integer(2, 40),
                "for verse: the length of a line, if not the text's own",
            ),
            Param::new("memory", Integer(1, 3), "for verse: the words that decide each next one")
                .or(1),
        ],
        build: Build::Maker(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Maker>> {
    let (theme, has_file) =
        (values.optional::<String>("theme"), values.optional::<Enclosure>("file").is_some());
    let is_verse = values.optional::<String>("form").map_or(has_file, |form| form == "verse");
    let stanzas = values.get("stanzas");
    if theme.is_some() && (has_file || is_verse) {
        return Err(Error::input("a theme is for variations, and takes the place of a file"));
    } else if !is_verse {
        let theme = match files::document(values, "file", |text| Theme::read(&composed(text)))? {
            Some(theme) => theme,
            None => {
                Theme::read(theme.as_deref().unwrap_or(THEME)).map_err(|error| error.at("theme"))?
            }
        };
        return Ok(Box::new(Variations::new(theme, stanzas)?));
    }
    let read = |text: &str| Manner::read(&composed(text), values.get("memory"));
    let manner = files::document(values, "file", read)?.map_or_else(|| read(VERSES), Ok)?;
    Ok(Box::new(Poet::new(
        manner,
        stanzas,
        &values.get::<String>("rhyme"),
        values.optional("syllables"),
    )?))
}

/// An accent that was saved as a character of its own would cut its word in two.
fn composed(text: &str) -> String {
    text.nfc().collect()
}

fn page(lines: Vec<Line>, room: usize) -> Part {
    Part::Page(Page { typeface: Typeface::Book, room: (WIDTH, room), lines })
}

/// Stanzas that are all `height` lines long, and `lines` gives by their number: as many as can be shown, up to `last`.
fn shown(last: usize, all: usize, height: usize, lines: &dyn Fn(usize) -> Vec<Line>) -> Part {
    let fitting = (SHOWN_LINES / (height + 1)).clamp(1, all);
    let stanzas: Vec<_> = ((last + 1).saturating_sub(fitting)..=last).map(lines).collect();
    page(stanzas.join(&Line::default()), fitting * (height + 1) - 1)
}

/// The same stanzas on sheets of paper.
fn printed<'a>(
    all: usize,
    height: usize,
    lines: impl Fn(usize) -> Vec<Line> + 'a,
) -> Box<dyn Iterator<Item = Part> + 'a> {
    let fitting = (PRINTED_LINES / (height + 1)).max(1);
    Box::new((0..all).step_by(fitting).map(move |first| {
        let stanzas: Vec<_> = (first..all.min(first + fitting)).map(&lines).collect();
        page(stanzas.join(&Line::default()), if all > fitting { PRINTED_LINES } else { 0 })
    }))
}
