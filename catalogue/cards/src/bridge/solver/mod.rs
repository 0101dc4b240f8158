//! The double-dummy solver: the tricks that each side takes when all four see every card and make no mistake.

mod layout;
mod order;
mod search;
mod sure;
mod table;

use kempelen_search::{Meter, Stopped};
use layout::Layout;
use order::Memory;
use search::{Search, Trick, distinct};
use table::Table;

use super::calls::Strain;
use super::deal::Hands;
use super::points::high_cards;
use crate::deck::{self, Card};

pub struct Solver(Box<Search>);

/// The most tricks, up to `most`, that `can_take` allows. It asks first about the `guess`, and goes on from there.
fn close_in(guess: u32, mut most: u32, mut can_take: impl FnMut(u32) -> bool) -> u32 {
    let (mut least, mut need) = (0, guess);
    while least < most {
        need = need.clamp(least + 1, most);
        if can_take(need) { least = need } else { most = need - 1 }
    }
    least
}

impl Solver {
    pub fn new(meter: Meter, megabytes: usize) -> Self {
        let (layout, table) = (Layout::new(), Table::new(megabytes));
        Self(Box::new(Search { layout, table, memory: Memory::BLANK, meter, stopped: None }))
    }

    pub fn nodes(&self) -> u64 {
        self.0.meter.nodes()
    }

    /// Lays out the cards, and guesses the tricks of the side of `seat`.
    fn begin(&mut self, hands: Hands, strain: Strain, seat: usize) -> u32 {
        let search = &mut *self.0;
        search.layout.deal(hands);
        (search.layout.trumps, search.memory) = (strain.trumps(), Memory::BLANK);
        search.table.clear();
        // The last tricks need no search, and must still heed the budget.
        search.stopped = search.meter.tick().err();
        let worth = |side: usize| {
            let cards = hands[side & 1] | hands[side & 1 | 2];
            (2 * high_cards(cards) as u32 + 5 * (cards & strain.trumps()).count_ones()) as i32
        };
        ((5 * hands[seat].count_ones() as i32 + worth(seat) - worth(seat + 1) + 5) / 10).max(0)
            as u32
    }

    /// The tricks that each seat takes as declarer.
    pub fn declarers(&mut self, hands: Hands, strain: Strain) -> Result<[u8; 4], Stopped> {
        let (mut guess, left, mut tricks) =
            (self.begin(hands, strain, 1), hands[0].count_ones(), [0; 4]);
        for (declarer, leader) in [(0, 1), (2, 3), (1, 2), (3, 0)] {
            let taken = close_in(guess, left, |need| self.0.lead(leader, need as i32, left).0);
            tricks[declarer] = (left - taken) as u8;
            guess = if declarer == 2 { left - taken } else { taken };
        }
        self.0.stopped.map_or(Ok(tricks), Err)
    }

    /// Each card that may be played to a `trick`, with the tricks from this one on that its side then takes.
    /// The `hands` are as they were before the trick. `guess` is the likely best of those numbers.
    pub fn cards(
        &mut self,
        (hands, strain): (Hands, Strain),
        (leader, trick): (usize, &[Card]),
        guess: Option<u32>,
    ) -> Result<Vec<(Card, u32)>, Stopped> {
        let (seat, left) = ((leader + trick.len()) & 3, hands[leader].count_ones());
        let usual = self.begin(hands, strain, seat);
        let (mut guess, search, trumps) = (guess.unwrap_or(usual), &mut *self.0, strain.trumps());
        let add = |so_far: Option<Trick>, seat: usize, card: u64| {
            so_far.map_or(Trick::led(seat, card), |it| it.with(seat & 3, card, trumps))
        };
        let mut so_far = None;
        for (seat, card) in (leader..).zip(trick) {
            search.layout.play(seat, card.bit());
            so_far = Some(add(so_far, seat, card.bit()));
        }
        let hand = hands[seat];
        let legal = so_far.map(|it| hand & it.suit).filter(|cards| *cards != 0).unwrap_or(hand);
        let runs = distinct(legal, search.layout.all() & !hand | so_far.map_or(0, |it| it.best));
        let mut values = Vec::new();
        for card in deck::each(legal) {
            if runs & card.bit() != 0 {
                let after = [
                    Search::after::<1>,
                    Search::after::<2>,
                    Search::after::<3>,
                    Search::after::<4>,
                ][trick.len()];
                search.layout.play(seat, card.bit());
                guess = close_in(guess, left, |need| {
                    after(search, add(so_far, seat, card.bit()), seat, need, left).0
                });
                search.layout.take_back(seat, card.bit());
            }
            values.push((card, guess));
        }
        search.stopped.map_or(Ok(values), Err)
    }
}
