//! Scenes as SVG.
//!
//! The output has one element on a line, and no style sheets, so it passes a strict content security
//! policy. Text outside the boards takes `currentColor`. Every id begins with `k-`. For a page to work
//! with, each piece is a `.piece` with `data-id` and `data-look`, and each spot a `rect.spot` with
//! `data-spot`. The tile of a mosaic's spot has `data-tile`, and a raster is an `image` with `data-columns`.

mod boxes;
mod cards;
mod cell;
mod chain;
mod chessmen;
mod figures;
mod free;
mod gauges;
mod grid;
mod ground;
mod map;
mod mosaic;
mod page;
mod pegs;
mod pieces;
mod pits;
mod plot;
mod sheet;
mod stack;
mod words;

use kempelen_core::Player;
use kempelen_core::scene::{Mark, Part, Scene, Spot};
pub use sheet::escape;
use sheet::{Sheet, put};

const GAP: f64 = 14.0;

/// How a scene is to be drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Framing {
    /// The columns and rows by which a board that wraps is shifted.
    pub pan: (i32, i32),
    /// Whether it is seen from the far side.
    pub flipped: bool,
    /// What the seats are called, for the labels of spots.
    pub seats: Vec<String>,
    /// Whether to mark the spots, for a page that takes clicks.
    pub interactive: bool,
    /// With a caption, even an empty one, the picture stands alone: on white, with its gauges.
    pub caption: Option<String>,
}

impl Framing {
    /// For a picture that stands alone.
    pub fn captioned(caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..Self::default() }
    }
}

/// A framing and the scene's last turn.
struct Pen<'a> {
    framing: &'a Framing,
    last: &'a [Spot],
}

impl Pen<'_> {
    fn seat(&self, seat: Player) -> String {
        let name = self.framing.seats.get(seat.index());
        name.cloned().unwrap_or_else(|| format!("seat {}", seat.0))
    }

    /// The rectangle that takes a spot's clicks. `shape` is its left, top, width, height and rounding.
    fn spot(&self, sheet: &mut Sheet, spot: Spot, classes: &str, shape: [f64; 5], label: &str) {
        let ([x, y, width, height, round], label) = (shape, escape(label));
        if self.framing.interactive {
            put!(
                sheet,
                r#"<rect class="spot {classes}" data-spot="{}" aria-label="{label}" x="{x}" y="{y}" width="{width}" height="{height}" rx="{round}" fill="none" pointer-events="all"/>"#,
                spot.0
            );
        }
    }
}

/// A picture is enlarged to fill its frame, so its captions are sized by its width, and never widen it.
fn with_captions_fitted(parts: &[Part], sheets: Vec<Sheet>) -> Vec<Sheet> {
    /// The width at which a caption has its own size.
    const USUAL: f64 = 620.0;
    let is_text = |part: &Part| matches!(part, Part::Text(_));
    let pictures = parts.iter().zip(&sheets).filter(|(part, _)| !is_text(part));
    let Some(width) = pictures.map(|(_, sheet)| sheet.width).reduce(f64::max) else {
        return sheets;
    };
    let fit = |(part, sheet): (&Part, Sheet)| {
        let factor = width / sheet.width.max(USUAL);
        if is_text(part) { sheet.scaled(factor) } else { sheet }
    };
    parts.iter().zip(sheets).map(fit).collect()
}

fn compose(scene: &Scene, framing: &Framing) -> Sheet {
    let pen = Pen { framing, last: &scene.last };
    let draw = |part: &Part, beneath: Option<f64>| match part {
        Part::Grids(grids) => grid::draw(grids, &pen),
        Part::Map(map) => map::draw(map, &pen),
        Part::Chain(chain) => chain::draw(chain, &pen),
        Part::Boxes(boxes) => boxes::draw(boxes),
        Part::Pits(pits) => pits::draw(pits, &pen),
        Part::Pegs(pegs) => pegs::draw(pegs, &pen),
        Part::Stack(layers) => stack::draw(layers, &pen),
        Part::Words(words) => words::draw(words, &pen),
        Part::Plot(plot) => plot::draw(plot),
        Part::Mosaic(mosaic) => mosaic::draw(mosaic, &pen),
        Part::Drawing(drawing) => free::drawing(drawing, beneath, &pen),
        Part::Raster(raster) => free::raster(raster),
        Part::Page(page) => page::draw(page),
        Part::Text(text) => Sheet::line(text),
    };
    let mut sheets: Vec<Sheet> = Vec::new();
    for part in scene.parts.iter().rev() {
        sheets.push(draw(part, sheets.last().map(|sheet| sheet.width)));
    }
    sheets.reverse();
    let sheets = with_captions_fitted(&scene.parts, sheets);
    let Some(caption) = &framing.caption else { return Sheet::stack(sheets, GAP, 0.0) };
    let width = sheets.iter().map(|sheet| sheet.width).fold(360.0, f64::max);
    let gauges = (!scene.gauges.is_empty()).then(|| gauges::draw(&scene.gauges, width));
    let lines = sheet::wrap(caption, width).into_iter().map(|line| Sheet::line(&line));
    Sheet::stack(sheets.into_iter().chain(gauges).chain(lines).collect(), GAP, GAP)
}

/// The scene as an SVG document.
pub fn draw(scene: &Scene, framing: &Framing) -> String {
    let Sheet { width, height, body } = compose(scene, framing);
    let (width, height) = (width.ceil().max(1.0), height.ceil().max(1.0));
    let (ink, paper) = match framing.caption {
        Some(_) => {
            (r##" color="#26211c""##, "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n")
        }
        None => ("", ""),
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"system-ui, 'DejaVu Sans', sans-serif\" \
         font-size=\"14\"{ink}>\n{}{paper}{body}</svg>\n",
        pieces::definitions(&body)
    )
}

/// What the marks in the picture mean, for those that are in it.
pub fn legend(scene: &Scene) -> Vec<&'static str> {
    let grids = scene.parts.iter().flat_map(|part| match part {
        Part::Grids(grids) => &grids[..],
        _ => &[],
    });
    let marks = || scene.cells().flat_map(|cell| &cell.marks);
    let notes = [
        (grids.clone().any(|grid| grid.wraps), "the dim ring repeats the far edges"),
        (marks().any(|mark| *mark == Mark::Threatened), "! can be taken"),
        (marks().any(|mark| *mark == Mark::Exposed), "a dashed ring is in danger"),
        (marks().any(|mark| matches!(mark, Mark::Linked(_))), "like letters are linked"),
        (marks().any(|mark| matches!(mark, Mark::Rough(_))), "rough ground costs its number"),
        (marks().any(|mark| *mark == Mark::Unseen), "hatched cells are unseen"),
        (marks().any(|mark| *mark == Mark::Spent), "a faded unit has had its turn"),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect()
}
