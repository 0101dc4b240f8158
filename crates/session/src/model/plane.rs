//! What a [`Plane`] can do, with its type erased.

use kempelen_core::scene::Raster;
use kempelen_core::{Area, Model, Plane, Result, Window};

use super::position::ModelPosition;
use crate::Position;
use crate::position::Sealed;

/// What can be asked of a plane of cells. Each is described with the method of [`Plane`] that it calls.
pub trait PlaneVerbs: Sealed {
    /// See [`Plane::caption`].
    fn caption(&self) -> String;
    /// See [`Plane::extent`].
    fn extent(&self) -> Option<Area>;
    /// See [`Plane::subject`].
    fn subject(&self) -> Area;
    /// See [`Plane::picture`].
    fn picture(&self, window: &Window) -> Raster;
    /// The position after [`Plane::paint`].
    fn painted(&self, cells: &[(i128, i128)], alive: bool) -> Result<Box<dyn Position>>;
    /// The position after [`Plane::clear`].
    fn cleared(&self) -> Box<dyn Position>;
    /// See [`Plane::clipping`].
    fn clipping(&self, bytes: &[u8]) -> Result<Vec<(i128, i128)>>;
    /// See [`Plane::stamps`].
    fn stamps(&self) -> Vec<(&'static str, &'static str)>;
    /// See [`Plane::starters`].
    fn starters(&self) -> &'static [&'static str];
    /// The action that leads here from any position, so that a record need not take the steps again.
    fn arrival(&self) -> String;
}

/// An [arrival](PlaneVerbs::arrival) is this sign and a position, with `_` for each space.
const ARRIVAL: char = '@';

/// The position that `action` leads to, if it is an arrival.
pub(super) fn destination(action: &str) -> Option<String> {
    action.strip_prefix(ARRIVAL).map(|text| text.replace('_', " "))
}

impl<M: Model> ModelPosition<M> {
    pub(super) fn as_plane(&self) -> Option<&dyn Plane<State = M::State>> {
        self.kit.plane.map(|plane| plane(&self.kit.model))
    }

    fn rules(&self) -> &dyn Plane<State = M::State> {
        self.as_plane().expect("only a plane gives out its verbs")
    }
}

impl<M: Model> PlaneVerbs for ModelPosition<M> {
    fn caption(&self) -> String {
        self.rules().caption(&self.state)
    }

    fn extent(&self) -> Option<Area> {
        self.rules().extent(&self.state)
    }

    fn subject(&self) -> Area {
        self.rules().subject(&self.state)
    }

    fn picture(&self, window: &Window) -> Raster {
        self.rules().picture(&self.state, window)
    }

    fn painted(&self, cells: &[(i128, i128)], alive: bool) -> Result<Box<dyn Position>> {
        let mut state = self.state.clone();
        self.rules().paint(&mut state, cells, alive).map(|()| self.given(state))
    }

    fn cleared(&self) -> Box<dyn Position> {
        let mut state = self.state.clone();
        self.rules().clear(&mut state);
        self.given(state)
    }

    fn clipping(&self, bytes: &[u8]) -> Result<Vec<(i128, i128)>> {
        self.rules().clipping(bytes)
    }

    fn stamps(&self) -> Vec<(&'static str, &'static str)> {
        self.rules().stamps()
    }

    fn starters(&self) -> &'static [&'static str] {
        self.rules().starters()
    }

    fn arrival(&self) -> String {
        format!("{ARRIVAL}{}", self.rules().text(&self.state).replace(' ', "_"))
    }
}
