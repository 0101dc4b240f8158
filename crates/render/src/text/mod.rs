//! Scenes as characters. Without colour the characters alone say everything.

mod boxes;
mod canvas;
mod cards;
mod chain;
mod chequered;
mod felt;
mod free;
mod gauges;
mod grid;
mod ground;
mod map;
mod mosaic;
mod objects;
mod page;
mod palette;
mod plot;
mod rows;

pub use canvas::{Canvas, Glyph, Style};
pub use gauges::gauges;
use kempelen_core::scene::{Mark, Part, Scene, Spot};

/// How a scene is to be drawn, and what the person has pointed at.
#[derive(Clone, Debug, Default)]
pub struct Look {
    /// Whether to use colour.
    pub colour: bool,
    /// The columns and rows to fill. A board that cannot shrink to fit comes out larger.
    pub room: (usize, usize),
    /// Whether boards may be drawn larger than they need to be.
    pub enlarge: bool,
    /// Whether a chessboard is seen from seat 1's end.
    pub flipped: bool,
    /// The spot under the cursor.
    pub cursor: Option<Spot>,
    /// The spots picked so far.
    pub picked: Vec<Spot>,
    /// The spots that may be picked next, or that a hint points to.
    pub suggested: Vec<Spot>,
    /// What a search has made of each spot of open ground.
    pub trail: std::collections::HashMap<Spot, Trail>,
}

/// What a search has made of a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trail {
    /// It waits to be looked at.
    Frontier,
    /// It has been looked at.
    Visited,
    /// The search has backed out of it.
    DeadEnd,
    /// It is on the path that was found.
    Path,
}

/// A look and the scene's last turn: everything that singles out a spot.
struct Pen<'a> {
    look: &'a Look,
    last: &'a [Spot],
}

impl Pen<'_> {
    /// Without colour, the sign that stands beside a spot.
    fn sign(&self, spot: Spot) -> Option<char> {
        let sign = if self.look.suggested.contains(&spot) {
            Some('+')
        } else {
            self.last.contains(&spot).then_some('*')
        };
        sign.filter(|_| !self.look.colour)
    }

    fn highlight(&self, glyph: &mut Glyph) {
        let look = self.look;
        if !look.colour {
            let picked = glyph.spot.is_some_and(|spot| look.picked.contains(&spot));
            let pointed = glyph.spot.is_some() && glyph.spot == look.cursor;
            glyph.style = Style {
                reverse: (pointed || picked) && !glyph.echo,
                bold: picked,
                ..Style::default()
            };
            return;
        }
        let Some(spot) = glyph.spot.filter(|_| !glyph.keeps_colour) else { return };
        let tones = [
            (look.cursor == Some(spot) && !glyph.echo, palette::CURSOR),
            (look.picked.contains(&spot), palette::PICKED),
            (look.suggested.contains(&spot), palette::SUGGESTED),
            (self.last.contains(&spot), palette::LAST),
        ];
        if let Some((_, (on_wood, on_slate))) = tones.into_iter().find(|(applies, _)| *applies) {
            match glyph.style.background {
                Some(palette::SLATE) => glyph.style.background = Some(on_slate),
                Some(palette::WINNING) => {}
                Some(shade) if on_wood == palette::LAST.0 && palette::LIT.contains(&shade) => {}
                Some(_) => glyph.style.background = Some(on_wood),
                None => {}
            }
        }
    }
}

/// Draws the scene's parts above one another. A plot beneath another part appears only if there is room.
pub fn draw(scene: &Scene, look: &Look) -> Canvas {
    const PLOT_ROWS: usize = 18;
    const LEAST_PLOT_ROWS: usize = 9;
    let (pen, mut canvas) = (Pen { look, last: &scene.last }, Canvas::default());
    let mut plots_left = scene
        .parts
        .iter()
        .filter(|part| matches!(part, Part::Plot(_)))
        .count()
        .min((look.room.1 / PLOT_ROWS).max(1));
    for (index, part) in scene.parts.iter().enumerate() {
        let top = canvas.height() + usize::from(canvas.height() > 0);
        let room = (look.room.0, look.room.1.saturating_sub(top));
        let drawn = match part {
            Part::Mosaic(mosaic) => mosaic::draw(mosaic, &pen, room),
            Part::Drawing(drawing) => {
                let rows = |part: &Part| match part {
                    Part::Mosaic(mosaic) => mosaic.size().1 as usize + 1,
                    _ => 0,
                };
                let beneath = scene.parts[index + 1..].iter().map(rows).sum();
                free::drawing(drawing, (room.0, room.1.saturating_sub(beneath)), look.colour)
            }
            Part::Raster(raster) => free::raster(raster, room, look.colour),
            Part::Grids(grids) => grid::draw(grids, &pen),
            Part::Map(map) => map::draw(map, &pen),
            Part::Chain(chain) => chain::draw(chain, &pen),
            Part::Boxes(boxes) => boxes::draw(boxes, room.0, look.colour),
            Part::Pits(pits) => objects::pits(pits, &pen),
            Part::Pegs(pegs) => objects::pegs(pegs, &pen),
            Part::Stack(layers) => rows::stack(layers, &pen),
            Part::Words(words) => rows::words(words, &pen),
            Part::Page(page) => page::draw(page, room),
            Part::Text(text) => Canvas::line(text, Style::default()),
            Part::Plot(_) if plots_left == 0 || top > 0 && room.1 < LEAST_PLOT_ROWS => continue,
            Part::Plot(plot) => {
                plots_left -= 1;
                plot::draw(plot, (room.0, room.1 / (plots_left + 1)), look.colour)
            }
        };
        canvas.paste((0, top), &drawn);
    }
    canvas.glyphs_mut().for_each(|glyph| pen.highlight(glyph));
    canvas
}

/// What the signs in the drawing mean, for those that are in it.
pub fn legend(scene: &Scene, look: &Look) -> Vec<&'static str> {
    let marks: Vec<Mark> = scene.cells().flat_map(|cell| cell.marks.iter().copied()).collect();
    let notes = [
        (!look.colour && !scene.last.is_empty(), "* last turn"),
        (!look.colour && !look.suggested.is_empty(), "+ suggested"),
        (marks.contains(&Mark::Threatened), "! can be taken"),
        (!look.colour && marks.contains(&Mark::Check), "! check"),
        (!look.colour && marks.contains(&Mark::Lit), "# overlay"),
        (marks.contains(&Mark::Exposed), "' in danger"),
        (marks.contains(&Mark::Dead), "× dead"),
        (
            !look.colour
                && marks.iter().any(|mark| matches!(mark, Mark::Sway(_) | Mark::Territory(_))),
            "b w Black's and White's ground",
        ),
        (marks.iter().any(|mark| matches!(mark, Mark::Linked(_))), "A B linked cells"),
        (
            marks.iter().any(|mark| matches!(mark, Mark::Worth(_))),
            "worths are in tenths, from -9 to 99",
        ),
        (marks.contains(&Mark::Unseen), "░ unseen"),
        (marks.contains(&Mark::Forest), "♣ forest"),
        (marks.contains(&Mark::Hill), "^ hill"),
        (marks.contains(&Mark::Water), "~ water"),
        (
            marks.iter().any(|mark| matches!(mark, Mark::Strength { .. })),
            "Inf, Tank and Gun show their strength; in lower case they have moved",
        ),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect()
}
