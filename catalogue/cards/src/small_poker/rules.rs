//! The rules, and what each player sees.

use kempelen_core::{Chance, Game, Hidden, Pace, Player, Rng, Sampling, Shape, Tensor, Turn};

/// A poker of two players, with jacks, queens and kings. A card's number is its rank times `suits`, plus its suit.
pub struct Poker {
    pub suits: u8,
    /// The size of a bet in each round. A card is turned up before the second.
    pub bets: &'static [u8],
    /// How many bets and raises a round may have.
    cap: u8,
}

impl Poker {
    pub const KUHN: Self = Self { suits: 1, bets: &[1], cap: 1 };
    pub const LEDUC: Self = Self { suits: 2, bets: &[2, 4], cap: 2 };

    fn deck(&self, state: &State) -> impl Iterator<Item = u8> + use<> {
        let out = state.cards;
        (0..3 * self.suits).filter(move |&card| !out.contains(&Some(card)))
    }

    /// A pair with the board beats every single card.
    pub fn strength(&self, state: &State, player: Player) -> (bool, u8) {
        let [own, board] = [player.index(), 2].map(|at| state.cards[at].map(|it| it / self.suits));
        (own == board, own.unwrap_or(0))
    }

    /// Whether `viewer` sees `owner`'s card. The referee, `None`, sees both.
    pub fn shows(&self, state: &State, owner: Player, viewer: Option<Player>) -> bool {
        viewer.is_none_or(|viewer| viewer == owner)
            || self.turn(state) == Turn::Over && state.folded.is_none()
    }

    /// The most actions in a round: a check, the bets, and a call.
    fn longest_round(&self) -> usize {
        usize::from(self.cap) + 2
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Deal(u8),
    Check,
    Bet,
    Call,
    Raise,
    Fold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// Each player's card, and the board's.
    pub cards: [Option<u8>; 3],
    rounds: [[Option<Action>; 4]; 2],
    /// The chips that each has put in.
    pub stakes: [u8; 2],
    pub folded: Option<Player>,
}

impl State {
    pub fn round(&self) -> usize {
        self.cards[2].is_some().into()
    }

    pub fn betting(&self, round: usize) -> impl Iterator<Item = Action> + use<> {
        self.rounds[round].into_iter().flatten()
    }
}

impl Game for Poker {
    type State = State;
    type Action = Action;

    fn start(&self) -> State {
        State { cards: [None; 3], rounds: [[None; 4]; 2], stakes: [1; 2], folded: None }
    }

    fn turn(&self, state: &State) -> Turn {
        let said = state.betting(state.round()).count();
        let is_settled = said >= 2 && state.stakes[0] == state.stakes[1];
        if state.folded.is_some() || is_settled && state.round() + 1 == self.bets.len() {
            Turn::Over
        } else if is_settled || state.cards[1].is_none() {
            Turn::Chance
        } else {
            Turn::Player(Player(said as u8 % 2))
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        let bets = state.betting(state.round()).filter(|&said| said != Action::Check).count();
        match self.turn(state) {
            Turn::Chance => out.extend(self.deck(state).map(Action::Deal)),
            Turn::Player(_) if bets == 0 => out.extend([Action::Check, Action::Bet]),
            Turn::Player(_) => {
                out.extend([Action::Fold, Action::Call]);
                out.extend((bets < self.cap.into()).then_some(Action::Raise));
            }
            Turn::Over => {}
        }
    }

    fn apply(&self, state: &mut State, action: Action) {
        let (round, said) = (state.round(), state.betting(state.round()).count());
        let (mover, highest) = (said % 2, state.stakes[1 - said % 2]);
        match action {
            Action::Deal(card) => {
                return state.cards[state.cards.iter().flatten().count()] = Some(card);
            }
            Action::Fold => state.folded = Some(Player(mover as u8)),
            Action::Check | Action::Call => state.stakes[mover] = highest,
            Action::Bet | Action::Raise => state.stakes[mover] = highest + self.bets[round],
        }
        state.rounds[round][said] = Some(action);
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        let sign = match state.folded {
            Some(folder) if folder == player => -1,
            Some(_) => 1,
            None => self.strength(state, player).cmp(&self.strength(state, player.other())) as i8,
        };
        f32::from(sign) * f32::from(state.stakes[0].min(state.stakes[1]))
    }

    fn shape(&self) -> Shape {
        let stake = f32::from(1 + self.cap * self.bets.iter().sum::<u8>());
        Shape { hidden: true, chance: self.bets.len() > 1, stake, ..Shape::DUEL }
    }

    fn pace(&self, _: &State) -> Pace {
        Pace { actions: 1, turns: 2 * self.bets.len() as u32 }
    }
}

impl Chance for Poker {}

impl Sampling for Poker {}

impl Hidden for Poker {
    fn view_text(&self, state: &State, seat: Player) -> String {
        self.text(state, Some(seat))
    }

    fn view_key(&self, state: &State, seat: Player) -> u64 {
        let card = |at: u8| {
            let is_seen = at == 2 || self.shows(state, Player(at), Some(seat));
            state.cards[usize::from(at)].map_or(0, |card| if is_seen { card + 2 } else { 1 })
        };
        let said = state.rounds.as_flattened().iter().map(|said| match said {
            None => 0,
            Some(Action::Fold) => 1,
            Some(Action::Bet | Action::Raise) => 2,
            Some(_) => 3,
        });
        let digits = [seat.0, card(0), card(1), card(2)].into_iter().chain(said);
        digits.fold(0, |key, digit| 8 * key + u64::from(digit))
    }

    fn imagine(&self, state: &State, seat: Player, rng: &mut Rng) -> State {
        let (mut world, other) = (*state, seat.other());
        if !self.shows(state, other, Some(seat)) && world.cards[other.index()].take().is_some() {
            let unseen: Vec<_> = self.deck(&world).collect();
            world.cards[other.index()] = Some(unseen[rng.below(unseen.len())]);
        }
        world
    }

    fn sees(&self, state: &State, action: Action, seat: Player) -> bool {
        !matches!(action, Action::Deal(_))
            || state.cards.iter().flatten().count() != seat.other().index()
    }
}

/// One-hot: the seat, its card, any card on the board, and for each place in each round's betting
/// whether it passed, called, or bet.
impl Tensor for Poker {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![2 + self.bets.len() * 3 * (usize::from(self.suits) + self.longest_round())]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        out[seat.index()] = 1.0;
        let (deck, size) = (3 * usize::from(self.suits), (out.len() - 2) / self.bets.len());
        for (round, out) in out[2..].chunks_mut(size).enumerate() {
            let card = state.cards[[seat.index(), 2][round]].map(usize::from);
            let said = (deck..).step_by(3).zip(state.betting(round)).map(|(at, said)| match said {
                Action::Call => at + 1,
                Action::Bet | Action::Raise => at + 2,
                _ => at,
            });
            card.into_iter().chain(said).for_each(|index| out[index] = 1.0);
        }
    }

    fn action_numbers(&self) -> usize {
        3
    }

    /// A fold, a check or a call, and a bet or a raise.
    fn action_number(&self, _: &State, action: Action) -> usize {
        match action {
            Action::Fold | Action::Deal(_) => 0,
            Action::Check | Action::Call => 1,
            Action::Bet | Action::Raise => 2,
        }
    }
}
