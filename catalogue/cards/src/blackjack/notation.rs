//! Positions and actions as text.

use kempelen_common::find_action;
use kempelen_common::sheets::counted;
use kempelen_core::{Error, Game, Notation, Result, Turn, quoted};

use super::house::House;
use super::rules::{Action, Stage, State};
use crate::deck::{self, Card, DECK, UNSEEN, rank_of};
use crate::felt::net;

impl House {
    /// Where the hole card is among a round's actions: after the stakes, the players' cards and the dealer's first.
    pub fn hole_place(&self) -> usize {
        3 * self.players + 1
    }

    pub fn text(&self, state: &State, hides_hole: bool) -> String {
        let won: Vec<_> = state.winnings[..self.players]
            .iter()
            .map(|&tenths| (tenths as f64 / 10.0).to_string())
            .collect();
        let out: String = deck::each(DECK)
            .map(|card| card.name().repeat(state.out[1][card.index()].into()))
            .collect();
        let mut words =
            vec![format!("round={}", state.round + 1), format!("won={}", won.join(","))];
        words.extend((!out.is_empty()).then(|| format!("out={out}")));
        let word = |(at, &action)| {
            if hides_hole && at == self.hole_place() {
                UNSEEN.into()
            } else {
                self.action_text(state, action)
            }
        };
        words.extend(state.log.iter().enumerate().map(word));
        words.join(" ")
    }

    /// A card that is still in the shoe. A rank alone stands for any such card of that rank.
    fn card(&self, state: &State, text: &str) -> Result<Card> {
        let cards = match text.replace("10", "T").parse().ok().and_then(rank_of) {
            Some(rank) => (0..4).rev().map(|suit| Card::new(rank, suit)).collect(),
            None => vec![Card::parse(text)?],
        };
        cards
            .into_iter()
            .find(|&card| self.left(state, card) > 0)
            .ok_or_else(|| Error::input(format!("the shoe has no more of {}", quoted(text))))
    }

    fn set(&self, state: &mut State, key: &str, value: &str) -> Result<()> {
        match key.to_lowercase().as_str() {
            "round" => {
                let round =
                    value.parse().ok().filter(|round| (1..=self.rounds + 1).contains(round));
                state.round = round.ok_or_else(|| {
                    Error::input(format!("the round must be from 1 to {}", self.rounds))
                })? - 1;
            }
            "won" => {
                let tenths = |text: &str| {
                    text.parse::<f64>()
                        .ok()
                        .filter(|won| won.abs() < 1e12)
                        .map(|won| (10.0 * won).round() as i64)
                };
                let all: Option<Vec<_>> = value.split(',').map(tenths).collect();
                let all = all
                    .filter(|all| all.len() == self.players)
                    .ok_or(Error::input("won needs a number for each player"))?;
                state.winnings[..self.players].copy_from_slice(&all);
            }
            "out" if self.decks == 0 => {
                return Err(Error::input("no cards are ever out of an infinite deck"));
            }
            "out" => {
                let letters: Vec<_> =
                    value.replace("10", "T").chars().filter(|letter| *letter != ',').collect();
                for card in letters.chunk_by(|_, next| deck::suit_of(*next).is_some()) {
                    state.out[0][self.card(state, &String::from_iter(card))?.index()] += 1;
                }
                state.out[1] = state.out[0];
                if self.unseen(state).size() < self.reserve() {
                    return Err(Error::input(format!(
                        "a round needs at least {} cards in the shoe",
                        self.reserve()
                    )));
                }
            }
            _ => return Err(Error::unknown("setting", key, &["round", "won", "out"])),
        }
        Ok(())
    }
}

impl Notation<State, Action> for House {
    fn seat_names(&self) -> Vec<String> {
        (1..=self.players)
            .map(
                |number| {
                    if self.players == 1 { "Player".into() } else { format!("Player {number}") }
                },
            )
            .collect()
    }

    fn position_text(&self, state: &State) -> String {
        self.text(state, false)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let mut state = self.start();
        for (number, word) in (1..).zip(text.split_whitespace()) {
            let done = match word.split_once('=') {
                Some((key, value)) if state.log.is_empty() && state.hands.is_empty() => {
                    self.set(&mut state, key, value)
                }
                _ if self.turn(&state) == Turn::Over => Err(Error::input("the game is over")),
                _ => self.parse_action(&state, word).map(|action| self.apply(&mut state, action)),
            };
            done.map_err(|error| error.at(format!("word {number}")))?;
        }
        Ok(state)
    }

    fn action_text(&self, _: &State, action: Action) -> String {
        match action {
            Action::Stake(stake) => stake.to_string(),
            Action::Deal(card) => card.name(),
            Action::Insure(is_taken) => if is_taken { "insure" } else { "decline" }.into(),
            Action::Play(play) => play.name().into(),
        }
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Action> {
        match self.stage(state) {
            Stage::Card(_) => self.card(state, text).map(Action::Deal),
            _ => find_action(self, state, text),
        }
    }

    fn action_label(&self, _: &State, action: Action) -> Option<String> {
        if let Action::Deal(card) = action { Some(card.label()) } else { None }
    }

    fn reason(&self, state: &State) -> String {
        let won: Vec<_> = state.winnings[..self.players]
            .iter()
            .map(|&tenths| net(tenths as f64 / 10.0).0)
            .collect();
        format!("{} chips after {}", won.join(", "), counted(self.rounds, "round"))
    }
}
