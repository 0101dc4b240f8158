//! Trained weights, and their file.

use std::sync::Arc;

use kempelen_core::{Error, Result, quoted};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Label, Layout, Network};

const KIND: &str = "weights";

/// What training makes.
#[derive(Clone, Default)]
pub struct Weights {
    /// What each term is worth. They are fitted to stand alone.
    pub terms: Vec<f32>,
    /// A better evaluation, with [weights of its own](Network::terms) for the same terms.
    pub network: Option<Arc<Network>>,
}

impl Weights {
    /// No term's weight is further from zero.
    pub const MOST: f32 = 2000.0;

    /// Terms with no network.
    pub fn of_terms(terms: Vec<f32>) -> Self {
        Self { terms, network: None }
    }

    /// The terms' weights that an engine plays by: the network's, if there is one.
    pub fn in_play(&self) -> &[f32] {
        self.network.as_ref().map_or(&self.terms, |network| network.terms())
    }
}

/// What a file of weights must be for.
///
/// ```
/// use kempelen_learn::{Subject, Weights};
///
/// let subject = Subject { game: "nim".into(), features: "heaps 1", terms: Some(2), layout: None };
/// let file = subject.pack(&Weights::of_terms(vec![1.0, -0.5]), "by hand".into());
/// assert_eq!(subject.unpack(&file).unwrap().terms, [1.0, -0.5]);
/// ```
#[derive(Clone, Debug)]
pub struct Subject {
    /// The entry's name, or its whole spec where weights hold for no other parameters.
    pub game: String,
    /// The name of what the weights multiply. Features that change get a new one.
    pub features: &'static str,
    /// How many terms there are, if that is fixed.
    pub terms: Option<usize>,
    /// The network that it can have. A file may have one of another width.
    pub layout: Option<Layout>,
}

/// The line that comes before the numbers.
#[derive(Serialize, Deserialize)]
struct Preface {
    features: String,
    terms: usize,
    network: Option<Layout>,
    recipe: Value,
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

impl Subject {
    fn label(&self) -> Label<'_> {
        Label { kind: KIND, game: &self.game }
    }

    /// The file of these weights, which `recipe` made.
    pub fn pack(&self, weights: &Weights, recipe: Value) -> Vec<u8> {
        let preface = Preface {
            features: self.features.into(),
            terms: weights.terms.len(),
            network: weights.network.as_ref().map(|network| network.layout().clone()),
            recipe,
        };
        let mut bytes = serde_json::to_vec(&preface).expect("a preface has only string keys");
        bytes.push(b'\n');
        bytes.extend(weights.terms.iter().flat_map(|weight| weight.to_le_bytes()));
        if let Some(network) = &weights.network {
            bytes.extend(network.terms.iter().flat_map(|weight| weight.to_le_bytes()));
            bytes.extend(network.first.iter().flat_map(|weight| weight.to_le_bytes()));
            bytes.extend(network.last.iter().flat_map(|weight| weight.to_le_bytes()));
        }
        self.label().pack(&bytes)
    }

    /// The weights in a file that is built into the program.
    ///
    /// # Panics
    /// If [`unpack`](Self::unpack) refuses it.
    pub fn built_in(&self, file: &[u8]) -> Weights {
        self.unpack(file).unwrap_or_else(|error| panic!("the weights of {}: {error}", self.game))
    }

    /// The weights in a file, if it is whole and is for this subject.
    pub fn unpack(&self, file: &[u8]) -> Result<Weights> {
        let mut lines = self.label().unpack(file)?.splitn(2, |&byte| byte == b'\n');
        let preface: Preface = serde_json::from_slice(lines.next().unwrap_or_default())
            .map_err(|error| Error::input(format!("its second line is malformed: {error}")))?;
        if preface.features != self.features {
            let (found, wanted) = (quoted(&preface.features), self.features);
            return Err(Error::input(format!("its features are {found}, not `{wanted}`")));
        }
        let misfit = || Error::input(format!("its numbers do not fit `{}`", self.features));
        let mut rest = lines.next().unwrap_or_default();
        let mut take = |count: usize, size: usize| rest.split_off(..count.checked_mul(size)?);
        let terms = floats(take(preface.terms, 4).ok_or_else(misfit)?);
        let network = |layout: Layout| {
            let wiring = self.layout.as_ref()?.admits(&layout).then(|| layout.wiring())?;
            let (first, last) = wiring.sizes();
            let (terms, first) = (floats(take(terms.len(), 4)?), take(first, 2)?.as_chunks().0);
            let first = first.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
            Some(Arc::new(Network::new(wiring, terms, first, floats(take(last, 4)?))))
        };
        let network = preface.network.map(network).map(|it| it.ok_or_else(misfit)).transpose()?;
        if !rest.is_empty() || self.terms.is_some_and(|count| count != terms.len()) {
            return Err(misfit());
        }
        let weights = Weights { terms, network };
        let is_small = |weight: &f32| weight.abs() <= Weights::MOST;
        let mut last = weights.network.iter().flat_map(|network| &network.last);
        if !weights.terms.iter().chain(weights.in_play()).all(is_small)
            || !last.all(|it| it.is_finite())
        {
            return Err(Error::input(format!(
                "a weight is not a number within ±{}",
                Weights::MOST
            )));
        }
        Ok(weights)
    }
}
