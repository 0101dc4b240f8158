//! The board as it is drawn, and its editor.

use kempelen_core::scene::{
    Cell, Gauge, Grid, Mark, Part, Pick, PieceShape, Scene, Spot, Surface, View,
};
use kempelen_core::{Brush, Draw, Edit, Overlay, Player, Result};

use crate::board::{Board, EMPTY};
use crate::notation::SEATS;
use crate::overlays;
use crate::points::{COLUMNS, every, name};
use crate::rules::{Go, Move, State};

impl Draw<State, Move> for Go {
    fn scene(&self, state: &State, _: &View) -> Scene {
        let count = self.is_over(state).then(|| self.count(state, state.dead()));
        let cell = |point: usize| {
            let counted = count.as_ref().filter(|count| count.territory.contains(&point));
            Cell::new(point as u32, name(self.size, point))
                .holding(state.board.owner(point).map(|side| (side, PieceShape::Stone)))
                .marked(state.dead().contains(&point).then_some(Mark::Dead))
                .marked(counted.map(|count| Mark::Territory(Player(count.owners[point]))))
        };
        let columns = COLUMNS[..self.size].chars().map(String::from).collect();
        let axes = Some((columns, (1..=self.size).rev().map(|row| row.to_string()).collect()));
        let cells = every(self.size).map(cell).collect();
        let grid =
            Grid { columns: self.size, cells, surface: Surface::Goban, axes, ..Grid::default() };
        let advice = count
            .is_some()
            .then(|| Part::Text("Pick a chain to say that it is dead, or alive.".into()));
        let prisoners = |seat: u8| Gauge {
            piece: Some(PieceShape::Stone),
            ..Gauge::figure(
                format!("{} took", SEATS[usize::from(seat)]),
                state.prisoners[usize::from(seat)],
            )
            .of(Player(seat))
        };
        let parts = [Part::Grids(vec![grid])]
            .into_iter()
            .chain(advice.filter(|_| state.board.stone_count() > 0));
        Scene::new(
            parts.collect(),
            vec![prisoners(0), prisoners(1), Gauge::figure("komi", self.komi)],
        )
    }

    fn picks(&self, _: &State, action: Move) -> Vec<Pick> {
        vec![match action {
            Move::Play(point) | Move::Declare(point, _) => Pick::Spot(Spot(point.into())),
            Move::Pass | Move::Settle => Pick::Button("pass"),
        }]
    }

    fn overlays(&self) -> &'static [Overlay] {
        &overlays::NAMED
    }

    fn other_overlays(&self) -> Option<&'static str> {
        Some("a stone's point, for its ladder")
    }

    fn overlay(&self, state: &State, text: &str) -> Result<Vec<(Spot, Mark)>> {
        Ok(overlays::marks(self, state, text)?
            .into_iter()
            .map(|(point, mark)| (Spot(point as u32), mark))
            .collect())
    }
}

impl Edit<State> for Go {
    fn brushes(&self) -> Vec<Brush> {
        let spots = [("black stone", '1'), ("white stone", '2'), ("erase", '0')]
            .map(|(name, key)| Brush::for_spots(name, key));
        spots
            .into_iter()
            .chain([Brush::for_all("change the mover", 'm'), Brush::for_all("clear", 'c')])
            .collect()
    }

    fn edit(&self, draft: &mut State, brush: usize, spot: Option<Spot>) {
        let colour = |point: usize| match brush {
            _ if spot == Some(Spot(point as u32)) => brush as u8,
            4 => EMPTY,
            _ => draft.board.colour(point),
        };
        *draft = State::new(
            Board::with(self.size, colour),
            Player(draft.flow.mover.0 ^ u8::from(brush == 3)),
        );
    }
}
