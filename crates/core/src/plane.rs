//! Models whose state is a plane of cells, too large to draw whole.

use crate::scene::{Ink, Raster};
use crate::{Model, Result};

/// A rectangle of cells, with its edges. Rows count downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Area {
    pub left: i128,
    pub top: i128,
    pub right: i128,
    pub bottom: i128,
}

impl Area {
    /// Cells have coordinates up to two to this power, either way.
    pub const REACH: u32 = 100;
    /// Every cell that has coordinates.
    pub const ALL: Self = Self {
        left: -1 << Self::REACH,
        top: -1 << Self::REACH,
        right: (1 << Self::REACH) - 1,
        bottom: (1 << Self::REACH) - 1,
    };

    /// The smallest that holds `cells`, if there are any.
    pub fn about(cells: impl IntoIterator<Item = (i128, i128)>) -> Option<Self> {
        let each = cells.into_iter().map(|(x, y)| Self { left: x, top: y, right: x, bottom: y });
        each.reduce(Self::with)
    }

    /// The smallest that holds both.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Whether a cell is in it.
    #[inline]
    pub fn holds(&self, (x, y): (i128, i128)) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// Whether they have a cell in common.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    /// Its columns and its rows.
    pub fn size(&self) -> (i128, i128) {
        (self.right - self.left + 1, self.bottom - self.top + 1)
    }
}

/// A rectangle of dots, each of which stands for a square of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The first column, counted in dots from the origin.
    pub left: i128,
    /// The first row.
    pub top: i128,
    /// How many dots there are in a row, at least one.
    pub columns: usize,
    /// How many rows there are, at least one.
    pub rows: usize,
    /// A dot is two to this power cells a side.
    pub shrink: u32,
}

impl Window {
    /// The closest view of `area` with a margin, from the `least` to the `most` columns and rows.
    pub fn about(area: Area, least: (usize, usize), most: (usize, usize)) -> Self {
        const MARGINS: i128 = 4;
        let span = |low: i128, high: i128, shrink: u32| (high >> shrink) - (low >> shrink) + 1;
        let size =
            |shrink| (span(area.left, area.right, shrink), span(area.top, area.bottom, shrink));
        let fits =
            |&shrink: &u32| size(shrink).0 <= most.0 as i128 && size(shrink).1 <= most.1 as i128;
        let shrink = (0..Area::REACH).find(fits).unwrap_or(Area::REACH);
        let (width, height) = size(shrink);
        let columns = ((width + MARGINS) as usize).max(least.0).min(most.0);
        let rows = ((height + MARGINS) as usize).max(least.1).min(most.1);
        let left = (area.left >> shrink) - (columns as i128 - width) / 2;
        Self {
            left,
            top: (area.top >> shrink) - (rows as i128 - height) / 2,
            columns,
            rows,
            shrink,
        }
    }

    /// The cells that it shows.
    pub fn area(&self) -> Area {
        Area {
            left: self.left << self.shrink,
            top: self.top << self.shrink,
            right: ((self.left + self.columns as i128) << self.shrink) - 1,
            bottom: ((self.top + self.rows as i128) << self.shrink) - 1,
        }
    }
}

/// What a dot shows, as an index into [`Shade::PALETTE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shade(pub u8);

impl Shade {
    /// There is no life in it.
    pub const EMPTY: Self = Self(0);
    /// It lies beyond the edge of the field.
    pub const OUTSIDE: Self = Self(1);
    /// There was life in it a moment ago. The shades below this one, down to 2, are older.
    pub const EMBER: Self = Self(7);
    /// The least life. There are seven shades above it, for more and more.
    pub const SPARSE: Self = Self(8);
    /// It has just come to life.
    pub const NEWBORN: Self = Self(16);
    /// A cell that is about to be put down.
    pub const HELD: Self = Self(17);

    /// The colours.
    pub const PALETTE: [Ink; 18] = [
        Ink([13, 17, 28]),
        Ink([52, 54, 62]),
        Ink([17, 23, 42]),
        Ink([21, 29, 56]),
        Ink([25, 35, 72]),
        Ink([30, 42, 90]),
        Ink([36, 49, 110]),
        Ink([44, 57, 134]),
        Ink([40, 122, 150]),
        Ink([42, 138, 158]),
        Ink([46, 154, 164]),
        Ink([52, 170, 168]),
        Ink([62, 186, 172]),
        Ink([76, 200, 176]),
        Ink([92, 214, 182]),
        Ink([112, 228, 190]),
        Ink([255, 226, 140]),
        Ink([255, 128, 170]),
    ];

