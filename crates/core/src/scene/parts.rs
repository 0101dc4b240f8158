//! The things that scenes are made of.

use serde::Serialize;

use super::Spot;
use crate::Player;

/// How a piece looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PieceShape {
    /// A round stone.
    Stone,
    /// A stone that cannot be moved or taken.
    FixedStone,
    /// A pencilled sign: a cross for seat 0, a nought for seat 1, then a triangle and a square.
    Sign,
    /// A numbered tile. Seat 1's is one that stands where it belongs.
    Tile(u32),
    /// A chess pawn. The chessmen are white for seat 0, and black for seat 1.
    Pawn,
    /// A chess knight.
    Knight,
    /// A chess bishop.
    Bishop,
    /// A chess rook.
    Rook,
    /// A chess queen.
    Queen,
    /// A chess king.
    King,
    /// A mouse.
    Mouse,
    /// A piece of cheese.
    Cheese,
    /// A bee. Seat 1's wears a bow.
    Bee,
    /// A man in checkers: black for seat 0, and white for seat 1.
    Draught,
    /// A king in checkers.
    CrownedDraught,
    /// A matchstick.
    Match,
    /// A coin.
    Coin,
    /// A square of chocolate.
    Chocolate,
    /// A poisoned square of chocolate.
    Poison,
    /// A car that faces so many degrees clockwise from the top.
    Car(u16),
    /// Someone on the run.
    Runner,
    /// Foot soldiers.
    Infantry,
    /// A tank.
    Tank,
    /// A field gun.
    Gun,
    /// A glass bead.
    Bead(Hue),
    /// A tuft of grass.
    Grass,
    /// A rabbit.
    Rabbit,
    /// A fox.
    Fox,
}

/// The colour of a bead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Hue {
    Red,
    Blue,
    Yellow,
    Green,
    Purple,
    White,
}

impl Hue {
    /// Each, with its name. No two names begin alike.
    pub const ALL: [(Self, &str); 6] = [
        (Self::Red, "red"),
        (Self::Blue, "blue"),
        (Self::Yellow, "yellow"),
        (Self::Green, "green"),
        (Self::Purple, "purple"),
        (Self::White, "white"),
    ];

    /// What it is called.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The first letter of that, as a capital.
    pub fn letter(self) -> char {
        char::from(self.name().as_bytes()[0].to_ascii_uppercase())
    }
}

impl PieceShape {
    /// The chessmen, each with its name.
    pub const CHESSMEN: [(Self, &str); 6] = [
        (Self::Pawn, "pawn"),
        (Self::Knight, "knight"),
        (Self::Bishop, "bishop"),
        (Self::Rook, "rook"),
        (Self::Queen, "queen"),
        (Self::King, "king"),
    ];

    /// Its place among the [`CHESSMEN`](Self::CHESSMEN).
    pub fn chessman(self) -> Option<usize> {
        Self::CHESSMEN.iter().position(|(shape, _)| *shape == self)
    }
}

/// What a grid looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Surface {
    /// Paper, on which empty cells show their names.
    #[default]
    Paper,
    /// A wooden board.
    Wood,
    /// A wooden board whose stones stand on the crossings of its lines.
    Goban,
    /// A cloth with things lying on it.
    Felt,
    /// Light and dark squares, with seat 0 at the bottom. Without axes, the dark ones show their names.
    Chequered,
    /// A tray for tiles.
    Tray,
    /// Open ground.
    Ground,
}

/// A piece on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Piece {
    /// The same in two scenes for the same piece. Pieces that are all alike use their cell's number.
    pub id: u32,
    /// Whose it is.
    pub owner: Player,
    /// How it looks.
    pub shape: PieceShape,
}

/// Something to notice about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// Its piece can be taken as things stand.
    Threatened,
    /// Its piece can be taken after a little preparation.
    Exposed,
    /// It is part of what decided the game.
    Winning,
    /// The viewer cannot see what is there.
    Unseen,
    /// It is linked to the other cell with this letter.
    Linked(char),
    /// It is one of a board's dark squares.
    Dark,
    /// Its king is in check.
    Check,
    /// It belongs to the overlay that is switched on.
    Lit,
    /// It cannot be entered.
    Wall,
    /// It costs this much to enter, from 2 to 9.
    Rough(u8),
    /// A flower of a `height` grows there, which is `percent` of the tallest.
    #[allow(missing_docs, reason = "its text names the fields")]
    Flower { height: u32, percent: u8 },
    /// It is this seat's home.
    Camp(Player),
    /// This small number is written on it, and on a map shades it: the higher, the darker.
    Figure(u8),
    /// It is wooded.
    Forest,
    /// It is high ground.
    Hill,
    /// It is under water.
    Water,
    /// Its piece has so much strength `left` of a `whole`.
    #[allow(missing_docs, reason = "its text names the fields")]
    Strength { left: u8, whole: u8 },
    /// Its piece has had its turn.
    Spent,
    /// Its piece is counted as taken.
    Dead,
    /// It is counted for this seat.
    Territory(Player),
    /// It leans to the first seat by so many percent, or below 0 to the second.
    Sway(i8),
    /// This seat would put a stone there.
    Planned(Player),
    /// Its piece is worth so many tenths of the evaluation's unit to its owner.
    Worth(i16),
}

