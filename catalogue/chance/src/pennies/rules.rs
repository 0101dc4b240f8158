//! The rules and the notation. A coin is `true` for heads.

use kempelen_core::{
    Chance, Error, Game, Hidden, Notation, Pace, Player, Result, Rng, Sampling, Shape, Tensor,
    Turn, mix, quoted,
};

use crate::shared::find_action;

pub const HIDER: Player = Player(0);
pub const SEATS: [&str; 2] = ["Hider", "Guesser"];
/// The tensor holds so many rounds.
const REMEMBERED: usize = 32;

pub struct Pennies {
    pub rounds: usize,
}

/// The coins in the order in which they were laid, a bit each.
#[derive(Clone, Default)]
pub struct State {
    bits: Vec<u64>,
    laid: usize,
}

pub fn side(coin: bool) -> &'static str {
    if coin { "heads" } else { "tails" }
}

impl State {
    fn coin(&self, index: usize) -> bool {
        self.bits[index / 64] >> (index % 64) & 1 == 1
    }

    /// The rounds that are complete.
    pub fn played(&self) -> usize {
        self.laid / 2
    }

    /// The Hider's coin and the Guesser's.
    pub fn round(&self, round: usize) -> [bool; 2] {
        [self.coin(2 * round), self.coin(2 * round + 1)]
    }

    /// A round as `seat` played it: the coin that it bet the other would show, and the one that was shown.
    pub fn call(&self, round: usize, seat: Player) -> (bool, bool) {
        let coins = self.round(round);
        (coins[seat.index()] != (seat == HIDER), coins[seat.other().index()])
    }

    /// The coin under the Hider's hand, if there is one, and its side if `viewer` knows it.
    pub fn covered(&self, viewer: Option<Player>) -> Option<Option<bool>> {
        let is_known = viewer.is_none_or(|seat| seat == HIDER);
        (self.laid % 2 == 1).then(|| is_known.then(|| self.coin(self.laid - 1)))
    }

    pub fn wins(&self, seat: Player) -> usize {
        (0..self.played())
            .map(|round| self.call(round, seat))
            .filter(|(call, coin)| call == coin)
            .count()
    }

    fn text(&self, viewer: Option<Player>) -> String {
        let letter = |coin: bool| if coin { 'H' } else { 'T' };
        let row = |seat: usize| {
            (0..self.played()).map(|it| letter(self.round(it)[seat])).collect::<String>()
        };
        let covered = self.covered(viewer).map(|coin| coin.map_or('?', letter));
        let rows = [row(0) + &String::from_iter(covered), row(1)];
        rows.map(|row| if row.is_empty() { "-".into() } else { row }).join(" ")
    }

    fn with_covered(&self, coin: bool) -> Self {
        let (mut state, index) = (self.clone(), self.played() * 2);
        if self.laid % 2 == 1 && self.coin(index) != coin {
            state.bits[index / 64] ^= 1 << (index % 64);
        }
        state
    }
}

impl Game for Pennies {
    type State = State;
    type Action = bool;

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        if state.played() == self.rounds {
            Turn::Over
        } else {
            Turn::Player(Player((state.laid % 2) as u8))
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<bool>) {
        out.extend([true, false].into_iter().filter(|_| state.played() < self.rounds));
    }

    fn apply(&self, state: &mut State, coin: bool) {
        state.bits.resize(state.laid / 64 + 1, 0);
        state.bits[state.laid / 64] |= u64::from(coin) << (state.laid % 64);
        state.laid += 1;
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        2.0 * state.wins(player) as f32 - state.played() as f32
    }

    fn shape(&self) -> Shape {
        Shape { hidden: true, stake: self.rounds as f32, ..Shape::DUEL }
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: (self.rounds - state.played()) as u32 }
    }
}

impl Chance for Pennies {}

impl Sampling for Pennies {}

impl Hidden for Pennies {
    fn view_text(&self, state: &State, seat: Player) -> String {
        state.text(Some(seat))
    }

    fn view_key(&self, state: &State, seat: Player) -> u64 {
        let seen = state.with_covered(state.covered(Some(seat)).flatten().unwrap_or(false));
        seen.bits
            .iter()
            .fold(mix(2 * state.laid as u64 + u64::from(seat.0)), |key, bits| mix(key ^ bits))
    }

    fn imagine(&self, state: &State, seat: Player, rng: &mut Rng) -> State {
        state.with_covered(state.covered(Some(seat)).flatten().unwrap_or_else(|| rng.below(2) == 1))
    }

    fn sees(&self, state: &State, _: bool, seat: Player) -> bool {
        seat == HIDER || state.laid % 2 == 1
    }
}

/// The last rounds, the latest first: 1 for a win or −1 for a loss, then the seat's coin and the other's, with 1 for heads.
impl Tensor for Pennies {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![REMEMBERED, 3]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        for (round, out) in (0..state.played()).rev().zip(out.chunks_mut(3)) {
            let (call, coin) = state.call(round, seat);
            let facts = [call == coin, state.round(round)[seat.index()], coin];
            out.copy_from_slice(&facts.map(|fact| if fact { 1.0 } else { -1.0 }));
        }
    }

    fn action_numbers(&self) -> usize {
        2
    }

    /// Heads, and then tails.
    fn action_number(&self, _: &State, is_heads: bool) -> usize {
        usize::from(!is_heads)
    }
}

impl Notation<State, bool> for Pennies {
    fn seat_names(&self) -> Vec<String> {
        SEATS.map(String::from).into()
    }

    fn position_text(&self, state: &State) -> String {
        state.text(None)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let coin = |letter: char| match letter.to_ascii_uppercase() {
            'H' | 'T' => Ok(letter.eq_ignore_ascii_case(&'H')),
            _ => Err(Error::input(format!("{} is not H or T", quoted(&letter.to_string())))),
        };
        let row = |row: &str| row.trim_matches('-').chars().map(coin).collect::<Result<Vec<_>>>();
        let rows = text.split_whitespace().map(row).collect::<Result<Vec<_>>>()?;
        let [hidden, guessed] = &rows[..] else {
            return Err(Error::input("a position is each player's coins, such as `HTH HH`"));
        };
        if !(guessed.len()..=self.rounds.min(guessed.len() + 1)).contains(&hidden.len()) {
            let most = self.rounds;
            return Err(Error::input(format!(
                "the Hider has as many coins as the Guesser or one more, and at most {most}"
            )));
        }
        let mut state = self.start();
        (0..hidden.len() + guessed.len())
            .for_each(|at| self.apply(&mut state, rows[at % 2][at / 2]));
        Ok(state)
    }

    fn action_text(&self, _: &State, coin: bool) -> String {
        side(coin).into()
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<bool> {
        match text {
            "h" | "H" | "t" | "T" => Ok(text.eq_ignore_ascii_case("h")),
            _ => find_action(self, state, text),
        }
    }

    fn move_number(&self, state: &State) -> Option<u32> {
        Some(state.played() as u32 + 1)
    }

    fn reason(&self, state: &State) -> String {
        let wins = state.wins(HIDER);
        format!("{} to {}", wins.max(self.rounds - wins), wins.min(self.rounds - wins))
    }
}
