//! The built-in entries, with the games, puzzles and agents that Python lends for one piece of work.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use kempelen::core::Result;
use kempelen::search::Cancel;
use kempelen::session::Registry;
use pyo3::prelude::*;

use crate::agents;
use crate::script::Script;

/// A registry's words last for ever, so each is kept once.
pub fn interned(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let word = kept.get(text).copied().unwrap_or_else(|| Box::leak(text.into()));
    kept.insert(word);
    word
}

#[pyclass(frozen, module = "kempelen._native")]
#[derive(Clone)]
pub struct Catalogue {
    scripts: Vec<Script>,
    /// Each agent's name, its help, whether it searches, and what decides for it.
    agents: Vec<(String, String, bool, Arc<Py<PyAny>>)>,
}

#[pymethods]
impl Catalogue {
    #[new]
    fn new(
        scripts: Vec<PyRef<'_, Script>>,
        agents: Vec<(String, String, bool, Py<PyAny>)>,
    ) -> Self {
        let shared = |(name, help, searches, decide)| (name, help, searches, Arc::new(decide));
        let scripts = scripts.iter().map(|script| Script::clone(script)).collect();
        Self { scripts, agents: agents.into_iter().map(shared).collect() }
    }
}

impl Catalogue {
    /// The lent entries come first, so that lists begin with them.
    pub fn registry(&self) -> Registry {
        let mut registry = Registry::default();
        self.scripts.iter().for_each(|script| registry.add(script.entry()));
        kempelen::register(&mut registry);
        for (name, help, searches, decide) in &self.agents {
            agents::add(&mut registry, (interned(name), interned(help), *searches), decide.clone());
        }
        registry
    }

    /// Does `work` so that an exception in the rules that it is about, which are the first, ends it.
    pub fn guard<T>(&self, cancel: &Cancel, work: impl FnOnce(&Cancel) -> Result<T>) -> Result<T> {
        match self.scripts.first() {
            Some(script) => script.faults().guard(cancel, work),
            None => work(cancel),
        }
    }
}