/// One cell of a grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Cell {
    /// What picking it means.
    pub spot: Spot,
    /// What it is called.
    pub name: String,
    /// What stands on it.
    pub piece: Option<Piece>,
    /// What to notice.
    pub marks: Vec<Mark>,
}

impl Cell {
    /// An empty cell with nothing to notice.
    pub fn new(spot: u32, name: impl Into<String>) -> Self {
        Self { spot: Spot(spot), name: name.into(), piece: None, marks: Vec::new() }
    }

    /// The same cell with this piece on it, if there is one. Such pieces are all alike.
    #[must_use]
    pub fn holding(self, piece: Option<(Player, PieceShape)>) -> Self {
        Self { piece: piece.map(|(owner, shape)| Piece { id: self.spot.0, owner, shape }), ..self }
    }

    /// The same cell with these marks too.
    #[must_use]
    pub fn marked(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }
}

/// A board of square cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Grid {
    /// A heading, for one layer among several.
    pub title: Option<String>,
    /// The number of cells in a row.
    pub columns: usize,
    /// The cells in reading order.
    pub cells: Vec<Cell>,
    /// What it looks like.
    pub surface: Surface,
    /// The labels of the columns and of the rows, in reading order.
    pub axes: Option<(Vec<String>, Vec<String>)>,
    /// Whether opposite edges join, so that a ring of wrapped cells is drawn around the board.
    pub wraps: bool,
}

/// How a map's places lie, and what they look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Lattice {
    /// Points on a wooden board, joined by the map's links.
    Points,
    /// The crossings of streets.
    Streets,
    /// The corners of triangles. Neighbours in a row are two columns apart, and each row is shifted by one.
    Triangles,
    /// Hexagons, numbered as those corners are.
    Hexagons,
}

/// A board that is not a rectangle of square cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Map {
    /// What it looks like.
    pub lattice: Lattice,
    /// Each cell, with its column and its row from the top left.
    pub places: Vec<((u32, u32), Cell)>,
    /// Lines between places, by their indices. Each is along a row or a column.
    pub links: Vec<(usize, usize)>,
}

/// Beads on a string, which bonds have folded.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Chain {
    /// Each bead in order, and where it lies. Neighbours are about 1 apart.
    pub beads: Vec<(super::Point, Cell)>,
    /// The beads that are bound, by their indices, the lower first. No two bonds cross.
    pub bonds: Vec<(usize, usize)>,
}

impl Chain {
    /// The bead that is bound to this one.
    pub fn partner(&self, bead: usize) -> Option<usize> {
        self.bonds.iter().find(|(a, b)| [a, b].contains(&&bead)).map(|(a, b)| a + b - bead)
    }
}

/// One of a learner's matchboxes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Beads {
    /// Its position, as text.
    pub name: String,
    /// The same as a picture.
    pub picture: Vec<super::Part>,
    /// Each action, with its number of beads.
    pub beads: Vec<(String, u32)>,
    /// The action that was drawn from it in the present game.
    pub drawn: Option<String>,
}

/// A hollow with seeds in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pit {
    /// What picking it means.
    pub spot: Spot,
    /// What it is called.
    pub name: String,
    /// Whose it is.
    pub owner: Player,
    /// How many seeds it holds.
    pub seeds: u32,
}

/// A sowing board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pits {
    /// The far row and the near row, each from left to right.
    pub rows: [Vec<Pit>; 2],
    /// The store on the left and the store on the right.
    pub stores: [Pit; 2],
}

/// A peg with discs on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Peg {
    /// What picking it means.
    pub spot: Spot,
    /// What it is called.
    pub name: String,
    /// The discs' sizes from the bottom up. A size is also the disc's stable id.
    pub discs: Vec<u32>,
}

/// One of a stack of pancakes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Layer {
    /// What picking it means.
    pub spot: Spot,
    /// What its place is called.
    pub name: String,
    /// Its size, which is also its stable id.
    pub size: u32,
}

/// A word on letter tiles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Word {
    /// What picking it means, if it can be picked.
    pub spot: Option<Spot>,
    /// Each letter, and whether it is right.
    pub letters: Vec<(String, bool)>,
}

impl Word {
    /// Its letters together.
    pub fn text(&self) -> String {
        self.letters.iter().map(|(letter, _)| letter.as_str()).collect()
    }
}

/// Words under a heading.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Words {
    /// The heading.
    pub label: String,
    /// The words.
    pub words: Vec<Word>,
    /// Whether they are the main thing, and not a list to choose from.
    pub large: bool,
}
