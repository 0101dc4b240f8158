//! A game of some rounds. The dealer has no choices, and so no seat: chance deals the dealer's cards.

use kempelen_core::{Chance, Game, Hidden, Pace, Player, Rng, Sampling, Shape, Tensor, Turn};

use super::dealer::Shoe;
use super::house::{ACE, House, MOST_PLAYERS, Play, Total, value};
use crate::deck::{self, Card, DECK};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Stake(u32),
    Deal(Card),
    Insure(bool),
    Play(Play),
}

#[derive(Clone, Default)]
pub struct Hand {
    pub seat: usize,
    pub cards: Vec<Card>,
    pub stake: u32,
    /// The last thing that was done with it, until a card that it asked for has come.
    pub play: Option<Play>,
    /// What it won, once the round is settled.
    pub won: Option<f64>,
}

pub fn total(cards: &[Card]) -> Total {
    Total::of(cards.iter().map(|&card| value(card)))
}

pub fn is_natural(cards: &[Card]) -> bool {
    cards.len() == 2 && total(cards).points() == 21
}

/// Who or what is next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Stake(usize),
    /// A card for this hand, or for the dealer.
    Card(Option<usize>),
    Insure(usize),
    Play(usize),
    Settle,
    Over,
}

#[derive(Clone)]
pub struct State {
    /// The rounds that are done.
    pub round: u32,
    pub shuffles: u32,
    /// In tenths of a chip.
    pub winnings: [i64; MOST_PLAYERS],
    /// How many of each card have left the shoe, and how many had when the round began.
    pub out: [[u8; 52]; 2],
    pub stakes: Vec<u32>,
    pub insured: Vec<bool>,
    /// These stay on the table until the next round's stakes are down.
    pub hands: Vec<Hand>,
    pub dealer: Vec<Card>,
    /// The round so far.
    pub log: Vec<Action>,
}

impl State {
    pub fn hands_of(&self, seat: usize) -> usize {
        self.hands.iter().filter(|hand| hand.seat == seat).count()
    }

    pub fn has_natural(&self, hand: &Hand) -> bool {
        is_natural(&hand.cards) && self.hands_of(hand.seat) == 1
    }

    pub fn values(&self, hand: usize) -> Vec<usize> {
        self.hands[hand].cards.iter().map(|&card| value(card)).collect()
    }

    /// The dealer's second card, while it lies face down.
    pub fn hole(&self) -> Option<Card> {
        self.dealer
            .get(1)
            .copied()
            .filter(|_| self.dealer.len() == 2 && self.hands[0].won.is_none())
    }
}

impl House {
    fn is_done(&self, state: &State, at: usize) -> bool {
        let hand = &state.hands[at];
        let is_stuck = || self.plays(&state.values(at), state.hands_of(hand.seat)).nth(1).is_none();
        match hand.play {
            Some(Play::Double) => hand.cards.len() == 3,
            Some(play) => [Play::Stand, Play::Surrender].contains(&play),
            None => {
                hand.cards.len() > 1
                    && (total(&hand.cards).points() >= 21
                        || value(hand.cards[0]) == ACE && is_stuck())
            }
        }
    }

    pub fn stage(&self, state: &State) -> Stage {
        let dealt = state.dealer.len();
        if state.round == self.rounds {
            return Stage::Over;
        } else if state.stakes.len() < self.players {
            return Stage::Stake(state.stakes.len());
        } else if dealt < 2 {
            return Stage::Card(state.hands.iter().position(|hand| hand.cards.len() == dealt));
        } else if value(state.dealer[0]) == ACE && state.insured.len() < self.players {
            return Stage::Insure(state.insured.len());
        } else if self.peeks && is_natural(&state.dealer) {
            return Stage::Settle;
        }
        let is_live = |hand: &Hand| {
            total(&hand.cards).hard <= 21
                && hand.play != Some(Play::Surrender)
                && !state.has_natural(hand)
        };
        match (0..state.hands.len()).find(|&at| !self.is_done(state, at)) {
            Some(at) if state.hands[at].play.is_some() || state.hands[at].cards.len() < 2 => {
                Stage::Card(Some(at))
            }
            Some(at) => Stage::Play(at),
            None if state.hands.iter().any(is_live) && self.dealer_hits(total(&state.dealer)) => {
                Stage::Card(None)
            }
            None => Stage::Settle,
        }
    }

    /// How many of a card are in the shoe.
    pub fn left(&self, state: &State, card: Card) -> u8 {
        if self.decks == 0 { 1 } else { self.decks - state.out[0][card.index()] }
    }

    fn size(&self, state: &State) -> u32 {
        52 * u32::from(self.decks.max(1))
            - state.out[0].iter().map(|&count| u32::from(count)).sum::<u32>()
    }

