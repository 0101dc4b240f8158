//! Laying out a card table. Places are in a mosaic's characters.

use kempelen_core::scene::{Card, Face, Ink, Part, Point, Tile};

const CHIP: Ink = Ink([196, 72, 16]);
/// What matters little, on the cloth.
pub const FAINT: Ink = Ink([168, 205, 180]);
pub const LOSS: Ink = Ink([255, 170, 150]);

#[derive(Default)]
pub struct Felt {
    pub tiles: Vec<Tile>,
}

impl Felt {
    pub fn write(&mut self, corner: Point, text: impl ToString, ink: Ink) {
        self.tiles.push(Tile::line(corner, text).inked(ink));
    }

    /// Writes in the middle of so many columns.
    pub fn centre(&mut self, corner: Point, width: f64, text: impl ToString, ink: Ink) {
        self.tiles.push(Tile::new(corner, width, Face::Bare, text).inked(ink));
    }

    pub fn chip(&mut self, corner: Point, amount: impl ToString) {
        let text = amount.to_string();
        let width = 1.0 + text.len().max(2) as f64;
        self.tiles
            .push(Tile::new(corner, width, Face::Chip(CHIP), &text).signed(format!("◉{text}")));
    }

    /// Lays cards `pitch` apart and so many `rows` high, and returns their tiles. `None` lies face down.
    pub fn fan(
        &mut self,
        (x, y): Point,
        (pitch, rows): (f64, f64),
        cards: impl IntoIterator<Item = Option<Card>>,
    ) -> &mut [Tile] {
        let (first, whole) = (self.tiles.len(), (rows * 4.0 / 3.0).round());
        for (place, card) in (0..).map(f64::from).zip(cards) {
            let tile = Tile::new((x + place * pitch, y), pitch.min(whole), Face::Card(card), "");
            self.tiles.push(tile.tall(rows).moving((100.0 * y + x + place * pitch) as usize));
        }
        let laid = &mut self.tiles[first..];
        laid.last_mut().into_iter().for_each(|top| top.size.0 = whole);
        laid
    }

    /// The table, of at least this size.
    pub fn spread(mut self, (width, height): Point) -> Part {
        self.tiles.retain(|tile| tile.face != Face::Flush || !tile.text.is_empty());
        self.tiles.insert(0, Tile::new((0.0, 0.0), width, Face::Bare, "").tall(height));
        kempelen_common::sheets::board(Ink::BAIZE, self.tiles)
    }
}

/// Chips won or lost, with the colour for them.
pub fn net(chips: f64) -> (String, Ink) {
    let text = kempelen_core::figure(chips);
    if chips > 0.0 {
        (format!("+{text}"), Ink::GOLD)
    } else {
        (text, if chips < 0.0 { LOSS } else { Ink::CHALK })
    }
}
