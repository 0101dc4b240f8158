//! What a throw does.

use kempelen_core::{Error, Result, Rng, Values};

/// The order is that in which each becomes the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Life {
    Bare,
    Grass,
    Rabbit,
    Fox,
}

/// The sides come first.
const AROUND: [(isize, isize); 8] =
    [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];

pub struct Struggle {
    pub size: usize,
    /// The cells of each kind at the start.
    pub start: [usize; 4],
    pub neighbours: usize,
    /// Whether the neighbours are drawn anew from the whole meadow at each throw.
    pub is_mixed: bool,
    pub fears_first: bool,
    pub throws: u64,
}

#[derive(Clone)]
pub struct Meadow {
    pub cells: Vec<Life>,
    pub counts: [usize; 4],
    pub throws: u64,
}

impl Meadow {
    fn put(&mut self, place: usize, life: Life) {
        self.counts[std::mem::replace(&mut self.cells[place], life) as usize] -= 1;
        self.counts[life as usize] += 1;
    }
}

impl Struggle {
    pub fn new(values: &Values) -> Result<Self> {
        let (size, around) = (values.get::<usize>("size"), values.get::<String>("neighbours"));
        let (cells, shares) = (size * size, values.get::<Vec<f64>>("start"));
        if shares.len() != 3 || shares.iter().sum::<f64>() > 100.0 + 1e-9 {
            return Err(Error::input(
                "start= is three percentages of at most 100 in all, as in 60+10+5",
            ));
        }
        // The rarest are served first, and what is asked for at all gets a cell.
        let mut start = [cells, 0, 0, 0];
        for (kind, share) in shares.iter().enumerate().rev().filter(|(_, share)| **share > 0.0) {
            start[kind + 1] =
                ((share / 100.0 * cells as f64).round() as usize).max(1).min(start[0]);
            start[0] -= start[kind + 1];
        }
        Ok(Self {
            size,
            start,
            neighbours: if around == "sides" { 4 } else { 8 },
            is_mixed: around == "anywhere",
            fears_first: values.get::<String>("priority") == "fox",
            throws: values.optional("throws").unwrap_or(cells as u64 / 8),
        })
    }

    pub fn cells(&self) -> usize {
        self.size * self.size
    }

    pub fn sow(&self, rng: &mut Rng) -> Meadow {
        let kinds = [Life::Bare, Life::Grass, Life::Rabbit, Life::Fox].into_iter().zip(self.start);
        let mut cells: Vec<_> = kinds.flat_map(|(life, n)| std::iter::repeat_n(life, n)).collect();
        rng.shuffle(&mut cells);
        Meadow { cells, counts: self.start, throws: 0 }
    }

    fn around(&self, place: usize, rng: &mut Rng) -> [usize; 8] {
        let (x, y, size) = (place % self.size, place / self.size, self.size);
        let moved = |at: usize, by: isize| match at.checked_add_signed(by) {
            Some(at) if at < size => at,
            beyond => beyond.map_or(size - 1, |_| 0),
        };
        AROUND.map(|(right, down)| match self.is_mixed {
            true => rng.below(self.cells()),
            false => moved(y, down) * size + moved(x, right),
        })
    }

    pub fn throw(&self, meadow: &mut Meadow, rng: &mut Rng) {
        meadow.throws += 1;
        let place = rng.below(self.cells());
        let own = match meadow.cells[place] {
            Life::Bare => return meadow.put(place, Life::Grass),
            Life::Fox => return meadow.put(place, Life::Bare),
            own => own,
        };
        let around = &self.around(place, rng)[..self.neighbours];
        let with = |life: Life| {
            let cells = &meadow.cells;
            around.iter().copied().filter(move |&other| cells[other] == life)
        };
        let (tufts, is_near) = (with(Life::Grass).count(), |life| with(life).next().is_some());
        let change = match own {
            Life::Grass => is_near(Life::Rabbit).then_some((place, Life::Rabbit)),
            _ if is_near(Life::Fox) && (self.fears_first || tufts == 0) => Some((place, Life::Fox)),
            _ => with(Life::Grass).nth(rng.below(tufts.max(1))).map(|tuft| (tuft, Life::Rabbit)),
        };
        change.into_iter().for_each(|(place, life)| meadow.put(place, life));
    }
}
