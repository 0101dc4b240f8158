//! Notes as text: `C4/4 D E/8 F# G/2. R`.

use kempelen_core::{Error, Result, quoted};
use kempelen_session::files;

use super::MOST_NOTES;
use super::piece::{Note, Tune, WHOLE};
use super::pitch::{Pitch, name_of};

const BARS_IN_A_LINE: u32 = 4;
const MOST_TICKS: u32 = 32 * WHOLE;
/// Each length that one sign can show, the longest first: its ticks, which part of a whole note it is, and whether it has a dot.
pub const LENGTHS: [(u32, u32, bool); 11] = [
    (48, 1, true),
    (32, 1, false),
    (24, 2, true),
    (16, 2, false),
    (12, 4, true),
    (8, 4, false),
    (6, 8, true),
    (4, 8, false),
    (3, 16, true),
    (2, 16, false),
    (1, 32, false),
];

/// The longest of the [`LENGTHS`] that fits.
pub fn longest(ticks: u32) -> (u32, u32, bool) {
    LENGTHS.into_iter().find(|(own, ..)| *own <= ticks).unwrap_or(LENGTHS[LENGTHS.len() - 1])
}

/// What holds from one note to the next.
struct Reader {
    octave: i32,
    ticks: u32,
}

impl Reader {
    fn note(&mut self, word: &str) -> std::result::Result<Note, &'static str> {
        let (name, lengths) =
            word.split_once('/').map_or((word, None), |(name, rest)| (name, Some(rest)));
        if let Some(lengths) = lengths {
            let length = |text: &str| {
                let (part, has_dot) =
                    (text.strip_suffix('.').unwrap_or(text).parse().ok()?, text.ends_with('.'));
                LENGTHS.iter().find(|it| (it.1, it.2) == (part, has_dot)).map(|it| it.0)
            };
            let ticks = lengths
                .split('~')
                .try_fold(0, |sum, text| Some(sum + length(text)?).filter(|&it| it <= MOST_TICKS));
            self.ticks = ticks
                .ok_or("a length is 1, 2, 4, 8, 16 or 32, and all but the last may have a dot")?;
        }
        if ["r", "R", "-"].contains(&name) {
            return Ok(Note { pitch: None, ticks: self.ticks });
        }
        let mut letters = name.chars();
        let letter = letters.next().unwrap_or('/');
        let rest = letters.as_str();
        let (sharps, octave) =
            match (rest.strip_prefix(['#', '♯']), rest.strip_prefix(['b', 'B', '♭'])) {
                (Some(octave), _) => (1, octave),
                (_, Some(octave)) => (-1, octave),
                _ => (0, rest),
            };
        let name =
            name_of(letter, sharps).ok_or("a note is a letter from A to G, or R for a rest")?;
        if !octave.is_empty() {
            let octave = octave.parse().ok().filter(|it| (0..=8).contains(it));
            self.octave = octave.ok_or(
                "after its letter come # or b, an octave from 0 to 8, and a length such as /4",
            )?;
        }
        Ok(Note { pitch: Some(Pitch::new(name, self.octave)), ticks: self.ticks })
    }
}

pub fn read(text: &str) -> Result<Vec<Note>> {
    let (mut reader, mut notes) = (Reader { octave: 4, ticks: WHOLE / 4 }, Vec::new());
    for (place, line) in files::items(text) {
        let words = line
            .split(|c: char| c.is_whitespace() || "|,;+".contains(c))
            .filter(|it| !it.is_empty());
        for (index, word) in (1..).zip(words.take_while(|word| !word.starts_with('#'))) {
            let fault = |cause: &str| {
                Error::input(cause).at(format!("line {place}, note {index}, {}", quoted(word)))
            };
            if notes.len() == MOST_NOTES {
                return Err(fault(&format!("there may be at most {MOST_NOTES} notes")));
            }
            notes.push(reader.note(word).map_err(fault)?);
        }
    }
    if notes.iter().all(|note| note.pitch.is_none()) {
        return Err(Error::input("there is no note to play; write some, as C4 D E"));
    } else if notes.iter().map(|note| note.ticks as usize).sum::<usize>()
        > MOST_NOTES * WHOLE as usize / 4
    {
        return Err(Error::input(format!("a tune may last at most {MOST_NOTES} quarter notes")));
    }
    Ok(notes)
}

/// Every note in full, with a bar line wherever one falls between two notes.
pub fn write(tune: &Tune) -> String {
    let (mut text, mut tick, mut line) = (String::new(), 0, 0);
    for note in &tune.notes {
        match note.pitch {
            Some(pitch) => {
                text += &format!("{}{}{}", pitch.letter(), pitch.accidental(), pitch.octave())
            }
            None => text += "R",
        }
        let mut left = note.ticks;
        while left > 0 {
            let (ticks, part, has_dot) = longest(left);
            text += &format!(
                "{}{part}{}",
                if left == note.ticks { '/' } else { '~' },
                if has_dot { "." } else { "" }
            );
            left -= ticks;
        }
        tick += note.ticks;
        text += if tick % tune.bar() == 0 { " |" } else { "" };
        let reached = tick / (BARS_IN_A_LINE * tune.bar());
        text.push(if std::mem::replace(&mut line, reached) < reached { '\n' } else { ' ' });
    }
    text.trim_end().to_owned() + "\n"
}
