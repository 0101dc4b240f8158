//! The declaration of an agent.

use kempelen_core::{Param, ParamKind};

const MOST_THREADS: i64 = 256;

/// The declaration of an agent.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AgentKind {
    /// Its name in specs.
    pub name: &'static str,
    /// How it plays.
    pub help: &'static str,
    /// Its parameters beyond those that [all agents share](crate::Roster::shared_params).
    pub params: Vec<Param>,
    /// Its simulations when no limit is given. Without them it takes a second a turn.
    pub default_sims: Option<u64>,
    /// One of its own parameters that limits its search as `depth` does.
    pub own_limit: Option<&'static str>,
    /// Whether it divides its clock itself. Its budget's time is then only its own `time`.
    pub keeps_time: bool,
    /// Whether it is an outside program, which has to be named with `cmd=`.
    pub is_outside: bool,
    /// Whether it learns from its games.
    pub learns: bool,
    /// Whether it makes a search that can be watched.
    pub searches: bool,
    /// The line that tells such a program to end.
    pub(crate) farewell: &'static str,
}

impl AgentKind {
    /// An agent with no parameters of its own.
    pub fn new(name: &'static str, help: &'static str) -> Self {
        Self {
            name,
            help,
            params: Vec::new(),
            default_sims: None,
            own_limit: None,
            keeps_time: false,
            is_outside: false,
            learns: false,
            searches: true,
            farewell: "",
        }
    }

    /// An outside program, with the parameters that all of them take. `farewell` tells it to end.
    pub fn outside(name: &'static str, help: &'static str, farewell: &'static str) -> Self {
        Self { keeps_time: true, is_outside: true, farewell, ..Self::new(name, help) }
            .param(Param::new("option.*", ParamKind::Text, "one of the program's own options"))
            .param(Param::new("dir", ParamKind::Path, "the folder to run it in"))
            .param(Param::new("timeout", ParamKind::Duration, "how long to wait for any answer"))
            .param(Param::new(
                "cmd",
                ParamKind::Path,
                "the program and its arguments; it comes last",
            ))
    }

    /// Adds a parameter, in place of a shared one of the same name.
    #[must_use]
    pub fn param(mut self, param: Param) -> Self {
        self.params.push(param);
        self
    }

    /// Whether it has a parameter of its own with this name.
    pub(crate) fn takes(&self, name: &str) -> bool {
        self.params.iter().any(|param| param.name == name)
    }

    /// Declares that it answers by a rule or a table, with no search to watch.
    #[must_use]
    pub fn without_search(self) -> Self {
        Self { searches: false, ..self }
    }

    /// Declares that it can use several threads.
    #[must_use]
    pub fn threaded(self) -> Self {
        self.param(
            Param::new("threads", ParamKind::Integer(1, MOST_THREADS), "threads to search with")
                .or(1),
        )
    }

    /// Declares that it can value several lines at once.
    #[must_use]
    pub fn with_lines(self) -> Self {
        self.param(
            Param::new(
                "lines",
                ParamKind::Integer(1, 1000),
                "how many of the best lines to report",
            )
            .or(1),
        )
    }
}
