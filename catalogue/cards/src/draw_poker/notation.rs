//! Positions and actions as text.

use kempelen_common::find_action;
use kempelen_common::sheets::counted;
use kempelen_core::{Error, Game, Notation, Player, Result, Turn, quoted};

use super::MOST_CHIPS;
use super::deal::{Action, CAP, Deal, MOST_DRAWN, MOST_SEATS, Phase};
use super::memory::{End, Outcome, Part};
use super::rules::{Poker, State, is_private};
use crate::deck::{self, Card, UNSEEN};
use crate::felt::net;

const DRAW: &str = "draw:";

pub fn name(deal: &Deal, action: Action) -> &'static str {
    match action {
        Action::Ante => "ante",
        Action::Deal(_) => "deal",
        Action::Fold => "fold",
        Action::Call if deal.allowed()[0] => "call",
        Action::Call => "check",
        Action::Raise if deal.raises(usize::from(deal.phase == Phase::Betting(1))) > 0 => "raise",
        Action::Raise => "bet",
        Action::Draw(0) => "pat",
        Action::Draw(_) => "draw",
    }
}

fn word(deal: &Deal, action: Action) -> String {
    match action {
        Action::Deal(card) => card.name(),
        Action::Draw(cards @ 1..) => format!("{DRAW}{}", deck::word(cards)),
        _ => name(deal, action).into(),
    }
}

fn part_text(part: &Part) -> String {
    let end = match part.end {
        End::Absent => return "-".into(),
        End::Folded => "fold".into(),
        End::Unseen => UNSEEN.into(),
        End::Showed(cards) => deck::word(cards),
    };
    format!(
        "{}:{}:{}:{end}",
        part.won,
        part.raises,
        part.drew.map_or("-".into(), |count| count.to_string())
    )
}

fn parse_part(text: &str) -> Option<Part> {
    let [won, raises, drew, end] = text.split(':').collect::<Vec<_>>()[..] else {
        return (text == "-").then(Part::default);
    };
    let end = match end {
        UNSEEN => End::Unseen,
        _ if end.eq_ignore_ascii_case("fold") => End::Folded,
        _ => End::Showed(deck::parse_word(end).ok().filter(|cards| cards.count_ones() == 5)?),
    };
    let drew = if drew == "-" {
        None
    } else {
        Some(drew.parse().ok().filter(|count| u32::from(*count) <= MOST_DRAWN)?)
    };
    Some(Part {
        won: won.parse::<i32>().ok()?.into(),
        raises: raises.parse().ok().filter(|count| *count <= 2 * CAP)?,
        drew,
        end,
    })
}

impl Poker {
    pub fn text(&self, state: &State, viewer: Option<Player>) -> String {
        let hand = |outcome: &Outcome| {
            format!(
                "hand={}",
                outcome[..self.players].iter().map(part_text).collect::<Vec<_>>().join(",")
            )
        };
        let mut words: Vec<_> = state.past.outcomes().map(hand).collect();
        words.reverse();
        let stacks = state.deal.stacks();
        words.push(format!(
            "stacks={} button={}",
            stacks.iter().map(u32::to_string).collect::<Vec<_>>().join("+"),
            state.deal.button
        ));
        let mut deal = Deal::new(&stacks, state.deal.button, self.ante);
        for &(seat, action) in &state.log {
            words.push(match action {
                _ if !is_private(action) || viewer.is_none_or(|viewer| viewer.index() == seat) => {
                    word(&deal, action)
                }
                Action::Draw(cards) => {
                    format!("{DRAW}{}", UNSEEN.repeat(cards.count_ones() as usize))
                }
                _ => UNSEEN.into(),
            });
            deal.apply(action);
        }
        words.join(" ")
    }

