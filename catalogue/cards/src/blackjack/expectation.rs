//! What each choice is worth, for each chip staked, by going through every card that can come.
//!
//! The hole card is as likely to be any of the unseen cards wherever it lies, so it is drawn last. Where the dealer has
//! peeked, each value counts only the cases without a natural, and is divided by their chance at the very end.

use kempelen_search::{Meter, Stopped};
use rustc_hash::FxHashMap;

use super::dealer::{BUST, NATURAL, Shoe, Taken};
use super::house::{ACE, House, Play, TEN, Total};

/// The cards that are out of the shoe: those that the player's choices heed, and others.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Out {
    heeded: Taken,
    ignored: Taken,
}

/// The values against one card of the dealer's.
pub struct Reckoner<'a> {
    house: &'a House,
    shoe: Shoe,
    up: usize,
    endings: FxHashMap<Taken, [f64; 7]>,
    /// The value of a hand that may only hit or stand, and whether it hits.
    drawing: FxHashMap<(Total, Out), (f64, bool)>,
    splits: FxHashMap<(usize, Taken, usize), f64>,
}

pub fn best(options: &[(Play, f64)]) -> (Play, f64) {
    options
        .iter()
        .copied()
        .reduce(|best, other| if other.1 > best.1 { other } else { best })
        .expect("one may always stand")
}

impl<'a> Reckoner<'a> {
    /// `shoe` has the hole card in it, and not the card that is `up`.
    pub fn new(house: &'a House, shoe: Shoe, up: usize) -> Self {
        Self {
            house,
            shoe,
            up,
            endings: FxHashMap::default(),
            drawing: FxHashMap::default(),
            splits: FxHashMap::default(),
        }
    }

    /// One for each of the dealer's cards, which is taken from `shoe`.
    pub fn each(house: &'a House, shoe: Shoe) -> [Self; 10] {
        std::array::from_fn(|up| {
            Self::new(house, shoe.without(shoe.take(Taken::default(), up)), up)
        })
    }

    pub fn work(&self) -> u64 {
        self.endings.len() as u64
    }

    pub fn taking(&self, values: impl IntoIterator<Item = usize>) -> Taken {
        values.into_iter().fold(Taken::default(), |taken, value| self.shoe.take(taken, value))
    }

    fn chances(&self, out: Out) -> [f64; 10] {
        self.shoe.without(out.heeded.and(out.ignored)).chances()
    }

    fn natural(&self, out: Out) -> f64 {
        if [ACE, TEN].contains(&self.up) { self.chances(out)[TEN - self.up] } else { 0.0 }
    }

    /// The chance that the hand is played at all.
    fn weight(&self, out: Out) -> f64 {
        if self.house.peeks { 1.0 - self.natural(out) } else { 1.0 }
    }

    fn stand(&mut self, total: Total, out: Out) -> f64 {
        if total.hard > 21 {
            return -self.weight(out);
        }
        let (taken, Self { house, shoe, up, .. }) = (out.heeded.and(out.ignored), &self);
        let (house, shoe, up) = (*house, *shoe, *up);
        let endings =
            self.endings.entry(taken).or_insert_with(|| shoe.without(taken).endings(house, up));
        let against = (17..=21)
            .zip(&*endings)
            .map(|(points, chance)| f64::from(total.points().cmp(&points) as i8) * chance);
        against.sum::<f64>() + endings[BUST] - if house.peeks { 0.0 } else { endings[NATURAL] }
    }

    /// The mean of `value` over the next card.
    fn over_next(&mut self, out: Out, mut value: impl FnMut(&mut Self, usize, Out) -> f64) -> f64 {
        let chances = self.chances(out).into_iter().enumerate().filter(|(_, chance)| *chance > 0.0);
        chances
            .map(|(card, chance)| {
                chance * value(self, card, Out { heeded: self.shoe.take(out.heeded, card), ..out })
            })
            .sum()
    }

    fn hit(&mut self, total: Total, out: Out) -> f64 {
        self.over_next(out, |this, card, out| this.draw_on(total.with(card), out).0)
    }

    fn draw_on(&mut self, total: Total, out: Out) -> (f64, bool) {
        if total.points() >= 21 {
            return (self.stand(total, out), false);
        } else if let Some(&known) = self.drawing.get(&(total, out)) {
            return known;
        }
        let found = if out.ignored == Taken::default() {
            let (stand, hit) = (self.stand(total, out), self.hit(total, out));
            (stand.max(hit), hit > stand)
        } else if self.draw_on(total, Out { ignored: Taken::default(), ..out }).1 {
            (self.hit(total, out), true)
        } else {
            (self.stand(total, out), false)
        };
        self.drawing.insert((total, out), found);
        found
    }

    fn value(&mut self, play: Play, (values, hands): (&[usize], usize), out: Out) -> f64 {
        let total = Total::of(values.iter().copied());
        match play {
            Play::Stand => self.stand(total, out),
            Play::Hit => self.hit(total, out),
            Play::Double => {
                2.0 * self.over_next(out, |this, card, out| this.stand(total.with(card), out))
            }
            Play::Split => self.split(values[0], out.heeded, hands + 1),
            Play::Surrender => -self.weight(out) / 2.0,
        }
    }

    /// A split hand that has its second card, and is not split again.
    fn split_hand(&mut self, values: [usize; 2], out: Out) -> f64 {
        let (hand, plain) =
            ((&values[..], self.house.most_hands), Out { ignored: Taken::default(), ..out });
        let options: Vec<_> = self
            .house
            .plays(hand.0, hand.1)
            .map(|play| (play, self.value(play, hand, plain)))
            .collect();
        self.value(best(&options).0, hand, out)
    }

