//! A pattern as objects that each come back to their own shape.

use std::rc::Rc;

use kempelen_core::{Area, Result};
use rustc_hash::FxHashMap;

use super::names::name;
use super::objects::{Course, Cycle, may_meet, normal, separate};
use crate::conway::engine::Universe;
use crate::conway::field::Joins;
use crate::conway::tree::Place;

pub struct Ash {
    /// The generation in which the objects are as they are given.
    generation: u128,
    /// Each with its top left corner.
    objects: Vec<(Place, Rc<(Cycle, String)>)>,
    /// How many groups of cells do not come back when they are alone.
    pub strays: u64,
}

fn common_multiple(a: i128, b: i128) -> i128 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}

impl Ash {
    /// The objects that there are after watching for so many `generations`.
    pub fn of(
        universe: &Universe,
        generations: u64,
        go_on: &dyn Fn() -> Result<()>,
    ) -> Result<Self> {
        let (rule, cells) = (universe.rule, universe.pattern().cells(&Area::ALL));
        let generation = universe.generation + u128::from(generations);
        let mut ash = Self { generation, objects: Vec::new(), strays: 0 };
        let mut known = FxHashMap::<Vec<Place>, Option<Rc<(Cycle, String)>>>::default();
        for mut cells in separate(cells, &rule, generations, go_on)? {
            go_on()?;
            if rule.field.joins == Joins::Torus {
                // An object that lies across an edge is put together about one of its cells.
                let ([across, down], first) = (rule.field.sides.map(|side| side.length), cells[0]);
                let near = |at: i128, length: i128| {
                    (at + length / 2).checked_rem_euclid(length).unwrap_or(at)
                };
                for (x, y) in &mut cells {
                    (*x, *y) = (near(*x - first.0, across), near(*y - first.1, down));
                }
            }
            let (corner, shape) = normal(cells);
            let kind = known.entry(shape).or_insert_with_key(|shape| {
                let cycle = Cycle::of(shape, &rule, generations)?;
                let name = name(&cycle);
                Some(Rc::new((cycle, name)))
            });
            match kind {
                Some(kind) => ash.objects.push((corner, kind.clone())),
                None => ash.strays += 1,
            }
        }
        Ok(ash)
    }

    fn cycles(&self) -> impl Iterator<Item = &Cycle> {
        self.objects.iter().map(|(_, kind)| &kind.0)
    }

    /// After how many generations every object has its shape again.
    pub fn period(&self) -> i128 {
        self.cycles().map(Cycle::period).fold(1, common_multiple)
    }

    /// How far it all moves in a period, if it moves as one.
    pub fn shift(&self) -> Option<Place> {
        let period = self.period();
        let mut shifts = self.cycles().map(|cycle| {
            let laps = period / cycle.period();
            (laps * cycle.shift.0, laps * cycle.shift.1)
        });
        let first = shifts.next()?;
        shifts.all(|shift| shift == first).then_some(first)
    }

    /// Whether no spaceship will ever reach anything.
    pub fn is_clear(&self) -> bool {
        let courses: Vec<Course> =
            self.objects.iter().map(|(at, kind)| kind.0.course(*at)).collect();
        let mut ships = courses.iter().filter(|course| course.iter().any(|axis| axis.0 != 0.0));
        ships.all(|ship| !courses.iter().any(|other| may_meet(ship, other)))
    }

    /// Whether `universe` is just these objects, as they would be in its generation.
    pub fn is(&self, universe: &Universe) -> bool {
        let time = universe.generation.wrapping_sub(self.generation) as i128;
        let cells = self
            .objects
            .iter()
            .flat_map(|((left, top), kind)| kind.0.at(time).map(move |(x, y)| (left + x, top + y)));
        normal(cells.collect()) == normal(universe.pattern().cells(&Area::ALL))
    }

    /// How many there are of each kind, the commonest first.
    pub fn census(&self) -> Vec<(String, u64)> {
        let mut counts = std::collections::BTreeMap::<&str, u64>::new();
        self.objects.iter().for_each(|(_, kind)| *counts.entry(&kind.1).or_default() += 1);
        let mut counts: Vec<_> = counts.into_iter().map(|(name, n)| (name.to_owned(), n)).collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts.extend((self.strays > 0).then(|| ("other".to_owned(), self.strays)));
        counts
    }
}
