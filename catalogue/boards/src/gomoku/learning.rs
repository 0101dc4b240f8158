//! What `train` needs of gomoku, and the network's inputs: for each empty cell, what either side would make there.
//!
//! An input does not say where its cell is, so one network serves every size.

use std::sync::LazyLock;

use kempelen_core::scene::Spot;
use kempelen_learn::{Changes, Eye, Layout, Lesson, Sight, Subject, Weights};
use kempelen_session::{Features, Moment, Syllabus, Worths};

use super::eval::{GUESSES, POINTS, counts};
use super::geometry::MOST_CELLS;
use super::patterns::{CLOSED_THREE, OPEN_TWO, Shape, does, pattern};
use super::rules::{Gomoku, State};
use crate::shared::ones;

/// A shape's class is its two best patterns, and whether the third is less than an open two, an open two, or more.
const CLASSES: usize = 3 * 36;
/// Shapes are compared so many at a time.
const RUN: usize = 16;

static CLASS: [u8; 1 << 12] = {
    let (mut table, mut shape) = ([0; _], 0);
    while shape < table.len() {
        let (mut best, mut way) = ([0; 3], 0);
        while way < 4 {
            let new = pattern(shape as Shape, way);
            best = match best {
                [first, second, _] if new > first => [new, first, second],
                [first, second, _] if new > second => [first, new, second],
                [first, second, third] => [first, second, if new > third { new } else { third }],
            };
            way += 1;
        }
        let third = (best[2] >= OPEN_TWO) as u16 + (best[2] >= CLOSED_THREE) as u16;
        table[shape] = (3 * (best[0] * (best[0] + 1) / 2 + best[1]) + third) as u8;
        shape += 1;
    }
    table
};

static SHIPPED: LazyLock<Weights> =
    LazyLock::new(|| subject().built_in(include_bytes!("trained.weights")));

/// Each side's shapes, as a network last saw them.
pub struct Seen([[Shape; MOST_CELLS]; 2]);

impl Default for Seen {
    fn default() -> Self {
        Self([[0; _]; 2])
    }
}

fn sight(state: &State) -> Sight<'static> {
    Sight::flat(f32::from(state.filled) / 90.0)
}

impl Gomoku {
    /// The points for the mover.
    #[inline]
    pub fn judge(&self, weights: &Weights, state: &State, eye: &mut Eye<Seen>) -> i32 {
        let learnt = weights.network.as_ref().map(|network| {
            network.evaluate(eye, (state.mover.index(), sight(state)), |seen, to| {
                self.look(state, seen, to)
            })
        });
        let parts = weights
            .in_play()
            .iter()
            .zip(counts(state, state.worths))
            .map(|(weight, count)| weight * count as f32);
        (parts.sum::<f32>() / 100.0).clamp(-300_000.0, 300_000.0) as i32 + learnt.unwrap_or(0)
    }

    /// A cell on which neither side would make anything is no input.
    #[inline(always)]
    fn look(&self, state: &State, Seen(seen): &mut Seen, changes: &mut Changes) {
        let (own, other) = (state.mover.index() & 1, !state.mover.index() & 1);
        let kind = |shapes: &[[Shape; MOST_CELLS]; 2], cell: usize| {
            let class =
                |side: usize| usize::from(CLASS[usize::from(shapes[side][cell]) % CLASS.len()]);
            CLASSES * class(own) + class(other)
        };
        for first in (0..self.geometry.cells).step_by(RUN) {
            let run = |shapes: &[Shape]| {
                *shapes[first..].first_chunk::<RUN>().expect("runs fill the cells")
            };
            let [a, b, c, d] =
                [&seen[0], &seen[1], &state.shapes[0], &state.shapes[1]].map(|it| run(it));
            let changed = (0..RUN).fold(0_u16, |bits, at| {
                bits | u16::from((a[at] != c[at]) | (b[at] != d[at])) << at
            });
            for cell in ones(changed.into()).map(|at| first + usize::from(at)) {
                let (old, new) = (kind(seen, cell), kind(&state.shapes, cell));
                for (kind, is_on) in [(old, false), (new, true)] {
                    if kind != 0 && old != new {
                        changes.set(0, kind, is_on);
                    }
                }
                (seen[0][cell], seen[1][cell]) = (state.shapes[0][cell], state.shapes[1][cell]);
            }
        }
    }
}

fn subject() -> Subject {
    let layout = Some(Layout::Flat { kinds: CLASSES * CLASSES, views: 1, width: 32 });
    Subject { game: "gomoku".into(), features: "gomoku 1", terms: Some(GUESSES.len()), layout }
}

pub fn syllabus() -> Syllabus {
    let mut syllabus = Syllabus::new(subject(), (POINTS, 5 * POINTS), |stock| {
        stock.of(&SHIPPED, || GUESSES.into())
    });
    let names = ["the mover's chances", "the other's chances", "having the turn"];
    syllabus.watched = names.map(String::from).into_iter().zip(0..).collect();
    (syllabus.agent, syllabus.first_round) = ("best:nodes=500,threats=false", 1000);
    syllabus.regime.prior = 50_000.0;
    syllabus
}

impl Features for Gomoku {
    fn syllabus(&self) -> Syllabus {
        syllabus()
    }

    /// A position that a four decides or forces is not evaluated.
    fn describe(
        &self,
        &Moment { state, mover, aim, .. }: &Moment<'_, Self>,
        lesson: &mut Lesson<'_>,
    ) {
        if self.options(state, mover) & does::WIN != 0
            || self.options(state, mover.other()) & does::FIVE != 0
        {
            return;
        }
        (0..)
            .zip(counts(state, state.worths))
            .for_each(|(term, count)| lesson.term(term, count as f32 / 100.0));
        lesson.inputs(|to| self.look(state, &mut Seen::default(), to));
        lesson.value(aim, 0.0, sight(state));
    }
}

impl Worths for Gomoku {
    fn worths(&self, state: &State, weights: Weights) -> Vec<(Spot, i32)> {
        let cells = 0..self.geometry.cells as u16;
        let (stones, mut eye) =
            (cells.filter_map(|it| Some((it, self.owner(state, it)?))), Eye::default());
        let whole = self.judge(&weights, state, &mut eye);
        let worth = |(cell, owner): (u16, _)| {
            let without =
                self.with_stones(stones.clone().filter(|stone| stone.0 != cell), state.mover);
            let loss = whole - self.judge(&weights, &without, &mut eye);
            (Spot(cell.into()), if owner == state.mover { loss } else { -loss })
        };
        stones.clone().map(worth).collect()
    }
}
