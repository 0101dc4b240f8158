//! A maker of perfect mazes.

mod carve;
mod picture;
mod plan;
mod text;

use kempelen_core::scene::Scene;
use kempelen_core::{Maker, Param, ParamKind, Result, Rng, Value, Values, Work};
use kempelen_session::{Build, Entry};
use plan::{Plan, STONE};
pub use text::moving_ai;

/// The most stages in which the growth is shown.
const MOST_STAGES: usize = 1000;

pub fn entry() -> Entry {
    use ParamKind::{Choice, Flag, Integer};
    Entry {
        name: "labyrinth",
        family: "puzzles",
        summary: "Grow a maze with just one way through, by four methods",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("width", Integer(1, 4096), "cells across").or(19),
            Param::new("height", Integer(1, 4096), "cells down").or(14),
            Param::new("method", Choice(&carve::METHODS), "how it is carved").or(carve::METHODS[0]),
            Param::new("solution", Flag, "show the way through").or(false),
            Param::new("style", Choice(&text::STYLES), "the characters of its text")
                .or(text::STYLES[0]),
        ],
        build: Build::Maker(|values| Ok(Box::new(Settings(values.clone())))),
    }
}

/// Whether each square is a wall, in a labyrinth of this many squares that has no border. Its corners
/// are open: where a side is even, the last line of squares repeats the one before.
pub fn without_border(width: usize, height: usize, rng: &mut Rng) -> Vec<bool> {
    let mut plan = Plan::walled(width.div_ceil(2), height.div_ceil(2), rng);
    carve::carve(&mut plan, carve::METHODS[0], rng, &|_| Ok(())).expect("nothing stops it");
    let (tiles, last) = (plan.tiles(&[]), (2 * plan.width - 1, 2 * plan.height - 1));
    let square = |index: usize| {
        tiles.squares
            [(index / width + 1).min(last.1) * tiles.columns + (index % width + 1).min(last.0)]
    };
    (0..width * height).map(|index| square(index) == STONE).collect()
}

struct Settings(Values);

impl Maker for Settings {
    fn make(&self, rng: &mut Rng, progress: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let Self(values) = self;
        let mut plan = Plan::walled(values.get("width"), values.get("height"), rng);
        let growth = carve::carve(&mut plan, &values.get::<String>("method"), rng, progress)?;
        let way = plan.way_through();
        let (shows_way, style) = (values.get("solution"), values.get("style"));
        Ok(Box::new(Labyrinth { plan, growth, way, shows_way, style }))
    }
}

struct Labyrinth {
    plan: Plan,
    /// The walls in the order in which they were opened.
    growth: Vec<plan::Wall>,
    /// The cells from the entrance to the exit.
    way: Vec<u32>,
    shows_way: bool,
    style: String,
}

impl Labyrinth {
    fn shown_way(&self) -> &[u32] {
        if self.shows_way { &self.way } else { &[] }
    }
}

impl Work for Labyrinth {
    fn text(&self) -> String {
        text::write(&self.plan.tiles(self.shown_way()), &self.style)
    }

    fn values(&self) -> Vec<(String, Value)> {
        let plan = &self.plan;
        let counts = [
            ("width", plan.width),
            ("height", plan.height),
            ("entrance", plan.entrance + 1),
            ("exit", plan.exit % plan.width + 1),
            ("passages", self.growth.len()),
            ("dead_ends", plan.dead_ends()),
            ("solution_cells", self.way.len()),
        ];
        counts
            .into_iter()
            .map(|(name, count)| (name.into(), Value::Integer(count as i64)))
            .collect()
    }

    fn stages(&self) -> usize {
        self.growth.len().min(MOST_STAGES) + 1
    }

    fn scene(&self, stage: usize) -> Scene {
        if stage + 1 >= self.stages() {
            return picture::finished(&self.plan, self.shown_way());
        }
        picture::growing(
            &self.plan,
            &self.growth[..stage * self.growth.len() / (self.stages() - 1)],
        )
    }

    fn formats(&self) -> &'static [&'static str] {
        &["map"]
    }

    fn file(&self, _: &str) -> Result<Vec<u8>> {
        let tiles = self.plan.tiles(&[]);
        let size = (tiles.columns, tiles.squares.len() / tiles.columns);
        Ok(moving_ai(size, tiles.squares.iter().map(|&square| square == STONE)))
    }
}
