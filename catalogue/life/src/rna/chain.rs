//! A chain, and the bonds that it may have.

use std::ops::RangeInclusive;

use kempelen_core::scene::Hue;
use kempelen_core::{Error, Result, quoted};

pub const LENGTHS: RangeInclusive<usize> = 2..=160;
pub const HUES: [Hue; 4] = [Hue::Red, Hue::Green, Hue::Yellow, Hue::Blue];

/// Two beads by their indices, the lower first.
pub type Bond = (usize, usize);

/// What a bond between two colours scores, or 0 if there can be none.
pub fn points(one: Hue, other: Hue) -> u32 {
    match (one, other) {
        (Hue::Red, Hue::Green) | (Hue::Green, Hue::Red) => 2,
        (Hue::Yellow, Hue::Blue) | (Hue::Blue, Hue::Yellow) => 3,
        _ => 0,
    }
}

pub fn spell((low, high): Bond) -> String {
    format!("{}-{}", low + 1, high + 1)
}

pub fn parse_beads(text: &str) -> Result<Vec<Hue>> {
    let letters = text.chars().filter(|letter| !letter.is_whitespace());
    let bead = |(number, letter): (usize, char)| {
        HUES.into_iter().find(|hue| hue.letter().eq_ignore_ascii_case(&letter)).ok_or_else(|| {
            let letter = quoted(&letter.to_string());
            Error::input(format!("chain, bead {number}: {letter} is not R, G, Y or B"))
        })
    };
    let beads: Vec<Hue> = (1..).zip(letters).map(bead).collect::<Result<_>>()?;
    let (fewest, most, count) = (LENGTHS.start(), LENGTHS.end(), beads.len());
    let fault = || Error::input(format!("a chain has from {fewest} to {most} beads, not {count}"));
    LENGTHS.contains(&count).then_some(beads).ok_or_else(fault)
}

#[derive(Clone)]
pub struct Chain {
    pub beads: Vec<Hue>,
    pub partners: Vec<Option<usize>>,
    /// The fewest beads between two that are bound.
    pub tightest: usize,
}

impl Chain {
    pub fn bonds(&self) -> impl Iterator<Item = Bond> {
        let each = self.partners.iter().enumerate();
        each.filter_map(|(low, high)| Some((low, high.filter(|&high| high > low)?)))
    }

    pub fn free(&self) -> Vec<usize> {
        (0..self.beads.len()).filter(|&bead| self.partners[bead].is_none()).collect()
    }

    pub fn points(&self, (low, high): Bond) -> u32 {
        points(self.beads[low], self.beads[high])
    }

    pub fn score(&self) -> u32 {
        self.bonds().map(|bond| self.points(bond)).sum()
    }

    /// Whether the two could be bound if there were no other bonds.
    pub fn suits(&self, bond @ (low, high): Bond) -> bool {
        high > low + self.tightest && self.points(bond) > 0
    }

    /// Every bond that can be made or broken.
    pub fn moves(&self) -> Vec<Bond> {
        let mut moves: Vec<Bond> = self.bonds().collect();
        for low in self.free() {
            // What is inside a later bond is out of reach, and so is all beyond an earlier one's end.
            let mut high = low + 1;
            while let Some(&partner) =
                self.partners.get(high).filter(|it| it.is_none_or(|it| it > high))
            {
                moves.extend((partner.is_none() && self.suits((low, high))).then_some((low, high)));
                high = partner.unwrap_or(high) + 1;
            }
        }
        moves
    }

    /// Reads a bond that can be made or broken, or says why it cannot.
    pub fn parse_move(&self, text: &str) -> Result<Bond> {
        let count = self.beads.len();
        let bead =
            |text: &str| text.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < count);
        let pair = text.split_once('-').and_then(|(a, b)| bead(a).zip(bead(b)));
        let Some(bond @ (low, high)) = pair.map(|(a, b)| (a.min(b), a.max(b))) else {
            let text = quoted(text);
            return Err(Error::input(format!(
                "{text} is not `next`, or two beads from 1 to {count} as in 2-9"
            )));
        };
        let is_inside = |bead: usize| (low..=high).contains(&bead);
        let touches = |&(a, b): &Bond| [a, b].iter().any(|end| [low, high].contains(end));
        let fault = if self.partners[low] == Some(high) {
            return Ok(bond);
        } else if self.points(bond) == 0 {
            format!("{} does not pair with {}", self.beads[low].name(), self.beads[high].name())
        } else if !self.suits(bond) {
            format!("a loop needs at least {} beads between its ends", self.tightest)
        } else if let Some(other) = self.bonds().find(touches) {
            format!("{} must be broken first", spell(other))
        } else if let Some(other) = self.bonds().find(|&(a, b)| is_inside(a) != is_inside(b)) {
            format!("it would cross {}", spell(other))
        } else {
            return Ok(bond);
        };
        Err(Error::input(format!("{} cannot be bound: {fault}", spell(bond))))
    }

    /// Makes a bond, or breaks it if it is there.
    pub fn toggle(&mut self, (low, high): Bond) {
        let is_new = self.partners[low].is_none();
        (self.partners[low], self.partners[high]) = (is_new.then_some(high), is_new.then_some(low));
    }
}
