//! The rules.

use kempelen_core::{Chance, Game, Hashing, Pace, Player, Sampling, Tensor, Turn, mix};

use super::field::{BASES, Field, HEXES};
use crate::shared::{ones, payoff};

pub const MOST_UNITS: usize = 12;
pub const ROUNDS: u8 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arm {
    #[default]
    Infantry,
    Tank,
    Gun,
}

impl Arm {
    pub const ALL: [Self; 3] = [Self::Infantry, Self::Tank, Self::Gun];

    pub fn strength(self) -> u8 {
        [4, 5, 3][self as usize]
    }

    #[inline]
    pub fn damage(self) -> u8 {
        [2, 3, 2][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    pub arm: Arm,
    pub strength: u8,
}

#[derive(Clone, Debug)]
pub struct State {
    /// What stands on each hexagon that is in an army.
    pub units: [Unit; 64],
    pub armies: [u64; 2],
    /// The units that have had their turn in this round.
    pub spent: u64,
    /// The rounds that are complete.
    pub round: u8,
    pub mover: Player,
}

impl State {
    pub const EMPTY: Self = Self {
        units: [Unit { arm: Arm::Infantry, strength: 0 }; 64],
        armies: [0; 2],
        spent: 0,
        round: 0,
        mover: Player(0),
    };

    #[inline]
    pub fn unit(&self, hex: u8) -> Unit {
        self.units[usize::from(hex)]
    }

    pub fn owner(&self, hex: u8) -> Option<usize> {
        self.armies.iter().position(|army| army >> hex & 1 == 1)
    }

    pub fn put(&mut self, seat: usize, hex: u8, unit: Unit) {
        (self.units[usize::from(hex)], self.armies[seat]) = (unit, self.armies[seat] | 1 << hex);
    }

    pub fn strength(&self, seat: usize) -> u32 {
        ones(self.armies[seat]).map(|hex| u32::from(self.unit(hex).strength)).sum()
    }

    /// The seat that holds the other's base, or has the only units left.
    #[inline]
    pub fn victor(&self) -> Option<usize> {
        (0..2).find(|&seat| {
            self.armies[seat] >> BASES[1 - seat] & 1 == 1 || self.armies[1 - seat] == 0
        })
    }
}

/// A unit's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub from: u8,
    pub to: u8,
    pub target: Option<u8>,
}

pub struct Skirmish {
    pub field: Field,
    pub armies: [usize; 2],
}

impl Skirmish {
    /// Where the mover's unit on `from` can end its move. It passes through friends, and stops beside an enemy.
    #[inline]
    pub fn reach(&self, state: &State, from: u8) -> u64 {
        let (field, [own, other]) = (
            &self.field,
            [state.mover, state.mover.other()].map(|seat| state.armies[seat.index()]),
        );
        let (arm, halts) = (state.unit(from).arm, field.around(other) & !(1 << from));
        let (points, rough) = match arm {
            Arm::Infantry => (2, 0),
            Arm::Tank => (3, field.forest | field.hills),
            Arm::Gun => (2, field.forest | field.hills),
        };
        // The hexagons reached for each number of points.
        let mut reached = [1 << from, 0, 0, 0, 0];
        for used in 0..points {
            let next = field.around(reached[used] & !halts) & field.land() & !other;
            reached[used + 1] |= next & !rough;
            reached[used + 2] |= next & rough;
        }
        reached[1..=points].iter().fold(0, |all, hexes| all | hexes) & !own | 1 << from
    }

    /// The enemies that the unit can strike after such a move. A gun fires only from afar, and only if it has not moved.
    #[inline]
    pub fn targets(&self, state: &State, from: u8, to: u8) -> u64 {
        let within = match state.unit(from).arm {
            Arm::Gun if from == to => self.field.far[usize::from(to)],
            Arm::Gun => 0,
            _ => self.field.near[usize::from(to)],
        };
        within & state.armies[state.mover.other().index()]
    }

    /// The strength that an order takes from its target.
    #[inline]
    pub fn harm(&self, state: &State, Order { from, to, target }: Order) -> u8 {
        target.map_or(0, |target| {
            let cover = (self.field.forest | 1 << BASES[0] | 1 << BASES[1]) >> target & 1;
            let blow =
                state.unit(from).arm.damage() + (self.field.hills >> to & 1) as u8 - cover as u8;
            blow.min(state.unit(target).strength)
        })
    }
}

impl Game for Skirmish {
    type State = State;
    type Action = Order;

