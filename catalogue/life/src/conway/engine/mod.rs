//! A pattern under a rule, and the choice of the engine that runs it.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bits;
mod hashlife;
mod middle;
mod seams;
mod tile;
mod tiles;

use std::sync::{Arc, OnceLock};

use bits::Kernel;
use hashlife::HashLife;
use kempelen_core::{Effort, Result};
use num_bigint::BigUint;
use tiles::{BYTES_A_TILE, Tiles};

use super::field::Field;
use super::rule::Rule;
use super::tree::Pattern;

/// Work is counted in generations of one tile, or futures of one square, which take about as long.
/// Below this much, HashLife could gain nothing worth its setting up.
const WORTH_HASHING: f64 = 1500.0;
/// HashLife is tried for one part in so many of the work that the tiles would need.
const TRIAL: f64 = 8.0;
/// Most soups have burnt down by then.
const BURNING: u64 = 8192;
/// A bounded field is looked at this often, to see whether it has come back to an earlier state.
const BETWEEN_LOOKS: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Auto,
    Tiles,
    HashLife,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub choice: Choice,
    /// The memory for each engine.
    pub bytes: usize,
}

/// A clone has the same cells, and none of the engines' tables.
pub struct Universe {
    pub rule: Rule,
    pub generation: u128,
    /// It is unset only while `tiles` has the cells.
    pattern: OnceLock<Arc<Pattern>>,
    tiles: Option<Box<Tiles>>,
    hashlife: Option<Box<HashLife>>,
    /// Whether HashLife made the last leap.
    was_hashed: bool,
    /// The work that HashLife may still spend on trials, besides its share of what is to come.
    credit: f64,
    /// The activity when it was last found to be a soup, which is dear to find out.
    soup: f64,
}

impl Clone for Universe {
    fn clone(&self) -> Self {
        Self { was_hashed: self.was_hashed, ..Self::new(self.rule, self.generation, self.shared()) }
    }
}

impl Universe {
    pub fn new(rule: Rule, generation: u128, pattern: impl Into<Arc<Pattern>>) -> Self {
        let pattern = OnceLock::from(pattern.into());
        Self {
            rule,
            generation,
            pattern,
            tiles: None,
            hashlife: None,
            was_hashed: false,
            credit: 0.0,
            soup: f64::INFINITY,
        }
    }

    fn cells(&self) -> &Arc<Pattern> {
        self.pattern
            .get_or_init(|| self.tiles.as_deref().map(Tiles::pattern).unwrap_or_default().into())
    }

    fn shared(&self) -> Arc<Pattern> {
        self.cells().clone()
    }

    pub fn pattern(&self) -> &Pattern {
        self.cells()
    }

    pub fn set_pattern(&mut self, pattern: Pattern) {
        (self.pattern, self.tiles, self.soup) = (Arc::new(pattern).into(), None, f64::INFINITY);
    }

    pub fn population(&self) -> BigUint {
        self.tiles.as_ref().map_or_else(|| self.pattern().population(), |it| it.population().into())
    }

