//! Taking ash apart into objects that do not touch one another, and following each by itself.

use kempelen_core::{Area, Result};
use rustc_hash::FxHashMap;

use crate::conway::field::Field;
use crate::conway::rule::Rule;
use crate::conway::tree::Place;

/// The sets of a union-find.
struct Sets(Vec<u32>);

impl Sets {
    fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }
}

/// The live cells about a place, each by its set.
#[derive(Default)]
struct Around {
    own: Option<u32>,
    count: u8,
    neighbours: [u32; 8],
}

fn survey(cells: &[(Place, u32)], field: &Field) -> FxHashMap<Place, Around> {
    let (mut places, is_plane) = (FxHashMap::<Place, Around>::default(), *field == Field::PLANE);
    for &((x, y), set) in cells {
        places.entry((x, y)).or_default().own = Some(set);
        let beside = (0..9).filter(|&k| k != 4).map(|k| (x + k % 3 - 1, y + k / 3 - 1));
        for place in beside.filter_map(|it| if is_plane { Some(it) } else { field.cell(it) }) {
            let around = places.entry(place).or_default();
            around.neighbours[usize::from(around.count) % 8] = set;
            around.count = (around.count + 1).min(8);
        }
    }
    places
}

/// The cells after so many `generations`, in groups that have had no effect on one another.
pub fn separate(
    cells: Vec<Place>,
    rule: &Rule,
    generations: u64,
    go_on: &dyn Fn() -> Result<()>,
) -> Result<Vec<Vec<Place>>> {
    let mut sets = Sets((0..cells.len() as u32).collect());
    let mut cells: Vec<(Place, u32)> = cells.into_iter().zip(0..).collect();
    for _ in 0..generations {
        go_on()?;
        for (place, around) in survey(&std::mem::take(&mut cells), &rule.field) {
            let neighbours = around.neighbours.map(|set| sets.find(set));
            let neighbours = &neighbours[..around.count.into()];
            let lives = rule.counts.lives(around.own.is_some(), neighbours.len());
            // An empty place joins its neighbours if it comes to life, or if it would with one group alone.
            let share = |set: &u32| neighbours.iter().filter(|other| *other == set).count();
            let is_stifled = || neighbours.iter().any(|set| rule.counts.lives(false, share(set)));
            if lives || around.own.is_some() || is_stifled() {
                let joint = sets.find(around.own.unwrap_or(around.neighbours[0]));
                neighbours.iter().for_each(|&set| sets.0[set as usize] = joint);
                cells.extend(lives.then_some((place, joint)));
            }
        }
    }
    let mut groups = std::collections::BTreeMap::<u32, Vec<Place>>::new();
    cells
        .into_iter()
        .for_each(|(place, set)| groups.entry(sets.find(set)).or_default().push(place));
    Ok(groups.into_values().collect())
}

/// The top left corner of some cells, and the cells from there, in order.
pub fn normal(mut cells: Vec<Place>) -> (Place, Vec<Place>) {
    let (left, top) = Area::about(cells.iter().copied()).map_or((0, 0), |it| (it.left, it.top));
    cells.iter_mut().for_each(|(x, y)| (*x, *y) = (*x - left, *y - top));
    cells.sort_unstable();
    ((left, top), cells)
}

/// Something that comes back to its own shape.
pub struct Cycle {
    /// Its cells in each generation of its period.
    pub phases: Vec<Vec<Place>>,
    /// How far it moves in a period.
    pub shift: Place,
}

impl Cycle {
    /// What a [`normal`] shape does alone on the plane, if it comes back within `most` generations.
    pub fn of(shape: &[Place], rule: &Rule, most: u64) -> Option<Self> {
        let mut phases = vec![shape.to_vec()];
        while phases.len() as u64 <= most {
            let last: Vec<_> = phases[phases.len() - 1].iter().map(|&cell| (cell, 0)).collect();
            let lives = |it: &Around| rule.counts.lives(it.own.is_some(), it.count.into());
            let places = survey(&last, &Field::PLANE).into_iter();
            let next: Vec<Place> = places.filter(|(_, it)| lives(it)).map(|it| it.0).collect();
            match (next.len() == shape.len()).then(|| normal(next.clone())) {
                Some((shift, again)) if again == shape => return Some(Self { phases, shift }),
                _ if next.is_empty() || next.len() > 1000 + 20 * shape.len() => return None,
                _ => phases.push(next),
            }
        }
        None
    }

    pub fn period(&self) -> i128 {
        self.phases.len() as i128
    }

    /// Its cells so many generations on, or before, had it always been so.
    pub fn at(&self, time: i128) -> impl Iterator<Item = Place> {
        let (laps, phase) = (time.div_euclid(self.period()), time.rem_euclid(self.period()));
        let (right, down) = (laps * self.shift.0, laps * self.shift.1);
        self.phases[phase as usize].iter().map(move |(x, y)| (x + right, y + down))
    }

    /// Its velocity, and what it never leaves of a frame that moves with it, across and down.
    pub fn course(&self, corner: Place) -> Course {
        [(self.shift.0, corner.0, 0), (self.shift.1, corner.1, 1)].map(|(shift, corner, axis)| {
            let speed = shift as f64 / self.period() as f64;
            let phases = (0..).zip(&self.phases).flat_map(|(time, cells)| {
                cells
                    .iter()
                    .map(move |&(x, y)| ([x, y][axis] + corner) as f64 - speed * f64::from(time))
            });
            phases.fold((speed, f64::MAX, f64::MIN), |(_, low, high), at| {
                (speed, low.min(at), high.max(at))
            })
        })
    }
}

/// For each axis: a speed, and the lowest and highest coordinate at time 0.
pub type Course = [(f64, f64, f64); 2];

/// Whether two things that do not move alike could ever come near enough to touch.
pub fn may_meet(one: &Course, other: &Course) -> bool {
    const NEAR: f64 = 2.001;
    let (mut from, mut until) = (0.0f64, f64::INFINITY);
    for (one, other) in one.iter().zip(other) {
        let (speed, low, high) = (one.0 - other.0, other.1 - one.2 - NEAR, other.2 - one.1 + NEAR);
        if speed != 0.0 {
            let (first, second) = (low / speed, high / speed);
            (from, until) = (from.max(first.min(second)), until.min(first.max(second)));
        } else if low > 0.0 || high < 0.0 {
            return false;
        }
    }
    from <= until && one.map(|it| it.0) != other.map(|it| it.0)
}
