//! Where the cells live: the plane, or one of Golly's bounded grids.

use std::fmt;

use kempelen_core::Area;

use super::tree::Place;

const LONGEST: i128 = 2_000_000_000;
/// Every cell along a twisted or shifted seam is looked at in each generation.
const LONGEST_SEAM: i128 = 1 << 16;

/// Golly puts row 1 just below the middle of a quadtree, where we have row 0. Coordinates in files are
/// Golly's, so that a pattern has the same place on a bounded grid in every format.
pub const ROW_OF_ORIGIN: i128 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joins {
    /// There is no life beyond the edges.
    None,
    Torus,
    Klein,
    CrossSurface,
    Sphere,
}

const LETTERS: [(char, Joins); 5] = [
    ('P', Joins::None),
    ('T', Joins::Torus),
    ('K', Joins::Klein),
    ('C', Joins::CrossSurface),
    ('S', Joins::Sphere),
];

/// One direction of a field, and what happens to it where the edges that run that way are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// 0 if it has no end.
    pub length: i128,
    is_twisted: bool,
    shift: i128,
}

impl Side {
    const ENDLESS: Self = Self { length: 0, is_twisted: false, shift: 0 };

    fn parse(text: &str) -> Option<Self> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        Some(Self {
            length: length.strip_suffix('*').unwrap_or(length).parse::<u64>().ok()?.into(),
            is_twisted: length.ends_with('*'),
            shift: if shift.is_empty() { 0 } else { shift.parse::<i64>().ok()?.into() },
        })
    }

    /// Where `at` comes to along this side, on crossing to the far edge `way`: −1, 0 or 1.
    fn carry(self, at: i128, way: i128) -> i128 {
        match (way, self.is_twisted) {
            (0, _) => at,
            (_, true) => self.length - 1 - at - self.shift,
            (_, false) => at + way * self.shift,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub joins: Joins,
    /// Across, and down.
    pub sides: [Side; 2],
}

impl Field {
    pub const PLANE: Self = Self { joins: Joins::None, sides: [Side::ENDLESS; 2] };

    /// Reads what follows the colon of a rule, or says what is wrong with it.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        const FORM: &str = "a grid is P, T, K, C or S with a width and a height, as in :T64,48";
        let Some(letter) = text.chars().next() else { return Ok(Self::PLANE) };
        let known = LETTERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter));
        let joins = known.ok_or(FORM)?.1;
        let [across, down] = match text[1..].split_once(',') {
            Some((across, down)) => [Side::parse(across), Side::parse(down)],
            None => [Side::parse(&text[1..]).filter(|side| side.shift == 0 && !side.is_twisted); 2],
        };
        let mut sides = [across.ok_or(FORM)?, down.ok_or(FORM)?];
        let count = |has: fn(&Side) -> bool| sides.iter().filter(|side| has(side)).count();
        let (twists, shifts) = (count(|side| side.is_twisted), count(|side| side.shift != 0));
        let may_shift = |side: &Side| joins == Joins::Torus || side.is_twisted;
        if twists > usize::from(joins == Joins::Klein) {
            return Err("only a Klein bottle has a *, on one side");
        } else if shifts > 1 || sides.iter().any(|side| side.shift != 0 && !may_shift(side)) {
            return Err(
                "only one side of a torus, or the twisted side of a Klein bottle, is shifted",
            );
        } else if joins == Joins::Sphere && sides[0].length != sides[1].length {
            return Err("a sphere's width and height are equal");
        }
        sides[1].is_twisted |= joins == Joins::Klein && twists == 0;
        for side in &mut sides {
            side.is_twisted |= joins == Joins::CrossSurface;
            // On a twisted side every shift comes to 1, or on an odd one to none.
            if side.is_twisted && side.shift != 0 {
                side.shift = 1 - side.length % 2;
            }
        }
        let (field, lengths) = (Self { joins, sides }, sides.map(|side| side.length));
        if !field.is_plain() && !lengths.iter().all(|length| (1..=LONGEST_SEAM).contains(length)) {
            return Err("a shifted or twisted grid has from 1 to 65,536 cells a side");
        } else if lengths.iter().any(|&length| length > LONGEST) {
            return Err("a grid has at most 2,000,000,000 cells a side");
        }
        Ok(if lengths == [0; 2] { Self::PLANE } else { field })
    }

    /// Whether its edges, if they are joined at all, are joined straight across.
    pub fn is_plain(&self) -> bool {
        matches!(self.joins, Joins::None | Joins::Torus)
            && self.sides.iter().all(|it| it.shift == 0)
    }

    pub fn area(&self) -> Area {
        let span = |side: Side, offset: i128| match side.length {
            0 => (Area::ALL.left, Area::ALL.right),
            length => (-(length / 2) - offset, length - 1 - length / 2 - offset),
        };
        let ((left, right), (top, bottom)) =
            (span(self.sides[0], 0), span(self.sides[1], ROW_OF_ORIGIN));
        Area { left, top, right, bottom }
    }

    /// The cell that a place in the field, or just outside it, stands for.
    pub fn cell(&self, place: Place) -> Option<Place> {
        let (area, [across, down]) = (self.area(), self.sides);
        if area.holds(place) || self.joins == Joins::None {
            return area.holds(place).then_some(place);
        }
        let way = |at: i128, low: i128, high: i128| i128::from(at > high) - i128::from(at < low);
        let ways = (way(place.0, area.left, area.right), way(place.1, area.top, area.bottom));
        let (x, y) = (place.0 - area.left, place.1 - area.top);
        let inside = |at: i128| at.clamp(0, across.length - 1);
        let around = |at: i128, side: Side| at.checked_rem_euclid(side.length).unwrap_or(at);
        let (x, y) = match self.joins {
            Joins::Sphere if ways.0 != 0 && ways.1 != 0 => (inside(x), inside(y)),
            Joins::Sphere => (inside(y), inside(x)),
            _ => (around(across.carry(x, ways.1), across), around(down.carry(y, ways.0), down)),
        };
        Some((x + area.left, y + area.top))
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = LETTERS.iter().find(|(_, joins)| *joins == self.joins).map_or('P', |it| it.0);
        let [across, down] = self.sides.map(|side| {
            let twist = if side.is_twisted && self.joins == Joins::Klein { "*" } else { "" };
            let shift = if side.shift == 0 { String::new() } else { format!("{:+}", side.shift) };
            format!("{}{twist}{shift}", side.length)
        });
        match self.joins {
            _ if *self == Self::PLANE => Ok(()),
            Joins::Sphere => write!(f, ":S{across}"),
            _ => write!(f, ":{letter}{across},{down}"),
        }
    }
}
