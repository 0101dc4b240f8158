//! One rule of the system: a call, and the hands that make it.

use std::ops::RangeInclusive;

use super::super::calls::Call;
use super::super::dealer::distance;
use super::super::points::{high_cards, is_balanced, lengths};
use crate::deck::{SIGNS, holding};

pub const MOST: u8 = 40;

/// What the rules ask of a hand.
pub struct Hand {
    cards: u64,
    high: u8,
    lengths: [u8; 4],
}

impl Hand {
    pub fn new(cards: u64) -> Self {
        Self { cards, high: high_cards(cards), lengths: lengths(cards) }
    }

    fn points(&self, count: Count) -> u8 {
        let each = self.lengths.iter();
        self.high
            + match count {
                Count::HighCards => 0,
                Count::Length => each.map(|length| length.saturating_sub(4)).sum(),
                Count::Fit(trump) => each
                    .enumerate()
                    .map(|(suit, &length)| {
                        if suit == trump {
                            length.saturating_sub(5)
                        } else {
                            3_u8.saturating_sub(length)
                        }
                    })
                    .sum(),
            }
    }

    /// An ace, or a king, queen or jack with enough cards to outlast those above it.
    fn stops(&self, suit: usize) -> bool {
        let cards = holding(self.cards, suit);
        cards >= 1 << 9 && 13 - cards.ilog2() <= cards.count_ones()
    }
}

/// What is added to the high cards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    HighCards,
    /// A point for each card of a suit beyond its fourth.
    Length,
    /// Points for short suits, and for trumps beyond the fifth.
    Fit(usize),
}

/// What a hand has promised.
#[derive(Clone, PartialEq, Eq)]
pub struct Promise {
    pub points: RangeInclusive<u8>,
    pub lengths: [RangeInclusive<u8>; 4],
    pub is_balanced: bool,
}

impl Promise {
    pub const NONE: Self =
        Self { points: 0..=MOST, lengths: [0..=13, 0..=13, 0..=13, 0..=13], is_balanced: false };

    pub fn least(&self) -> u8 {
        *self.points.start()
    }

    pub fn length(&self, suit: usize) -> u8 {
        *self.lengths[suit].start()
    }

    fn join(
        &self,
        other: &Self,
        join: fn(&RangeInclusive<u8>, &RangeInclusive<u8>) -> RangeInclusive<u8>,
        is_balanced: bool,
    ) -> Self {
        let lengths = [0, 1, 2, 3].map(|suit| join(&self.lengths[suit], &other.lengths[suit]));
        Self { points: join(&self.points, &other.points), lengths, is_balanced }
    }

    /// What holds if one of the two does.
    pub fn or(&self, other: &Self) -> Self {
        self.join(
            other,
            |a, b| *a.start().min(b.start())..=*a.end().max(b.end()),
            self.is_balanced && other.is_balanced,
        )
    }

    /// What holds after a `later` promise, which is believed where the two clash.
    pub fn and(&self, later: &Self) -> Self {
        let both = |a: &RangeInclusive<u8>, b: &RangeInclusive<u8>| {
            Some(*a.start().max(b.start())..=*a.end().min(b.end()))
                .filter(|it| !it.is_empty())
                .unwrap_or(b.clone())
        };
        self.join(later, both, self.is_balanced || later.is_balanced)
    }

    /// Such as `12-21 points, 5+ ♠`.
    pub fn words(&self) -> Vec<String> {
        let span = |range: &RangeInclusive<u8>, most: u8| match (*range.start(), *range.end()) {
            (low, high) if low == high => low.to_string(),
            (low, high) if high >= most => format!("{low}+"),
            (low, high) => format!("{low}-{high}"),
        };
        let points =
            (self.points != (0..=MOST)).then(|| format!("{} points", span(&self.points, MOST)));
        let is_told = |suit: &usize| {
            self.length(*suit) > 2 * u8::from(self.is_balanced) || *self.lengths[*suit].end() < 4
        };
        let suits = (0..4).rev().filter(is_told).map(|suit| {
            format!(
                "{} {}",
                span(&self.lengths[suit], 13 - 8 * u8::from(self.is_balanced)),
                SIGNS[suit]
            )
        });
        points.into_iter().chain(self.is_balanced.then(|| "balanced".into())).chain(suits).collect()
    }
}

/// What a call asks of the partner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    Nothing,
    Invitation,
    /// To bid again.
    Forcing,
    Stayman,
    /// To name a suit.
    Takeout,
    /// The strong two clubs, and its waiting answer. Neither names a suit.
    Strong,
    Waiting,
    /// To pass, unless there is a slam.
    Stop,
}

#[derive(Clone)]
pub struct Rule {
    pub call: Call,
    pub why: &'static str,
    pub promise: Promise,
    pub count: Count,
    pub demand: Demand,
    /// Whether a hand that is too strong, and found no better call, makes this one too.
    is_open_ended: bool,
    /// A suit, and those that may be no longer than it, as bits.
    longest: (usize, u8),
    /// The suits that must be stopped, as bits.
    stopped: u8,
    /// A suit that must have so many high-card points.
    quality: (usize, u8),
}

impl Rule {
    pub fn new(call: Call, why: &'static str) -> Self {
        Self {
            call,
            why,
            promise: Promise::NONE,
            count: Count::Length,
            demand: Demand::Nothing,
            is_open_ended: false,
            longest: (0, 0),
            stopped: 0,
            quality: (0, 0),
        }
    }

    pub fn points(&mut self, least: u8, most: u8) -> &mut Self {
        self.promise.points = least..=most;
        self
    }

    pub fn or_more(&mut self) -> &mut Self {
        self.is_open_ended = true;
        self
    }

    pub fn counting(&mut self, count: Count) -> &mut Self {
        self.count = count;
        self
    }

    pub fn length(&mut self, suit: usize, length: RangeInclusive<u8>) -> &mut Self {
        self.promise.lengths[suit] = length;
        self
    }

    pub fn balanced(&mut self) -> &mut Self {
        (self.promise.lengths, self.promise.is_balanced, self.count) =
            ([2..=5, 2..=5, 2..=5, 2..=5], true, Count::HighCards);
        self
    }

    pub fn longest(&mut self, suit: usize, among: u8) -> &mut Self {
        self.longest = (suit, among);
        self
    }

    pub fn stopping(&mut self, suits: u8) -> &mut Self {
        self.stopped = suits;
        self
    }

    pub fn good(&mut self, suit: usize, points: u8) -> &mut Self {
        self.quality = (suit, points);
        self
    }

    pub fn asks(&mut self, demand: Demand) -> &mut Self {
        self.demand = demand;
        self
    }

    /// How far a hand is from those that it is for.
    pub fn distance(&self, hand: &Hand) -> u32 {
        let suit = |suit: usize| {
            let longer = if self.longest.1 >> suit & 1 == 1 {
                hand.lengths[suit].saturating_sub(hand.lengths[self.longest.0])
            } else {
                0
            };
            let is_open = self.stopped >> suit & 1 == 1 && !hand.stops(suit);
            distance(hand.lengths[suit], &self.promise.lengths[suit])
                + u32::from(longer)
                + u32::from(is_open)
        };
        let most = if self.is_open_ended { *self.promise.points.end() } else { MOST };
        let weak = self.quality.1.saturating_sub(high_cards(holding(hand.cards, self.quality.0)));
        let shape = u32::from(self.promise.is_balanced && !is_balanced(hand.lengths));
        (0..4).map(suit).sum::<u32>()
            + u32::from(weak)
            + shape
            + distance(hand.points(self.count).min(most), &self.promise.points)
    }
}
