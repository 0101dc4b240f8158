//! A game of many hands, and what each seat sees of it.

use kempelen_core::{Chance, Game, Hidden, Pace, Player, Rng, Sampling, Shape, Tensor, Turn};

use super::deal::{Action, CAP, Deal, MOST_DRAWN, MOST_SEATS, Phase};
use super::memory::{Outcome, Past, outcome};
use crate::deck::{self, DECK};
use crate::poker::for_each_draw;

pub struct Poker {
    pub players: usize,
    pub hands: u32,
    pub stack: u32,
    pub ante: u32,
}

#[derive(Clone)]
pub struct State {
    pub past: Past,
    pub deal: Deal,
    /// The hand so far, with the seat that each action concerns.
    pub log: Vec<(usize, Action)>,
}

pub fn is_private(action: Action) -> bool {
    matches!(action, Action::Deal(_) | Action::Draw(1..))
}

impl Deal {
    /// The cards that have not been dealt.
    pub fn stock(&self) -> u64 {
        self.seats.iter().fold(DECK, |stock, seat| stock & !(seat.cards | seat.discards))
    }

    /// The chips that each had before the hand.
    pub fn stacks(&self) -> Vec<u32> {
        self.seats[..self.players].iter().map(|seat| seat.stack + seat.paid).collect()
    }

    /// The hand that follows this one's `outcome`. The button goes to the next who has chips.
    pub fn next(&self, outcome: &Outcome) -> Self {
        let stacks: Vec<_> = self
            .stacks()
            .into_iter()
            .zip(outcome)
            .map(|(stack, part)| (i64::from(stack) + part.won) as u32)
            .collect();
        let button = (1..=self.players)
            .map(|by| (self.button + by) % self.players)
            .find(|&at| stacks[at] > 0);
        Self::new(&stacks, button.unwrap_or(0), self.ante)
    }
}

impl Game for Poker {
    type State = State;
    type Action = Action;

    fn start(&self) -> State {
        State {
            past: Past::default(),
            deal: Deal::new(&vec![self.stack; self.players], self.players - 1, self.ante),
            log: Vec::new(),
        }
    }

    fn turn(&self, state: &State) -> Turn {
        match state.deal.phase {
            phase if phase == Phase::Over || state.past.count() >= self.hands => Turn::Over,
            _ if state.deal.is_chance() => Turn::Chance,
            _ => Turn::Player(Player(state.deal.mover as u8)),
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        let deal = &state.deal;
        match (self.turn(state), deal.phase) {
            (Turn::Over, _) => {}
            (Turn::Chance, _) => out.extend(deck::each(deal.stock()).map(Action::Deal)),
            (_, Phase::Ante) => out.push(Action::Ante),
            (_, Phase::Drawing) => (0..=MOST_DRAWN).for_each(|count| {
                for_each_draw(0, deal.seats[deal.mover].cards, count, &mut |cards| {
                    out.push(Action::Draw(cards))
                })
            }),
            _ => out.extend(
                [Action::Fold, Action::Call, Action::Raise]
                    .into_iter()
                    .zip(deal.allowed())
                    .filter(|it| it.1)
                    .map(|it| it.0),
            ),
        }
    }

    fn apply(&self, state: &mut State, action: Action) {
        state.log.push((state.deal.mover, action));
        state.deal.apply(action);
        if state.deal.phase == Phase::Over {
            let outcome = outcome(&state.deal);
            state.deal = state.deal.next(&outcome);
            state.past.add(outcome);
            state.log.clear();
        }
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        state.past.dossiers()[player.index()].winnings as f32
    }

    fn shape(&self) -> Shape {
        let most_lost = self.stack.min(self.hands * self.ante * (1 + 6 * u32::from(CAP)));
        Shape {
            players: self.players,
            chance: true,
            hidden: true,
            house: false,
            stake: (self.players - 1) as f32 * most_lost as f32,
        }
    }

    fn stake(&self, state: &State) -> f32 {
        (state.deal.pot() + 8 * self.ante) as f32
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: 4 * self.hands.saturating_sub(state.past.count()) }
    }
}

