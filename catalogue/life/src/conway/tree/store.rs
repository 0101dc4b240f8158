//! The place where squares are made, so that equal ones get one id, and where unused ones are collected.

use kempelen_core::Area;
use rustc_hash::FxHashMap;

use super::{Each, Id, LEAF, LEAF_LEVEL, Leaf, Node, Pattern, Place, Tree};

/// What a square costs besides itself: its slots in the index, its mark and its place in a free list.
const OVERHEAD: usize = 17;

#[inline]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xbf58_476d_1ce4_e5b9);
    (product >> 64) as u64 ^ product as u64
}

trait Square: Copy + Default {
    fn key(&self) -> u64;
    fn is_like(&self, other: &Self) -> bool;
}

impl Square for Leaf {
    #[inline]
    fn key(&self) -> u64 {
        let [a, b, c, d] = self.0;
        fold(fold(a, b), fold(c, d))
    }

    #[inline]
    fn is_like(&self, other: &Self) -> bool {
        self == other
    }
}

impl Square for Node {
    #[inline]
    fn key(&self) -> u64 {
        let [a, b, c, d] = self.quarters.map(u64::from);
        fold(a | b << 32, c | d << 32)
    }

    #[inline]
    fn is_like(&self, other: &Self) -> bool {
        self.quarters == other.quarters
    }
}

/// A hash table of places in a list. The bits of a slot that no place needs hold more of the key, so
/// that a probe seldom has to look at the list.
struct Index {
    slots: Vec<u32>,
    free: Vec<u32>,
}

impl Default for Index {
    fn default() -> Self {
        Self { slots: vec![0; 256], free: Vec::new() }
    }
}

impl Index {
    #[inline]
    fn place<S: Square>(&mut self, list: &mut Vec<S>, square: S) -> u32 {
        let (key, mask) = (square.key(), self.slots.len() as u32 - 1);
        let (mut at, tag) = ((key >> 32) as u32 & mask, key as u32 & !mask);
        while let slot @ 1.. = self.slots[at as usize] {
            if slot & !mask == tag && list[(slot & mask) as usize].is_like(&square) {
                return slot & mask;
            }
            at = (at + 1) & mask;
        }
        let place = self.free.pop().unwrap_or_else(|| {
            list.push(square);
            list.len() as u32 - 1
        });
        (list[place as usize], self.slots[at as usize]) = (square, tag | place);
        if list.len() > self.slots.len() / 16 * 11 {
            self.rebuild(list, 2 * self.slots.len());
        }
        place
    }

    #[cold]
    fn rebuild<S: Square>(&mut self, list: &[S], slots: usize) {
        // The old table goes first, so that the two are never in memory together.
        self.slots = Vec::new();
        self.slots = vec![0; slots];
        let mask = slots as u32 - 1;
        for (place, square) in (0..).zip(list).filter(|(_, it)| !it.is_like(&S::default())) {
            let key = square.key();
            let mut at = (key >> 32) as u32 & mask;
            while self.slots[at as usize] != 0 {
                at = (at + 1) & mask;
            }
            self.slots[at as usize] = key as u32 & !mask | place;
        }
    }

    fn sweep<S: Square>(&mut self, list: &mut [S], kept: &[bool]) {
        self.free.clear();
        for place in (1..list.len()).rev().filter(|&place| !kept[place]) {
            list[place] = S::default();
            self.free.push(place as u32);
        }
        self.rebuild(list, self.slots.len());
    }
}

#[derive(Default)]
pub struct Store {
    pub tree: Tree,
    leaves: Index,
    nodes: Index,
}

impl Store {
    #[inline]
    pub fn leaf(&mut self, leaf: Leaf) -> Id {
        if leaf == Leaf::default() {
            return 0;
        }
        LEAF | self.leaves.place(&mut self.tree.leaves, leaf)
    }

    #[inline]
    pub fn join(&mut self, quarters: [Id; 4]) -> Id {
        if quarters == [0; 4] {
            return 0;
        }
        self.nodes.place(&mut self.tree.nodes, Node { quarters, future: 0 })
    }

    /// The memory that the squares in use take.
    pub fn bytes(&self) -> usize {
        (self.tree.leaves.len() - self.leaves.free.len()) * (size_of::<Leaf>() + OVERHEAD)
            + (self.tree.nodes.len() - self.nodes.free.len()) * (size_of::<Node>() + OVERHEAD)
    }

    /// Frees every square that `roots` do not reach. `keep` may change a node's future, and names the
    /// square that this holds on to.
    pub fn collect(&mut self, roots: &[Id], keep: impl Fn(&mut u32) -> Id) {
        let Tree { leaves, nodes } = &mut self.tree;
        let mut kept = Each { leaves: vec![false; leaves.len()], nodes: vec![false; nodes.len()] };
        let mut waiting = roots.to_vec();
        while let Some(id) = waiting.pop() {
            if id & LEAF != 0 {
                kept.leaves[(id & !LEAF) as usize] = true;
            } else if !std::mem::replace(&mut kept.nodes[id as usize], true) {
                let node = &mut nodes[id as usize];
                waiting.extend(node.quarters);
                waiting.push(keep(&mut node.future));
            }
        }
        self.leaves.sweep(leaves, &kept.leaves);
        self.nodes.sweep(nodes, &kept.nodes);
    }

