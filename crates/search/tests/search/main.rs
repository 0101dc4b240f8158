//! The searches, on made-up games whose trees are random.

mod backwards;
mod forcing;
mod games;
mod matrices;
mod monte_carlo;
mod paths;
mod regrets;
mod traces;
mod values;
