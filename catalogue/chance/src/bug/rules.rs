//! The rules and the notation.

use kempelen_core::{
    Chance, Error, Game, Notation, Player, Result, Sampling, Shape, Tensor, Turn, quoted,
};

use crate::shared::find_action;

pub const SEATS: [&str; 2] = ["Red", "Blue"];
/// The part for each face of the die: its name, how many a bug has, and the part that it joins.
pub const PARTS: [(&str, u8, Option<usize>); 6] = [
    ("body", 1, None),
    ("neck", 1, Some(0)),
    ("head", 1, Some(1)),
    ("feeler", 2, Some(2)),
    ("tail", 1, Some(0)),
    ("leg", 6, Some(0)),
];

pub struct Race;

/// How many it has of each part.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bug(pub [u8; 6]);

impl Bug {
    pub fn takes(self, part: usize) -> bool {
        self.0[part] < PARTS[part].1 && PARTS[part].2.is_none_or(|joint| self.0[joint] > 0)
    }

    pub fn after(mut self, part: usize) -> Self {
        self.0[part] += u8::from(self.takes(part));
        self
    }

    pub fn is_whole(self) -> bool {
        self.0 == PARTS.map(|(_, count, _)| count)
    }

    fn text(self) -> String {
        let faces: String = (1..)
            .zip(self.0)
            .map(|(face, count): (u8, _)| face.to_string().repeat(count.into()))
            .collect();
        if faces.is_empty() { "-".into() } else { faces }
    }

    fn parse(text: &str) -> Result<Self> {
        text.chars().filter(|_| text != "-").try_fold(Self::default(), |bug, face| {
            let part =
                face.to_digit(7).and_then(|face| face.checked_sub(1)).map(|part| part as usize);
            let fault = || {
                Error::input(format!(
                    "in the bug {}, `{}` adds no part",
                    quoted(text),
                    face.escape_debug()
                ))
            };
            part.filter(|&part| bug.takes(part)).map(|part| bug.after(part)).ok_or_else(fault)
        })
    }
}

/// A roll, or what the die shows: the index of a part.
pub type Action = Option<usize>;

#[derive(Clone, Copy, Default)]
pub struct State {
    pub bugs: [Bug; 2],
    pub mover: usize,
    pub is_rolling: bool,
    /// Each seat's last part, and whether it was of use.
    pub dice: [Option<(usize, bool)>; 2],
}

impl Game for Race {
    type State = State;
    type Action = Action;

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        match state.is_rolling {
            _ if state.bugs.iter().any(|bug| bug.is_whole()) => Turn::Over,
            true => Turn::Chance,
            false => Turn::Player(Player(state.mover as u8)),
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        match self.turn(state) {
            Turn::Player(_) => out.push(None),
            Turn::Chance => out.extend((0..PARTS.len()).map(Some)),
            Turn::Over => {}
        }
    }

    fn apply(&self, state: &mut State, action: Action) {
        state.is_rolling = action.is_none();
        if let Some(part) = action {
            let bug = state.bugs[state.mover];
            (state.bugs[state.mover], state.dice[state.mover]) =
                (bug.after(part), Some((part, bug.takes(part))));
            state.mover = 1 - state.mover;
        }
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        if state.bugs[player.index()].is_whole() { 1.0 } else { -1.0 }
    }

    fn shape(&self) -> Shape {
        Shape { chance: true, ..Shape::DUEL }
    }
}

impl Chance for Race {}

impl Sampling for Race {}

/// The share that it has of each part, and then the same for the other bug.
impl Tensor for Race {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![2, PARTS.len()]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let counts = [seat, seat.other()]
            .into_iter()
            .flat_map(|seat| state.bugs[seat.index()].0.into_iter().zip(PARTS));
        out.iter_mut()
            .zip(counts)
            .for_each(|(out, (count, part))| *out = f32::from(count) / f32::from(part.1));
    }

    fn action_numbers(&self) -> usize {
        1
    }

    fn action_number(&self, _: &State, _: Action) -> usize {
        0
    }
}

impl Notation<State, Action> for Race {
    fn seat_names(&self) -> Vec<String> {
        SEATS.map(String::from).into()
    }

    fn position_text(&self, State { bugs, mover, is_rolling, .. }: &State) -> String {
        format!(
            "{} {} {}{}",
            bugs[0].text(),
            bugs[1].text(),
            SEATS[*mover].to_lowercase(),
            if *is_rolling { " roll" } else { "" }
        )
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let fault =
            || Error::input("a position is the two bugs and who is to roll, as in `1266 - red`");
        let text = text.to_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        let ([first, second, mover] | [first, second, mover, "roll"]) = words[..] else {
            return Err(fault());
        };
        let bugs = [Bug::parse(first)?, Bug::parse(second)?];
        let mover =
            SEATS.iter().position(|seat| seat.eq_ignore_ascii_case(mover)).ok_or_else(fault)?;
        if bugs.iter().all(|bug| bug.is_whole()) {
            return Err(Error::input("the game ends when the first bug is whole"));
        }
        Ok(State { bugs, mover, is_rolling: words.len() == 4, dice: [None; 2] })
    }

    fn action_text(&self, _: &State, action: Action) -> String {
        action.map_or("roll".into(), |part| (part + 1).to_string())
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Action> {
        find_action(self, state, text)
    }

    fn reason(&self, _: &State) -> String {
        "its bug is whole".into()
    }
}
