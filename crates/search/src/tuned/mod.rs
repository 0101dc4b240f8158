//! The alpha-beta that plays, for two players who see everything.
//!
//! It adds iterative deepening, principal-variation windows, a shared transposition table, killers
//! and history, and can be selective, use several threads and keep several lines.
//!
//! Under a depth limit and with no widths its value is exactly minimax's, because the table is then
//! trusted only at the depth it was filled for. A chance turn is evaluated, not searched.
//!
//! A game that supplies [`Tactics`] also gets quiescence, the null move, reductions, futility
//! pruning, extensions and aspiration windows, each behind one of the [`Switches`].

mod hints;
mod lessons;
mod node;
mod ordering;
mod picker;
mod quiescence;
mod root;
mod selective;
mod table;
mod tactics;

use kempelen_core::{Evaluate, Hashing, Plausible};
use lessons::Lessons;
use node::Worker;
use table::Table;
use tactics::Plain;
pub use tactics::{Judge, Settled, Switches, Tactics};

use crate::trace::{Off, Tracer};
use crate::{Budget, Meter, Progress, Report};

/// What the tuned search needs of a game.
pub trait Searchable: Evaluate + Hashing + Plausible {}

impl<G: Evaluate + Hashing + Plausible> Searchable for G {}

/// How to search.
#[derive(Clone, Debug)]
pub struct Options {
    /// How many of the best lines to value exactly.
    pub lines: usize,
    /// How many actions to follow at each ply, the last figure standing for all deeper plies
    /// (Shannon's type B). Empty follows them all (type A).
    pub widths: Vec<usize>,
    /// Decides among root actions that look equal.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { lines: 1, widths: Vec::new(), seed: 0 }
    }
}

/// The search, with what it keeps from one move of a game to the next. `M` is its tactics' memory.
#[derive(Default)]
pub struct AlphaBeta<M = ()> {
    table: Table,
    threads: Vec<(Lessons, M)>,
}

impl AlphaBeta {
    /// Searches `state`, in which a player is to move. The tracer follows the first thread.
    pub fn search<G: Searchable, T: Tracer<G::State, G::Action>>(
        &mut self,
        (game, state): (&G, &G::State),
        budget: &Budget,
        options: &Options,
        tracer: &mut T,
        progress: Progress<'_, G::Action>,
    ) -> Report<G::Action> {
        self.search_by((game, None, state), budget, options, tracer, progress)
    }

    /// The same, with a judge in place of the game's evaluation, if one is given.
    pub fn search_by<G: Searchable, T: Tracer<G::State, G::Action>>(
        &mut self,
        (game, judge, state): (&G, Option<Judge<'_, G>>, &G::State),
        budget: &Budget,
        options: &Options,
        tracer: &mut T,
        progress: Progress<'_, G::Action>,
    ) -> Report<G::Action> {
        self.search_with((game, &Plain(judge), state), budget, options, tracer, progress)
    }
}

impl<M: Default + Send> AlphaBeta<M> {
    /// A search whose table has this size, and not one that suits each budget.
    pub fn with_table(megabytes: usize) -> Self {
        Self { table: Table::fixed(megabytes), threads: Vec::new() }
    }

    /// As [`search`](AlphaBeta::search), with tactics.
    pub fn search_with<G: Searchable, H: Tactics<G, Memory = M>, T: Tracer<G::State, G::Action>>(
        &mut self,
        (game, tactics, state): (&G, &H, &G::State),
        budget: &Budget,
        options: &Options,
        tracer: &mut T,
        progress: Progress<'_, G::Action>,
    ) -> Report<G::Action> {
        let count = budget.threads.max(1);
        self.threads.resize_with(count, Default::default);
        let mut threads = Meter::split(budget, count).into_iter().zip(&mut self.threads);
        let main = threads.next().expect("there is at least one thread");
        self.table.prepare(budget);
        let (shared, orders) = ((game, tactics, &self.table), (budget, options));
        // Lazy SMP: helpers search the same tree in another order, and help only through the table.
        std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..)
                .zip(threads)
                .map(|(index, own)| {
                    scope.spawn(move || {
                        let mut tracer = Off;
                        let mut worker = Worker::new(shared, orders, own, &mut tracer);
                        worker.deepen(state, index, &mut |_| {});
                        worker.meter.nodes()
                    })
                })
                .collect();
            let mut worker = Worker::new(shared, orders, main, tracer);
            let mut report = worker.deepen(state, 0, progress);
            worker.meter.finish();
            let joined =
                helpers.into_iter().map(|helper| helper.join().expect("a helper panicked"));
            report.nodes = worker.meter.nodes() + joined.sum::<u64>();
            report
        })
    }
}
