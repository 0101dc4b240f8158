//! The engine for chaos: tiles of bits, of which only those near a change are worked on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use kempelen_core::{Effort, Error, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rustc_hash::FxHashMap;

use super::bits::{Kernel, Law, Task, Words};
use super::tile::{self, Cut, News, Tile};
use crate::conway::field::{Field, Joins};
use crate::conway::tree::{Leaf, Pattern, Place};

/// Two generations of cells, and the bookkeeping.
pub const BYTES_A_TILE: usize = 1200;
/// With fewer tiles at work, handing them to other threads costs more than it gains.
const WORTH_THREADS: usize = 192;
const BETWEEN_TIDYINGS: u64 = 256;
const WORK_BETWEEN_LOOKS: u64 = 1 << 14;

/// Where a tile lies.
#[derive(Clone, Copy)]
struct Site {
    /// The nine tiles about it, in reading order. Tile 0 is empty, and stands for all that are not there.
    around: [u32; 9],
    /// Those of them that could be there, and are not.
    missing: News,
    cut: Cut,
}

pub struct Tiles {
    kernel: Kernel,
    /// It must be plain. A bounded side is counted from its first cell.
    field: Field,
    most_tiles: usize,
    numbers: FxHashMap<Place, u32>,
    places: Vec<Place>,
    sites: Vec<Site>,
    /// This generation, and the one before.
    cells: [Vec<Tile>; 2],
    /// Which tiles must be worked on in this generation, and in the next.
    due: [Vec<AtomicBool>; 2],
    age: u64,
    pool: Option<Arc<ThreadPool>>,
    /// How many tiles were worked on in the last generation, and in all.
    pub active: usize,
    pub work: u64,
}

fn too_large() -> Error {
    Error::failure(
        "the pattern is too large for the tiles; give more memory=, or try engine=hashlife",
    )
}

impl Tiles {
    pub fn new(kernel: Kernel, field: Field, pattern: &Pattern, bytes: usize) -> Result<Self> {
        let mut tiles = Self::empty(kernel, field, bytes / BYTES_A_TILE);
        if !pattern.is_in_reach() || pattern.occupied(6) > tiles.most_tiles as f64 {
            return Err(too_large());
        }
        let (left, top) = tiles.origin();
        let moved = ((left, top) != (0, 0)).then(|| pattern.shifted((-left, -top))).transpose()?;
        let mut leaves = moved.as_ref().unwrap_or(pattern).leaves();
        leaves.sort_by_key(|&((x, y), _)| (y >> 6, x >> 6));
        for ((x, y), leaf) in leaves {
            let number = tiles.number((x >> 6, y >> 6));
            for row in 0..16 {
                *tiles.cells[0][number].row_mut((y & 63) as usize + row) |=
                    u64::from(leaf.row(row)) << (x & 63);
            }
        }
        // It is as if all had been empty before, so everything is news, and twice over.
        tiles.active = tiles.sites.len() - 1;
        for number in 1..tiles.sites.len() {
            let news =
                tiles.cells[0][number].replace(&mut { Tile::EMPTY }, tiles.sites[number].cut);
            tiles.wake(number, news);
            tiles.due[1][number].store(true, Relaxed);
        }
        Ok(tiles)
    }

    fn empty(kernel: Kernel, field: Field, most_tiles: usize) -> Self {
        Self {
            kernel,
            field,
            most_tiles,
            numbers: FxHashMap::default(),
            places: vec![(0, 0)],
            sites: vec![Site { around: [0; 9], missing: 0, cut: Cut::NONE }],
            cells: [vec![Tile::EMPTY], vec![Tile::EMPTY]],
            due: [vec![false.into()], vec![false.into()]],
            age: 0,
            pool: None,
            active: 0,
            work: 0,
        }
    }

    fn origin(&self) -> Place {
        let (area, [across, down]) = (self.field.area(), self.field.sides);
        (if across.length > 0 { area.left } else { 0 }, if down.length > 0 { area.top } else { 0 })
    }

