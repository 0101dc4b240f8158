//! Where the cards lie, as the search keeps it. A seat's partner is `seat ^ 2`.

use crate::deck::{SUIT, highest, holding, lowest};

/// All the cards of the suit that `card` is in.
#[inline]
pub fn suit_of(card: u64) -> u64 {
    SUIT << (card.trailing_zeros() & 48)
}

/// The `count`th highest of `cards`, or none for 0.
#[inline]
pub fn nth_highest(mut cards: u64, count: u32) -> u64 {
    for _ in count..cards.count_ones() {
        cards &= cards - 1;
    }
    lowest(cards)
}

pub struct Layout {
    pub hands: [u64; 4],
    /// The cards of the trump suit, held or not.
    pub trumps: u64,
    /// Four bits for the length of each suit in each hand.
    pub lengths: u64,
    /// For each suit and each set of its cards, who was dealt them: two bits a card, the highest card's on top.
    owners: Box<[[u32; 1 << 13]; 4]>,
}

impl Layout {
    pub fn new() -> Self {
        let owners = vec![[0; 1 << 13]; 4].into_boxed_slice().try_into().expect("there are four");
        Self { hands: [0; 4], trumps: 0, lengths: 0, owners }
    }

    pub fn deal(&mut self, hands: [u64; 4]) {
        (self.hands, self.lengths) = (hands, 0);
        for (suit, owners) in self.owners.iter_mut().enumerate() {
            let held = hands.map(|hand| holding(hand, suit));
            for (seat, cards) in held.iter().enumerate() {
                self.lengths += u64::from(cards.count_ones()) << (16 * suit + 4 * seat);
            }
            let (all, mut set) = (held.iter().sum::<u64>(), 0_u64);
            while set != all {
                set = set.wrapping_sub(all) & all;
                let top = highest(set);
                let seat = held.iter().position(|cards| cards & top != 0).unwrap_or(0) as u32;
                owners[set as usize] = seat << 30 | owners[(set ^ top) as usize] >> 2;
            }
        }
    }

    #[inline]
    pub fn all(&self) -> u64 {
        self.hands[0] | self.hands[1] | self.hands[2] | self.hands[3]
    }

    #[inline]
    pub fn hand(&self, seat: usize) -> u64 {
        self.hands[seat & 3]
    }

    #[inline]
    pub fn length(&self, seat: usize, suit: usize) -> u32 {
        (self.lengths >> (16 * suit + 4 * (seat & 3)) & 15) as u32
    }

    /// Who holds each of the `cards` in a suit, from the highest down.
    #[inline]
    pub fn owners(&self, cards: u64, suit: usize) -> u32 {
        self.owners[suit][holding(cards, suit) as usize]
    }

    #[inline]
    pub fn play(&mut self, seat: usize, card: u64) {
        self.hands[seat & 3] ^= card;
        self.lengths -= 1 << ((card.trailing_zeros() & 48) as usize + 4 * (seat & 3));
    }

    #[inline]
    pub fn take_back(&mut self, seat: usize, card: u64) {
        self.hands[seat & 3] ^= card;
        self.lengths += 1 << ((card.trailing_zeros() & 48) as usize + 4 * (seat & 3));
    }
}
