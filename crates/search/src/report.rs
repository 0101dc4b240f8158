//! What a game search found.

use kempelen_core::figure;

use crate::DECISIVE;

/// A sequence of actions from the root, and what it is worth to the root's mover.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<A> {
    /// The actions, of which there is at least one.
    pub actions: Vec<A>,
    /// Its value in the report's unit, or ±[`DECISIVE`](crate::DECISIVE) for a win or a loss that
    /// an evaluating search has seen.
    pub value: f64,
    /// How many simulations began with it, in a Monte Carlo search.
    pub visits: Option<u64>,
    /// After how many actions of alternating players it is won or lost, where the search says.
    pub ends_in: Option<u32>,
}

impl<A> Line<A> {
    /// A line with nothing but its value.
    pub fn new(actions: Vec<A>, value: f64) -> Self {
        Self { actions, value, visits: None, ends_in: None }
    }

    /// The same line, won or lost after so many actions.
    #[must_use]
    pub fn ending_in(self, ends_in: Option<u32>) -> Self {
        Self { ends_in, ..self }
    }
}

/// The result of a game search, or the state of one in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct Report<A> {
    /// The best lines, best first. There is at least one.
    pub lines: Vec<Line<A>>,
    /// What values are counted in: the evaluation's unit, `"payoff"` or [`RESULT`](Self::RESULT).
    pub unit: &'static str,
    /// How many actions ahead the search looked.
    pub depth: u32,
    /// Nodes visited, or simulations run.
    pub nodes: u64,
    /// Whether the best line's value is the game's true value.
    pub proven: bool,
    /// Why the action was chosen, in lines for a fixed-width font, where more can be said than a line.
    pub reasons: Vec<String>,
}

impl<A> Report<A> {
    /// The unit of values that are known: 1 for a win, 0 for a draw and −1 for a loss.
    pub const RESULT: &'static str = "result";

    /// A report that has no lines yet.
    pub(crate) fn empty(unit: &'static str) -> Self {
        Self { lines: Vec::new(), unit, depth: 0, nodes: 0, proven: false, reasons: Vec::new() }
    }

    /// A report of lines whose [results](Self::RESULT) are known.
    pub fn of_results(lines: Vec<Line<A>>) -> Self {
        let depth = lines[0].actions.len() as u32;
        Self { lines, depth, proven: true, ..Self::empty(Self::RESULT) }
    }

    /// The same report with these reasons.
    #[must_use]
    pub fn because(self, reasons: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { reasons: reasons.into_iter().map(Into::into).collect(), ..self }
    }

    /// The action to play.
    pub fn best(&self) -> &A {
        &self.lines[0].actions[0]
    }

    /// Its value.
    pub fn value(&self) -> f64 {
        self.lines[0].value
    }

    /// The value of one of its lines, in words.
    pub fn phrase(&self, line: usize) -> String {
        let value = self.lines[line].value;
        let proven = self.proven && line == 0;
        match self.unit {
            Self::RESULT if value == 0.0 => "a draw".to_owned(),
            unit if unit == Self::RESULT
                || value.abs() >= DECISIVE && !unit.starts_with("to go") =>
            {
                let moves =
                    self.lines[line].ends_in.map(|plies| format!(" in {}", plies.div_ceil(2)));
                format!(
                    "a {}{}{}",
                    if self.proven { "" } else { "likely " },
                    if value > 0.0 { "win" } else { "loss" },
                    moves.unwrap_or_default()
                )
            }
            _ if proven && value == 0.0 => "a draw".to_owned(),
            "payoff" => format!("{value:+.2}{}", if proven { " proven" } else { " expected" }),
            "to go" | "to go at most" | "score in sight" => {
                format!("{} {}", figure(value), self.unit)
            }
            unit => format!("{}{} {unit}", if value > 0.0 { "+" } else { "" }, figure(value)),
        }
    }

    /// A report of one line that no search stands behind.
    pub fn of_line(actions: Vec<A>, value: f64, unit: &'static str) -> Self {
        let depth = actions.len() as u32;
        Self { lines: vec![Line::new(actions, value)], depth, ..Self::empty(unit) }
    }

    /// The same report with each line's actions rewritten.
    pub fn map<B>(&self, rewrite: impl Fn(&[A]) -> Vec<B>) -> Report<B> {
        let line = |line: &Line<A>| Line {
            actions: rewrite(&line.actions),
            value: line.value,
            visits: line.visits,
            ends_in: line.ends_in,
        };
        let &Self { unit, depth, nodes, proven, .. } = self;
        let (lines, reasons) = (self.lines.iter().map(line).collect(), self.reasons.clone());
        Report { lines, unit, depth, nodes, proven, reasons }
    }
}

/// Hears of a search's progress.
pub type Progress<'a, A> = &'a mut dyn FnMut(&Report<A>);
