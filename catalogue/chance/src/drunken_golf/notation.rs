//! The score as text.

use kempelen_core::{Error, Notation, Result};

use super::rules::{Action, Golf, Score, State};
use crate::shared::find_action;

pub const SEATS: [&str; 2] = ["Better", "Other"];

fn pair(word: &str) -> Option<[u8; 2]> {
    word.split_once('-')
        .and_then(|(first, second)| Some([first.parse().ok()?, second.parse().ok()?]))
}

impl Notation<State, Action> for Golf {
    fn seat_names(&self) -> Vec<String> {
        SEATS.map(String::from).into()
    }

    fn position_text(&self, &State { score: Score { won, drinks }, ready, .. }: &State) -> String {
        format!("{}-{} {}-{}{}", won[0], won[1], drinks[0], drinks[1], " play".repeat(ready.into()))
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let fault = || {
            Error::input(
                "a position is the holes won, the drinks, and `play` for each who is ready, as in `3-2 3-2 play`",
            )
        };
        let mut words = text.split_whitespace().peekable();
        let won = words.next().and_then(pair).ok_or_else(fault)?;
        let drinks = words.next_if(|word| pair(word).is_some()).and_then(pair).unwrap_or(won);
        let ready: Vec<_> = words.collect();
        if ready.len() > 2 || ready.iter().any(|word| !word.eq_ignore_ascii_case("play")) {
            return Err(fault());
        } else if won.iter().any(|&it| it > self.holes) || won == [self.holes; 2] {
            return Err(Error::input(format!("the match ends when one has won {}", self.holes)));
        } else if (0..2).any(|seat| !(won[seat]..=won[seat] * self.thrown).contains(&drinks[seat]))
        {
            return Err(Error::input(format!(
                "each hole that is won costs 1 drink, or {} if it was thrown",
                self.thrown
            )));
        }
        Ok(State { score: Score { won, drinks }, ready: ready.len() as u8, last: None })
    }

    fn action_text(&self, _: &State, action: Action) -> String {
        match action {
            Action::Play => "play".into(),
            Action::Throw => "throw".into(),
            Action::Strokes([first, second]) => format!("{first}-{second}"),
        }
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Action> {
        let is_possible = |strokes: &[u8; 2]| {
            (0..2).all(|seat| self.strokes(state.score, seat).contains(&strokes[seat]))
        };
        let strokes = pair(text).filter(|strokes| state.ready == 2 && is_possible(strokes));
        strokes
            .map_or_else(|| find_action(self, state, text), |strokes| Ok(Action::Strokes(strokes)))
    }

    fn reason(&self, state: &State) -> String {
        format!("{} holes to {}", self.holes, state.score.won[0].min(state.score.won[1]))
    }
}
