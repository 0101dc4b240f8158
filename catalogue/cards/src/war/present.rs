//! The game as text and as a scene.

use kempelen_common::find_action;
use kempelen_core::scene::{Card, Gauge, Ink, Pick, Scene, Suit, View};
use kempelen_core::{Draw, Error, Game, Notation, Player, Result, Turn};

use super::rules::{CARDS, State, War};
use super::theory::chances;
use crate::felt::{FAINT, Felt};

pub const SEATS: [&str; 2] = ["Player", "Dealer"];
const DRAW: &str = "draw";
const START: &str = "-";
const RANKS: [(char, &str); 8] = [
    ('7', "seven"),
    ('8', "eight"),
    ('9', "nine"),
    ('T', "ten"),
    ('U', "under"),
    ('O', "over"),
    ('K', "king"),
    ('A', "ace"),
];
const SUITS: [(Suit, &str); 4] = [
    (Suit::Bells, "bells"),
    (Suit::Acorns, "acorns"),
    (Suit::Leaves, "leaves"),
    (Suit::Reds, "hearts"),
];

fn face(card: u8) -> Card {
    Card { rank: 7 + card / 4, suit: SUITS[usize::from(card % 4)].0 }
}

impl Notation<State, Option<u8>> for War {
    fn seat_names(&self) -> Vec<String> {
        SEATS.map(String::from).into()
    }

    fn position_text(&self, state: &State) -> String {
        let actions =
            state.cards.iter().map(|&card| Some(card)).chain(state.is_drawing.then_some(None));
        let words: Vec<_> = actions.map(|action| self.action_text(state, action)).collect();
        if words.is_empty() { START.into() } else { words.join(" ") }
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let mut state = self.start();
        for (number, word) in (1..).zip(text.split_whitespace()).filter(|_| text != START) {
            if self.turn(&state) == Turn::Over {
                return Err(Error::input(format!("there are only {CARDS} cards")));
            }
            state.is_drawing = !word.eq_ignore_ascii_case(DRAW);
            let action = self
                .parse_action(&state, word)
                .map_err(|error| error.at(format!("word {number}")))?;
            self.apply(&mut state, action);
        }
        Ok(state)
    }

    fn action_text(&self, _: &State, action: Option<u8>) -> String {
        let name = |card: u8| {
            format!("{}{}", RANKS[usize::from(card / 4)].0, &SUITS[usize::from(card % 4)].1[..1])
        };
        action.map_or(DRAW.into(), name)
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Option<u8>> {
        find_action(self, state, &text.replace("10", "T"))
    }

    fn reason(&self, state: &State) -> String {
        let [own, other] = state.score();
        format!("{} battles to {}", own.max(other), own.min(other))
    }
}

impl Draw<State, Option<u8>> for War {
    fn scene(&self, state: &State, _: &View) -> Scene {
        let (mut felt, score) = (Felt::default(), state.score());
        let latest = state.cards.chunks(2).last().unwrap_or_default();
        for (seat, x) in [(0, 0.0), (1, 26.0)] {
            felt.centre((x, 0.0), 20.0, format!("{}: {} won", SEATS[seat], score[seat]), Ink::GOLD);
            felt.fan((x + 4.0, 1.0), (12.0, 9.0), [latest.get(seat).map(|&card| face(card))]);
            if let Some(card) = latest.get(seat).map(|&card| usize::from(card)) {
                felt.centre(
                    (x, 10.0),
                    20.0,
                    format!("{} of {}", RANKS[card / 4].1, SUITS[card % 4].1),
                    Ink::CHALK,
                );
            }
        }
        let verdict = state.battles().last().filter(|_| latest.len() == 2);
        felt.centre(
            (17.0, 5.0),
            12.0,
            verdict.map_or("", |won| ["wins →", "a tie", "← wins"][(won + 1) as usize]),
            Ink::GOLD,
        );
        for (number, (pair, won)) in (0..).zip(state.cards.chunks(2).zip(state.battles())) {
            let (x, y) = (1.0 + f64::from(number % 8) * 5.625, 11.5 + f64::from(number / 8) * 3.25);
            felt.fan((x.round(), y.round()), (2.0, 2.0), pair.iter().map(|&card| Some(face(card))));
            felt.centre(
                (x.round(), y.round() + 2.0),
                5.0,
                ["D", "=", "P"][(won + 1) as usize],
                FAINT,
            );
        }
        let chances = chances(state);
        let gauge = |seat: usize| {
            Gauge::figure(
                format!("{} wins, %", SEATS[seat]),
                (1000.0 * chances[seat]).round() / 10.0,
            )
            .of(Player(seat as u8))
        };
        let left = Gauge::figure("cards left", (CARDS - state.cards.len()) as f64);
        Scene::new(vec![felt.spread((46.0, 18.0))], vec![gauge(0), gauge(1), left])
    }

    fn picks(&self, _: &State, _: Option<u8>) -> Vec<Pick> {
        vec![Pick::Button(DRAW)]
    }
}