    fn set(&self, state: &mut State, key: &str, value: &str) -> Result<()> {
        let (players, most) = (self.players, MOST_CHIPS * MOST_SEATS as u32);
        match key.to_lowercase().as_str() {
            "stacks" => {
                let stacks: Option<Vec<u32>> = value
                    .split('+')
                    .map(|chips| chips.parse().ok().filter(|chips| *chips <= most))
                    .collect();
                let stacks = stacks.filter(|stacks| {
                    stacks.len() == players && stacks.iter().any(|chips| *chips > 0)
                });
                let stacks = stacks.ok_or_else(|| {
                    Error::input(format!("stacks must be {players} numbers of chips, joined by +"))
                })?;
                state.deal = Deal::new(&stacks, state.deal.button, self.ante);
            }
            "button" => {
                let button =
                    value.parse().ok().filter(|seat| *seat < players).ok_or_else(|| {
                        Error::input(format!("the button must be a seat from 0 to {}", players - 1))
                    })?;
                state.deal = Deal::new(&state.deal.stacks(), button, self.ante);
            }
            "hand" if state.past.count() == self.hands => {
                return Err(Error::input(format!(
                    "the game has only {}",
                    counted(self.hands, "hand")
                )));
            }
            "hand" => {
                let parts: Option<Vec<_>> = value.split(',').map(parse_part).collect();
                let parts = parts.filter(|parts| {
                    parts.len() == players && parts.iter().map(|part| part.won).sum::<i64>() == 0
                });
                let parts = parts.ok_or_else(|| {
                    Error::input(format!(
                        "{} is not a hand such as 3:1:2:?,-3:0:3:fold",
                        quoted(value)
                    ))
                })?;
                state
                    .past
                    .add(std::array::from_fn(|at| parts.get(at).copied().unwrap_or_default()));
            }
            _ => return Err(Error::unknown("setting", key, &["hand", "stacks", "button"])),
        }
        Ok(())
    }
}

impl Notation<State, Action> for Poker {
    fn seat_names(&self) -> Vec<String> {
        (1..=self.players).map(|number| format!("Player {number}")).collect()
    }

    fn position_text(&self, state: &State) -> String {
        self.text(state, None)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let (mut state, mut has_begun) = (self.start(), false);
        for (number, word) in (1..).zip(text.split_whitespace()) {
            has_begun |= !word.contains('=');
            let done = match word.split_once('=') {
                Some((key, value)) if !has_begun => self.set(&mut state, key, value),
                _ if self.turn(&state) == Turn::Over => Err(Error::input("the game is over")),
                _ => self.parse_action(&state, word).map(|action| self.apply(&mut state, action)),
            };
            done.map_err(|error| error.at(format!("word {number}")))?;
        }
        Ok(state)
    }

    fn action_text(&self, state: &State, action: Action) -> String {
        word(&state.deal, action)
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Action> {
        let deal = &state.deal;
        if deal.is_chance() {
            let card = Card::parse(text)?;
            return if deal.stock() & card.bit() == 0 {
                Err(Error::input(format!("{} has been dealt already", card.name())))
            } else {
                Ok(Action::Deal(card))
            };
        } else if deal.phase != Phase::Drawing {
            return find_action(self, state, text);
        }
        let text = text.to_lowercase();
        let Some(cards) = text
            .strip_prefix(DRAW)
            .filter(|cards| !cards.is_empty())
            .or((text == "pat").then_some(""))
        else {
            return Err(Error::input(format!(
                "{} is not legal: stand `pat`, or name the cards to throw away, as in draw:7d2c",
                quoted(&text)
            )));
        };
        match deck::parse_word(cards)? {
            cards if cards & !deal.seats[deal.mover].cards != 0 => Err(Error::input(format!(
                "you do not hold {}",
                deck::word(cards & !deal.seats[deal.mover].cards)
            ))),
            cards if cards.count_ones() > MOST_DRAWN => {
                Err(Error::input(format!("at most {MOST_DRAWN} cards may be drawn")))
            }
            cards => Ok(Action::Draw(cards)),
        }
    }

    fn action_label(&self, _: &State, action: Action) -> Option<String> {
        match action {
            Action::Deal(card) => Some(card.label()),
            Action::Draw(cards @ 1..) => Some(format!(
                "{DRAW}{}",
                deck::sorted(cards).into_iter().map(Card::label).collect::<String>()
            )),
            _ => None,
        }
    }

    fn reason(&self, state: &State) -> String {
        let won: Vec<_> = state.past.dossiers()[..self.players]
            .iter()
            .map(|dossier| net(dossier.winnings as f64).0)
            .collect();
        format!("{} chips after {}", won.join(", "), counted(state.past.count(), "hand"))
    }
}
