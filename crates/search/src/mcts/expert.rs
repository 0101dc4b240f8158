//! Simulations that a game's own knowledge guides, as in the Go programs of 2008 to 2015.
//!
//! An action begins with imagined games in place of an exploration term, and RAVE carries it until its own
//! games are many. Nothing is proven.

use kempelen_core::{Game, Hashing, Player, Rng};

use super::tree::{Children, Node, Tree};
use super::{Options, Simulation};
use crate::trace::{Event, Tracer, Why};

/// What is expected of an action before it is tried: as if so many `games` had had this mean `payoff`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hunch {
    /// More than 0.
    pub games: f32,
    /// For the mover, from −1 to 1.
    pub payoff: f32,
    /// What is added to its value when one is chosen, and fades with its visits (Chaslot's progressive bias).
    pub lure: f32,
}

/// What a game of two, with no chance, knows about searching it.
pub trait Expertise<G: Game>: Sync {
    /// A node gets children once it has had so many visits.
    const RIPE: u32;
    /// A [lure](Hunch::lure) counts half after so many visits.
    const PATIENCE: f32;
    /// What a thread learns from its playouts.
    type Notes: Default + Send;

    /// Appends the legal actions that are worth trying, of which there must be one.
    fn candidates(&self, state: &G::State, out: &mut Vec<(G::Action, Hunch)>);

    /// Plays to the end, and gives the first seat's payoff. `played` has the actions since the root, and gets the rest.
    fn play_out(
        &self,
        state: &mut G::State,
        notes: &mut Self::Notes,
        rng: &mut Rng,
        played: &mut Vec<(Player, G::Action)>,
    ) -> f32;
}

pub(super) struct Guided<'a, G: Game, E: Expertise<G>> {
    tree: &'a mut Tree<G::Action>,
    game: &'a G,
    expert: &'a E,
    rave: f32,
    rng: Rng,
    notes: E::Notes,
    candidates: Vec<(G::Action, Hunch)>,
    /// The nodes followed, each with its siblings.
    path: Vec<(usize, Children)>,
    played: Vec<(Player, G::Action)>,
    /// By action key: who chose it first, from some point of the simulation on.
    first: Vec<Option<Player>>,
}

impl<'a, G: Hashing, E: Expertise<G>> Guided<'a, G, E> {
    pub fn new(
        (game, expert): (&'a G, &'a E),
        tree: &'a mut Tree<G::Action>,
        options: &Options,
        rng: Rng,
    ) -> Self {
        let (notes, candidates, path, played) = Default::default();
        let (rave, first) = (options.rave.max(1.0), vec![None; game.action_keys()]);
        Self { tree, game, expert, rave, rng, notes, candidates, path, played, first }
    }

    fn expand(&mut self, state: &G::State) -> Children {
        let start = self.tree.nodes.len();
        let Some(mover) =
            self.game.turn(state).player().filter(|_| start < self.tree.capacity.max(1))
        else {
            return Children::default();
        };
        self.candidates.clear();
        self.expert.candidates(state, &mut self.candidates);
        if start > 0 && start + self.candidates.len() > self.tree.capacity {
            self.tree.capacity = start;
            return Children::default();
        }
        self.rng.shuffle(&mut self.candidates);
        let node = |&(action, hunch): &(_, Hunch)| Node {
            prior: hunch.games,
            mean: hunch.payoff,
            lure: hunch.lure,
            ..Node::new(action, mover)
        };
        self.tree.nodes.extend(self.candidates.iter().map(node));
        Children { start: start as u32, count: self.candidates.len() as u32 }
    }

    /// Silver's schedule weighs RAVE's estimate against the node's own.
    #[inline]
    fn select(&self, children: Children) -> usize {
        let (mut best, mut best_score, bias) = (0, f32::MIN, 1.0 / self.rave);
        for (index, child) in self.tree.nodes[children.range()].iter().enumerate() {
            let (own, shared) = (child.visits as f32 + child.prior, child.rave_visits as f32);
            let trust = shared / (shared + own + shared * own * bias);
            let score = child.mean + trust * (child.rave_mean - child.mean) + child.lure;
            best = std::hint::select_unpredictable(score > best_score, index, best);
            best_score = if score > best_score { score } else { best_score };
        }
        children.start as usize + best
    }

    fn back_up(&mut self, first_seats: f32) {
        self.first.fill(None);
        for (depth, &(mover, action)) in self.played.iter().enumerate().rev() {
            self.first[self.game.action_key(action)] = Some(mover);
            let Some(&(index, siblings)) = self.path.get(depth) else { continue };
            let (payoff, node) = (
                if mover.0 == 0 { first_seats } else { -first_seats },
                &mut self.tree.nodes[index],
            );
            node.visits += 1;
            node.lure -= node.lure / (node.visits as f32 + E::PATIENCE);
            node.mean += (payoff - node.mean) / (node.visits as f32 + node.prior);
            for node in &mut self.tree.nodes[siblings.range()] {
                let counts = self.first[self.game.action_key(node.action)] == Some(mover);
                node.rave_visits += u32::from(counts);
                node.rave_mean +=
                    f32::from(counts) * (payoff - node.rave_mean) / node.rave_visits.max(1) as f32;
            }
        }
    }
}

impl<G: Hashing, E: Expertise<G>> Simulation<G> for Guided<'_, G, E> {
    fn tree(&self) -> &Tree<G::Action> {
        self.tree
    }

    fn simulate<T: Tracer<G::State, G::Action>>(&mut self, root: &G::State, tracer: &mut T) {
        tracer.note(|| Event::Root { state: root, deepens: false });
        if self.tree.root.count == 0 {
            self.tree.root = self.expand(root);
        }
        let (mut state, mut children) = (root.clone(), self.tree.root);
        self.path.clear();
        self.played.clear();
        while children.count > 0 {
            let index = self.select(children);
            let (node, parent) = (self.tree.nodes[index], T::ON.then(|| state.clone()));
            self.path.push((index, children));
            self.played.push((node.actor, node.action));
            self.game.apply(&mut state, node.action);
            if let Some(parent) = &parent {
                tracer.record(Event::Enter {
                    parent,
                    action: node.action,
                    child: &state,
                    window: None,
                });
            }
            if node.children.count == 0 && node.visits >= E::RIPE {
                self.tree.nodes[index].children = self.expand(&state);
            }
            children = self.tree.nodes[index].children;
        }
        let payoff =
            self.expert.play_out(&mut state, &mut self.notes, &mut self.rng, &mut self.played);
        self.tree.root_visits += 1;
        self.back_up(payoff);
        if T::ON {
            let value = f64::from(if self.played[0].0 == Player(0) { payoff } else { -payoff });
            tracer.record(Event::Sample { value, why: Why::Playout });
            self.path
                .iter()
                .for_each(|_| tracer.record(Event::Sample { value, why: Why::BackedUp }));
        }
    }
}
