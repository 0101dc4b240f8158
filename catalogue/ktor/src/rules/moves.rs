//! A player's legal actions as bitboards, which can be listed, counted, or drawn from at random.

use std::hint::select_unpredictable;

use kempelen_core::Rng;

use super::migration::SHAPES;
use super::{Action, Ktor, Migrations, Power, State};
use crate::board::{Cell, Counts, Direction, Lanes};

const PLACE: usize = 0;
const STEPS: usize = 1;
const FLIP: usize = 5;
const LIFT: usize = 6;
const SETS: usize = 7;

pub struct Moves<L> {
    /// The cells for a placement or a drop; the stones that can step in each direction; those that
    /// can be flipped; and those that can be lifted.
    sets: [L; SETS],
    counts: [u32; SETS],
    /// The mover's stones that no hole holds.
    movable: L,
    /// The cells that look empty to the mover.
    pub empty: L,
    pub migrates: bool,
    landing: bool,
}

impl<L: Lanes> Moves<L> {
    #[inline(always)]
    pub fn of(game: &Ktor, state: &State) -> Self {
        let (torus, mover) = (&game.torus, state.mover());
        let own = L::load(&state.stones[mover.index()]);
        let mut enemy = L::load(&state.stones[mover.other().index()]);
        if game.settings.blind {
            enemy = enemy.and(game.seen::<L>(state, mover));
        }
        let fixed =
            if state.pairs().is_empty() { L::none() } else { L::load(&state.sinks().collect()) };
        let (movable, empty) = (own.minus(fixed), L::load(&torus.all).minus(own.or(enemy)));
        let (sets, counts, landing) = ([L::none(); SETS], [0; SETS], state.lifted > 0);
        let mut moves = Self { sets, counts, movable, empty, migrates: false, landing };
        if landing {
            let (kind, cells) = if state.lifted == 1 { (LIFT, movable) } else { (PLACE, empty) };
            moves.allow(kind, cells);
            return moves;
        }
        if game.left(state, Power::Place) > 0 {
            moves.allow(PLACE, empty);
        }
        if game.left(state, Power::Step) > 0 {
            moves.allow(STEPS, movable.and(empty.moved(torus, Direction::South)));
            moves.allow(STEPS + 1, movable.and(empty.moved(torus, Direction::West)));
            moves.allow(STEPS + 2, movable.and(empty.moved(torus, Direction::North)));
            moves.allow(STEPS + 3, movable.and(empty.moved(torus, Direction::East)));
        }
        if game.left(state, Power::Flip) > 0 {
            let counts = Counts::of(own, torus);
            // The usual threshold is spelled out so that its comparison is folded at compile time.
            let surrounded = if game.settings.threshold == 5 {
                counts.at_least(5)
            } else {
                counts.at_least(game.settings.threshold)
            };
            moves.allow(FLIP, enemy.minus(fixed).and(surrounded));
        }
        if game.left(state, Power::Land) > 0 && movable.count() >= 2 {
            moves.allow(LIFT, movable);
        }
        moves.migrates = game.left(state, Power::Migrate) > 0;
        moves
    }

    #[inline(always)]
    fn allow(&mut self, kind: usize, cells: L) {
        (self.sets[kind], self.counts[kind]) = (cells, cells.count());
    }

    #[inline(always)]
    fn action(&self, kind: usize, cell: Cell) -> Action {
        match kind {
            PLACE if self.landing => Action::Drop(cell),
            PLACE => Action::Place(cell),
            FLIP => Action::Flip(cell),
            LIFT => Action::Lift(cell),
            _ => Action::Step(cell, Direction::ALL[(kind - STEPS) % 4]),
        }
    }

    /// Lists every flip, and the placements and steps that put a stone on one of `targets`.
    #[inline(always)]
    pub fn list_onto(&self, game: &Ktor, targets: L, out: &mut Vec<Action>) {
        self.sets[FLIP].for_each(|cell| out.push(Action::Flip(cell)));
        self.sets[PLACE].and(targets).for_each(|cell| out.push(self.action(PLACE, cell)));
        for (index, direction) in Direction::ALL.into_iter().enumerate() {
            let sources =
                self.sets[STEPS + index].and(targets.moved(&game.torus, Direction::ALL[index ^ 2]));
            sources.for_each(|cell| out.push(Action::Step(cell, direction)));
        }
    }

    #[inline(always)]
    pub fn list(&self, game: &Ktor, out: &mut Vec<Action>) {
        self.list_onto(game, self.empty, out);
        self.sets[LIFT].for_each(|cell| out.push(Action::Lift(cell)));
        if self.migrates {
            out.extend(self.migrations(game, SHAPES).from(0).map(Action::Migrate));
        }
        out.extend((!self.landing).then_some(Action::End));
    }

    /// The migrations of the first `shapes` shapes, whether or not the mover has the power.
    #[inline(always)]
    pub fn migrations(&self, game: &Ktor, shapes: usize) -> Migrations {
        Migrations::of(&self.movable.store(), &self.empty.store(), &game.torus, shapes)
    }

    #[inline(always)]
    fn count_without_migrations(&self) -> u32 {
        self.counts.iter().sum::<u32>() + u32::from(!self.landing)
    }

    #[inline(always)]
    pub fn count(&self, game: &Ktor) -> u32 {
        self.count_without_migrations()
            + if self.migrates { self.migrations(game, SHAPES).count() } else { 0 }
    }

    /// One action, all being equally likely, found without listing any.
    #[inline(always)]
    pub fn random(&self, game: &Ktor, rng: &mut Rng) -> Action {
        let others = self.count_without_migrations();
        let n = if self.migrates {
            let migrations = self.migrations(game, SHAPES);
            let n = rng.below((others + migrations.count()) as usize) as u32;
            if let Some(migration) = n.checked_sub(others).and_then(|n| migrations.from(n).next()) {
                return Action::Migrate(migration);
            }
            n
        } else {
            rng.below(others as usize) as u32
        };
        let (mut kind, mut skipped, mut total) = (0, 0, 0);
        for count in self.counts {
            total += count;
            kind += usize::from(total <= n);
            skipped = select_unpredictable(total <= n, total, skipped);
        }
        if kind < SETS {
            self.action(kind, self.sets[kind].nth(&game.torus, n - skipped))
        } else {
            Action::End
        }
    }
}
