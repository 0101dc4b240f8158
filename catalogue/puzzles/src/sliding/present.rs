//! Sliding tiles as text, as a scene, and in the editor.

use kempelen_core::scene::{Gauge, Part, Pick, Scene, Spot, View};
use kempelen_core::{Brush, Draw, Edit, Notation, Result};

use super::estimates::Estimate;
use super::rules::Sliding;
use super::tiles::Tiles;
use super::tray::Slide;

impl<T: Tiles> Notation<T, Slide> for Sliding<T> {
    fn seat_names(&self) -> Vec<String> {
        vec!["Solver".to_owned()]
    }

    fn position_text(&self, tiles: &T) -> String {
        self.tray.write(tiles)
    }

    fn parse_position(&self, text: &str) -> Result<T> {
        self.tray.read(text)
    }

    fn action_text(&self, tiles: &T, slide: Slide) -> String {
        self.tray.write_slide(tiles, slide)
    }

    fn parse_action(&self, tiles: &T, text: &str) -> Result<Slide> {
        self.tray.read_slide(tiles, text)
    }

    fn reason(&self, _: &T) -> String {
        "every tile is at home".into()
    }
}

impl<T: Tiles> Draw<T, Slide> for Sliding<T> {
    fn scene(&self, tiles: &T, _: &View) -> Scene {
        let gauge = |estimate: Estimate| {
            Gauge::figure(estimate.declaration().name, self.measure(estimate, tiles) as f64)
        };
        let mut gauges: Vec<Gauge> =
            [Estimate::Misplaced, Estimate::Manhattan, Estimate::Conflicts, Estimate::Nilsson]
                .map(gauge)
                .into();
        gauges.retain(|gauge| gauge.label != "nilsson" || self.tray.cells() == 9);
        Scene::new(
            vec![Part::Grids(vec![
                self.tray.draw(tiles, |cell| tiles.at(cell) == self.goal.at(cell)),
            ])],
            gauges,
        )
    }

    fn picks(&self, tiles: &T, slide: Slide) -> Vec<Pick> {
        self.tray.picks(tiles, slide)
    }
}

impl<T: Tiles> Edit<T> for Sliding<T> {
    fn brushes(&self) -> Vec<Brush> {
        vec![Brush::for_spots("lift into the blank", '1'), Brush::for_all("the goal", 'g')]
    }

    fn edit(&self, draft: &mut T, _: usize, spot: Option<Spot>) {
        match spot {
            Some(Spot(cell)) => draft.slide(cell as usize),
            None => *draft = self.goal.clone(),
        }
    }
}
