//! Many games that take a step together, and write what they show into arrays.

use kempelen::core::{Error, Player, Result, Rng, Turn};
use kempelen::session::Playthrough;

use crate::crew::Crew;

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
pub struct Rows<'a> {
    pub observations: &'a mut [f32],
    pub masks: &'a mut [bool],
    pub players: &'a mut [i64],
    pub rewards: &'a mut [f32],
    pub done: &'a mut [bool],
}

impl Rows<'_> {
    /// Those of each group, where these are of `count` tables.
    fn groups(mut self, count: usize) -> impl Iterator<Item = Self> {
        fn front<'a, T>(array: &mut &'a mut [T], left: usize) -> &'a mut [T] {
            array.split_off_mut(..array.len() / left * GROUP.min(left)).unwrap_or_default()
        }
        (1..=count).rev().step_by(GROUP).map(move |left| Self {
            observations: front(&mut self.observations, left),
            masks: front(&mut self.masks, left),
            players: front(&mut self.players, left),
            rewards: front(&mut self.rewards, left),
            done: front(&mut self.done, left),
        })
    }
}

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
    for row in 0..count {
        // Thousands of games do not fit the cache, so the next are fetched while this one is played.
        let [next, after] = [1, 2].map(|ahead| tables.get(row + ahead).map(|table| &table.game));
        Playthrough::prefetch(next, after);
        let (table, action) = (&mut tables[row], actions.map(|actions| actions[row]));
        let mover = table.step(action, &mut rewards[row * seats..][..seats], &mut done[row])?;
        let (seen, mask) =
            (&mut observations[row * size..][..size], &mut masks[row * width..][..width]);
        bytemuck::fill_zeroes(seen);
        mask.fill(false);
        table.game.observe(mover, seen)?;
        table.game.legal()?.iter().for_each(|&number| mask[number as usize] = true);
        players[row] = mover.0.into();
    }
    Ok(())
}

pub struct Tables {
    tables: Vec<Table>,
    crew: Crew,
}

impl Tables {
    pub fn new(start: &Playthrough, size: usize, threads: usize) -> Result<Self> {
        let table = || Table { game: start.clone(), luck: Rng::new(0), whim: Rng::new(0) };
        let tables = std::iter::repeat_with(table).take(size).collect();
        Ok(Self { tables, crew: Crew::new(threads)? })
    }

    pub fn seed(&mut self, seed: u64) {
        for (row, table) in (0..).zip(&mut self.tables) {
            (table.luck, table.whim) = (Rng::stream(seed, 2 * row), Rng::stream(seed, 2 * row + 1));
        }
    }

    pub fn game(&self, row: usize) -> &Playthrough {
        &self.tables[row].game
    }

    fn check(&self, actions: &[i64]) -> Result<()> {
        let groups = self.tables.chunks(GROUP).zip((0..).step_by(GROUP));
        self.crew.run(groups, |(tables, first)| {
            (first..).zip(tables).try_for_each(|(row, table)| {
                let (action, legal) = (actions[row], table.game.legal().unwrap_or_default());
                let is_legal = u32::try_from(action).is_ok_and(|number| legal.contains(&number));
                let fault = || Error::input(format!("action {action} is not legal in game {row}"));
                is_legal.then_some(()).ok_or_else(fault)
            })
        })
    }

    /// Without `actions`, every game begins again. If one is not legal, none is played.
    pub fn step(&mut self, actions: Option<&[i64]>, rows: Rows<'_>) -> Result<()> {
        actions.map_or(Ok(()), |actions| self.check(actions))?;
        let groups = rows.groups(self.tables.len()).zip(self.tables.chunks_mut(GROUP));
        self.crew.turn_round();
        self.crew.run(groups.zip((0..).step_by(GROUP)), |((rows, tables), first)| {
            advance(tables, actions.map(|actions| &actions[first..]), rows)
        })
    }

    /// Writes a legal action for each game, all equally likely.
    pub fn sample(&mut self, actions: &mut [i64]) -> Result<()> {
        let groups = self.tables.chunks_mut(GROUP).zip(actions.chunks_mut(GROUP));
        self.crew.run(groups, |(tables, actions)| {
            tables.iter_mut().zip(actions).try_for_each(|(table, action)| {
                let legal = table.game.legal()?;
                *action = legal.get(table.whim.below(legal.len())).map_or(-1, |&it| it.into());
                Ok(())
            })
        })
    }
}
