//! The house's rules, and the arithmetic of a hand.

use std::ops::RangeInclusive;

use kempelen_core::ParamKind::{Choice, Flag, Integer};
use kempelen_core::{Error, Param, Result, Values};

use crate::deck::Card;

pub const MOST_PLAYERS: usize = 7;
pub const ACE: usize = 0;
pub const TEN: usize = 9;

/// A card's points less one, with the ace as one point.
pub fn value(card: Card) -> usize {
    if card.rank() == 12 { ACE } else { (card.rank() + 1).min(TEN) }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Total {
    /// With every ace as one.
    pub hard: u8,
    has_ace: bool,
}

impl Total {
    pub fn of(values: impl IntoIterator<Item = usize>) -> Self {
        values.into_iter().fold(Self::default(), Self::with)
    }

    pub fn with(self, value: usize) -> Self {
        Self { hard: self.hard + value as u8 + 1, has_ace: self.has_ace || value == ACE }
    }

    /// Whether an ace counts as eleven.
    pub fn is_soft(self) -> bool {
        self.has_ace && self.hard <= 11
    }

    pub fn points(self) -> u8 {
        self.hard + 10 * u8::from(self.is_soft())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Stand,
    Hit,
    Double,
    Split,
    Surrender,
}

impl Play {
    pub const ALL: [Self; 5] = [Self::Stand, Self::Hit, Self::Double, Self::Split, Self::Surrender];

    pub fn name(self) -> &'static str {
        ["stand", "hit", "double", "split", "surrender"][self as usize]
    }
}

pub struct House {
    pub players: usize,
    pub rounds: u32,
    pub stakes: RangeInclusive<u32>,
    /// 0 for an infinite deck.
    pub decks: u8,
    /// The percentage of the shoe that is dealt before it is shuffled.
    pub dealt: u32,
    pub hits_soft_17: bool,
    pub peeks: bool,
    /// What a natural wins for each chip.
    pub pays: f64,
    /// The totals that may be doubled, if not all.
    doubles: Option<RangeInclusive<u8>>,
    doubles_splits: bool,
    pub most_hands: usize,
    pub resplits_aces: bool,
    hits_split_aces: bool,
    surrenders: bool,
}

impl House {
    pub fn params() -> Vec<Param> {
        vec![
            Param::new(
                "players",
                Integer(1, MOST_PLAYERS as i64),
                "the players against the dealer",
            )
            .or(1),
            Param::new("rounds", Integer(1, 10_000), "the rounds in a game").or(20),
            Param::new("stake", Integer(1, 1000), "the least stake").or(10),
            Param::new("spread", Integer(1, 20), "how many times that may be staked").or(10),
            Param::new(
                "decks",
                Choice(&["1", "2", "3", "4", "5", "6", "7", "8", "infinite"]),
                "the decks in the shoe",
            )
            .or(6),
            Param::new(
                "penetration",
                Integer(0, 90),
                "the percentage of the shoe that is dealt before a shuffle",
            )
            .or(75),
            Param::new("soft17", Choice(&["stand", "hit"]), "what the dealer does on a soft 17")
                .or("stand"),
            Param::new(
                "peek",
                Flag,
                "whether the dealer looks for a natural before the players act",
            )
            .or(true),
            Param::new("pays", Choice(&["3:2", "6:5", "1:1"]), "what a natural pays").or("3:2"),
            Param::new(
                "double",
                Choice(&["any", "9-11", "10-11"]),
                "the totals that may be doubled",
            )
            .or("any"),
            Param::new("double_after_split", Flag, "whether a split hand may be doubled").or(true),
            Param::new("hands", Integer(1, 4), "the most hands that splitting may give a player")
                .or(4),
            Param::new("resplit_aces", Flag, "whether aces may be split again").or(false),
            Param::new("hit_split_aces", Flag, "whether a split ace may take more than one card")
                .or(false),
            Param::new(
                "surrender",
                Flag,
                "whether a first hand may be given up for half its stake",
            )
            .or(false),
        ]
    }

    pub fn new(values: &Values) -> Result<Self> {
        let (word, stake) = (|name| values.get::<String>(name), values.get::<u32>("stake"));
        let (players, decks): (usize, u8) =
            (values.get("players"), word("decks").parse().unwrap_or(0));
        if decks > 0 && players > 3 * usize::from(decks) {
            return Err(Error::input(format!(
                "{players} players need at least {} decks",
                players.div_ceil(3)
            )));
        }
        Ok(Self {
            players,
            rounds: values.get("rounds"),
            stakes: stake..=stake * values.get::<u32>("spread"),
            decks,
            dealt: values.get("penetration"),
            hits_soft_17: word("soft17") == "hit",
            peeks: values.get("peek"),
            pays: word("pays")
                .split(':')
                .filter_map(|it| it.parse().ok())
                .reduce(|won: f64, staked| won / staked)
                .unwrap_or(1.0),
            doubles: word("double")
                .split_once('-')
                .and_then(|(least, most)| Some(least.parse().ok()?..=most.parse().ok()?)),
            doubles_splits: values.get("double_after_split"),
            most_hands: values.get("hands"),
            resplits_aces: values.get("resplit_aces"),
            hits_split_aces: values.get("hit_split_aces"),
            surrenders: values.get("surrender"),
        })
    }

    pub fn dealer_hits(&self, total: Total) -> bool {
        total.points() < 17 || self.hits_soft_17 && total.is_soft() && total.points() == 17
    }

    /// What may be done with cards of these `values`, by a player who has so many `hands`.
    pub fn plays(&self, values: &[usize], hands: usize) -> impl Iterator<Item = Play> + use<> {
        let (total, is_two, is_split) =
            (Total::of(values.iter().copied()), values.len() == 2, hands > 1);
        let is_split_ace = is_split && values[0] == ACE;
        let may_draw = total.points() < 21 && (self.hits_split_aces || !is_split_ace);
        let may_double = is_two
            && (self.doubles_splits || !is_split)
            && self.doubles.as_ref().is_none_or(|totals| totals.contains(&total.points()));
        let may_split = is_two
            && values[0] == values[1]
            && hands < self.most_hands
            && (self.resplits_aces || !is_split_ace);
        let allowed = [
            true,
            may_draw,
            may_draw && may_double,
            may_split,
            may_draw && is_two && !is_split && self.surrenders,
        ];
        Play::ALL.into_iter().filter(move |&play| allowed[play as usize])
    }
}
