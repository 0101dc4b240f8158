//! A game flattened into arrays: von Stengel's sequence form.

use std::collections::hash_map::Entry;
use std::ops::Range;

use kempelen_core::{Chance, Error, Hidden, Player, Result, Turn};
use rustc_hash::FxHashMap;

use crate::{Budget, Meter, Stopped};

/// A game with more histories than this is not small.
const MOST_HISTORIES: u64 = 50_000_000;

/// The positions in which a player must choose, and which it cannot tell apart.
pub struct InformationSet<G: Hidden> {
    /// One of those positions.
    pub state: G::State,
    /// The legal actions.
    pub actions: Vec<G::Action>,
}

/// A sequence is a player's own actions so far, and is known by the last. Sequence 0 has none.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    /// The sequence that leads to an information set.
    pub parent: u32,
    first: u32,
    end: u32,
}

impl Fork {
    /// The sequences that leave it.
    #[inline]
    pub fn sequences(self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}

/// All the ends of the game that two sequences lead to, for the owner of the first.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub own: u32,
    pub other: u32,
    /// The sum of their payoffs, each times its probability under chance.
    pub payoff: f64,
}

/// One player's part of the game. An information set comes after those that lead to it.
pub(super) struct Side<G: Hidden> {
    pub sets: Vec<InformationSet<G>>,
    pub forks: Vec<Fork>,
    pub leaves: Vec<Leaf>,
    /// The probability under chance of each of those.
    pub luck: Vec<f64>,
    pub by_view: FxHashMap<u64, usize>,
}

impl<G: Hidden> Side<G> {
    fn new() -> Self {
        let (sets, forks, leaves, luck, by_view) = Default::default();
        Self { sets, forks, leaves, luck, by_view }
    }

    pub fn sequences(&self) -> usize {
        self.forks.last().map_or(1, |fork| fork.end as usize)
    }

    /// The fork at `state`, to which the mover's sequence `parent` has led.
    fn meet(&mut self, game: &G, state: &G::State, mover: Player, parent: u32) -> Result<usize> {
        let first = self.sequences() as u32;
        let index = match self.by_view.entry(game.view_key(state, mover)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => {
                let actions = game.legal(state);
                self.forks.push(Fork { parent, first, end: first + actions.len() as u32 });
                self.sets.push(InformationSet { state: state.clone(), actions });
                *place.insert(self.forks.len() - 1)
            }
        };
        let fault = "CFR+ needs players who remember all that they have seen and done";
        (self.forks[index].parent == parent).then_some(index).ok_or_else(|| Error::input(fault))
    }
}

/// Walks through every history of a game of two.
pub(super) fn flatten<G: Hidden + Chance>(game: &G, budget: &Budget) -> Result<[Side<G>; 2]> {
    if game.shape().players != 2 {
        return Err(Error::input("CFR+ takes games of two"));
    }
    let mut meter = Meter::new(&Budget { nodes: Some(MOST_HISTORIES), ..budget.clone() });
    let (mut sides, mut ends) = ([Side::new(), Side::new()], FxHashMap::default());
    let mut waiting = vec![(game.start(), [0u32; 2], 1.0)];
    let too_large = || Error::input("this game is too large for CFR+");
    while let Some((state, sequences, luck)) = waiting.pop() {
        let kept = ends.len() + waiting.len() + sides[0].sequences() + sides[1].sequences();
        match meter.tick() {
            Err(Stopped::Nodes) => return Err(too_large()),
            _ if !game.lists_all(&state) => return Err(too_large()),
            _ if kept * (100 + size_of::<G::State>()) > budget.table_bytes() => {
                return Err(Stopped::Memory.into());
            }
            ticked => ticked?,
        }
        match game.turn(&state) {
            Turn::Over => {
                let end: &mut (f64, f64) = ends.entry(sequences).or_default();
                *end = (end.0 + luck * f64::from(game.payoff(&state, Player(0))), end.1 + luck);
            }
            Turn::Chance => {
                let actions = game.legal(&state);
                waiting.extend(actions.iter().rev().map(|&action| {
                    let luck = luck * game.probability(&state, action, actions.len());
                    (game.child(&state, action), sequences, luck)
                }));
            }
            Turn::Player(mover) => {
                let side = &mut sides[mover.index()];
                let index = side.meet(game, &state, mover, sequences[mover.index()])?;
                let ways = side.forks[index].sequences().zip(&side.sets[index].actions);
                for (sequence, &action) in ways.rev() {
                    let mut sequences = sequences;
                    sequences[mover.index()] = sequence as u32;
                    waiting.push((game.child(&state, action), sequences, luck));
                }
            }
        }
    }
    let mut ends: Vec<_> = ends.into_iter().collect();
    for (seat, (side, sign)) in sides.iter_mut().zip([1.0, -1.0]).enumerate() {
        // In this order, neighbours add to different sums and need not wait for each other.
        ends.sort_unstable_by_key(|(sequences, _)| (sequences[1 - seat], sequences[seat]));
        for (sequences, (payoff, luck)) in &ends {
            let (own, other) = (sequences[seat], sequences[1 - seat]);
            side.leaves.push(Leaf { own, other, payoff: sign * payoff });
            side.luck.push(*luck);
        }
    }
    Ok(sides)
}