    /// The place of the tile that is `k`th of the nine about `place`, with its width and its height.
    fn beside(&self, place: Place, k: usize) -> Option<(Place, u8, u8)> {
        let along = |at: i128, length: i128| {
            let count = (length + Tile::SIDE - 1) / Tile::SIDE;
            let at = match self.field.joins {
                _ if length == 0 => return Some((at, Tile::SIDE as u8)),
                Joins::Torus => at.rem_euclid(count),
                _ => Some(at).filter(|at| (0..count).contains(at))?,
            };
            Some((at, (length - at * Tile::SIDE).min(Tile::SIDE) as u8))
        };
        let (x, width) = along(place.0 + k as i128 % 3 - 1, self.field.sides[0].length)?;
        let (y, height) = along(place.1 + k as i128 / 3 - 1, self.field.sides[1].length)?;
        Some(((x, y), width, height))
    }

    /// The number of the tile at `place`, which is made if it is not there.
    fn number(&mut self, place: Place) -> usize {
        let new = self.sites.len() as u32;
        let number = *self.numbers.entry(place).or_insert(new);
        if number != new {
            return number as usize;
        }
        let size = |k| self.beside(place, k).map_or((64, 64), |(_, width, height)| (width, height));
        let ((width, height), west_width, north_height) = (size(4), size(3).0, size(1).1);
        let cut = Cut { width, height, west_width, north_height };
        self.sites.push(Site { around: [0; 9], missing: 0, cut });
        self.places.push(place);
        self.cells.iter_mut().for_each(|cells| cells.push(Tile::EMPTY));
        self.due.iter_mut().for_each(|due| due.push(false.into()));
        for k in 0..9 {
            match self.beside(place, k).map(|(other, ..)| self.numbers.get(&other).copied()) {
                Some(Some(other)) => {
                    self.sites[new as usize].around[k] = other;
                    self.sites[other as usize].around[8 - k] = new;
                    self.sites[other as usize].missing &= !(1 << (8 - k));
                }
                Some(None) => self.sites[new as usize].missing |= 1 << k,
                None => {}
            }
        }
        new as usize
    }

    fn wake(&mut self, number: usize, news: News) {
        for k in crate::ones(news.into()) {
            if let Some((place, ..)) = self.beside(self.places[number], k) {
                let other = self.number(place);
                self.due[0][other].store(true, Relaxed);
            }
        }
    }

    /// Drops the empty tiles that gliders leave behind, once they are many.
    fn tidy(&mut self) {
        let is_needed = |&number: &usize| {
            self.due[0][number].load(Relaxed)
                || self.cells.iter().any(|it| it[number] != Tile::EMPTY)
        };
        let mut needed: Vec<usize> = (1..self.sites.len()).filter(is_needed).collect();
        if needed.len() * 3 > self.sites.len() * 2 {
            return;
        }
        needed.sort_by_key(|&number| (self.places[number].1, self.places[number].0));
        let mut tidy = Self::empty(self.kernel, self.field, self.most_tiles);
        for old in needed {
            let new = tidy.number(self.places[old]);
            (0..2).for_each(|k| tidy.cells[k][new] = self.cells[k][old]);
            tidy.due[0][new].store(self.due[0][old].load(Relaxed), Relaxed);
        }
        let Self { age, active, work, .. } = *self;
        *self = Self { age, active, work, pool: self.pool.take(), ..tidy };
    }

    /// One generation, in so many `shares` at once.
    fn step(&mut self, shares: usize) {
        let ([now, next], kernel) = (&mut self.cells, &self.kernel);
        let sweep = |first: usize, out: &mut [Tile]| {
            kernel.run(Sweep { first, out, now, sites: &self.sites, due: &self.due })
        };
        let (active, frontier) = if shares == 1 {
            sweep(0, next)
        } else {
            let size = next.len().div_ceil(shares);
            let parts = next.par_chunks_mut(size).enumerate();
            parts
                .map(|(index, out)| sweep(index * size, out))
                .reduce(Default::default, |a, b| (a.0 + b.0, [a.1, b.1].concat()))
        };
        self.cells.swap(0, 1);
        self.due.swap(0, 1);
        frontier.into_iter().for_each(|(number, news)| self.wake(number, news));
        (self.active, self.work, self.age) = (active, self.work + active as u64 + 1, self.age + 1);
        if self.age.is_multiple_of(BETWEEN_TIDYINGS) {
            self.tidy();
        }
    }

