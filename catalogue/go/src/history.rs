//! The boards that a game has had, for the superko rule. States share all but their latest few.

use std::sync::Arc;

use kempelen_core::Player;

use crate::board::Board;

const SIEVE_WORDS: usize = 64;
const PAGE_KEYS: usize = 15;

#[derive(Clone)]
pub struct History {
    page: Page,
    /// Three bits for each set of one side's stones that there has been. A move takes none of the mover's own,
    /// so this clears most moves without a look at what they capture, or at the boards.
    sieve: [u64; SIEVE_WORDS],
}

#[derive(Clone, Default)]
struct Page {
    /// The most stones on any of these boards or those before them.
    most: usize,
    before: Option<Arc<Page>>,
    filled: usize,
    keys: [u64; PAGE_KEYS],
}

/// A key's word and bits in the sieve.
#[inline]
fn holes(key: u64) -> (usize, u64) {
    let bit = |shift: u32| 1 << ((key >> shift) % 64);
    (key as usize % SIEVE_WORDS, bit(8) | bit(16) | bit(24))
}

impl History {
    pub fn new(board: &Board) -> Self {
        let mut history = Self { page: Page::default(), sieve: [0; SIEVE_WORDS] };
        history.push(board);
        history
    }

    pub fn push(&mut self, board: &Board) {
        let page = &mut self.page;
        if page.filled == PAGE_KEYS {
            let full = std::mem::take(page);
            (page.most, page.before) = (full.most, Some(Arc::new(full)));
        }
        page.keys[page.filled] = board.key();
        (page.filled, page.most) = (page.filled + 1, page.most.max(board.stone_count()));
        board.keys.map(holes).into_iter().for_each(|(word, bits)| self.sieve[word] |= bits);
    }

    /// Whether a move on an empty point would bring a board back.
    #[inline]
    pub fn is_repeated_by(&self, board: &Board, point: usize, side: Player) -> bool {
        let (word, bits) = holes(board.own_key_after(point, side));
        self.sieve[word] & bits == bits && self.has(board.after(point, side))
    }

    /// Whether it has the board with this key and so many stones. Boards fill up, so few are looked at.
    fn has(&self, (key, stones): (u64, usize)) -> bool {
        std::iter::successors(Some(&self.page), |page| page.before.as_deref())
            .take_while(|page| page.most >= stones)
            .any(|page| page.keys[..page.filled].contains(&key))
    }
}

/// A long game must not be dropped by recursion.
impl Drop for Page {
    fn drop(&mut self) {
        while let Some(mut page) = self.before.take().and_then(Arc::into_inner) {
            self.before = page.before.take();
        }
    }
}
