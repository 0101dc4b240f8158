//! A declarative picture of a position. Front ends draw it and know no rules.

mod cards;
mod free;
pub mod markup;
mod mosaic;
mod page;
mod parts;
mod picker;
mod plot;

pub use cards::{Card, Suit};
pub use free::{Align, Drawing, Form, Ink, Patch, Point, Raster, Tone};
pub use mosaic::{Face, Mosaic, Tile};
pub use page::{Line, Page, Role, Typeface};
pub use parts::{
    Beads, Cell, Chain, Grid, Hue, Lattice, Layer, Map, Mark, Peg, Piece, PieceShape, Pit, Pits,
    Surface, Word, Words,
};
pub use picker::{Ask, Choice, Pick, Picker, Target};
pub use plot::{Curve, Nib, Plot};
use serde::Serialize;

use crate::Player;

/// A place in a scene that can be picked: a cell, a pit, a peg. The entry chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Spot(pub u32);

/// For whom a scene is drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The seat whose knowledge and side are shown, or `None` for the referee, who sees all.
    pub seat: Option<Player>,
    /// The [overlay](crate::Draw::overlay) that is switched on.
    pub overlay: Option<String>,
}

impl View {
    /// The view from `seat`, or the referee's.
    pub fn of(seat: Option<Player>) -> Self {
        Self { seat, overlay: None }
    }

    /// The same view with this overlay, or none.
    #[must_use]
    pub fn lighting(self, overlay: Option<String>) -> Self {
        Self { overlay, ..self }
    }
}

/// One block of a scene.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", content = "content", rename_all = "snake_case")]
pub enum Part {
    /// Square cells. Several grids in one part are the layers of one board.
    Grids(Vec<Grid>),
    /// Points, streets, triangles or hexagons.
    Map(Map),
    /// A folded string of beads.
    Chain(Chain),
    /// A learner's matchboxes.
    Boxes(Vec<Beads>),
    /// A sowing board.
    Pits(Pits),
    /// Pegs with discs on them.
    Pegs(Vec<Peg>),
    /// A stack of pancakes, the top one first.
    Stack(Vec<Layer>),
    /// Words on letter tiles.
    Words(Words),
    /// Curves on two axes.
    Plot(Plot),
    /// Tiles on a sheet.
    Mosaic(Mosaic),
    /// Shapes on a sheet.
    Drawing(Drawing),
    /// A picture made of dots.
    Raster(Raster),
    /// Lines of text on paper.
    Page(Page),
    /// A line of text.
    Text(String),
}

/// A labelled figure beside the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Gauge {
    /// What it measures.
    pub label: String,
    /// How much there is.
    pub value: f64,
    /// The most there can be, if it is drawn as a meter.
    pub most: Option<f64>,
    /// The seat it belongs to.
    pub owner: Option<Player>,
    /// The kind of that seat's pieces that it counts, to be drawn beside it.
    pub piece: Option<PieceShape>,
}

impl Gauge {
    /// A plain figure.
    pub fn figure(label: impl Into<String>, value: impl Into<f64>) -> Self {
        Self { label: label.into(), value: value.into(), most: None, owner: None, piece: None }
    }

    /// A meter that shows `value` out of `most`.
    pub fn meter(label: impl Into<String>, value: impl Into<f64>, most: impl Into<f64>) -> Self {
        Self { most: Some(most.into()), ..Self::figure(label, value) }
    }

    /// Gives it a seat's colour.
    #[must_use]
    pub fn of(self, owner: Player) -> Self {
        Self { owner: Some(owner), ..self }
    }
}

/// Everything there is to see. An entry fills `parts`, `gauges`, `sound` and `asks`;
/// the session adds the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scene {
    /// The blocks, from top to bottom.
    pub parts: Vec<Part>,
    /// The figures beside them.
    pub gauges: Vec<Gauge>,
    /// What is heard as the scene appears.
    pub sound: Vec<Tone>,
    /// The numbers and words that make actions.
    pub asks: Vec<Ask>,
    /// The legal actions, if the viewer is the one to act.
    pub choices: Vec<Choice>,
    /// The spots that the last turn touched.
    pub last: Vec<Spot>,
}

impl Scene {
    /// How long each picture of a [prelude](crate::Model::prelude) stands.
    pub const PRELUDE_PACE: std::time::Duration = std::time::Duration::from_millis(60);

    /// A scene of these parts and gauges.
    pub fn new(parts: Vec<Part>, gauges: Vec<Gauge>) -> Self {
        Self { parts, gauges, ..Self::default() }
    }

    /// The cells of its grids, maps and chains.
    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        let grids = self
            .parts
            .iter()
            .flat_map(|part| if let Part::Grids(grids) = part { &grids[..] } else { &[] });
        let places = (self.parts.iter())
            .flat_map(|part| if let Part::Map(map) = part { &map.places[..] } else { &[] });
        let beads = (self.parts.iter())
            .flat_map(|part| if let Part::Chain(chain) = part { &chain.beads[..] } else { &[] });
        let loose = places.map(|(_, cell)| cell).chain(beads.map(|(_, cell)| cell));
        grids.flat_map(|grid| &grid.cells).chain(loose)
    }

    /// Marks the cells of an overlay.
    pub fn light(&mut self, marks: &[(Spot, Mark)]) {
        for part in &mut self.parts {
            let cells: Vec<&mut Cell> = match part {
                Part::Grids(grids) => grids.iter_mut().flat_map(|grid| &mut grid.cells).collect(),
                Part::Map(map) => map.places.iter_mut().map(|(_, cell)| cell).collect(),
                _ => continue,
            };
            for cell in cells {
                let own = marks.iter().filter(|(spot, _)| *spot == cell.spot);
                cell.marks.extend(own.map(|(_, mark)| mark));
            }
        }
    }

    /// Shows the beginning of a word that is [asked for](Ask) in its slots.
    pub fn spell(&mut self, typed: &str) {
        for part in &mut self.parts {
            let Part::Mosaic(mosaic) = part else { continue };
            for ask in &self.asks {
                let keys = ask.spelling(typed).unwrap_or_default();
                keys.into_iter().zip(&ask.slots).for_each(|(key, &slot)| mosaic.copy(key, slot));
            }
        }
    }

    /// Every spot that is drawn.
    pub fn spots(&self) -> Vec<Spot> {
        let mut spots: Vec<_> = self.cells().map(|cell| cell.spot).collect();
        for part in &self.parts {
            match part {
                Part::Pits(pits) => spots.extend(pits.rows.iter().flatten().map(|pit| pit.spot)),
                Part::Pegs(pegs) => spots.extend(pegs.iter().map(|peg| peg.spot)),
                Part::Stack(layers) => spots.extend(layers.iter().map(|layer| layer.spot)),
                Part::Words(row) => spots.extend(row.words.iter().filter_map(|word| word.spot)),
                Part::Drawing(drawing) => spots.extend(drawing.patches.iter().map(|it| it.spot)),
                Part::Mosaic(mosaic) => {
                    spots.extend(mosaic.tiles.iter().filter_map(|it| Some(it.spot.as_ref()?.0)));
                }
                _ => {}
            }
        }
        spots
    }
}
