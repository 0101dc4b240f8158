//! One hand, from the antes to the sharing of the pots.

use crate::deck::Card;
use crate::poker::strength;

pub const MOST_SEATS: usize = 6;
/// The bets and raises in a round.
pub const CAP: u8 = 4;
pub const MOST_DRAWN: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Ante,
    Deal(Card),
    Fold,
    /// A check, if there is nothing to call.
    Call,
    /// A bet, if it is the round's first.
    Raise,
    /// Throws these cards away.
    Draw(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Ante,
    Dealing,
    /// Before the draw, or after.
    Betting(usize),
    Drawing,
    Over,
}

#[derive(Clone, Copy, Default)]
pub struct Seat {
    pub cards: u64,
    pub discards: u64,
    pub stack: u32,
    /// What it has put in the pot.
    pub paid: u32,
    pub is_dealt: bool,
    pub is_in: bool,
    /// Whether it has had its turn in this phase, and since any raise.
    pub has_acted: bool,
    /// Its bets and raises, before the draw and after.
    pub raises: [u8; 2],
    pub drew: Option<u8>,
}

#[derive(Clone, Copy)]
pub struct Deal {
    pub seats: [Seat; MOST_SEATS],
    pub players: usize,
    pub button: usize,
    pub ante: u32,
    pub phase: Phase,
    /// Who acts, or gets the next card.
    pub mover: usize,
    /// Who made the last bet or raise of each round.
    pub raisers: [Option<usize>; 2],
}

impl Deal {
    pub fn new(stacks: &[u32], button: usize, ante: u32) -> Self {
        let seat =
            |stack: u32| Seat { stack, is_dealt: stack > 0, is_in: stack > 0, ..Seat::default() };
        let seats = std::array::from_fn(|at| seat(stacks.get(at).copied().unwrap_or(0)));
        let mut deal = Self {
            seats,
            players: stacks.len(),
            button,
            ante,
            phase: Phase::Ante,
            mover: button,
            raisers: [None; 2],
        };
        deal.move_on();
        deal
    }

    /// The seats that are still in, from the left of `seat` round to itself.
    pub fn after(&self, seat: usize) -> impl DoubleEndedIterator<Item = usize> + Clone + use<'_> {
        let seats = (seat + 1..=seat + self.players)
            .map(|at| if at < self.players { at } else { at - self.players });
        seats.filter(|&at| self.seats[at].is_in)
    }

    pub fn rivals(&self) -> impl Iterator<Item = usize> + Clone + use<'_> {
        self.after(self.mover).filter(|&at| at != self.mover)
    }

    pub fn pot(&self) -> u32 {
        self.seats.iter().map(|seat| seat.paid).sum()
    }

    fn owed(&self, seat: usize) -> u32 {
        self.seats.iter().map(|seat| seat.paid).fold(0, u32::max) - self.seats[seat].paid
    }

    pub fn cost_of_call(&self) -> u32 {
        self.owed(self.mover).min(self.seats[self.mover].stack)
    }

    pub fn bet(&self) -> u32 {
        self.ante * if self.phase == Phase::Betting(1) { 4 } else { 2 }
    }

    pub fn raises(&self, round: usize) -> u8 {
        self.seats.iter().map(|seat| seat.raises[round]).sum()
    }

    /// Whether the mover may fold, call and raise, in a round of betting.
    pub fn allowed(&self) -> [bool; 3] {
        let (round, owed) = (usize::from(self.phase == Phase::Betting(1)), self.owed(self.mover));
        let can_answer = |at: usize| self.seats[at].stack > self.owed(at);
        [
            owed > 0,
            true,
            self.raises(round) < CAP && can_answer(self.mover) && self.rivals().any(can_answer),
        ]
    }

    pub fn apply(&mut self, action: Action) {
        let (mover, round, cost) =
            (self.mover, usize::from(self.phase == Phase::Betting(1)), self.cost_of_call());
        let chips = match action {
            Action::Ante => self.ante,
            Action::Call => cost,
            Action::Raise => cost + self.bet(),
            _ => 0,
        };
        if action == Action::Raise {
            self.seats.iter_mut().for_each(|seat| seat.has_acted = false);
            self.raisers[round] = Some(mover);
        }
        let seat = &mut self.seats[mover];
        (seat.paid, seat.stack, seat.has_acted) =
            (seat.paid + chips.min(seat.stack), seat.stack.saturating_sub(chips), true);
        match action {
            Action::Deal(card) => seat.cards |= card.bit(),
            Action::Fold => seat.is_in = false,
            Action::Raise => seat.raises[round] += 1,
            Action::Draw(cards) => {
                (seat.cards, seat.discards, seat.drew) =
                    (seat.cards ^ cards, cards, Some(cards.count_ones() as u8))
            }
            Action::Ante | Action::Call => {}
        }
        if self.phase != Phase::Drawing || seat.cards.count_ones() == 5 {
            self.move_on();
        }
    }

    pub fn is_chance(&self) -> bool {
        self.phase == Phase::Dealing
            || self.phase == Phase::Drawing && self.seats[self.mover].cards.count_ones() < 5
    }

    fn move_on(&mut self) {
        while self.phase != Phase::Over {
            let has_chips = |at: usize| self.seats[at].stack > 0;
            let is_due = |&at: &usize| match self.phase {
                Phase::Dealing => self.seats[at].cards.count_ones() < 5,
                Phase::Betting(_) => {
                    !self.seats[at].has_acted
                        && has_chips(at)
                        && (self.owed(at) > 0
                            || self.after(at).any(|other| other != at && has_chips(other)))
                }
                _ => !self.seats[at].has_acted,
            };
            let is_contested = self.after(0).nth(1).is_some();
            let next = self.after(self.mover).find(is_due).filter(|_| is_contested);
            if let Some(next) = next {
                return self.mover = next;
            }
            self.phase = match self.phase {
                Phase::Ante if is_contested => Phase::Dealing,
                Phase::Dealing => Phase::Betting(0),
                Phase::Betting(0) if is_contested => Phase::Drawing,
                Phase::Drawing => Phase::Betting(1),
                _ => Phase::Over,
            };
            self.mover = self.button;
            self.seats.iter_mut().for_each(|seat| seat.has_acted = false);
        }
    }

    /// What each seat takes from the pots. Each layer of the chips goes to the best hand among those who paid into all of
    /// it, and odd chips to the first of them from the button's left.
    pub fn shares(&self) -> [u32; MOST_SEATS] {
        let (mut shares, mut floor, live) = ([0; MOST_SEATS], 0, self.after(self.button));
        while let Some(top) =
            live.clone().map(|at| self.seats[at].paid).filter(|&paid| paid > floor).min()
        {
            let pot: u32 = self.seats.iter().map(|seat| seat.paid.clamp(floor, top) - floor).sum();
            let entitled = live.clone().filter(|&at| self.seats[at].paid >= top);
            let best = entitled.clone().map(|at| strength(self.seats[at].cards)).max();
            let winners = entitled.filter(|&at| Some(strength(self.seats[at].cards)) == best);
            let count = winners.clone().count() as u32;
            (0..)
                .zip(winners)
                .for_each(|(place, at)| shares[at] += pot / count + u32::from(place < pot % count));
            floor = top;
        }
        shares
    }
}