    /// The cards that the players have not seen.
    pub fn unseen(&self, state: &State) -> Shoe {
        let mut shoe = Shoe::full(self);
        if !shoe.is_endless {
            deck::each(DECK)
                .for_each(|card| shoe.counts[value(card)] -= u32::from(state.out[0][card.index()]));
            state.hole().into_iter().for_each(|card| shoe.counts[value(card)] += 1);
        }
        shoe
    }

    /// The fewest cards with which a round begins.
    pub fn reserve(&self) -> u32 {
        14 + 6 * self.players as u32
    }

    fn is_due_a_shuffle(&self, state: &State) -> bool {
        let (left, whole) = (self.size(state), 52 * u32::from(self.decks.max(1)));
        100 * (whole - left) >= self.dealt * whole || left < self.reserve()
    }

    /// What a hand wins for each chip.
    fn result(&self, state: &State, hand: &Hand) -> f64 {
        let [own, theirs] = [&hand.cards, &state.dealer].map(|cards| total(cards).points());
        match (state.has_natural(hand), is_natural(&state.dealer)) {
            _ if hand.play == Some(Play::Surrender) => -0.5,
            (true, true) => 0.0,
            (true, false) => self.pays,
            (false, is_beaten) if is_beaten || own > 21 => -1.0,
            _ if theirs > 21 => 1.0,
            _ => f64::from(own.cmp(&theirs) as i8),
        }
    }

    fn settle(&self, state: &mut State) {
        for at in 0..state.hands.len() {
            let tenths = (10.0 * self.result(state, &state.hands[at])).round() as i64
                * i64::from(state.hands[at].stake);
            state.hands[at].won = Some(tenths as f64 / 10.0);
            state.winnings[state.hands[at].seat] += tenths;
        }
        for seat in (0..state.insured.len()).filter(|&seat| state.insured[seat]) {
            state.winnings[seat] +=
                i64::from(state.stakes[seat]) * if is_natural(&state.dealer) { 10 } else { -5 };
        }
        if self.is_due_a_shuffle(state) {
            (state.out[0], state.shuffles) = ([0; 52], state.shuffles + 1);
        }
        (state.round, state.out[1]) = (state.round + 1, state.out[0]);
        state.stakes.clear();
        state.log.clear();
    }

    fn deal(&self, state: &mut State, card: Card, to: Option<usize>) {
        match to.map(|at| &mut state.hands[at]) {
            Some(hand) => {
                hand.cards.push(card);
                hand.play.take_if(|play| *play != Play::Double);
            }
            None => state.dealer.push(card),
        }
        state.out[0][card.index()] += u8::from(self.decks > 0);
        // A shoe that runs out within a round is made up again from the discards, or failing those from new cards.
        if self.size(state) == 0 {
            let [out, discards] = &mut state.out;
            out.iter_mut()
                .zip(*discards)
                .for_each(|(count, back)| *count = count.saturating_sub(back));
            state.out[0] = if self.size(state) == 0 { [0; 52] } else { state.out[0] };
        }
    }
}

impl Game for House {
    type State = State;
    type Action = Action;

    fn start(&self) -> State {
        let (hands, dealer, stakes, insured, log) = Default::default();
        State {
            round: 0,
            shuffles: 0,
            winnings: [0; MOST_PLAYERS],
            out: [[0; 52]; 2],
            stakes,
            insured,
            hands,
            dealer,
            log,
        }
    }

    fn turn(&self, state: &State) -> Turn {
        match self.stage(state) {
            Stage::Stake(seat) | Stage::Insure(seat) => Turn::Player(Player(seat as u8)),
            Stage::Play(at) => Turn::Player(Player(state.hands[at].seat as u8)),
            Stage::Card(_) => Turn::Chance,
            Stage::Settle | Stage::Over => Turn::Over,
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        match self.stage(state) {
            Stage::Stake(_) => out.extend(
                self.stakes.clone().step_by(*self.stakes.start() as usize).map(Action::Stake),
            ),
            Stage::Card(_) => out.extend(
                deck::each(DECK).filter(|&card| self.left(state, card) > 0).map(Action::Deal),
            ),
            Stage::Insure(_) => out.extend([true, false].map(Action::Insure)),
            Stage::Play(at) => out.extend(
                self.plays(&state.values(at), state.hands_of(state.hands[at].seat))
                    .map(Action::Play),
            ),
            Stage::Settle | Stage::Over => {}
        }
    }

    fn apply(&self, state: &mut State, action: Action) {
        state.log.push(action);
        match (action, self.stage(state)) {
            (Action::Stake(stake), Stage::Stake(seat)) => {
                state.stakes.push(stake);
                if seat + 1 == self.players {
                    state.hands = (0..)
                        .zip(&state.stakes)
                        .map(|(seat, &stake)| Hand { seat, stake, ..Hand::default() })
                        .collect();
                    state.dealer.clear();
                    state.insured.clear();
                }
            }
            (Action::Deal(card), Stage::Card(to)) => self.deal(state, card, to),
            (Action::Insure(is_taken), _) => state.insured.push(is_taken),
            (Action::Play(Play::Split), Stage::Play(at)) => {
                let cards = state.hands[at].cards.split_off(1);
                state.hands.insert(at + 1, Hand { cards, ..state.hands[at].clone() });
            }
            (Action::Play(play), Stage::Play(at)) => {
                state.hands[at].play = Some(play);
                state.hands[at].stake <<= u8::from(play == Play::Double);
            }
            _ => {}
        }
        if self.stage(state) == Stage::Settle {
            self.settle(state);
        }
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        (state.winnings[player.index()] as f64 / 10.0) as f32
    }

    fn shape(&self) -> Shape {
        let stake = (2.0 * self.most_hands as f32 + 0.5) * (self.rounds * self.stakes.end()) as f32;
        Shape { players: self.players, chance: true, hidden: true, house: true, stake }
    }

    fn stake(&self, state: &State) -> f32 {
        let stake = self.turn(state).player().and_then(|seat| state.stakes.get(seat.index()));
        *stake.unwrap_or(self.stakes.start()) as f32
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: 3 * (self.rounds - state.round) }
    }
}

