//! A drawing in the making.

use kempelen_common::Sketch;
use kempelen_core::scene::{Drawing, Form, Ink, Part, Patch, Point, Spot};

use super::Vector;

/// Every sheet is this wide. In a terminal of 80 columns a character is then 10 wide and 20 high.
pub const WIDTH: f64 = 460.0;
/// Letters of this height take the same room in a picture as in a terminal.
const LETTERS: f64 = 13.0;

pub struct Canvas {
    sketch: Sketch,
    description: String,
    height: f64,
    paper: Ink,
    patches: Vec<Patch>,
}

impl std::ops::Deref for Canvas {
    type Target = Sketch;

    fn deref(&self) -> &Sketch {
        &self.sketch
    }
}

impl std::ops::DerefMut for Canvas {
    fn deref_mut(&mut self) -> &mut Sketch {
        &mut self.sketch
    }
}

impl Canvas {
    pub fn new(description: impl Into<String>, height: f64, paper: Ink) -> Self {
        Self {
            sketch: Sketch::default(),
            description: description.into(),
            height,
            paper,
            patches: Vec::new(),
        }
    }

    /// Joins every other pair of points.
    pub fn dashes(&mut self, points: impl IntoIterator<Item = Point>, width: f64, ink: Ink) {
        let points: Vec<_> = points.into_iter().collect();
        self.lines(points.chunks(2).map(<[Point]>::to_vec), width, ink);
    }

    pub fn label(&mut self, centre: Point, text: impl ToString, ink: Ink) {
        self.lettering(centre, LETTERS, text, ink);
    }

    /// A shape whose corners are given ahead and to the right of `at`, in lengths of `ahead`.
    pub fn sprite(&mut self, at: Vector, ahead: Vector, corners: &[Point], ink: Ink) {
        self.shape(corners.iter().map(|&(x, y)| (at + ahead * x + ahead.right() * y).point()), ink);
    }

    /// A bar that is filled to a `share`.
    pub fn meter(&mut self, corner: Point, size: Point, share: f64, ink: Ink) {
        self.sketch.block(corner, size, self.paper.towards(ink, 0.2));
        self.block(corner, (size.0 * share.min(1.0), size.1), ink);
    }

    /// What `draw` adds is left out in a terminal.
    pub fn fine(&mut self, draw: impl FnOnce(&mut Self)) {
        self.wrap(Form::Fine, draw);
    }

    /// What `draw` adds appears only in a terminal.
    pub fn coarse(&mut self, draw: impl FnOnce(&mut Self)) {
        self.wrap(Form::Coarse, draw);
    }

    fn wrap(&mut self, wrapper: fn(Box<Form>) -> Form, draw: impl FnOnce(&mut Self)) {
        let before = std::mem::take(&mut self.sketch);
        draw(self);
        let added = std::mem::replace(&mut self.sketch, before);
        self.sketch.only(wrapper, |own| *own = added);
    }

    /// Makes a rectangle pickable.
    pub fn patch(&mut self, spot: Spot, name: String, corner: Point, size: Point) {
        self.patches.push(Patch { spot, name, corner, size });
    }

    pub fn part(self) -> Part {
        let drawing = self.sketch.drawing(self.paper, (WIDTH, self.height), self.description);
        Part::Drawing(Drawing { patches: self.patches, ..drawing })
    }
}
