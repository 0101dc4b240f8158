//! Tiles on a sheet: tables, layouts and boards that carry words and figures.

use serde::Serialize;

use super::{Card, Ink, Point, Spot};

/// What lies under a tile's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Face {
    /// Nothing.
    Bare,
    /// Nothing, and the text begins at the left.
    Flush,
    /// A rectangle.
    Plate(Ink),
    /// A circle, or a bar with round ends.
    Disc(Ink),
    /// A galloping horse, whose rider wears this colour.
    Horse(Ink),
    /// A playing card, or with `None` its back. It is as high as the tile, and whole if that is a third wider than high.
    /// A narrower tile is the part that the next card leaves uncovered.
    Card(Option<Card>),
    /// A gambler's chip.
    Chip(Ink),
}

/// One thing in a mosaic. Lengths are counted in characters, which are twice as high as they are wide.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tile {
    /// Its top left corner.
    pub corner: Point,
    /// Its width and height.
    pub size: Point,
    /// What lies under its text.
    pub face: Face,
    /// What is written on it.
    pub text: String,
    /// The colour of that.
    pub ink: Ink,
    /// What a terminal shows in place of the text, so that it reads without colour or shape.
    pub sign: Option<String>,
    /// What picking it means, and what it is called.
    pub spot: Option<(Spot, String)>,
    /// For a tile that moves: a number that is the same in two scenes.
    pub id: Option<u32>,
}

impl Tile {
    /// A tile one row high, with text that can be read on its face, or on a dark sheet.
    pub fn new(corner: Point, width: f64, face: Face, text: impl ToString) -> Self {
        let ink = match face {
            Face::Plate(ink) | Face::Disc(ink) | Face::Horse(ink) | Face::Chip(ink)
                if ink.is_light() =>
            {
                Ink::SOOT
            }
            _ => Ink::CHALK,
        };
        let (size, text) = ((width, 1.0), text.to_string());
        Self { corner, size, face, text, ink, sign: None, spot: None, id: None }
    }

    /// Text that begins at `corner`.
    pub fn line(corner: Point, text: impl ToString) -> Self {
        let text = text.to_string();
        Self::new(corner, text.chars().count() as f64, Face::Flush, text)
    }

    /// The same tile, so many rows high.
    #[must_use]
    pub fn tall(self, rows: f64) -> Self {
        Self { size: (self.size.0, rows), ..self }
    }

    /// The same tile with its text in this colour.
    #[must_use]
    pub fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// The same tile with a [`sign`](Self::sign).
    #[must_use]
    pub fn signed(self, sign: impl ToString) -> Self {
        Self { sign: Some(sign.to_string()), ..self }
    }

    /// The same tile as a spot with this number and name.
    #[must_use]
    pub fn picked(self, spot: usize, name: impl ToString) -> Self {
        Self { spot: Some((Spot(spot as u32), name.to_string())), ..self }
    }

    /// The same tile with an [`id`](Self::id).
    #[must_use]
    pub fn moving(self, id: usize) -> Self {
        Self { id: Some(id as u32), ..self }
    }
}

/// Tiles on a dark sheet, which is as large as they need.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mosaic {
    /// The sheet's colour.
    pub paper: Ink,
    /// What is on it, the topmost last.
    pub tiles: Vec<Tile>,
    /// Whether it is a board, which a terminal with room draws at twice the size.
    pub grows: bool,
}

impl Mosaic {
    /// Its width and height.
    pub fn size(&self) -> Point {
        let far = |tile: &Tile| (tile.corner.0 + tile.size.0, tile.corner.1 + tile.size.1);
        self.tiles.iter().map(far).fold((1.0, 1.0), |most, it| (it.0.max(most.0), it.1.max(most.1)))
    }

    /// Lays a copy of the tile of `key` on that of `slot`.
    pub(super) fn copy(&mut self, key: Spot, slot: Spot) {
        let find =
            |spot| self.tiles.iter().find(|it| it.spot.as_ref().is_some_and(|it| it.0 == spot));
        if let Some((key, slot)) = find(key).zip(find(slot)) {
            let copy = Tile { corner: slot.corner, size: slot.size, spot: None, ..key.clone() };
            self.tiles.push(copy);
        }
    }
}
