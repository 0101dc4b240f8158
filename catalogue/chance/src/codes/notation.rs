//! Codes and answers as text, and why an answer cannot be right.

use kempelen_core::{Error, Game, Notation, Player, Result, Turn, quoted};
use rustc_hash::FxHashSet;

use super::rules::{Action, Codes, State};
use super::space::Answer;
use crate::shared::counted;

const IN_MIND: &str = "in-mind";

fn answer_text(answer: Answer) -> String {
    format!("{},{}", answer / 10, answer % 10)
}

impl Codes {
    pub fn text(&self, state: &State, viewer: Option<Player>) -> String {
        let secret = match state.secret {
            None => "-".into(),
            Some(Action::InMind) => IN_MIND.into(),
            Some(_) => self.shown(state, viewer).map_or("?".into(), |code| self.space.text(code)),
        };
        let rows = state.rows.iter().map(|&row| self.row_text(row));
        let words =
            [secret].into_iter().chain(rows).chain(state.asked.map(|it| self.space.text(it)));
        words.collect::<Vec<_>>().join(" ")
    }

    fn row_text(&self, (guess, answer): (u32, Answer)) -> String {
        format!("{}={}", self.space.text(guess), answer_text(answer))
    }

    /// Why no code gives this answer: some earlier answers that rule it out, none of which can be spared.
    fn contradiction(&self, state: &State, guess: u32, answer: Answer) -> String {
        let (space, noun) = (&self.space, self.space.noun());
        let (probe, earlier) =
            (space.probe(guess), Vec::from_iter(state.rows.iter().map(|it| space.probe(it.0))));
        let broken = |code: u32| {
            let rows = earlier.iter().zip(&state.rows).enumerate();
            rows.fold(0u64, |set, (at, (probe, row))| {
                set | u64::from(probe.answer(code) != row.1) << at
            })
        };
        let sets: FxHashSet<_> =
            (0..space.size).filter(|&code| probe.answer(code) == answer).map(broken).collect();
        let mut needed = (1u64 << state.rows.len()) - 1;
        for row in 0..state.rows.len() {
            if sets.iter().all(|set| set & needed & !(1 << row) != 0) {
                needed &= !(1 << row);
            }
        }
        let rows = (0..).zip(&state.rows).filter(|(at, _)| needed >> at & 1 == 1);
        let rows: Vec<_> =
            rows.map(|(at, &row)| format!("guess {} ({})", at + 1, self.row_text(row))).collect();
        match rows.is_empty() {
            true => format!("no {noun} gives {} to {}", answer_text(answer), space.text(guess)),
            false => format!(
                "{} contradicts your answer to {}: no {noun} fits them all",
                self.row_text((guess, answer)),
                rows.join(" and ")
            ),
        }
    }

    fn parse_answer(&self, text: &str) -> Result<Answer> {
        let digit = |digit: &str| {
            digit.parse::<u8>().ok().filter(|&it| usize::from(it) <= self.space.length)
        };
        let counts =
            text.split_once(',').and_then(|(exact, misplaced)| digit(exact).zip(digit(misplaced)));
        counts.map(|(exact, misplaced)| 10 * exact + misplaced).ok_or_else(|| {
            let (text, most) = (quoted(text), self.space.length);
            Error::input(format!(
                "{text} is not an answer: give exact and misplaced, each 0 to {most}, as in 1,0"
            ))
        })
    }

    /// Plays one word of a position: a code, or a guess with its answer.
    fn follow(&self, state: &mut State, word: &str) -> Result<()> {
        if self.turn(state) == Turn::Over {
            return Err(Error::input("the game is over before it"));
        } else if state.asked.is_some() {
            return Err(Error::input("the guess before it has no answer, as in 1122=1,0"));
        }
        let (code, answer) =
            word.split_once('=').map_or((word, None), |(code, it)| (code, Some(it)));
        self.apply(state, self.parse_action(state, code)?);
        let Some(answer) = answer else { return Ok(()) };
        match (state.asked, state.rows.last()) {
            (Some(_), _) => self.apply(state, self.parse_action(state, answer)?),
            (_, Some(&(_, right))) if right == self.parse_answer(answer)? => {}
            (_, Some(&row)) => {
                return Err(Error::input(format!("the true answer is {}", self.row_text(row))));
            }
            _ => {
                return Err(Error::input(format!(
                    "a position begins with the code, or with `{IN_MIND}`"
                )));
            }
        }
        Ok(())
    }
}

impl Notation<State, Action> for Codes {
    fn seat_names(&self) -> Vec<String> {
        vec!["Breaker".into(), "Maker".into()]
    }

    fn position_text(&self, state: &State) -> String {
        self.text(state, None)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let mut state = self.start();
        for (number, word) in (1..).zip(text.split_whitespace()).filter(|_| text != "-") {
            // Someone who copies out a game as the Breaker does not know its code.
            let word = if (number, word) == (1, "?") { IN_MIND } else { word };
            self.follow(&mut state, word).map_err(|error| error.at(format!("word {number}")))?;
        }
        Ok(state)
    }

    fn action_text(&self, _: &State, action: Action) -> String {
        match action {
            Action::Code(code) => self.space.text(code),
            Action::InMind => IN_MIND.into(),
            Action::Answer(answer) => answer_text(answer),
        }
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Action> {
        let Some(guess) = state.asked else {
            let thinks = state.secret.is_none() && text.eq_ignore_ascii_case(IN_MIND);
            return if thinks {
                Ok(Action::InMind)
            } else {
                self.space.parse(text).map(Action::Code)
            };
        };
        let answer = self.parse_answer(text)?;
        match self.legal(state).contains(&Action::Answer(answer)) {
            true => Ok(Action::Answer(answer)),
            false => Err(Error::input(self.contradiction(state, guess, answer))),
        }
    }

    fn reason(&self, state: &State) -> String {
        let (noun, made) = (self.space.noun(), state.rows.len());
        let guesses = if made == 1 { "1 guess".into() } else { format!("{made} guesses") };
        match state.secret {
            _ if self.is_broken(state) => {
                format!("{} was found in {guesses}", self.space.text(state.rows[made - 1].0))
            }
            Some(Action::Code(code)) => {
                format!("{} was not found in {guesses}", self.space.text(code))
            }
            _ => format!(
                "after {guesses}, it could still be any of {}",
                counted(self.count_left(state), noun)
            ),
        }
    }
}
