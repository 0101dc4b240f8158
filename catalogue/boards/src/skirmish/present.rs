//! `b4-d4xe4` moves a unit and strikes. A position is each army's units, the rounds played and the mover.

use kempelen_common::number_in;
use kempelen_core::scene::{
    Cell, Gauge, Lattice, Map, Mark, Part, Pick, PieceShape, Scene, Spot, View,
};
use kempelen_core::{Brush, Draw, Edit, Error, Notation, Player, Result, quoted};

use super::field::{BASES, HEXES, place};
use super::rules::{Arm, MOST_UNITS, Order, ROUNDS, Skirmish, State, Unit};
use crate::shared::{brushes, ones, text};

const SEATS: [&str; 2] = ["Blue", "Red"];
const LETTERS: &str = "ITG";

fn name(hex: u8) -> String {
    text::square(usize::from(place(hex).0 / 2), usize::from(6 - place(hex).1))
}

fn hex_named(word: &str) -> Option<u8> {
    (0..HEXES).find(|&hex| name(hex).eq_ignore_ascii_case(word))
}

impl Skirmish {
    /// Adds a unit such as `T5b4`, with `*` after it if it is spent.
    fn read_unit(&self, state: &mut State, seat: usize, word: &str) -> Result<()> {
        let (bare, fault) = (word.trim_end_matches('*'), |cause: &str| {
            Error::input(format!("{} {cause}", quoted(word)))
        });
        let parts = || {
            let arm = Arm::ALL[LETTERS.find(&bare.get(..1)?.to_uppercase())?];
            let strength = bare
                .get(1..2)?
                .parse()
                .ok()
                .filter(|strength| (1..=arm.strength()).contains(strength))?;
            Some((Unit { arm, strength }, hex_named(bare.get(2..)?)?))
        };
        let (unit, hex) = parts().ok_or_else(|| {
            fault("is not a unit: I, T or G, a strength that it can have, and a hexagon")
        })?;
        if (self.field.water | state.armies[0] | state.armies[1]) >> hex & 1 == 1 {
            return Err(fault("stands in water, or on another unit"));
        }
        state.put(seat, hex, unit);
        state.spent |= u64::from(bare != word) << hex;
        Ok(())
    }
}

impl Notation<State, Order> for Skirmish {
    fn seat_names(&self) -> Vec<String> {
        text::names(&SEATS)
    }

    fn position_text(&self, state: &State) -> String {
        let unit = |hex: u8| {
            let (Unit { arm, strength }, spent) =
                (state.unit(hex), if state.spent >> hex & 1 == 1 { "*" } else { "" });
            format!("{}{strength}{}{spent}", &LETTERS[arm as usize..][..1], name(hex))
        };
        let [blue, red] =
            state.armies.map(|army| ones(army).map(unit).collect::<Vec<_>>().join(","));
        format!("{blue}/{red} {} {}", state.round, state.mover.0)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let read = || {
            let [armies, round, mover] =
                text::words(text, "the armies, the rounds played and the mover")?;
            let armies =
                armies.split_once('/').ok_or(Error::input("expected / between the armies"))?;
            let mut state = State {
                round: number_in("the rounds played", round, 0..=ROUNDS)?,
                mover: text::mover(mover, 2)?,
                ..State::EMPTY
            };
            for (seat, army) in [armies.0, armies.1].into_iter().enumerate() {
                army.split_terminator(',')
                    .try_for_each(|word| self.read_unit(&mut state, seat, word))?;
            }
            Ok(state)
        };
        let state = read().map_err(text::like(self))?;
        let fault = match state.armies {
            [0, 0] => "there are no units".to_owned(),
            armies if armies.iter().any(|army| army.count_ones() as usize > MOST_UNITS) => {
                format!("an army has at most {MOST_UNITS} units")
            }
            [blue, red] if (blue >> BASES[1]) & (red >> BASES[0]) & 1 == 1 => {
                "both bases have fallen".to_owned()
            }
            armies
                if state.victor().is_none() && armies[state.mover.index()] & !state.spent == 0 =>
            {
                "all the mover's units are spent".to_owned()
            }
            _ => return Ok(state),
        };
        Err(Error::input(fault))
    }

