//! The laws: the deal, the auction and the play.

use kempelen_core::{Chance, Game, Hidden, Pace, Player, Rng, Sampling, Shape, Tensor, Turn};

use super::calls::{Auction, Bid, Call, Contract};
use super::deal::{Board, Hands};
use super::dealer::Dealer;
use super::score::for_north;
use super::worlds;
use crate::deck::{self, Card, SUIT};

pub struct Bridge {
    pub cards: Dealer,
    /// The dealer and the vulnerability, unless chance chooses them.
    pub dealer: Option<usize>,
    pub vulnerable: Option<[bool; 2]>,
    /// The seat that plays both hands when it is the dummy.
    pub player: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Deal(Board),
    Call(Call),
    Play(Card),
}

#[derive(Clone, Default)]
pub struct State {
    /// Its hands are empty before the deal.
    pub board: Board,
    pub auction: Auction,
    /// Whether the contract was given, and the auction only stands in for one.
    pub is_set: bool,
    /// The contract, once the auction is over.
    pub contract: Option<Contract>,
    /// The cards in the order played, each with its seat.
    pub played: Vec<(usize, Card)>,
    /// Who is to play.
    pub next: usize,
    /// Each side's.
    pub tricks: [u8; 2],
}

impl State {
    pub fn is_dealt(&self) -> bool {
        self.board.hands[0] != 0
    }

    pub fn is_over(&self) -> bool {
        self.played.len() == 52 || self.contract.is_none() && self.auction.is_over()
    }

    /// The cards that each seat holds now.
    pub fn hands(&self) -> Hands {
        let gone: u64 = self.played.iter().map(|(_, card)| card.bit()).sum();
        self.board.hands.map(|hand| hand & !gone)
    }

    /// The trick under way.
    pub fn trick(&self) -> &[(usize, Card)] {
        &self.played[self.played.len() / 4 * 4..]
    }

    pub fn playable(&self) -> u64 {
        let hand = self.hands()[self.next];
        let following = self.trick().first().map(|(_, led)| hand & SUIT << (16 * led.suit()));
        following.filter(|cards| *cards != 0).unwrap_or(hand)
    }

    /// The seat that wins a trick, or is winning it.
    pub fn winner(&self, trick: &[(usize, Card)]) -> usize {
        let trumps = self.contract.map_or(0, |it| it.bid.strain().trumps());
        let power = |(_, card): &&(usize, Card)| {
            (card.bit() & trumps != 0, card.suit() == trick[0].1.suit(), card.rank())
        };
        trick.iter().max_by_key(power).map_or(self.next, |(seat, _)| *seat)
    }

    /// The score for North and South if the declarer takes so many tricks.
    pub fn score_with(&self, tricks: u8) -> i32 {
        self.contract.map_or(0, |contract| for_north(contract, self.board.vulnerable, tricks))
    }

    pub fn declarers_tricks(&self) -> u8 {
        self.contract.map_or(0, |contract| self.tricks[contract.declarer % 2])
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Deal(board) => (self.board, self.auction.dealer) = (board, board.dealer),
            Action::Call(call) => {
                self.auction.calls.push(call);
                self.contract = self.auction.is_over().then(|| self.auction.contract()).flatten();
                self.next = self.contract.map_or(0, |contract| (contract.declarer + 1) % 4);
            }
            Action::Play(card) => {
                self.played.push((self.next, card));
                self.next = (self.next + 1) % 4;
                if self.trick().is_empty() {
                    self.next = self.winner(&self.played[self.played.len() - 4..]);
                    self.tricks[self.next % 2] += 1;
                }
            }
        }
    }
}

impl Bridge {
    /// The seat that chooses the cards of `seat`.
    fn chooser(&self, contract: Contract, seat: usize) -> usize {
        match self.player.filter(|&player| player == contract.dummy()) {
            _ if seat % 2 != contract.declarer % 2 => seat,
            player => player.unwrap_or(contract.declarer),
        }
    }

    /// Whether `viewer` sees the hand of `seat`.
    pub fn shows(&self, state: &State, seat: usize, viewer: Option<Player>) -> bool {
        let is_open = |contract: Contract| {
            seat == contract.dummy() || viewer == Some(Player(self.chooser(contract, seat) as u8))
        };
        viewer.is_none_or(|viewer| viewer.index() == seat)
            || state.is_over()
            || !state.played.is_empty() && state.contract.is_some_and(is_open)
    }

    /// The hands as dealt, with an empty one for each that `viewer` does not see.
    pub fn seen(&self, state: &State, viewer: Option<Player>) -> Hands {
        [0, 1, 2, 3]
            .map(|seat| if self.shows(state, seat, viewer) { state.board.hands[seat] } else { 0 })
    }

