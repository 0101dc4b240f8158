//! Looking ahead when both choose at once: a position's value is that of the table of its successors' values.

use kempelen_search::matrix::solve_lazily;
use kempelen_search::{Budget, Meter, Stopped};
use rustc_hash::FxHashMap;

use super::field::{self, ALL, Field, completions, turned};
use super::rules::{Duel, State};

const BYTES_AN_ENTRY: usize = 64;

/// Sets of cells to place, each with its probability.
pub type Mix = Vec<(u32, f64)>;

pub struct Outlook {
    /// For the mover.
    pub value: f64,
    /// The mover's mix and the other's.
    pub mixes: [Mix; 2],
    /// Whether each set stands for all its turns and reflections.
    pub is_symmetric: bool,
    /// Whether no estimate went into it.
    pub is_exact: bool,
}

pub struct Search<'a> {
    duel: &'a Duel,
    pub meter: Meter,
    /// By the field, the generations to look, and whether the game ends then: the value, and if it is exact.
    known: FxHashMap<(Field, u32, bool), (f64, bool)>,
    room: usize,
    /// Whether a value since this was last cleared has been an estimate.
    has_guessed: bool,
}

/// How much nearer to dying out the other colour is. The constants are fitted to values from self-play.
fn estimate(field: Field) -> f64 {
    let next = field::next(field);
    let danger = |seat: usize| {
        let count = |set: u32| f64::from(set.count_ones());
        0.66 / (2.0 + count(field[seat]))
            + 0.46 / (2.0 + count(next[seat]))
            + 0.40 / (4.0 + count(field::held(field[seat])))
    };
    danger(1) - danger(0)
}

impl<'a> Search<'a> {
    pub fn new(duel: &'a Duel, budget: &Budget) -> Self {
        let room = budget.megabytes.saturating_mul(1 << 20) / BYTES_AN_ENTRY;
        Self {
            duel,
            meter: Meter::new(budget),
            known: FxHashMap::default(),
            room,
            has_guessed: false,
        }
    }

    /// What the first colour can expect once both have `picked`, looking `depth` generations on from there.
    fn after(
        &mut self,
        field: Field,
        picked: Field,
        generation: u32,
        depth: u32,
    ) -> Result<f64, Stopped> {
        let (field, generation) = self.duel.onward(field, picked, generation);
        if let Some(result) = self.duel.result(field, generation) {
            return Ok(result.into());
        } else if depth == 1 {
            self.has_guessed = true;
            return Ok(estimate(field));
        }
        let left = self.duel.generations - generation;
        let key = (field, left.min(depth - 1), left < depth);
        let (value, is_exact) = match self.known.get(&key) {
            Some(&known) => known,
            None => {
                self.meter.tick()?;
                let had_guessed = std::mem::take(&mut self.has_guessed);
                let picks = completions(0, ALL & !(field[0] | field[1]), 1);
                let found = solve_lazily((picks.len(), picks.len()), |row, column| {
                    self.after(field, [picks[row], picks[column]], generation, depth - 1)
                })?;
                let entry = (found.value, !std::mem::replace(&mut self.has_guessed, had_guessed));
                if self.known.len() >= self.room {
                    self.known.clear();
                }
                *self.known.entry(key).or_insert(entry)
            }
        };
        self.has_guessed |= !is_exact;
        Ok(value)
    }

    /// Looks `depth` generations ahead for `seat`. A look of one generation is never stopped.
    pub fn look(&mut self, state: &State, seat: usize, depth: u32) -> Result<Outlook, Stopped> {
        let (field, chosen) = ([state.field[seat], state.field[1 - seat]], state.picked[seat]);
        let is_symmetric = state.generation == 0 && chosen == 0;
        let ways = if is_symmetric { 8 } else { 1 };
        let [rows, columns] = [chosen, 0].map(|chosen| {
            let mut sets = completions(chosen, state.free(), state.quota());
            sets.retain(|&set| (0..ways).all(|way| turned(set, way) >= set));
            sets
        });
        let images: Vec<Vec<u32>> =
            columns.iter().map(|&set| (0..ways).map(|way| turned(set, way)).collect()).collect();
        self.has_guessed = false;
        let found = solve_lazily((rows.len(), columns.len()), |row, column| {
            images[column].iter().try_fold(0.0, |sum, &other| {
                Ok(sum
                    + self.after(field, [rows[row], other], state.generation, depth)? / ways as f64)
            })
        })?;
        let mix = |mix: &[(usize, f64)], sets: &[u32]| {
            mix.iter().map(|&(at, it)| (sets[at], it)).collect()
        };
        let mixes = [mix(&found.rows, &rows), mix(&found.columns, &columns)];
        // Rounding must not put a sign on an even game.
        let value = if found.value.abs() < 1e-9 { 0.0 } else { found.value };
        Ok(Outlook { value, mixes, is_symmetric, is_exact: !self.has_guessed })
    }
}
