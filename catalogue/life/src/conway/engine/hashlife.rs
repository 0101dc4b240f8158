//! The engine for order: Bill Gosper's HashLife, which works out each distinct square's future once.

use kempelen_core::{Effort, Error, Result};

use super::bits::Kernel;
use super::middle::Middle;
use crate::conway::tree::{Id, LEAF_LEVEL, Pattern, Store};

/// Marks a future that is as far off as its square allows: a quarter of its side, in generations.
const FULL: u32 = 1 << 31;
/// Marks one that is nearer, by the present pace.
const PACED: u32 = 1 << 30;
const WORK_BETWEEN_LOOKS: u64 = 1 << 10;

pub struct HashLife {
    kernel: Kernel,
    store: Store,
    most_bytes: usize,
    /// A step is two to this power, in generations.
    pace: u32,
    /// The squares whose futures hold only at this pace.
    paced: Vec<Id>,
    /// The squares that the work in hand still needs.
    held: Vec<Id>,
    /// How many futures have been worked out.
    pub work: u64,
}

/// One leap, with its limits.
struct Leap<'a> {
    life: &'a mut HashLife,
    most_work: u64,
    go_on: &'a dyn Fn() -> Result<()>,
    /// Why it stopped, unless that was the limit of work.
    fault: Option<Error>,
}

impl HashLife {
    pub fn new(kernel: Kernel, most_bytes: usize) -> Self {
        let (store, paced, held) = (Store::default(), Vec::new(), Vec::new());
        Self { kernel, store, most_bytes, pace: 0, paced, held, work: 0 }
    }

    /// `pattern` after `steps` generations, or `None` if that takes more than so much `work`.
    pub fn advance(
        &mut self,
        pattern: &Pattern,
        steps: u64,
        work: u64,
        effort: &Effort<'_>,
    ) -> Result<Option<Pattern>> {
        let (mut root, mut level) = self.store.import(pattern, 0);
        let most_work = self.work.saturating_add(work);
        // The short steps come first, while a growing pattern is small.
        for pace in crate::ones(steps).map(|pace| pace as u32) {
            self.set_pace(pace);
            (root, level) = self.store.trim(root, level);
            // The future is of the middle half, and life may spread by an eighth of the side.
            let roomy = level.max(pace + 1) + 2;
            root = (level..roomy).fold(root, |root, _| self.store.surround(root));
            self.held = vec![root];
            let go_on = || (effort.go_on)(steps & ((1 << pace) - 1));
            let mut leap = Leap { life: self, most_work, go_on: &go_on, fault: None };
            let Some(next) = leap.look().and_then(|()| leap.future(root, roomy)) else {
                return leap.fault.map_or(Ok(None), Err);
            };
            (root, level) = (next, roomy - 1);
        }
        Ok(Some(self.store.freeze(root, level)))
    }

    fn set_pace(&mut self, pace: u32) {
        if std::mem::replace(&mut self.pace, pace) != pace {
            for id in self.paced.drain(..) {
                let future = &mut self.store.tree.nodes[id as usize].future;
                *future &= if *future & PACED == 0 { !0 } else { 0 };
            }
        }
    }

    /// Frees what is not needed: first keeping what is known of the rest, and if that is too much, not.
    fn collect(&mut self) -> Result<()> {
        self.store.collect(&self.held, |future| *future & !(FULL | PACED));
        if self.store.bytes() > self.most_bytes / 4 * 3 {
            self.store.collect(&self.held, |future| {
                *future = 0;
                0
            });
        }
        self.paced.retain(|&id| self.store.tree.nodes[id as usize].future & PACED != 0);
        if self.store.bytes() > self.most_bytes / 8 * 7 {
            return Err(Error::failure("the pattern is too large for HashLife; give more memory="));
        }
        Ok(())
    }

    #[inline]
    fn middle(&mut self, [a, b, c, d]: [Id; 4], generations: u32) -> Id {
        let tree = &self.store.tree;
        let quarters = [tree.leaf(a), tree.leaf(b), tree.leaf(c), tree.leaf(d)];
        let leaf = self.kernel.run(Middle { quarters, generations });
        self.store.leaf(leaf)
    }
}

impl Leap<'_> {
    #[cold]
    fn look(&mut self) -> Option<()> {
        let is_full = self.life.store.bytes() > self.life.most_bytes;
        let room = if is_full { self.life.collect() } else { Ok(()) };
        self.fault = room.and_then(|()| (self.go_on)()).err();
        (self.fault.is_none() && self.life.work < self.most_work).then_some(())
    }

    /// The middle half of a square that is held, one step on or as far as the square allows.
    #[inline(always)]
    fn future(&mut self, id: Id, level: u32) -> Option<Id> {
        let mark = if level - 2 > self.life.pace { PACED } else { FULL };
        let known = self.life.store.tree.nodes[id as usize].future;
        if known & mark != 0 || id == 0 {
            return Some(known & !mark);
        }
        let future = self.work_out(id, level, mark)?;
        self.life.store.tree.nodes[id as usize].future = future | mark;
        if mark == PACED {
            self.life.paced.push(id);
        }
        Some(future)
    }

    /// The futures of squares of one level, which stay held.
    #[inline(always)]
    fn futures<const N: usize>(&mut self, mut squares: [Id; N], level: u32) -> Option<[Id; N]> {
        self.life.held.extend_from_slice(&squares);
        for square in &mut squares {
            *square = self.future(*square, level)?;
            self.life.held.push(*square);
        }
        Some(squares)
    }

    fn work_out(&mut self, id: Id, level: u32, mark: u32) -> Option<Id> {
        self.life.work += 1;
        if self.life.work.is_multiple_of(WORK_BETWEEN_LOOKS) {
            self.look()?;
        }
        let (store, held) = (&mut self.life.store, self.life.held.len());
        let [a, b, c, d] = store.tree.quarters(id);
        if level == LEAF_LEVEL + 1 {
            return Some(self.life.middle([a, b, c, d], 1 << self.life.pace.min(3)));
        }
        // 1. Nine overlapping squares of half the side, and their futures.
        let [p, q, r, s] = [a, b, c, d].map(|quarter| store.tree.quarters(quarter));
        let nine = [
            a,
            store.join([p[1], q[0], p[3], q[2]]),
            b,
            store.join([p[2], p[3], r[0], r[1]]),
            store.join([p[3], q[2], r[1], s[0]]),
            store.join([q[2], q[3], s[0], s[1]]),
            c,
            store.join([r[1], s[0], r[3], s[2]]),
            d,
        ];
        let nine = self.futures(nine, level - 1)?;
        // 2. Those make four squares, whose middles are taken as they are or as far on again.
        let four = [0, 1, 3, 4].map(|k| [nine[k], nine[k + 1], nine[k + 3], nine[k + 4]]);
        let store = &mut self.life.store;
        let quarters = if mark == FULL {
            let four = four.map(|quarters| store.join(quarters));
            self.futures(four, level - 1)?
        } else if level == LEAF_LEVEL + 2 {
            four.map(|leaves| self.life.middle(leaves, 0))
        } else {
            four.map(|it| store.join(std::array::from_fn(|k| store.tree.quarters(it[k])[3 - k])))
        };
        self.life.held.truncate(held);
        Some(self.life.store.join(quarters))
    }
}
