//! The square as text, as a scene, and in the editor.

use kempelen_core::scene::{Gauge, Grid, Part, Pick, Scene, Spot, View};
use kempelen_core::{Brush, Draw, Edit, Notation, Result};

use super::rules::{State, ThirtyFour};
use super::squares::{GROUPS, MAGIC, sum};
use crate::sliding::tiles::Tiles;
use crate::sliding::tray::Slide;

impl Notation<State, Slide> for ThirtyFour {
    fn seat_names(&self) -> Vec<String> {
        vec!["Solver".to_owned()]
    }

    fn position_text(&self, state: &State) -> String {
        self.tray.write(&state.tiles)
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        self.tray.read(text).map(|tiles| self.state(tiles))
    }

    fn action_text(&self, state: &State, slide: Slide) -> String {
        self.tray.write_slide(&state.tiles, slide)
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Slide> {
        self.tray.read_slide(&state.tiles, text)
    }

    fn reason(&self, _: &State) -> String {
        format!("every row, column, diagonal and block makes {MAGIC}")
    }
}

impl Draw<State, Slide> for ThirtyFour {
    fn scene(&self, State { tiles, .. }: &State, _: &View) -> Scene {
        let is_magic = |group: &&[usize; 4]| sum(tiles, group) == MAGIC;
        let meter = |(name, groups): (&str, &[[usize; 4]])| {
            Gauge::meter(name, groups.iter().filter(is_magic).count() as u32, groups.len() as u32)
        };
        let kinds = [
            ("rows", &GROUPS[..4]),
            ("columns", &GROUPS[4..8]),
            ("diagonals", &GROUPS[8..10]),
            ("blocks", &GROUPS[10..]),
        ];
        let is_home = |cell: usize| [&GROUPS[cell / 4], &GROUPS[4 + cell % 4]].iter().all(is_magic);
        let sums =
            |lines: &[[usize; 4]]| lines.iter().map(|line| sum(tiles, line).to_string()).collect();
        let axes = Some((sums(&GROUPS[4..8]), sums(&GROUPS[..4])));
        Scene::new(
            vec![Part::Grids(vec![Grid { axes, ..self.tray.draw(tiles, is_home) }])],
            kinds.map(meter).into(),
        )
    }

    fn picks(&self, state: &State, slide: Slide) -> Vec<Pick> {
        self.tray.picks(&state.tiles, slide)
    }
}

impl Edit<State> for ThirtyFour {
    fn brushes(&self) -> Vec<Brush> {
        vec![Brush::for_spots("lift into the blank", '1')]
    }

    fn edit(&self, draft: &mut State, _: usize, spot: Option<Spot>) {
        spot.into_iter().for_each(|Spot(cell)| draft.tiles.slide(cell as usize));
        *draft = self.state(draft.tiles);
    }
}
