//! A bite is a row and a column, or a divisor. A position is the rows' lengths, or the divisors that are left.

use kempelen_common::number_in;
use kempelen_core::scene::{Cell, Grid, Part, Pick, PieceShape, Scene, Spot, Surface, View};
use kempelen_core::{Draw, Error, Game, Notation, Player, Result};

use super::rules::{Chomp, State};
use crate::shared::{FIRST_AND_SECOND, text};

impl Chomp {
    fn name(&self, cell: usize) -> String {
        match &self.divisors {
            Some(divisors) => divisors[cell].to_string(),
            None => format!("{},{}", cell / self.sides[0] + 1, cell % self.sides[0] + 1),
        }
    }

    /// For each cell, whether the numbers of a position leave it.
    fn read_cells(&self, list: &str) -> Result<Vec<bool>> {
        let numbers = |what, most| {
            list.split(',')
                .map(|word| number_in(what, word, 0..=most))
                .collect::<Result<Vec<u32>>>()
        };
        let Some(divisors) = &self.divisors else {
            let (lengths, columns) =
                (numbers("a row's length", self.sides[0] as u32)?, self.sides[0]);
            if lengths.len() > self.sides[1] {
                return Err(Error::input(format!(
                    "the bar has {} rows, not {}",
                    self.sides[1],
                    lengths.len()
                )));
            }
            let is_left = |cell: usize| {
                lengths.get(cell / columns).is_some_and(|&length| cell % columns < length as usize)
            };
            return Ok((0..self.cells).map(is_left).collect());
        };
        let left = numbers("a divisor", divisors[0])?;
        match left.iter().find(|number| !divisors.contains(number) && left != [0]) {
            Some(number) => Err(Error::input(format!("{number} does not divide {}", divisors[0]))),
            None => Ok(divisors.iter().map(|divisor| left.contains(divisor)).collect()),
        }
    }
}

impl Notation<State, u16> for Chomp {
    fn seat_names(&self) -> Vec<String> {
        text::names(&FIRST_AND_SECOND)
    }

    fn position_text(&self, state: &State) -> String {
        let (left, columns) = ((0..self.cells).filter(|&cell| state.has(cell)), self.sides[0]);
        let mut numbers: Vec<_> = match &self.divisors {
            Some(divisors) => left.map(|cell| divisors[cell] as usize).collect(),
            None => (0..self.sides[1])
                .map(|row| left.clone().filter(|cell| cell / columns == row).count())
                .collect(),
        };
        numbers.sort_unstable_by(|a, b| b.cmp(a));
        numbers.resize(numbers.len().max(1), 0);
        format!(
            "{} {}",
            numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(","),
            state.mover.0
        )
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let read = || {
            let [list, mover] = text::words(text, "its numbers and the mover")?;
            let (left, mut state) = (self.read_cells(list)?, self.start());
            (0..self.cells)
                .filter(|&cell| !left[cell])
                .for_each(|cell| self.apply(&mut state, cell as u16));
            state.mover = text::mover(mover, 2)?;
            match (0..self.cells).find(|&cell| left[cell] && !state.has(cell)) {
                Some(cell) => {
                    Err(Error::input(format!("no bites can have left {}", self.name(cell))))
                }
                None => Ok(state),
            }
        };
        read().map_err(text::like(self))
    }

    fn action_text(&self, _: &State, cell: u16) -> String {
        self.name(cell.into())
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<u16> {
        let cause = match (0..self.cells).find(|&cell| self.name(cell) == text) {
            Some(cell) if state.has(cell) => return Ok(cell as u16),
            Some(_) => "it is gone",
            None if self.divisors.is_some() => "it is not one of the divisors",
            None => "a bite is a row and a column of the bar",
        };
        Err(text::illegal(self, state, text, cause))
    }

    fn reason(&self, state: &State) -> String {
        let last = FIRST_AND_SECOND[state.mover.other().index()];
        self.divisors
            .as_ref()
            .map_or(format!("{last} ate the poison"), |all| format!("{last} took {}", all[0]))
    }
}

impl Draw<State, u16> for Chomp {
    /// Beyond two dimensions, each layer is a grid, named after the divisor in its corner.
    fn scene(&self, state: &State, _: &View) -> Scene {
        let (columns, layer) = (self.sides[0], self.sides[0] * self.sides[1]);
        let cell = |cell: usize| {
            let shape = match &self.divisors {
                Some(divisors) => PieceShape::Tile(divisors[cell]),
                None if cell == 0 => PieceShape::Poison,
                None => PieceShape::Chocolate,
            };
            Cell::new(cell as u32, self.name(cell))
                .holding(state.has(cell).then_some((Player(u8::from(cell == 0)), shape)))
        };
        let numbers = |count: usize| (1..=count).map(|number| number.to_string()).collect();
        let grid = |first: usize| Grid {
            title: (self.cells > layer).then(|| format!("under {}", self.name(first))),
            columns,
            cells: (first..first + layer).map(cell).collect(),
            surface: if self.divisors.is_some() { Surface::Tray } else { Surface::Felt },
            axes: self.divisors.is_none().then(|| (numbers(columns), numbers(self.sides[1]))),
            wraps: false,
        };
        Scene::new(
            vec![Part::Grids((0..self.cells).step_by(layer).map(grid).collect())],
            Vec::new(),
        )
    }

    fn picks(&self, _: &State, cell: u16) -> Vec<Pick> {
        vec![Pick::Spot(Spot(cell.into()))]
    }
}