    fn action_text(&self, _: &State, Order { from, to, target }: Order) -> String {
        let (to, target) = (
            (to != from).then(|| format!("-{}", name(to))),
            target.map(|hex| format!("x{}", name(hex))),
        );
        [Some(name(from)), to, target].into_iter().flatten().collect()
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Order> {
        text::find(self, state, text).ok_or_else(|| {
            let (path, target) = text
                .split_once(['x', 'X'])
                .map_or((text, None), |(path, target)| (path, Some(target)));
            let (from, to) = path.split_once('-').unwrap_or((path, path));
            let cause = match (hex_named(from), hex_named(to)) {
                (Some(from), _) if state.owner(from) != Some(state.mover.index()) => {
                    "you have no unit there"
                }
                (Some(from), _) if state.spent >> from & 1 == 1 => "that unit has had its turn",
                (Some(from), Some(to)) if self.reach(state, from) >> to & 1 == 0 => {
                    "the unit cannot get there"
                }
                (Some(_), Some(_)) if target.is_some() => "no enemy there is within its reach",
                _ => "an order is a unit, then - and where it goes, then x and what it strikes",
            };
            text::illegal(self, state, text, cause)
        })
    }

    fn reason(&self, state: &State) -> String {
        let [blue, red] = [0, 1].map(|seat| state.strength(seat));
        match state.victor() {
            Some(seat) if state.armies[1 - seat] == 0 => {
                format!("{} has no unit left", SEATS[1 - seat])
            }
            Some(seat) => format!("{}'s base has fallen", SEATS[1 - seat]),
            None => format!(
                "after {ROUNDS} rounds the strengths are {} to {}",
                blue.max(red),
                blue.min(red)
            ),
        }
    }
}

impl Draw<State, Order> for Skirmish {
    fn scene(&self, state: &State, _: &View) -> Scene {
        let cell = |hex: u8| {
            let (Unit { arm, strength }, owner, field) =
                (state.unit(hex), state.owner(hex), &self.field);
            let marks = [
                (field.forest, Mark::Forest),
                (field.hills, Mark::Hill),
                (field.water, Mark::Water),
                (state.spent, Mark::Spent),
            ];
            let shape = [PieceShape::Infantry, PieceShape::Tank, PieceShape::Gun][arm as usize];
            let cell = Cell::new(hex.into(), name(hex))
                .holding(owner.map(|seat| (Player(seat as u8), shape)))
                .marked(owner.map(|_| Mark::Strength { left: strength, whole: arm.strength() }))
                .marked(
                    marks
                        .into_iter()
                        .filter(|(hexes, _)| hexes >> hex & 1 == 1)
                        .map(|(_, mark)| mark),
                )
                .marked(
                    BASES
                        .iter()
                        .position(|&base| base == hex)
                        .map(|seat| Mark::Camp(Player(seat as u8))),
                );
            ((place(hex).0.into(), place(hex).1.into()), cell)
        };
        let map = Map {
            lattice: Lattice::Hexagons,
            places: (0..HEXES).map(cell).collect(),
            links: Vec::new(),
        };
        let strength = |seat: usize| {
            Gauge::figure(format!("{} strength", SEATS[seat]), state.strength(seat))
                .of(Player(seat as u8))
        };
        Scene::new(
            vec![Part::Map(map)],
            vec![strength(0), strength(1), Gauge::figure("rounds left", ROUNDS - state.round)],
        )
    }

    /// The unit, where it goes, and its target. A button says that it does no more.
    fn picks(&self, state: &State, Order { from, to, target }: Order) -> Vec<Pick> {
        let hexes = [Some(from), (to != from).then_some(to), target].into_iter().flatten();
        let could_go_on = target.is_none() && (to == from || self.targets(state, from, to) != 0);
        hexes
            .map(|hex| Pick::Spot(Spot(hex.into())))
            .chain(could_go_on.then_some(Pick::Button("hold")))
            .collect()
    }
}

impl Edit<State> for Skirmish {
    fn brushes(&self) -> Vec<Brush> {
        brushes(&[
            "blue infantry",
            "blue tank",
            "blue gun",
            "red infantry",
            "red tank",
            "red gun",
            "wound",
        ])
    }

    fn edit(&self, draft: &mut State, brush: usize, spot: Option<Spot>) {
        match (brush, spot) {
            (6, Some(Spot(hex))) => {
                draft.units[hex as usize].strength = draft.units[hex as usize].strength.max(2) - 1
            }
            (_, Some(Spot(hex))) => {
                (draft.armies, draft.spent) =
                    (draft.armies.map(|army| army & !(1 << hex)), draft.spent & !(1 << hex));
                let arm = Arm::ALL[brush % 3];
                (brush < 6).then(|| {
                    draft.put(brush / 3, hex as u8, Unit { arm, strength: arm.strength() })
                });
            }
            (8, None) => draft.mover = draft.mover.other(),
            (_, None) => *draft = State::EMPTY,
        }
    }
}
