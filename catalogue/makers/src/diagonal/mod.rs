//! Compositions about a white diagonal, after Edward Zajec.

mod cuts;
mod palette;
mod plotter;

use cuts::{Cut, Piece};
use kempelen_common::Sketch;
use kempelen_core::ParamKind::{Flag, Integer, Number};
use kempelen_core::scene::{Ink, Point, Scene};
use kempelen_core::{Maker, Param, Result, Rng, Value, Values, Work};
use kempelen_session::{Build, Entry};
use palette::Paint;

use crate::facts::{count, named};

/// The bare paper about the composition, as a share of the sheet's shorter side.
const MARGIN: f64 = 0.06;
const TEXT_COLUMNS: f64 = 72.0;

pub fn entry() -> Entry {
    let length = |name, help| Param::new(name, Number(50.0, 1200.0), help).or(200);
    Entry {
        name: "diagonal",
        family: crate::FAMILY,
        summary: "Primary rectangles and grey slants about a white diagonal, for a wall or a pen plotter",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("cuts", Integer(0, 500), "the lines that cut the plane").or(26),
            Param::new("slants", Number(0.0, 1.0), "the share of cuts that try to slant").or(0.15),
            Param::new("band", Number(0.03, 0.4), "the diagonal's breadth, as a share of a side")
                .or(0.16),
            length("width", "of the sheet, in millimetres"),
            length("height", "of the sheet, in millimetres"),
            Param::new(
                "plotter",
                Flag,
                "strokes alone, with hatching for colour and a layer for each pen",
            )
            .or(false),
            Param::new("pen", Number(0.1, 3.0), "the width of a line, in millimetres").or(0.7),
        ],
        build: Build::Maker(|values| Ok(Box::new(Sheet::new(values)))),
    }
}

#[derive(Clone)]
struct Sheet {
    size: Point,
    cuts: usize,
    slants: f64,
    band: f64,
    is_plotted: bool,
    pen: f64,
}

impl Sheet {
    fn new(values: &Values) -> Self {
        Self {
            size: (values.get("width"), values.get("height")),
            cuts: values.get("cuts"),
            slants: values.get("slants"),
            band: values.get("band"),
            is_plotted: values.get("plotter"),
            pen: values.get("pen"),
        }
    }

    /// The top left and the bottom right of the composition.
    fn frame(&self) -> [Point; 2] {
        let margin = MARGIN * self.size.0.min(self.size.1);
        [(margin, margin), (self.size.0 - margin, self.size.1 - margin)]
    }
}

struct Composition {
    sheet: Sheet,
    /// The two edges of the diagonal come first.
    cuts: Vec<Cut>,
    /// The diagonal comes first.
    pieces: Vec<(Piece, Paint)>,
}

impl Maker for Sheet {
    fn make(&self, rng: &mut Rng, _: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let (cuts, pieces) = cuts::compose(self, rng);
        Ok(Box::new(Composition { sheet: self.clone(), cuts, pieces: palette::paint(pieces, rng) }))
    }
}

impl Composition {
    /// The frame and the first so many cuts, each once.
    fn lines(&self, cuts: usize) -> Vec<Vec<Point>> {
        let [low, high] = self.sheet.frame();
        let frame = vec![low, (high.0, low.1), high, (low.0, high.1), low];
        [frame].into_iter().chain(self.cuts.iter().take(cuts).map(|cut| cut.to_vec())).collect()
    }
}

impl Work for Composition {
    /// A letter for the colour of each place.
    fn text(&self) -> String {
        let [low, high] = self.sheet.frame();
        let step = (high.0 - low.0).max(high.1 - low.1) / TEXT_COLUMNS;
        let letter = |place: Point| {
            self.pieces.iter().find(|(piece, _)| piece.holds(place)).map_or(' ', |it| it.1.letter())
        };
        let places = |from: f64, to: f64, by: f64| {
            (0..((to - from) / by).round().max(1.0) as u32)
                .map(move |at| from + (f64::from(at) + 0.499) * by)
        };
        let row = |y| {
            places(low.0, high.0, step)
                .map(|x| letter((x, y)))
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        };
        places(low.1, high.1, 2.0 * step).map(row).collect()
    }

    fn values(&self) -> Vec<(String, Value)> {
        let rectangles = self.pieces.iter().filter(|(piece, _)| piece.is_rectangle()).count();
        named([
            ("cuts", count(self.cuts.len() - 2)),
            ("rectangles", count(rectangles)),
            ("other_shapes", count(self.pieces.len() - rectangles - 1)),
        ])
    }

    /// The empty frame, each cut, and each piece's colour.
    fn stages(&self) -> usize {
        self.cuts.len() + self.pieces.len()
    }

    fn scene(&self, stage: usize) -> Scene {
        let (mut sketch, width) = (Sketch::default(), self.sheet.pen);
        for (piece, paint) in self.pieces.iter().take((stage + 1).saturating_sub(self.cuts.len())) {
            match self.sheet.is_plotted {
                true => sketch.lines(plotter::hatching(piece, *paint, width), width, paint.ink()),
                false => sketch.shape(piece.0.iter().copied(), paint.ink()),
            }
        }
        sketch.lines(self.lines(stage), width, Paint::Black.ink());
        let description = format!("{} shapes about a white diagonal", self.pieces.len() - 1);
        Scene::new(vec![sketch.on(Ink([255; 3]), self.sheet.size, description)], Vec::new())
    }

    fn formats(&self) -> &'static [&'static str] {
        &["svg"]
    }

    fn file(&self, _: &str) -> Result<Vec<u8>> {
        Ok(plotter::svg(&self.sheet, &self.pieces, self.lines(self.cuts.len())).into())
    }
}
