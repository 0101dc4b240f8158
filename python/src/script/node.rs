//! A Python state, and what has been asked about it. Each question is asked once, so that the searches get
//! answers that agree with one another even when the Python code fails, or changes its mind.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use kempelen::core::{Error, Notation, Player, Result, Turn, brief, mix, quoted};
use pyo3::intern;
use pyo3::prelude::*;

use super::Script;
use crate::errors::{Raise, in_python};

/// A playout cannot be cancelled, so a game that never ends must be found out.
const LONGEST_GAME: u32 = 20_000;

/// An action: the key of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action(pub u64);

pub struct Listing {
    pub action: Action,
    pub name: String,
    pub value: Py<PyAny>,
    /// For chance, its probability; for a player, its number.
    pub figure: f64,
}

pub struct Facts {
    /// `None` after a failure. The game is then over.
    pub value: Option<Py<PyAny>>,
    pub text: String,
    pub key: u64,
    pub turn: Turn,
    /// Once it is over. A solved puzzle's is 1.
    pub payoffs: Vec<f32>,
    ply: u32,
    listings: OnceLock<Result<Vec<Listing>>>,
}

#[derive(Clone)]
pub struct Node(pub Arc<Facts>);

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.0.text == other.0.text
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.key);
    }
}

/// Python's own hashes collide, as those of −1 and −2 do, and differ from run to run.
fn key_of(text: &str) -> u64 {
    let word = |bytes: &[u8]| bytes.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
    text.as_bytes().chunks(7).fold(0, |key, bytes| mix(key ^ word(bytes)))
}

impl Node {
    /// From the adapter's state, text, mover and payoffs.
    pub fn of(answer: &Bound<'_, PyAny>, ply: u32) -> PyResult<Self> {
        let (value, text, mover, payoffs): (Py<PyAny>, String, i8, Option<Vec<f32>>) =
            answer.extract()?;
        let turn = match u8::try_from(mover) {
            _ if payoffs.is_some() => Turn::Over,
            Ok(seat) => Turn::Player(Player(seat)),
            Err(_) => Turn::Chance,
        };
        let (key, payoffs, listings) =
            (key_of(&text), payoffs.unwrap_or_default(), OnceLock::new());
        Ok(Self(Arc::new(Facts { value: Some(value), text, key, turn, payoffs, ply, listings })))
    }

    pub fn broken() -> Self {
        let (text, payoffs, listings) = Default::default();
        Self(Arc::new(Facts {
            value: None,
            text,
            key: 0,
            turn: Turn::Over,
            payoffs,
            ply: 0,
            listings,
        }))
    }

    /// The legal actions, or why there is no knowing them.
    fn listed(&self, script: &Script) -> &Result<Vec<Listing>> {
        let Facts { value, turn, listings, .. } = &*self.0;
        let list = |adapter: &Bound<'_, PyAny>| {
            let listed = adapter
                .call_method1(intern!(adapter.py(), "actions"), (value, *turn == Turn::Chance))?;
            let listing = |item: PyResult<Bound<'_, PyAny>>| {
                let (value, name, figure): (_, String, _) = item?.extract()?;
                Ok(Listing { action: Action(key_of(&name)), name, value, figure })
            };
            listed.try_iter()?.map(listing).collect()
        };
        // Waiting for another thread here, with the interpreter's lock in hand, could never end.
        let known = listings.get().unwrap_or_else(|| {
            let found = if *turn == Turn::Over { Ok(Vec::new()) } else { script.0.ask(list) };
            listings.get_or_init(|| found)
        });
        known.as_ref().err().into_iter().for_each(|error| script.faults().report(error));
        known
    }

    pub fn listing(&self, script: &Script, action: Action) -> Option<&Listing> {
        self.listed(script).as_ref().ok()?.iter().find(|it| it.action == action)
    }

    pub fn listings(&self, script: &Script) -> &[Listing] {
        self.listed(script).as_deref().unwrap_or_default()
    }

    /// If listing them fails, there is one, which leads to a broken state.
    pub fn actions(&self, script: &Script, out: &mut Vec<Action>) {
        match self.listed(script) {
            Ok(listings) => out.extend(listings.iter().map(|it| it.action)),
            Err(_) => out.push(Action(0)),
        }
    }

    /// The state after `action`, and what it costs in a puzzle.
    pub fn child(&self, script: &Script, action: Action) -> (Self, u64) {
        let Facts { value, text, ply, .. } = &*self.0;
        let play = |listing: &Listing| {
            let work = |adapter: &Bound<'_, PyAny>| {
                if *ply == LONGEST_GAME && !script.0.facts.is_puzzle {
                    let name = &script.0.facts.name;
                    return Err(Error::input(format!("{name} has not ended after {ply} actions")))
                        .raise();
                }
                let answer = adapter
                    .call_method1(intern!(adapter.py(), "child"), (value, text, &listing.value))?;
                let (node, cost): (Bound<'_, PyAny>, _) = answer.extract()?;
                Ok((Self::of(&node, ply.saturating_add(1))?, cost))
            };
            script.0.ask(work).ok()
        };
        self.listing(script, action)
            .and_then(play)
            .unwrap_or_else(|| (Self::broken(), script.0.facts.unit))
    }
}

impl Script {
    /// The state that a method of the adapter makes from nothing but `arguments`.
    pub(super) fn node(&self, method: &str, arguments: (u8, u64)) -> Node {
        let made = self.0.ask(|adapter| Node::of(&adapter.call_method1(method, arguments)?, 0));
        made.unwrap_or_else(|_| Node::broken())
    }
}

impl Notation<Node, Action> for Script {
    fn seat_names(&self) -> Vec<String> {
        self.0.facts.seats.clone()
    }

    fn position_text(&self, state: &Node) -> String {
        state.0.text.clone()
    }

    /// A text that is refused is no fault of the rules, so it ends no other work.
    fn parse_position(&self, text: &str) -> Result<Node> {
        in_python(|py| {
            let answer = self.0.adapter.bind(py).call_method1("read", (text,))?;
            answer
                .extract::<String>()
                .map_or_else(|_| Node::of(&answer, 0).map(Ok), |why| Ok(Err(Error::input(why))))
        })?
    }

    fn action_text(&self, state: &Node, action: Action) -> String {
        state.listing(self, action).map_or("?".into(), |it| it.name.clone())
    }

    fn parse_action(&self, state: &Node, text: &str) -> Result<Action> {
        let listings = state.listed(self).as_ref().map_err(Clone::clone)?;
        let alike = || listings.iter().find(|it| it.name.eq_ignore_ascii_case(text));
        let found = listings.iter().find(|it| it.name == text).or_else(alike);
        found.map(|it| it.action).ok_or_else(|| {
            let names = brief(&Vec::from_iter(listings.iter().map(|it| it.name.clone())), 12);
            Error::input(format!("{} is not legal; choose from: {names}", quoted(text)))
        })
    }

    fn reason(&self, state: &Node) -> String {
        let ask =
            |value| self.0.ask(|adapter| adapter.call_method1("reason", (value,))?.extract()).ok();
        state.0.value.as_ref().and_then(ask).unwrap_or_else(|| "its rules failed".into())
    }
}
