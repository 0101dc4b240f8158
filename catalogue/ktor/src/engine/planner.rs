//! Finds a few good turns among the millions, by a beam search over operations.
//!
//! Each round adds one operation to each of the most promising partial turns. Orders that come to
//! the same position are merged. After the first round only two kinds of operation are tried: those
//! near the last one, which it may have changed, and those that did best in the round before.

use std::cmp::Reverse;
use std::ops::Range;

use kempelen_core::{Game, mix};
use rustc_hash::FxHashSet;

use super::appraisal::{WON, appraise};
use super::turns::Plan;
use crate::board::{Cell, Cells, Counts, Lanes, with_lanes};
use crate::rules::{Action, Ktor, Moves, Power, State};

/// How many of each kind of operation a partial turn passes on.
const INHERITED: u32 = 6;
/// Only pairs migrate in plans. Adding threes won no more games.
const PAIR_SHAPES: usize = 2;

/// A network judges about so many turns for each that is wanted. It is too slow for the beam, and gains nothing there.
const SHORTLIST: usize = 4;

/// A partial turn.
struct Node {
    state: State,
    /// How it was reached. The empty turn has no last step.
    last: Option<Step>,
    /// The cells that its last operation changed.
    changed: Cells,
    /// Where in `Planner::promising` the best operations are: those tried after its parent, and
    /// once it is expanded, those tried after it.
    promising: Range<usize>,
}

/// An operation added to a partial turn, with what it comes to.
#[derive(Clone, Copy)]
struct Step {
    parent: u32,
    /// For a landing, the drop.
    action: Action,
    lifts: [Cell; 2],
    /// What the turn is worth if it ends here.
    value: i32,
    /// What it may be worth once its remaining powers are used.
    promise: i32,
    /// The key of the board that it leaves.
    key: u64,
}

impl Step {
    fn actions(&self) -> impl DoubleEndedIterator<Item = Action> + use<> {
        let lifts = matches!(self.action, Action::Drop(_)).then_some(self.lifts.map(Action::Lift));
        lifts.into_iter().flatten().chain([self.action])
    }
}

/// The planner's working space, kept so that planning allocates nothing.
#[derive(Default)]
pub struct Planner {
    nodes: Vec<Node>,
    round: Vec<Step>,
    finished: Vec<Step>,
    promising: Vec<Action>,
    actions: Vec<Action>,
    seen: FxHashSet<u64>,
    /// What a flip is worth at this stage of the game.
    flip_worth: i32,
}

/// Turns that leave the same board after as many placements are one. The first to be found is
/// kept, and it has spent the fewest operations.
fn merging_key(board_key: u64, state: &State) -> u64 {
    board_key ^ mix(state.spent[Power::Place as usize].into())
}

fn keep_best(steps: &mut Vec<Step>, most: usize, rank: impl Fn(&Step) -> i32) {
    // Keys are well mixed, so they break ties without favouring any part of the board.
    let order = |step: &Step| (Reverse(rank(step)), step.key);
    if steps.len() > most {
        steps.select_nth_unstable_by_key(most, order);
        steps.truncate(most);
    }
    steps.sort_unstable_by_key(order);
}

/// What the network adds to a step's value, unless that ends the game.
fn second_opinion(game: &Ktor, nodes: &[Node], step: &Step) -> i32 {
    if step.value.abs() >= WON / 2 {
        return 0;
    }
    let mut state = nodes[step.parent as usize].state.clone();
    step.actions()
        .filter(|&action| action != Action::End)
        .for_each(|action| game.apply(&mut state, action));
    let (by_terms, by_network) = game.opinions(&state, state.mover().other());
    by_terms - by_network
}

impl Planner {
    /// Appends up to `count` turns for the mover in `root`, best first, found with a beam as wide.
    /// `salt` decides among equals. No landing may be under way.
    pub fn plan(
        &mut self,
        (game, root): (&Ktor, &State),
        count: usize,
        salt: u64,
        out: &mut Vec<Plan>,
    ) {
        self.nodes.clear();
        self.finished.clear();
        self.promising.clear();
        self.seen.clear();
        self.flip_worth = game.weights.terms.flip_worth(game.empty_cells(root));
        self.nodes.push(Node {
            state: root.clone(),
            last: None,
            changed: Cells::default(),
            promising: 0..0,
        });
        let ((value, promise), key) =
            (appraise(game, root, self.flip_worth), game.board_key(root) ^ salt);
        self.finished.push(Step {
            parent: 0,
            action: Action::End,
            lifts: Default::default(),
            value,
            promise,
            key,
        });
        self.seen.insert(merging_key(key, root));
        let has_network = game.weights.network.is_some();
        let shortlist = if has_network { SHORTLIST * count + 2 * SHORTLIST } else { count };
        let mut frontier = 0..1;
        for _ in 0..Plan::MOST_OPERATIONS {
            self.round.clear();
            for parent in frontier.clone() {
                self.nodes[parent].promising = self.expand(game, parent, salt);
            }
            self.finished.extend_from_slice(&self.round);
            keep_best(&mut self.finished, shortlist, |step| step.value);
            keep_best(&mut self.round, count, |step| step.promise);
            for step in &self.round {
                let before = &self.nodes[step.parent as usize].state;
                let mut state = before.clone();
                step.actions().for_each(|action| game.apply(&mut state, action));
                let [own, old] =
                    [&state, before].map(|state| &state.stones[root.mover().index()].0);
                let changed = Cells(std::array::from_fn(|word| own[word] ^ old[word]));
                let promising = self.nodes[step.parent as usize].promising.clone();
                self.nodes.push(Node { state, last: Some(*step), changed, promising });
            }
            frontier = frontier.end..self.nodes.len();
            if frontier.is_empty() {
                break;
            }
        }
        if has_network {
            self.finished
                .iter_mut()
                .for_each(|step| step.value += second_opinion(game, &self.nodes, step));
            keep_best(&mut self.finished, count, |step| step.value);
        }
        for step in &self.finished {
            let steps = std::iter::successors(Some(step), |step| {
                self.nodes[step.parent as usize].last.as_ref()
            });
            let backwards = steps
                .filter(|step| step.action != Action::End)
                .flat_map(|step| step.actions().rev());
            out.push(Plan::new(backwards, step.value));
        }
    }

