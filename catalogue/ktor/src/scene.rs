//! The board, the powers left and the stones under threat, as a scene.

use kempelen_core::scene::{
    self, Gauge, Grid, Mark, Part, Pick, Piece, PieceShape, Scene, Spot, View,
};
use kempelen_core::{Draw, Player};

use crate::board::{Cell, Torus};
use crate::notation::SEATS;
use crate::rules::{Action, Ktor, Phase, Power, Sight, State};

pub fn spot(cell: Cell) -> Spot {
    Spot(cell.0.into())
}

impl Ktor {
    fn draw_cell(&self, Sight { state, fog, .. }: &Sight, cell: Cell) -> scene::Cell {
        let fixed = state.sinks().any(|sink| sink == cell);
        let shape = if fixed { PieceShape::FixedStone } else { PieceShape::Stone };
        let piece = state.owner(cell).map(|owner| Piece { id: cell.0.into(), owner, shape });
        let threat = piece.filter(|_| !fixed && state.phase != Phase::Over).and_then(|piece| {
            let [friends, enemies] = [piece.owner, piece.owner.other()]
                .map(|p| self.torus.around(cell, &state.stones[p.index()]));
            let missing = self.settings.threshold.saturating_sub(enemies);
            let placements = self.settings.limits[Power::Place as usize];
            let exposed = missing <= placements.min(8 - friends - enemies) && enemies > 0;
            if missing == 0 { Some(Mark::Threatened) } else { exposed.then_some(Mark::Exposed) }
        });
        let link = ('A'..).zip(state.pairs()).find(|(_, pair)| pair.cells.contains(&Some(cell)));
        let marks = [
            threat,
            link.map(|(letter, _)| Mark::Linked(letter)),
            fog.has(cell).then_some(Mark::Unseen),
        ];
        scene::Cell {
            spot: spot(cell),
            name: self.torus.name(cell),
            piece,
            marks: marks.into_iter().flatten().collect(),
        }
    }
}

impl Draw<State, Action> for Ktor {
    fn scene(&self, state: &State, view: &View) -> Scene {
        let (size, sight) = (self.torus.size, self.sight(state, view.seat));
        let cells = (0..size)
            .rev()
            .flat_map(|row| (0..size).map(move |column| self.torus.cell(column, row)));
        let columns = (0..size).map(|column| Torus::column_name(column).to_string()).collect();
        let grid = Grid {
            title: None,
            columns: size,
            cells: cells.map(|cell| self.draw_cell(&sight, cell)).collect(),
            surface: scene::Surface::Wood,
            axes: Some((columns, (1..=size).rev().map(|row| row.to_string()).collect())),
            wraps: true,
        };
        let stones = |seat: u8| Gauge {
            piece: Some(PieceShape::Stone),
            ..Gauge::figure(SEATS[usize::from(seat)], state.counts[usize::from(seat)])
                .of(Player(seat))
        };
        let mut gauges = vec![stones(0), stones(1)];
        if state.phase != Phase::Over {
            let limits = self.settings.limits;
            let powers = Power::ALL.into_iter().filter(|&power| limits[power as usize] > 0);
            let mut meters: Vec<_> = powers
                .map(|power| {
                    Gauge::meter(power.name(), self.left(state, power), limits[power as usize])
                })
                .collect();
            if limits[1..].iter().sum::<u8>() > self.settings.pool {
                meters.push(Gauge::meter("pool", self.pool_left(state), self.settings.pool));
            }
            gauges.extend(meters.into_iter().map(|meter| meter.of(state.mover())));
        }
        Scene::new(vec![Part::Grids(vec![grid])], gauges)
    }

    fn picks(&self, state: &State, action: Action) -> Vec<Pick> {
        let pick = |cell| Pick::Spot(spot(cell));
        match action {
            Action::Lift(cell) if state.lifted == 0 => vec![Pick::Button("land"), pick(cell)],
            Action::Place(cell)
            | Action::Flip(cell)
            | Action::Lift(cell)
            | Action::Drop(cell)
            | Action::Mark(cell) => vec![pick(cell)],
            Action::Step(cell, direction) => {
                vec![pick(cell), pick(self.torus.next(cell, direction))]
            }
            Action::Migrate(migration) => {
                let stones = Pick::Group(migration.stones(&self.torus).map(spot).collect());
                vec![Pick::Button("migrate"), stones, Pick::Button(migration.direction.name())]
            }
            Action::End => vec![Pick::Button("end")],
            Action::Redraw(_) | Action::Loyal | Action::Turncoat => Vec::new(),
        }
    }

    fn formality(&self, _: &State, _: Player) -> Option<Action> {
        Some(Action::End)
    }
}
