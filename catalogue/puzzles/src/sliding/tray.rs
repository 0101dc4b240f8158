//! The tray: how tiles move on it, and how they are written and drawn, whatever the goal.

use kempelen_core::scene::{Cell, Grid, Pick, Piece, PieceShape, Spot, Surface};
use kempelen_core::{Error, Player, Result, Rng, quoted};

use super::tiles::Tiles;

/// The way that the blank goes: 0 is left, then up, right and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide(pub u8);

impl Slide {
    pub fn back(self) -> Self {
        Self(self.0 ^ 2)
    }
}

pub struct Tray {
    pub width: usize,
    pub height: usize,
    /// What each slide adds to the blank's cell, a byte for each.
    offsets: u32,
    /// By the blank's cell.
    slides: Vec<Vec<Slide>>,
    /// By the blank's cell, and by the last slide or 4 for none: the slides that do not undo it, two bits
    /// each beneath a leading 1. A search can keep that in a register.
    onward: Vec<[u16; 8]>,
}

/// The words of a position, in rows if slashes or line ends part them.
pub fn rows(text: &str) -> Vec<Vec<&str>> {
    let is_gap = |c: char| c.is_whitespace() || ",;+[]()".contains(c);
    let rows = text
        .split(['/', '\n'])
        .map(|row| row.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>());
    rows.filter(|row| !row.is_empty()).collect()
}

/// Each tile once. The blank is 0, `_`, or the number of cells.
pub fn read_tiles(words: &[&str], cells: usize) -> Result<Vec<u16>> {
    if words.len() != cells {
        return Err(Error::input(format!(
            "the tray holds {cells} numbers, with 0 for the blank, and not {}",
            words.len()
        )));
    }
    let (mut tiles, mut places) = (Vec::new(), vec![None; cells]);
    for (place, &word) in (1..).zip(words) {
        let tile = if word == "_" {
            Some(0)
        } else {
            word.parse().ok().filter(|&tile: &usize| tile <= cells)
        };
        let not_a_tile = || {
            Error::input(format!(
                "place {place}: {} is not a tile from 0 to {}",
                quoted(word),
                cells - 1
            ))
        };
        let tile = tile.ok_or_else(not_a_tile)? % cells;
        if let Some(first) = places[tile].replace(place) {
            let name = if tile == 0 { "the blank".into() } else { format!("tile {tile}") };
            return Err(Error::input(format!("{name} is repeated, at places {first} and {place}")));
        }
        tiles.push(tile as u16);
    }
    Ok(tiles)
}

impl Tray {
    pub fn new(width: usize, height: usize) -> Self {
        let slides_from = |cell: usize| {
            let (x, y) = (cell % width, cell / width);
            let has_room = [x > 0, y > 0, x + 1 < width, y + 1 < height];
            (0..4).filter(|&way| has_room[usize::from(way)]).map(Slide).collect::<Vec<_>>()
        };
        let pack = |slides: &Vec<Slide>| {
            let kept = |last: usize| {
                slides.iter().filter(move |slide| usize::from(slide.back().0) != last)
            };
            std::array::from_fn(|last| {
                kept(last).fold(1, |bits, slide| bits << 2 | u16::from(slide.0))
            })
        };
        let slides: Vec<_> = (0..width * height).map(slides_from).collect();
        let offsets =
            u32::from_le_bytes([-1, -(width as i8), 1, width as i8].map(i8::cast_unsigned));
        Self { width, height, offsets, onward: slides.iter().map(pack).collect(), slides }
    }

    pub fn cells(&self) -> usize {
        self.width * self.height
    }

    /// The steps between two cells.
    pub fn distance(&self, a: usize, b: usize) -> usize {
        (a % self.width).abs_diff(b % self.width) + (a / self.width).abs_diff(b / self.width)
    }

    #[inline]
    pub fn beyond(&self, cell: usize, slide: Slide) -> usize {
        cell.wrapping_add_signed(((self.offsets >> (8 * (slide.0 & 3))) as i8).into())
    }

    /// The slides of a blank on `cell`.
    pub fn slides(&self, cell: usize) -> &[Slide] {
        &self.slides[cell]
    }

    /// Those that do not undo `last`, from last to first.
    #[inline]
    pub fn onward(&self, cell: usize, last: Option<Slide>) -> impl Iterator<Item = Slide> + use<> {
        let mut bits = self.onward[cell][last.map_or(4, |last| usize::from(last.0 & 3))];
        std::iter::from_fn(move || {
            let slide = (bits > 1).then_some(Slide(bits as u8 & 3));
            bits >>= 2;
            slide
        })
    }

    #[inline]
    pub fn apply(&self, tiles: &mut impl Tiles, slide: Slide) {
        tiles.slide(self.beyond(tiles.blank(), slide));
    }

    /// Makes `count` random slides, none of which undoes the last.
    pub fn scramble(&self, tiles: &mut impl Tiles, count: usize, rng: &mut Rng) {
        let mut last = None;
        for _ in 0..count {
            let slides: Vec<Slide> = self.onward(tiles.blank(), last).collect();
            self.apply(tiles, *last.insert(slides[rng.below(slides.len())]));
        }
    }

    pub fn list(&self, tiles: &impl Tiles) -> Vec<u16> {
        (0..self.cells()).map(|cell| tiles.at(cell) as u16).collect()
    }

    pub fn read<T: Tiles>(&self, text: &str) -> Result<T> {
        read_tiles(&rows(text).concat(), self.cells()).map(|tiles| T::new(&tiles))
    }

    /// Slashes part the rows of a tray that is not square, so that the text says its shape.
    pub fn write(&self, tiles: &impl Tiles) -> String {
        let numbers: Vec<String> = self.list(tiles).iter().map(u16::to_string).collect();
        let rows: Vec<String> = numbers.chunks(self.width).map(|row| row.join(" ")).collect();
        rows.join(if self.width == self.height { " " } else { " / " })
    }

    pub fn write_slide(&self, tiles: &impl Tiles, slide: Slide) -> String {
        tiles.at(self.beyond(tiles.blank(), slide)).to_string()
    }

    pub fn read_slide(&self, tiles: &impl Tiles, text: &str) -> Result<Slide> {
        let slides = self.slides(tiles.blank());
        slides.iter().copied().find(|&slide| self.write_slide(tiles, slide) == text).ok_or_else(
            || {
                let movable: Vec<String> =
                    slides.iter().map(|&slide| self.write_slide(tiles, slide)).collect();
                Error::input(format!(
                    "{} is not a tile beside the blank; choose one of {}",
                    quoted(text),
                    movable.join(" ")
                ))
            },
        )
    }

    pub fn picks(&self, tiles: &impl Tiles, slide: Slide) -> Vec<Pick> {
        vec![Pick::Spot(Spot(self.beyond(tiles.blank(), slide) as u32))]
    }

    /// The tiles, with those on the cells for which `is_home` holds picked out.
    pub fn draw(&self, tiles: &impl Tiles, is_home: impl Fn(usize) -> bool) -> Grid {
        let cell = |cell: usize| {
            let (id, owner) = (tiles.at(cell) as u32, Player(is_home(cell).into()));
            Cell {
                spot: Spot(cell as u32),
                name: format!("row {} column {}", cell / self.width + 1, cell % self.width + 1),
                piece: (id > 0).then_some(Piece { id, owner, shape: PieceShape::Tile(id) }),
                marks: Vec::new(),
            }
        };
        let cells = (0..self.cells()).map(cell).collect();
        Grid { columns: self.width, cells, surface: Surface::Tray, ..Grid::default() }
    }
}
