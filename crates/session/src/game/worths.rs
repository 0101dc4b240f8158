//! What each piece contributes to a learnt evaluation, as an overlay and as a tool.

use kempelen_core::scene::{Mark, Spot, View};
use kempelen_core::{Overlay, Result};
use kempelen_learn::Weights;
use kempelen_search::Budget;
use serde_json::{Map, Value};

use super::{Features, Playable, Stock};
use crate::Findings;

/// A game whose pieces can be taken off the board one at a time, to see what each contributes.
pub trait Worths: Features {
    /// For each piece that can be taken off, the points that its owner would lose by `weights`.
    fn worths(&self, state: &Self::State, weights: Weights) -> Vec<(Spot, i32)>;
}

pub(super) const NAME: &str = "worth";
pub(super) const OVERLAY: Overlay = Overlay {
    name: NAME,
    help: "what the engine's evaluation loses for each piece's owner without it",
};

/// For each piece, in the evaluation's unit, by the weights that `name` stands for.
fn measure<G: Worths>(game: &G, state: &G::State, name: &str) -> Result<Vec<(Spot, f32)>> {
    let syllabus = game.syllabus();
    let worths = game.worths(state, syllabus.weights(name)?).into_iter();
    Ok(worths.map(|(spot, points)| (spot, points as f32 / syllabus.points)).collect())
}

pub(super) fn marks<G: Worths>(game: &G, state: &G::State) -> Result<Vec<(Spot, Mark)>> {
    let mark = |(spot, worth): (Spot, f32)| (spot, Mark::Worth((10.0 * worth).round() as i16));
    measure(game, state, Stock::NAMES[0]).map(|worths| worths.into_iter().map(mark).collect())
}

pub(super) fn tool<G: Playable + Worths>(
    game: &G,
    state: &G::State,
    arguments: &[String],
    _: &Budget,
) -> Result<Findings> {
    let mut worths =
        measure(game, state, arguments.first().map_or(Stock::NAMES[0], String::as_str))?;
    worths.sort_by(|one, other| other.1.total_cmp(&one.1));
    let (scene, mut sides) = (game.scene(state, &View::default()), [Map::new(), Map::new()]);
    for (spot, worth) in worths {
        let cell = scene.cells().find(|cell| cell.spot == spot);
        if let Some((cell, piece)) = cell.and_then(|cell| Some((cell, cell.piece?))) {
            let worth = (100.0 * f64::from(worth)).round() / 100.0;
            sides[piece.owner.index() % 2].insert(cell.name.clone(), worth.into());
        }
    }
    Ok(["first", "second"].into_iter().zip(sides.map(Value::from)).collect())
}
