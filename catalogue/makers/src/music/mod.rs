//! Melodies from three kinds of noise, and a player for typed notes.

mod compose;
mod engraving;
mod midi;
mod noise;
mod page;
mod piece;
mod pitch;
mod signs;
mod spectrum;
mod staves;
mod typed;

use compose::Composer;
use kempelen_core::ParamKind::{Choice, Document, Duration, Integer, Text};
use kempelen_core::{Error, Maker, Param, Result, Values};
use kempelen_session::{Build, Entry, files};
use piece::Tune;
use pitch::{KEY_NAMES, Key, SCALE_NAMES};

const SAMPLE: &str = "\
# Frère Jacques. An octave and a length hold until the next is given.
C4/4 D E C | C D E C | E F G/2 | E/4 F G/2
G/8 A G F E/4 C | G/8 A G F E/4 C | C G3 C4/2 | C/4 G3 C4/2
";
const MOST_NOTES: usize = 1_000_000;

pub fn entry() -> Entry {
    Entry {
        name: "music",
        family: crate::FAMILY,
        summary: "White, Brownian and 1/f melodies, or notes that you type, as a score and as sound",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new(
                "noise",
                Choice(&["pink", "white", "brown"]),
                "what moves the pitch; pink is 1/f",
            )
            .or("pink"),
            Param::new(
                "rhythm",
                Choice(&["pink", "white", "brown", "even"]),
                "what sets the lengths, if not the same",
            ),
            Param::new("scale", Choice(&SCALE_NAMES), "the notes to choose from").or("major"),
            Param::new("key", Choice(&KEY_NAMES), "the first note of the scale").or("c"),
            Param::new("length", Duration, "how long it lasts, to the nearest bar").or("30s"),
            Param::new("tempo", Integer(20, 400), "quarter notes in a minute").or(120),
            Param::new("beats", Integer(1, 12), "quarter notes in a bar").or(4),
            Param::new(
                "range",
                Integer(8, 24),
                "how many pitches there are; a scale with gaps has fewer if not given",
            ),
            Param::new("dice", Integer(2, 12), "the dice that make 1/f").or(6),
            Param::new("instrument", Integer(1, 128), "its General MIDI number; 1 is a piano")
                .or(1),
            Param::new("notes", Text, "your own, as C4/4 D E/8 F# G/2. R"),
            Param::new("file", Document(SAMPLE), "the same, from a file"),
        ],
        build: Build::Maker(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Maker>> {
    let tune = Tune {
        notes: Vec::new(),
        key: Key::new(&values.get::<String>("key"), &values.get::<String>("scale")),
        tempo: values.get("tempo"),
        beats: values.get("beats"),
        instrument: values.get("instrument"),
    };
    let given = values
        .optional::<String>("notes")
        .map(|text| typed::read(&text).map_err(|it| it.at("notes")));
    match (given.transpose()?, files::document(values, "file", typed::read)?) {
        (Some(_), Some(_)) => Err(Error::input("give notes or file, not both")),
        (Some(notes), _) | (_, Some(notes)) => Ok(Box::new(Tune { notes, ..tune })),
        _ => Ok(Box::new(Composer::new(tune, values)?)),
    }
}
