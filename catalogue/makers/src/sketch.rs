//! Drawings on paper, which most makers build.

use kempelen_core::Value;
use kempelen_core::scene::{Align, Drawing, Form, Ink, Part, Point};

pub const PAPER: Ink = Ink([255, 253, 247]);
pub const FAINT: Ink = Ink([105, 95, 84]);
pub const RULE: Ink = Ink([200, 192, 178]);
pub const RED: Ink = Ink([190, 45, 35]);
pub const BLUE: Ink = Ink([0, 104, 163]);
pub const GREEN: Ink = Ink([0, 122, 89]);
/// Colours for classes of things, which can be read on [`PAPER`].
pub const CLASSES: [Ink; 6] =
    [BLUE, Ink([194, 84, 0]), GREEN, Ink([165, 72, 125]), Ink([140, 110, 0]), Ink([95, 75, 190])];

/// Forms, the topmost last.
#[derive(Default)]
pub struct Sketch(Vec<(Form, Ink)>);

impl Sketch {
    pub fn add(&mut self, form: Form, ink: Ink) {
        self.0.push((form, ink));
    }

    pub fn block(&mut self, corner: Point, size: Point, ink: Ink) {
        self.add(Form::Block { corner, size }, ink);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, ink: Ink) {
        self.add(Form::Disc { centre, radius }, ink);
    }

    pub fn shape(&mut self, corners: impl IntoIterator<Item = Point>, ink: Ink) {
        self.add(Form::Shape { corners: corners.into_iter().collect() }, ink);
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f64, ink: Ink) {
        self.add(Form::Lines { paths: vec![points.into_iter().collect()], width }, ink);
    }

    pub fn label(&mut self, centre: Point, height: f64, text: impl ToString, ink: Ink) {
        self.add(Form::Label { centre, height, text: text.to_string() }, ink);
    }

    pub fn print(&mut self, at: Point, align: Align, height: f64, text: impl ToString, ink: Ink) {
        self.add(Form::Print { at, align, height, text: text.to_string() }, ink);
    }

    /// What `draw` adds is left out in a terminal.
    pub fn finely(&mut self, draw: impl FnOnce(&mut Self)) {
        let mut fine = Self::default();
        draw(&mut fine);
        self.0.extend(fine.0.into_iter().map(|(form, ink)| (Form::Fine(Box::new(form)), ink)));
    }

    pub fn on(self, paper: Ink, size: Point, description: impl Into<String>) -> Part {
        let (description, patches) = (description.into(), Vec::new());
        Part::Drawing(Drawing { description, size, paper, forms: self.0, patches })
    }
}

/// A work's values, from their names.
pub fn named(values: impl IntoIterator<Item = (&'static str, Value)>) -> Vec<(String, Value)> {
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// A count as a value.
pub fn count(number: usize) -> Value {
    Value::Integer(number as i64)
}
