//! Dealing under conditions. Every deal that meets them is equally likely: the hand whose conditions are rarest is
//! drawn from just those that meet them, and the deal is thrown away if another hand fails.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kempelen_core::{Error, Result, Rng, quoted};

use super::calls::SEATS;
use super::deal::{Hands, card_name};
use super::points::{high_cards, is_balanced, lengths};
use crate::deck::{self, Card, DECK, SUIT, holding, suit_of};

/// Conditions are refused unless so many deals meet them in [`MOST_TRIES`].
const FEWEST_DEALS: usize = 5;
const MOST_TRIES: usize = 1_000_000;

/// What one hand must be like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    points: RangeInclusive<u8>,
    lengths: [RangeInclusive<u8>; 4],
    is_balanced: Option<bool>,
    cards: u64,
}

impl Default for Condition {
    fn default() -> Self {
        Self { points: 0..=40, lengths: [0, 1, 2, 3].map(|_| 0..=13), is_balanced: None, cards: 0 }
    }
}

/// `5`, `5-7`, `5-` for five or more, or `-5` for five at most.
fn range(text: &str) -> Option<RangeInclusive<u8>> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let end =
        |digits: &str, open: u8| if digits.is_empty() { Some(open) } else { digits.parse().ok() };
    Some(end(low, 0)?..=end(high, u8::MAX)?).filter(|_| !low.is_empty() || !high.is_empty())
}

pub fn distance(value: u8, range: &RangeInclusive<u8>) -> u32 {
    u32::from(range.start().saturating_sub(value).max(value.saturating_sub(*range.end())))
}

impl Condition {
    /// Reads words joined by `+`, such as `15-17+balanced+5-H+SA`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut condition = Self::default();
        let narrow = |old: &mut RangeInclusive<u8>, new: RangeInclusive<u8>| {
            *old = *old.start().max(new.start())..=*old.end().min(new.end())
        };
        for word in text.split(['+', ' ']) {
            let (last, suit) =
                word.char_indices().last().map_or((0, None), |(at, letter)| (at, suit_of(letter)));
            if let Some(at) =
                ["unbalanced", "balanced"].iter().position(|it| it.eq_ignore_ascii_case(word))
            {
                condition.is_balanced = Some(at == 1);
            } else if let Some(points) = range(word) {
                narrow(&mut condition.points, points);
            } else if let Some((suit, length)) = suit.zip(range(&word[..last])) {
                narrow(&mut condition.lengths[suit], length);
            } else {
                let form = "points such as 15-17 or 20-, a length such as 5-H, a card such as SA, balanced or unbalanced";
                let card = Card::parse(word).map_err(|_| {
                    Error::input(format!("{} is not a condition; give {form}", quoted(word)))
                })?;
                condition.cards |= card.bit();
            }
        }
        Ok(condition)
    }

    /// How far a hand is from meeting it, which is 0 if it does.
    pub fn distance(&self, hand: u64) -> u32 {
        let lengths = lengths(hand);
        let suits: u32 =
            lengths.iter().zip(&self.lengths).map(|(&length, range)| distance(length, range)).sum();
        let shape = u32::from(self.is_balanced == Some(!is_balanced(lengths)));
        suits + shape + distance(high_cards(hand), &self.points) + (self.cards & !hand).count_ones()
    }
}

/// All the hands that meet a condition.
struct Stock {
    /// For each suit, its holdings in groups that are alike in length and points.
    groups: [Vec<Vec<u64>>; 4],
    /// The groups that fit together, each four with the number of hands up to and including theirs.
    blends: Vec<([usize; 4], u64)>,
}

