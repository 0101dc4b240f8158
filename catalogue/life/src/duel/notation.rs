//! Cells and positions as text.

use kempelen_core::{Error, Game, Notation, Player, Result, Turn, quoted};

use super::field::{SIDE, bit, cells};
use super::rules::{Duel, State};

pub const SEATS: [&str; 2] = ["Black", "White"];
const SIGNS: [char; 2] = ['x', 'o'];

/// Row 1 is at the bottom.
pub fn name(cell: usize) -> String {
    format!("{}{}", char::from(b'a' + (cell % SIDE) as u8), SIDE - cell / SIDE)
}

pub fn names(set: u32) -> String {
    cells(set).map(name).collect::<Vec<_>>().join("+")
}

impl State {
    /// The rows, the generation, and the picks so far as `viewer` knows them.
    pub fn text(&self, viewer: Option<Player>) -> String {
        let sign = |cell| {
            (0..2).find(|&seat| self.field[seat] & bit(cell) != 0).map_or('.', |it| SIGNS[it])
        };
        let rows: Vec<String> =
            (0..SIDE).map(|y| (0..SIDE).map(|x| sign(y * SIDE + x)).collect()).collect();
        let picks = self.picked.into_iter().zip(self.known(viewer)).flat_map(|(all, known)| {
            cells(all).map(move |cell| if known == 0 { "?".to_owned() } else { name(cell) })
        });
        [rows.join("/"), self.generation.to_string()]
            .into_iter()
            .chain(picks)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Notation<State, u8> for Duel {
    fn seat_names(&self) -> Vec<String> {
        SEATS.map(String::from).into()
    }

    fn position_text(&self, state: &State) -> String {
        state.text(None)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let (mut words, mut state) = (text.split_whitespace(), State::default());
        let rows: Vec<&str> = words.next().unwrap_or_default().split('/').collect();
        if rows.len() != SIDE || rows.iter().any(|row| row.chars().count() != SIDE) {
            return Err(Error::input(
                "a position is five rows of five cells and the generation, as in `xx.../xx.../...../...oo/...oo 1`",
            ));
        }
        for (cell, sign) in rows.concat().chars().enumerate().filter(|&(_, sign)| sign != '.') {
            let seat =
                SIGNS.iter().position(|own| own.eq_ignore_ascii_case(&sign)).ok_or_else(|| {
                    Error::input(format!(
                        "{}: {} is not x, o or a dot",
                        name(cell),
                        quoted(&sign.to_string())
                    ))
                })?;
            state.field[seat] |= bit(cell);
        }
        let is_empty = state.field == [0; 2];
        state.generation = words.next().map_or(Ok(u32::from(!is_empty)), |word| {
            word.parse().ok().filter(|&it| it <= self.generations).ok_or_else(|| {
                Error::input(format!(
                    "{} is not a generation from 0 to {}",
                    quoted(word),
                    self.generations
                ))
            })
        })?;
        if state.generation == 0 && !is_empty {
            return Err(Error::input("in generation 0 the field is empty"));
        } else if state.free() == 0 && self.turn(&state) != Turn::Over {
            return Err(Error::input("there is no empty cell to pick"));
        }
        for (number, word) in (1..).zip(words) {
            if self.turn(&state) == Turn::Over {
                return Err(Error::input(format!("pick {number}: the game is over")));
            }
            let cell =
                self.parse_action(&state, word).map_err(|e| e.at(format!("pick {number}")))?;
            self.apply(&mut state, cell);
        }
        Ok(state)
    }

    fn action_text(&self, _: &State, cell: u8) -> String {
        name(cell.into())
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<u8> {
        let cell = (0..SIDE * SIDE).find(|&cell| name(cell).eq_ignore_ascii_case(text));
        let fault = match cell {
            None => "is not a cell from a1 to e5",
            Some(cell) if self.legal(state).contains(&(cell as u8)) => return Ok(cell as u8),
            Some(cell) if state.free() & bit(cell) == 0 => "is alive; pick an empty cell",
            Some(_) => "is among your picks already",
        };
        Err(Error::input(format!("{} {fault}", quoted(text))))
    }

    fn reason(&self, state: &State) -> String {
        match state.field.map(|own| own != 0) {
            [true, true] => format!("both colours have lived for {} generations", state.generation),
            [false, false] => "both colours have died out".into(),
            [first, _] => format!("{} has died out", SEATS[usize::from(first)]),
        }
    }
}