    /// All the hands that come of splitting a `pair`, which makes so many `hands`, and of splitting again whenever that
    /// is allowed. Each hand is played by its own cards. The order of the cards does not matter, so the second cards are
    /// dealt first; and that one is not of the pair's value is the same as its being anything, less its being of that value.
    fn split(&mut self, pair: usize, heeded: Taken, hands: usize) -> f64 {
        if let Some(&known) = self.splits.get(&(pair, heeded, hands)) {
            return known;
        }
        let most =
            if pair == ACE && !self.house.resplits_aces { hands } else { self.house.most_hands };
        // For each number of further such cards that are out: their chance, times the value of a hand that draws
        // another value, and times that of one that draws any.
        let (mut values, mut chance, mut out) = (Vec::new(), 1.0, Out { heeded, ..Out::default() });
        for _ in 0..=2 * (most - hands) {
            let mut of = |is_pair: bool| {
                self.over_next(out, |this, card, out| {
                    if (card == pair) == is_pair { this.split_hand([pair, card], out) } else { 0.0 }
                })
            };
            let unlike = if chance > 0.0 { [of(false), of(true)] } else { [0.0; 2] };
            values.push([chance * unlike[0], chance * (unlike[0] + unlike[1])]);
            (chance, out.ignored) =
                (chance * self.chances(out)[pair], self.shoe.take(out.ignored, pair));
        }
        let value = second_cards(&values, most - hands, 2, (0, 0));
        self.splits.insert((pair, heeded, hands), value);
        value
    }

    /// What each play that is allowed is worth, with cards of these `values`, once the `taken` ones are out of the shoe.
    pub fn options(&mut self, values: &[usize], hands: usize, taken: Taken) -> Vec<(Play, f64)> {
        let out = Out { heeded: taken, ..Out::default() };
        let weight = self.weight(out).max(f64::MIN_POSITIVE);
        self.house
            .plays(values, hands)
            .map(|play| (play, self.value(play, (values, hands), out) / weight))
            .collect()
    }

    /// Each first two cards, with their chance.
    pub fn first_hands(&self) -> Vec<([usize; 2], f64)> {
        let chance = |[one, other]: [usize; 2]| {
            let second = self.shoe.without(self.taking([one])).chances()[other];
            self.shoe.chances()[one] * second * if one == other { 1.0 } else { 2.0 }
        };
        let hands = (0..10).flat_map(|one| (one..10).map(move |other| [one, other]));
        hands.map(|hand| (hand, chance(hand))).filter(|(_, chance)| *chance > 0.0).collect()
    }

    /// What a round is worth against this card, with insurance whenever that pays.
    fn round(&mut self, meter: &mut Meter) -> Result<f64, Stopped> {
        let mut sum = 0.0;
        for (values, chance) in self.first_hands() {
            meter.tick()?;
            let out = Out { heeded: self.taking(values), ..Out::default() };
            let (natural, weight) = (self.natural(out), self.weight(out));
            let insurance = if self.up == ACE { (1.5 * natural - 0.5).max(0.0) } else { 0.0 };
            let played = match values {
                [ACE, TEN] => self.house.pays * (1.0 - natural),
                _ => best(&self.options(&values, 1, out.heeded)).1 * weight - (1.0 - weight),
            };
            sum += chance * (played + insurance);
        }
        Ok(sum)
    }
}

/// The hands of a split, when so many still `wait` for a second card, so many more `splits` are allowed, and the second
/// cards so far were so many of the pair's value and so many not.
fn second_cards(
    values: &[[f64; 2]],
    splits: usize,
    wait: usize,
    (like, unlike): (usize, usize),
) -> f64 {
    fn given(values: &[[f64; 2]], kind: usize, (like, unlike): (usize, usize)) -> f64 {
        match unlike.checked_sub(1) {
            Some(fewer) => {
                given(values, kind, (like, fewer)) - given(values, kind, (like + 1, fewer))
            }
            None => values[like][kind],
        }
    }
    if wait > 0 && splits > 0 {
        return second_cards(values, splits - 1, wait + 1, (like + 1, unlike))
            + second_cards(values, splits, wait - 1, (like, unlike + 1));
    }
    let dealt =
        if unlike == 0 { 0.0 } else { unlike as f64 * given(values, 0, (like, unlike - 1)) };
    dealt + if wait == 0 { 0.0 } else { wait as f64 * given(values, 1, (like, unlike)) }
}

/// What a round from `shoe` is worth to the player. The reckoners are those of [`Reckoner::each`].
pub fn edge(
    shoe: &Shoe,
    reckoners: &mut [Reckoner<'_>; 10],
    meter: &mut Meter,
) -> Result<f64, Stopped> {
    let ups = reckoners.iter_mut().zip(shoe.chances()).filter(|(_, chance)| *chance > 0.0);
    ups.map(|(reckoner, chance)| Ok(chance * reckoner.round(meter)?)).sum()
}

/// The same for an endless shoe in the proportions of `shoe`, which takes a moment.
pub fn rough_edge(house: &House, shoe: Shoe) -> f64 {
    let shoe = Shoe { is_endless: true, ..shoe };
    edge(&shoe, &mut Reckoner::each(house, shoe), &mut Meter::new(&Default::default()))
        .expect("it has no limit")
}
