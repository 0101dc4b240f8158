//! A drawing in the making.

use kempelen_core::scene::{Drawing, Form, Ink, Part, Patch, Point, Spot};

use super::Vector;

/// Every sheet is this wide. In a terminal of 80 columns a character is then 10 wide and 20 high.
pub const WIDTH: f64 = 460.0;
/// Letters of this height take the same room in a picture as in a terminal.
const LETTERS: f64 = 13.0;

pub struct Canvas(Drawing);

impl Canvas {
    pub fn new(description: impl Into<String>, height: f64, paper: Ink) -> Self {
        let (description, size) = (description.into(), (WIDTH, height));
        Self(Drawing { description, size, paper, forms: Vec::new(), patches: Vec::new() })
    }

    pub fn add(&mut self, form: Form, ink: Ink) {
        self.0.forms.push((form, ink));
    }

    pub fn block(&mut self, corner: Point, size: Point, ink: Ink) {
        if size.0 > 0.0 && size.1 > 0.0 {
            self.add(Form::Block { corner, size }, ink);
        }
    }

    pub fn disc(&mut self, centre: Point, radius: f64, ink: Ink) {
        self.add(Form::Disc { centre, radius }, ink);
    }

    pub fn shape(&mut self, corners: impl IntoIterator<Item = Point>, ink: Ink) {
        self.add(Form::Shape { corners: corners.into_iter().collect() }, ink);
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f64, ink: Ink) {
        self.lines([points.into_iter().collect()], width, ink);
    }

    pub fn lines(&mut self, paths: impl IntoIterator<Item = Vec<Point>>, width: f64, ink: Ink) {
        let paths: Vec<_> = paths.into_iter().filter(|path| path.len() > 1).collect();
        if !paths.is_empty() {
            self.add(Form::Lines { paths, width }, ink);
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

    pub fn lettering(&mut self, centre: Point, height: f64, text: impl ToString, ink: Ink) {
        self.add(Form::Label { centre, height, text: text.to_string() }, ink);
    }

    /// A shape whose corners are given ahead and to the right of `at`, in lengths of `ahead`.
    pub fn sprite(&mut self, at: Vector, ahead: Vector, corners: &[Point], ink: Ink) {
        self.shape(corners.iter().map(|&(x, y)| (at + ahead * x + ahead.right() * y).point()), ink);
    }

    /// A bar that is filled to a `share`.
    pub fn meter(&mut self, corner: Point, size: Point, share: f64, ink: Ink) {
        self.block(corner, size, self.0.paper.towards(ink, 0.2));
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
        let before = self.0.forms.len();
        draw(self);
        let added = self.0.forms.split_off(before).into_iter();
        self.0.forms.extend(added.map(|(form, ink)| (wrapper(Box::new(form)), ink)));
    }

    /// Makes a rectangle pickable.
    pub fn patch(&mut self, spot: Spot, name: String, corner: Point, size: Point) {
        self.0.patches.push(Patch { spot, name, corner, size });
    }

    pub fn part(self) -> Part {
        Part::Drawing(self.0)
    }
}