    /// Each army stands round its base, the guns at the back.
    fn start(&self) -> State {
        use Arm::{Gun, Infantry, Tank};
        let (mut state, steps) = (State::EMPTY, |base: usize, hex: u8| {
            self.field.steps[usize::from(BASES[base])][usize::from(hex)]
        });
        let mut posts: Vec<u8> = ones(self.field.land()).collect();
        posts.sort_by_key(|&hex| (steps(0, hex), steps(1, hex)));
        for seat in 0..2 {
            let arms =
                [Infantry, Tank, Infantry, Tank, Gun].into_iter().cycle().take(self.armies[seat]);
            for (arm, &hex) in arms.zip(&posts) {
                state.put(
                    seat,
                    if seat == 0 { hex } else { HEXES - 1 - hex },
                    Unit { arm, strength: arm.strength() },
                );
            }
        }
        state
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if state.victor().is_some() || state.round >= ROUNDS {
            Turn::Over
        } else {
            Turn::Player(state.mover)
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Order>) {
        let ready =
            self.turn(state).player().map_or(0, |mover| state.armies[mover.index()] & !state.spent);
        for from in ones(ready) {
            for to in ones(self.reach(state, from)) {
                let targets = ones(self.targets(state, from, to)).map(Some);
                out.extend(targets.chain([None]).map(|target| Order { from, to, target }));
            }
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, order @ Order { from, to, target }: Order) {
        let own = state.mover.index();
        if let Some(target) = target {
            state.units[usize::from(target)].strength -= self.harm(state, order);
            let fallen = u64::from(state.unit(target).strength == 0) << target;
            (state.armies[1 - own], state.spent) =
                (state.armies[1 - own] & !fallen, state.spent & !fallen);
        }
        state.armies[own] ^= 1 << from;
        state.put(own, to, state.unit(from));
        state.spent |= 1 << to;
        if state.armies[1 - own] & !state.spent != 0 {
            state.mover = state.mover.other();
        } else if state.armies[own] & !state.spent == 0 {
            (state.spent, state.round) = (0, state.round + 1);
            state.mover = Player(state.round % 2);
        }
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        let stronger = || (0..2).find(|&seat| state.strength(seat) > state.strength(1 - seat));
        payoff(state.victor().or_else(stronger).map(|seat| Player(seat as u8)), player)
    }

    fn pace(&self, state: &State) -> Pace {
        let [own, other] = [state.mover, state.mover.other()]
            .map(|seat| (state.armies[seat.index()] & !state.spent).count_ones());
        let turns = u32::from(ROUNDS - state.round).min(10)
            * state.armies[state.mover.index()].count_ones();
        Pace { actions: if other == 0 { own } else { 1 }, turns }
    }
}

impl Chance for Skirmish {}

impl Sampling for Skirmish {}

impl Hashing for Skirmish {
    #[inline]
    fn hash(&self, state: &State) -> u64 {
        let code = |hex: u8| {
            mix(u64::from(hex) << 8
                | (state.unit(hex).arm as u64) << 4
                | u64::from(state.unit(hex).strength))
        };
        let rest =
            mix(mix(state.armies[0]) ^ state.spent) ^ u64::from(state.round << 1 | state.mover.0);
        ones(state.armies[0] | state.armies[1]).fold(mix(rest), |key, hex| key ^ code(hex))
    }

    fn action_keys(&self) -> usize {
        64 * 64 * 8
    }

    #[inline]
    fn action_key(&self, Order { from, to, target }: Order) -> usize {
        (usize::from(from) * 64 + usize::from(to)) * 8
            + target.map_or(7, |hex| usize::from(hex % 7))
    }
}

/// By hexagon, from the observer's end: the strength of its infantry, tanks and guns, the same for the enemy, then
/// spent units, forest, hills, water, whether the observer is to move, and the share of the rounds that has gone.
impl Tensor for Skirmish {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![12, HEXES.into()]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let Field { forest, hills, water, .. } = self.field;
        for hex in 0..HEXES {
            let mut set = |plane: usize, value: f32| {
                out[plane * usize::from(HEXES)
                    + usize::from(if seat.0 == 0 { hex } else { HEXES - 1 - hex })] = value
            };
            if let Some(owner) = state.owner(hex) {
                set(
                    3 * usize::from(owner != seat.index()) + state.unit(hex).arm as usize,
                    state.unit(hex).strength.into(),
                );
            }
            (6..)
                .zip([state.spent, forest, hills, water])
                .for_each(|(plane, hexes)| set(plane, (hexes >> hex & 1) as f32));
            set(10, f32::from(seat == state.mover));
            set(11, f32::from(state.round) / f32::from(ROUNDS));
        }
    }

    fn action_numbers(&self) -> usize {
        8 * usize::from(HEXES).pow(2)
    }

    /// From the mover's end: the hexagon that is left, by the one that is reached, by which of that one's
    /// neighbours is attacked, with 6 for none. Then a gun's hexagon by its target.
    fn action_number(&self, state: &State, Order { from, to, target }: Order) -> usize {
        let (hexes, is_turned) = (usize::from(HEXES), state.mover.0 == 1);
        let seen = |hex: u8| usize::from(if is_turned { HEXES - 1 - hex } else { hex });
        let neighbour = match target {
            Some(target) if state.unit(from).arm == Arm::Gun => {
                return (7 * hexes + seen(from)) * hexes + seen(target);
            }
            Some(target) => ones(self.field.near[usize::from(to)])
                .filter(|&hex| seen(hex) < seen(target))
                .count(),
            None => 6,
        };
        7 * (seen(from) * hexes + seen(to)) + neighbour
    }
}
