//! The faces of playing cards.

use serde::Serialize;

/// A suit of the French deck, or of the Hungarian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
    Bells,
    Acorns,
    Leaves,
    /// The Hungarian hearts.
    Reds,
}

impl Suit {
    /// Whether it is of the Hungarian deck.
    pub fn is_hungarian(self) -> bool {
        matches!(self, Self::Bells | Self::Acorns | Self::Leaves | Self::Reds)
    }

    /// Its sign in text. A Hungarian suit has that of its French descendant, but for the bells.
    pub fn sign(self) -> char {
        ['♠', '♥', '♦', '♣', '●', '♣', '♠', '♥'][self as usize]
    }
}

/// The face of a playing card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Card {
    /// From 2 to 10, then 11 for the jack or the under, 12 for the queen or the over, 13 for the king and 14 for the ace.
    pub rank: u8,
    /// Its suit.
    pub suit: Suit,
}

impl Card {
    /// Its rank as it is printed in a corner.
    pub fn index(self) -> &'static str {
        const FRENCH: [&str; 13] =
            ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
        match self.rank {
            11 if self.suit.is_hungarian() => "U",
            12 if self.suit.is_hungarian() => "O",
            rank => FRENCH[usize::from(rank.clamp(2, 14)) - 2],
        }
    }
}
