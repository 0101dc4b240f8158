//! A pattern that no longer changes, and what can be asked of it.

use std::ops::AddAssign;
use std::sync::OnceLock;

use kempelen_core::{Area, Result};
use num_bigint::BigUint;

use super::{Canvas, Each, Id, LEAF_LEVEL, Leaf, Place, Store, Tree};

/// The level of the square whose cells have coordinates. What lies beyond is run and counted, but not seen.
const SEEN_LEVEL: u32 = Area::REACH + 1;

/// Its squares come in an order that the cells alone decide, each after its quarters.
#[derive(Debug)]
pub struct Pattern {
    pub tree: Tree,
    pub root: Id,
    pub level: u32,
    pub(super) densities: OnceLock<Each<f32>>,
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree
    }
}

impl Default for Pattern {
    fn default() -> Self {
        Self::new(Tree::default(), 0, LEAF_LEVEL + 1)
    }
}

impl Pattern {
    pub(super) fn new(tree: Tree, root: Id, level: u32) -> Self {
        Self { tree, root, level, densities: OnceLock::new() }
    }

    pub fn of_cells(cells: impl IntoIterator<Item = Place>) -> Result<Self> {
        let mut canvas = Canvas::default();
        cells.into_iter().try_for_each(|place| canvas.add(place, 1))?;
        Ok(canvas.finish())
    }

    /// A value for each square, worked out from the leaves up.
    pub fn fold<T>(
        &self,
        mut of_leaf: impl FnMut(&Leaf) -> T,
        mut of_node: impl FnMut([&T; 4]) -> T,
    ) -> Each<T> {
        let leaves = self.tree.leaves.iter().map(&mut of_leaf).collect();
        let mut each = Each { leaves, nodes: vec![of_leaf(&Leaf::default())] };
        for node in &self.tree.nodes[1..] {
            each.nodes.push(of_node(node.quarters.map(|quarter| &each[quarter])));
        }
        each
    }

    fn count<T: From<u32> + Clone + for<'a> AddAssign<&'a T>>(&self) -> T {
        let sum = |quarters: [&T; 4]| {
            let mut sum = T::from(0);
            quarters.into_iter().for_each(|quarter| sum += quarter);
            sum
        };
        self.fold(|leaf| leaf.population().into(), sum)[self.root].clone()
    }

    pub fn population(&self) -> BigUint {
        if self.level < 64 { self.count::<u128>().into() } else { self.count() }
    }

    /// How many of its squares of `level`, which is above the leaves, have life in them.
    pub fn occupied(&self, level: u32) -> f64 {
        let of_node = |quarters: [&(u32, f64); 4]| {
            let own = 1 + quarters.iter().fold(0, |most, quarter| quarter.0.max(most));
            (own, if own <= level { 1.0 } else { quarters.iter().map(|it| it.1).sum() })
        };
        self.fold(|_| (LEAF_LEVEL, 0.0), of_node)[self.root].1
    }

    /// Whether every cell has coordinates.
    pub fn is_in_reach(&self) -> bool {
        self.level <= SEEN_LEVEL
    }

    /// The four squares about the origin that hold all that is in reach, and their level.
    fn middle(&self) -> ([Id; 4], u32) {
        let inward =
            |quarters: [Id; 4], _| std::array::from_fn(|k| self.tree.quarters(quarters[k])[3 - k]);
        let quarters = (SEEN_LEVEL..self.level).fold(self.tree.quarters(self.root), inward);
        (quarters, self.level.min(SEEN_LEVEL) - 1)
    }

    /// Gives `visit` each square with life in it that meets `area`, with its level and its top left
    /// cell. They are of `level`, or lower if the whole pattern is.
    pub fn visit(&self, area: &Area, level: u32, visit: &mut impl FnMut(Id, u32, Place)) {
        let (quarters, own) = self.middle();
        self.descend((quarters, own, (-1 << own, -1 << own)), (area, level), visit);
    }

