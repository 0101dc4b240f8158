//! Pitches, with their spelling, and scales.
//!
//! A note's name is its place on the line of fifths: F is −1, C is 0, G is 1, and a sharp adds 7.

const LETTERS: [char; 7] = ['F', 'C', 'G', 'D', 'A', 'E', 'B'];
pub const KEY_NAMES: [&str; 15] =
    ["c", "c#", "db", "d", "eb", "e", "f", "f#", "gb", "g", "g#", "ab", "a", "bb", "b"];
pub const SCALE_NAMES: [&str; 9] = [
    "major",
    "minor",
    "harmonic",
    "dorian",
    "pentatonic",
    "blues",
    "hungarian",
    "whole-tone",
    "chromatic",
];
/// For each of those: its names as fifths from the keynote, and its signature's sharps beyond the major's.
const SCALES: [(&[i32], i32); 9] = [
    (&[0, 2, 4, -1, 1, 3, 5], 0),
    (&[0, 2, -3, -1, 1, -4, -2], -3),
    (&[0, 2, -3, -1, 1, -4, 5], -3),
    (&[0, 2, -3, -1, 1, 3, -2], -2),
    (&[0, 2, 4, 1, 3], 0),
    (&[0, -3, -1, -6, 1, -2], -3),
    (&[0, 2, -3, 6, 1, -4, 5], -3),
    (&[0, 2, 4, 6, -4, -2], 0),
    (&[0, 7, 2, -3, 4, -1, 6, 1, -4, 3, -2, 5], 0),
];

/// The name of a letter with so many sharps.
pub fn name_of(letter: char, sharps: i32) -> Option<i32> {
    let place = LETTERS.iter().position(|it| it.eq_ignore_ascii_case(&letter))?;
    Some(place as i32 - 1 + 7 * sharps)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pitch {
    name: i32,
    /// MIDI's number; middle C is 60.
    pub key: i32,
}

impl Pitch {
    pub fn new(name: i32, octave: i32) -> Self {
        let sharps = (name + 1).div_euclid(7);
        Self { name, key: 12 * (octave + 1) + (7 * (name - 7 * sharps)).rem_euclid(12) + sharps }
    }

    /// It is negative for a flat.
    pub fn sharps(self) -> i32 {
        (self.name + 1).div_euclid(7)
    }

    pub fn letter(self) -> char {
        LETTERS[(self.name + 1).rem_euclid(7) as usize]
    }

    pub fn octave(self) -> i32 {
        (self.key - self.sharps()).div_euclid(12) - 1
    }

    /// Its line or space, counted from middle C.
    pub fn step(self) -> i32 {
        7 * (self.octave() - 4) + (4 * self.name).rem_euclid(7)
    }

    pub fn hertz(self) -> f64 {
        440.0 * libm::exp2(f64::from(self.key - 69) / 12.0)
    }

    pub fn accidental(self) -> &'static str {
        ["b", "", "#"][(self.sharps() + 1) as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Key {
    tonic: i32,
    scale: usize,
}

impl Key {
    pub fn new(key: &str, scale: &str) -> Self {
        let sharps = i32::from(key.ends_with('#')) - i32::from(key.len() > 1 && key.ends_with('b'));
        let tonic = key.chars().next().and_then(|letter| name_of(letter, sharps)).unwrap_or(0);
        let scale = SCALE_NAMES.iter().position(|it| *it == scale).unwrap_or(0);
        // No signature has more than seven signs, so D flat minor is written as C sharp minor.
        Self { tonic: tonic - 12 * ((tonic + SCALES[scale].1) / 8), scale }
    }

    /// It is negative for flats.
    pub fn sharps(self) -> i32 {
        self.tonic + SCALES[self.scale].1
    }

    pub fn is_minor(self) -> bool {
        SCALES[self.scale].1 == -3
    }

    /// The sharp or flat that the signature gives a pitch's letter.
    pub fn lends(self, pitch: Pitch) -> i32 {
        (self.sharps() + 5 - (pitch.name - 7 * pitch.sharps())).div_euclid(7)
    }

    pub fn notes_in_octave(self) -> usize {
        SCALES[self.scale].0.len()
    }

    /// So many pitches of the scale, rising, with a keynote or its fifth in the middle of the treble stave.
    pub fn pitches(self, count: usize) -> Vec<Pitch> {
        let plain = |name: i32| {
            name + if name > 12 {
                -12
            } else if name < -8 {
                12
            } else {
                0
            }
        };
        let names = SCALES[self.scale].0.iter().map(|fifths| plain(self.tonic + fifths));
        let mut all: Vec<Pitch> =
            names.flat_map(|name| (0..10).map(move |octave| Pitch::new(name, octave))).collect();
        all.sort_by_key(|pitch| pitch.key);
        let is_central =
            |pitch: &Pitch| pitch.key >= 67 && (pitch.name - self.tonic).rem_euclid(12) <= 1;
        let middle = all.iter().position(is_central).unwrap_or(count);
        all[middle - count / 2..][..count].to_vec()
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let tonic = Pitch::new(self.tonic, 4);
        let scale = match SCALE_NAMES[self.scale] {
            "harmonic" => "harmonic minor",
            "hungarian" => "Hungarian minor",
            name => name,
        };
        write!(f, "{}{} {}", tonic.letter(), ["♭", "", "♯"][(tonic.sharps() + 1) as usize], scale)
    }
}
