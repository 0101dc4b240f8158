//! A move is its two ends, `f6-d4`. A position is the ranks from the top, the rounds played and the mover.

use kempelen_common::number_in;
use kempelen_core::scene::{
    Cell, Gauge, Grid, Mark, Part, Pick, PieceShape, Scene, Spot, Surface, View,
};
use kempelen_core::{Brush, Draw, Edit, Error, Notation, Player, Result};

use super::rules::{Halma, Move, PASS, State};
use crate::shared::{brushes, text};

const SEATS: [&str; 4] = ["Black", "White", "Blue", "Red"];
const SIGNS: &str = "bwur";

impl Halma {
    fn name(&self, square: u8) -> String {
        text::square(usize::from(square) % self.board.size, usize::from(square) / self.board.size)
    }

    fn square(&self, column: usize, row: usize) -> u8 {
        ((self.board.size - 1 - row) * self.board.size + column) as u8
    }
}

impl Notation<State, Move> for Halma {
    fn seat_names(&self) -> Vec<String> {
        text::names(&SEATS[..self.players()])
    }

    fn position_text(&self, state: &State) -> String {
        let sign = |column, row| {
            state.owner(self.square(column, row)).map_or('.', |seat| SIGNS.as_bytes()[seat].into())
        };
        format!(
            "{} {} {}",
            text::write_rows((self.board.size, self.board.size), sign),
            state.round,
            state.mover.0
        )
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let read = || {
            let [board, round, mover] =
                text::words(text, "the ranks, the rounds played and the mover")?;
            let mut state = State::default();
            state.mover = text::mover(mover, self.players())?;
            state.round = number_in(
                "the rounds played",
                round,
                0..=self.rounds - u16::from(state.mover.0 > 0),
            )?;
            for (column, row, seat) in text::read_rows(
                board,
                (self.board.size, self.board.size),
                &SIGNS[..self.players()],
            )? {
                state.flip(seat, self.square(column, row));
            }
            Ok(state)
        };
        let (mut state, men) = (read().map_err(text::like(self))?, self.board.men);
        if let Some(seat) = (0..self.players()).find(|&seat| state.men[seat].iter().count() != men)
        {
            return Err(Error::input(format!(
                "{} needs {men} men, and has {}",
                SEATS[seat],
                state.men[seat].iter().count()
            )));
        } else if state.mover == Player(0) {
            self.judge(&mut state);
        }
        Ok(state)
    }

    fn action_text(&self, _: &State, action @ (from, to): Move) -> String {
        if action == PASS {
            "pass".into()
        } else {
            format!("{}-{}", self.name(from), self.name(to))
        }
    }

    /// The book's squares, which are a column and a rank in digits, are read too.
    fn parse_action(&self, state: &State, text: &str) -> Result<Move> {
        let lettered = match text.replace('-', "").as_bytes() {
            &[a @ b'1'..=b'9', b, c @ b'1'..=b'9', d] => {
                [a + b'a' - b'1', b, c + b'a' - b'1', d].map(char::from).iter().collect()
            }
            _ => text.to_owned(),
        };
        let cause = "a man of yours steps to a square next to it, or jumps once or more";
        text::find(self, state, &lettered).ok_or_else(|| text::illegal(self, state, text, cause))
    }

    fn reason(&self, state: &State) -> String {
        let winners = (0..self.players()).filter(|seat| state.winners >> seat & 1 == 1);
        let (names, round) = (
            winners.clone().map(|seat| SEATS[seat]).collect::<Vec<_>>().join(" and "),
            state.round,
        );
        match winners.clone().all(|seat| self.has_arrived(state, seat)) {
            true if winners.clone().all(|seat| self.to_go(state, seat) == 0) => {
                format!("{names} arrived on move {round}")
            }
            true => {
                format!("{names} arrived on move {round}, counting those who squat in the goal")
            }
            false => format!("{names} had least far to go after {round} rounds"),
        }
    }

    fn move_number(&self, state: &State) -> Option<u32> {
        (self.players() == 2).then_some(u32::from(state.round) + 1)
    }
}

impl Draw<State, Move> for Halma {
    /// The board is turned so that the viewer starts at the bottom left.
    fn scene(&self, state: &State, view: &View) -> Scene {
        let (size, courses) = (self.board.size, &self.board.courses);
        let [east, north] =
            courses[view.seat.unwrap_or_default().index()].apart[0].map(|apart| apart == 0);
        let along =
            |is_turned: bool, index: usize| if is_turned { size - 1 - index } else { index };
        let cells = (0..size * size).map(|index| {
            let square = self.square(along(east, index % size), along(north, index / size));
            let home = courses.iter().position(|course| course.goal.has(square));
            Cell::new(square.into(), self.name(square))
                .holding(state.owner(square).map(|seat| (Player(seat as u8), PieceShape::Stone)))
                .marked(home.map(|seat| Mark::Camp(Player(seat as u8))))
        });
        let (mut columns, mut rows) = text::axes(size, size);
        [(east, &mut columns), (north, &mut rows)]
            .into_iter()
            .filter(|(is_turned, _)| *is_turned)
            .for_each(|(_, axis)| axis.reverse());
        let grid = Grid {
            columns: size,
            cells: cells.collect(),
            surface: Surface::Wood,
            axes: Some((columns, rows)),
            ..Grid::default()
        };
        let to_go = |seat: usize| Gauge {
            piece: Some(PieceShape::Stone),
            ..Gauge::figure(format!("{} to go", SEATS[seat]), self.to_go(state, seat))
                .of(Player(seat as u8))
        };
        let left = Gauge::figure("rounds left", self.rounds - state.round);
        Scene::new(
            vec![Part::Grids(vec![grid])],
            (0..self.players()).map(to_go).chain([left]).collect(),
        )
    }

    fn picks(&self, _: &State, action @ (from, to): Move) -> Vec<Pick> {
        if action == PASS {
            vec![Pick::Button("pass")]
        } else {
            [from, to].map(|square| Pick::Spot(Spot(square.into()))).into()
        }
    }

    fn formality(&self, _: &State, _: Player) -> Option<Move> {
        Some(PASS)
    }
}

impl Edit<State> for Halma {
    fn brushes(&self) -> Vec<Brush> {
        brushes(&SEATS[..self.players()])
    }

    fn edit(&self, draft: &mut State, brush: usize, spot: Option<Spot>) {
        match spot.map(|Spot(square)| square as u8) {
            Some(square) => {
                let seats = draft
                    .owner(square)
                    .into_iter()
                    .chain((brush < self.players()).then_some(brush));
                seats.for_each(|seat| draft.flip(seat, square));
            }
            None if brush == self.players() + 1 => {
                draft.mover = Player((draft.mover.0 + 1) % self.players() as u8)
            }
            None => *draft = State::default(),
        }
    }
}
