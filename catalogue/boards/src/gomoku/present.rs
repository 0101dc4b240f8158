//! A move is a column and a row, as in Go. A position is the rows from the top, and the mover.

use kempelen_core::scene::{Cell, Grid, Mark, Part, Pick, PieceShape, Scene, Spot, Surface, View};
use kempelen_core::{Brush, Draw, Edit, Error, Game, Notation, Overlay, Player, Result, quoted};

use super::patterns::does;
use super::rules::{Gomoku, State};
use crate::shared::{brushes, text};

const SEATS: [&str; 2] = ["Black", "White"];
const COLUMNS: &str = "ABCDEFGHJKLMNOPQRSTU";
const OVERLAYS: [Overlay; 2] = [
    Overlay { name: "threats", help: "where the mover would make a four or an open three" },
    Overlay { name: "dangers", help: "where the opponent would" },
];

pub fn name(game: &Gomoku, cell: u16) -> String {
    let (size, cell) = (game.geometry.size, usize::from(cell));
    format!("{}{}", &COLUMNS[cell % size..][..1], size - cell / size)
}

impl Gomoku {
    /// The position with these stones, each on a cell of its own.
    pub fn with_stones(
        &self,
        stones: impl IntoIterator<Item = (u16, Player)>,
        mover: Player,
    ) -> State {
        let mut state = self.start();
        stones.into_iter().for_each(|(cell, side)| self.put(&mut state, side, cell));
        // With exactly five, a five may have grown to six since.
        let winning = (0..self.geometry.cells as u16).filter(|&cell| self.is_winning(&state, cell));
        state.winner =
            winning.filter_map(|cell| self.owner(&state, cell)).min_by_key(|&side| side != mover);
        state.mover = mover;
        state
    }
}

impl Notation<State, u16> for Gomoku {
    fn seat_names(&self) -> Vec<String> {
        text::names(&SEATS)
    }

    fn position_text(&self, state: &State) -> String {
        let size = self.geometry.size;
        let sign = |column, row| {
            self.owner(state, (row * size + column) as u16)
                .map_or('.', |side| ['x', 'o'][side.index()])
        };
        format!("{} {}", text::write_rows((size, size), sign), state.mover.0)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let (size, [board, mover]) = (
            self.geometry.size,
            text::words(text, "the rows, with / between them, and the mover")?,
        );
        let stones = text::read_rows(board, (size, size), "xo")?.into_iter();
        let stones =
            stones.map(|(column, row, side)| ((row * size + column) as u16, Player(side as u8)));
        let state = self.with_stones(stones, text::mover(mover, 2)?);
        if state.winner == Some(state.mover) {
            return Err(Error::input(format!(
                "play went on after {} had five",
                SEATS[state.mover.index()]
            )));
        }
        Ok(state)
    }

    fn action_text(&self, _: &State, cell: u16) -> String {
        name(self, cell)
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<u16> {
        let size = self.geometry.size;
        let cell = text.split_at_checked(1).filter(|(_, row)| !row.starts_with('+')).and_then(
            |(column, row)| {
                let row = row.parse().ok().filter(|row| (1..=size).contains(row))?;
                Some(((size - row) * size + COLUMNS[..size].find(&column.to_uppercase())?) as u16)
            },
        );
        let cause = match cell {
            Some(cell) if self.owner(state, cell).is_none() => return Ok(cell),
            Some(_) => "there is a stone on it".to_owned(),
            None => {
                format!("the points are A1 to {}, with no column I", name(self, size as u16 - 1))
            }
        };
        Err(Error::input(format!("{} is not legal: {cause}", quoted(text))))
    }

    fn reason(&self, state: &State) -> String {
        if state.winner.is_some() { "five in a row" } else { "the board is full" }.to_owned()
    }

    fn move_number(&self, state: &State) -> Option<u32> {
        Some(u32::from(state.filled + 1 - u16::from(state.mover.0)) / 2 + 1)
    }
}

impl Draw<State, u16> for Gomoku {
    fn scene(&self, state: &State, _: &View) -> Scene {
        let size = self.geometry.size;
        let cell = |cell: u16| {
            Cell::new(cell.into(), name(self, cell))
                .holding(self.owner(state, cell).map(|side| (side, PieceShape::Stone)))
                .marked(self.is_winning(state, cell).then_some(Mark::Winning))
        };
        let axes =
            Some((COLUMNS[..size].chars().map(String::from).collect(), text::axes(size, size).1));
        let cells = (0..self.geometry.cells as u16).map(cell).collect();
        Scene::new(
            vec![Part::Grids(vec![Grid {
                columns: size,
                cells,
                surface: Surface::Goban,
                axes,
                ..Grid::default()
            }])],
            Vec::new(),
        )
    }

    fn picks(&self, _: &State, cell: u16) -> Vec<Pick> {
        vec![Pick::Spot(Spot(cell.into()))]
    }

    fn overlays(&self) -> &'static [Overlay] {
        &OVERLAYS
    }

    fn overlay(&self, state: &State, text: &str) -> Result<Vec<(Spot, Mark)>> {
        let is_other = text == OVERLAYS[1].name;
        Ok(self
            .doing(state, Player(state.mover.0 ^ u8::from(is_other)), does::FOUR | does::THREE)
            .map(|cell| (Spot(cell.into()), Mark::Lit))
            .collect())
    }
}

impl Edit<State> for Gomoku {
    fn brushes(&self) -> Vec<Brush> {
        brushes(&["black stone", "white stone"])
    }

    fn edit(&self, draft: &mut State, brush: usize, spot: Option<Spot>) {
        let owner = |cell: u16| match spot {
            Some(Spot(painted)) if painted == u32::from(cell) => {
                (brush < 2).then_some(Player(brush as u8))
            }
            _ => self.owner(draft, cell).filter(|_| brush != 4),
        };
        let stones = (0..self.geometry.cells as u16).filter_map(|cell| Some((cell, owner(cell)?)));
        *draft =
            self.with_stones(stones, if brush == 3 { draft.mover.other() } else { draft.mover });
    }
}
