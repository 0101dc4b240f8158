//! Pits are numbered from 1 in sowing order. A position is kalah's, and then a count unless that is 0.

use kempelen_common::number_in;
use kempelen_core::scene::{Pick, Scene, Spot, View};
use kempelen_core::{Brush, Draw, Edit, Notation, Player, Result};

use super::rules::{MOST_IDLE, MOST_SEEDS, PITS, STORES, Sowing, State, Variant};
use crate::shared::pits::{self, Layout};
use crate::shared::text;

fn layout(state: &State) -> Layout {
    let side = |player| {
        let first = if player == state.mover { 0 } else { PITS + 1 };
        (first..=first + PITS).map(|hollow| state.seeds(hollow)).collect()
    };
    Layout { sides: [side(Player(0)), side(Player(1))], mover: state.mover }
}

fn state_of(Layout { sides, mover }: Layout, count: u8) -> State {
    let hollows = sides[mover.index()].iter().chain(&sides[mover.other().index()]);
    State {
        ring: hollows.rfold(0, |ring, &seeds| ring << 8 | u128::from(seeds)),
        mover,
        count,
        is_over: false,
    }
}

impl Notation<State, u8> for Sowing {
    fn seat_names(&self) -> Vec<String> {
        text::names(&pits::SEATS)
    }

    fn position_text(&self, state: &State) -> String {
        layout(state).text()
            + &if state.count > 0 { format!(" +{}", state.count) } else { String::new() }
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let (board, count) = text.rsplit_once(" +").unwrap_or((text, "0"));
        let count = number_in(
            "the count",
            count,
            0..=if self.variant == Variant::Ayo { MOST_IDLE } else { 1 },
        )?;
        let mut state =
            state_of(Layout::read(board, PITS, MOST_SEEDS).map_err(text::like(self))?, count);
        self.judge(&mut state);
        Ok(state)
    }

    fn action_text(&self, _: &State, pit: u8) -> String {
        (pit + 1).to_string()
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<u8> {
        text::find(self, state, text)
            .ok_or_else(|| text::illegal(self, state, text, "a move is a pit with seeds in it"))
    }

    fn reason(&self, state: &State) -> String {
        let (sown, stores) = (state.sown(), STORES.map(|store| i32::from(state.seeds(store))));
        let (cause, counted) = match self.variant {
            Variant::Awari if sown.contains(&0) => ("a side is empty".into(), [0; 2]),
            Variant::Awari => ("a store holds more than half".into(), [0; 2]),
            Variant::Ayo if sown[0] + sown[1] <= 3 => {
                ("at most three seeds are in play".into(), sown)
            }
            Variant::Ayo if sown[0] == 0 => ("the mover has nothing to sow".into(), sown),
            Variant::Ayo => (format!("{MOST_IDLE} moves without a capture"), sown),
        };
        let [own, other] = [0, 1].map(|side| stores[side] + counted[side]);
        format!("{cause}, {} seeds to {}", own.max(other), own.min(other))
    }
}

impl Draw<State, u8> for Sowing {
    fn scene(&self, state: &State, view: &View) -> Scene {
        layout(state).scene(view)
    }

    fn picks(&self, state: &State, pit: u8) -> Vec<Pick> {
        pits::picks(state.mover, pit)
    }
}

impl Edit<State> for Sowing {
    fn brushes(&self) -> Vec<Brush> {
        pits::brushes()
    }

    fn edit(&self, draft: &mut State, brush: usize, spot: Option<Spot>) {
        *draft = state_of(layout(draft).edited(brush, spot, MOST_SEEDS), 0);
    }
}
