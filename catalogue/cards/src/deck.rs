//! The French deck. A set of its cards is a `u64` with 16 bits for each suit, from clubs up to spades, the deuce lowest.

use kempelen_core::scene::{self, Suit};
use kempelen_core::{Error, Result, Rng, quoted};

/// The cards of the lowest suit.
pub const SUIT: u64 = 0x1fff;
pub const DECK: u64 = SUIT * 0x0001_0001_0001_0001;
pub const RANKS: [char; 13] = ['2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K', 'A'];
pub const SUITS: [char; 4] = ['C', 'D', 'H', 'S'];
pub const SIGNS: [char; 4] = ['♣', '♦', '♥', '♠'];
/// What a view has in place of a card that it does not see.
pub const UNSEEN: &str = "?";

/// A card, as its place in a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card(pub u8);

impl Card {
    pub fn new(rank: usize, suit: usize) -> Self {
        Self((16 * suit + rank) as u8)
    }

    /// The lowest card of a set.
    pub fn first(cards: u64) -> Self {
        Self(cards.trailing_zeros() as u8)
    }

    /// From 0 for the deuce to 12 for the ace.
    pub fn rank(self) -> usize {
        usize::from(self.0 & 15)
    }

    pub fn suit(self) -> usize {
        usize::from(self.0 >> 4)
    }

    pub fn bit(self) -> u64 {
        1 << self.0
    }

    /// From 0 to 51.
    pub fn index(self) -> usize {
        13 * self.suit() + self.rank()
    }

    pub fn face(self) -> scene::Card {
        let suit = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades][self.suit()];
        scene::Card { rank: self.rank() as u8 + 2, suit }
    }

    /// Such as `Ks`.
    pub fn name(self) -> String {
        format!("{}{}", RANKS[self.rank()], SUITS[self.suit()].to_ascii_lowercase())
    }

    /// Such as `K♠`.
    pub fn label(self) -> String {
        format!("{}{}", self.face().index(), SIGNS[self.suit()])
    }

    /// Reads a rank and a suit, in either order and either case.
    pub fn parse(text: &str) -> Result<Self> {
        let card = |rank, suit| Some(Self::new(rank_of(rank)?, suit_of(suit)?));
        let found = match text.replace("10", "T").chars().collect::<Vec<_>>()[..] {
            [one, other] => card(one, other).or(card(other, one)),
            _ => None,
        };
        found.ok_or_else(|| {
            Error::input(format!("{} is not a card such as Ks or 10h", quoted(text)))
        })
    }
}

pub fn rank_of(letter: char) -> Option<usize> {
    RANKS.iter().position(|it| it.eq_ignore_ascii_case(&letter))
}

pub fn suit_of(letter: char) -> Option<usize> {
    (0..4).find(|&suit| SUITS[suit].eq_ignore_ascii_case(&letter) || SIGNS[suit] == letter)
}

/// The cards of a set, the lowest first.
pub fn each(mut cards: u64) -> impl Iterator<Item = Card> + Clone {
    std::iter::from_fn(move || {
        let card = (cards != 0).then(|| Card::first(cards));
        cards &= cards.wrapping_sub(1);
        card
    })
}

/// One suit of a set, moved down to the lowest.
#[inline]
pub fn holding(cards: u64, suit: usize) -> u64 {
    cards >> (16 * suit) & SUIT
}

#[inline]
pub fn lowest(cards: u64) -> u64 {
    cards & cards.wrapping_neg()
}

#[inline]
pub fn highest(cards: u64) -> u64 {
    (1_u64 << 63).checked_shr(cards.leading_zeros()).unwrap_or(0)
}

/// A card of a set that is not empty, each as likely as any. Two sets that differ little mostly give the same.
pub fn any(cards: u64, rng: &mut Rng) -> Card {
    loop {
        let card = Card(rng.below(64) as u8);
        if cards & card.bit() != 0 {
            return card;
        }
    }
}

/// So many random cards of a set.
pub fn some(cards: u64, count: u32, rng: &mut Rng) -> u64 {
    (0..count).fold(0, |taken, _| taken | any(cards & !taken, rng).bit())
}

/// The cards of a set in the order in which a poker hand is held: those of the commonest rank first, then the highest.
pub fn sorted(cards: u64) -> Vec<Card> {
    let alike = |card: &Card| (cards >> card.rank() & 0x0001_0001_0001_0001).count_ones();
    let mut list: Vec<_> = each(cards).collect();
    list.sort_by_key(|card| std::cmp::Reverse((alike(card), card.rank(), card.suit())));
    list
}

/// A set as one word, such as `KsKh7d`.
pub fn word(cards: u64) -> String {
    sorted(cards).into_iter().map(Card::name).collect()
}

/// Reads such a word, in which spaces, `+` and commas may part the cards.
pub fn parse_word(text: &str) -> Result<u64> {
    let letters: Vec<_> = text.replace("10", "T").chars().filter(|c| !" +,".contains(*c)).collect();
    letters.chunks(2).try_fold(0, |cards, letters| {
        match Card::parse(&String::from_iter(letters))? {
            card if cards & card.bit() == 0 => Ok(cards | card.bit()),
            card => Err(Error::input(format!("{} is there twice", card.name()))),
        }
    })
}
