//! Many games that take a step together, and write what they show into NumPy's arrays.

use kempelen::core::{Error, Player, Result, Rng, Turn};
use kempelen::session::Playthrough;
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::Raise;
use crate::state::State;

/// The games that a thread takes at once.
const GROUP: usize = 64;
/// A game that chance ends before anyone has moved is dealt again, so many times at most.
const MOST_DEALS: usize = 1000;

/// One game after another. Its two sources of chance are its own, so threads change nothing.
struct Table {
    game: Playthrough,
    luck: Rng,
    whim: Rng,
}

/// The rows of some tables in each array.
struct Rows<'a> {
    observations: &'a mut [f32],
    masks: &'a mut [bool],
    players: &'a mut [i64],
    rewards: &'a mut [f32],
    done: &'a mut [bool],
}

/// The arrays, each flattened.
#[derive(FromPyObject)]
struct Arrays<'py>(
    PyReadwriteArray1<'py, f32>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray1<'py, i64>,
    PyReadwriteArray1<'py, f32>,
    PyReadwriteArray1<'py, bool>,
);

impl Table {
    fn play_chance(&mut self) -> Result<()> {
        while self.game.turn() == Turn::Chance {
            self.game.draw(&mut self.luck)?;
        }
        Ok(())
    }

    fn begin(&mut self) -> Result<Player> {
        for _ in 0..MOST_DEALS {
            self.game.restart();
            self.play_chance()?;
            if let Some(player) = self.game.turn().player() {
                return Ok(player);
            }
        }
        Err(Error::input("the game is over before anyone has moved"))
    }

    /// Plays `action` or else begins again, and says who is to move. A game that ends is paid, and another begun.
    fn step(
        &mut self,
        action: Option<i64>,
        rewards: &mut [f32],
        done: &mut bool,
    ) -> Result<Player> {
        let Some(action) = action else { return self.begin() };
        self.game.apply(action as u32)?;
        self.play_chance()?;
        self.game.turn().player().map(Ok).unwrap_or_else(|| {
            (0..).zip(rewards).for_each(|(seat, it)| *it = self.game.payoff(Player(seat)) as f32);
            *done = true;
            self.begin()
        })
    }
}

fn advance(tables: &mut [Table], actions: Option<&[i64]>, rows: Rows<'_>) -> Result<()> {
    let Rows { observations, masks, players, rewards, done } = rows;
    let count = tables.len();
    let (size, width, seats) =
        (observations.len() / count, masks.len() / count, rewards.len() / count);
    rewards.fill(0.0);
    done.fill(false);
    for (row, table) in tables.iter_mut().enumerate() {
        let action = actions.map(|actions| actions[row]);
        let mover = table.step(action, &mut rewards[row * seats..][..seats], &mut done[row])?;
        let (seen, mask) =
            (&mut observations[row * size..][..size], &mut masks[row * width..][..width]);
        seen.fill(0.0);
        mask.fill(false);
        table.game.observe(mover, seen)?;
        table.game.legal()?.iter().for_each(|&number| mask[number as usize] = true);
        players[row] = mover.0.into();
    }
    Ok(())
}

#[pyclass(module = "kempelen._native")]
pub struct Batch {
    tables: Vec<Table>,
    pool: ThreadPool,
    /// Steps go through the games one way and then the other, so each begins with those still in the processor's cache.
    is_backward: bool,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(start: &State, size: usize, threads: usize) -> PyResult<Self> {
        let table = || Table { game: start.game.clone(), luck: Rng::new(0), whim: Rng::new(0) };
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool
            .map_err(|error| Error::failure(format!("cannot start threads: {error}")))
            .raise()?;
        let tables = std::iter::repeat_with(table).take(size).collect();
        Ok(Self { tables, pool, is_backward: false })
    }

    fn seed(&mut self, seed: u64) {
        for (row, table) in (0..).zip(&mut self.tables) {
            (table.luck, table.whim) = (Rng::stream(seed, 2 * row), Rng::stream(seed, 2 * row + 1));
        }
    }

    /// Without `actions`, every game begins again. If one is not legal, none is played.
    fn step(
        &mut self,
        py: Python<'_>,
        actions: Option<PyReadonlyArray1<'_, i64>>,
        mut arrays: Arrays<'_>,
    ) -> PyResult<()> {
        let (
            Self { tables, pool, is_backward },
            Arrays(observations, masks, players, rewards, done),
        ) = (self, &mut arrays);
        let (actions, count) =
            (actions.as_ref().map(|it| it.as_slice()).transpose()?, tables.len());
        fn groups<T: Send>(array: &mut [T], count: usize) -> rayon::slice::ChunksMut<'_, T> {
            array.par_chunks_mut(array.len() / count * GROUP)
        }
        let rows = (
            groups(observations.as_slice_mut()?, count),
            groups(masks.as_slice_mut()?, count),
            groups(players.as_slice_mut()?, count),
            groups(rewards.as_slice_mut()?, count),
            groups(done.as_slice_mut()?, count),
        );
        let work = || {
            let is_refused = |(table, &action): (&Table, &i64)| {
                let number = u32::try_from(action).ok();
                !number
                    .is_some_and(|number| table.game.legal().is_ok_and(|it| it.contains(&number)))
            };
            let given = actions.unwrap_or_default();
            if let Some(row) =
                tables.par_iter().zip(given).with_min_len(8 * GROUP).position_first(is_refused)
            {
                return Err(Error::input(format!(
                    "action {} is not legal in game {row}",
                    given[row]
                )));
            }
            let groups = tables.par_chunks_mut(GROUP).zip(rows.into_par_iter()).enumerate().map(
                |(group, (tables, (observations, masks, players, rewards, done)))| {
                    let rows = Rows { observations, masks, players, rewards, done };
                    advance(tables, actions.map(|actions| &actions[group * GROUP..]), rows)
                },
            );
            *is_backward ^= true;
            if *is_backward { groups.rev().collect() } else { groups.collect() }
        };
        py.detach(|| pool.install(work)).raise()
    }

    /// Writes a legal action for each game, all equally likely.
    fn sample(&mut self, py: Python<'_>, mut actions: PyReadwriteArray1<'_, i64>) -> PyResult<()> {
        let (Self { tables, pool, .. }, actions) = (self, actions.as_slice_mut()?);
        let draw = |(table, action): (&mut Table, &mut i64)| {
            let legal = table.game.legal()?;
            *action = legal.get(table.whim.below(legal.len())).map_or(-1, |&number| number.into());
            Ok(())
        };
        py.detach(|| {
            pool.install(|| {
                tables.par_iter_mut().zip(actions).with_min_len(8 * GROUP).try_for_each(draw)
            })
        })
        .raise()
    }

    fn state(&self, row: usize, owner: Py<PyAny>) -> State {
        State::new(self.tables[row].game.clone(), Some(owner))
    }
}