    /// Goes on until `done`, which counts generations, is `steps`. It is up to date after an error too.
    pub fn advance(&mut self, done: &mut u64, steps: u64, effort: &Effort<'_>) -> Result<()> {
        let is_crowded = |tiles: &Self| effort.threads > 1 && tiles.active >= WORTH_THREADS;
        while *done < steps {
            (effort.go_on)(*done)?;
            if self.active == 0 {
                self.cells.rotate_left(((steps - std::mem::replace(done, steps)) % 2) as usize);
            } else if self.sites.len() > self.most_tiles {
                return Err(too_large());
            } else if is_crowded(self) {
                let make = || ThreadPoolBuilder::new().num_threads(effort.threads).build();
                let pool = self.pool.clone().map_or_else(|| make().map(Arc::new), Ok);
                let pool =
                    pool.map_err(|e| Error::failure(format!("cannot start threads: {e}")))?;
                pool.install(|| self.spell(done, steps, effort.threads));
                self.pool = Some(pool);
            } else {
                self.spell(done, steps, 1);
            }
        }
        Ok(())
    }

    /// As many generations as take a moment.
    fn spell(&mut self, done: &mut u64, steps: u64, shares: usize) {
        let enough = self.work + WORK_BETWEEN_LOOKS * (shares * shares) as u64;
        while *done < steps && self.work < enough {
            self.step(shares);
            *done += 1;
        }
    }

    pub fn count(&self) -> usize {
        self.sites.len() - 1
    }

    pub fn population(&self) -> u64 {
        self.cells[0].iter().map(|tile| u64::from(tile.population())).sum()
    }

    pub fn pattern(&self) -> Pattern {
        let (left, top) = self.origin();
        let tiles = self.places.iter().zip(&self.cells[0]).filter(|(_, it)| **it != Tile::EMPTY);
        // On a bounded field a tile's 4×4 leaves straddle 5×5 of the pattern's.
        let mut leaves = FxHashMap::<Place, Leaf>::default();
        let (right, down) = ((left & 15) as usize, (top & 15) as usize);
        for (&(x, y), tile) in tiles {
            let mut own = [[Leaf::default(); 5]; 5];
            for (row, column) in (0..64).flat_map(|row| (0..5).map(move |column| (row, column))) {
                let bits = u128::from(tile.row(row)) << right >> (16 * column);
                own[(row + down) / 16][column].add_row((row + down) % 16, bits as u16);
            }
            let own = (0..).zip(own.as_flattened()).filter(|(_, leaf)| **leaf != Leaf::default());
            for (k, leaf) in own {
                let place = (4 * x + (left >> 4) + k % 5, 4 * y + (top >> 4) + k / 5);
                let shared = leaves.entry(place).or_default();
                (0..4).for_each(|word| shared.0[word] |= leaf.0[word]);
            }
        }
        Pattern::of_leaves(leaves)
    }
}

/// One generation of the tiles from number `first`.
struct Sweep<'a> {
    first: usize,
    out: &'a mut [Tile],
    now: &'a [Tile],
    sites: &'a [Site],
    due: &'a [Vec<AtomicBool>; 2],
}

impl Task for Sweep<'_> {
    /// How many were worked on, and which have news for tiles that are not there.
    type Output = (usize, Vec<(usize, News)>);

    #[inline(always)]
    fn run<W: Words>(self, law: &impl Law) -> Self::Output {
        let (mut active, mut frontier) = (0, Vec::new());
        let [due, due_next] = [&self.due[0][..], &self.due[1][..]];
        for (number, out) in (self.first..).zip(self.out) {
            if !due[number].load(Relaxed) {
                continue;
            }
            due[number].store(false, Relaxed);
            active += 1;
            let Site { around, missing, cut } = &self.sites[number];
            let mut tiles = [&self.now[0]; 9];
            for k in 0..9 {
                tiles[k] = &self.now[around[k] as usize];
            }
            let news = tile::step::<W>(law, tiles, *cut, out);
            if news == 0 {
                continue;
            }
            for (k, &other) in around.iter().enumerate() {
                // Choosing where to write is quicker than a branch that cannot be foreseen.
                let hears = (news >> k & 1 == 1) & (other != 0);
                let hearer = std::hint::select_unpredictable(hears, other as usize, number);
                due_next[hearer].store(true, Relaxed);
            }
            if news & missing != 0 {
                frontier.push((number, news & missing));
            }
        }
        (active, frontier)
    }
}
