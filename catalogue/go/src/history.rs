//! The boards that a game has had, for the superko rule. States share all but their latest.

use std::sync::Arc;

use crate::board::Board;

const SIEVE_WORDS: usize = 32;

#[derive(Clone, Default)]
pub struct History {
    boards: Boards,
    /// A bit for each key, by which most other keys are known to be new without a look at the boards.
    sieve: [u64; SIEVE_WORDS],
}

#[derive(Clone, Default)]
struct Boards(Option<Arc<Entry>>);

struct Entry {
    key: u64,
    /// The most stones on this board or any before it.
    most: usize,
    before: Boards,
}

/// A key's word and bit in the sieve.
fn hole(key: u64) -> (usize, u64) {
    ((key / 64) as usize % SIEVE_WORDS, 1 << (key % 64))
}

impl History {
    pub fn push(&mut self, board: &Board) {
        let (before, (word, bit)) = (std::mem::take(&mut self.boards), hole(board.key));
        let most = before.0.as_ref().map_or(0, |last| last.most).max(board.stone_count());
        self.boards = Boards(Some(Arc::new(Entry { key: board.key, most, before })));
        self.sieve[word] |= bit;
    }

    /// Whether it has the board with this key and so many stones. Boards fill up, so few are looked at.
    #[inline]
    pub fn has(&self, (key, stones): (u64, usize)) -> bool {
        let (word, bit) = hole(key);
        let entries =
            std::iter::successors(self.boards.0.as_deref(), |entry| entry.before.0.as_deref());
        self.sieve[word] & bit != 0
            && entries.take_while(|entry| entry.most >= stones).any(|entry| entry.key == key)
    }
}

/// A long game must not be dropped by recursion.
impl Drop for Boards {
    fn drop(&mut self) {
        while let Some(mut entry) = self.0.take().and_then(Arc::into_inner) {
            self.0 = entry.before.0.take();
        }
    }
}
