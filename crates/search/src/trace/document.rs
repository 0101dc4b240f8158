//! A finished trace, which is also its stored JSON form.

use kempelen_core::Cost;
use kempelen_core::scene::Spot;
use serde::Serialize;

use super::Why;

/// One position in a trace.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Node {
    /// Its index in [`Trace::nodes`].
    pub id: usize,
    /// Its parent's index, which is smaller. The root has none.
    pub parent: Option<usize>,
    /// The action that leads here from the parent.
    pub action: Option<String>,
    /// That action as people write it, where that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The position, in the entry's notation.
    pub position: String,
    /// The seat that acts here, if a player does.
    pub mover: Option<u8>,
    /// The last thing that happened to it.
    pub why: Why,
    /// The last pass that reached it.
    pub pass: u32,
    /// How often the search entered it.
    pub visits: u64,
    /// Its last value for the root's mover; in Monte Carlo search, the mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    /// Its last alpha and beta. An infinite end is `null` in JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<(f64, f64)>,
    /// The cost of the path to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub g: Option<Cost>,
    /// The estimate of the cost from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub h: Option<Cost>,
    /// Where the traveller is, in a puzzle in which nothing else moves. `position` is then its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spot: Option<Spot>,
    /// Whether it was reached by searching backwards from a goal.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub backward: bool,
    /// How many visits to nodes beneath it are left out of the trace.
    pub omitted: u64,
}

impl Node {
    /// The action that leads here, for people.
    pub(crate) fn shown_action(&self) -> Option<&String> {
        self.label.as_ref().or(self.action.as_ref())
    }
}

/// One thing that happened, in order of time.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The node it happened to.
    pub node: usize,
    /// What happened.
    pub why: Why,
    /// The value that the node got.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    /// The window that it was entered with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<(f64, f64)>,
}

/// A search's tree and the steps that built it, within a bound on their number.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// The nodes, the root first.
    pub nodes: Vec<Node>,
    /// The steps, from the beginning of the search.
    pub steps: Vec<Step>,
    /// How many visits went to nodes that are left out.
    pub omitted_nodes: u64,
    /// How many steps are left out.
    pub omitted_steps: u64,
}

impl Trace {
    /// The version of the JSON form.
    pub const VERSION: u32 = 1;

    /// Adds a node. Searches do this through a [`Recorder`](super::Recorder); a method that is not
    /// a search of positions, such as problem reduction, calls it directly.
    pub fn add(
        &mut self,
        parent: Option<usize>,
        action: Option<String>,
        position: String,
        why: Why,
    ) -> usize {
        let id = self.nodes.len();
        self.nodes.push(Node {
            id,
            parent,
            action,
            label: None,
            position,
            mover: None,
            why,
            pass: 0,
            visits: 0,
            value: None,
            window: None,
            g: None,
            h: None,
            spot: None,
            backward: false,
            omitted: 0,
        });
        id
    }

    /// Adds a step that carries no value.
    pub fn step(&mut self, node: usize, why: Why) {
        self.steps.push(Step { node, why, value: None, window: None });
    }

    /// The trace as a JSON document. `entry` and `search` are the specs of what was searched, and how.
    pub fn to_json(&self, entry: &str, search: &str) -> String {
        #[derive(Serialize)]
        struct Document<'a> {
            format: &'a str,
            version: u32,
            entry: &'a str,
            search: &'a str,
            #[serde(flatten)]
            trace: &'a Trace,
        }
        let document = Document {
            format: "kempelen-trace",
            version: Self::VERSION,
            entry,
            search,
            trace: self,
        };
        serde_json::to_string(&document).expect("a trace has only string keys") + "\n"
    }
}