    fn descend(
        &self,
        (quarters, level, corner): ([Id; 4], u32, Place),
        (area, lowest): (&Area, u32),
        visit: &mut impl FnMut(Id, u32, Place),
    ) {
        let side = 1 << level;
        for (k, id) in (0..).zip(quarters).filter(|&(_, id)| id != 0) {
            let (left, top) = (corner.0 + side * (k % 2), corner.1 + side * (k / 2));
            if !area.meets(&Area { left, top, right: left + side - 1, bottom: top + side - 1 }) {
            } else if level <= lowest.max(LEAF_LEVEL) {
                visit(id, level, (left, top));
            } else {
                let square = (self.tree.quarters(id), level - 1, (left, top));
                self.descend(square, (area, lowest), visit);
            }
        }
    }

    /// Each leaf with life in it, and its top left cell.
    pub fn leaves(&self) -> Vec<(Place, &Leaf)> {
        let mut leaves = Vec::new();
        self.visit(&Area::ALL, 0, &mut |id, _, corner| leaves.push((corner, self.tree.leaf(id))));
        leaves
    }

    pub fn cells(&self, area: &Area) -> Vec<Place> {
        let mut cells = Vec::new();
        self.visit(area, 0, &mut |id, _, (left, top)| {
            let own = self.tree.leaf(id).cells().map(|(x, y)| (left + x as i128, top + y as i128));
            cells.extend(own.filter(|&place| area.holds(place)));
        });
        cells
    }

    /// The smallest rectangle about the life that is in reach.
    pub fn extent(&self) -> Option<Area> {
        // Each side is found from the few distinct squares along it, however long it is.
        let edge = |outer: [usize; 2], inner: [usize; 2], depth: fn((usize, usize)) -> usize| {
            let (quarters, top) = self.middle();
            let (mut along, mut distance) = (vec![quarters], 1i128 << top);
            for level in (LEAF_LEVEL..=top).rev() {
                let pick = |half: [usize; 2]| -> Vec<Id> {
                    along.iter().flat_map(|it| half.map(|k| it[k])).filter(|&id| id != 0).collect()
                };
                let mut ids = pick(outer);
                if ids.is_empty() {
                    (ids, distance) = (pick(inner), distance - (1 << level));
                }
                ids.sort_unstable();
                ids.dedup();
                if level == LEAF_LEVEL {
                    let cells = ids.iter().flat_map(|&id| self.tree.leaf(id).cells());
                    return Some(distance - cells.map(depth).min()? as i128);
                }
                along = ids.iter().map(|&id| self.tree.quarters(id)).collect();
            }
            None
        };
        Some(Area {
            left: -edge([0, 2], [1, 3], |(x, _)| x)?,
            top: -edge([0, 1], [2, 3], |(_, y)| y)?,
            right: edge([1, 3], [0, 2], |(x, _)| 15 - x)? - 1,
            bottom: edge([2, 3], [0, 1], |(_, y)| 15 - y)? - 1,
        })
    }

    /// The same, with the cells of `other` made `alive` or dead.
    pub fn overlaid(&self, other: &Self, alive: bool) -> Self {
        let (mut store, level) = (Store::default(), self.level.max(other.level));
        let [below, above] = [self, other].map(|pattern| store.import(pattern, level).0);
        let root = store.overlay(below, above, alive);
        store.freeze(root, level)
    }

    /// What lies in `area`. The pattern must be in reach.
    pub fn clipped(&self, area: &Area) -> Self {
        let mut store = Store::default();
        let (root, level) = store.import(self, 0);
        let root = store.clip(root, level, (-1 << (level - 1), -1 << (level - 1)), area);
        store.freeze(root, level)
    }

    /// The same, so many cells to the right and down.
    pub fn shifted(&self, (right, down): Place) -> Result<Self> {
        Canvas::has_room(self.occupied(LEAF_LEVEL + 1))?;
        let mut canvas = Canvas::default();
        for ((left, top), leaf) in self.leaves() {
            (0..16).try_for_each(|y| {
                canvas.add((left + right, top + down + y as i128), leaf.row(y).into())
            })?;
        }
        Ok(canvas.finish())
    }
}