    /// Adds the operations worth trying after `parent` to the round, and returns where the best are kept.
    fn expand(&mut self, game: &Ktor, parent: usize, salt: u64) -> Range<usize> {
        let (node, actions) = (&self.nodes[parent], &mut self.actions);
        actions.clear();
        let lifts = candidates(game, node, &self.promising[node.promising.clone()], actions);
        let (start, kept) = (self.round.len(), self.promising.len());
        for &action in actions.iter() {
            let mut step =
                Step { parent: parent as u32, action, lifts, value: 0, promise: 0, key: 0 };
            let mut state = node.state.clone();
            step.actions().for_each(|action| game.apply(&mut state, action));
            step.key = game.board_key(&state) ^ salt;
            if self.seen.insert(merging_key(step.key, &state)) {
                (step.value, step.promise) = appraise(game, &state, self.flip_worth);
                self.round.push(step);
            }
        }
        // Each kind keeps its own best, or placements would crowd out everything else.
        let own = &mut self.round[start..];
        own.sort_unstable_by_key(|step| (Reverse(step.promise), step.key));
        let mut room = [INHERITED; 3];
        for index in 0..own.len() + node.promising.len() {
            let action = own.get(index).map_or_else(
                || self.promising[node.promising.start + index - own.len()],
                |step| step.action,
            );
            let kind = match action {
                Action::Place(_) => 0,
                Action::Step(..) => 1,
                Action::Migrate(_) => 2,
                _ => continue,
            };
            if room[kind] > 0 && !self.promising[kept..].contains(&action) {
                room[kind] -= 1;
                self.promising.push(action);
            }
        }
        kept..self.promising.len()
    }
}

/// Lists the operations to try after `node`, and returns the stones that its landings lift.
fn candidates(game: &Ktor, node: &Node, inherited: &[Action], out: &mut Vec<Action>) -> [Cell; 2] {
    let (state, torus) = (&node.state, &game.torus);
    let mover = state.mover();
    with_lanes!(torus, |L| {
        let moves = Moves::<L>::of(game, state);
        let (own, enemy) =
            (L::load(&state.stones[mover.index()]), L::load(&state.stones[mover.other().index()]));
        let mut near = if node.last.is_some() { L::load(&node.changed) } else { own.or(enemy) }
            .grown(torus)
            .grown(torus);
        // One cell stands for all that are far from every stone.
        let far = moves.empty.minus(near);
        if node.last.is_none() && !far.is_empty() {
            near = near.or(L::load(&Cells::from_iter([far.nth(torus, far.count() / 2)])));
        }
        moves.list_onto(game, near, out);
        if moves.migrates {
            let contested = near.and(enemy.grown(torus)).store();
            let migrations = moves.migrations(game, PAIR_SHAPES);
            let pressing = migrations
                .from(0)
                .filter(|migration| migration.front(torus).any(|cell| contested.has(cell)));
            out.extend(pressing.map(Action::Migrate));
        }
    });
    out.extend(inherited.iter().filter(|&&action| game.check(state, action).is_ok()));
    let Some(lifts) = doomed_pair(game, state) else { return Default::default() };
    let drops = inherited.iter().filter_map(|action| match *action {
        Action::Place(cell) if state.owner(cell).is_none() => Some(Action::Drop(cell)),
        _ => None,
    });
    out.extend(drops);
    lifts
}

/// The mover's two most threatened stones, if it can land and both are nearly lost anyway.
fn doomed_pair(game: &Ktor, state: &State) -> Option<[Cell; 2]> {
    if game.left(state, Power::Land) == 0 {
        return None;
    }
    let (torus, mover, threshold) = (&game.torus, state.mover(), game.settings.threshold);
    with_lanes!(torus, |L| {
        let enemies = Counts::of(L::load(&state.stones[mover.other().index()]), torus);
        let movable =
            L::load(&state.stones[mover.index()]).minus(L::load(&state.sinks().collect()));
        let (lost, nearly) = (
            movable.and(enemies.at_least(threshold)),
            movable.and(enemies.at_least(threshold - 1)),
        );
        let doomed = if lost.count() >= 2 { lost } else { nearly };
        if doomed.count() >= 2 { Some([doomed.nth(torus, 0), doomed.nth(torus, 1)]) } else { None }
    })
}
