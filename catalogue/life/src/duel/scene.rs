//! The field, beside the one that it came from.

use kempelen_core::scene::{
    Cell, Gauge, Grid, Mark, Part, Pick, PieceShape, Scene, Spot, Surface, View,
};
use kempelen_core::{Draw, Overlay, Player, Result};

use super::field::{self, Field, SIDE, bit, cells};
use super::notation::{SEATS, name};
use super::rules::{Duel, State};

const CELLS: usize = SIDE * SIDE;
const OVERLAYS: [Overlay; 1] =
    [Overlay { name: "forecast", help: "what would die and be born if nobody placed a cell" }];

fn owner(field: Field, cell: usize) -> Option<Player> {
    (0..2).map(Player).find(|seat| field[seat.index()] & bit(cell) != 0)
}

/// Its spots begin at `first`.
fn grid(title: String, first: usize, field: Field, mark: impl Fn(usize) -> Option<Mark>) -> Grid {
    let cell = |cell: usize| {
        let stone = owner(field, cell).map(|seat| (seat, PieceShape::Stone));
        let name = if first == 0 { name(cell) } else { format!("{} before", name(cell)) };
        Cell::new((first + cell) as u32, name).holding(stone).marked(mark(cell))
    };
    let columns = ('a'..).take(SIDE).map(String::from).collect();
    Grid {
        title: Some(title),
        columns: SIDE,
        cells: (0..CELLS).map(cell).collect(),
        surface: Surface::Wood,
        axes: Some((columns, (1..=SIDE).rev().map(|row| row.to_string()).collect())),
        wraps: false,
    }
}

impl Draw<State, u8> for Duel {
    fn scene(&self, state: &State, view: &View) -> Scene {
        let (known, [earlier, picked]) = (state.known(view.seat), state.before);
        let title = format!("Generation {}", state.generation);
        let mut grids =
            vec![grid(title, 0, state.field, |cell| owner(known, cell).map(Mark::Planned))];
        if picked != [0; 2] {
            let lit = |cell| owner(picked, cell).map(|_| Mark::Lit);
            grids.insert(0, grid("As placed".into(), CELLS, field::placed(earlier, picked), lit));
        }
        let count = |seat: u8| {
            Gauge::figure(SEATS[usize::from(seat)], state.field[usize::from(seat)].count_ones())
                .of(Player(seat))
        };
        Scene::new(vec![Part::Grids(grids)], vec![count(0), count(1)])
    }

    fn picks(&self, _: &State, cell: u8) -> Vec<Pick> {
        vec![Pick::Spot(Spot(cell.into()))]
    }

    fn overlays(&self) -> &'static [Overlay] {
        &OVERLAYS
    }

    fn overlay(&self, state: &State, _: &str) -> Result<Vec<(Spot, Mark)>> {
        let next = field::next(state.field);
        let changes = cells((state.field[0] | state.field[1]) ^ (next[0] | next[1]));
        let mark = |cell| owner(next, cell).map_or(Mark::Threatened, Mark::Territory);
        Ok(changes.map(|cell| (Spot(cell as u32), mark(cell))).collect())
    }
}
