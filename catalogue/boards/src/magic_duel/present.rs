//! `3,7` writes 7 in cell 3. A position is the three rows.

use kempelen_core::scene::{Cell, Grid, Part, Pick, Piece, PieceShape, Scene, Spot, Surface, View};
use kempelen_core::{Draw, Error, Game, Notation, Player, Result};

use super::rules::{Entry, MagicDuel, State};
use crate::shared::{FIRST_AND_SECOND, text};

/// The spots of the numbers in the rack begin after this, and those of the gap before it after twice this.
const RACK: u32 = 10;

impl Notation<State, Entry> for MagicDuel {
    fn seat_names(&self) -> Vec<String> {
        text::names(&FIRST_AND_SECOND)
    }

    fn position_text(&self, state: &State) -> String {
        text::write_rows((3, 3), |column, row| {
            char::from(b".123456789"[usize::from(state.0[3 * row + column])])
        })
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let mut state = self.start();
        for (column, row, index) in
            text::read_rows(text.trim(), (3, 3), "123456789").map_err(text::like(self))?
        {
            if state.0.contains(&(index as u8 + 1)) {
                return Err(Error::input(format!("{} is written twice", index + 1)));
            }
            state.0[3 * row + column] = index as u8 + 1;
        }
        if !(0..9).any(|last| state.spoilt().all(|line| line.contains(&last))) {
            return Err(Error::input("play went on after a line was spoilt"));
        }
        Ok(state)
    }

    fn action_text(&self, _: &State, (cell, number): Entry) -> String {
        format!("{},{number}", cell + 1)
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Entry> {
        let cause = "a move is an empty cell and a number that is not yet written";
        text::find(self, state, text).ok_or_else(|| text::illegal(self, state, text, cause))
    }

    fn reason(&self, state: &State) -> String {
        state.spoilt().next().map_or("the square is magic".to_owned(), |line| {
            let [a, b, c] = line.map(|cell| state.0[cell]);
            format!("{a} + {b} + {c} is {}, not 15", a + b + c)
        })
    }
}

impl Draw<State, Entry> for MagicDuel {
    /// The square with the sums of its rows and columns so far, and beside it a rack of the numbers that are left.
    fn scene(&self, state: &State, _: &View) -> Scene {
        let spoilt: Vec<_> = state.spoilt().flatten().collect();
        let tile = |number: u8, seat| Piece {
            id: number.into(),
            owner: Player(seat),
            shape: PieceShape::Tile(number.into()),
        };
        let cell = |cell: usize| {
            let piece =
                (state.0[cell] > 0).then(|| tile(state.0[cell], u8::from(!spoilt.contains(&cell))));
            Cell { piece, ..Cell::new(cell as u32, format!("cell {}", cell + 1)) }
        };
        let slot = |number: u8| Cell {
            piece: (!state.0.contains(&number)).then(|| tile(number, 0)),
            ..Cell::new(RACK + u32::from(number), "rack")
        };
        let tray = |title: &str, cells| Grid {
            title: Some(title.into()),
            columns: 3,
            cells,
            surface: Surface::Tray,
            ..Grid::default()
        };
        let sums = |[first, next]: [usize; 2]| {
            let sum = |line: usize| (0..3).map(|at| state.0[line * first + at * next]).sum::<u8>();
            (0..3).map(|line| sum(line).to_string()).collect()
        };
        let square = Grid {
            axes: Some((sums([1, 3]), sums([3, 1]))),
            ..tray("every line must make 15", (0..9).map(cell).collect())
        };
        Scene::new(
            vec![Part::Grids(vec![square, tray("numbers left", (1..=9).map(slot).collect())])],
            Vec::new(),
        )
    }

    fn picks(&self, _: &State, (cell, number): Entry) -> Vec<Pick> {
        vec![Pick::Group(vec![Spot(RACK + u32::from(number)), Spot(cell.into())])]
    }
}
