//! The arena that holds a Monte Carlo tree.

use std::ops::Range;

use kempelen_core::Player;

/// A run of sibling nodes in the arena.
#[derive(Clone, Copy, Default)]
pub(super) struct Children {
    pub start: u32,
    pub count: u32,
}

impl Children {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.count) as usize
    }
}

/// The position reached by an action. Its values are for the player who chose that action, or,
/// beneath chance, for the last player who chose one.
#[derive(Clone, Copy)]
pub(super) struct Node<A> {
    pub action: A,
    pub actor: Player,
    /// Whether `mean` is the true value.
    pub proven: bool,
    pub children: Children,
    pub visits: u32,
    pub mean: f32,
    /// Its share of the exploration, or the imagined games that an expert gave it.
    pub prior: f32,
    /// What is left of an expert's [lure](super::Hunch::lure).
    pub lure: f32,
    pub rave_visits: u32,
    pub rave_mean: f32,
}

impl<A> Node<A> {
    pub fn new(action: A, actor: Player) -> Self {
        let children = Children::default();
        Self {
            action,
            actor,
            proven: false,
            children,
            visits: 0,
            mean: 0.0,
            prior: 0.0,
            lure: 0.0,
            rave_visits: 0,
            rave_mean: 0.0,
        }
    }

    pub fn proof(&self) -> Option<f32> {
        self.proven.then_some(self.mean)
    }
}

/// Nodes in one vector, in which children always stand after their parent.
pub(super) struct Tree<A> {
    pub nodes: Vec<Node<A>>,
    pub root: Children,
    pub root_visits: u32,
    pub proven: bool,
    /// The most nodes that fit in memory. A full tree goes on simulating and stops growing.
    pub capacity: usize,
}

impl<A> Default for Tree<A> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            root: Children::default(),
            root_visits: 0,
            proven: false,
            capacity: 0,
        }
    }
}

impl<A: Copy + Eq> Tree<A> {
    pub fn root_children(&self) -> &[Node<A>] {
        &self.nodes[self.root.range()]
    }

    /// Makes the root's child by `action` the root. False if nothing is known beneath it.
    pub fn advance(&mut self, action: A) -> bool {
        let Some(&child) = self.root_children().iter().find(|node| node.action == action) else {
            return false;
        };
        (self.root, self.root_visits, self.proven) = (child.children, child.visits, child.proven);
        self.root.count > 0
    }

    /// Readies the tree for a search in `bytes` of memory, by sliding what the root can still
    /// reach to the front of the arena.
    pub fn prepare(&mut self, bytes: usize) {
        self.capacity = (bytes / size_of::<Node<A>>()).min(u32::MAX as usize / 2);
        if self.root.start > 0 {
            let mut runs = vec![self.root];
            let mut next = 0;
            while let Some(&run) = runs.get(next) {
                runs.extend(
                    self.nodes[run.range()]
                        .iter()
                        .map(|node| node.children)
                        .filter(|run| run.count > 0),
                );
                next += 1;
            }
            runs.sort_unstable_by_key(|run| run.start);
            // From here on, a run's `count` holds its new start.
            let mut length = 0;
            for run in &mut runs {
                self.nodes.copy_within(run.range(), length as usize);
                length += std::mem::replace(&mut run.count, length);
            }
            self.nodes.truncate(length as usize);
            for children in
                self.nodes.iter_mut().map(|node| &mut node.children).filter(|run| run.count > 0)
            {
                children.start = runs[runs.partition_point(|run| run.start < children.start)].count;
            }
            self.root.start = 0;
        }
        // Growing by doubling could briefly hold the arena twice, so a large one is reserved whole.
        // Untouched pages cost nothing. If the system refuses, the vector grows as usual.
        let _ = self.nodes.try_reserve_exact(self.capacity.saturating_sub(self.nodes.len()));
    }

    /// `action`, and then the best-known action at each turn.
    pub fn line(&self, action: A) -> Vec<A> {
        let mut line = vec![action];
        let mut node = self.root_children().iter().find(|node| node.action == action);
        while let Some(parent) = node {
            let children = self.nodes[parent.children.range()]
                .iter()
                .filter(|child| child.visits > 1 || child.proven);
            let rank = |node: &Node<A>| (node.proof().unwrap_or(0.0), node.visits);
            node =
                children.reduce(|best, other| if rank(other) > rank(best) { other } else { best });
            line.extend(node.map(|node| node.action));
        }
        line
    }
}