    /// The engine that made the last leap.
    pub fn engine(&self, settings: Settings) -> &'static str {
        if self.was_hashed || settings.choice == Choice::HashLife { "hashlife" } else { "tiles" }
    }

    /// How many tiles the next generation is likely to work on.
    pub fn activity(&self) -> f64 {
        self.tiles.as_ref().map_or_else(|| self.pattern().occupied(6), |it| it.active as f64)
    }

    /// After an error it is at some generation on the way.
    pub fn advance(&mut self, steps: u64, settings: Settings, effort: &Effort<'_>) -> Result<()> {
        let (first, is_plane) = (self.generation, self.rule.field == Field::PLANE);
        // Brent's method: a state is kept for twice as long as the one before it.
        let (mut kept, mut patience) = (None::<(Arc<Pattern>, u64)>, BETWEEN_LOOKS);
        while let done = (self.generation - first) as u64
            && let left @ 1.. = steps - done
        {
            let go_on = |more: u64| (effort.go_on)(done + more);
            let effort = &Effort::new(effort.threads, &go_on);
            if is_plane {
                self.on_plane(done, left, settings, effort)?;
                continue;
            }
            match &kept {
                _ if left <= BETWEEN_LOOKS => {}
                Some((pattern, then)) if **pattern == *self.pattern() => {
                    self.generation += u128::from(left - left % (done - then));
                    kept = None;
                    continue;
                }
                Some((_, then)) if done - then < patience => {}
                _ => (kept, patience) = (Some((self.shared(), done)), patience.saturating_mul(2)),
            }
            self.on_field(left, settings, effort)?;
        }
        Ok(())
    }

    fn fits_tiles(&self, settings: Settings) -> bool {
        let room = (settings.bytes / BYTES_A_TILE) as f64;
        match &self.tiles {
            Some(tiles) => (tiles.count() as f64) < room * 0.75,
            None => self.pattern().is_in_reach() && self.pattern().occupied(6) < room / 4.0,
        }
    }

    /// Some of the `left` generations. The tiles run in spells that double, and before each HashLife
    /// may try for the end, so that a wrong choice costs only a share of the time.
    fn on_plane(
        &mut self,
        done: u64,
        left: u64,
        settings: Settings,
        effort: &Effort<'_>,
    ) -> Result<()> {
        let allowance = match settings.choice {
            Choice::Tiles => return self.by_tiles(left, settings, effort),
            // Once all is still, any number of generations is free.
            _ if self.tiles.as_ref().is_some_and(|tiles| tiles.active == 0) => {
                return self.by_tiles(left, settings, effort);
            }
            Choice::Auto if self.fits_tiles(settings) => self.allowance(done, left),
            _ => u64::MAX,
        };
        if allowance > 0 {
            let pattern = self.shared();
            if let Some(next) =
                self.hashlife(settings).advance(&pattern, left, allowance, effort)?
            {
                self.set_pattern(next);
                (self.generation, self.was_hashed) = (self.generation + u128::from(left), true);
                return Ok(());
            }
            self.credit -= allowance as f64;
        }
        self.by_tiles(left.min(done.clamp(256, BURNING)), settings, effort)
    }

    /// The work that HashLife may try with.
    fn allowance(&mut self, done: u64, left: u64) -> u64 {
        let tiles = self.activity();
        let share = if self.was_hashed { 1.0 } else { TRIAL };
        let allowance = self.credit.min(tiles * left as f64) + tiles * left as f64 / share;
        let is_burning = done < BURNING;
        if allowance < WORTH_HASHING.max(16.0 * tiles) || is_burning && 2.0 * tiles > self.soup {
            return 0;
        }
        // It takes HashLife several futures for each distinct leaf, and in a soup they are all distinct.
        let leaves = self.pattern().tree.leaves.len() as f64;
        if is_burning && leaves > (8.0 * tiles).max(256.0) {
            self.soup = tiles;
            return 0;
        }
        if allowance < 8.0 * leaves { 0 } else { allowance as u64 }
    }

    fn hashlife(&mut self, settings: Settings) -> &mut HashLife {
        let kernel = || Kernel::new(self.rule.counts);
        self.hashlife.get_or_insert_with(|| Box::new(HashLife::new(kernel(), settings.bytes)))
    }

    fn by_tiles(&mut self, steps: u64, settings: Settings, effort: &Effort<'_>) -> Result<()> {
        let Rule { counts, field } = self.rule;
        let mut tiles = match self.tiles.take() {
            Some(tiles) => tiles,
            None => Tiles::new(Kernel::new(counts), field, self.pattern(), settings.bytes)?.into(),
        };
        let (mut done, work) = (0, tiles.work);
        let outcome = tiles.advance(&mut done, steps, effort);
        self.credit += (tiles.work - work) as f64 / TRIAL;
        (self.pattern, self.tiles, self.was_hashed) = (OnceLock::new(), Some(tiles), false);
        self.generation += u128::from(done);
        outcome
    }

    /// Some of the `left` generations on a bounded field.
    fn on_field(&mut self, left: u64, settings: Settings, effort: &Effort<'_>) -> Result<()> {
        let (Rule { counts, field }, spell) = (self.rule, left.min(BETWEEN_LOOKS));
        let hashes = match settings.choice {
            Choice::Auto => {
                let is_free = || seams::margin(&field, self.pattern()) > (4 * BETWEEN_LOOKS).into();
                !self.fits_tiles(settings) || left > 4 * BETWEEN_LOOKS && is_free()
            }
            choice => choice == Choice::HashLife,
        };
        if field.is_plain() && !hashes {
            return self.by_tiles(spell, settings, effort);
        }
        let (kernel, mut done) = (Kernel::new(counts), 0);
        while done < spell {
            let (pattern, go_on) = (self.shared(), |more: u64| (effort.go_on)(done + more));
            let effort = &Effort::new(effort.threads, &go_on);
            let most = if hashes { left - done } else { spell - done };
            let (next, steps) = seams::advance(&field, &pattern, most, |pattern, steps| {
                if hashes {
                    let next = self.hashlife(settings).advance(pattern, steps, u64::MAX, effort)?;
                    return Ok(next.unwrap_or_default());
                }
                let mut tiles = Tiles::new(kernel, Field::PLANE, pattern, settings.bytes)?;
                tiles.advance(&mut 0, steps, effort).map(|()| tiles.pattern())
            })?;
            self.set_pattern(next);
            (self.generation, self.was_hashed) = (self.generation + u128::from(steps), hashes);
            done += steps;
        }
        Ok(())
    }
}
