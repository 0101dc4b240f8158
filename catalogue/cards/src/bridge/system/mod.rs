//! The bidding system, which `rules.md` sets out. At each turn it lists rules from what everyone has heard. The first
//! that fits a hand is its call, so the same list bids, explains a call, and says which hands could have made it.

mod later;
mod openings;
mod rule;

pub use rule::Hand;
use rule::{Demand, MOST, Promise, Rule};

use super::calls::{Auction, Bid, Call, Strain};

/// What a call said.
#[derive(Clone)]
struct Meaning {
    promise: Promise,
    why: &'static str,
    demand: Demand,
}

/// An auction as the system understands it.
pub struct Reading {
    auction: Auction,
    vulnerable: [bool; 2],
    promises: [Promise; 4],
    /// For each call so far, the rules that it was chosen from and what it said.
    heard: Vec<(Vec<Rule>, Meaning)>,
}

/// The rules for one turn, while they are listed.
struct Turn<'a> {
    reading: &'a Reading,
    seat: usize,
    own: &'a Promise,
    partner: &'a Promise,
    /// The suits that the opponents have shown, as bits.
    theirs: u8,
    /// What the partner's last call asked.
    demand: Demand,
    rules: Vec<Rule>,
}

impl Turn<'_> {
    fn call(&mut self, call: Call, why: &'static str) -> &mut Rule {
        self.rules.push(Rule::new(call, why));
        self.rules.last_mut().expect("one was just pushed")
    }

    fn bid(&mut self, level: u8, strain: usize, why: &'static str) -> &mut Rule {
        self.call(Call::Bid(Bid::new(level, Strain(strain))), why)
    }

    /// The last bid, with who made it.
    fn last(&self) -> Option<(usize, Bid)> {
        self.reading.auction.bids().next_back()
    }

    /// The lowest level at which a strain can be bid.
    fn level(&self, strain: usize) -> u8 {
        self.last().map_or(1, |(_, last)| last.level() + u8::from(strain <= last.strain().0))
    }

    /// The calls of a seat other than passes.
    fn calls_of(&self, seat: usize) -> Vec<Call> {
        self.reading
            .auction
            .each()
            .filter(|&(by, call)| by == seat % 4 && call != Call::Pass)
            .map(|(_, call)| call)
            .collect()
    }

    /// Whether the last bid is the partner's, and only a pass has followed it.
    fn is_uncontested(&self) -> bool {
        self.last().is_some_and(|(seat, _)| seat == self.seat ^ 2)
            && self.reading.auction.calls.last() == Some(&Call::Pass)
    }

    /// The suits that the opponents have not shown, the highest first.
    fn free_suits(&self) -> impl Iterator<Item = usize> + use<> {
        let theirs = self.theirs;
        (0..4).rev().filter(move |suit| theirs >> suit & 1 == 0)
    }
}

impl Reading {
    pub fn of(auction: &Auction, vulnerable: [bool; 2]) -> Self {
        let start = Auction { dealer: auction.dealer, calls: Vec::new() };
        let mut reading =
            Self { auction: start, vulnerable, promises: [Promise::NONE; 4], heard: Vec::new() };
        auction.calls.iter().for_each(|&call| reading.hear(call));
        reading
    }

    pub fn auction(&self) -> &Auction {
        &self.auction
    }

    /// The rules for the next call. Every hand fits one.
    fn rules(&self) -> Vec<Rule> {
        let seat = self.auction.caller();
        let is_theirs = |suit: usize| {
            [1, 3].iter().any(|by| self.promises[(seat + by) % 4].length(suit) >= 4)
                || self.opened_minor(seat + 1) == Some(suit)
        };
        let ours = |suit: usize| {
            self.promises[seat].length(suit).max(self.promises[seat ^ 2].length(suit)) >= 5
        };
        let theirs =
            (0..4).filter(|&suit| is_theirs(suit) && !ours(suit)).map(|suit| 1 << suit).sum();
        let demand =
            self.heard.len().checked_sub(2).map_or(Demand::Nothing, |at| self.heard[at].1.demand);
        let mut turn = Turn {
            reading: self,
            seat,
            own: &self.promises[seat],
            partner: &self.promises[seat ^ 2],
            theirs,
            demand,
            rules: Vec::new(),
        };
        if !openings::begin(&mut turn) {
            later::go_on(&mut turn);
        }
        turn.call(Call::Pass, "nothing more to say");
        let is_possible = |rule: &Rule| {
            !rule.promise.points.is_empty() && !matches!(rule.call, Call::Bid(Bid(Bid::COUNT..)))
        };
        turn.rules.retain(|rule| is_possible(rule) && self.auction.objection(rule.call).is_none());
        // One call cannot ask two things of the partner.
        let demand =
            |call: Call| turn.rules.iter().find(|rule| rule.call == call).map(|rule| rule.demand);
        let is_clear = |rule: &&Rule| {
            demand(rule.call) == Some(rule.demand) || rule.promise.points == (0..=MOST)
        };
        turn.rules.iter().filter(is_clear).cloned().collect()
    }

