//! The hunt.

use std::sync::Arc;

use kempelen_core::scene::{Choice, Pick, Scene, Spot};
use kempelen_core::{Chart, Model, Param, ParamKind, Result, Rng, Values};

use super::tracks::{self, Cell, SIDE, Track, report, square};
use crate::shared::counted;

pub struct Hunt {
    pub tracks: Arc<[Track]>,
    pub radius: f64,
    pub shots: usize,
    pub is_charted: bool,
    controls: [Param; 2],
}

/// All that the gunner knows.
#[derive(Clone)]
pub struct Log {
    /// Each shot, with the distance that it reported.
    pub shots: Vec<(Cell, u8)>,
    /// The tracks that fit them, and are still on the sea.
    pub tracks: Arc<[Track]>,
}

#[derive(Clone)]
pub struct State {
    pub log: Log,
    pub ship: Track,
    pub is_sunk: bool,
}

impl Hunt {
    pub fn new(values: &Values) -> Self {
        let control = |name, help| {
            Param::new(name, ParamKind::Integer(0, (SIDE - 1).into()), help).or(SIDE / 2)
        };
        Self {
            tracks: tracks::all(&values.get::<String>("ship")),
            radius: values.get("radius"),
            shots: values.get("shots"),
            is_charted: values.get("adviser"),
            controls: [control("x", "the column to fire at"), control("y", "the row to fire at")],
        }
    }

    /// What a shot reports of a ship in a cell, or `None` for a hit.
    #[inline]
    pub fn sound(&self, shot: Cell, ship: Cell) -> Option<u8> {
        let square = square(shot, ship);
        (f64::from(square) > self.radius * self.radius).then(|| report(square))
    }

    /// The same for a track after so many shots, if it is not hit and stays on the sea for the next.
    #[inline]
    pub fn survives(&self, shot: Cell, track: Track, fired: usize) -> Option<u8> {
        self.sound(shot, track.at(fired)?).filter(|_| track.at(fired + 1).is_some())
    }

    pub fn fire(&self, State { log, ship, is_sunk }: &mut State, shot: Cell) {
        let (fired, place) = (log.shots.len(), ship.at(log.shots.len()).unwrap_or_default());
        let distance = report(square(shot, place));
        *is_sunk = self.sound(shot, place).is_none();
        log.tracks = log
            .tracks
            .iter()
            .copied()
            .filter(|&it| self.survives(shot, it, fired) == Some(distance))
            .collect();
        log.shots.push((shot, distance));
    }

    /// A point for the hit, and one for each shot to spare.
    pub fn prize(&self, fired: usize) -> f64 {
        (self.shots + 1 - fired) as f64
    }
}

pub fn spot((x, y): Cell) -> Spot {
    Spot((y * SIDE + x) as u32)
}

pub fn all_cells() -> impl Iterator<Item = Cell> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)))
}

pub fn name((x, y): Cell) -> String {
    format!("{x},{y}")
}

impl Model for Hunt {
    type State = State;

    fn start(&self, rng: &mut Rng) -> State {
        let all = tracks::weight(&self.tracks);
        let ship = *rng.weighted(&self.tracks, |track| f64::from(track.weight()) / all);
        State { log: Log { shots: Vec::new(), tracks: self.tracks.clone() }, ship, is_sunk: false }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn horizon(&self) -> u64 {
        self.shots as u64
    }

    fn step(&self, state: &mut State, controls: &Values, _: &mut Rng) -> Result<()> {
        self.fire(state, (controls.get("x"), controls.get("y")));
        Ok(())
    }

    fn ended(&self, State { log, ship, is_sunk }: &State) -> Option<String> {
        match log.shots.len() {
            fired if *is_sunk => Some(format!("the ship is sunk by {}", counted(fired, "shot"))),
            fired if ship.at(fired).is_none() => Some("the ship has sailed out of range".into()),
            fired => (fired == self.shots).then(|| "the shots are spent".into()),
        }
    }

    fn quantities(&self) -> Vec<String> {
        ["shots", "distance", "sunk", "score"].map(String::from).into()
    }

    fn measure(&self, State { log, is_sunk, .. }: &State) -> Vec<f64> {
        let (fired, sunk) = (log.shots.len(), f64::from(*is_sunk));
        vec![
            fired as f64,
            log.shots.last().map_or(0.0, |shot| shot.1.into()),
            sunk,
            sunk * self.prize(fired),
        ]
    }

    fn choices(&self, _: &State) -> Option<Vec<Choice>> {
        Some(
            all_cells()
                .map(|cell| Choice { action: name(cell), picks: vec![Pick::Spot(spot(cell))] })
                .collect(),
        )
    }

    fn charts(&self) -> Vec<Chart> {
        Vec::new()
    }

    fn scene(&self, state: &State) -> Scene {
        self.picture(state)
    }
}
