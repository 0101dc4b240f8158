//! Which piece takes which colour.

use kempelen_core::Rng;
use kempelen_core::scene::{Ink, Point};

use super::cuts::{Piece, TINY, offset};
use crate::plane::{area, sides};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    White,
    Yellow,
    Red,
    Blue,
    Grey,
    Black,
}

impl Paint {
    /// The lightest first, as a plotter should use them.
    pub const PENS: [Self; 5] = [Self::Yellow, Self::Grey, Self::Red, Self::Blue, Self::Black];

    pub fn name(self) -> &'static str {
        ["white", "yellow", "red", "blue", "grey", "black"][self as usize]
    }

    pub fn ink(self) -> Ink {
        Ink([[255; 3], [250, 205, 20], [218, 41, 28], [20, 70, 165], [178; 3], [24; 3]]
            [self as usize])
    }

    pub fn letter(self) -> char {
        [' ', 'Y', 'R', 'B', '.', '#'][self as usize]
    }
}

/// The length of the edge that two pieces share.
fn contact(one: &Piece, other: &Piece) -> f64 {
    let shared = |(a, b): (Point, Point), (c, d): (Point, Point)| {
        // Places along the edge are offsets from a line across it.
        let along = |place| -offset([a, (a.0 - (b.1 - a.1), a.1 + (b.0 - a.0))], place);
        let is_in_line = [c, d].iter().all(|&place| offset([a, b], place).abs() < 100.0 * TINY);
        if is_in_line { (along(c).min(along(b)) - along(d).max(0.0)).max(0.0) } else { 0.0 }
    };
    sides(&one.0).flat_map(|own| sides(&other.0).map(move |theirs| shared(own, theirs))).sum()
}

/// The diagonal stays first and white. The rest are painted from the largest down, each unlike its neighbours
/// if it can be, and otherwise so that the colours weigh the same.
pub fn paint(mut pieces: Vec<Piece>, rng: &mut Rng) -> Vec<(Piece, Paint)> {
    pieces[1..].sort_by(|a, b| area(&b.0).total_cmp(&area(&a.0)));
    let (mut painted, mut weights) = (Vec::<(Piece, Paint)>::new(), [0.0; 6]);
    for piece in pieces {
        let mut choices = match piece.is_rectangle() {
            _ if painted.is_empty() => vec![Paint::White],
            true => vec![Paint::Yellow, Paint::Red, Paint::Blue],
            false => vec![Paint::Grey, Paint::Black],
        };
        rng.shuffle(&mut choices);
        let cost = |paint: &Paint| {
            let touching: f64 =
                painted.iter().filter(|it| it.1 == *paint).map(|it| contact(&piece, &it.0)).sum();
            (touching.round() as u64, weights[*paint as usize] as u64)
        };
        let paint = choices.into_iter().min_by_key(cost).unwrap_or(Paint::White);
        // Black is heavier than grey.
        weights[paint as usize] += area(&piece.0) * if paint == Paint::Black { 2.0 } else { 1.0 };
        painted.push((piece, paint));
    }
    painted
}