    /// For a dot with life in this share of its cells.
    #[inline]
    pub fn of(density: f32) -> Self {
        let exponent = (density.to_bits() >> 23) as i32 - 127;
        Self(Self::SPARSE.0 + (8 + exponent).clamp(0, 7) as u8)
    }

    /// Whether there is life in it.
    #[inline]
    pub fn is_alive(self) -> bool {
        self >= Self::SPARSE
    }
}

/// What long work may use, and how it is stopped.
#[non_exhaustive]
pub struct Effort<'a> {
    /// How many threads it may use.
    pub threads: usize,
    /// It is told now and then how many steps are done, and its error ends the work.
    pub go_on: &'a (dyn Fn(u64) -> Result<()> + Sync),
}

impl<'a> Effort<'a> {
    /// One thread, and no way to stop.
    pub const PLAIN: Self = Self { threads: 1, go_on: &|_| Ok(()) };

    /// See the fields.
    pub fn new(threads: usize, go_on: &'a (dyn Fn(u64) -> Result<()> + Sync)) -> Self {
        Self { threads, go_on }
    }
}

/// A model of live and dead cells, with no controls, no noise and no end. Front ends look at it through
/// a [`Window`], draw on it, and take many steps at once. Its first two quantities are the number of
/// steps and of live cells.
pub trait Plane: Model {
    /// Reads a file of any format that it knows.
    fn read(&self, bytes: &[u8]) -> Result<Self::State>;

    /// The extensions of the files that it writes.
    fn formats(&self) -> &'static [&'static str];

    /// The file with one of those extensions.
    fn write(&self, state: &Self::State, format: &str) -> Result<Vec<u8>>;

    /// The state on one line, which [`read`](Self::read) reads back.
    fn text(&self, state: &Self::State) -> String;

    /// A few words on how it is run.
    fn caption(&self, state: &Self::State) -> String;

    /// Takes so many steps. After an error the state is at some step on the way.
    fn leap(&self, state: &mut Self::State, steps: u64, effort: &Effort<'_>) -> Result<()>;

    /// Where there can be life.
    fn field(&self, state: &Self::State) -> Area;

    /// Where there is, if anywhere.
    fn extent(&self, state: &Self::State) -> Option<Area>;

    /// How much life each dot of `window` has, in reading order.
    fn shades(&self, state: &Self::State, window: &Window) -> Vec<Shade>;

    /// Makes those of `cells` that are in the field `alive`, or dead.
    fn paint(&self, state: &mut Self::State, cells: &[(i128, i128)], alive: bool) -> Result<()>;

    /// Leaves no life, and sets the count of steps to 0.
    fn clear(&self, state: &mut Self::State);

    /// The live cells of a file that is small enough to be pasted.
    fn clipping(&self, bytes: &[u8]) -> Result<Vec<(i128, i128)>>;

    /// The files that are built in, by name.
    fn stamps(&self) -> Vec<(&'static str, &'static str)>;

    /// The parameters that choose the first cells. The others can be changed while the cells stay.
    fn starters(&self) -> &'static [&'static str];

    /// What `window` shows, with the edges of the field.
    fn picture(&self, state: &Self::State, window: &Window) -> Raster {
        let (field, Window { left, top, columns, shrink, .. }) = (self.field(state), *window);
        let mut dots: Vec<u8> = self.shades(state, window).into_iter().map(|it| it.0).collect();
        let column = |x: i128| (x - left).clamp(0, columns as i128) as usize;
        for (y, row) in (top..).zip(dots.chunks_exact_mut(columns)) {
            let is_inside = (field.top >> shrink..=field.bottom >> shrink).contains(&y);
            let first = if is_inside { column(field.left >> shrink) } else { columns };
            row[..first].fill(Shade::OUTSIDE.0);
            row[column((field.right >> shrink) + 1)..].fill(Shade::OUTSIDE.0);
        }
        let description = match shrink {
            0 => "The cells".to_owned(),
            _ => format!("The cells, {} across to a dot", 1u128 << shrink),
        };
        Raster { description, columns, palette: Shade::PALETTE.into(), dots }
    }

    /// What a picture of it all should take in: a small field whole, and otherwise the life.
    fn subject(&self, state: &Self::State) -> Area {
        let (field, origin) = (self.field(state), Area { left: 0, top: 0, right: 0, bottom: 0 });
        let (width, height) = field.size();
        if width.max(height) <= 1024 { field } else { self.extent(state).unwrap_or(origin) }
    }
}
