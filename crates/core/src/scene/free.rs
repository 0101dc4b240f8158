//! The parts of a scene that are not boards: drawings, rasters and sound.

use serde::Serialize;

use super::Spot;

/// A colour: red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Ink(pub [u8; 3]);

impl Ink {
    /// Nearly white.
    pub const CHALK: Self = Self([244, 239, 226]);
    /// Nearly black.
    pub const SOOT: Self = Self([28, 26, 24]);
    /// A dark sheet.
    pub const SLATE: Self = Self([38, 41, 46]);
    /// A card table.
    pub const BAIZE: Self = Self([16, 94, 47]);
    /// What matters little, on a dark sheet.
    pub const SMOKE: Self = Self([160, 165, 170]);
    /// What matters most there.
    pub const GOLD: Self = Self([255, 208, 80]);

    /// The colour that lies a `share` of the way to `other`.
    #[must_use]
    pub fn towards(self, other: Self, share: f64) -> Self {
        let between = |at: usize| {
            let (from, to) = (f64::from(self.0[at]), f64::from(other.0[at]));
            (from + (to - from) * share.clamp(0.0, 1.0)).round() as u8
        };
        Self([0, 1, 2].map(between))
    }

    /// Whether dark text reads better on it than light text.
    pub fn is_light(self) -> bool {
        let [red, green, blue] = self.0.map(u32::from);
        3 * red + 6 * green + blue > 1400
    }
}

/// As `#rrggbb`.
impl std::fmt::Display for Ink {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A place in a drawing: to the right, and down, from its top left corner.
pub type Point = (f64, f64);

/// Which part of a text stands at a given place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Align {
    Start,
    Middle,
    End,
}

/// One thing in a drawing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Form {
    /// A filled rectangle of a `size`, with its top left at `corner`.
    Block { corner: Point, size: Point },
    /// A filled circle of a `radius` about `centre`.
    Disc { centre: Point, radius: f64 },
    /// A filled polygon through its `corners`.
    Shape { corners: Vec<Point> },
    /// Lines of one `width`, each through the points of one of the `paths`.
    Lines { paths: Vec<Vec<Point>>, width: f64 },
    /// A `text` with letters of a `height`, with its middle at `centre`.
    Label { centre: Point, height: f64, text: String },
    /// The same in plain letters, where a label's are bold, with the part that `align` names `at` a place.
    Print { at: Point, align: Align, height: f64, text: String },
    /// A detail, which is left out of a drawing in characters.
    Fine(Box<Form>),
    /// What stands in for details there, and appears nowhere else.
    Coarse(Box<Form>),
}

impl Form {
    /// What is drawn of it in characters, or with `is_fine` in a picture. That is neither `Fine` nor `Coarse`.
    pub fn shown(&self, is_fine: bool) -> Option<&Self> {
        match self {
            Self::Fine(form) => form.shown(is_fine).filter(|_| is_fine),
            Self::Coarse(form) => form.shown(is_fine).filter(|_| !is_fine),
            _ => Some(self),
        }
    }
}

/// A rectangle of a drawing that can be picked.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Patch {
    /// What picking it means.
    pub spot: Spot,
    /// What it is called.
    pub name: String,
    /// Its top left corner.
    pub corner: Point,
    /// Its width and height.
    pub size: Point,
}

/// Shapes on a sheet.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Drawing {
    /// What it shows, for those who cannot see it.
    pub description: String,
    /// The sheet's width and height, in any unit.
    pub size: Point,
    /// The sheet's colour.
    pub paper: Ink,
    /// What is on it, the topmost last.
    pub forms: Vec<(Form, Ink)>,
    /// Where it can be picked.
    pub patches: Vec<Patch>,
}

/// A picture made of square dots. Where it stands for a board, a spot is the index of its dot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Raster {
    /// What it shows, for those who cannot see it.
    pub description: String,
    /// The number of dots in a row, at least one.
    pub columns: usize,
    /// At most 256 colours, the background first.
    pub palette: Vec<Ink>,
    /// Each dot's index in the palette, in reading order. There is at least one row.
    pub dots: Vec<u8>,
}

/// One note.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tone {
    /// When it begins, in seconds from the first moment of the scene.
    pub start: f64,
    /// How long it lasts.
    pub seconds: f64,
    /// Its pitch.
    pub hertz: f64,
}