impl Chance for Poker {
    /// Each seat gets the same cards in each hand, whatever the play has been, unless another has drawn one of them.
    fn luck(&self, state: &State) -> Option<u64> {
        let seat = &state.deal.seats[state.deal.mover];
        Some(
            u64::from(state.past.count()) << 16
                | (state.deal.mover as u64) << 8
                | u64::from((seat.cards | seat.discards).count_ones()),
        )
    }

    fn draw(&self, state: &State, rng: &mut Rng, _: &mut Vec<Action>) -> Action {
        Action::Deal(deck::any(state.deal.stock(), rng))
    }
}

impl Sampling for Poker {}

impl Hidden for Poker {
    fn view_text(&self, state: &State, seat: Player) -> String {
        self.text(state, Some(seat))
    }

    fn view_key(&self, state: &State, seat: Player) -> u64 {
        let text = self.text(&State { past: Past::default(), ..state.clone() }, Some(seat));
        let past = state
            .past
            .outcomes()
            .take(1)
            .flatten()
            .fold(u64::from(state.past.count()), |key, part| {
                kempelen_core::mix(key ^ part.won as u64)
            });
        kempelen_common::key_of(&text, seat) ^ past
    }

    fn imagine(&self, state: &State, viewer: Player, rng: &mut Rng) -> State {
        let (mut world, own) = (state.clone(), &state.deal.seats[viewer.index()]);
        let (mut stock, mut cards) = (DECK & !(own.cards | own.discards), [(0, 0); MOST_SEATS]);
        for (seat, action) in world.log.iter_mut().filter(|(seat, _)| *seat != viewer.index()) {
            let (held, discards) = &mut cards[*seat];
            match action {
                Action::Deal(card) => {
                    *card = deck::any(stock, rng);
                    (stock, *held) = (stock ^ card.bit(), *held | card.bit());
                }
                Action::Draw(thrown) => {
                    *thrown = deck::some(*held, thrown.count_ones(), rng);
                    (*held, *discards) = (*held ^ *thrown, *thrown);
                }
                _ => {}
            }
            (world.deal.seats[*seat].cards, world.deal.seats[*seat].discards) = cards[*seat];
        }
        world
    }

    fn sees(&self, state: &State, action: Action, seat: Player) -> bool {
        !is_private(action) || state.deal.mover == seat.index()
    }
}

/// The seat's cards and its discards; the phase; then for each seat from itself on: whether it is in, whether it has the
/// button, its stack and what it has paid in antes, its raises in each round, and one more than the cards that it drew.
impl Tensor for Poker {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![108 + 7 * self.players]
    }

    fn observe(&self, state: &State, viewer: Player, out: &mut [f32]) {
        let (deal, own) = (&state.deal, &state.deal.seats[viewer.index()]);
        deck::each(own.cards).for_each(|card| out[card.index()] = 1.0);
        deck::each(own.discards).for_each(|card| out[52 + card.index()] = 1.0);
        let phases = [Phase::Ante, Phase::Betting(0), Phase::Drawing, Phase::Betting(1)];
        out[104..]
            .iter_mut()
            .zip(phases)
            .for_each(|(cell, phase)| *cell = f32::from(phase == deal.phase));
        for (cells, at) in
            out[108..].chunks_mut(7).zip((viewer.index()..).map(|at| at % self.players))
        {
            let (seat, antes) = (&deal.seats[at], |chips: u32| chips as f32 / self.ante as f32);
            let drew = seat.drew.map_or(0, |count| count + 1);
            cells.copy_from_slice(&[
                seat.is_in.into(),
                (at == deal.button).into(),
                antes(seat.stack),
                antes(seat.paid),
                seat.raises[0].into(),
                seat.raises[1].into(),
                drew.into(),
            ]);
        }
    }

    fn action_numbers(&self) -> usize {
        4 + 32
    }

    /// The ante, a fold, a call and a raise; then the draws, with a bit for each card in hand in the deck's order.
    fn action_number(&self, state: &State, action: Action) -> usize {
        match action {
            Action::Ante | Action::Deal(_) => 0,
            Action::Fold => 1,
            Action::Call => 2,
            Action::Raise => 3,
            Action::Draw(thrown) => {
                let hand = deck::each(state.deal.seats[state.deal.mover].cards).enumerate();
                4 + hand
                    .map(|(at, card)| usize::from(thrown & card.bit() != 0) << at)
                    .sum::<usize>()
            }
        }
    }
}
