//! A hand as text and as a scene.

use kempelen_core::scene::{Card, Gauge, Ink, Pick, Scene, Suit, View};
use kempelen_core::{Draw, Error, Game, Notation, Player, Result, Turn, quoted};

use super::rules::{Action, Poker, State};
use crate::felt::Felt;

const SEATS: [&str; 2] = ["Opener", "Dealer"];
const UNDEALT: &str = "-";
const RANKS: [(&str, &str); 3] = [("J", "jack"), ("Q", "queen"), ("K", "king")];

impl Poker {
    fn name(&self, action: Action) -> &'static str {
        match action {
            Action::Deal(card) if self.suits == 1 => RANKS[usize::from(card)].0,
            Action::Deal(card) => ["Js", "Jh", "Qs", "Qh", "Ks", "Kh"][usize::from(card)],
            Action::Check => "check",
            Action::Bet => "bet",
            Action::Call => "call",
            Action::Raise => "raise",
            Action::Fold => "fold",
        }
    }

    /// The two cards and all that followed, as `viewer` knows them.
    pub fn text(&self, state: &State, viewer: Option<Player>) -> String {
        let card = |owner: Player| match state.cards[owner.index()] {
            Some(card) if self.shows(state, owner, viewer) => self.name(Action::Deal(card)),
            Some(_) => "?",
            None => UNDEALT,
        };
        let later =
            state.betting(0).chain(state.cards[2].map(Action::Deal)).chain(state.betting(1));
        let words =
            [card(Player(0)), card(Player(1))].into_iter().chain(later.map(|it| self.name(it)));
        words.collect::<Vec<_>>().join(" ")
    }

    fn face(&self, card: u8) -> Card {
        Card {
            rank: 11 + card / self.suits,
            suit: [Suit::Spades, Suit::Hearts][usize::from(card % self.suits)],
        }
    }
}

impl Notation<State, Action> for Poker {
    fn seat_names(&self) -> Vec<String> {
        SEATS.map(String::from).into()
    }

    fn position_text(&self, state: &State) -> String {
        self.text(state, None)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let mut words: Vec<&str> = text.split_whitespace().collect();
        if words.len() < 2 {
            let [high, low] = [2 * self.suits, 0].map(|card| self.name(Action::Deal(card)));
            return Err(Error::input(format!(
                "a position is two cards and the betting, such as `{high} {low} check bet`"
            )));
        }
        while words.len() <= 2 && words.last() == Some(&UNDEALT) {
            words.pop();
        }
        (1..).zip(words).try_fold(self.start(), |state, (number, word)| {
            let action = self
                .parse_action(&state, word)
                .map_err(|error| error.at(format!("word {number}")))?;
            Ok(self.child(&state, action))
        })
    }

    fn action_text(&self, _: &State, action: Action) -> String {
        self.name(action).to_owned()
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Action> {
        let legal = self.legal(state);
        legal
            .iter()
            .copied()
            .find(|&action| self.name(action).eq_ignore_ascii_case(text))
            .ok_or_else(|| {
                let names =
                    legal.iter().map(|&action| self.name(action)).collect::<Vec<_>>().join(" or ");
                let allowed = match self.turn(state) {
                    Turn::Over => "the hand is over".to_owned(),
                    Turn::Chance => format!("a card is to be dealt: {names}"),
                    Turn::Player(_) => format!("you may {names}"),
                };
                Error::input(format!("{} is not legal: {allowed}", quoted(text)))
            })
    }

    fn reason(&self, state: &State) -> String {
        let won = self.payoff(state, Player(0)).abs();
        let chips = if won == 1.0 { "1 chip".to_owned() } else { format!("{won} chips") };
        let name = |(is_pair, rank): (bool, u8)| match RANKS[usize::from(rank)].1 {
            rank if is_pair => format!("a pair of {rank}s"),
            rank => format!("the {rank}"),
        };
        let [first, second] = [0, 1].map(|seat| self.strength(state, Player(seat)));
        match state.folded {
            Some(folder) => format!("{} folded, for {chips}", SEATS[folder.index()]),
            None if first == second => format!("both have {}", name(first)),
            None => format!(
                "{} beats {}, for {chips}",
                name(first.max(second)),
                name(first.min(second))
            ),
        }
    }
}

impl Draw<State, Action> for Poker {
    fn scene(&self, state: &State, view: &View) -> Scene {
        let (mut felt, near) = (Felt::default(), view.seat.unwrap_or_default());
        let last_row = if self.bets.len() > 1 { 12.0 } else { 6.0 };
        for (owner, row) in [(near.other(), 0.0), (near, last_row)] {
            let face = |card| self.shows(state, owner, view.seat).then(|| self.face(card));
            let said = state.betting(state.round()).skip(owner.index()).step_by(2).last();
            felt.write((2.0, row + 1.5), SEATS[owner.index()], Ink::GOLD);
            felt.write(
                (2.0, row + 2.5),
                said.map_or(String::new(), |it| format!("{}s", self.name(it))),
                Ink::CHALK,
            );
            felt.fan((14.0, row + 0.25), (7.0, 5.0), state.cards[owner.index()].map(face));
            felt.chip((26.0, row + 2.0), state.stakes[owner.index()]);
        }
        if self.bets.len() > 1 {
            felt.write((2.0, 8.0), "The board", Ink::CHALK);
            felt.fan((14.0, 6.25), (7.0, 5.0), [state.cards[2].map(|card| self.face(card))]);
        }
        let bet =
            (self.bets.len() > 1).then(|| Gauge::figure("a bet is", self.bets[state.round()]));
        let pot = Gauge::figure("pot", state.stakes[0] + state.stakes[1]);
        Scene::new(
            vec![felt.spread((35.0, last_row + 5.5))],
            [pot].into_iter().chain(bet).collect(),
        )
    }

    fn picks(&self, _: &State, action: Action) -> Vec<Pick> {
        vec![Pick::Button(self.name(action))]
    }
}
