//! Cutting the plane. Every piece is convex, and every cut runs right across one piece.

use kempelen_core::Rng;
use kempelen_core::scene::Point;

use super::Sheet;
use crate::plane::{area, between, bounds, distance, sides};

/// Lengths below this, in millimetres, are rounding.
pub const TINY: f64 = 1e-6;
/// The cuts that are tried before one is made.
const TRIES: usize = 10;
/// Where a piece is cut, if not through a corner: thirds, halves and the golden section.
const SHARES: [f64; 7] = [0.25, 1.0 / 3.0, 0.382, 0.5, 0.618, 2.0 / 3.0, 0.75];

pub type Cut = [Point; 2];

/// Its corners go round clockwise.
#[derive(Clone)]
pub struct Piece(pub Vec<Point>);

/// How far `place` is to the right of a line, as one walks along it.
pub fn offset([from, to]: Cut, place: Point) -> f64 {
    ((to.0 - from.0) * (place.1 - from.1) - (to.1 - from.1) * (place.0 - from.0))
        / distance(from, to)
}

impl Piece {
    pub fn is_rectangle(&self) -> bool {
        sides(&self.0).all(|(a, b)| (a.0 - b.0).abs() < TINY || (a.1 - b.1).abs() < TINY)
    }

    pub fn holds(&self, place: Point) -> bool {
        sides(&self.0).all(|(a, b)| offset([a, b], place) >= 0.0)
    }

    /// What lies on each side of an endless line, and the part of the line that is inside. `None` if it misses.
    pub fn split(&self, line: Cut) -> Option<([Self; 2], Cut)> {
        let (mut parts, mut ends) = ([Vec::new(), Vec::new()], Vec::new());
        for (a, b) in sides(&self.0) {
            let (here, there) = (offset(line, a), offset(line, b));
            let on_line = if here.abs() < TINY {
                Some(a)
            } else {
                parts[usize::from(here < 0.0)].push(a);
                (there.abs() >= TINY && here * there < 0.0)
                    .then(|| between(a, b, here / (here - there)))
            };
            parts.iter_mut().chain([&mut ends]).for_each(|points| points.extend(on_line));
        }
        parts.iter().all(|part| part.len() > 2).then(|| (parts.map(Self), [ends[0], ends[1]]))
    }

    /// From 0 for a sliver to 1 for a square.
    fn plumpness(&self) -> f64 {
        let around: f64 = sides(&self.0).map(|(a, b)| distance(a, b)).sum();
        16.0 * area(&self.0) / (around * around)
    }

    /// A line in `direction`, through a corner or through some place within.
    fn line(&self, direction: Point, rng: &mut Rng) -> Cut {
        let [low, high] = bounds(&self.0);
        let mut within = || between(low, high, SHARES[rng.below(SHARES.len())]);
        let place = (within().0, within().1);
        let place = if rng.below(2) == 0 { self.0[rng.below(self.0.len())] } else { place };
        [place, (place.0 + direction.0, place.1 + direction.1)]
    }
}

/// The cuts, of which the first two are the diagonal's edges, and the pieces, of which the first is the diagonal.
pub fn compose(sheet: &Sheet, rng: &mut Rng) -> (Vec<Cut>, Vec<Piece>) {
    let [low, high] = sheet.frame();
    let mut corners = [low, (high.0, low.1), high, (low.0, high.1)];
    corners.rotate_left(rng.below(2));
    let [from, near, to, far] = corners;
    let share = sheet.band * (0.3 + 0.4 * rng.unit());
    let edge = |corner, share| [between(from, corner, share), between(to, corner, share)];
    let mut cuts = vec![edge(near, share), edge(far, sheet.band - share)];
    let ([a, b], [d, c]) = (cuts[0], cuts[1]);
    let mut pieces =
        [vec![from, a, b, to, c, d], vec![a, near, b], vec![c, far, d]].map(Piece).to_vec();
    let slants = [(to.0 - from.0, to.1 - from.1), (far.0 - near.0, far.1 - near.1)];
    while cuts.len() < sheet.cuts + 2 {
        // Large pieces are the likelier to be cut, and those that can still give up a rectangle.
        let mut appeal = |piece: &Piece| {
            area(&piece.0) * (0.1 + rng.unit()) * if piece.is_rectangle() { 0.5 } else { 1.0 }
        };
        let appeals = (1..pieces.len()).map(|index| (appeal(&pieces[index]), index));
        let index = appeals.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(1, |it| it.1);
        // The first cuts are square, so that there are large rectangles.
        let directions = if cuts.len() > 5 && rng.unit() < sheet.slants {
            slants
        } else {
            [(1.0, 0.0), (0.0, 1.0)]
        };
        let mut attempt = || {
            let line = pieces[index].line(directions[rng.below(2)], rng);
            let (parts, cut) = pieces[index].split(line)?;
            let worth = |part: &Piece| {
                part.plumpness().min(0.7) + 0.35 * f64::from(part.is_rectangle())
                    - 0.2 * f64::from(part.0.len() > 4)
            };
            let evenness = area(&parts[0].0).min(area(&parts[1].0)) / area(&pieces[index].0);
            Some((
                worth(&parts[0]) + worth(&parts[1]) + evenness.min(0.2) + 0.1 * rng.unit(),
                parts,
                cut,
            ))
        };
        if let Some((_, [kept, added], cut)) =
            (0..TRIES).filter_map(|_| attempt()).max_by(|a, b| a.0.total_cmp(&b.0))
        {
            pieces[index] = kept;
            pieces.push(added);
            cuts.push(cut);
        }
    }
    (cuts, pieces)
}