impl Chance for House {
    fn probability(&self, state: &State, action: Action, _: usize) -> f64 {
        if let Action::Deal(card) = action {
            f64::from(self.left(state, card)) / f64::from(self.size(state))
        } else {
            0.0
        }
    }

    /// A shoe comes out in one order, whatever the players do.
    fn luck(&self, state: &State) -> Option<u64> {
        let (shoe, place) = match self.decks {
            0 => (
                state.round,
                state.log.iter().filter(|action| matches!(action, Action::Deal(_))).count() as u32,
            ),
            _ => (state.shuffles, self.size(state)),
        };
        Some(u64::from(shoe) << 16 | u64::from(place))
    }

    fn draw(&self, state: &State, rng: &mut Rng, _: &mut Vec<Action>) -> Action {
        loop {
            let card = deck::any(DECK, rng);
            if rng.below(self.decks.max(1).into()) < self.left(state, card).into() {
                return Action::Deal(card);
            }
        }
    }
}

impl Sampling for House {}

impl Hidden for House {
    fn view_text(&self, state: &State, _: Player) -> String {
        self.text(state, state.hole().is_some())
    }

    fn view_key(&self, state: &State, seat: Player) -> u64 {
        kempelen_common::key_of(&self.view_text(state, seat), seat)
    }

    fn imagine(&self, state: &State, _: Player, rng: &mut Rng) -> State {
        let (mut world, Some(hole)) = (state.clone(), state.hole()) else { return state.clone() };
        let has_peeked = self.peeks && !matches!(self.stage(state), Stage::Insure(_));
        world.out[0][hole.index()] = world.out[0][hole.index()].saturating_sub(1);
        let card = loop {
            if let Action::Deal(card) = self.draw(&world, rng, &mut Vec::new())
                && !(has_peeked && is_natural(&[state.dealer[0], card]))
            {
                break card;
            }
        };
        (world.dealer[1], world.log[self.hole_place()]) = (card, Action::Deal(card));
        world.out[0][card.index()] += u8::from(self.decks > 0);
        world
    }

    fn sees(&self, state: &State, _: Action, _: Player) -> bool {
        state.log.len() != self.hole_place() || self.stage(state) != Stage::Card(None)
    }
}

/// The share of each value among the unseen cards; the dealer's card; how many of each value the seat's present hand has;
/// then its number of hands, its stake in least stakes, whether insurance is offered, and the share of the game that is left.
impl Tensor for House {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![34]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        out.iter_mut()
            .zip(self.unseen(state).chances())
            .for_each(|(cell, share)| *cell = share as f32);
        out[33] = 1.0 - state.round as f32 / self.rounds as f32;
        if state.stakes.len() == self.players {
            let mut own = (0..state.hands.len()).filter(|&at| state.hands[at].seat == seat.index());
            let present = own.clone().find(|&at| !self.is_done(state, at)).or(own.next_back());
            state.dealer.iter().take(1).for_each(|&card| out[10 + value(card)] = 1.0);
            present
                .into_iter()
                .flat_map(|at| state.values(at))
                .for_each(|value| out[20 + value] += 1.0);
            (out[30], out[31]) = (
                state.hands_of(seat.index()) as f32,
                (state.stakes[seat.index()] / self.stakes.start()) as f32,
            );
            out[32] = f32::from(matches!(self.stage(state), Stage::Insure(_)));
        }
    }

    fn action_numbers(&self) -> usize {
        7 + (self.stakes.end() / self.stakes.start()) as usize
    }

    /// Standing, hitting, doubling, splitting and surrendering; refusing and taking insurance; then the stakes.
    fn action_number(&self, _: &State, action: Action) -> usize {
        match action {
            Action::Play(play) => play as usize,
            Action::Insure(takes) => 5 + usize::from(takes),
            Action::Stake(chips) => 6 + (chips / self.stakes.start()) as usize,
            Action::Deal(_) => 0,
        }
    }
}
