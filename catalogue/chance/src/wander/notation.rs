//! Cells, rolls and positions as text.

use kempelen_core::{Error, Game, Notation, Result, quoted};

use super::board::{CELLS, GOAL, Men, ROLLS, SIDE, YARD, turned};
use super::rules::{Action, State, Wander};
use crate::shared::find_action;

pub const SEATS: [&str; 4] = ["Black", "White", "Blue", "Orange"];

pub fn name(cell: u8) -> String {
    format!("{}{}", char::from(b'a' + cell % SIDE), SIDE - cell / SIDE)
}

pub fn roll_text(roll: u8) -> String {
    ROLLS[usize::from(roll)].0.map(|die| ["-", "0", "+"][(die + 1) as usize]).concat()
}

impl Wander {
    fn parse_men(&self, text: &str, seat: usize, taken: &mut u32) -> Result<Men> {
        let mut men = Men::default();
        for word in text.split(',').filter(|_| text != "-") {
            let cell = (0..CELLS).find(|&cell| cell != GOAL && name(cell) == word);
            match cell {
                _ if men.left() == self.men => {
                    return Err(Error::input(format!("there are only {} men", self.men)));
                }
                _ if word == "yard" => men.yard += 1,
                Some(cell) if *taken >> cell & 1 == 0 => {
                    *taken |= 1 << cell;
                    men.out |= 1 << turned(cell, self.bearing(seat));
                }
                _ => {
                    return Err(Error::input(format!(
                        "{} is not `yard` or a free cell outside the goal",
                        quoted(word)
                    )));
                }
            }
        }
        Ok(men)
    }
}

impl Notation<State, Action> for Wander {
    fn seat_names(&self) -> Vec<String> {
        SEATS[..self.players].iter().map(ToString::to_string).collect()
    }

    fn position_text(&self, state: &State) -> String {
        let men = |seat: usize| {
            let yard = std::iter::repeat_n("yard".to_owned(), state.men[seat].yard.into());
            let all = self.places(state, seat).map(name).chain(yard).collect::<Vec<_>>().join(",");
            if all.is_empty() { "-".into() } else { all }
        };
        let words = (0..self.players).map(men).chain([SEATS[state.mover].to_lowercase()]);
        words.chain(state.roll.map(roll_text)).collect::<Vec<_>>().join(" ")
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let fault = || {
            Error::input(
                "a position is each player's men, whose turn it is, and any roll, as in `a1,yard e5 black +0`",
            )
        };
        let text = text.to_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        let (men, rest) = words
            .split_at_checked(self.players)
            .filter(|(_, rest)| (1..=2).contains(&rest.len()))
            .ok_or_else(fault)?;
        let mover = SEATS[..self.players]
            .iter()
            .position(|seat| seat.eq_ignore_ascii_case(rest[0]))
            .ok_or_else(fault)?;
        let (mut state, mut taken) = (State { mover, ..State::default() }, 0);
        for (seat, text) in men.iter().enumerate() {
            state.men[seat] =
                self.parse_men(text, seat, &mut taken).map_err(|error| error.at(SEATS[seat]))?;
        }
        if men.iter().filter(|&&text| text == "-").count() > 1 {
            return Err(Error::input("the game ends when the first player is home"));
        }
        rest[1..]
            .iter()
            .try_fold(state, |state, roll| Ok(self.child(&state, self.parse_action(&state, roll)?)))
    }

    fn action_text(&self, state: &State, action: Action) -> String {
        match action {
            Action::Roll(roll) => roll_text(roll),
            Action::Move(YARD, _) => "enter".into(),
            Action::Move(from, to) => {
                [from, to].map(|cell| name(turned(cell, self.bearing(state.mover)))).join("-")
            }
        }
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Action> {
        let swapped: String = text.chars().rev().collect();
        find_action(self, state, text).or_else(|error| {
            find_action(self, state, &swapped)
                .ok()
                .filter(|it| matches!(it, Action::Roll(_)))
                .ok_or(error)
        })
    }

    fn reason(&self, _: &State) -> String {
        "all its men have reached the goal".into()
    }
}
