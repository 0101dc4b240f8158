//! Running a pattern until it is certain what becomes of it.
//!
//! The population gives the hint, by repeating. On the plane the proof is that the pattern has fallen
//! into objects that repeat and can never meet; on a bounded field, that the whole has come back.

use kempelen_core::{Effort, Result};

use super::ash::Ash;
use crate::conway::engine::{Settings, Universe};
use crate::conway::field::Field;
use crate::conway::tree::Place;

/// The population must have repeated for this long before a proof is tried.
const CALM: usize = 48;
/// Objects are watched for this long at first, and for twice as long after each failure, up to a limit.
const WATCHED: (u64, u64) = (16, 4096);

pub struct Fate {
    /// The first state that is part of what goes on for ever.
    pub settled: Universe,
    pub period: i128,
    /// How far it moves in a period, if it moves as one.
    pub shift: Option<Place>,
    pub census: Vec<(String, u64)>,
}

pub struct Watch<'a> {
    first: &'a Universe,
    pub now: Universe,
    /// In each generation so far.
    pub populations: Vec<i64>,
    settings: Settings,
    effort: &'a Effort<'a>,
    watched: u64,
    /// The generations of single tiles so far.
    pub work: f64,
}

/// The period of the longest end of `values` that goes round three times, and that end's length.
pub fn repeating_end(values: &[i64]) -> Option<(usize, usize)> {
    // The failure function of Knuth, Morris and Pratt, over the values from the last to the first.
    let (backwards, mut borders) = (|index: usize| values[values.len() - 1 - index], vec![0]);
    let mut found = None;
    for index in 1..values.len() {
        let mut border = borders[index - 1];
        while border > 0 && backwards(index) != backwards(border) {
            border = borders[border - 1];
        }
        borders.push(border + usize::from(backwards(index) == backwards(border)));
        let (length, period) = (index + 1, index + 1 - borders[index]);
        found = (length >= CALM.max(3 * period)).then_some((period, length)).or(found);
    }
    found
}

fn count(universe: &Universe) -> i64 {
    universe.population().try_into().unwrap_or(i64::MAX)
}

impl<'a> Watch<'a> {
    pub fn new(first: &'a Universe, settings: Settings, effort: &'a Effort<'a>) -> Self {
        let (now, populations) = (first.clone(), vec![count(first)]);
        Self { first, now, populations, settings, effort, watched: WATCHED.0, work: 0.0 }
    }

    pub fn age(&self) -> u64 {
        self.populations.len() as u64 - 1
    }

    fn step(&mut self) -> Result<()> {
        self.now.advance(1, self.settings, self.effort)?;
        self.populations.push(count(&self.now));
        self.work += self.now.activity() + 1.0;
        Ok(())
    }

    fn later(&self, universe: &Universe, steps: u64) -> Result<Universe> {
        let mut later = universe.clone();
        later.advance(steps, self.settings, self.effort).map(|()| later)
    }

    /// Runs on for a while, to the age `most` at the latest, and tries for a proof.
    pub fn spell(&mut self, most: u64) -> Result<Option<Fate>> {
        let (mark, age) = (self.now.clone(), self.age());
        let is_bounded = mark.rule.field != Field::PLANE;
        // On a field a spell must come to be as long as the period.
        let length = (CALM as u64).max(if is_bounded { age / 2 } else { age / 8 });
        for period in 1..=length.min(most - age) {
            self.step()?;
            if self.populations[self.age() as usize] == 0 {
                let (settled, census) = (self.now.clone(), Vec::new());
                return Ok(Some(Fate { settled, period: 1, shift: None, census }));
            } else if is_bounded
                && self.populations[age as usize] == self.populations[self.age() as usize]
                && mark.pattern() == self.now.pattern()
            {
                return self.on_field(period).map(Some);
            }
        }
        match repeating_end(&self.populations).filter(|_| !is_bounded) {
            Some((period, length)) => self.on_plane(period as u64, length as u64),
            None => Ok(None),
        }
    }

    fn on_plane(&mut self, period: u64, calm: u64) -> Result<Option<Fate>> {
        self.watched = self.watched.max(2 * period).min(WATCHED.1);
        let ash = Ash::of(&self.now, self.watched, &|| (self.effort.go_on)(0))?;
        self.work += (self.watched * count(&self.now) as u64) as f64;
        // Objects that move alike have been seen side by side in all their phases, or are watched again.
        if ash.strays > 0 || 2 * ash.period() > self.watched.into() {
            self.watched = (2 * self.watched).min(2 * calm);
            return Ok(None);
        } else if !ash.is_clear() {
            return Ok(None);
        }
        let ages = (self.age() + 1 - calm, self.age() + self.watched);
        let settled = self.earliest(ages, |universe| Ok(ash.is(universe)))?;
        Ok(Some(Fate { settled, period: ash.period(), shift: ash.shift(), census: ash.census() }))
    }

    fn on_field(&self, period: u64) -> Result<Fate> {
        let comes_back = |it: &Universe| Ok(self.later(it, period)?.pattern() == it.pattern());
        let settled = self.earliest((0, self.age() - period), comes_back)?;
        let watched = (2 * period).clamp(WATCHED.0, 64);
        let census = Ash::of(&settled, watched, &|| (self.effort.go_on)(0))?.census();
        Ok(Fate { settled, period: period.into(), shift: Some((0, 0)), census })
    }

    /// The first state between two ages that `is_final`, as the last one is.
    fn earliest(
        &self,
        (mut low, mut high): (u64, u64),
        is_final: impl Fn(&Universe) -> Result<bool>,
    ) -> Result<Universe> {
        let mut before = self.later(self.first, low)?;
        if is_final(&before)? {
            return Ok(before);
        }
        while high - low > 1 {
            let middle = self.later(&before, (high - low) / 2)?;
            match is_final(&middle)? {
                true => high = low + (high - low) / 2,
                false => (low, before) = (low + (high - low) / 2, middle),
            }
        }
        self.later(&before, 1)
    }
}