impl Stock {
    fn new(condition: &Condition, barred: u64) -> Self {
        let groups = [0, 1, 2, 3].map(|suit| {
            let (mut groups, needed) =
                (BTreeMap::<_, Vec<_>>::new(), holding(condition.cards, suit));
            for cards in
                (0..=SUIT).filter(|cards| cards & (needed | holding(barred, suit)) == needed)
            {
                if condition.lengths[suit].contains(&(cards.count_ones() as u8)) {
                    groups
                        .entry((cards.count_ones(), high_cards(cards)))
                        .or_default()
                        .push(cards << (16 * suit));
                }
            }
            Vec::from_iter(groups.into_values())
        });
        let mut stock = Self { groups, blends: Vec::new() };
        stock.blend(condition, &mut Vec::new(), (0, 1));
        stock
    }

    /// Goes on from the `chosen` groups, of which `sample` is one hand and `ways` the number.
    fn blend(
        &mut self,
        condition: &Condition,
        chosen: &mut Vec<usize>,
        (sample, ways): (u64, u64),
    ) {
        if let Ok(blend) = chosen[..].try_into() {
            let is_met = sample.count_ones() == 13 && condition.distance(sample) == 0;
            return self.blends.extend(is_met.then_some((blend, self.count() + ways)));
        }
        for at in 0..self.groups[chosen.len()].len() {
            let group = &self.groups[chosen.len()][at];
            let more = (sample | group[0], ways * group.len() as u64);
            if more.0.count_ones() > 13 {
                break;
            }
            chosen.push(at);
            self.blend(condition, chosen, more);
            chosen.pop();
        }
    }

    fn count(&self) -> u64 {
        self.blends.last().map_or(0, |blend| blend.1)
    }

    fn draw(&self, rng: &mut Rng) -> u64 {
        let number = ((u128::from(rng.bits()) * u128::from(self.count())) >> 64) as u64;
        let (blend, _) = self.blends[self.blends.partition_point(|blend| blend.1 <= number)];
        self.groups
            .iter()
            .zip(blend)
            .map(|(groups, at)| groups[at][rng.below(groups[at].len())])
            .sum()
    }
}

pub struct Dealer {
    pub conditions: [Condition; 4],
    rarest: Option<(usize, Stock)>,
}

impl Dealer {
    pub fn new(conditions: [Condition; 4]) -> Result<Self> {
        let (mut rarest, mut named) = (None::<(usize, Stock)>, 0);
        for condition in &conditions {
            if let Some(card) = deck::each(named & condition.cards).next() {
                return Err(Error::input(format!("two hands must have {}", card_name(card))));
            }
            named |= condition.cards;
        }
        for (seat, condition) in
            conditions.iter().enumerate().filter(|(_, it)| **it != Condition::default())
        {
            let stock = Stock::new(condition, named & !condition.cards);
            if stock.count() == 0 {
                return Err(Error::input(format!(
                    "no hand meets the conditions for {}",
                    SEATS[seat]
                )));
            }
            rarest =
                rarest.into_iter().chain([(seat, stock)]).min_by_key(|(_, stock)| stock.count());
        }
        let (dealer, mut rng) = (Self { conditions, rarest }, Rng::new(0));
        if (0..MOST_TRIES).filter_map(|_| dealer.attempt(&mut rng)).nth(FEWEST_DEALS - 1).is_none()
        {
            return Err(Error::input(
                "the hands' conditions cannot be met together, or only too seldom to deal",
            ));
        }
        Ok(dealer)
    }

    fn attempt(&self, rng: &mut Rng) -> Option<Hands> {
        let mut hands = self.conditions.each_ref().map(|condition| condition.cards);
        if let Some((seat, stock)) = &self.rarest {
            hands[*seat] = stock.draw(rng);
        }
        for (seat, condition) in self.conditions.iter().enumerate() {
            let rest = DECK & !hands.iter().sum::<u64>();
            let lacking = 13 - hands[seat].count_ones();
            hands[seat] |=
                if rest.count_ones() == lacking { rest } else { deck::some(rest, lacking, rng) };
            if condition.distance(hands[seat]) > 0 {
                return None;
            }
        }
        Some(hands)
    }

    pub fn deal(&self, rng: &mut Rng) -> Hands {
        loop {
            if let Some(hands) = self.attempt(rng) {
                return hands;
            }
        }
    }
}