    /// The minor that the side of `seat` opened at the one level, which may have only three cards.
    fn opened_minor(&self, seat: usize) -> Option<usize> {
        self.auction
            .bids()
            .next()
            .filter(|(by, bid)| by % 2 == seat % 2 && bid.0 < 2)
            .map(|(_, bid)| bid.strain().0)
    }

    /// What `call` says. One that no rule makes is taken for a suit, and for the strength that its level needs.
    fn meaning(&self, rules: &[Rule], call: Call) -> Meaning {
        let mut own = rules.iter().filter(|rule| rule.call == call);
        let Some(first) = own.next() else {
            let mut promise = Promise::NONE;
            if let Call::Bid(bid) = call {
                promise.points = (14 + 2 * bid.level())
                    .saturating_sub(self.promises[self.auction.caller() ^ 2].least())
                    .min(12)..=MOST;
                promise
                    .lengths
                    .get_mut(bid.strain().0)
                    .into_iter()
                    .for_each(|length| *length = 4..=13);
            }
            return Meaning {
                promise,
                why: "outside the system, and taken as natural",
                demand: Demand::Nothing,
            };
        };
        // A hand that comes to it for want of anything better does not change what it says.
        let others = own.filter(|rule| rule.why == first.why && call != Call::Pass);
        let promise = others.fold(first.promise.clone(), |promise, rule| promise.or(&rule.promise));
        Meaning { promise, why: first.why, demand: first.demand }
    }

    pub fn hear(&mut self, call: Call) {
        let (rules, seat) = (self.rules(), self.auction.caller());
        let meaning = self.meaning(&rules, call);
        self.promises[seat] = self.promises[seat].and(&meaning.promise);
        self.heard.push((rules, meaning));
        self.auction.calls.push(call);
    }

    /// The call that the system makes with a hand, and why.
    pub fn choose(&self, hand: &Hand) -> (Call, String) {
        let rule = self
            .rules()
            .into_iter()
            .find(|rule| rule.distance(hand) == 0)
            .expect("every hand can pass");
        (rule.call, sentence(rule.why, &rule.promise, rule.demand))
    }

    /// What the call at a place in the auction said.
    pub fn explain(&self, at: usize) -> String {
        let Meaning { promise, why, demand } = &self.heard[at].1;
        sentence(why, promise, *demand)
    }

    /// All that a seat has shown.
    pub fn shown(&self, seat: usize) -> String {
        self.promises[seat].words().join(", ")
    }

    /// How far a hand is from one with which the system would have made all the calls of `seat`. It is 0 for such a hand.
    pub fn misfit(&self, seat: usize, cards: u64) -> u32 {
        let hand = Hand::new(cards);
        let of_call = |((_, call), (rules, meaning)): ((usize, Call), &(Vec<Rule>, Meaning))| {
            let mut own = rules.iter().filter(|rule| rule.call == call).peekable();
            if own.peek().is_none() {
                let mut taken = Rule::new(call, meaning.why);
                taken.promise = meaning.promise.clone();
                return taken.distance(&hand);
            }
            let chosen = rules.iter().find(|rule| rule.distance(&hand) == 0).map(|rule| rule.call);
            if chosen == Some(call) {
                0
            } else {
                own.next().map_or(0, |rule| rule.distance(&hand)).max(1)
            }
        };
        self.auction.each().zip(&self.heard).filter(|((by, _), _)| *by == seat).map(of_call).sum()
    }
}

fn sentence(why: &str, promise: &Promise, demand: Demand) -> String {
    let words = promise
        .words()
        .into_iter()
        .chain((demand == Demand::Forcing).then(|| "forcing".into()))
        .collect::<Vec<_>>();
    if words.is_empty() { why.into() } else { format!("{why}: {}", words.join(", ")) }
}
