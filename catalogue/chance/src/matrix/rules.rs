//! One round: the row is picked in secret, and then the column.

use std::sync::OnceLock;

use kempelen_core::{
    Chance, Error, Game, Hidden, Notation, Pace, Player, Result, Rng, Sampling, Shape, Tensor,
    Turn, quoted,
};

use super::solution::Mixes;
use super::table::Table;

pub const NOUNS: [&str; 2] = ["row", "column"];

pub struct Matrix {
    pub table: Table,
    stake: f32,
    mixes: OnceLock<Mixes>,
}

/// The row and the column.
pub type State = [Option<usize>; 2];

/// A position's table, and its picks.
pub fn split(text: &str) -> (&str, &str) {
    text.split_once('@').unwrap_or((text, ""))
}

impl Matrix {
    pub fn new(table: Table) -> Self {
        let stake = Some(table.largest() as f32).filter(|stake| stake.is_normal()).unwrap_or(1.0);
        Self { table, stake, mixes: OnceLock::new() }
    }

    pub fn mixes(&self) -> &Mixes {
        self.mixes.get_or_init(|| Mixes::of(&self.table))
    }

    /// The picks that `viewer` knows.
    pub fn known(state: &State, viewer: Option<Player>) -> State {
        if viewer == Some(Player(1)) && state[1].is_none() { [None; 2] } else { *state }
    }

    fn text(&self, state: &State, viewer: Option<Player>) -> String {
        let picks = state.iter().zip(Self::known(state, viewer)).filter(|(pick, _)| pick.is_some());
        let picks: Vec<_> =
            picks.map(|(_, known)| known.map_or("?".into(), |it| (it + 1).to_string())).collect();
        format!("{}{}{}", self.table, if picks.is_empty() { "" } else { " @" }, picks.join(","))
    }

    /// The one choice of the mover's that has this name.
    fn named(&self, state: &State, text: &str) -> Option<usize> {
        let (names, text) =
            (&self.table.names[usize::from(state[0].is_some())], text.to_lowercase());
        let mut found = (0..names.len()).filter(|&choice| names[choice].to_lowercase() == text);
        found.next().filter(|_| found.next().is_none())
    }
}

impl Game for Matrix {
    type State = State;
    type Action = usize;

    fn start(&self) -> State {
        [None; 2]
    }

    fn turn(&self, state: &State) -> Turn {
        state
            .iter()
            .position(Option::is_none)
            .map_or(Turn::Over, |seat| Turn::Player(Player(seat as u8)))
    }

    fn actions(&self, state: &State, out: &mut Vec<usize>) {
        out.extend(0..self.turn(state).player().map_or(0, |seat| self.table.choices(seat.index())));
    }

    fn apply(&self, state: &mut State, choice: usize) {
        state[usize::from(state[0].is_some())] = Some(choice);
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        let [own, other] = [player, player.other()].map(|seat| state[seat.index()].unwrap_or(0));
        self.table.gain(player.index(), own, other) as f32
    }

    fn shape(&self) -> Shape {
        Shape { hidden: true, stake: self.stake, ..Shape::DUEL }
    }

    fn pace(&self, _: &State) -> Pace {
        Pace { actions: 1, turns: 1 }
    }
}

impl Chance for Matrix {}

impl Sampling for Matrix {}

impl Hidden for Matrix {
    fn view_text(&self, state: &State, seat: Player) -> String {
        self.text(state, Some(seat))
    }

    fn view_key(&self, state: &State, seat: Player) -> u64 {
        let [row, column] =
            Self::known(state, Some(seat)).map(|pick| pick.map_or(0, |it| it as u64 + 1));
        row << 32 | column << 2 | u64::from(state[0].is_some()) << 1 | u64::from(seat.0)
    }

    fn imagine(&self, state: &State, seat: Player, rng: &mut Rng) -> State {
        let is_known = Self::known(state, Some(seat)) == *state;
        if is_known { *state } else { [Some(rng.below(self.table.choices(0))), None] }
    }

    fn sees(&self, state: &State, _: usize, seat: Player) -> bool {
        seat == Player(0) || state[0].is_some()
    }
}

/// One-hot: the seat, and each pick that it knows.
impl Tensor for Matrix {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![2 + self.table.choices(0) + self.table.choices(1)]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let picks = Self::known(state, Some(seat)).into_iter().zip([2, 2 + self.table.choices(0)]);
        let picks = picks.filter_map(|(pick, first)| Some(first + pick?));
        picks.chain([seat.index()]).for_each(|index| out[index] = 1.0);
    }

    fn action_numbers(&self) -> usize {
        self.table.choices(0).max(self.table.choices(1))
    }

    fn action_number(&self, _: &State, pick: usize) -> usize {
        pick
    }
}

impl Notation<State, usize> for Matrix {
    fn seat_names(&self) -> Vec<String> {
        vec!["Row".into(), "Column".into()]
    }

    fn position_text(&self, state: &State) -> String {
        self.text(state, None)
    }

    /// The table in it is this game's own, for the kit was made from it.
    fn parse_position(&self, text: &str) -> Result<State> {
        let mut picks = split(text).1.split([',', ' ']).filter(|pick| !pick.is_empty());
        picks.try_fold(self.start(), |state, pick| match self.turn(&state) {
            Turn::Over => Err(Error::input("after the @ come a row and a column, and no more")),
            _ => Ok(self.child(&state, self.parse_action(&state, pick)?)),
        })
    }

    fn action_text(&self, _: &State, choice: usize) -> String {
        (choice + 1).to_string()
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<usize> {
        let seat = usize::from(state[0].is_some());
        let (count, noun) = (self.table.choices(seat), NOUNS[seat]);
        let numbered = text.parse::<usize>().ok().filter(|number| (1..=count).contains(number));
        (numbered.map(|number| number - 1).or_else(|| self.named(state, text))).ok_or_else(|| {
            Error::input(format!("{} is no {noun}: they are 1 to {count}", quoted(text)))
        })
    }

    fn action_label(&self, state: &State, choice: usize) -> Option<String> {
        let name = self.table.name(usize::from(state[0].is_some()), choice);
        self.named(state, &name).map(|_| name)
    }

    fn reason(&self, state: &State) -> String {
        let [row, column] = state.map(|pick| pick.unwrap_or(0));
        let (table, payoff) = (&self.table, self.table.payoffs[row][column].abs());
        format!("{} against {} pays {payoff}", table.name(0, row), table.name(1, column))
    }
}
