//! A Python state as a scene: its board or its text, over a tile for each action that is not picked on the board.

use kempelen::core::scene::{
    Cell, Face, Grid, Ink, Mosaic, Part, Pick, PieceShape, Scene, Spot, Surface, Tile, View,
};
use kempelen::core::{Draw, Player, Turn};
use pyo3::prelude::*;

use super::Script;
use super::node::{Action, Listing, Node};

/// The spots of a board's cells lie below this, and those of the actions' tiles from it on.
const FIRST_TILE: usize = 1 << 20;
/// In characters.
const WIDTH: f64 = 60.0;
const PLATE: Ink = Ink([222, 205, 170]);
const EMPTY_PLATE: Ink = Ink([70, 75, 84]);

#[derive(FromPyObject)]
enum Picture {
    Text(String),
    /// Rows of equal length. An empty cell has no text.
    Board(Vec<Vec<String>>),
}

fn name(row: usize, column: usize) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}

/// The same in every position, so that the last action's mark stays on its own tile.
fn tile_of(action: Action) -> usize {
    FIRST_TILE + (action.0 % (1 << 30)) as usize
}

/// The board with pieces on it, if it holds nothing but `x` and `o`, or `b` and `w`.
fn grid(rows: &[Vec<String>]) -> Option<Part> {
    let (columns, surface, mut cells) = (rows[0].len(), Surface::Wood, Vec::new());
    for (index, text) in rows.iter().flatten().enumerate() {
        let piece = match text.as_str() {
            "" => None,
            "x" | "X" => Some((Player(0), PieceShape::Sign)),
            "o" | "O" => Some((Player(1), PieceShape::Sign)),
            "b" => Some((Player(0), PieceShape::Stone)),
            "w" => Some((Player(1), PieceShape::Stone)),
            _ => return None,
        };
        cells.push(Cell::new(index as u32, name(index / columns, index % columns)).holding(piece));
    }
    Some(Part::Grids(vec![Grid { columns, cells, surface, ..Grid::default() }]))
}

/// The board as a plate for each cell.
fn plates(rows: &[Vec<String>]) -> Part {
    let width =
        rows.iter().flatten().map(|text| text.chars().count()).fold(3, usize::max) as f64 + 2.0;
    let (columns, height) = (rows[0].len(), 2.0);
    let tile = |(index, text): (usize, &String)| {
        let (row, column) = (index / columns, index % columns);
        let corner = (column as f64 * (width + 1.0), row as f64 * (height + 1.0));
        let face = Face::Plate(if text.is_empty() { EMPTY_PLATE } else { PLATE });
        Tile::new(corner, width, face, text).tall(height).picked(index, name(row, column))
    };
    sheet(rows.iter().flatten().enumerate().map(tile).collect(), true)
}

fn lines(text: &str) -> Part {
    let tile = |(row, line): (usize, &str)| {
        Tile::line((0.0, row as f64), line.replace(char::is_control, " "))
    };
    sheet(text.lines().enumerate().map(tile).collect(), false)
}

fn sheet(tiles: Vec<Tile>, grows: bool) -> Part {
    Part::Mosaic(Mosaic { paper: Ink::SLATE, tiles, grows })
}

/// Tiles in rows, as words are set.
fn buttons<'a>(listings: impl Iterator<Item = &'a Listing>) -> Option<Part> {
    let (mut corner, mut tiles) = ((0.0, 0.0), Vec::new());
    for Listing { name, action, .. } in listings {
        let width = name.chars().count() as f64 + 4.0;
        if corner.0 + width > WIDTH && corner.0 > 0.0 {
            corner = (0.0, corner.1 + 2.0);
        }
        tiles
            .push(Tile::new(corner, width, Face::Disc(PLATE), name).picked(tile_of(*action), name));
        corner.0 += width + 1.0;
    }
    (!tiles.is_empty()).then(|| sheet(tiles, false))
}

impl Script {
    /// The cells that are picked for an action, by their places in reading order.
    fn cells(&self, state: &Node, listing: &Listing) -> Vec<u32> {
        let ask = |it: &Bound<'_, PyAny>| {
            it.call_method1("cells", (&state.0.value, &listing.value))?.extract()
        };
        self.0.ask(ask).unwrap_or_default()
    }
}

impl Draw<Node, Action> for Script {
    fn scene(&self, state: &Node, _: &View) -> Scene {
        let Some(value) = &state.0.value else {
            return Scene::new(vec![lines("The rules failed.")], Vec::new());
        };
        let picture = match self.0.ask(|it| it.call_method1("picture", (value,))?.extract()) {
            Ok(Picture::Board(rows)) => grid(&rows).unwrap_or_else(|| plates(&rows)),
            Ok(Picture::Text(text)) => lines(&text),
            Err(error) => lines(&error.to_string()),
        };
        let listings = state.listings(self).iter().filter(|_| state.0.turn != Turn::Chance);
        let rest = buttons(listings.filter(|listing| self.cells(state, listing).is_empty()));
        Scene::new([picture].into_iter().chain(rest).collect(), Vec::new())
    }

    fn picks(&self, state: &Node, action: Action) -> Vec<Pick> {
        let mut listings = state.listings(self).iter().filter(|_| state.0.turn != Turn::Chance);
        let Some(listing) = listings.find(|it| it.action == action) else {
            return Vec::new();
        };
        let cells = Some(self.cells(state, listing)).filter(|cells| !cells.is_empty());
        let spots = cells.unwrap_or_else(|| vec![tile_of(action) as u32]);
        spots.into_iter().map(|spot| Pick::Spot(Spot(spot))).collect()
    }
}
