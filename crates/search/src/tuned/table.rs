//! The lock-free transposition table.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::hints;
use crate::Budget;
use crate::score::is_decisive;
use crate::trace::Why;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    /// What a node's score is, given the window that it began with.
    #[inline]
    pub fn of(score: i32, alpha: i32, beta: i32) -> (Self, Why) {
        match score {
            _ if score >= beta => (Self::Lower, Why::Cutoff),
            _ if score > alpha => (Self::Exact, Why::BackedUp),
            _ => (Self::Upper, Why::BackedUp),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub score: i32,
    /// The key of the best action. It is only ever matched against legal actions, so a collision
    /// cannot bring in an illegal one.
    pub action: u16,
    pub depth: u8,
    pub bound: Bound,
    /// Whether every line beneath it reached the end of the game.
    pub complete: bool,
}

const AGE_SHIFT: u32 = 59;

impl Entry {
    pub const NO_ACTION: u16 = u16::MAX;

    /// Its score where that is known to be nearer the truth than `evaluation`.
    #[inline]
    pub fn refine(self, evaluation: i32) -> i32 {
        let useless = if self.score > evaluation { Bound::Upper } else { Bound::Lower };
        if self.bound == useless || is_decisive(self.score) { evaluation } else { self.score }
    }

    fn pack(self, age: u64) -> u64 {
        u64::from(self.score as u32)
            | u64::from(self.action) << 32
            | u64::from(self.depth) << 48
            | (self.bound as u64) << 56
            | u64::from(self.complete) << 58
            | age << AGE_SHIFT
    }

    fn unpack(data: u64) -> Option<Self> {
        let bound = match data >> 56 & 3 {
            0 => return None,
            1 => Bound::Upper,
            2 => Bound::Lower,
            _ => Bound::Exact,
        };
        let (action, depth) = ((data >> 32) as u16, (data >> 48) as u8);
        Some(Self { score: data as i32, action, depth, bound, complete: data >> 58 & 1 == 1 })
    }
}

/// `key ^ data` and `data`. A write torn by another thread fails the check (Hyatt and Mann).
type Slot = [AtomicU64; 2];

/// Buckets of two slots: one that prefers depth, and one that takes everything else.
#[derive(Default)]
pub(super) struct Table {
    slots: Box<[Slot]>,
    /// The slot at which the buckets begin, so that none lies across two cache lines.
    first: usize,
    buckets: usize,
    age: u64,
    is_fixed: bool,
}

impl Table {
    /// A table for one thread's nodes near the leaves. They are many and cheap, and a table that
    /// fits the processor's cache saves each of them a wait for memory.
    pub fn small(budget: &Budget) -> Self {
        let mut table = Self::default();
        table.resize(
            Self::wanted(budget).min(Self::most(budget) / 8 / budget.threads.max(1)).clamp(1, 8192),
        );
        table
    }

    pub fn fixed(megabytes: usize) -> Self {
        let mut table = Self { is_fixed: true, ..Self::default() };
        table.resize((megabytes.saturating_mul(1 << 20) / size_of::<[Slot; 2]>()).max(64));
        hints::use_large_pages(&mut table.slots);
        table
    }

    /// Starts a new search, with no more room than its budget can fill.
    pub fn prepare(&mut self, budget: &Budget) {
        let size = self.buckets;
        if !self.is_fixed && (Self::wanted(budget) > 2 * size || size > Self::most(budget)) {
            self.resize(Self::wanted(budget));
            // Reading an untouched page and then writing it makes the system interrupt every other
            // thread of the search. Writing to each page first avoids that, and is worth it when a
            // time limit has sized the table.
            if budget.threads > 1 && budget.time.is_some() {
                const SLOTS_IN_A_PAGE: usize = 4096 / size_of::<Slot>();
                self.slots
                    .iter()
                    .step_by(SLOTS_IN_A_PAGE)
                    .for_each(|slot| slot[0].store(0, Relaxed));
            }
        }
        self.age = (self.age + 1) % (1 << (64 - AGE_SHIFT));
    }

    fn most(budget: &Budget) -> usize {
        budget.table_bytes() / size_of::<[Slot; 2]>()
    }

    fn wanted(budget: &Budget) -> usize {
        const STORES_A_SECOND: f64 = 1e6;
        let by_time = budget.time.map(|time| time.as_secs_f64() * STORES_A_SECOND);
        let by_depth = budget.depth.map(|depth| 8u64.saturating_pow(depth));
        let limits = [budget.nodes, by_time.map(|stores| stores as u64), by_depth];
        limits.into_iter().flatten().fold(Self::most(budget) as u64, u64::min).max(64) as usize
    }

    fn resize(&mut self, buckets: usize) {
        self.slots = Box::default();
        // Zeroed pages cost nothing until they are touched. If the system refuses, ask for less.
        let mut sizes = std::iter::successors(Some(buckets), |size| Some(size / 2));
        self.slots = sizes
            .find_map(|size| bytemuck::try_zeroed_slice_box(2 * size + 1).ok())
            .expect("the sizes never end");
        self.first = self.slots.as_ptr().addr() / size_of::<Slot>() % 2;
        self.buckets = self.slots.len() / 2;
    }

    #[inline]
    fn bucket(&self, key: u64) -> [&Slot; 2] {
        let index = self.first + 2 * ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        [&self.slots[index], &self.slots[index + 1]]
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        kempelen_core::prefetch(self.bucket(key)[0]);
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.bucket(key).into_iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            Entry::unpack(data).filter(|_| check.load(Relaxed) ^ data == key)
        })
    }

    #[inline]
    pub fn put(&self, key: u64, entry: Entry) {
        let [deep, recent] = self.bucket(key);
        let old = deep[1].load(Relaxed);
        let gives_way = old >> AGE_SHIFT != self.age
            || deep[0].load(Relaxed) ^ old == key
            || Entry::unpack(old).is_none_or(|old| old.depth <= entry.depth);
        let ([check, data], packed) = (if gives_way { deep } else { recent }, entry.pack(self.age));
        check.store(key ^ packed, Relaxed);
        data.store(packed, Relaxed);
    }
}
