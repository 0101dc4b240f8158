//! The forms of a drawing, as they are gathered.

use kempelen_core::scene::{Align, Drawing, Form, Ink, Part, Point};

/// Forms, the topmost last. What would be empty is left out.
#[derive(Default)]
pub struct Sketch(Vec<(Form, Ink)>);

impl Sketch {
    /// Adds any form.
    pub fn add(&mut self, form: Form, ink: Ink) {
        self.0.push((form, ink));
    }

    /// Adds a [`Form::Block`].
    pub fn block(&mut self, corner: Point, size: Point, ink: Ink) {
        if size.0 > 0.0 && size.1 > 0.0 {
            self.add(Form::Block { corner, size }, ink);
        }
    }

    /// Adds a [`Form::Disc`].
    pub fn disc(&mut self, centre: Point, radius: f64, ink: Ink) {
        self.add(Form::Disc { centre, radius }, ink);
    }

    /// Adds a [`Form::Shape`].
    pub fn shape(&mut self, corners: impl IntoIterator<Item = Point>, ink: Ink) {
        self.add(Form::Shape { corners: corners.into_iter().collect() }, ink);
    }

    /// Adds one line through `points`.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f64, ink: Ink) {
        self.lines([points.into_iter().collect()], width, ink);
    }

    /// Adds [`Form::Lines`].
    pub fn lines(&mut self, paths: impl IntoIterator<Item = Vec<Point>>, width: f64, ink: Ink) {
        let paths: Vec<_> = paths.into_iter().filter(|path| path.len() > 1).collect();
        if !paths.is_empty() {
            self.add(Form::Lines { paths, width }, ink);
        }
    }

    /// Adds a [`Form::Label`].
    pub fn lettering(&mut self, centre: Point, height: f64, text: impl ToString, ink: Ink) {
        self.add(Form::Label { centre, height, text: text.to_string() }, ink);
    }

    /// Adds a [`Form::Print`].
    pub fn print(&mut self, at: Point, align: Align, height: f64, text: impl ToString, ink: Ink) {
        self.add(Form::Print { at, align, height, text: text.to_string() }, ink);
    }

    /// Adds what `draw` draws, each form in a `wrapper`: [`Form::Fine`] or [`Form::Coarse`].
    pub fn only(&mut self, wrapper: fn(Box<Form>) -> Form, draw: impl FnOnce(&mut Self)) {
        let mut own = Self::default();
        draw(&mut own);
        self.0.extend(own.0.into_iter().map(|(form, ink)| (wrapper(Box::new(form)), ink)));
    }

    /// The drawing, on a sheet of this colour and size.
    pub fn drawing(self, paper: Ink, size: Point, description: impl Into<String>) -> Drawing {
        Drawing { description: description.into(), size, paper, forms: self.0, patches: Vec::new() }
    }

    /// The same as a part of a scene.
    pub fn on(self, paper: Ink, size: Point, description: impl Into<String>) -> Part {
        Part::Drawing(self.drawing(paper, size, description))
    }
}