    pub fn deal(&self, rng: &mut Rng) -> Board {
        let hands = self.cards.deal(rng);
        let (dealer, vulnerable) = (rng.below(4), [0, 1].map(|_| rng.below(2) == 1));
        Board {
            hands,
            dealer: self.dealer.unwrap_or(dealer),
            vulnerable: self.vulnerable.unwrap_or(vulnerable),
        }
    }
}

impl Game for Bridge {
    type State = State;
    type Action = Action;

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        match state.contract {
            _ if !state.is_dealt() => Turn::Chance,
            _ if state.is_over() => Turn::Over,
            Some(contract) => Turn::Player(Player(self.chooser(contract, state.next) as u8)),
            None => Turn::Player(Player(state.auction.caller() as u8)),
        }
    }

    /// Of all the deals, it gives one.
    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        match self.turn(state) {
            Turn::Chance => out.push(Action::Deal(self.deal(&mut Rng::new(0)))),
            Turn::Over => {}
            _ if state.contract.is_some() => {
                out.extend(deck::each(state.playable()).map(Action::Play))
            }
            _ => out.extend(
                Call::all()
                    .filter(|&call| state.auction.objection(call).is_none())
                    .map(Action::Call),
            ),
        }
    }

    fn lists_all(&self, state: &State) -> bool {
        state.is_dealt()
    }

    fn apply(&self, state: &mut State, action: Action) {
        state.apply(action);
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        (state.score_with(state.declarers_tricks()) * [1, -1][player.index() % 2]) as f32
    }

    fn shape(&self) -> Shape {
        // Thirteen down, redoubled and vulnerable.
        Shape { players: 4, hidden: true, stake: 7600.0, ..Shape::DUEL }
    }

    fn stake(&self, _: &State) -> f32 {
        1500.0
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: 2 + (52 - state.played.len() as u32) / 2 }
    }
}

impl Chance for Bridge {
    fn draw(&self, _: &State, rng: &mut Rng, _: &mut Vec<Action>) -> Action {
        Action::Deal(self.deal(rng))
    }
}

impl Sampling for Bridge {}

impl Hidden for Bridge {
    fn view_text(&self, state: &State, seat: Player) -> String {
        super::notation::text(state, self.seen(state, Some(seat)))
    }

    fn view_key(&self, state: &State, seat: Player) -> u64 {
        kempelen_common::key_of(&self.view_text(state, seat), seat)
    }

    fn imagine(&self, state: &State, seat: Player, rng: &mut Rng) -> State {
        let mut world = state.clone();
        if state.is_dealt() {
            world.board.hands =
                worlds::Knowledge::new(state, self.seen(state, Some(seat))).any_deal(rng);
        }
        world
    }

    fn sees(&self, _: &State, action: Action, _: Player) -> bool {
        !matches!(action, Action::Deal(_))
    }
}

/// Four seats, from the observer round to its right. Each has a row of its cards that are seen, one for each trick of the
/// card that it played, and rows of its bids, its doubles and its redoubles. The last row has whether it dealt, whether
/// it is vulnerable, whether it is to act, and whether it passed before anyone bid.
impl Tensor for Bridge {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![4, 18, 52]
    }

    fn observe(&self, state: &State, viewer: Player, out: &mut [f32]) {
        let mut set = |seat: usize, row: usize, at: usize| {
            out[((seat + 4 - viewer.index()) % 4 * 18 + row) * 52 + at] = 1.0
        };
        for (seat, (seen, held)) in
            self.seen(state, Some(viewer)).into_iter().zip(state.hands()).enumerate()
        {
            deck::each(seen & held).for_each(|card| set(seat, 0, card.index()));
            let is_next =
                seat == if state.contract.is_some() { state.next } else { state.auction.caller() };
            let facts = [seat == state.board.dealer, state.board.vulnerable[seat % 2], is_next];
            (0..3).filter(|&at| facts[at]).for_each(|at| set(seat, 17, at));
        }
        state
            .played
            .iter()
            .enumerate()
            .for_each(|(at, &(seat, card))| set(seat, 1 + at / 4, card.index()));
        let mut last = None;
        for (seat, call) in state.auction.each() {
            match (call, last) {
                (Call::Bid(bid), _) => set(seat, 14, last.insert(bid).0.into()),
                (Call::Double, Some(Bid(bid))) => set(seat, 15, bid.into()),
                (Call::Redouble, Some(Bid(bid))) => set(seat, 16, bid.into()),
                (_, None) => set(seat, 17, 3),
                _ => {}
            }
        }
    }

    fn action_numbers(&self) -> usize {
        55 + usize::from(Bid::COUNT)
    }

    /// The cards; a pass, a double and a redouble; then the bids.
    fn action_number(&self, _: &State, action: Action) -> usize {
        match action {
            Action::Play(card) => card.index(),
            Action::Call(Call::Pass) | Action::Deal(_) => 52,
            Action::Call(Call::Double) => 53,
            Action::Call(Call::Redouble) => 54,
            Action::Call(Call::Bid(Bid(bid))) => 55 + usize::from(bid),
        }
    }
}
