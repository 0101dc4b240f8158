//! The games that are learnt from.

use std::collections::VecDeque;

use kempelen_core::Rng;
use kempelen_learn::Lesson;
use kempelen_session::Rehearsal;

/// One game in so many is held out, to measure the loss on. It is prime, so that a recipe's games all take part.
const HELD_OUT: u64 = 31;
/// The loss is measured on no more of those, the latest.
const MOST_JUDGED: usize = 2000;
/// A game gives about one in so many of its positions at a time, since neighbours are much alike.
const STRIDE: usize = 8;
/// Older games go once there are so many positions.
const MOST_POSITIONS: usize = 30_000_000;

pub struct Kept {
    pub rehearsal: Box<dyn Rehearsal>,
    pub positions: usize,
}

#[derive(Default)]
pub struct Library {
    /// The number of the first game.
    first: u64,
    games: VecDeque<Kept>,
}

impl Library {
    /// Adds the games that follow its last, of which the first has this number.
    pub fn extend(&mut self, first: u64, games: impl IntoIterator<Item = Kept>) {
        self.first = first - self.games.len() as u64;
        self.games.extend(games);
    }

    /// The positions in the games from a number on.
    pub fn positions(&self, from: u64) -> usize {
        let games = self.games.iter().skip(from.saturating_sub(self.first) as usize);
        games.map(|game| game.positions).sum()
    }

    /// Drops the oldest `batches` that end before the game `from`, and those for which there is no room.
    pub fn forget(&mut self, batches: &mut Vec<u64>, from: u64) {
        while let Some(&next) = batches.get(1)
            && (next <= from || self.positions(0) > MOST_POSITIONS)
        {
            self.games.drain(..(next - self.first) as usize);
            self.first = next;
            batches.remove(0);
        }
    }

    fn is_held_out(&self, index: usize) -> bool {
        (self.first + index as u64) % HELD_OUT == HELD_OUT - 1
    }

    pub fn teach(&self, rng: &mut Rng, lesson: &mut Lesson<'_>) {
        let index = rng.below(self.games.len());
        if !self.is_held_out(index) {
            self.games[index].rehearsal.teach(STRIDE, rng, lesson);
        }
    }

    pub fn examine(&self, lesson: &mut Lesson<'_>) {
        let held_out = (0..self.games.len()).rev().filter(|&index| self.is_held_out(index));
        for index in held_out.take(MOST_JUDGED) {
            self.games[index].rehearsal.teach(1, &mut Rng::new(0), lesson);
        }
    }
}