    /// The root of `pattern`, in a square of at least `level`, and that square's level.
    pub fn import(&mut self, pattern: &Pattern, level: u32) -> (Id, u32) {
        let leaves = pattern.tree.leaves.iter().map(|&leaf| self.leaf(leaf)).collect();
        let mut ids = Each { leaves, nodes: vec![0] };
        for node in &pattern.tree.nodes[1..] {
            ids.nodes.push(self.join(node.quarters.map(|quarter| ids[quarter])));
        }
        let root = (pattern.level..level).fold(ids[pattern.root], |root, _| self.surround(root));
        (root, level.max(pattern.level))
    }

    /// The square one level up that has `id` in its middle.
    pub fn surround(&mut self, id: Id) -> Id {
        let [a, b, c, d] = self.tree.quarters(id);
        let quarters = [[0, 0, 0, a], [0, 0, b, 0], [0, c, 0, 0], [d, 0, 0, 0]];
        let quarters = quarters.map(|quarter| self.join(quarter));
        self.join(quarters)
    }

    /// The smallest square about the same middle that holds all of `id`, and its level.
    pub fn trim(&mut self, mut id: Id, mut level: u32) -> (Id, u32) {
        while level > LEAF_LEVEL + 1 {
            match self.tree.quarters(id).map(|quarter| self.tree.quarters(quarter)) {
                [[0, 0, 0, a], [0, 0, b, 0], [0, c, 0, 0], [d, 0, 0, 0]] => {
                    (id, level) = (self.join([a, b, c, d]), level - 1);
                }
                _ => break,
            }
        }
        (id, level)
    }

    /// The square `id`, which is above the leaves, as a pattern of its own.
    pub fn freeze(&mut self, id: Id, level: u32) -> Pattern {
        fn copy(from: &Tree, id: Id, to: &mut Tree, done: &mut FxHashMap<Id, Id>) -> Id {
            if let Some(&known) = done.get(&id) {
                return known;
            }
            let new = if id & LEAF == 0 {
                let quarters = from.quarters(id).map(|quarter| copy(from, quarter, to, done));
                to.nodes.push(Node { quarters, future: 0 });
                to.nodes.len() as Id - 1
            } else {
                to.leaves.push(*from.leaf(id));
                LEAF | (to.leaves.len() as Id - 1)
            };
            done.insert(id, new);
            new
        }
        let ((id, level), mut tree) = (self.trim(id, level), Tree::default());
        let root = copy(&self.tree, id, &mut tree, &mut FxHashMap::from_iter([(0, 0)]));
        Pattern::new(tree, root, level)
    }

    /// `below` with the cells of `above` made `alive` or dead. The two have one level.
    pub(super) fn overlay(&mut self, below: Id, above: Id, alive: bool) -> Id {
        if above == 0 || below == 0 {
            return if alive { below | above } else { below };
        } else if below & LEAF != 0 {
            let [below, above] = [below, above].map(|id| self.tree.leaf(id).0);
            let word = |k: usize| if alive { below[k] | above[k] } else { below[k] & !above[k] };
            return self.leaf(Leaf(std::array::from_fn(word)));
        }
        let [below, above] = [below, above].map(|id| self.tree.quarters(id));
        let quarters = std::array::from_fn(|k| self.overlay(below[k], above[k], alive));
        self.join(quarters)
    }

    /// What lies in `area` of the square whose top left cell is at `(x, y)`.
    pub(super) fn clip(&mut self, id: Id, level: u32, (x, y): Place, area: &Area) -> Id {
        let (last, half) = ((1 << level) - 1, 1 << (level - 1));
        if id == 0 || area.holds((x, y)) && area.holds((x + last, y + last)) {
            return id;
        } else if !area.meets(&Area { left: x, top: y, right: x + last, bottom: y + last }) {
            return 0;
        } else if level == LEAF_LEVEL {
            let mut leaf = Leaf::default();
            let cells = self.tree.leaf(id).cells();
            cells
                .filter(|&(column, row)| area.holds((x + column as i128, y + row as i128)))
                .for_each(|(column, row)| leaf.add_row(row, 1 << column));
            return self.leaf(leaf);
        }
        let quarters = self.tree.quarters(id);
        let quarters = std::array::from_fn(|k| {
            let corner = (x + half * (k as i128 % 2), y + half * (k as i128 / 2));
            self.clip(quarters[k], level - 1, corner, area)
        });
        self.join(quarters)
    }
}
